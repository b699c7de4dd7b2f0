package sceneclip

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

const rock, glass, gold voxel.Block = 1, 2, 3

// hills is four columns around the origin, with ground up to y = 19, and a landscape of ten seconds that looks at it.
func hills(shape func(at voxel.Position) voxel.Block, spots ...mgl32.Vec3) *Landscape {
	world := &world3d.World{Blocks: new(voxel.Store).NewHistory()}
	for _, id := range []voxel.ColumnID{{X: -1, Z: -1}, {X: -1}, {Z: -1}, {}} {
		sections := [voxel.Levels]*voxel.Cells{new(voxel.Cells), new(voxel.Cells)}
		for i := range 2 * len(voxel.Cells{}) {
			at := voxel.Position{X: int(id.X)*16 + i%16, Y: i / 256, Z: int(id.Z)*16 + i/16%16}
			sections[at.Y/16][voxel.Cell(at.X, at.Y, at.Z)] = shape(at)
		}
		world.Blocks.Load(0, id, &sections, true)
	}
	l := &Landscape{From: start, To: start + 10e6, Step: 50, IsOpaque: func(b voxel.Block) bool { return b != glass }}
	for _, at := range spots {
		l.Spots = append(l.Spots, Spot{world, at})
	}
	return l
}

// caves has a closed one at x = -5, and one at x = 5 under a shaft of glass. Each has gold in its floor.
func caves(at voxel.Position) voxel.Block {
	isCave := (at.X == -5 || at.X == 5) && at.Z >= 0 && at.Z < 4
	switch {
	case at.Y >= 20 || isCave && (at.Y == 5 || at.Y == 6):
		return voxel.Air
	case isCave && at.Y == 4:
		return gold
	case at.X == 5 && at.Z == 3 && at.Y > 6:
		return glass
	}
	return rock
}

func sendTerrain(t testing.TB, l *Landscape, radius int) (*voxel.History, []byte) {
	t.Helper()
	cut, err := l.Cut(radius)
	if err != nil {
		t.Fatal(err)
	}
	received, err := UnpackTerrain(cut.Packed)
	if err != nil {
		t.Fatal(err)
	}
	scene := world3d.Scene{Worlds: []*world3d.World{{}}}
	received.Lay(&scene)
	return scene.Worlds[0].Blocks, cut.Packed
}

func TestOnlyWhatCanBeSeenIsKeptAndTheRestSaysSo(t *testing.T) {
	for spot, closedCave := range map[mgl32.Vec3]voxel.Block{{0, 20, 0}: voxel.Hidden, {-4.5, 5, 0.5}: gold} {
		got, _ := sendTerrain(t, hills(caves, spot), 12)
		for at, want := range map[voxel.Position]voxel.Block{
			{Y: 19}: rock, {Y: 18}: voxel.Hidden, {X: 5, Y: 4}: gold, {X: 5, Y: 5}: voxel.Air, {X: -5, Y: 4}: closedCave, {X: 15, Y: 19}: voxel.Air,
		} {
			if block, _ := got.At(Epoch, at); block != want {
				t.Errorf("seen from %v, %v is %d, want %d", spot, at, block, want)
			}
		}
	}
}

func TestBlocksChangeAndColumnsComeAtTheirTicks(t *testing.T) {
	l := hills(caves, mgl32.Vec3{10, 20, 0})
	blocks, solid := l.Spots[0].World.Blocks, new(voxel.Cells)
	for i := range solid {
		solid[i] = gold
	}
	blocks.Set(start+1e6, 0, voxel.Position{X: 10, Y: 19}, voxel.Air)
	blocks.Load(start+2e6, voxel.ColumnID{X: 1}, &[voxel.Levels]*voxel.Cells{solid}, true)
	blocks.Load(start+3e6, voxel.ColumnID{X: 1}, &[voxel.Levels]*voxel.Cells{1: solid}, false)
	got, _ := sendTerrain(t, l, 8)
	for _, c := range []struct {
		second        int64
		at            voxel.Position
		before, after voxel.Block
	}{
		{1, voxel.Position{X: 10, Y: 19}, rock, voxel.Air}, {1, voxel.Position{X: 10, Y: 18}, rock, rock},
		{2, voxel.Position{X: 17, Y: 15}, voxel.Air, gold}, {3, voxel.Position{X: 17, Y: 31}, voxel.Air, gold},
	} {
		before, _ := got.At(Epoch+c.second*1e6-1, c.at)
		if after, _ := got.At(Epoch+c.second*1e6, c.at); before != c.before || after != c.after {
			t.Errorf("%+v: %d became %d", c, before, after)
		}
	}
}

func TestAnyBlocksComeThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	l := hills(func(voxel.Position) voxel.Block {
		return []voxel.Block{voxel.Air, glass, rock, voxel.Block(random.Uint32())}[random.IntN(4)]
	}, mgl32.Vec3{})
	got, _ := sendTerrain(t, l, 10)
	seen := 0
	for i := range 11 * 11 * 32 {
		at := voxel.Position{X: i%11 - 5, Y: i / 121, Z: i/11%11 - 5}
		want, _ := l.Spots[0].World.Blocks.At(start, at)
		if block, _ := got.At(Epoch, at); block == want {
			seen++
		} else if block != voxel.Hidden {
			t.Fatalf("%v is %d, want %d", at, block, want)
		}
	}
	if seen < 3000 {
		t.Errorf("only %d blocks are kept", seen)
	}
}

// A few bytes can claim a great deal of land.
func TestATerrainBeyondTheLimitsIsRefused(t *testing.T) {
	for name, c := range map[string]struct{ anchors, height int }{"shafts": {6, 1}, "cells": {2, 256}} {
		p := piece{height: c.height}
		for i := range c.anchors {
			p.anchors = append(p.anchors, [3]int32{int32(i) * 200})
		}
		w, columns := newWriter(), map[voxel.ColumnID]bool{}
		for _, field := range [][2]any{{"radius", MaxRadius - 1}, {"step", 0}, {"number of pieces", 0}, {"zone", 0}, {"instance", 0}} {
			w.unsigned(field[0].(string), uint64(field[1].(int)))
		}
		list(w, "anchors", &p.anchors, 1, maxAnchors, func(anchor, before *[3]int32) { blockPlace(w, anchor, *before) })
		for _, s := range shaftsAround(p.anchors, MaxRadius) {
			if !columns[s.column()] {
				columns[s.column()] = true
				w.unsigned("time of a column", 1)
			}
		}
		w.unsigned("height", uint64(c.height-1))
		w.unsigned("number of changes", 0)
		code, _ := w.written()
		if _, err := UnpackTerrain(append([]byte{terrainVersion}, code...)); !errors.Is(err, ErrTooLarge) {
			t.Errorf("too many %s in %d bytes give %v", name, len(code), err)
		}
	}
	if _, err := UnpackTerrain([]byte{terrainVersion + 1}); !errors.Is(err, ErrVersion) {
		t.Errorf("a later version gives %v", err)
	}
}

// builder is a scene of version 2.
func builder(t testing.TB) Source {
	a := world3d.Standing(1, 1, mgl32.Vec3{0, 20, 0}, [4]float32{}, 1)
	a.Say(start-2e6, "private")
	a.SetForm(start, world3d.Form{Body: 1, Gear: [world3d.SlotCount]world3d.Item{world3d.OnHead: {ID: 314, Variant: 2}}})
	a.SetStance(start+1e6, world3d.Sneaking)
	a.Look(start+1e6, world3d.Gaze{Yaw: 7, Pitch: -1})
	a.Gesture(start+2e6, world3d.Flinch)
	source := sourceOf(4, a)
	l := hills(caves, mgl32.Vec3{0, 20, 0})
	l.Spots[0].World.ID = a.World.ID
	l.Spots[0].World.Blocks.Set(start+1e6, 0, voxel.Position{Y: 20}, gold)
	var err error
	if source.Terrain, err = l.Cut(3); err != nil {
		t.Fatal(err)
	}
	return source
}

func TestAFigureKeepsItsBearingButNotItsWords(t *testing.T) {
	got, _ := send(t, builder(t), Precisions[0])
	a := got.Scene.Actors[0]
	gaze, _ := a.GazeAt(got.End())
	flinched, _ := a.LastGesture(world3d.Flinch, got.End())
	said, _ := a.SpeechAt(Epoch)
	_, saysStill := a.SpeechAt(got.End())
	if a.FormAt(Epoch).Gear[world3d.OnHead].Variant != 2 || a.StanceAt(Epoch) != 0 || a.StanceAt(Epoch+1e6) != world3d.Sneaking ||
		mgl32.Abs(gaze.Yaw-0.717) > 0.05 || mgl32.Abs(gaze.Pitch+1) > 0.05 || flinched != Epoch+2e6 || said != "…" || saysStill {
		t.Errorf("%+v", got.actors[0].bearing)
	}
	if _, plain := send(t, household(), Precisions[0]); plain[0] != 1 {
		t.Errorf("a clip that needs nothing new has version %d", plain[0])
	}
}

func FuzzUnpackTerrain(f *testing.F) {
	f.Add(builder(f).Terrain.Packed)
	f.Fuzz(func(t *testing.T, packed []byte) {
		terrain, err := UnpackTerrain(packed)
		if err != nil {
			return
		}
		first := &terrain.pieces[0]
		world := &world3d.World{ID: world3d.WorldID{Zone: first.zone, Instance: first.instance}}
		terrain.Lay(&world3d.Scene{Worlds: []*world3d.World{world}})
		if len(first.grid.shafts) > 0 && len(world.Blocks.Columns()) == 0 {
			t.Error("its blocks are not laid")
		}
	})
}
