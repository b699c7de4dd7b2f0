package sceneclip

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// TerrainKey is where a clip of packets holds a packed Terrain in place of its packets' blocks, as base64.
const TerrainKey = "bricksharkTerrain"

// plinth is how far hidden blocks are filled in below the lowest one that is seen.
const plinth = 2

// TerrainIn unpacks the terrain that a bundle's metadata holds, or gives nil if it holds none.
func TerrainIn(metadata bundle.Metadata) (*Terrain, error) {
	if metadata[TerrainKey] == nil {
		return nil, nil
	}
	var packed []byte
	if err := metadata.Decode(TerrainKey, &packed); err != nil {
		return nil, err
	}
	t, err := UnpackTerrain(packed)
	if err != nil {
		return nil, fmt.Errorf("the clip does not open: %w", err)
	}
	return t, nil
}

// About says what the terrain holds.
func (t *Terrain) About() string {
	changes := 0
	for i := range t.pieces {
		changes += len(t.pieces[i].changes)
	}
	return fmt.Sprintf("The terrain reaches %d blocks from what the clip shows. Changes of blocks: %d.", t.Radius, changes)
}

// Lacks says what it does not.
func (*Terrain) Lacks() string {
	return "Farther blocks are left out, and so are buried ones and closed caves, which show as dark grey."
}

// Lay gives each world of a scene its piece, or no blocks. The terrain starts at Epoch.
func (t *Terrain) Lay(scene *world3d.Scene) {
	store := new(voxel.Store)
	for _, world := range scene.Worlds {
		world.Blocks = nil
		isOfWorld := func(p piece) bool { return p.zone == world.ID.Zone && p.instance == world.ID.Instance }
		if i := slices.IndexFunc(t.pieces, isOfWorld); i >= 0 {
			if t.pieces[i].history == nil {
				t.pieces[i].fill(store.NewHistory(), int64(t.step)*1000)
			}
			world.Blocks = t.pieces[i].history
		}
	}
}

func (p *piece) fill(history *voxel.History, step int64) {
	g, changes := p.grid, p.changes
	setUntil := func(time int) {
		for ; len(changes) > 0 && changes[0].time < time; changes = changes[1:] {
			history.Set(Epoch+int64(changes[0].time)*step, 0, positionOf(changes[0].place), changes[0].block)
		}
	}
	lowest := g.height
	for index, c := range slices.Backward(g.cells) {
		if c != uncoded {
			_, lowest = g.locate(index)
			break
		}
	}
	shafts := map[voxel.ColumnID][]int{}
	for number, s := range g.shafts {
		shafts[s.column()] = append(shafts[s.column()], number)
	}
	byLoad := func(a, b voxel.ColumnID) int {
		return cmp.Or(p.loads[a]-p.loads[b], cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	}
	for _, id := range sorting.SortedFunc(maps.Keys(shafts), byLoad) {
		setUntil(p.loads[id] - 1)
		history.Load(Epoch+int64(p.loads[id]-1)*step, id, g.sectionsOf(shafts[id], max(lowest-plinth, 0)), true)
	}
	setUntil(maxTime + 1)
	p.history = history
}

func (g *grid) sectionsOf(numbers []int, bottom int) *[voxel.Levels]*voxel.Cells {
	var all [voxel.Levels]*voxel.Cells
	for y := bottom; y < g.height; y++ {
		level := y / voxel.Side
		if all[level] == nil {
			all[level] = new(voxel.Cells)
		}
		for _, number := range numbers {
			block := voxel.Hidden
			if c := g.at(number, y); c != uncoded {
				block = c.block()
			}
			all[level][voxel.Cell(int(g.shafts[number].x), y, int(g.shafts[number].z))] = block
		}
	}
	return &all
}
