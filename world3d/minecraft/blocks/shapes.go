package blocks

import "brickshark/world3d/voxel"

// The four ways along the ground, in the order of a quarter turn each. North is -z, and east is +x.
const (
	north = iota
	east
	south
	west
)

var steps = [4][2]int{north: {0, -1}, east: {1, 0}, south: {0, 1}, west: {-1, 0}}

var (
	wood  = voxel.Paint{Color: 0x80623a}
	stem  = voxel.Paint{Color: 0x4c8c34}
	pale  = voxel.Paint{Color: 0xe8e2d4}
	stone = voxel.Paint{Color: 0xa9abae}
)

func box(x0, y0, z0, x1, y1, z1 uint8) voxel.Box {
	return voxel.Box{Low: [3]uint8{x0, y0, z0}, High: [3]uint8{x1, y1, z1}}
}

// post stands in the middle, and reaches so far to each side.
func post(reach, bottom, top uint8) voxel.Box {
	return box(8-reach, bottom, 8-reach, 8+reach, top, 8+reach)
}

func painted(paint voxel.Paint, b voxel.Box) voxel.Box {
	b.Paint = paint
	return b
}

// towards turns boxes that were made for the north, in place.
func towards(way int, boxes ...voxel.Box) []voxel.Box {
	for i := range boxes {
		for b, turn := &boxes[i], 0; turn < way%4; turn++ {
			b.Low[0], b.High[0], b.Low[2], b.High[2] = 16-b.High[2], 16-b.Low[2], b.Low[0], b.High[0]
		}
	}
	return boxes
}

func crossed(height uint8) []voxel.Box {
	return []voxel.Box{box(1, 0, 8, 15, height, 8), box(8, 0, 1, 8, height, 15)}
}

// The side on which a block is fixed, by its metadata.
var (
	torchWalls  = [8]int{1: west, 2: east, 3: north, 4: south}
	ladderWalls = [8]int{2: south, 3: north, 4: east, 5: west}
)

// shaper knows the name of each ID's shape, for the blocks that join their neighbours.
type shaper struct {
	palette *voxel.Palette
	names   [lastID + 1]string
}

func (s *shaper) shape(look *voxel.Look, name string, metadata int) {
	switch name {
	case "cube":
		look.Form = voxel.Cube
	case "log":
		look.Form = voxel.Cube
		if metadata >= 4 { // it lies, or is all bark
			look.Top = look.Side
		}
	case "liquid":
		look.Form, look.Depth = voxel.Liquid, 14
		if metadata < 8 { // it is spreading, and not falling
			look.Depth -= uint8(metadata * 12 / 7)
		}
	default:
		look.Form, look.Shape = voxel.Boxes, s.joining(name, metadata)
		look.Boxes = append(plant(name, metadata), fitting(name, metadata)...)
	}
}

func plant(name string, metadata int) []voxel.Box {
	switch name {
	case "tuft":
		return crossed(16)
	case "crop":
		height := uint8(4 + metadata&7*12/7)
		return []voxel.Box{box(0, 0, 4, 16, height, 4), box(0, 0, 12, 16, height, 12), box(4, 0, 0, 4, height, 16), box(12, 0, 0, 12, height, 16)}
	case "flower":
		return []voxel.Box{painted(stem, box(7, 0, 7, 8, 7, 8)), painted(stem, box(5, 2, 7, 10, 3, 8)), box(5, 7, 5, 10, 9, 10)}
	case "mushroom":
		return []voxel.Box{painted(pale, post(1, 0, 4)), post(3, 4, 6)}
	case "sapling":
		return []voxel.Box{painted(wood, post(1, 0, 6)), post(3, 6, 12)}
	case "cactus":
		return []voxel.Box{post(7, 0, 16)}
	case "reeds":
		return []voxel.Box{box(3, 0, 4, 5, 16, 6), box(11, 0, 6, 13, 16, 8), box(6, 0, 11, 8, 16, 13)}
	case "vine":
		var sheets []voxel.Box
		for bit, way := range [...]int{south, west, north, east} {
			if metadata>>bit&1 != 0 {
				sheets = append(sheets, towards(way, box(0, 0, 1, 16, 16, 1))...)
			}
		}
		if sheets == nil { // it hangs from the block above
			sheets = crossed(16)
		}
		return sheets
	}
	return nil
}

