package zone

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

func TestRealFiles(t *testing.T) {
	folder := fixtures.Client(t, "res/maps")
	type row struct {
		Path                           string
		Spawn                          *wire.Vec3
		Scenes, Paths, Objects, Chunks *int
		Samples                        [2]int
		Spacing                        float32
		Heights                        [2]float32 `json:"height_range"`
	}
	checked := 0
	for _, want := range fixtures.Lines[row](fixtures.Outside(t, "client-files/zone-index.jsonl")) {
		data, err := os.ReadFile(filepath.Join(folder, want.Path))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		fixtures.Must(0, err)
		checked++
		var l loader
		var levels []string
		switch strings.ToLower(filepath.Ext(want.Path)) {
		case ".luz":
			levels, _, err = l.luz(data)
		case ".lvl":
			err = l.level(data)
		case ".raw":
			err = l.terrain(data)
		}
		nowhere := l.faults[badObject].count // the game has objects at NaN
		l.faults[badObject].count = 0
		if notices := l.faults.sentences(); err != nil || notices != nil {
			t.Errorf("%s: %v, %q", want.Path, err, notices)
		}
		z := l.zone
		count := func(what string, got int, expected *int) {
			if expected != nil && got != *expected {
				t.Errorf("%s: %d %s, want %d", want.Path, got, what, *expected)
			}
		}
		count("scenes", len(levels), want.Scenes)
		count("paths", len(z.Paths), want.Paths)
		count("objects", len(z.Objects)+nowhere, want.Objects)
		count("chunks", len(z.Terrain), want.Chunks)
		if z.HasSpawn != (want.Spawn != nil) || z.HasSpawn && z.Spawn != *want.Spawn {
			t.Errorf("%s: spawn %v, want %v", want.Path, z.Spawn, want.Spawn)
		}
		heights := [2]float32{math.MaxFloat32, -math.MaxFloat32}
		for _, c := range z.Terrain {
			heights = [2]float32{min(heights[0], slices.Min(c.Heights)), max(heights[1], slices.Max(c.Heights))}
			if want.Chunks != nil && ([2]int{c.Width, c.Depth} != want.Samples || c.Scale != want.Spacing) {
				t.Errorf("%s: a chunk of %d by %d at scale %g", want.Path, c.Width, c.Depth, c.Scale)
			}
		}
		if want.Chunks != nil && heights != want.Heights {
			t.Errorf("%s: heights %v, want %v", want.Path, heights, want.Heights)
		}
	}
	t.Logf("checked %d files", checked)
	if checked == 0 {
		t.Errorf("%s holds none of the listed files", folder)
	}
}
