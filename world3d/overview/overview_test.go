package overview_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/mesh"
	"brickshark/world3d/overview"
)

const second = 1_000_000

// join adds a player who is at each of the places for a second.
func join(world *world3d.World, places ...mgl32.Vec3) *world3d.Actor {
	actor := &world3d.Actor{Player: &world3d.Player{Number: len(world.Actors)}}
	for i, place := range places {
		actor.Track = append(actor.Track, world3d.Sample{Time: int64(i) * second, Position: place})
	}
	world.Actors = append(world.Actors, actor)
	return actor
}

func trace(tracer *overview.Tracer, samplesAtOnce int) *overview.Footprints {
	for !tracer.Advance(samplesAtOnce) {
		continue
	}
	return tracer.Footprints()
}

func crowd(players, samples int) *world3d.World {
	world, random := &world3d.World{}, rand.New(rand.NewPCG(1, 2))
	for range players {
		places := make([]mgl32.Vec3, samples)
		for i := 1; i < samples; i++ {
			places[i] = places[i-1].Add(mgl32.Vec3{random.Float32()*8 - 4, 0, random.Float32()*8 - 4})
		}
		join(world, places...)
	}
	return world
}

func TestAWalkHasNoTeleportNoGarbageAndNoWayTwice(t *testing.T) {
	world := &world3d.World{}
	ann := join(world, mgl32.Vec3{}, mgl32.Vec3{10}, mgl32.Vec3{}, mgl32.Vec3{10}, mgl32.Vec3{900}, mgl32.Vec3{900, 0, 20}, mgl32.Vec3{1e9})
	join(world, mgl32.Vec3{}, mgl32.Vec3{0, 0, -50}).Player = nil
	got := trace(overview.NewTracer(world), 100)
	want := []overview.Leg{
		{Player: ann.Player, To: mgl32.Vec3{10}, End: second},
		{Player: ann.Player, From: mgl32.Vec3{10}, Start: second, End: 2 * second},
		{Player: ann.Player, From: mgl32.Vec3{900}, To: mgl32.Vec3{900, 0, 20}, Start: 4 * second, End: 5 * second},
	}
	if !reflect.DeepEqual(got.Legs, want) || got.Box != (overview.Box{Max: mgl32.Vec2{900, 20}, Filled: true}) {
		t.Errorf("got %+v", got)
	}
	if spot, _ := got.WalkNear(mgl32.Vec2{901, 5}, 3); spot != (overview.Spot{Player: ann.Player, Time: 4.25 * second}) {
		t.Errorf("a quarter of the way along the last leg is %+v", spot)
	}
	if _, found := got.WalkNear(mgl32.Vec2{500, 0}, 3); found {
		t.Error("the teleport was walked")
	}
}

func TestACrowdIsDrawnWithLongerLegsHoweverItIsSliced(t *testing.T) {
	world := crowd(20, 5000)
	whole, sliced := trace(overview.NewTracer(world), 1<<30), trace(overview.NewTracer(world), 777)
	walkers := map[*world3d.Player]bool{}
	for _, leg := range whole.Legs {
		walkers[leg.Player] = true
	}
	if len(whole.Legs) > overview.MaxLegs || whole.LegLength <= 2 || len(walkers) != 20 || !reflect.DeepEqual(whole, sliced) {
		t.Errorf("%d legs of %v for %d players, and %d in slices", len(whole.Legs), whole.LegLength, len(walkers), len(sliced.Legs))
	}
}

func TestFootprintsAreNewOnlyWhenTheWorldHasGrown(t *testing.T) {
	world := &world3d.World{}
	ann, tracer := join(world, mgl32.Vec3{}, mgl32.Vec3{10}), overview.NewTracer(world)
	first := trace(tracer, 100)
	if trace(tracer, 100) != first {
		t.Error("they were made again")
	}
	ann.Track = append(ann.Track, world3d.Sample{Time: 2 * second, Position: mgl32.Vec3{20}})
	if later := trace(tracer, 100); len(first.Legs) != 1 || len(later.Legs) != 2 {
		t.Errorf("%d legs, then %d", len(first.Legs), len(later.Legs))
	}
}

func TestClicksGoRoundTheDeathsOfPlayersAtOnePlace(t *testing.T) {
	world := &world3d.World{}
	for i, x := range []float32{2, 0, 50, 1} {
		join(world, mgl32.Vec3{x}).Do(world3d.Deed{Time: int64(i + 1), Kind: world3d.Died})
	}
	world.Actors[3].Player = nil
	footprints, now := trace(overview.NewTracer(world), 100), int64(0)
	for _, want := range []int64{2, 1, 2} {
		spot, _ := footprints.DeathNear(mgl32.Vec2{}, 5, now)
		if spot.Time != want || spot.Player != world.Actors[want-1].Player {
			t.Fatalf("at %d a click leads to %+v, not to %d", now, spot, want)
		}
		now = spot.Time
	}
}

func TestAReliefHasTheHighestGround(t *testing.T) {
	field := mesh.Heightfield{X: -100, Z: 0, Scale: 50, Width: 2, Depth: 3, Heights: []float32{1, 2, 3, 4, 5, 6}}
	ramp := []mgl32.Vec3{{0, 0, 0}, {100, 50, 0}, {0, 0, 100}, {0, 30, 0}, {10, 30, 0}, {0, 30, 10}}
	terrain := overview.TerrainRelief([]mesh.Heightfield{field})
	floor := overview.FloorRelief(&mesh.Floor{Vertices: ramp, Triangles: [][3]uint32{{3, 4, 5}, {0, 1, 2}}})
	const none = -1
	for relief, heights := range map[*overview.Relief]map[mgl32.Vec2]float32{
		terrain: {{-95, 95}: 3, {-55, 5}: 4, {-25, 50}: none, {0, 1e9}: none},
		floor:   {{40, 10}: 20, {2, 2}: 30, {90, 90}: none},
	} {
		for place, want := range heights {
			if height, known := relief.HeightAt(place); known != (want != none) || known && mgl32.Abs(height-want) > 0.2 {
				t.Errorf("at %v the height is %v (%v), not %v", place, height, known, want)
			}
		}
		covered := 0
		for _, shade := range relief.Shades() {
			covered += min(int(shade), 1)
		}
		if area := float32(covered) * relief.Cell * relief.Cell; mgl32.Abs(area-5000) > 50 {
			t.Errorf("the shades cover %v", area)
		}
	}
	if overview.TerrainRelief(nil) != nil || overview.FloorRelief(&mesh.Floor{}) != nil {
		t.Error("nothing has a relief")
	}
}

func TestGroundThatPilesUpHasNoRelief(t *testing.T) {
	floor := &mesh.Floor{Vertices: []mgl32.Vec3{{0, 0, 0}, {100, 0, 0}, {0, 0, 100}}, Triangles: slices.Repeat([][3]uint32{{0, 1, 2}}, 200)}
	fields := slices.Repeat([]mesh.Heightfield{{Scale: 100, Width: 2, Depth: 2, Heights: make([]float32, 4)}}, 200)
	if overview.FloorRelief(floor) != nil || overview.TerrainRelief(fields) != nil {
		t.Error("it went through every layer")
	}
}

func BenchmarkTracingAMillionSamples(b *testing.B) {
	world := crowd(200, 5000)
	for b.Loop() {
		trace(overview.NewTracer(world), 40_000)
	}
}
