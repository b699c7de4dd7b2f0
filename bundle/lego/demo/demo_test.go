package demo

import (
	"bytes"
	"math"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/viewer"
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

func TestALongCaptureBuildsAgainWithNobodyInTheHouse(t *testing.T) {
	var file bytes.Buffer
	fixtures.Must(Write(&file, Options{Records: 60_000}))
	capture := fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), viewer.Options{}))
	for name, least := range map[string]int{"BBB_SAVE_REQUEST": 2 * len(blueprints()), "CONTROL_BEHAVIORS": 2, "EMOTE_PLAYED": 8} {
		if count := capture.Counts()["GAME_MSG "+name]; count < least {
			t.Errorf("%d of %s", count, name)
		}
	}
	fixtures.Must(0, capture.Each(func(record *viewer.Record) error {
		if status := record.Status(); status != viewer.Exact && status != viewer.Gap {
			t.Fatalf("record %d is %s", record.Index, status)
		}
		return nil
	}))
	for _, track := range capture.Positions(propertyZone).Tracks {
		for s := track.Samples; len(s) > 0; s = s[4:] {
			if radius := math.Hypot(float64(s[1]), float64(s[3])); radius < innerPath-1 || radius > outerPath+1 {
				t.Fatalf("%s strays to %v", track.Name, s[:4])
			}
		}
	}
}
