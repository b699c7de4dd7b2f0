// Package summary says in one line what matters in a packet, and what the numbers in its fields stand for. It is not
// public API and may change.
package summary

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/page/display"
)

// Packet is a record that is no gap, with its fields.
type Packet struct {
	Index  int
	Record *bundle.Record
	wire.Description
}

// Phraser is a Game that can put packets into its own words.
type Phraser interface {
	// Phrasebook must be cheap. It serves one edition of the index, which may still grow, on one goroutine.
	Phrasebook(x *index.Index) Phrasebook
}

// Phrasebook is asked about packets in any order. It answers "" where it has nothing to say.
type Phrasebook interface {
	// Summary is the packet's whole summary.
	Summary(p Packet) string
	// Meaning names what one of the packet's fields stands for, such as a mission.
	Meaning(p Packet, field *wire.Field) string
}

// Writer sums up the packets of one edition of an index, on one goroutine.
type Writer struct {
	x       *index.Index
	book    Phrasebook // nil if the game has none
	notable game.NotableFields
}

// New reads nothing yet.
func New(x *index.Index) *Writer {
	w := &Writer{x: x}
	if phraser, is := x.Game().(Phraser); is {
		w.book = phraser.Phrasebook(x)
	}
	if summarizer, is := x.Game().(game.Summarizer); is {
		w.notable = summarizer.NotableFields()
	}
	return w
}

// Subject names the object that record i is about, or is "".
func (w *Writer) Subject(i int, record *bundle.Record) string {
	if actor := w.x.ActorOf(i, record); actor != nil {
		return w.x.ActorName(actor)
	}
	if object, known := w.x.About(i); known {
		return w.x.CharacterName(object)
	}
	return ""
}

// Meaning is the game's name for what a field stands for, or "".
func (w *Writer) Meaning(p Packet, field *wire.Field) string {
	if w.book == nil || field.Defaulted || field.Failed {
		return ""
	}
	return w.book.Meaning(p, field)
}

const longestSummary = 300

// Summary is in the game's words, or else a few of the packet's values.
func (w *Writer) Summary(p Packet) string {
	if w.book != nil {
		if text := w.book.Summary(p); text != "" {
			return display.Shorten(text, longestSummary)
		}
	}
	return w.fewValues(p)
}

// fewValues leaves out the object that the packet is about.
func (w *Writer) fewValues(p Packet) string {
	const most, longest = 4, 80
	about, _ := w.x.About(p.Index)
	var telling, others []string
	var visit func(f *wire.Field)
	visit = func(f *wire.Field) {
		if f.Framing || f.Defaulted || len(telling) >= most || strings.HasPrefix(f.Name, "(") {
			return
		}
		if f.Value == nil {
			for _, child := range f.Children {
				visit(child)
			}
			return
		}
		isTelling := slices.Contains(w.notable.Telling, f.Name)
		isSubject := f.Kind.IsID() && f.Value == any(about)
		if f.Value == "" || isSubject || !isTelling && (len(others) >= most || slices.Contains(w.notable.Silent, f.Name)) {
			return
		}
		text := f.Name + " " + display.Shorten(cmp.Or(w.Meaning(p, f), f.Label, display.Value(f.Value, 2)), longest)
		if isTelling {
			telling = append(telling, text)
		} else {
			others = append(others, text)
		}
	}
	visit(p.Root)
	if telling == nil {
		telling = others
	}
	return strings.Join(telling, " · ")
}
