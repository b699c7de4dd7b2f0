package stage

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/render"
	"brickshark/world3d/voxel"
)

// BlockPainter is a game.Game whose worlds are made of blocks.
type BlockPainter interface {
	BlockLooks() *voxel.Palette
	Sky(zone uint16) voxel.Sky
}

// FrameBlocks is what a picture of a world of blocks says about them.
type FrameBlocks struct {
	Cut     *int   `json:"cut"`     // the greatest height that shows, if anything is cut away
	Level   int    `json:"level"`   // a height to start cutting at: the head of one who stands at the camera's target
	Pointed string `json:"pointed"` // the name and place of the block under the pointer, or ""
	Meshed  int    `json:"meshed"`  // sections, for this picture
}

// Rock of this thickness between the camera and the followed player is cut away. Behind less, its silhouette will do.
const hidingBlocks = 4

// blocksOf has no History for a world without blocks.
func (s *Stage) blocksOf(world *world3d.World, now int64) voxel.Moment {
	painter, is := s.Game().(BlockPainter)
	if !is || world == nil || len(world.Blocks.Columns()) == 0 {
		return voxel.Moment{}
	}
	return voxel.Moment{History: world.Blocks, Palette: painter.BlockLooks(), Time: now, Ceiling: voxel.Height}
}

// layBlocks comes after the view has its camera.
func (s *Stage) layBlocks(view *render.View, request FrameRequest, followed *world3d.Player) {
	view.Blocks = s.blocksOf(view.World, view.Time)
	if view.Blocks.History == nil {
		return
	}
	view.Sky, view.Pointer = s.Game().(BlockPainter).Sky(view.World.ID.Zone), request.Pointer
	if height, has := request.Cut.Height(); has {
		view.Blocks.Ceiling = height + 1
	} else if figure := view.World.FigureOf(followed); figure != nil {
		view.Blocks.Ceiling = ceilingOver(figure, view, request)
	}
	s.mapping.ceiling = view.Blocks.Ceiling
}

// ceilingOver leaves the two blocks in which a player stands. Whatever is asked for, a camera that follows a player is
// never left inside rock.
func ceilingOver(figure *world3d.Actor, view *render.View, request FrameRequest) int {
	foot, found := footing(figure.Track, view.Time)
	if !found {
		return voxel.Height
	}
	eye, head := view.Camera.Eye(), foot.Add(mgl32.Vec3{0, 1.5, 0})
	ceiling, eyeAt := voxel.PositionOf(head).Y+1, voxel.PositionOf(eye)
	isBuried := request.Tracking && view.Blocks.Palette.Of(view.Blocks.At(eyeAt)).IsOpaque()
	switch {
	case isBuried:
		ceiling = min(ceiling, eyeAt.Y)
	case request.Cut == render.CutAbovePlayer:
	case request.Cut == render.CutIfHidden && request.Tracking && view.Blocks.IsHidden(head, eye, hidingBlocks):
	default:
		return voxel.Height
	}
	return min(max(ceiling, 1), voxel.Height)
}

// reportBlocks comes after the picture is drawn.
func (s *Stage) reportBlocks(view *render.View, frame *Frame) {
	if view.Blocks.History == nil {
		return
	}
	report := s.canvas.renderer.Blocks()
	level := min(max(int(view.Camera.Floor)+1, 0), voxel.Height-1)
	frame.Blocks, frame.HasGround = &FrameBlocks{Level: level, Meshed: report.Meshed}, true
	frame.Unfinished = frame.Unfinished || report.Unfinished
	if view.Blocks.Ceiling < voxel.Height {
		frame.Blocks.Cut = new(view.Blocks.Ceiling - 1)
	}
	if hit := report.Pointed; hit != nil {
		frame.Blocks.Pointed = fmt.Sprintf("%s at %d, %d, %d", view.Blocks.Palette.Name(hit.Block), hit.Position.X, hit.Position.Y, hit.Position.Z)
	}
	if report.TooMany {
		frame.Notices = append(frame.Notices, "There are too many blocks in sight. The farthest are left out.")
	}
	store := view.Blocks.History.Store
	if time, isFull := store.FullAt(); isFull && view.Time >= time {
		frame.Notices = append(frame.Notices, fmt.Sprintf(
			"The capture's blocks reached the limit of %d MiB at %.0f s. They are shown as they were then.", store.Limit>>20, s.Seconds(time)))
	}
}

// mapBlocks gives the map the blocks from above, cut as in the last picture.
func (s *Stage) mapBlocks(moment voxel.Moment, answer *WorldMap, has MapEditions) {
	m := &s.mapping
	if m.ceiling > 0 {
		moment.Ceiling = m.ceiling
	}
	if m.blocks.Update(moment, s.Camera.Target) {
		m.editions.Ground++
	}
	answer.Editions = m.editions
	if has.Ground != m.editions.Ground && m.blocks.Box.Filled {
		side, pixels := m.blocks.Picture()
		answer.Ground = &MapGround{Corner: m.blocks.Box.Min, Side: float32(side), Shades: []byte{}, Colors: pixels}
	}
}
