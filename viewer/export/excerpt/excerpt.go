// Package excerpt exports a capture, or a part of it that opens alone. It is not public API and may change.
package excerpt

import (
	"errors"
	"fmt"
	"io"
	"maps"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/game"
	"brickshark/viewer/game/asheron"
	"brickshark/viewer/game/lego"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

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
	NumberBySource          bool                     // each record's Seq becomes its number in the capture
	Progress                func(done float64) error // may be nil; an error cancels
}

// ErrEmpty says that a choice holds no record.
var ErrEmpty = errors.New("no packet is in the chosen part of the capture")

// Export writes the chosen records as a portable bundle, with the earlier ones that they need.
func Export(out io.Writer, x *index.Index, choice Choice, options Options) (scrub.Summary, error) {
	selection, err := Select(x, choice)
	if x.Len() == 0 { // a bundle without records is valid, and its metadata can be private
		selection, err = &Selection{x: x}, nil
	}
	if err != nil {
		return scrub.Summary{}, err
	}
	return selection.Export(out, options)
}

// Export is the package's Export, for a choice that has been looked at first.
func (s *Selection) Export(out io.Writer, options Options) (summary scrub.Summary, err error) {
	p, write := &part{Selection: s, meter: &meter{report: options.Progress, passes: 2}, numbered: options.NumberBySource}, writers[s.Game()]
	if write == nil {
		return summary, fmt.Errorf("a capture of %s cannot be exported", s.Game().Terms().Title)
	}
	if summary, err = write(p, out, options); err == nil && options.Progress != nil {
		err = options.Progress(1)
	}
	return summary, err
}

var writers = map[game.Game]func(*part, io.Writer, Options) (scrub.Summary, error){
	lego.Game{}: (*part).writeLego, asheron.Game{}: (*part).writeAsheron,
}

func (p *part) records(visit func(*bundle.Record) error) error {
	return p.each(func(i int, record *bundle.Record) error {
		if !p.numbered {
			return visit(record)
		}
		numbered := *record
		numbered.Seq = uint32(i)
		return visit(&numbered)
	})
}

func (p *part) writeAsheron(out io.Writer, options Options) (summary scrub.Summary, err error) {
	if p.Count < p.x.Len() {
		p.meter.passes++
		p.carried, err = p.carryLatest(p.meter)
		if err != nil {
			return summary, err
		}
	}
	return scrub.ExportAsheron(out, p.x.Metadata(), p.records, options.Anonymise)
}

func (p *part) writeLego(out io.Writer, options Options) (summary scrub.Summary, err error) {
	x, metadata := p.x, maps.Clone(p.x.Metadata())
	if options.WithGameData {
		p.meter.passes++
	}
	if p.Count < x.Len() {
		p.meter.passes += 2
		p.carried, err = p.carry(p.meter)
		if err != nil {
			return summary, err
		}
		if reading.Of(x).Tables().Components != nil {
			metadata[stream.DialectKey] = stream.State(reading.Of(x).Dialect)
		}
	}
	// Rows that the capture carries itself stay, since nobody else may have them.
	if _, embedded := metadata[gamedata.MetadataKey]; options.WithGameData || embedded && p.Count < x.Len() {
		metadata[gamedata.MetadataKey], err = p.gameData()
		if err != nil {
			return summary, err
		}
	}
	dialect, characters, names := reading.Of(x).Dialect, reading.Of(x).Characters(), []string(nil)
	if options.Anonymise && options.KeepCommands {
		for _, character := range characters {
			names = append(names, x.CharacterName(character))
		}
	}
	return scrub.Export(out, metadata, p.records, scrub.Options{
		Registry: reading.Of(x).Tables().Components, Dialect: &dialect, Characters: characters, Names: names,
		Anonymise: options.Anonymise, KeepCommands: options.KeepCommands,
	})
}

// LeadIn is how long before the range old records are put, in microseconds. A figure glides for at most this long, so
// with younger records left in place, what is under way at the start moves as it did.
const LeadIn = 1_000_000

// part is a selection and the records that it needs.
type part struct {
	*Selection
	carried  []int // in order; none is selected
	meter    *meter
	numbered bool // Options.NumberBySource
}

// each visits the records in the order and with the times of the export.
func (p *part) each(visit func(i int, record *bundle.Record) error) error {
	var moved, inPlace []int
	for _, i := range p.carried {
		if i >= p.to || p.x.Time(i) < p.Start-LeadIn {
			moved = append(moved, i)
		} else {
			inPlace = append(inPlace, i)
		}
	}
	time := p.Start - LeadIn - int64(len(moved))
	err := eachOf(p.x, moved, func(i int, record *bundle.Record) error {
		early := *record
		early.Time = time
		time++
		return visit(i, &early)
	})
	if err != nil {
		return err
	}
	from := p.from
	if len(inPlace) > 0 {
		from = min(from, inPlace[0])
	}
	return p.meter.each(p.x, from, p.to, func(i int, record *bundle.Record) error {
		if len(inPlace) > 0 && inPlace[0] == i {
			inPlace = inPlace[1:]
		} else if !p.Has(i) {
			return nil
		}
		return visit(i, record)
	})
}

// eachOf reads records that lie close together in one go, since a browser takes long over each small read.
func eachOf(x *index.Index, sorted []int, visit func(i int, record *bundle.Record) error) error {
	const near = 4096
	for len(sorted) > 0 {
		last := 0
		for last+1 < len(sorted) && sorted[last+1]-sorted[last] < near {
			last++
		}
		err := x.Each(sorted[0], sorted[last]+1, func(i int, record *bundle.Record) error {
			if i != sorted[0] {
				return nil
			}
			sorted = sorted[1:]
			return visit(i, record)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// meter reports progress over several passes.
type meter struct {
	report       func(done float64) error
	pass, passes int
}

func (m *meter) each(x *index.Index, from, to int, visit func(i int, record *bundle.Record) error) error {
	const recordsPerReport = 2048
	m.pass++
	m.passes = max(m.passes, m.pass)
	return x.Each(from, to, func(i int, record *bundle.Record) error {
		if m.report != nil && (i-from)%recordsPerReport == 0 {
			if err := m.report((float64(m.pass-1) + float64(i-from)/float64(to-from)) / float64(m.passes)); err != nil {
				return err
			}
		}
		return visit(i, record)
	})
}
