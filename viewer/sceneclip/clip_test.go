package sceneclip

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/names"
	"brickshark/world3d"
)

const start = 1_700_000_000_123_456

// sourceOf looks at the origin of a world, from start on.
func sourceOf(seconds int64, actors ...*world3d.Actor) Source {
	world := &world3d.World{ID: world3d.WorldID{Zone: 1150, Instance: 3, Clone: 987654}, Actors: actors}
	for _, a := range actors {
		a.World = world
	}
	return Source{
		From: start, To: start + seconds*1e6, Reach: 5000,
		Focus:   func(int64) (*world3d.World, mgl32.Vec3) { return world, mgl32.Vec3{} },
		Effects: func(w *world3d.World) world3d.Effects { return w.Effects },
	}
}

func send(t testing.TB, source Source, p Precision) (*Opened, []byte) {
	t.Helper()
	survey, err := Look(source)
	if err != nil {
		t.Fatal(err)
	}
	clip, _ := survey.Cut(len(survey.Things), p)
	packed, err := clip.Pack()
	if err != nil {
		t.Fatal(err)
	}
	received, err := Unpack(packed)
	if err != nil {
		t.Fatal(err)
	}
	return received.Open(), packed
}

func quaternion(q mgl32.Quat) [4]float32 { return [4]float32{q.V[0], q.V[1], q.V[2], q.W} }

// wanderer steers and jumps at whim, with the jitter of a network. Now and then it rests or teleports.
func wanderer(random *rand.Rand, seconds int64) *world3d.Actor {
	a := &world3d.Actor{Kind: world3d.KindPlayer, Scale: 1, Spans: []world3d.Span{{From: 0, To: world3d.Forever}}}
	var heading, turning, climb float64
	var at mgl32.Vec3
	for time := int64(start - 1e6); time < start+(seconds+1)*1e6; time += 85_000 + random.Int64N(30_000) {
		if random.IntN(8) == 0 {
			turning = random.NormFloat64() * 0.2
		}
		climb -= 0.3
		if at[1] == 0 && random.IntN(25) == 0 {
			climb = 1.3
		}
		heading += turning
		at = mgl32.Vec3{at[0] + float32(math.Sin(heading)), max(at[1]+float32(climb), 0), at[2] + float32(math.Cos(heading))}
		sample := world3d.Sample{Time: time, Rotation: quaternion(mgl32.QuatRotate(float32(heading), mgl32.Vec3{0, 1, 0}))}
		switch random.IntN(100) {
		case 0:
			time += 2_500_000
		case 1:
			at[0], sample.Jump = at[0]+random.Float32()*30, true
		}
		sample.Position = at
		if at[1] > 0 {
			sample.Footing = world3d.Airborne
		}
		a.Track = append(a.Track, sample)
	}
	return a
}

func TestErraticMovementStaysWithinTheToleranceAtEveryTick(t *testing.T) {
	for seed := range uint64(12) {
		was, p := wanderer(rand.New(rand.NewPCG(seed, 1)), 30), Precisions[int(seed)%len(Precisions)]
		got, packed := send(t, sourceOf(30, was), p)
		t.Logf("30 s to %d cm: %d bytes", p.Tolerance, len(packed))
		otherFooting := 0
		for tick := range int64(got.Ticks + 1) {
			a, _ := was.PoseAt(start + tick*Tick)
			b, there := got.Scene.Actors[0].PoseAt(Epoch + tick*Tick)
			if !there || a.Position.Sub(b.Position).Len() > float32(p.Tolerance)/100 || mgl32.Abs(a.Rotation.Dot(b.Rotation)) < figureFacing {
				t.Fatalf("seed %d, tick %d: %v became %v", seed, tick, a, b)
			}
			if a.Footing != b.Footing {
				otherFooting++
			}
		}
		if otherFooting > got.Ticks/20 { // a tick at each take-off
			t.Errorf("seed %d: the footing is wrong at %d ticks", seed, otherFooting)
		}
	}
}

func TestThingsKeepAnyRotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var things []*world3d.Actor
	for i := range 300 {
		q := mgl32.Quat{W: random.Float32() - 0.5, V: mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}}.Normalize()
		if i < 64 { // models are set at right angles, also on end
			q = mgl32.AnglesToQuat(float32(i%4)*math.Pi/2, float32(i/4%4)*math.Pi/2, float32(i/16)*math.Pi/2, mgl32.XYZ)
		}
		things = append(things, world3d.Standing(1, int32(i), mgl32.Vec3{float32(i), 0, 0}, quaternion(q), 1.25))
	}
	got, _ := send(t, sourceOf(1, things...), Precisions[0])
	for i, was := range things {
		a, _ := was.PoseAt(start)
		b, _ := got.Scene.Actors[i].PoseAt(Epoch)
		if mgl32.Abs(a.Rotation.Dot(b.Rotation)) < thingFacing || got.Scene.Actors[i].Scale != 1.25 {
			t.Errorf("%v became %v", a.Rotation, b.Rotation)
		}
	}
}

