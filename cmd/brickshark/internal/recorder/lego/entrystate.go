package lego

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

// entryState is what a file that starts in mid-play needs of a connection's past: how it entered its world, the objects
// that are there with the last update of each, and a property's data and models.
type entryState struct {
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
	arrival   int
}

type object struct {
	construction, update kept
	alive                bool
}

// largestEntryState is far above what a zone's objects and a full property take.
const largestEntryState = 16 << 20

var (
	idPropertyData = packet.MessageID(wire.ToClient, gamemsg.IDDownloadPropertyData)
	openingIDs     = map[packet.ID]bool{
		packet.IDVersionConfirm: true, packet.IDValidation: true, packet.IDLoadStaticZone: true,
		packet.IDLevelLoadComplete: true, packet.IDCreateCharacter: true, packet.IDOf(packet.Client, 21): true,
		packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects): true,
		packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded):                true,
	}
)

func (e *entryState) clear() { *e = entryState{} }

// keep reuses the room of what it replaces.
func (e *entryState) keep(into *kept, record *bundle.Record) {
	if e.size+len(record.Data)-cap(into.data) > largestEntryState {
		into.data = into.data[:0]
		return
	}
	e.size, e.count = e.size-cap(into.data), e.count+1
	*into = kept{append(into.data[:0], record.Data...), record.Bits, record.Direction, e.count}
	e.size += cap(into.data)
}

func (e *entryState) note(id packet.ID, record *bundle.Record) {
	const mostOpening = 4096
	switch data := record.Data; {
	case replica.Is(data):
		if len(data) >= 4 || len(data) == 3 && data[0] != byte(replica.Construction) {
			e.noteObject(record)
		}
	case id == idPropertyData:
		e.keep(&e.property, record)
	case openingIDs[id] && len(e.opening) < mostOpening && !e.isSurplus(id, record):
		e.opening, e.inWorld = append(e.opening, kept{}), e.inWorld || id == packet.IDLoadStaticZone
		e.keep(&e.opening[len(e.opening)-1], record)
	}
}

// isSurplus keeps a client from filling the state: it says each of its opening packets once, and they are small.
func (e *entryState) isSurplus(id packet.ID, record *bundle.Record) bool {
	const largest = 1 << 10
	return record.Direction == bundle.Received && (len(record.Data) > largest || slices.ContainsFunc(e.opening, func(k kept) bool {
		return k.direction == bundle.Received && packet.Identify(k.data) == id
	}))
}

func (e *entryState) noteObject(record *bundle.Record) {
	data := record.Data
	if record.Direction != bundle.Sent {
		return
	}
	if data[0] == byte(replica.Construction) {
		// One bit comes before a construction's network ID.
		networkID := uint16(data[1]<<1|data[2]>>7) | uint16(data[2]<<1|data[3]>>7)<<8
		if e.objects == nil {
			e.objects = map[uint16]*object{}
		}
		if e.objects[networkID] == nil {
			e.objects[networkID] = &object{}
		}
		o := e.objects[networkID]
		o.alive, o.update.data = true, o.update.data[:0]
		e.keep(&o.construction, record)
	} else if o := e.objects[uint16(data[1])|uint16(data[2])<<8]; o != nil && data[0] == byte(replica.Update) {
		e.keep(&o.update, record)
	} else if o != nil {
		o.alive = false
	}
}

// writeOut calls add for the kept records in their order, with the header and the time of the one that needs them.
func (e *entryState) writeOut(next *bundle.Record, add func(*bundle.Record)) {
	if !e.inWorld {
		return
	}
	all := append(slices.Clone(e.opening), e.property)
	for o := range maps.Values(e.objects) {
		if o.alive {
			all = append(all, o.construction, o.update)
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return cmp.Compare(a.arrival, b.arrival) })
	for _, k := range all {
		if record := *next; len(k.data) > 0 {
			record.Data, record.Bits, record.Direction = k.data, k.bits, k.direction
			add(&record)
		}
	}
}
