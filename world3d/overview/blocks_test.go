package overview_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/overview"
	"brickshark/world3d/voxel"
)

func TestABlockMapShowsTheHighestBlockBelowTheCut(t *testing.T) {
	palette := &voxel.Palette{Looks: []voxel.Look{{}, {Form: voxel.Cube, Top: voxel.Paint{Color: 0x102030}}, {Form: voxel.Cube, Top: voxel.Paint{Color: 0x405060}}}}
	history := new(voxel.Store).NewHistory()
	history.Set(0, 0, voxel.Position{X: -15, Y: 3, Z: 16}, 1)
	history.Set(1, 0, voxel.Position{X: -15, Y: 1, Z: 16}, 2)
	history.Set(2, 0, voxel.Position{X: -15, Y: 40, Z: 16}, 2)
	history.Set(2, 0, voxel.Position{X: 9000}, 2)
	var blocks overview.BlockMap
	for _, step := range []struct {
		time    int64
		ceiling int
		changes bool
		red     byte
		height  float32
	}{{0, 256, true, 0x10, 4}, {1, 256, false, 0x10, 4}, {2, 256, true, 0x40, 41}, {0, 256, true, 0x10, 4}, {2, 40, true, 0x10, 4}} {
		if got, want := blocks.Update(voxel.Moment{History: history, Palette: palette, Time: step.time, Ceiling: step.ceiling}, mgl32.Vec3{}), step.changes; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
		side, pixels := blocks.Picture()
		height, _ := blocks.HeightAt(mgl32.Vec2{-14.5, 16.5})
		if got, want := []any{side, pixels[3], pixels[4], height}, []any{16, byte(0), step.red, step.height}; !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", step, got, want)
		}
	}
}

func TestTheMapOfAFarPlaceIsWholeOrEmpty(t *testing.T) {
	palette := &voxel.Palette{Looks: []voxel.Look{{}, {Form: voxel.Cube, Top: voxel.Paint{Color: 0x102030}}}}
	for x, want := range map[int]int{30_000_000: voxel.Side, 1<<28 + 48: 0} {
		history := new(voxel.Store).NewHistory()
		history.Set(0, 0, voxel.Position{X: x}, 1)
		var blocks overview.BlockMap
		blocks.Update(voxel.Moment{History: history, Palette: palette, Ceiling: voxel.Height}, mgl32.Vec3{float32(x), 0, 0})
		if side, _ := blocks.Picture(); side != want {
			t.Errorf("at %d, the map is %d blocks wide", x, side)
		}
	}
}
