package minecraft_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/render"
	"brickshark/world3d/render/rendertest"
)

// drawnBox is one instance as it goes to WebGL: three rows of a matrix, and a colour.
type drawnBox []float32

func (b drawnBox) column(i int) mgl32.Vec3 { return mgl32.Vec3{b[i], b[4+i], b[8+i]} }
func (b drawnBox) center() mgl32.Vec3      { return b.column(3) }
func (b drawnBox) ahead() mgl32.Vec3       { return b.column(2).Normalize() }
func (b drawnBox) color() mgl32.Vec3       { return mgl32.Vec3(b[12:15]) }

func (b drawnBox) top() float32 {
	return b[7] + (mgl32.Abs(b[4])+mgl32.Abs(b[5])+mgl32.Abs(b[6]))/2
}

// boxScreen keeps the solid instances of a picture.
type boxScreen struct {
	rendertest.Screen
	boxes []drawnBox
}

func (s *boxScreen) Draw(_, _ int, instances []float32, solid bool) {
	for instance := range slices.Chunk(slices.Clone(instances), render.InstanceFloats) {
		if solid {
			s.boxes = append(s.boxes, instance)
		}
	}
}

// drawn is the boxes of one actor, measured from its feet.
func drawn(x *index.Index, actor *world3d.Actor, time int64) []drawnBox {
	screen := &boxScreen{}
	pose, _ := actor.PoseAt(time)
	camera := render.NewCamera()
	camera.LookAt(pose.Position, 1)
	fixtures.Must(render.New(screen)).Draw(&render.View{
		World: &world3d.World{Actors: []*world3d.Actor{actor}}, Time: time, Camera: camera, Width: 100, Height: 100,
		Bodies: x.Game().(stage.Embodier).NewBodies(),
	})
	for _, box := range screen.boxes {
		box[3], box[7], box[11] = box[3]-pose.Position[0], box[7]-pose.Position[1], box[11]-pose.Position[2]
	}
	return screen.boxes
}

func heightOf(boxes []drawnBox) (height float32) {
	for _, box := range boxes {
		height = max(height, box.top())
	}
	return height
}

func colored(boxes []drawnBox, matches func(red, green, blue float32) bool) []drawnBox {
	return slices.DeleteFunc(slices.Clone(boxes), func(b drawnBox) bool { return !matches(b.color().Elem()) })
}

func isGolden(red, green, blue float32) bool { return red > 0.85 && green > 0.7 && blue < 0.4 }

// eachSent calls check with each packet of one layout in both sessions, and the figure of the connection's player.
func eachSent[Layout any](t *testing.T, atLeast int, check func(x *index.Index, figure *world3d.Actor, time int64, p *Layout) (checked bool)) {
	for _, name := range sessiontest.Names {
		x, count := indextest.With(nil, sessiontest.Bundle(name)), 0
		for i := range x.Len() {
			record := fixtures.Must(x.At(i))
			layout, _ := x.Decode(i, &record)
			if p, is := any(layout.(*packet.Packet).Body).(*Layout); is {
				figure := x.Reading().Find(game.WorldOf(&record), record.Character)
				if check(x, figure, record.Time, p) {
					count++
				}
			}
		}
		if count < atLeast {
			t.Errorf("%s has %d packets to check, want at least %d", name, count, atLeast)
		}
	}
}

// The first box of a person is its head, and the sixth its trunk.
const headBox, trunkBox = 0, 5

func TestAHeadPointsWhereTheClientLookedAndTheTrunkFollows(t *testing.T) {
	var twisted, tilted int
	eachSent(t, 30, func(x *index.Index, figure *world3d.Actor, time int64, p *packet.ClientLook) bool {
		// The game's own formula for the line of sight.
		yaw, pitch := float64(mgl32.DegToRad(p.Yaw)), float64(mgl32.DegToRad(p.Pitch))
		want := mgl32.Vec3{float32(-math.Sin(yaw) * math.Cos(pitch)), float32(-math.Sin(pitch)), float32(math.Cos(yaw) * math.Cos(pitch))}
		boxes := drawn(x, figure, time)
		if got := boxes[headBox].ahead(); got.Sub(want).Len() > 0.01 {
			t.Errorf("%s at %.3f s looks along %v, want %v", figure.Player.Name, x.Seconds(time), got, want)
		}
		if mgl32.Abs(want[1]) > 0.3 && mgl32.Abs(boxes[trunkBox].ahead()[1]) < 0.01 {
			tilted++
		} else if boxes[trunkBox].ahead().Dot(want) < 0.9 {
			twisted++
		}
		return true
	})
	if twisted == 0 || tilted == 0 {
		t.Errorf("a head turned apart from its trunk %d times, and tilted %d times", twisted, tilted)
	}
}

