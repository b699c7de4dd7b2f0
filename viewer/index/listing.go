package index

import (
	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/decode/recent"
	"brickshark/viewer/game"
)

// listing is what each record says by itself: its kind and its route. It is cheap, and needs no game data, so it can run
// ahead of a pass and serves every later one.
type listing struct {
	game         game.Game
	rows         column.Of[listed]
	kinds        []Kind
	kindOf       recent.Map[int32] // by game.ID; no packet has the gaps' kind, 0
	gaps         []Gap
	headers      headers
	connections  bundle.Connections
	connectionOf func(*bundle.Connections, *bundle.Record) int
}

// listed has no pointers, so the collector never looks at the millions of them.
type listed struct{ kind, route int32 }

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

func newListing(of game.Game) *listing {
	l := &listing{
		game: of, kinds: []Kind{gapKind: {Kind: game.Kind{ID: of.Identify(nil)}, Gap: true}},
		connectionOf: (*bundle.Connections).OfPeer,
	}
	if connector, is := of.(game.Connector); is {
		l.connectionOf = connector.ConnectionOf
	}
	return l
}

func (l *listing) add(i int, record *bundle.Record) error {
	r := listed{kind: gapKind, route: l.headers.add(record, int32(l.connectionOf(&l.connections, record)))}
	if record.IsGap() {
		l.gaps = append(l.gaps, Gap{Index: i, Lost: record.Bits})
	} else {
		id := l.game.Identify(record.Data)
		r.kind = l.kindOf.Get(uint64(id))
		if r.kind == gapKind {
			r.kind, l.kinds = int32(len(l.kinds)), append(l.kinds, Kind{Kind: l.game.Kind(id)})
			l.kindOf.Set(uint64(id), r.kind)
		}
	}
	l.kinds[r.kind].Count++
	l.rows.Append(r)
	return nil
}

func (l *listing) connection(r *listed) int { return int(l.headers.routes.values[r.route].Connection) }

// Listed is the number of records whose time, header, kind and connection are known. Only List takes it past Len.
func (x *Index) Listed() int { return x.list.rows.Len() }

// AllListed reports whether there is nothing left for List to do.
func (x *Index) AllListed() bool { return x.timeline.Done() && x.Listed() == x.timeline.Len() }

// List is Step without the game's reading, and several times as quick. Step catches up later.
func (x *Index) List() error {
	if from, settled := x.Listed(), x.settled(); from < settled {
		return x.timeline.Each(from, min(settled, from+recordsPerStep), x.list.add)
	}
	return x.readOn()
}

// SearchListed is Search among the listed records.
func (x *Index) SearchListed(time int64) int { return min(x.timeline.Search(time), x.Listed()) }

// UnreadFrom is the time of the first record that is only listed, if there is one. From then on the scene is not known yet.
func (x *Index) UnreadFrom() (time int64, found bool) {
	if x.Len() == x.Listed() {
		return 0, false
	}
	return x.Time(x.Len()), true
}