// household has something private in every place where a scene can.
func household() Source {
	owner := wanderer(rand.New(rand.NewPCG(1, 2)), 5)
	owner.ID, owner.Name, owner.Dress = 1152921504606846999, "Marigold", &world3d.Dress{Shirt: 3, Trousers: 9}
	owner.Player = &world3d.Player{Number: 7, Character: owner.ID, Name: owner.Name, Captured: true}
	owner.Say(start+1e6, "meet me")
	pet := world3d.Standing(70368744177999, 3520, mgl32.Vec3{4, 0, 0}, [4]float32{3: 1}, 1)
	pet.Kind, pet.Name = world3d.KindPet, "Sir Biscuit"
	pet.SetVitals(start-1e6, world3d.Vitals{Health: 4, MaxHealth: math.MaxInt32, Armor: math.MinInt32})
	pet.SetVitals(start+1e6, world3d.Vitals{Health: -1, MaxHealth: 4})
	pet.Do(world3d.Deed{Time: start + 1e6, Kind: world3d.Died, Other: owner})
	model := world3d.Standing(288300744895899999, 14, mgl32.Vec3{9, 0, 0}, [4]float32{3: 1}, 1)
	model.Kind, model.Name, model.Blueprint = world3d.KindModel, "Secret Fort", 1152921510000000777
	model.Do(world3d.Deed{Time: start - 3e6, Kind: world3d.Died})

	source := sourceOf(5, pet, model, owner)
	owner.Player.Stays = []world3d.Stay{{Time: 1, World: owner.World}}
	owner.Player.Depart(start+4e6, world3d.Selecting)
	owner.World.Effects = world3d.Effects{{Time: start + 1e6, Kind: world3d.Hit, Actor: pet, Other: owner, Amount: 5}}
	owner.World.Drops = []world3d.Drop{{Span: world3d.Span{From: start + 1e6, To: start + 2e6}, Coins: 3, Taker: owner}}
	source.Followed, source.Clothes = owner.Player, map[int32][4]float32{3: {1, 0, 0, 1}}
	source.Names = names.Names{Templates: map[int32]string{3520: "Terrier  Pet"}, Characters: map[int64]string{owner.ID: owner.Name}}
	return source
}

func TestAClipKeepsWhatIsSeenAndNothingPrivate(t *testing.T) {
	got, _ := send(t, household(), Precisions[0])
	everything := fmt.Sprintf("%+v", *got.Clip)
	for _, private := range []string{"Marigold", "meet me", "Biscuit", "Secret", "1152921", "70368744", "2883007", "987654", "170000000"} {
		if strings.Contains(everything, private) {
			t.Errorf("%q is in %s", private, everything)
		}
	}
	owner, model, pet := got.Scene.Actors[0], got.Scene.Actors[1], got.Scene.Actors[2]
	before, _ := pet.VitalsAt(Epoch)
	after, _ := pet.VitalsAt(Epoch + 1e6)
	for what, holds := range map[string]bool{
		"the stand-in":     owner.Player.Label() == "Player 1",
		"the departure":    owner.Player.AbsenceAt(Epoch+4e6) == world3d.Selecting && owner.Player.IsIn(owner.World.ID, Epoch+3e6),
		"the shirt":        got.Clothes[int32(owner.Dress.Shirt)] == [4]float32{1, 0, 0, 1} && len(got.Clothes) == 1,
		"the pet's class":  got.Names.Templates[pet.Template] == "Terrier  Pet" && strings.Contains(everything, "Terrier"),
		"its health":       before.Armor == math.MinInt32 && before.MaxHealth == math.MaxInt32 && after.Health == -1,
		"its death":        !pet.DeadAt(Epoch+1e6-1) && pet.DeadAt(Epoch+1e6) && pet.DeedsUntil(got.End())[0].Other == owner,
		"an earlier death": model.DeadAt(Epoch) && model.DeedsUntil(Epoch)[0].Time < Epoch,
		"the hit":          owner.World.Effects[0] == world3d.Effect{Time: Epoch + 1e6, Kind: world3d.Hit, Actor: pet, Other: owner, Amount: 5},
		"the coins":        owner.World.Drops[0] == world3d.Drop{Span: world3d.Span{From: Epoch + 1e6, To: Epoch + 2e6}, Coins: 3, Taker: owner},
	} {
		if !holds {
			t.Errorf("%s did not arrive", what)
		}
	}
}

