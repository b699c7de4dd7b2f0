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

func landblockOf(at *message.Position) landblock { return landblock(at.Cell >> 16) }

// area is a landblock's part of the landscape, or its dungeon.
type area struct {
	block   landblock
	dungeon bool
}

// zone is a dungeon's landblock. The two whose numbers are taken get those of landblocks that are off the map.
func (a area) zone() uint16 {
	switch {
	case !a.dungeon:
		return message.Dereth
	case a.block <= message.Dereth:
		return 0xFF00 | uint16(a.block)
	}
	return uint16(a.block)
}

// sees reports whether a client in one area keeps the objects of another. In the landscape those are its neighbours.
func (a area) sees(other area) bool {
	if a.dungeon || other.dungeon {
		return a == other
	}
	east, north := int(a.block>>8)-int(other.block>>8), int(a.block&0xFF)-int(other.block&0xFF)
	return east*east <= 1 && north*north <= 1
}

// A dungeon's rooms are 10 m wide, and their rows go south from one that lies along the landblock's south edge. So they
// are outside the landblock but for this much, while a building stands inside.
const firstRow = 5

// areaOf tells a dungeon from a building, which a server does by the game's files. Without a jump, the thing came on foot.
func (s *server) areaOf(at *message.Position, before area, jump bool) area {
	in, north := area{block: landblockOf(at)}, at.Origin[1]
	switch {
	case !at.IsIndoors():
		s.outdoors[in.block] = true
	case !s.outdoors[in.block]:
		in.dungeon = north <= firstRow || s.dungeons[in.block]
	case !jump && before.block == in.block:
		in.dungeon = before.dungeon
	default: // it may have both, as a mansion with its basement does
		in.dungeon = north < 0 || north <= firstRow && s.dungeons[in.block]
	}
	if in.dungeon {
		s.dungeons[in.block] = true
	}
	return in
}

// inWorld is east, north and up, in metres from the map's corner.
func inWorld(cell uint32, origin wire.Vec3) wire.Vec3 {
	return wire.Vec3{float32(cell>>24)*message.LandblockSide + origin[0], float32(cell>>16&0xFF)*message.LandblockSide + origin[1], origin[2]}
}

// sampleAt turns the game's axes into the scene's, where y is up and north is -z. With no rotation the game's objects
// face north and the scene's +z, so half a turn is added.
func sampleAt(time int64, at *message.Position) world3d.Sample {
	p, q := inWorld(at.Cell, at.Origin), at.Rotation
	return world3d.Sample{Time: time, Position: [3]float32{p[0], p[2], -p[1]}, Rotation: [4]float32{q[1], q[3], q[0], -q[2]}}
}

// placeName gives the coordinates of the game's own map. Indoors they mean nothing, since dungeons lie anywhere.
func placeName(at *message.Position) string {
	if at.IsIndoors() {
		return fmt.Sprintf("landblock %04X, indoors", landblockOf(at))
	}
	degrees := func(metres float32, below, above string) string {
		value := float64(metres)/240 - 102
		return fmt.Sprintf("%.1f%s", math.Abs(value), map[bool]string{false: above, true: below}[value < 0])
	}
	p := inWorld(at.Cell, at.Origin)
	return fmt.Sprintf("%s %s, landblock %04X", degrees(p[1], "S", "N"), degrees(p[0], "W", "E"), landblockOf(at))
}
