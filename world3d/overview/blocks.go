package overview

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/voxel"
)

const (
	// A BlockMap has the columns up to this many from its middle, which moves in steps.
	mappedColumns, middleStep = 20, 8
	tileCells                 = voxel.Side * voxel.Side
)

// BlockMap is a world of blocks from above, around one place. The zero value is ready for use.
type BlockMap struct {
	Box Box // of its blocks

	moment   voxel.Moment
	revision int
	tiles    map[voxel.ColumnID]*tile
	cells    voxel.Cells
}

// tile is the highest blocks of a column.
type tile struct {
	colors  [tileCells]voxel.Color // 0 for no block
	heights [tileCells]uint8       // of the ground, also under water
	isStale bool
}

// Update moves the map to a moment and a place, and reports whether its picture has changed.
func (b *BlockMap) Update(moment voxel.Moment, around mgl32.Vec3) (changed bool) {
	revision := moment.History.Revision(moment.Time)
	if moment.History != b.moment.History || moment.Ceiling != b.moment.Ceiling {
		b.tiles, changed = map[voxel.ColumnID]*tile{}, true
	} else {
		for change := range moment.History.Between(min(revision, b.revision), max(revision, b.revision)) {
			if known := b.tiles[change.Column.ID]; known != nil {
				known.isStale = true
			}
		}
	}
	b.moment, b.revision, b.Box = moment, revision, Box{}
	middle := voxel.PositionOf(around).Column()
	isNear := func(at, middle int32) bool {
		middle = middle&^(middleStep-1) + middleStep/2
		return at >= middle-mappedColumns && at < middle+mappedColumns
	}
	for _, column := range moment.History.Columns() {
		id := column.ID
		before := b.tiles[id]
		if !isNear(id.X, middle.X) || !isNear(id.Z, middle.Z) {
			changed = changed || before != nil
			delete(b.tiles, id)
			continue
		}
		if before == nil || before.isStale {
			b.tiles[id] = b.survey(column)
			changed = changed || before == nil || before.colors != b.tiles[id].colors || before.heights != b.tiles[id].heights
		}
		// Columns that are yet to come count, so that the map stands still while they load.
		b.Box.Add(mgl32.Vec3{float32(id.X) * voxel.Side, 0, float32(id.Z) * voxel.Side})
		b.Box.Add(mgl32.Vec3{float32(id.X+1) * voxel.Side, 0, float32(id.Z+1) * voxel.Side})
	}
	return changed
}

func (b *BlockMap) survey(column *voxel.Column) *tile {
	t, open := new(tile), tileCells
	var isDone [tileCells]bool
	var depths [tileCells]int // of water
	for level := (b.moment.Ceiling - 1) / voxel.Side; level >= 0 && open > 0; level-- {
		if !column.Read(b.moment.Time, level, &b.cells) {
			continue
		}
		for cell := min(b.moment.Ceiling-level*voxel.Side, voxel.Side)*tileCells - 1; cell >= 0 && open > 0; cell-- {
			at := cell % tileCells
			if isDone[at] || b.cells[cell] == voxel.Air {
				continue
			}
			switch look := b.moment.Palette.Of(b.cells[cell]); {
			case look.IsWater():
				t.colors[at] = look.Top.Color
				depths[at]++
			case look.Form != voxel.Empty && look.Top.Grain != voxel.Blades:
				t.colors[at] = blend(look.Top.Color, t.colors[at], min(depths[at]*128, 128+depths[at]*8, 230))
				t.heights[at], isDone[at] = uint8(level*voxel.Side+cell/tileCells), true
				open--
			}
		}
	}
	return t
}

// blend takes so many 256ths of the second colour.
func blend(first, second voxel.Color, share int) (mixed voxel.Color) {
	for shift := 0; shift < 24; shift += 8 {
		mixed |= voxel.Color((int(first>>shift&0xFF)*(256-share)+int(second>>shift&0xFF)*share)>>8) << shift
	}
	return mixed
}

func (b *BlockMap) cellAt(x, z int) (color voxel.Color, height int) {
	t := b.tiles[voxel.Position{X: x, Z: z}.Column()]
	if t == nil {
		return 0, 0
	}
	return t.colors[voxel.Cell(x, 0, z)], int(t.heights[voxel.Cell(x, 0, z)])
}

// HeightAt is that of the top of the highest block at a place on the map.
func (b *BlockMap) HeightAt(place mgl32.Vec2) (float32, bool) {
	at := voxel.PositionOf(mgl32.Vec3{place[0], 0, place[1]})
	color, height := b.cellAt(at.X, at.Z)
	return float32(height + 1), color != 0
}

// Picture is a square from the Box's Min, with red, green, blue and alpha for each block. Slopes are lit from the top left.
func (b *BlockMap) Picture() (side int, pixels []byte) {
	size := b.Box.Max.Sub(b.Box.Min)
	side = int(max(size[0], size[1]))
	pixels = make([]byte, 4*side*side)
	for id, t := range b.tiles {
		for at, color := range &t.colors {
			if color == 0 {
				continue
			}
			x, z := int(id.X)*voxel.Side+at%voxel.Side, int(id.Z)*voxel.Side+at/voxel.Side
			if other, height := b.cellAt(x-1, z-1); other != 0 && height > int(t.heights[at]) {
				color = blend(color, 0, min(26*(height-int(t.heights[at])), 70))
			} else if other != 0 {
				color = blend(color, 0xFFFFFF, min(16*(int(t.heights[at])-height), 40))
			}
			pixel := pixels[4*((z-int(b.Box.Min[1]))*side+x-int(b.Box.Min[0])):]
			pixel[0], pixel[1], pixel[2], pixel[3] = byte(color>>16), byte(color>>8), byte(color), 0xFF
		}
	}
	return side, pixels
}
