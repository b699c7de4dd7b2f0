package message

import (
	"math"

	"brickshark/decode/wire"
)

// The landscape is landblocks of 8 by 8 cells. Lengths are in metres.
const (
	LandblockSide = 192
	MapSide       = 255 * LandblockSide

	cellSide     = 24
	firstIndoors = 0x100 // of a landblock's cells
)

// IsIndoors reports whether the place is in a building or a dungeon.
func (m *Position) IsIndoors() bool { return m.Cell&0xFFFF >= firstIndoors }

// OnMap is east, north and up from the map's corner.
func (m *Position) OnMap() [3]float64 {
	return [3]float64{
		float64(m.Cell>>24)*LandblockSide + float64(m.Origin[0]),
		float64(m.Cell>>16&0xFF)*LandblockSide + float64(m.Origin[1]),
		float64(m.Origin[2]),
	}
}

// MoveTo sets the cell and the origin to a place outdoors, given as OnMap does.
func (m *Position) MoveTo(place [3]float64) {
	const cellsPerSide = LandblockSide / cellSide
	east, north := uint32(place[0]/LandblockSide), uint32(place[1]/LandblockSide)
	x, y := math.Mod(place[0], LandblockSide), math.Mod(place[1], LandblockSide)
	m.Cell = east<<24 | north<<16 | (uint32(x/cellSide)*cellsPerSide + uint32(y/cellSide) + 1)
	m.Origin = wire.Vec3{float32(x), float32(y), float32(place[2])}
}

// Face turns about z, unless the way has no length. With no rotation a figure faces north.
func (m *Position) Face(east, north float64) {
	if east != 0 || north != 0 {
		sin, cos := math.Sincos(math.Atan2(-east, north) / 2)
		m.Rotation = wire.Quat{0, 0, float32(sin), float32(cos)}
	}
}
