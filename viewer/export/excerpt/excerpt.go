// Package excerpt exports a capture, or a part of it that opens alone. It is not public API and may change.
package excerpt

import (
	"errors"
	"io"

	"brickshark/bundle"
	"brickshark/bundle/scrub"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// A game needs none of these interfaces. Without them, an excerpt carries the latest message of each kind about each
// actor, and is scrubbed by the kinds of its fields.

// ScrubAdviser is a game.Game that knows more of its packets than the kinds of their fields.
type ScrubAdviser interface {
	ScrubRules() scrub.Rules
}

// Attributor is a game.Game in which more records are a character's than those for which Index.PlayerOf gives it.
type Attributor interface {
	// RecordsOf says of each record whether the character sent it or was sent it.
	RecordsOf(x *index.Index, character int64) ([]bool, error)
}

// Exporter is a game.Game that itself finds the earlier records that a part needs, and scrubs and writes it.
type Exporter interface {
	Export(out io.Writer, part *Part) (scrub.Summary, error)
}

// Choice is a part of a capture: the records that meet all of its conditions. The zero value is everything.
type Choice struct {
	From, To  int64 // Unix microseconds, inclusive; a To of 0 is the end
	Character int64 // 0 for everyone
	Records   []int // just these, if there are any
}

// Options say what Export removes and adds.
type Options struct {
	Anonymise, KeepCommands bool
	WithGameData            bool                     // embed the database rows that the records need
	ForClip                 bool                     // each record's Seq becomes its number in the capture, and nothing is left for a reader to guess
	Metadata                bundle.Metadata          // keys that stand in for the capture's own, for an Exporter; they are scrubbed as those are
	Progress                func(done float64) error // may be nil; an error cancels
}

// ErrEmpty says that a choice holds no record.
var ErrEmpty = errors.New("no packet is in the chosen part of the capture")

// Export writes the chosen records as a portable bundle, with the earlier ones that they need.
func Export(out io.Writer, x *index.Index, choice Choice, options Options) (scrub.Summary, error) {
	if x.SceneClip() != nil {
		return scrub.Summary{}, errors.New("a scene clip has no packets to export")
	}
	selection, err := Select(x, choice)
	if x.Len() == 0 { // a bundle without records is valid, and its metadata can be private
		selection, err = &Selection{Index: x}, nil
	}
	if err != nil {
		return scrub.Summary{}, err
	}
	return selection.Export(out, options)
}

// Export is the package's Export, for a choice that has been looked at first.
func (s *Selection) Export(out io.Writer, options Options) (scrub.Summary, error) {
	export := exportByKinds
	if exporter, is := s.Index.Game().(Exporter); is {
		export = exporter.Export
	}
	summary, err := export(out, &Part{Selection: s, Options: options, Passes: 2})
	if err == nil && options.Progress != nil {
		err = options.Progress(1)
	}
	return summary, err
}

func exportByKinds(out io.Writer, p *Part) (scrub.Summary, error) {
	x, options := p.Index, scrub.Options{Anonymise: p.Anonymise}
	if p.Count < x.Len() {
		p.Passes++
		if err := p.carryLatest(); err != nil {
			return scrub.Summary{}, err
		}
	}
	if adviser, is := x.Game().(ScrubAdviser); is {
		options.Rules = adviser.ScrubRules()
	}
	for _, player := range x.Scene().Players {
		options.Characters = append(options.Characters, player.Character)
	}
	return scrub.Export(out, x.Metadata(), func(visit func(*bundle.Record, wire.Layout, wire.Status) error) error {
		return p.Each(func(i int, record *bundle.Record) error {
			if record.IsGap() {
				return visit(record, nil, wire.Unknown)
			}
			packet, status := x.Decode(i, record)
			return visit(record, packet, status)
		})
	}, options)
}
