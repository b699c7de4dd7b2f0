package voxel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	rock Block = iota + 1
	glass
	water
	slab
)

func testMoment(blocks map[Position]Block) *Moment {
	of := func(form Form, grain Grain, boxes ...Box) Look {
		return Look{Form: form, Top: Paint{0x808080, grain}, Side: Paint{0x808080, grain}, Depth: 14, Boxes: boxes}
	}
	looks := []Look{rock: of(Cube, Rough), glass: of(Cube, Glass), water: of(Liquid, Water), slab: of(Boxes, Smooth, Box{High: [3]uint8{16, 8, 16}})}
	moment := &Moment{History: new(Store).NewHistory(), Palette: &Palette{Looks: looks}, Ceiling: Height}
	for at, block := range blocks {
		moment.History.Set(0, 0, at, block)
	}
	return moment
}

type quad struct {
	corners [4]mgl32.Vec3
	light   [4]uint32
	face    int
	grain   Grain
}

func quadsOf(moment *Moment) (quads []quad) {
	var mesher Mesher
	for _, column := range moment.History.Columns() {
		for level := range Levels {
			mesh := mesher.Mesh(moment, column, level)
			for words := range slices.Chunk(slices.Concat(mesh.Solid, mesh.Clear), QuadWords) {
				q := quad{face: int(words[1] >> faceShift & 7), grain: Grain(words[1] >> grainShift & 31)}
				for i := range 4 {
					place := words[2*i]
					q.corners[i] = mgl32.Vec3{float32(place & 511), float32(place >> 18), float32(place >> 9 & 511)}.Mul(1. / 16)
					q.light[i] = words[2*i+1] >> lightShift & 3
				}
				quads = append(quads, q)
			}
		}
	}
	return quads
}

// The blocks lie around a corner at which eight sections meet.
func TestJustTheOpenFacesAreMeshedAndFaceOutwards(t *testing.T) {
	random, blocks := rand.New(rand.NewPCG(1, 1)), map[Position]Block{}
	for range 200 {
		blocks[Position{random.IntN(6) - 3, 13 + random.IntN(6), random.IntN(6) - 3}] = rock
	}
	normals := [6]Position{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {Z: -1}, {Z: 1}}
	var want, got [6]int
	for at := range blocks {
		for face, step := range normals {
			if blocks[Position{at.X + step.X, at.Y + step.Y, at.Z + step.Z}] == Air {
				want[face]++
			}
		}
	}
	for _, q := range quadsOf(testMoment(blocks)) {
		got[q.face]++
		if got, want := PositionOf(q.corners[1].Sub(q.corners[0]).Cross(q.corners[2].Sub(q.corners[0]))), normals[q.face]; got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFacesBetweenEqualBlocksAreLeftOut(t *testing.T) {
	for block, top := range map[Block]float32{glass: 6, water: 5.875, slab: 5.5} {
		quads := quadsOf(testMoment(map[Position]Block{{15, 5, 0}: block, {16, 5, 0}: block}))
		if got := len(quads); got != 10 {
			t.Errorf("%v: there are %d", block, got)
		}
		i := slices.IndexFunc(quads, func(q quad) bool { return q.face == topFace })
		if got := quads[i].corners[0].Y(); got != top {
			t.Errorf("the top is at %v", got)
		}
	}
	if got := len(quadsOf(testMoment(map[Position]Block{{0, 5, 0}: rock, {1, 5, 0}: glass}))); got != 6+5 {
		t.Errorf("there are %d", got)
	}
}

func TestTheFootOfAWallIsShaded(t *testing.T) {
	quads := quadsOf(testMoment(map[Position]Block{{0, 5, 0}: rock, {1, 6, 0}: rock}))
	floor := quads[slices.IndexFunc(quads, func(q quad) bool { return q.face == topFace && q.corners[0].Y() == 6 })]
	for i, corner := range floor.corners {
		if got, want := floor.light[i] < fullLight, corner.X() == 1; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestACutCapsOnlyWhatWasCovered(t *testing.T) {
	for _, y := range []int{7, 15} { // the second is a section's highest
		moment := testMoment(map[Position]Block{{0, y, 0}: rock, {0, y + 1, 0}: rock, {0, y + 20, 0}: rock, {2, y, 0}: rock})
		moment.Ceiling = y + 1
		var tops []Grain
		for _, q := range quadsOf(moment) {
			if q.face == topFace {
				tops = append(tops, q.grain)
			}
		}
		if got, want := tops, []Grain{Cut, Rough}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestPickingGoesThroughWaterOverSlabsAndPastTheCut(t *testing.T) {
	moment := testMoment(map[Position]Block{{-1, 9, 0}: rock, {-1, 6, 0}: water, {-1, 5, 0}: slab, {-4, 5, 0}: rock, {3, 5, 0}: water})
	pick := func(from, direction mgl32.Vec3) Position {
		hit, _ := moment.Pick(from, direction, 50)
		return hit.Position
	}
	down := mgl32.Vec3{0, -1, 0}
	if got, want := pick(mgl32.Vec3{-0.5, 20, 0.5}, down), (Position{-1, 9, 0}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	moment.Ceiling = 9
	if got, want := pick(mgl32.Vec3{-0.5, 20, 0.5}, down), (Position{-1, 5, 0}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := pick(mgl32.Vec3{3.5, 20, 0.5}, down), (Position{3, 5, 0}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := pick(mgl32.Vec3{8, 5.8, 0.5}, mgl32.Vec3{-1, 0, 0}), (Position{-4, 5, 0}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