func fitting(name string, metadata int) []voxel.Box {
	switch name {
	case "slab":
		bottom := uint8(metadata & 8)
		return []voxel.Box{post(8, bottom, bottom+8)}
	case "snow":
		return []voxel.Box{post(8, 0, uint8(2+metadata&7*2))}
	case "carpet":
		return []voxel.Box{post(8, 0, 1)}
	case "pad":
		return []voxel.Box{post(7, 0, 1)}
	case "sensor":
		return []voxel.Box{post(8, 0, 6)}
	case "table":
		return []voxel.Box{post(8, 0, 12)}
	case "chest":
		return []voxel.Box{post(7, 0, 9), painted(wood, post(7, 9, 10)), post(7, 10, 14)}
	case "cake":
		return []voxel.Box{box(uint8(1+min(metadata, 6)*2), 0, 1, 15, 8, 15)}
	case "small":
		return []voxel.Box{post(4, 0, 8)}
	case "head":
		return []voxel.Box{post(6, 2, 14)}
	case "anvil":
		return towards(metadata&1, post(6, 0, 4), post(2, 4, 10), box(3, 10, 0, 13, 16, 16))
	case "basin":
		return []voxel.Box{post(8, 0, 6), box(0, 6, 0, 16, 16, 2), box(0, 6, 14, 16, 16, 16), box(0, 6, 2, 2, 16, 14), box(14, 6, 2, 16, 16, 14)}
	case "bed":
		if metadata&8 == 0 {
			return []voxel.Box{post(8, 0, 9)}
		}
		return towards(south+metadata&3, post(8, 0, 9), painted(pale, box(2, 9, 1, 14, 10, 7)))
	case "portal":
		return towards(metadata>>1&1, box(0, 0, 6, 16, 16, 10))
	case "torch":
		if metadata < 1 || metadata > 4 {
			return []voxel.Box{painted(wood, post(1, 0, 8)), post(2, 8, 12)}
		}
		return towards(torchWalls[metadata], painted(wood, box(7, 3, 0, 9, 11, 3)), box(6, 11, 0, 10, 15, 4))
	case "button":
		if metadata&7 < 1 || metadata&7 > 4 {
			return []voxel.Box{post(2, 0, 2)}
		}
		return towards(torchWalls[metadata&7], box(5, 6, 0, 11, 10, 2))
	case "ladder":
		rungs := []voxel.Box{box(2, 0, 0, 4, 16, 2), box(12, 0, 0, 14, 16, 2), box(4, 3, 0, 12, 5, 2), box(4, 11, 0, 12, 13, 2)}
		return towards(ladderWalls[metadata&7], rungs...)
	case "plaque":
		return towards(ladderWalls[metadata&7], box(0, 4, 0, 16, 12, 2))
	case "sign":
		return towards((metadata+2)/4, painted(wood, post(1, 0, 8)), box(0, 8, 7, 16, 16, 9))
	case "trapdoor":
		if metadata&4 != 0 {
			return towards(ladderWalls[2+metadata&3], box(0, 0, 0, 16, 16, 3))
		}
		bottom := uint8(metadata >> 3 * 13)
		return []voxel.Box{post(8, bottom, bottom+3)}
	case "gate":
		posts := []voxel.Box{box(0, 5, 7, 2, 16, 9), box(14, 5, 7, 16, 16, 9)}
		if metadata&4 != 0 {
			return towards(south+metadata&3, append(posts, box(0, 6, 1, 2, 15, 7), box(14, 6, 1, 16, 15, 7))...)
		}
		return towards(metadata&1, append(posts, box(2, 6, 7, 14, 9, 9), box(2, 12, 7, 14, 15, 9), post(1, 9, 12))...)
	case "rails":
		way := north
		if slope := metadata & 7; slope >= 1 && slope <= 3 {
			way = east
		}
		sleepers := []voxel.Box{painted(wood, box(1, 0, 2, 15, 1, 6)), painted(wood, box(1, 0, 10, 15, 1, 14))}
		return towards(way, append(sleepers, box(3, 1, 0, 5, 2, 16), box(11, 1, 0, 13, 2, 16))...)
	case "wire":
		return []voxel.Box{box(0, 0, 7, 16, 1, 9), box(7, 0, 0, 9, 1, 16)}
	case "diode":
		return towards(metadata&3, painted(stone, post(8, 0, 2)), box(7, 2, 2, 9, 6, 4), box(7, 2, 9, 9, 6, 11))
	}
	return nil
}
