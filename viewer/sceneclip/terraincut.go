package sceneclip

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// Spot is a place that a camera looks at.
type Spot struct {
	World *world3d.World // or nil, if it looks at nothing
	At    mgl32.Vec3
}

// Landscape is what a Terrain is cut from.
type Landscape struct {
	From, To int64
	Step     int // milliseconds; a change shows from the first step that is not before it
	Spots    []Spot
	IsOpaque func(voxel.Block) bool // whether a block hides all that is behind it
}

// Cut takes the blocks within a radius of the spots. It gives nil if none is known, and fails with ErrTooLarge beyond the limits.
func (l *Landscape) Cut(radius int) (*Terrain, error) {
	t := &Terrain{Radius: radius, step: l.Step}
	var worlds []*world3d.World
	for _, spot := range l.Spots {
		if spot.World == nil || spot.World.Blocks == nil || slices.Contains(worlds, spot.World) {
			continue
		}
		worlds = append(worlds, spot.World)
		p, err := l.pieceOf(spot.World, radius)
		if err != nil {
			return nil, err
		}
		if len(p.loads) > 0 {
			t.pieces = append(t.pieces, p)
		}
	}
	if len(t.pieces) == 0 {
		return nil, nil
	}
	return t, t.pack()
}

func (l *Landscape) stepOf(time int64) int {
	step := int64(l.Step) * 1000
	return int((max(time, l.From) - l.From + step - 1) / step)
}

// anchorsIn keeps of the spots in a world enough to follow their way. Each is a block up, where a figure has its head.
func (l *Landscape) anchorsIn(world *world3d.World, radius int) (anchors [][3]int32) {
	spacing := float32(max(radius/3, 5))
	for _, spot := range l.Spots {
		isNear := func(anchor [3]int32) bool { return position(anchor, 100).Sub(spot.At).Len() < spacing }
		if spot.World == world && spot.At.Len() < farthest-2*MaxRadius && len(anchors) <= maxAnchors && !slices.ContainsFunc(anchors, isNear) {
			floor := func(axis int) int32 { return int32(math.Floor(float64(spot.At[axis]))) }
			anchors = append(anchors, [3]int32{floor(0), floor(1) + 1, floor(2)})
		}
	}
	return anchors
}

func (l *Landscape) pieceOf(world *world3d.World, radius int) (piece, error) {
	p := piece{zone: world.ID.Zone, instance: world.ID.Instance, anchors: l.anchorsIn(world, radius), loads: map[voxel.ColumnID]int{}, height: 1}
	shafts := shaftsAround(p.anchors, radius)
	if len(shafts) > maxShafts {
		return p, ErrTooLarge
	}
	columns, isInside := map[voxel.ColumnID]*sections{}, map[shaft]bool{}
	for _, s := range shafts {
		column := world.Blocks.Column(s.column())
		if !column.IsLoaded(l.To) {
			continue
		}
		if columns[column.ID] == nil {
			columns[column.ID], p.loads[column.ID] = sectionsOf(column, max(column.Loaded, l.From)), l.stepOf(column.Loaded)+1
		}
		isInside[s], p.height = true, max(p.height, columns[column.ID].heightOf(s))
	}
	p.source = func(at voxel.Position) cell {
		switch block := columns[at.Column()].at(at); {
		case block == voxel.Air:
			return empty
		case block == voxel.Hidden || l.IsOpaque(block):
			return opaque | cell(block)
		default:
			return seeThrough | cell(block)
		}
	}
	for change := range world.Blocks.Changes(l.From, l.To) {
		if columns[change.Column.ID] == nil || change.Time <= change.Column.Loaded {
			continue
		}
		eachBlockOf(change, func(at voxel.Position, block voxel.Block) {
			if place := [3]int32{int32(at.X), int32(at.Y), int32(at.Z)}; isInside[shaft{place[0], place[2]}] {
				p.changes, p.height = append(p.changes, blockChange{l.stepOf(change.Time), place, block}), max(p.height, at.Y+1)
			}
		})
		if len(p.changes) > maxEntries {
			return p, ErrTooLarge
		}
	}
	return p, nil
}

// eachBlockOf visits the blocks that a change sets. Of a section that came anew, those are the ones that differ.
func eachBlockOf(change voxel.Change, visit func(voxel.Position, voxel.Block)) {
	if !change.Whole {
		visit(change.Position, change.Block)
		return
	}
	var before, after voxel.Cells
	change.Column.Read(change.Time-1, change.Level, &before)
	change.Column.Read(change.Time, change.Level, &after)
	corner := change.Position
	for y := range voxel.Side {
		for z := range voxel.Side {
			for x := range voxel.Side {
				if i := voxel.Cell(x, y, z); before[i] != after[i] {
					visit(voxel.Position{X: corner.X + x, Y: corner.Y + y, Z: corner.Z + z}, after[i])
				}
			}
		}
	}
}

// sections is a column at one time. A nil section is air.
type sections [voxel.Levels]*voxel.Cells

func sectionsOf(column *voxel.Column, time int64) *sections {
	all, cells := new(sections), new(voxel.Cells)
	for level := range all {
		if column.Read(time, level, cells) {
			all[level], cells = cells, new(voxel.Cells)
		}
	}
	return all
}

func (s *sections) at(at voxel.Position) voxel.Block {
	if cells := s[at.Y/voxel.Side]; cells != nil {
		return cells[voxel.Cell(at.X, at.Y, at.Z)]
	}
	return voxel.Air
}

func (s *sections) heightOf(of shaft) int {
	height := voxel.Height
	for height > 0 && s.at(of.at(height-1)) == voxel.Air {
		height--
	}
	return height
}
