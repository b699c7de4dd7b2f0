package asheron

import (
	"fmt"
	"math"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// landblock is a square of the map: its high byte counts east, and its low byte north.
type landblock uint16

const (
	landblockSide = 192   // metres
	firstIndoors  = 0x100 // of a landblock's cells
)

func landblockOf(at *message.Position) landblock { return landblock(at.Cell >> 16) }

// sees reports whether a client in one landblock keeps the objects of another, which are those of its neighbours.
func (b landblock) sees(other landblock) bool {
	east, north := int(b>>8)-int(other>>8), int(b&0xFF)-int(other&0xFF)
	return east*east <= 1 && north*north <= 1
}

// inWorld is east, north and up, in metres from the map's corner.
func inWorld(cell uint32, origin wire.Vec3) wire.Vec3 {
	return wire.Vec3{float32(cell>>24)*landblockSide + origin[0], float32(cell>>16&0xFF)*landblockSide + origin[1], origin[2]}
}

// sampleAt turns the game's axes into the scene's, where y is up and north is -z. With no rotation the game's objects
// face north and the scene's +z, so half a turn is added.
func sampleAt(time int64, at *message.Position) world3d.Sample {
	p, q := inWorld(at.Cell, at.Origin), at.Rotation
	return world3d.Sample{Time: time, Position: [3]float32{p[0], p[2], -p[1]}, Rotation: [4]float32{q[1], q[3], q[0], -q[2]}}
}

// placeName gives the coordinates of the game's own map. Indoors they mean nothing, since dungeons lie anywhere.
func placeName(at *message.Position) string {
	if at.Cell&0xFFFF >= firstIndoors {
		return fmt.Sprintf("landblock %04X, indoors", landblockOf(at))
	}
	degrees := func(metres float32, below, above string) string {
		value := float64(metres)/240 - 102
		return fmt.Sprintf("%.1f%s", math.Abs(value), map[bool]string{false: above, true: below}[value < 0])
	}
	p := inWorld(at.Cell, at.Origin)
	return fmt.Sprintf("%s %s, landblock %04X", degrees(p[1], "S", "N"), degrees(p[0], "W", "E"), landblockOf(at))
}
