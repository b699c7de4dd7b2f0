package index

import (
	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/decode/names"
	"brickshark/decode/recent"
	"brickshark/viewer/game"
)

// pass is one walk along the timeline, with one set of game data.
type pass struct {
	reading game.Reading
	decoder game.Decoder // the reading, or a fork of it
	final   bool         // the reading will not have to start over

	clipNames names.Names // a scene clip's, over the reading's

	rows         column.Of[row]
	kinds        []Kind
	kindOf       recent.Map[int32] // by game.ID; no packet has the gaps' kind, 0
	objects      []int64           // IDs, by the reading's numbers
	gaps         []Gap
	headers      headers
	connections  bundle.Connections
	connectionOf func(*bundle.Connections, *bundle.Record) int
}

// row has no pointers, so the collector never looks at the millions of them.
type row struct {
	kind, route   int32
	addressee     int32 // in headers, plus one: what a record without an object is about
	object, actor int32 // as in a game.Entry
}

// Kind is a kind of record: gaps, or the packets with one ID.
type Kind struct {
	game.Kind
	Gap   bool
	Count int
}

// Gap is a place where packets were lost.
type Gap struct {
	Index int
	Lost  uint32
}

const gapKind = 0

func (x *Index) newPass(reading game.Reading) *pass {
	p := &pass{reading: reading, decoder: reading, kinds: []Kind{gapKind: {Kind: game.Kind{ID: x.game.Identify(nil)}, Gap: true}}}
	_, p.final = p.review(false)
	if x.clip != nil {
		p.clipNames = overlay(reading.Names(), x.clip.Names)
	}
	p.connectionOf = (*bundle.Connections).OfPeer
	if connector, is := x.game.(game.Connector); is {
		p.connectionOf = connector.ConnectionOf
	}
	return p
}

func (p *pass) review(atEnd bool) (instead game.Reading, final bool) {
	if reviser, is := p.reading.(game.Reviser); is {
		return reviser.Review(atEnd)
	}
	return nil, true
}

func (x *Index) add(i int, record *bundle.Record) error {
	if x.clip != nil {
		return errClipWithRecords
	}
	p, r := x.building, row{kind: gapKind, object: game.None, actor: game.None}
	connection := p.connectionOf(&p.connections, record)
	r.route = p.headers.add(record, int32(connection))
	if record.IsGap() {
		p.gaps = append(p.gaps, Gap{Index: i, Lost: record.Bits})
		if reader, is := p.reading.(game.GapReader); is {
			reader.Lost(record, connection)
		}
	} else {
		id := x.game.Identify(record.Data)
		r.kind = p.kindOf.Get(uint64(id))
		if r.kind == gapKind {
			r.kind, p.kinds = int32(len(p.kinds)), append(p.kinds, Kind{Kind: x.game.Kind(id)})
			p.kindOf.Set(uint64(id), r.kind)
		}
		entry := p.reading.Add(i, record, connection, int(r.kind))
		r.object, r.actor = entry.Object, entry.Actor
		if int(r.object) == len(p.objects) {
			p.objects = append(p.objects, entry.About)
		} else if r.object == game.None && entry.IsAbout {
			r.addressee = p.headers.addressee(entry.About)
		}
	}
	p.kinds[r.kind].Count++
	p.rows.Append(r)
	return nil
}

func (p *pass) connection(r *row) int { return int(p.headers.routes.values[r.route].Connection) }
