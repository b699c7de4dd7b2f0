package kfm_test

import (
	"strings"
	"testing"

	"brickshark/decode/lego/gamedata/kfm"
	"brickshark/decode/lego/gamedata/nif/niftest"
)

func TestMeshPath(t *testing.T) {
	for stored, want := range map[string]string{
		`fox.nif`:                  "animations/pets/fox.nif",
		`.\fox.nif`:                "animations/pets/fox.nif",
		`..\..\mesh\\pets/Fox.nif`: "mesh/pets/Fox.nif",
		`..\..\..\fox.nif`:         "",
	} {
		set, err := kfm.Parse(niftest.AnimationSet(stored))
		if err != nil || set.Version != "2.2.0.0b" || set.Mesh != stored {
			t.Fatalf("got %v, %v", set, err)
		}
		if got, err := set.MeshPath(`animations\\pets\fox.kfm`); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", stored, got, err)
		}
	}
}

func TestDamage(t *testing.T) {
	whole := string(niftest.AnimationSet("fox.nif"))
	for want, data := range map[string]string{
		"not a KFM":     whole[1:],
		`"1.2.4b"`:      strings.Replace(whole, "2.2.0.0b", "1.2.4b", 1),
		"cut short":     whole[:strings.Index(whole, ".nif")],
		"more than":     string(niftest.AnimationSet(strings.Repeat("a", kfm.MaxPath+1))),
		"names no mesh": string(niftest.AnimationSet("")),
	} {
		if _, err := kfm.Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzKFM(f *testing.F) {
	f.Add(niftest.AnimationSet(`..\mesh\fox.nif`))
	f.Fuzz(func(t *testing.T, data []byte) {
		set, err := kfm.Parse(data)
		if err != nil {
			return
		}
		if found, _ := set.MeshPath("animations/fox.kfm"); len(set.Mesh) > kfm.MaxPath || strings.HasPrefix(found, "../") {
			t.Fatal(set, found)
		}
	})
}
