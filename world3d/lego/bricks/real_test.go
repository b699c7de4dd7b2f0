package bricks

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/world3d/mesh"
)

const (
	gridStep       = pitch / 16
	boxTolerance   = 0.05
	depthTolerance = 0.1
	leastAgreement = 0.85
)

// A view looks at the end of an axis that its sign gives. None is from below, since built-in shapes are not hollow.
type view struct {
	name string
	axis int
	sign float32
}

var views = []view{{"above", 1, 1}, {"+x", 0, 1}, {"-x", 0, -1}, {"+z", 2, 1}, {"-z", 2, -1}}

// heights is how far a mesh reaches towards the viewer, at each point of a grid that it covers.
func (v view) heights(m mesh.Mesh) map[[2]int]float32 {
	const offRoundNumbers = 0.45
	heights := map[[2]int]float32{}
	onGrid := func(p []float32) vec {
		return vec{p[(v.axis+1)%3]/gridStep - offRoundNumbers, p[(v.axis+2)%3]/gridStep - offRoundNumbers, p[v.axis] * v.sign}
	}
	for ; len(m) > 0; m = m[18:] {
		a, b, c := onGrid(m), onGrid(m[6:]), onGrid(m[12:])
		toShares := mgl32.Mat2FromCols(b.Sub(a).Vec2(), c.Sub(a).Vec2())
		if mgl32.Abs(toShares.Det()) < 1e-4 {
			continue
		}
		toShares = toShares.Inv()
		for i := int(min(a[0], b[0], c[0])); i <= int(max(a[0], b[0], c[0])); i++ {
			for j := int(min(a[1], b[1], c[1])); j <= int(max(a[1], b[1], c[1])); j++ {
				shares := toShares.Mul2x1(mgl32.Vec2{float32(i) - a[0], float32(j) - a[1]})
				if min(shares[0], shares[1], 1-shares[0]-shares[1]) < -1e-4 {
					continue
				}
				height := a[2] + shares[0]*(b[2]-a[2]) + shares[1]*(c[2]-a[2])
				if highest, covered := heights[[2]int{i, j}]; !covered || height > highest {
					heights[[2]int{i, j}] = height
				}
			}
		}
	}
	return heights
}

// agreement is the share of the points that either mesh covers where both have about the same height.
func (v view) agreement(ours, actual mesh.Mesh) float64 {
	ourHeights, actualHeights := v.heights(ours), v.heights(actual)
	agreeing, points := 0, len(actualHeights)
	for point, height := range ourHeights {
		if actualHeight, covered := actualHeights[point]; !covered {
			points++
		} else if mgl32.Abs(height-actualHeight) <= depthTolerance {
			agreeing++
		}
	}
	return float64(agreeing) / float64(points)
}

func bounds(m mesh.Mesh) (low, high vec) {
	low, high = vec(m[:3]), vec(m[:3])
	for ; len(m) > 0; m = m[6:] {
		for i := range 3 {
			low[i], high[i] = min(low[i], m[i]), max(high[i], m[i])
		}
	}
	return low, high
}

func compare(ours, actual mesh.Mesh) (err error) {
	low, high := bounds(ours)
	actualLow, actualHigh := bounds(actual)
	near := func(a, b float32) bool { return mgl32.Abs(a-b) <= boxTolerance }
	if !low.ApproxFuncEqual(actualLow, near) || !high.ApproxFuncEqual(actualHigh, near) {
		err = fmt.Errorf("it spans %.2f to %.2f, not %.2f to %.2f", low, high, actualLow, actualHigh)
	}
	for _, v := range views {
		if share := v.agreement(ours, actual); share < leastAgreement {
			err = errors.Join(err, fmt.Errorf("from %s, %.0f%% agrees", v.name, math.Floor(100*share)))
		}
	}
	// A small feature on the wrong side would pass the above.
	for _, axis := range []int{0, 2} {
		if meanAgreement(flipped(ours, axis), actual) > meanAgreement(ours, actual)+0.005 {
			err = errors.Join(err, fmt.Errorf("it fits better when flipped along %c", "xyz"[axis]))
		}
	}
	return err
}

func meanAgreement(ours, actual mesh.Mesh) (mean float64) {
	for _, v := range views {
		mean += v.agreement(ours, actual) / float64(len(views))
	}
	return mean
}

// flipped mirrors positions within their box.
func flipped(m mesh.Mesh, axis int) mesh.Mesh {
	low, high := bounds(m)
	m = slices.Clone(m)
	for vertex := range slices.Chunk(m, floatsPerVertex) {
		vertex[axis] = low[axis] + high[axis] - vertex[axis]
	}
	return m
}

func TestTheComparisonNoticesWrongShapes(t *testing.T) {
	shape := func(design int32) mesh.Mesh {
		m, _ := Shape(design)
		return m
	}
	for want, pair := range map[string][2]mesh.Mesh{
		"it spans":        {shape(43722), shape(43723)},
		"from above":      {shape(3069), shape(2412)},
		"flipped along z": {flipped(shape(6179), 2), shape(6179)},
	} {
		if err := compare(pair[0], pair[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestShapesMatchRealGeometry(t *testing.T) {
	for name, res := range map[string]func(t *testing.T) string{
		"fixtures": func(t *testing.T) string { return fixtures.Outside(t, "scenery/res") },
		"client":   func(t *testing.T) string { return fixtures.Client(t, "res") },
	} {
		t.Run(name, func(t *testing.T) {
			folder, compared := os.DirFS(res(t)), 0
			for design := range designs {
				actual, found := Real(func(name string) ([]byte, error) { return fs.ReadFile(folder, name) }, design)
				if !found {
					continue
				}
				compared++
				ours, _ := Shape(design)
				if err := compare(ours, actual); err != nil {
					t.Errorf("%d: %v", design, strings.ReplaceAll(err.Error(), "\n", "; "))
				}
			}
			t.Logf("compared %d of %d shapes", compared, len(designs))
			if compared == 0 {
				t.Error("there is no geometry in brickprimitives")
			}
		})
	}
}

func TestShapesCoverAClientsModels(t *testing.T) {
	folder := os.DirFS(fixtures.Client(t, "res/BrickModels"))
	covered, parts := 0, 0
	fixtures.Must(0, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if !strings.EqualFold(path.Ext(name), ".lxfml") {
			return err
		}
		for _, part := range fixtures.Must(lxfml.Parse(fixtures.Must(fs.ReadFile(folder, name)))).Parts {
			parts++
			if _, known := designs[part.Design]; known {
				covered++
			}
		}
		return nil
	}))
	share := float64(covered) / float64(parts)
	t.Logf("%d of %d parts have a shape: %.1f%%", covered, parts, 100*share)
	if !(share >= 0.9) {
		t.Error("that is under 90%")
	}
}
