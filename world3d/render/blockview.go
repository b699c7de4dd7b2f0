package render

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/voxel"
)

// Cut says which blocks are cut away: one of the constants, or the greatest height that stays, in decimal.
type Cut string

// The cuts that are no height. Untyped, they do not pass for all of Cut's values in the page's types.
const (
	CutIfHidden    = "" // above the followed player, while rock hides it
	CutAbovePlayer = "player"
	CutNothing     = "none"
)

// Height is that of a cut which gives one.
func (c Cut) Height() (height int, has bool) {
	number, err := strconv.ParseUint(string(c), 10, 8)
	return int(number), err == nil
}

// IsValid reports whether it is a height or one of the constants.
func (c Cut) IsValid() bool {
	_, hasHeight := c.Height()
	return hasHeight || c == CutIfHidden || c == CutAbovePlayer || c == CutNothing
}

// Eye is where the camera is.
func (c *Camera) Eye() mgl32.Vec3 {
	eye, _, _, _ := c.axes()
	return eye
}

func (view *View) showsBlocks() bool { return view.Blocks.History != nil && !view.Hidden.Terrain }

// cutsAway reports whether something that stands at a height has gone with the blocks under it.
func (view *View) cutsAway(y float32) bool {
	return view.showsBlocks() && view.Blocks.Ceiling < voxel.Height && y > float32(view.Blocks.Ceiling)+0.5
}

// air is what the camera looks through.
type air struct {
	colors      *theme
	fogDistance float32
	floor       float32 // of the backdrop
	isWater     float32 // 1 or 0
}

func (view *View) air(colors *theme) air {
	if view.showsBlocks() {
		return view.airAmongBlocks(*colors)
	}
	return air{colors: view.underFloor(colors), fogDistance: view.fogDistance(), floor: view.Camera.Floor}
}

// airAmongBlocks has no grid under it. Below the horizon there is only mist, in which the known world ends.
func (view *View) airAmongBlocks(colors theme) air {
	eye := view.Camera.Eye()
	around := air{colors: &colors, fogDistance: 170 + 3*view.Camera.Distance, floor: eye[1] - 1}
	colors.zenith, colors.horizon = Color(view.Sky.Zenith), Color(view.Sky.Horizon)
	at := voxel.PositionOf(eye)
	look := view.Blocks.Palette.Of(view.Blocks.At(at))
	above := view.Blocks.Palette.Of(view.Blocks.At(voxel.Position{X: at.X, Y: at.Y + 1, Z: at.Z}))
	if look.IsWater() && (above.IsWater() || eye[1]-float32(at.Y) < float32(look.Depth)/16) {
		colors.zenith, colors.horizon = Color(look.Top.Color), Color(look.Side.Color)
		around.fogDistance, around.isWater = 26+1.3*view.Camera.Distance, 1
	}
	colors.ground, colors.grid = colors.horizon, colors.horizon
	return around
}

// addBlocks comes after the actors.
func (r *Renderer) addBlocks(view *View) {
	r.blocks.prepare(r, view)
	if !view.showsBlocks() {
		return
	}
	eye := r.lens.eye.Add(r.origin)
	// A cave's creatures get no label through the ground, and no click.
	r.shown = slices.DeleteFunc(r.shown, func(shown Shown) bool {
		inPicture := shown.Depth > 0 && shown.X >= 0 && shown.X <= 1 && shown.Y >= 0 && shown.Y <= 1
		return inPicture && shown.Actor.Player == nil && shown.Actor != view.Selected && view.Blocks.IsHidden(shown.Center.Add(r.origin), eye, 2)
	})
	if view.Pointer == nil {
		return
	}
	if hit, found := view.Blocks.Pick(eye, r.lens.ray(view.Pointer[0], view.Pointer[1]), view.Camera.Distance+BlockReach); found {
		r.blocks.report.Pointed = &hit
		r.outline(&hit)
	}
}

// outline draws the twelve edges of a block.
func (r *Renderer) outline(hit *voxel.Hit) {
	corner := mgl32.Vec3{float32(hit.Position.X), float32(hit.Position.Y), float32(hit.Position.Z)}.Sub(r.origin)
	place := placing{1, 0, 0, corner[0], 0, 1, 0, corner[1], 0, 0, 1, corner[2]}
	width, color := 0.02+corner.Sub(r.lens.eye).Len()/700, Color(0xffffff).with(1)
	ends := [2][3]uint8{hit.Bounds.Low, hit.Bounds.High}
	for edge := range 12 {
		along, u, v := edge%3, (edge+1)%3, (edge+2)%3
		middle, size := mgl32.Vec3{}, mgl32.Vec3{width, width, width}
		middle[along] = float32(ends[0][along]+ends[1][along]) / 32
		middle[u], middle[v] = float32(ends[edge/3%2][u])/16, float32(ends[edge/6][v])/16
		size[along] += float32(ends[1][along]-ends[0][along]) / 16
		place.put(r.instance(crate, &color), &middle, &size)
	}
}
