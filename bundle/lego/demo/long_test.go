package demo_test

import (
	"bytes"
	"math"
	"testing"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
)

func TestALongCaptureBuildsAgainWithNobodyInTheHouse(t *testing.T) {
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{Records: 60_000}))
	capture := fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), viewer.Options{}))
	for name, least := range map[string]int{"BBB_SAVE_REQUEST": 2 * len(demo.Blueprints()), "CONTROL_BEHAVIORS": 2, "EMOTE_PLAYED": 8} {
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
	for _, track := range capture.Positions(demo.PropertyZone).Tracks {
		for s := track.Samples; len(s) > 0; s = s[4:] {
			if radius := math.Hypot(float64(s[1]), float64(s[3])); radius < demo.InnerPath-1 || radius > demo.OuterPath+1 {
				t.Fatalf("%s strays to %v", track.Name, s[:4])
			}
		}
	}
}
