package entrystate

import (
	"cmp"
	"maps"
	"slices"

	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

type columnID struct{ x, z int32 }

// column is one that the client has loaded.
type column struct {
	sections shelf             // deflated
	changes  map[uint16]uint16 // the block now, by y, x and z within the column
	details  shelf             // signs, and what other blocks hold
}

// changeSize is about what one of a column's changes takes.
const changeSize = 12

func columnOf(at packet.Location) columnID { return columnID{at.X >> 4, at.Z >> 4} }

func placeOf(at packet.Location) uint16 { return uint16(at.Y<<8 | at.X&15<<4 | at.Z&15) }

func (s *State) noteTerrain(p *packet.Packet, data []byte) bool {
	switch body := p.Body.(type) {
	case *packet.MapChunk:
		switch id := (columnID{body.X, body.Z}); {
		case body.Unloads():
			s.unload(id)
		case body.GroundUp:
			s.load(id, body)
		default:
			s.replaceSections(id, body)
		}
	case *packet.MapChunkBulk:
		rest := body.Data
		for i, meta := range body.Meta {
			size := chunk.Contents{BitMap: meta.BitMap, SkyLight: body.SkyLightSent, Biomes: true}.Size()
			size = min(size, len(rest))
			s.load(columnID{meta.X, meta.Z}, &packet.MapChunkBulk{SkyLightSent: body.SkyLightSent, Meta: body.Meta[i : i+1], Data: rest[:size]})
			rest = rest[size:]
		}
	case *packet.BlockChange, *packet.MultiBlockChange, *packet.Explosion:
		for at, block := range packet.BlocksSetBy(body) {
			s.setBlock(at, block)
		}
	case *packet.UpdateSign:
		s.detail(body.Location, data)
	case *packet.TileEntityData:
		s.detail(body.Location, data)
	default:
		return false
	}
	return true
}

// deflated is nil for terrain that no one record can hold, which is more than a column has.
func deflated(body wire.Layout) []byte {
	payload, err := packet.Marshal(body)
	if err != nil {
		return nil
	}
	if records, _ := packet.StoreDeflated(packet.Play, wire.ToClient, payload); len(records) == 1 {
		return records[0]
	}
	return nil
}

var terrain = key{what: "terrain"}

func (s *State) load(id columnID, whole wire.Layout) {
	s.unload(id)
	if !s.budget.take(2 * itemSize) {
		return
	}
	if s.columns == nil {
		s.columns = map[columnID]*column{}
	}
	c := &column{changes: map[uint16]uint16{}}
	s.columns[id] = c
	c.sections.put(&s.budget, terrain, allParts, deflated(whole))
	if len(c.sections) == 0 {
		s.unload(id)
	}
}

func (s *State) unload(id columnID) {
	if c := s.columns[id]; c != nil {
		c.sections.empty(&s.budget)
		c.details.empty(&s.budget)
		s.budget.used -= 2*itemSize + changeSize*len(c.changes)
		delete(s.columns, id)
	}
}

func (s *State) replaceSections(id columnID, body *packet.MapChunk) {
	c := s.columns[id]
	if c == nil {
		return
	}
	c.sections.put(&s.budget, terrain, uint64(body.BitMap), deflated(body))
	before := len(c.changes)
	maps.DeleteFunc(c.changes, func(place, _ uint16) bool { return body.BitMap>>(place>>12)&1 != 0 })
	s.budget.used -= changeSize * (before - len(c.changes))
}

func (s *State) columnAt(at packet.Location) *column {
	if at.Y < 0 || at.Y >= chunk.Height {
		return nil
	}
	return s.columns[columnOf(at)]
}

func detailAt(at packet.Location) key { return key{what: "detail", number: int64(placeOf(at))} }

func (s *State) setBlock(at packet.Location, block int32) {
	c := s.columnAt(at)
	if c == nil {
		return
	}
	if _, changed := c.changes[placeOf(at)]; changed || s.budget.take(changeSize) {
		c.changes[placeOf(at)] = uint16(block)
	}
	if block == packet.Air {
		c.details.drop(&s.budget, detailAt(at))
	}
}

func (s *State) detail(at packet.Location, data []byte) {
	if c := s.columnAt(at); c != nil {
		c.details.put(&s.budget, detailAt(at), allParts, data)
	}
}

func (s *State) terrainRecords() (records [][]byte) {
	inOrder := func(a, b columnID) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.z, b.z)) }
	for _, id := range slices.SortedFunc(maps.Keys(s.columns), inOrder) {
		c := s.columns[id]
		records = append(records, c.sections.records()...)
		if len(c.changes) > 0 {
			changes := packet.MultiBlockChange{ChunkX: id.x, ChunkZ: id.z}
			for _, place := range slices.Sorted(maps.Keys(c.changes)) {
				change := packet.BlockRecord{HorizontalPos: uint8(place), Y: uint8(place >> 8), BlockID: int32(c.changes[place])}
				changes.Records = append(changes.Records, change)
			}
			records = append(records, recordsOf(&changes)...)
		}
		records = append(records, c.details.records()...)
	}
	return records
}
