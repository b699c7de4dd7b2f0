package navmesh_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/navmesh"
	"brickshark/decode/lego/gamedata/navmesh/navmeshtest"

	"github.com/go-gl/mathgl/mgl32"
)

var twoFloors = navmeshtest.File(navmeshtest.Square(4, 1), navmeshtest.Square(2, 9)[:3])

// Places in the first tile of twoFloors.
const (
	tileAt    = 48
	polygonAt = tileAt + 100 + 4*12
)

func changed(at int, value byte) []byte {
	data := slices.Clone(twoFloors)
	data[at] = value
	return data
}

func TestServersFilesReadAsTheManifestSays(t *testing.T) {
	type entry struct {
		File, Kind          string
		Tiles, Polygons     int
		Vertices, Triangles int
		BBox                [][3]float32
	}
	read := 0
	for _, line := range fixtures.Lines[entry](fixtures.Outside(t, "scenery/manifest.jsonl")) {
		if line.Kind != "navmesh" {
			continue
		}
		read++
		mesh := fixtures.Must(navmesh.Parse(fixtures.Must(os.ReadFile(fixtures.Outside(t, "scenery/"+line.File)))))
		got := [4]int{mesh.Tiles, mesh.Polygons, len(mesh.Vertices), len(mesh.Triangles)}
		if got != [4]int{line.Tiles, line.Polygons, line.Vertices, line.Triangles} || mesh.Min.Sub(line.BBox[0]).Len() > 0.002 || mesh.Max.Sub(line.BBox[1]).Len() > 0.002 {
			t.Errorf("got %v from %v to %v, want %+v", got, mesh.Min, mesh.Max, line)
		}
	}
	if read != 3 {
		t.Errorf("read %d navmeshes", read)
	}
}

func TestPolygonsAreFannedAndJumpsSkipped(t *testing.T) {
	mesh := fixtures.Must(navmesh.Parse(twoFloors))
	if !slices.Equal(mesh.Triangles, [][3]uint32{{0, 1, 2}, {0, 2, 3}, {4, 5, 6}}) || mesh.Min != (mgl32.Vec3{-4, 1, -4}) || mesh.Max != (mgl32.Vec3{4, 9, 4}) {
		t.Errorf("got %+v", mesh)
	}
	mesh = fixtures.Must(navmesh.Parse(changed(polygonAt+31, 1<<6)))
	if mesh.Polygons != 1 || mesh.Min != (mgl32.Vec3{-2, 9, -2}) {
		t.Errorf("with a jump, got %+v", mesh)
	}
}

func TestDamage(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a navmesh":            twoFloors[1:],
		"cut short in its header":  twoFloors[:39],
		"cut short in tile 2 of 2": twoFloors[:len(twoFloors)-1],
		"cut short in tile 3 of 9": changed(8, 9),
		"version 2":                changed(4, 2),
		"no VAND":                  changed(tileAt, 0),
		"version 8":                changed(tileAt+4, 8),
		"and has 180":              changed(tileAt+31, 0xff),
		"7 corners":                changed(polygonAt+30, 7),
		"vertex 4":                 changed(polygonAt+4, 4),
		"out of range":             navmeshtest.File(navmeshtest.Square(1, float32(math.NaN()))),
		"larger than 64 MiB":       append([]byte("TESM"), make([]byte, navmesh.MaxSize)...),
	} {
		if _, err := navmesh.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzNavmesh(f *testing.F) {
	f.Add(twoFloors)
	f.Fuzz(func(t *testing.T, data []byte) {
		mesh, err := navmesh.Parse(data)
		if err != nil {
			return
		}
		for _, triangle := range mesh.Triangles {
			for _, corner := range triangle {
				if length := mesh.Vertices[corner].Len(); !(length <= 2*navmesh.MaxCoordinate) {
					t.Fatal(mesh.Vertices[corner])
				}
			}
		}
	})
}
