package demo

import (
	"encoding/binary"
	"slices"

	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
)

// Block states: the ID times 16, plus the metadata.
const (
	air, stone, grass, dirt, cobblestone, planks = 0, 1 << 4, 2 << 4, 3 << 4, 4 << 4, 5 << 4
	bedrock, water, sand, ironOre, coalOre       = 7 << 4, 9 << 4, 12 << 4, 15 << 4, 16 << 4
	log, leaves, glass, tallGrass                = 17 << 4, 18 << 4, 20 << 4, 31<<4 | 1
	dandelion, poppy, torch, diamondOre          = 37 << 4, 38 << 4, 50<<4 | 5, 56 << 4
	stairs, slab                                 = 108 << 4, 44<<4 | 4 // of bricks

	birch                    = 2    // added to a log or leaves
	upToSouth, upToNorth     = 2, 3 // added to stairs
	plainsBiome, fullyBright = 1, 0xFF
)

const (
	reach    = 3 // columns from the origin, each way
	side     = 2 * reach * chunk.Side
	sections = 3
	// meadow is the height of the feet of whoever stands on level ground.
	meadow = 17
)

// land is all blocks, by y, z and x.
type land [sections * chunk.Side][side][side]uint16

// at gives a spare place for one outside.
func (l *land) at(x, y, z int) *uint16 {
	if x, z = x+side/2, z+side/2; x < 0 || x >= side || z < 0 || z >= side || y < 0 || y >= len(l) {
		return new(uint16)
	}
	return &l[y][z][x]
}

func isSolid(block uint16) bool {
	return !slices.Contains([]uint16{air, water, tallGrass, dandelion, poppy, torch}, block)
}

// floorUnder is where feet come to rest that can step up one block from a height.
func (l *land) floorUnder(x, y, z int) int {
	for y++; y > 0 && !isSolid(*l.at(x, y-1, z)); {
		y--
	}
	return y
}

// chance is a number below 1000 that depends on a place alone.
func chance(x, y, z int) int {
	mixed := uint32(x*374761 + y*668265 + z*912931)
	mixed = (mixed ^ mixed>>13) * 1274126177
	return int((mixed ^ mixed>>16) % 1000)
}

// mounds are the hills, and the hollows of the pond.
var mounds = [...]struct{ x, z, radius, height int }{
	{-27, -12, 23, 12}, {-12, -38, 27, 9}, {24, -34, 26, 6}, {-36, 26, 27, 5}, {42, -4, 20, 5}, {-42, -40, 24, 9}, {4, 44, 20, 3},
	{19, 11, 13, -6}, {27, 21, 14, -5},
}

// surface is the height of the top block. All is in whole numbers, so that every machine makes the same land.
func surface(x, z int) int {
	const one = 1024
	sum := (meadow-1)*one + one/2
	for _, m := range mounds {
		inside := max(one-one*((x-m.x)*(x-m.x)+(z-m.z)*(z-m.z))/(m.radius*m.radius), 0)
		sum += m.height * inside * inside / one
	}
	return sum / one
}

func newLand() *land {
	l := new(land)
	for z := -side / 2; z < side/2; z++ {
		for x := -side / 2; x < side/2; x++ {
			l.raise(x, z)
		}
	}
	// The cave goes west into the first hill, and widens there.
	for x := -9; x >= -27; x-- {
		l.hollow(x, -8, 3+max(-20-x, 0)/3)
	}
	*l.at(-32, meadow, -8), *l.at(-32, meadow+1, -8), *l.at(-33, meadow+1, -8) = stone, ironOre, diamondOre
	for z := -side/2 + 3; z < side/2-6; z += 8 {
		for x := -side/2 + 3; x < side/2-6; x += 8 {
			if isMeadow := x > -20 && x < 26 && z > -16 && z < 28; !isMeadow && chance(x, 5, z) < 750 {
				l.plant(x+chance(x, 1, z)%5, z+chance(x, 2, z)%5)
			}
		}
	}
	for _, tree := range [...][2]int{{-11, 3}, {-13, -1}, {2, -12}, {10, -10}, {18, -7}, {-13, 18}} {
		l.plant(tree[0], tree[1])
	}
	return l
}

func (l *land) raise(x, z int) {
	const waterLevel = meadow - 2
	top := surface(x, z)
	for y := range max(top, waterLevel) + 1 {
		block := uint16(stone)
		switch luck := chance(x/2, y/2, z/2); {
		case y == 0:
			block = bedrock
		case y > top:
			block = water
		case top <= waterLevel && y > top-3:
			block = sand
		case y == top:
			block = grass
		case y > top-3:
			block = dirt
		case luck < 40:
			block = coalOre
		case luck < 60:
			block = ironOre
		}
		*l.at(x, y, z) = block
	}
	isBuiltOn := x >= -1 && x <= hutWidth && z >= -hutDepth && z <= 1
	if plants := [...]uint16{tallGrass, tallGrass, tallGrass, dandelion, poppy}; top > waterLevel && !isBuiltOn && chance(x, 0, z) < 45 {
		*l.at(x, top+1, z) = plants[chance(x, 3, z)%len(plants)]
	}
}

// hollow takes out a dome with a level floor of stone.
func (l *land) hollow(middleX, middleZ, radius int) {
	for x := -radius; x <= radius; x++ {
		for z := -radius; z <= radius; z++ {
			for y := 0; x*x+(y-1)*(y-1)+z*z < radius*radius; y++ {
				*l.at(middleX+x, meadow+y, middleZ+z) = air
				if floor := l.at(middleX+x, meadow-1, middleZ+z); *floor == dirt {
					*floor = stone
				}
			}
		}
	}
}

// plant grows a tree, if there is grass.
func (l *land) plant(x, z int) {
	top, luck := surface(x, z), chance(x, 4, z)
	if *l.at(x, top, z) != grass {
		return
	}
	kind, crown := uint16(0), top+5+luck%2
	if luck%3 == 0 {
		kind = birch
	}
	for y := crown - 2; y <= crown+1; y++ {
		spread := [...]int{5, 5, 2, 1}[y-crown+2]
		for i := range 25 {
			if dx, dz := i%5-2, i/5-2; dx*dx+dz*dz <= spread && *l.at(x+dx, y, z+dz) == air {
				*l.at(x+dx, y, z+dz) = leaves | kind
			}
		}
	}
	for y := top + 1; y <= crown; y++ {
		*l.at(x, y, z) = log | kind
	}
}

// column is in daylight throughout.
func (l *land) column(columnX, columnZ int) *packet.MapChunk {
	column := chunk.Column{Biomes: slices.Repeat([]byte{plainsBiome}, chunk.BiomesSize)}
	for s := range sections {
		section := chunk.Section{
			Blocks: make([]byte, 0, chunk.BlocksSize), BlockLight: make([]byte, chunk.LightSize), SkyLight: slices.Repeat([]byte{fullyBright}, chunk.LightSize),
		}
		for i := range chunk.BlocksSize / 2 {
			x, z, y := i%chunk.Side, i/chunk.Side%chunk.Side, i/chunk.Side/chunk.Side
			section.Blocks = binary.LittleEndian.AppendUint16(section.Blocks, *l.at(columnX*chunk.Side+x, s*chunk.Side+y, columnZ*chunk.Side+z))
		}
		column.Sections[s] = section
	}
	data, contents := column.Append(nil)
	return &packet.MapChunk{X: int32(columnX), Z: int32(columnZ), GroundUp: true, BitMap: contents.BitMap, ChunkData: data}
}
