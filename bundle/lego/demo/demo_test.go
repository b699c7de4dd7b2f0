package demo

import (
	"math"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/world3d/lego/bricks"
)

func TestModelsStandWhereTheyWereBuiltAndNeedNoClient(t *testing.T) {
	parts := func(data []byte) []lxfml.Part {
		return fixtures.Must(lxfml.Parse(fixtures.Must(sd0.Inflate(data, sd0.MaxModelSize)))).Parts
	}
	total := 0
	for _, b := range blueprints() {
		world := parts(b.world)
		for i, part := range parts(b.local) {
			_, hasShape := bricks.Shape(part.Design)
			if _, hasColor := bricks.Color(part.Material); !hasShape || !hasColor {
				t.Errorf("%v cannot be drawn", part)
			}
			for axis, offset := range b.position {
				if at := 4*axis + 3; math.Abs(float64(part.Transform[at]+offset-world[i].Transform[at])) > 0.002 {
					t.Errorf("%v at %v is not %v", part, b.position, world[i])
				}
			}
			total++
		}
	}
	if want := len(house()) + len(tree()) + len(balloon()); total != want {
		t.Errorf("%d of %d bricks were read", total, want)
	}
}
