package lxfml_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
)

const bricks = `<?xml version="1.0" encoding="UTF-8"?>
<LXFML versionMajor="5" name="Café"><Bricks><Brick designID="9">
<Part designID="3001" materials="21,0"><Bone transformation="0,0,-1,0,1,0,1,0,0,4,5,6"/><Bone transformation="1,0,0,0,1,0,0,0,1,9,9,9"/></Part>
<Part designID="3004;A" materials="0,23:0"><Bone transformation="1,0,0,0,1,0,0,0,1,7,8,9"/></Part>
</Brick></Bricks></LXFML>`

const scene = `<LXFML versionMajor="4"><Scene><Model>
<Group angle="90" ax="0" ay="2" az="0" tx="4" ty="5" tz="7"><Group tx="1"><Part designID="3001" materialID="21"/></Group></Group>
<Part designID="3004" materialID="23" angle="0" ax="0" ay="0" az="0" tx="7" ty="8" tz="9"/>
</Model></Scene></LXFML>`

const angles = `<LXFML versionMajor="5"><Bricks><Brick>
<Part designID="3001" materials="21"><Bone angle="90" ax="0" ay="1" az="0" tx="4" ty="5" tz="6"/></Part>
<Part designID="3004" materials="23"><Bone angle="0" ax="0" ay="1" az="0" tx="7" ty="8" tz="9"/></Part>
</Brick></Bricks></LXFML>`

const pivots = `<LXFML majorVersion="2" minorVersion="1"><Models><Model y="5">
<Group angle="90" ay="1" rotPivX="2" x="2" z="5"><Brick brickID="3001" materialID="21" x="1"><SubBrick materialID="1"/></Brick></Group>
<Brick brickID="3004" materialID="23" rotPivZ="3" x="7" y="3" z="9"/>
</Model></Models></LXFML>`

var parts = []lxfml.Part{
	{Design: 3001, Material: 21, Transform: [12]float32{0, 0, 1, 4, 0, 1, 0, 5, -1, 0, 0, 6}},
	{Design: 3004, Material: 23, Transform: [12]float32{1, 0, 0, 7, 0, 1, 0, 8, 0, 0, 1, 9}},
}

func TestWholeAndDamagedModels(t *testing.T) {
	wide := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, c := range map[string]struct {
		text, notice string
		want         []lxfml.Part
	}{
		"bones":        {bricks, "", parts},
		"groups":       {scene, "", parts},
		"angles":       {angles, "", parts},
		"pivots":       {pivots, "", parts},
		"bad pivot":    {strings.Replace(pivots, `rotPivX="2"`, `rotPivX="2,5"`, 1), `"2,5"`, parts[1:]},
		"empty bone":   {strings.Replace(angles, `angle="90"`, "", 1), "Part 1 was skipped", parts[1:]},
		"BOM and CRLF": {"\uFEFF" + strings.ReplaceAll(bricks, "\n", "\r\n"), "", parts},
		"UTF-16":       {fixtures.Must(wide.String(strings.Replace(bricks, "UTF-8", "UTF-16", 1))), "", parts},
		"padded":       {bricks + "\x00", "", parts},
		"cut short":    {bricks[:strings.Index(bricks, "7,8,9")], "cut short", parts[:1]},
		"not a number": {strings.Replace(bricks, "4,5,6", "4,NaN,6", 1), "Part 1 was skipped", parts[1:]},
		"too far":      {strings.Replace(bricks, "7,8,9", "7,8,1e39", 1), "Part 2 was skipped", parts[:1]},
		"bad group":    {strings.Replace(scene, `"90"`, `"right"`, 1), `"right"`, parts[1:]},
		"empty":        {`<LXFML/>`, "no bricks", nil},
		"too deep":     {"<LXFML>" + strings.Repeat("<Group>", lxfml.MaxDepth), "nest", nil},
	} {
		model := fixtures.Must(lxfml.Parse([]byte(c.text)))
		notices := strings.Join(model.Notices, " ")
		if diff := cmp.Diff(c.want, model.Parts, cmpopts.EquateApprox(0, 1e-6)); diff != "" ||
			!strings.Contains(notices, c.notice) || (notices == "") != (c.notice == "") || !lxfml.Sniff([]byte(c.text)) {
			t.Errorf("%s: %q %s", name, notices, diff)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, text := range []string{"", "LXFML", "<locale><LXFML/></locale>", "\x00\x01"} {
		if _, err := lxfml.Parse([]byte(text)); err == nil || lxfml.Sniff([]byte(text)) {
			t.Errorf("%q passes", text)
		}
	}
}

func TestOtherPeoplesModels(t *testing.T) {
	type content struct {
		Version, Parts int
		Designs        []string `json:"design_ids"`
		Materials      []string
		LXFML          *content
	}
	type entry struct {
		File     string
		Expected content
	}
	checked := 0
	for line := range bytes.Lines(fixtures.Must(os.ReadFile(fixtures.Outside(t, "client-files/manifest.jsonl")))) {
		if !bytes.Contains(line, []byte(`"design_ids"`)) {
			continue
		}
		e := fixtures.Parse[entry](line)
		data, want := fixtures.Must(os.ReadFile(fixtures.Outside(t, "client-files/"+e.File))), e.Expected
		if want.LXFML != nil {
			data, want = fixtures.Must(sd0.Inflate(data, sd0.MaxModelSize)), *want.LXFML
		}
		model := fixtures.Must(lxfml.Parse(data))
		checked++
		if model.Version != want.Version || len(model.Parts) != want.Parts || want.Parts > 0 && model.Notices != nil {
			t.Errorf("%s: version %d, %d parts, %q", e.File, model.Version, len(model.Parts), model.Notices)
		}
		for _, part := range model.Parts {
			if !slices.Contains(want.Designs, fmt.Sprint(part.Design)) || !slices.Contains(want.Materials, fmt.Sprint(part.Material)) {
				t.Errorf("%s: %v", e.File, part)
			}
		}
	}
	if checked == 0 {
		t.Error("there are no models")
	}
}

func FuzzLXFML(f *testing.F) {
	f.Add([]byte(bricks))
	f.Add([]byte(scene))
	f.Add([]byte(angles))
	f.Add([]byte(pivots))
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := lxfml.Parse(data)
		if err != nil {
			return
		}
		if len(model.Parts)+len(model.Notices) == 0 {
			t.Fatal("no parts, and no notice")
		}
		for _, part := range model.Parts {
			for _, value := range part.Transform {
				if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
					t.Fatal(part)
				}
			}
		}
	})
}