func TestLootIsWhereTheSenderSawIt(t *testing.T) {
	source, place := household(), mgl32.Vec3{300, 5, -40}
	world, _ := source.Focus(start)
	world.Drops = nil
	for coins, age := range []int64{world3d.LootTime + 1e6, 10e6, -1e6} {
		span := world3d.Span{From: start - age, To: world3d.Forever}
		world.Drops = append(world.Drops, world3d.Drop{Span: span, Source: place, Position: place, Coins: int32(coins)})
	}
	got, _ := send(t, source, Precisions[0])
	arrived := got.Scene.Worlds[0]
	shown := arrived.DropsBetween(got.End()-world3d.LootTime, got.End())
	if len(arrived.Drops) != 2 || len(shown) != 2 || shown[0].Coins != 1 || shown[0].From >= Epoch || shown[1].Source != place {
		t.Errorf("of %+v, these show: %+v", arrived.Drops, shown)
	}
}

func TestGarbagePlacesAreLeftOut(t *testing.T) {
	nan := float32(math.NaN())
	a := &world3d.Actor{Scale: nan, Spans: []world3d.Span{{From: 0, To: world3d.Forever}}, Track: world3d.Track{
		{Time: 0, Position: mgl32.Vec3{nan}}, {Time: start + 1e6, Position: mgl32.Vec3{1}, Rotation: [4]float32{nan}},
		{Time: start + 2e6, Position: mgl32.Vec3{1e30}}, {Time: start + 3e6, Position: mgl32.Vec3{2}},
	}}
	got, _ := send(t, sourceOf(4, a), Precisions[0])
	for second, want := range []bool{false, true, false, true} {
		if _, there := got.Scene.Actors[0].PoseAt(Epoch + int64(second)*1e6); there != want {
			t.Errorf("at %d s it has a place: %v", second, there)
		}
	}
}

func TestWhatIsInvisibleIsLeftOut(t *testing.T) {
	var things []*world3d.Actor
	for template := range int32(3) {
		things = append(things, world3d.Standing(1, template, mgl32.Vec3{}, [4]float32{}, 1))
	}
	source := sourceOf(1, things...)
	things[0].Kind, source.IsInvisible = world3d.KindVolume, func(a *world3d.Actor) bool { return a == things[1] }
	if got, _ := send(t, source, Precisions[0]); len(got.Scene.Actors) != 1 || got.Scene.Actors[0].Template != 2 {
		t.Errorf("the clip has %+v", got.actors)
	}
}

func TestLimits(t *testing.T) {
	if _, err := Look(sourceOf(601, world3d.Standing(1, 1, mgl32.Vec3{}, [4]float32{}, 1))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("more than ten minutes give %v", err)
	}
	if _, err := Look(sourceOf(1, world3d.Standing(1, 1, mgl32.Vec3{9000}, [4]float32{}, 1))); !errors.Is(err, ErrNothingSeen) {
		t.Errorf("an empty view gives %v", err)
	}
	if _, err := (&Clip{Ticks: 1, Grain: 1, worlds: []world{{}}, actors: make([]actor, maxActors+1)}).Pack(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many objects give %v", err)
	}
	// Lists of what is certain take almost no bits, so a few bytes can claim any number of them.
	c := newWriter()
	for range 3 {
		length := maxEntries / 2
		number(c, "number of things", &length, 0, maxEntries)
	}
	packed, _ := c.written()
	c, read := newReader(packed), 0
	for range 3 {
		list(c, "things", new([]int), 0, maxEntries, func(_, _ *int) { read++ })
	}
	if read != maxEntries || c.err == nil {
		t.Errorf("%d entries were read, with %v", read, c.err)
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	_, packed := send(t, household(), Precisions[0])
	for length := range packed {
		if _, err := Unpack(packed[:length]); err == nil {
			t.Fatalf("%d of %d bytes open", length, len(packed))
		}
	}
}

func FuzzUnpack(f *testing.F) {
	_, packed := send(f, household(), Precisions[2])
	f.Add(packed)
	_, packed = send(f, builder(f), Precisions[2])
	f.Add(packed)
	f.Fuzz(func(t *testing.T, packed []byte) {
		clip, err := Unpack(packed)
		if err != nil {
			return
		}
		for _, a := range clip.Open().Scene.Actors {
			if _, there := a.PoseAt(a.Spans[0].From); there && a.Kind.String() == "" {
				t.Fatalf("%+v is of no kind", a)
			}
		}
		again, err := clip.Pack()
		if err != nil {
			t.Fatal(err)
		}
		same, err := Unpack(again)
		if err != nil {
			t.Fatal(err)
		}
		if third, _ := same.Pack(); !bytes.Equal(third, again) {
			t.Fatal("it changes each time that it is packed")
		}
	})
}
