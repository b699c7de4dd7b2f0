package lxfml_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
)

type samplePart struct {
	Index            int
	Design, Material int32
	Rows             [3][4]float32
}

// manifestModel is what the manifest of the scenery files says of a model.
type manifestModel struct {
	File, Kind, Version string
	Parts, Designs      int
	Box                 [2]mgl32.Vec3 `json:"origins_bbox"`
	Mean                mgl32.Vec3    `json:"origins_mean"`
	Sample              samplePart    `json:"sample_part"`
}

func (m *manifestModel) measure(parts []lxfml.Part) {
	designs := map[int32]bool{}
	for i, part := range parts {
		designs[part.Design] = true
		rows := [3][4]float32{[4]float32(part.Transform[0:]), [4]float32(part.Transform[4:]), [4]float32(part.Transform[8:])}
		origin := mgl32.Vec3{rows[0][3], rows[1][3], rows[2][3]}
		if i == 0 {
			m.Box = [2]mgl32.Vec3{origin, origin}
		}
		for axis, at := range origin {
			m.Box[0][axis], m.Box[1][axis] = min(m.Box[0][axis], at), max(m.Box[1][axis], at)
			m.Mean[axis] += at / float32(len(parts))
		}
		if i == m.Sample.Index {
			m.Sample = samplePart{i, part.Design, part.Material, rows}
		}
	}
	m.Parts, m.Designs = len(parts), len(designs)
}

func TestTheGamesModelsReadAsTheirManifestSays(t *testing.T) {
	parsers := map[string]func([]byte) (*lxfml.Model, error){"lxfml": lxfml.Parse, "lxf": lxfml.ParseLXF}
	checked := map[string]int{}
	for _, want := range fixtures.Lines[manifestModel](fixtures.Outside(t, "scenery/manifest.jsonl")) {
		parse := parsers[want.Kind]
		if parse == nil {
			continue
		}
		checked[want.Kind]++
		model := fixtures.Must(parse(fixtures.Must(os.ReadFile(fixtures.Outside(t, "scenery/"+want.File)))))
		got := manifestModel{File: want.File, Kind: want.Kind, Version: fmt.Sprint(model.Version, ".", model.MinorVersion)}
		got.Sample.Index = want.Sample.Index
		got.measure(model.Parts)
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.001)); diff != "" || want.Parts > 0 && model.Notices != nil {
			t.Errorf("%s: %q %s", want.File, model.Notices, diff)
		}
	}
	if len(checked) != len(parsers) {
		t.Errorf("checked only %v", checked)
	}
}

// The designs are found a second time by searching the text, with no XML reader.
func TestAClientsModelsReadWithEveryPart(t *testing.T) {
	partTag := regexp.MustCompile(`<(?:Part\s[^>]*\bdesignID|Brick\s[^>]*\bbrickID)="(\d+)`)
	folder := os.DirFS(fixtures.Client(t, "res/BrickModels"))
	models, parts := 0, 0
	fixtures.Must(0, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if !strings.EqualFold(path.Ext(name), ".lxfml") {
			return err
		}
		text := fixtures.Must(fs.ReadFile(folder, name))
		model, err := lxfml.Parse(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		tags := partTag.FindAllSubmatch(text, -1)
		sameDesign := func(part lxfml.Part, tag [][]byte) bool { return fmt.Sprint(part.Design) == string(tag[1]) }
		if !slices.EqualFunc(model.Parts, tags, sameDesign) || len(tags) > 0 && model.Notices != nil {
			t.Errorf("%s: %d parts of %d, %q", name, len(model.Parts), len(tags), model.Notices)
		}
		models, parts = models+1, parts+len(model.Parts)
		return nil
	}))
	t.Logf("%d models, %d parts", models, parts)
	if parts == 0 {
		t.Error("there are no models")
	}
}
