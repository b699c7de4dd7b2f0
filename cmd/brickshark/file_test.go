package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/nif/niftest"
)

func factsOf(t *testing.T, path string) (facts map[string]any) {
	t.Helper()
	stdout, _, err := run("file", path, "--json")
	if err != nil {
		t.Error(err)
		return nil
	}
	fixtures.Unmarshal([]byte(stdout), &facts)
	return facts
}

func TestFileAgreesWithTheManifestOfTheGamesFiles(t *testing.T) {
	// A model's triangles and box would need the client's bricks.
	ofModels := []string{"version", "parts", "designs", "origins_bbox", "origins_mean"}
	keys := map[string][]string{
		"nif": {
			"version", "blocks", "roots", "shapes", "vertices", "triangles", "bbox", "triangles_by_lod", "skinned_shapes", "textures",
			"mean_vertex_colour", "normals_opposed",
		},
		"dds":     {"width", "height", "form", "mip_count_field", "mean_rgba", "mean_rgba_top_half"},
		"g":       {"flags", "vertices", "triangles", "bbox"},
		"navmesh": {"tiles", "vertices", "polygons", "triangles", "bbox"},
		"lxfml":   ofModels, "lxf": ofModels,
	}
	leeway := map[string]float64{"normals_opposed": 0.011, "mean_rgba": 1, "mean_rgba_top_half": 1}
	checked := map[any]bool{}
	for _, line := range fixtures.Lines[json.RawMessage](fixtures.Outside(t, "scenery/manifest.jsonl")) {
		var want map[string]any
		fixtures.Unmarshal(line, &want)
		content := fixtures.Must(os.ReadFile(fixtures.Outside(t, "scenery/"+want["file"].(string))))
		got := factsOf(t, write(t, "nameless", content))
		for _, key := range slices.Concat([]string{"kind"}, keys[want["kind"].(string)]) {
			if !cmp.Equal(want[key], got[key], cmpopts.EquateApprox(0, max(leeway[key], 0.0011))) {
				t.Errorf("%s: %s is %v, want %v", want["file"], key, got[key], want[key])
			}
		}
		checked[want["kind"]] = true
	}
	if len(checked) != len(keys) {
		t.Errorf("checked only %v", checked)
	}
}

func TestFileKnowsTheGamesZonesAndPacks(t *testing.T) {
	checked := map[string]bool{}
	for _, folder := range []string{"real-game/real-client/res/maps", "client-files"} {
		fixtures.Must(0, filepath.WalkDir(fixtures.Outside(t, folder), func(path string, _ fs.DirEntry, err error) error {
			if kind := strings.TrimPrefix(filepath.Ext(path), "."); slices.Contains([]string{"luz", "lvl", "raw", "pk", "pki"}, kind) {
				checked[kind] = true
				if got := factsOf(t, path)["kind"]; got != kind {
					t.Errorf("%s is taken for %v", path, got)
				}
			}
			return err
		}))
	}
	if !checked["luz"] || !checked["lvl"] || !checked["pk"] {
		t.Errorf("checked only %v", checked)
	}
}

func TestFileGoesByContent(t *testing.T) {
	var f niftest.File
	mesh := f.Bytes(f.Shape(niftest.Place{Move: [3]float32{-0.0001, 0, 2}}, niftest.Vertices{Positions: niftest.Corners}))
	for want, content := range map[string][]byte{
		"kind nif version 20.3.0.9 triangles 1 bbox [[0,0,2],[1,1,2]] ": mesh,
		"kind kfm version 2.2.0.0b mesh fox.nif":                        niftest.AnimationSet("fox.nif"),
		"kind lxfml version 5.0 parts 0 ":                               []byte("\xef\xbb\xbf<LXFML versionMajor='5'/>"),
		"kind sqlite objects ":                                          fixtures.Read("CDServer.sqlite"),
		"kind fdb objects ":                                             fixtures.Read("cdclient.fdb"),
		"kind locale objects ":                                          fixtures.Read("locale.xml"),
	} {
		stdout, _, err := run("file", write(t, "model.lxf", content))
		if got := strings.Join(strings.Fields(stdout), " "); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
	for want, path := range map[string]string{
		"cut short":       write(t, "cut.nif", mesh[:len(mesh)-1]),
		"is empty":        write(t, "empty.nif", nil),
		"not a game file": write(t, "text.nif", []byte("some words")),
		"brickshark info": twoPlayers,
		"is a folder":     t.TempDir(),
	} {
		if stdout, _, err := run("file", path); err == nil || !strings.Contains(err.Error(), want) || stdout != "" {
			t.Errorf("got %v and %q, want %q", err, stdout, want)
		}
	}
}
