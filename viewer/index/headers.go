package index

import (
	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/viewer/game"
)

// Route is the part of a record's header that many records share: who sent it to whom.
type Route struct {
	Peer           bundle.Peer
	Character      int64
	Account, Clone uint32
	Connection     int32
	Zone, Instance uint16
	Source         bundle.Source
	Direction      bundle.Direction
	Flags          bundle.Flags
}

// Record is an empty record that took the route.
func (r *Route) Record() bundle.Record {
	return bundle.Record{
		Source: r.Source, Direction: r.Direction, Flags: r.Flags, Peer: r.Peer, Account: r.Account,
		Character: r.Character, Zone: r.Zone, Instance: r.Instance, Clone: r.Clone,
	}
}

// headers keeps what the rows and the timeline lack of each header, so that no question about one reads the file.
type headers struct {
	routes     numbering[Route]
	lastRoutes [][2]int32       // by connection and direction, which spares nearly all hashing
	spareBits  column.Of[uint8] // of the last byte, or oddBits
}

const oddBits = 0xFF

type numbering[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func (n *numbering[T]) of(value T) int32 {
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]int32{}
		}
		number = int32(len(n.values))
		n.values, n.numbers[value] = append(n.values, value), number
	}
	return number
}

func (h *headers) route(record *bundle.Record, connection int32) int32 {
	return h.routes.of(Route{
		Peer: record.Peer, Character: record.Character, Account: record.Account, Clone: record.Clone, Connection: connection,
		Zone: record.Zone, Instance: record.Instance, Source: record.Source, Direction: record.Direction, Flags: record.Flags,
	})
}

func (h *headers) add(record *bundle.Record, connection int32) (route int32) {
	if int(connection) == len(h.lastRoutes) {
		first := h.route(record, connection)
		h.lastRoutes = append(h.lastRoutes, [2]int32{first, first})
	}
	last := &h.lastRoutes[connection][record.Direction&1]
	if r := &h.routes.values[*last]; r.Peer != record.Peer || r.Character != record.Character || r.Account != record.Account ||
		r.Clone != record.Clone || r.Zone != record.Zone || r.Instance != record.Instance ||
		r.Source != record.Source || r.Direction != record.Direction || r.Flags != record.Flags {
		*last = h.route(record, connection)
	}
	spare := int64(len(record.Data))*8 - int64(record.Bits)
	if spare < 0 || spare > oddBits {
		spare = oddBits
	}
	h.spareBits.Append(uint8(spare))
	return *last
}

// Routes lists the routes seen so far. The list only grows within an edition.
func (x *Index) Routes() []Route { return x.list.headers.routes.values }

// RouteOf is the place of record i's route in Routes.
func (x *Index) RouteOf(i int) int { return int(x.list.rows.At(i).route) }

// ByKind fills into with the table's entry for the kind of each record from record from on.
func ByKind[T any](x *Index, from int, table, into []T) {
	for len(into) > 0 {
		rows := x.list.rows.Run(from, len(into))
		for i := range rows {
			into[i] = table[rows[i].kind]
		}
		from, into = from+len(rows), into[len(rows):]
	}
}

// ByRoute is ByKind for routes.
func ByRoute[T any](x *Index, from int, table, into []T) {
	for len(into) > 0 {
		rows := x.list.rows.Run(from, len(into))
		for i := range rows {
			into[i] = table[rows[i].route]
		}
		from, into = from+len(rows), into[len(rows):]
	}
}

// Stored is the sequence number of record i, and the length of its data.
func (x *Index) Stored(i int) (seq uint32, bytes int) { return x.timeline.Stored(i) }

// StoredEnd is the offset in the file at which record i ends.
func (x *Index) StoredEnd(i int) int64 { return x.timeline.End(i) }

// Bits is the bit count in record i's header. If that is far from the length of its data, only the file knows it.
func (x *Index) Bits(i int) (bits int, known bool) {
	_, bytes := x.Stored(i)
	spare := *x.list.headers.spareBits.At(i)
	return bytes*8 - int(spare), spare != oddBits
}

// About is the object that record i is addressed to, or that it constructs, updates or destroys.
func (x *Index) About(i int) (object int64, known bool) {
	p := x.shown
	r := p.rows.At(i)
	if r.object != game.None {
		return p.objects[r.object], true
	}
	if r.addressee != 0 {
		return p.addressees[r.addressee-1], true
	}
	return 0, false
}