func TestASneakStoops(t *testing.T) {
	eachSent(t, 2, func(x *index.Index, figure *world3d.Actor, time int64, p *packet.ClientEntityAction) bool {
		const starts, stops = 0, 1
		before, after := heightOf(drawn(x, figure, time-1)), heightOf(drawn(x, figure, time))
		if p.ActionID == stops {
			before, after = after, before
		} else if p.ActionID != starts {
			return false
		}
		if mgl32.Abs(before-1.8) > 0.06 || after > 1.66 || after < 1.5 {
			t.Errorf("%s is %v high when upright, and %v when sneaking", figure.Player.Name, before, after)
		}
		return true
	})
}

func TestASwingRaisesWhatIsHeld(t *testing.T) {
	eachSent(t, 6, func(x *index.Index, figure *world3d.Actor, time int64, _ *packet.ClientArmAnimation) bool {
		held := func(time int64) float32 {
			boxes := drawn(x, figure, time)
			person := len(drawn(x, figure, figure.Track[0].Time))
			return boxes[person].center()[1] // the first piece of gear
		}
		if before, during, after := held(time-1), held(time+75_000), held(time+300_000); during < before+0.3 || after > before+0.15 {
			t.Errorf("%s at %.3f s has a hand at %v, %v and %v", figure.Player.Name, x.Seconds(time), before, during, after)
		}
		return true
	})
}

// In both sessions the first player takes a block of gold, and the second an iron sword and a golden helmet.
func TestEquipmentShowsWhereItIsWorn(t *testing.T) {
	for _, name := range sessiontest.Names {
		x := indextest.With(nil, sessiontest.Bundle(name))
		gearOf := func(player int, seconds float64) (gear, inRightHand []drawnBox) {
			figure := x.Scene().Worlds[0].FigureOf(x.Scene().Player(player))
			boxes := drawn(x, figure, x.TimeAt(seconds))
			gear = boxes[len(drawn(x, figure, figure.Track[0].Time)):]
			right := boxes[trunkBox].ahead().Cross(mgl32.Vec3{0, 1, 0})
			return gear, slices.DeleteFunc(slices.Clone(gear), func(b drawnBox) bool { return b.center().Dot(right) < 0.2 || b.center()[1] > 1.3 })
		}
		if gear, _ := gearOf(1, 19); len(gear) > 0 {
			t.Errorf("%s: %d boxes of gear before any was taken", name, len(gear))
		}
		if gear, held := gearOf(0, 25); len(gear) != 1 || len(colored(held, isGolden)) != 1 {
			t.Errorf("%s: the first player's gear is %v", name, gear)
		}
		gear, held := gearOf(1, 25)
		if blade := colored(held, func(red, _, blue float32) bool { return red > 0.7 && blue > 0.7 }); len(blade) != 1 || blade[0].column(2).Len() < 0.5 {
			t.Errorf("%s: the second player holds %v", name, held)
		}
		if helmet := colored(gear, isGolden); heightOf(helmet) < 1.8 || slices.ContainsFunc(helmet, func(b drawnBox) bool { return b.center()[1] < 1.4 }) {
			t.Errorf("%s: the second player's helmet is %v", name, helmet)
		}
	}
}

func TestAPigThatIsHitFlashes(t *testing.T) {
	eachSent(t, 1, func(x *index.Index, attacker *world3d.Actor, time int64, p *packet.ClientUseEntity) bool {
		pig := x.Reading().Find(attacker.World.ID, int64(p.Target))
		before, during, after := drawn(x, pig, time-1), drawn(x, pig, time+100_000), drawn(x, pig, time+700_000)
		if height := heightOf(before); mgl32.Abs(height-0.9) > 0.01 || during[0].color()[1] > 0.75*before[0].color()[1] || after[0].color() != before[0].color() {
			t.Errorf("the pig is %v high, and %v, %v and %v", height, before[0].color(), during[0].color(), after[0].color())
		}
		return true
	})
}

func TestTheInspectorNamesGearAndCountsHearts(t *testing.T) {
	x := indextest.With(nil, sessiontest.Bundle("meadow"))
	s := stage.New(x, &stage.Canvas{NewScreen: func() (stage.Screen, error) { return &rendertest.Screen{}, nil }}, func() game.Data { return nil })
	for player, wanted := range [][][2]string{
		{{"Health", "20 (10 hearts)"}, {"Holds", "Block of Gold"}, {"Is", "sneaking"}},
		{{"Holds", "Iron Sword"}, {"Wears", "Golden Helmet"}},
	} {
		figure := x.Scene().Worlds[0].FigureOf(x.Scene().Player(player))
		frame := fixtures.Must(s.Frame(stage.FrameRequest{Time: 29.5, Width: 100, Height: 100, Selected: int(figure.Number)}))
		for _, fact := range wanted {
			if !slices.Contains(frame.Selected.Facts, fact) {
				t.Errorf("%q is not among %q", fact, frame.Selected.Facts)
			}
		}
	}
}
