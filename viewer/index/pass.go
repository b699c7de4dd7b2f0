package index

import (
	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/bundle/link"
	"brickshark/decode/gamedata"
	"brickshark/decode/packet"
	"brickshark/decode/recent"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/build"
	"brickshark/world3d/property"
)

// pass is one walk along the timeline, with one set of game data.
type pass struct {
	tables       *gamedata.Tables
	dialect      replica.Dialect
	dialectFinal bool

	rows         column.Of[row]
	kinds        []Kind
	kindOf       recent.Map[int32] // by packet.ID; no packet has the gaps' kind, 0
	replicaKinds [256]int32        // the same for the commonest packets, by their first byte
	gaps         []Gap
	headers      headers

	connections bundle.Connections
	tracker     *replica.Tracker
	decoder     packet.Decoder
	builder     *build.Builder
	properties  *property.Builder
	blueprints  blueprints
}

// row has no pointers, so the collector never looks at the millions of them.
type row struct {
	kind, route int32
	addressee   int32 // in headers, plus one: a game message's, or the object of a construction that broke off
	object      int32 // the replica tracker's, or replica.NoObject
	actor       int32 // the scene's, or build.NoActor
}

// Kind is a kind of record: gaps, or the packets with one ID.
type Kind struct {
	ID     packet.ID
	Gap    bool
	Count  int
	wanted bool // by the scene

	forProperties, hasBlueprints bool
}

// Gap is a place where the recording server lost packets.
type Gap struct {
	Index int
	Lost  uint32
}

const gapKind = 0

func (x *Index) newPass(tables *gamedata.Tables, dialect replica.Dialect) *pass {
	dialect, stated := link.Dialect(x.Metadata(), dialect)
	p := &pass{
		tables: tables, dialect: dialect, tracker: replica.NewTracker(tables.Components, dialect), builder: build.New(tables),
		kinds:        []Kind{gapKind: {ID: packet.Identify(nil), Gap: true}},
		dialectFinal: stated,
		blueprints:   blueprints{places: map[int64]blueprintPlace{}, requests: map[localSave]int{}},
	}
	p.properties = property.New(p.builder)
	// A portable bundle names its characters. Without a readable list, their packets still do.
	for _, character := range link.Setup(x.Metadata()) {
		p.builder.Name(character.Placeholder, character.Name)
	}
	return p
}

func (p *pass) kind(data []byte) int32 {
	id := packet.Identify(data)
	kind := p.kindOf.Get(uint64(id))
	if kind == gapKind {
		kind = int32(len(p.kinds))
		p.kindOf.Set(uint64(id), kind)
		p.kinds = append(p.kinds, Kind{
			ID: id, wanted: build.Wants(id), forProperties: property.Wants(id),
			hasBlueprints: id == idSaveRequest || id == idSaveResponse,
		})
	}
	if replica.Is(data) {
		p.replicaKinds[data[0]] = kind
	}
	return kind
}

func (p *pass) add(i int, record *bundle.Record) error {
	r := row{kind: gapKind, object: replica.NoObject, actor: build.NoActor}
	if record.IsGap() {
		p.gaps = append(p.gaps, Gap{Index: i, Lost: record.Bits})
	} else if len(record.Data) > 0 && p.replicaKinds[record.Data[0]] != gapKind {
		r.kind = p.replicaKinds[record.Data[0]]
	} else {
		r.kind = p.kind(record.Data)
	}
	connection := p.connections.Of(record)
	r.route, r.addressee = p.headers.add(record, int32(connection), p.kinds[r.kind].ID)
	if r.kind != gapKind {
		p.apply(record, &r, connection)
	}
	p.kinds[r.kind].Count++
	p.rows.Append(r)
	return nil
}

func (p *pass) connection(r *row) int { return int(p.headers.routes.values[r.route].Connection) }

func (p *pass) apply(record *bundle.Record, r *row, connection int) {
	origin := build.Origin{
		Time: record.Time, Connection: connection, World: WorldOf(record), Character: record.Character,
		Broadcast: record.Flags&bundle.Broadcast != 0, Nameless: record.Peer == 0 && record.Account == 0 && record.Character == 0,
	}
	inWorld := record.Source == bundle.SourceWorld && record.Flags&bundle.MasterLink == 0
	fromClient := record.FromClient()
	if inWorld && fromClient {
		p.builder.FromClient(&origin)
	}
	switch {
	case link.Tracked(record):
		result := p.tracker.Read(link.Of(record, connection), record.Data, record.DataBits())
		if read := result.Packet; result.Object == replica.NoObject && read.Op == replica.Construction && read.Header.ID != 0 {
			r.addressee = p.headers.addressee(read.Header.ID)
		}
		if r.object = result.Object; inWorld {
			r.actor = p.builder.Replica(&origin, result, p.tracker)
		}
		if inWorld && p.properties.WantsReplica(&result) {
			origin := p.propertyOrigin(record, r)
			p.properties.Replica(&origin, &result, p.tracker)
		}
		return
	case inWorld && p.kinds[r.kind].wanted:
		if decoded, status := p.decoder.Decode(record.Data, link.Direction(record)); status == wire.Exact || p.decoder.Failure() == nil {
			r.actor = p.builder.Packet(&origin, decoded, fromClient)
		}
	}
	switch kind := &p.kinds[r.kind]; {
	case !inWorld:
	case kind.hasBlueprints:
		origin := p.propertyOrigin(record, r)
		p.noteBlueprints(&origin, record)
	case kind.forProperties || p.properties.Overhears(kind.ID, record.Data):
		origin := p.propertyOrigin(record, r)
		p.properties.Packet(&origin, kind.ID, record.Data)
	}
}

// WorldOf is the world that recorded a packet.
func WorldOf(record *bundle.Record) world3d.WorldID {
	return world3d.WorldID{Zone: record.Zone, Instance: record.Instance, Clone: record.Clone}
}
