package minecraft

import (
	"bytes"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/blocks"
	"brickshark/world3d/voxel"
)

// BlockLooks makes the game a stage.BlockPainter.
func (Game) BlockLooks() *voxel.Palette { return blocks.Palette() }

// Sky is that of a dimension.
func (Game) Sky(zone uint16) voxel.Sky {
	switch zone {
	case session.Nether:
		return blocks.NetherSky
	case session.End:
		return blocks.EndSky
	}
	return blocks.OverworldSky
}

// terrain fills the histories of a capture's worlds. The zero value is ready for use.
type terrain struct {
	store voxel.Store
	cells *[voxel.Levels]voxel.Cells // scratch
}

// add takes any packet of a client that is in a world.
func (t *terrain) add(time int64, connection int, world *world3d.World, body wire.Layout) {
	switch p := body.(type) {
	case *packet.MapChunk:
		// A column that one client drops is still there, and stays as it was last seen.
		if column, err := p.Column(); err == nil && p.BitMap != 0 {
			t.load(time, world, voxel.ColumnID{X: p.X, Z: p.Z}, &column)
		}
	case *packet.MapChunkBulk:
		columns, _ := p.Columns() // those before a fault are sound, and the packet's detail tells of it
		for i := range columns {
			t.load(time, world, voxel.ColumnID{X: p.Meta[i].X, Z: p.Meta[i].Z}, &columns[i])
		}
	case *packet.BlockChange, *packet.MultiBlockChange, *packet.Explosion:
		for at, block := range packet.BlocksSetBy(body) {
			if block >= 0 && block < int32(voxel.Hidden) {
				t.historyOf(world).Set(time, connection, voxel.Position{X: int(at.X), Y: int(at.Y), Z: int(at.Z)}, voxel.Block(block))
			}
		}
	}
}

func (t *terrain) historyOf(world *world3d.World) *voxel.History {
	if world.Blocks == nil {
		world.Blocks = t.store.NewHistory()
	}
	return world.Blocks
}

func (t *terrain) load(time int64, world *world3d.World, id voxel.ColumnID, sent *chunk.Column) {
	if t.cells == nil {
		t.cells = new([voxel.Levels]voxel.Cells)
	}
	var sections [voxel.Levels]*voxel.Cells
	for level := range sent.Sections {
		section := &sent.Sections[level]
		if section.Blocks == nil {
			continue
		}
		cells := &t.cells[level]
		for cell := range cells {
			cells[cell] = section.Block(cell)
		}
		sections[level] = cells
	}
	isWhole := sent.Biomes != nil
	if column := t.historyOf(world).Load(time, id, &sections, isWhole); column != nil && isWhole {
		column.Biomes = bytes.Clone(sent.Biomes)
	}
}
