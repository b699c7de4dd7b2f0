package minecraft_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/minecraft/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/blocks"
	"brickshark/world3d/voxel"
)

func TestTheDemoIsAlwaysTheSameAndNobodyStandsInABlock(t *testing.T) {
	var first, second bytes.Buffer
	fixtures.Must(0, demo.Write(&first))
	fixtures.Must(0, demo.Write(&second))
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("two demos differ")
	}
	x := indextest.With(nil, first.Bytes())
	if len(x.Scene().Worlds) != 1 || len(x.Scene().Players) != 3 || len(x.Notices()) > 0 {
		t.Fatalf("%d worlds and %d players; notices: %q", len(x.Scene().Worlds), len(x.Scene().Players), x.Notices())
	}
	world := x.Scene().Worlds[0]
	for _, actor := range world.Actors {
		if i := slices.IndexFunc(actor.Track, func(s world3d.Sample) bool {
			block, known := world.Blocks.At(max(s.Time, x.TimeAt(1)), voxel.PositionOf(s.Position.Add(mgl32.Vec3{0, 0.7, 0})))
			return !known || blocks.Palette().Of(block).IsOpaque()
		}); i >= 0 {
			t.Errorf("%s is in a block at %v, at %.2f s", x.ActorName(actor), actor.Track[i].Position, x.Seconds(actor.Track[i].Time))
		}
	}
}

func TestTheDemoHasNoProblems(t *testing.T) {
	var file bytes.Buffer
	fixtures.Must(0, demo.Write(&file))
	report := fixtures.Must(fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), viewer.Options{})).Check(nil))
	if len(report.Problems) > 0 {
		t.Errorf("%d problems, such as %+v", len(report.Problems), report.Problems[0])
	}
}
