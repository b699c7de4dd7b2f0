package recorder

import (
	"cmp"
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// primer is what a file that starts in mid-play needs of a connection's past: how it entered its world, the objects
// that are there with the last update of each, and a property's data and models.
type primer struct {
	opening  []kept
	objects  map[uint16]*object
	property kept
	size     int
	count    int
	inWorld  bool
}

type kept struct {
	data      []byte
	bits      uint32
	direction bundle.Direction
	order     int
}

type object struct {
	construction, update kept
	alive                bool
}

// largestPrimer is far above what a zone's objects and a full property take.
const largestPrimer = 16 << 20

var (
	idPropertyData = packet.MessageID(wire.ToClient, gamemsg.IDDownloadPropertyData)
	openingIDs     = map[packet.ID]bool{
		packet.IDVersionConfirm: true, packet.IDValidation: true, packet.IDLoadStaticZone: true,
		packet.IDLevelLoadComplete: true, packet.IDCreateCharacter: true, packet.IDOf(packet.Client, 21): true,
		packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects): true,
		packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded):                true,
	}
)

func (p *primer) clear() { *p = primer{} }

// keep reuses the room of what it replaces.
func (p *primer) keep(into *kept, record *bundle.Record) {
	if p.size+len(record.Data)-cap(into.data) > largestPrimer {
		into.data = into.data[:0]
		return
	}
	p.size, p.count = p.size-cap(into.data), p.count+1
	*into = kept{append(into.data[:0], record.Data...), record.Bits, record.Direction, p.count}
	p.size += cap(into.data)
}

func (p *primer) note(id packet.ID, record *bundle.Record) {
	const mostOpening = 4096
	switch data := record.Data; {
	case replica.Is(data):
		if len(data) >= 4 || len(data) == 3 && data[0] != byte(replica.Construction) {
			p.noteObject(record)
		}
	case id == idPropertyData:
		p.keep(&p.property, record)
	case openingIDs[id] && len(p.opening) < mostOpening && !p.isSurplus(id, record):
		p.opening, p.inWorld = append(p.opening, kept{}), p.inWorld || id == packet.IDLoadStaticZone
		p.keep(&p.opening[len(p.opening)-1], record)
	}
}

// isSurplus keeps a client from filling the primer: it says each of its opening packets once, and they are small.
func (p *primer) isSurplus(id packet.ID, record *bundle.Record) bool {
	const largest = 1 << 10
	return record.Direction == bundle.Received && (len(record.Data) > largest || slices.ContainsFunc(p.opening, func(k kept) bool {
		return k.direction == bundle.Received && packet.Identify(k.data) == id
	}))
}

func (p *primer) noteObject(record *bundle.Record) {
	data := record.Data
	if record.Direction != bundle.Sent {
		return
	}
	if data[0] == byte(replica.Construction) {
		// One bit comes before a construction's network ID.
		networkID := uint16(data[1]<<1|data[2]>>7) | uint16(data[2]<<1|data[3]>>7)<<8
		if p.objects == nil {
			p.objects = map[uint16]*object{}
		}
		if p.objects[networkID] == nil {
			p.objects[networkID] = &object{}
		}
		o := p.objects[networkID]
		o.alive, o.update.data = true, o.update.data[:0]
		p.keep(&o.construction, record)
	} else if o := p.objects[uint16(data[1])|uint16(data[2])<<8]; o != nil && data[0] == byte(replica.Update) {
		p.keep(&o.update, record)
	} else if o != nil {
		o.alive = false
	}
}

// replay adds its records in their order, with the header and the time of the one that needs them.
func (p *primer) replay(next *bundle.Record, add func(*bundle.Record)) {
	if !p.inWorld {
		return
	}
	all := append(slices.Clone(p.opening), p.property)
	for o := range maps.Values(p.objects) {
		if o.alive {
			all = append(all, o.construction, o.update)
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return cmp.Compare(a.order, b.order) })
	for _, k := range all {
		if record := *next; len(k.data) > 0 {
			record.Data, record.Bits, record.Direction = k.data, k.bits, k.direction
			add(&record)
		}
	}
}
