package index

import (
	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/decode/names"
	"brickshark/decode/recent"
	"brickshark/viewer/game"
)

// pass is one walk of the game's reading along the timeline, with one set of game data.
type pass struct {
	reading game.Reading
	decoder game.Decoder // the reading, or a fork of it
	final   bool         // the reading will not have to start over

	clipNames names.Names // a scene clip's, over the reading's

	rows        column.Of[row]
	objects     []int64 // IDs, by the reading's numbers
	addressees  []int64
	addresseeOf recent.Map[int32]
}

// row has no pointers, so the collector never looks at the millions of them.
type row struct {
	addressee     int32 // in addressees, plus one: what a record without an object is about
	object, actor int32 // as in a game.Entry
}

func (x *Index) newPass(reading game.Reading) *pass {
	p := &pass{reading: reading, decoder: reading}
	_, p.final = p.review(false)
	if x.clip != nil {
		p.clipNames = overlay(reading.Names(), x.clip.Names)
	}
	return p
}

func (p *pass) review(atEnd bool) (instead game.Reading, final bool) {
	if reviser, is := p.reading.(game.Reviser); is {
		return reviser.Review(atEnd)
	}
	return nil, true
}

// add gives a record to the pass that is being built, and lists it first if nothing has.
func (x *Index) add(i int, record *bundle.Record) error {
	if x.clip != nil {
		return errClipWithRecords
	}
	if i == x.Listed() {
		if err := x.list.add(i, record); err != nil {
			return err
		}
	}
	p, header, r := x.building, x.list.rows.At(i), row{object: game.None, actor: game.None}
	if !record.IsGap() {
		entry := p.reading.Add(i, record, x.list.connection(header), int(header.kind))
		r.object, r.actor = entry.Object, entry.Actor
		if int(r.object) == len(p.objects) {
			p.objects = append(p.objects, entry.About)
		} else if r.object == game.None && entry.IsAbout {
			r.addressee = p.addressee(entry.About)
		}
	} else if reader, is := p.reading.(game.GapReader); is {
		reader.Lost(record, x.list.connection(header))
	}
	p.rows.Append(r)
	return nil
}

// addressee is an object's place in addressees, plus one.
func (p *pass) addressee(object int64) int32 {
	number := p.addresseeOf.Get(uint64(object))
	if number == 0 {
		p.addressees = append(p.addressees, object)
		number = int32(len(p.addressees))
		p.addresseeOf.Set(uint64(object), number)
	}
	return number
}
