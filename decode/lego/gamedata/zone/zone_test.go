package zone

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

func sample() files {
	return files{
		"maps/z.luz":   luzFile([]string{"a.lvl", `..\old\b.lvl`, "A.lvl"}, pathOf(18, showcasePath, nil, nil)),
		"maps/a.lvl":   chunkedLevel(2, join(objectOf(1<<40, 176, 1, "x=0:y\nspawntemplate=1:6010\r\n"), objectOf(2, 9, 1, "renderDisabled=7:1\r\nspawntemplate=1:5"))),
		"old/b.lvl":    plainLevel(1, objectOf(3, 8, 1, "carver_only=7:0")),
		"maps/t.raw":   rawFile(1, chunkOf(2, 3, 3.2, 1, 2, 3, 4, 5, 6)),
		"maps/bad.lvl": []byte("junk"),
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLoad(t *testing.T) {
	at, turn := wire.Vec3{1, 2, 3}, wire.Quat{0, 0.6, 0, 0.8}
	equal(t, fixtures.Must(Load(sample().read, `maps\z.luz`)), &Zone{
		HasSpawn: true, Spawn: at, SpawnRotation: turn,
		Objects: []Object{{1 << 40, 176, at, turn, 1.5, 6010, false}, {2, 9, at, turn, 1.5, 0, true}, {3, 8, at, turn, 1.5, 0, false}},
		Paths:   []Path{{"way", "showcase", []wire.Vec3{at, {4, 5, 6}}, false}},
		Terrain: []Chunk{{
			X: 10, Z: 20, Scale: 3.2, Width: 2, Depth: 3, Heights: []float32{1, 2, 3, 4, 5, 6},
			Colors: []uint32{0x010203, 0x200000, 0x200000, 0x003000, 0x000040, 0x000040},
		}},
	})
}

func TestZonesThatDarkflameServerLoads(t *testing.T) {
	for _, name := range []string{"ledge", "meadow"} {
		z := fixtures.Must(Load(os.ReadFile, "testdata/"+name+"/"+name+".luz"))
		equal(t, z.Notices, []string{"The terrain " + name + ".raw is missing."})
		if !z.HasSpawn || len(z.Paths) == 0 || !slices.ContainsFunc(z.Objects, func(o Object) bool { return o.Spawns > 30000 }) {
			t.Errorf("%s is %+v", name, z)
		}
	}
}

func everyPath() [][]byte {
	config := join(1, wide("key"), wide("value"))
	return [][]byte{
		pathOf(18, 0, nil, config),
		pathOf(12, 1, nil, zeros(25)),
		pathOf(13, 1, wide("hum"), join(zeros(25), wide("a"), wide("b"))),
		pathOf(18, 1, zeros(1), join(zeros(25), wide("a"), wide("b"))),
		pathOf(18, 2, join(zeros(20), wide("plot"), 1, "a\x00", zeros(36)), nil),
		pathOf(18, 3, join(wide("next"), zeros(1)), zeros(36)),
		pathOf(18, 4, zeros(25), join(zeros(16), config)),
		pathOf(18, 6, nil, zeros(30)),
		pathOf(18, 7, nil, join(zeros(20), config)),
	}
}

func TestPathTypes(t *testing.T) {
	var types []string
	for _, path := range fixtures.Must(Load(files{"z": luzFile(nil, everyPath()...)}.read, "z")).Paths {
		types = append(types, path.Type)
		equal(t, path.Points, []wire.Vec3{{1, 2, 3}, {4, 5, 6}})
	}
	equal(t, types, []string{"movement", "platform", "platform", "platform", "property", "camera", "spawner", "race", "rail"})
}

func TestLoopsAndBoundariesAreClosed(t *testing.T) {
	for behaviour, want := range [][]bool{
		{true, true, true, true, true, true, false, true, true},
		{false, false, false, false, true, false, false, false, false},
		{false, false, false, false, true, false, false, false, false},
	} {
		paths := everyPath()
		for _, path := range paths {
			path[len(join(18, wide("way"), 0, 0))] = byte(behaviour)
		}
		var closed []bool
		for _, path := range fixtures.Must(Load(files{"z": luzFile(nil, paths...)}.read, "z")).Paths {
			closed = append(closed, path.Closed)
		}
		equal(t, closed, want)
	}
}

func TestDamageGivesNotices(t *testing.T) {
	f, nan := sample(), math.NaN()
	f["maps/z.luz"] = luzFile([]string{"gone.lvl", "bad.lvl", "lost.lvl", "a.lvl"}, pathOf(18, 5, nil, nil), pathOf(18, 99, nil, nil))
	f["maps/a.lvl"] = chunkedLevel(1<<30, join(objectOf(1, 9, nan, ""), objectOf(2, 9, 1, "")))
	f["maps/t.raw"] = rawFile(6, chunkOf(1, 2, 1, 1, 2), chunkOf(2, 2, 0, 1, 2, 3, 4), chunkOf(2, 2, nan, 1, 2, 3, 4),
		chunkOf(2, 2, 1, 1, 2, 3, float32(nan)), chunkOf(2, 2, 1, 1, 2, 3, 4), chunkOf(-1, -1, 1))
	z := fixtures.Must(Load(f.read, "maps/z.luz"))
	equal(t, []int{len(z.Objects), len(z.Paths), len(z.Terrain)}, []int{1, 1, 1})
	equal(t, z.Notices, []string{
		"2 levels are missing, such as gone.lvl.",
		"2 levels are damaged; for example, bad.lvl cannot be read in full: it is not a level of a known version.",
		"Object 1 is left out, as its position is not finite.",
		`The paths cannot be read in full: "way" has the unknown type 99.`,
		"The terrain t.raw cannot be read in full: it is cut short at byte 1142.",
		"4 terrain chunks are left out, such as 1 (1 by 2 points).",
	})
}

func TestEveryCutIsReported(t *testing.T) {
	for _, name := range []string{"maps/z.luz", "maps/a.lvl", "old/b.lvl", "maps/t.raw"} {
		f := sample()
		whole := f[name]
		for size := range whole {
			f[name] = whole[:size]
			z, err := Load(f.read, "maps/z.luz")
			if err != nil && name != "maps/z.luz" || err == nil && len(z.Notices) != 1 {
				t.Fatalf("%s cut to %d bytes gives %+v, %v", name, size, z, err)
			}
		}
	}
}

func TestUnreadableZone(t *testing.T) {
	if _, err := Load(sample().read, "maps/other.luz"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing zone gives %v", err)
	}
	if _, err := Load(sample().read, "maps/a.lvl"); err == nil {
		t.Error("a level loads as a zone")
	}
}

// FuzzLoad puts the data in the place of each kind of file.
func FuzzLoad(f *testing.F) {
	good := sample()
	for _, data := range good {
		f.Add(data)
	}
	f.Add(luzFile(nil, everyPath()...))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, set := range []files{{"z": data}, {"z": good["maps/z.luz"], "a.lvl": data, "t.raw": data}} {
			z, err := Load(set.read, "z")
			if err != nil {
				continue
			}
			for _, c := range z.Terrain {
				if min(c.Width, c.Depth) < 2 || len(c.Heights) != c.Width*c.Depth || len(c.Colors) != len(c.Heights) || !finite(c.Heights...) {
					t.Errorf("chunk %+v", c)
				}
			}
			for _, o := range z.Objects {
				if !finite(o.Position[:]...) || !finite(o.Rotation[:]...) || !finite(o.Scale) {
					t.Errorf("object %+v", o)
				}
			}
		}
	})
}
