package render

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// Color is 0xRRGGBB.
type Color uint32

// CSS gives "#rrggbb".
func (c Color) CSS() string { return fmt.Sprintf("#%06x", uint32(c)) }

func (c Color) with(alpha float32) mgl32.Vec4 {
	return mgl32.Vec4{float32(c>>16) / 255, float32(c>>8&0xFF) / 255, float32(c&0xFF) / 255, alpha}
}

type theme struct {
	zenith, horizon, ground, grid, selection, path Color
	shadow                                         float32
}

var (
	darkTheme  = theme{0x0c1220, 0x1d2a3d, 0x161e2b, 0x3a4c66, 0xffffff, 0x7fe3ff, 0.55}
	lightTheme = theme{0xb9d4f1, 0xeaf1f8, 0xdde5ec, 0xa3b3c4, 0x14202e, 0x0a3fa8, 0.3}
)

var playerColors = [...]Color{0x38a8ff, 0xff9f2e, 0xc583ff, 0x2fd4b5, 0xff6fae, 0xb3d334, 0x7d8cff, 0xffd23c}

// PlayerColor is the colour of a player's figure, trail and marks.
func PlayerColor(player *world3d.Player) Color { return playerColors[player.Number%len(playerColors)] }

// ColorOf is an actor's main colour.
func ColorOf(actor *world3d.Actor) Color {
	if actor.Player != nil {
		return PlayerColor(actor.Player)
	}
	return looks[actor.Kind].color
}

// part is one shape of a look, in the actor's own space: y up from the floor, facing +z.
type part struct {
	shape        shape
	center, size mgl32.Vec3
	color        Color      // 0 is the actor's own
	paint        mgl32.Vec4 // color, converted once
	joint        joint
	fine         bool // it is left out from afar
}

// look is how a kind of actor is drawn. The designs are our own: the game's art is not ours to show.
type look struct {
	color          Color
	height, radius float32
	parts          []part
	shoulder, hip  *mgl32.Vec3 // what its limbs swing about, if it has any
	seat           mgl32.Vec3  // where a rider's hip goes
}

const (
	// These stand for an actor's clothes, where the capture and the game data give them.
	shirt    Color = 1 << 24
	trousers Color = 2 << 24

	unknown Color = 0xb487e8
	shell   Color = 0xf1f4f8
	visor   Color = 0x1b2534
	steel   Color = 0x5b6b80
	gloom   Color = 0x6b2f55
	tyre    Color = 0x343c4a
	warning Color = 0xffe14d
)

type v = mgl32.Vec3

// pair is a part on the left, and its mirror image.
func pair(left part) []part {
	right := left
	right.center[0] = -left.center[0]
	if left.joint != trunk {
		right.joint++
	}
	return []part{left, right}
}

// person is a small robot, whose visor shows its facing. It is all pebbles, as the followed player's silhouette is.
func person(color, head Color) look {
	return look{color: color, height: 4.4, radius: 1.4, shoulder: &v{0, 2.7, 0}, hip: &v{0, 1.45, 0}, parts: slices.Concat(
		[]part{
			{shape: pebble, center: v{0, 2.15, 0}, size: v{1.6, 1.7, 1.15}, color: shirt},
			{shape: pebble, center: v{0, 3.58, 0}, size: v{1.55, 1.25, 1.4}, color: head},
			{shape: pebble, center: v{0, 3.6, 0.42}, size: v{1.2, 0.55, 0.75}, color: visor, fine: true},
			{shape: pebble, center: v{0, 4.22, -0.05}, size: v{0.7, 0.32, 0.9}, fine: true},
		},
		pair(part{shape: pebble, center: v{1.06, 2.1, 0}, size: v{0.5, 1.6, 0.56}, joint: leftArm}),
		pair(part{shape: pebble, center: v{0.4, 0.8, 0.02}, size: v{0.68, 1.6, 0.8}, color: trousers, joint: leftLeg}),
	)}
}

// brute is hunched and horned, with long arms.
var brute = look{color: 0xe5484d, height: 4.2, radius: 1.7, shoulder: &v{0, 2.8, 0.15}, hip: &v{0, 1.3, 0}, parts: slices.Concat(
	[]part{
		{shape: pebble, center: v{0, 2.2, 0}, size: v{2, 2, 1.5}},
		{shape: pebble, center: v{0, 3.25, 0.5}, size: v{1.35, 1.05, 1.25}, color: gloom},
		{shape: pebble, center: v{0, 3.28, 0.95}, size: v{0.95, 0.28, 0.5}, color: warning, fine: true},
	},
	pair(part{shape: spike, center: v{0.45, 4, 0.4}, size: v{0.42, 0.8, 0.42}, color: shell, fine: true}),
	pair(part{shape: pebble, center: v{1.32, 1.95, 0.2}, size: v{0.68, 2.1, 0.78}, color: gloom, joint: leftArm}),
	pair(part{shape: pebble, center: v{0.5, 0.7, 0}, size: v{0.76, 1.4, 0.9}, color: gloom, joint: leftLeg}),
)}

// beast is on four legs, and as many times the size of a pet.
func beast(color Color, times float32) look {
	l := look{
		color: color, height: 2.4 * times, radius: 1.2 * times,
		shoulder: &v{0, 0.85 * times, 0.5 * times}, hip: &v{0, 0.85 * times, -0.65 * times}, seat: v{0, 1.65 * times, -0.15 * times},
		parts: slices.Concat(
			[]part{
				{shape: pebble, center: v{0, 1.1, -0.1}, size: v{1.1, 0.95, 1.9}},
				{shape: pebble, center: v{0, 1.7, 0.95}, size: v{0.95, 0.85, 0.9}},
				{shape: pebble, center: v{0, 1.56, 1.45}, size: v{0.45, 0.36, 0.4}, color: visor, fine: true},
				{shape: spike, center: v{0, 1.8, -0.9}, size: v{0.26, 0.8, 0.26}, color: shell, fine: true},
			},
			pair(part{shape: spike, center: v{0.28, 2.27, 0.85}, size: v{0.34, 0.45, 0.3}, color: shell, fine: true}),
			pair(part{shape: pebble, center: v{0.35, 0.45, 0.5}, size: v{0.36, 0.9, 0.4}, color: shell, joint: leftArm}),
			pair(part{shape: pebble, center: v{0.35, 0.45, -0.65}, size: v{0.36, 0.9, 0.4}, color: shell, joint: leftLeg}),
		),
	}
	for i := range l.parts {
		l.parts[i].center, l.parts[i].size = l.parts[i].center.Mul(times), l.parts[i].size.Mul(times)
	}
	return l
}

var car = look{color: 0xf2762e, height: 2.8, radius: 3.6, seat: v{0, 1.35, -0.7}, parts: slices.Concat(
	[]part{
		{shape: pebble, center: v{0, 1.15, -0.7}, size: v{3.4, 1.4, 5.6}},
		{shape: pebble, center: v{0, 1, 2.6}, size: v{2.2, 1, 3.6}},
		{shape: pebble, center: v{0, 2, 1.1}, size: v{2.2, 0.8, 0.35}, color: visor},
		{shape: pebble, center: v{0, 2.1, -3}, size: v{1.2, 1.2, 0.5}, color: steel},
		{shape: pebble, center: v{0, 2.75, -3.2}, size: v{4.2, 0.25, 1.2}, color: shell},
	},
	pair(part{shape: pebble, center: v{1.75, 0.75, 2.6}, size: v{0.9, 1.5, 1.5}, color: tyre}),
	pair(part{shape: pebble, center: v{2.1, 0.95, -2.1}, size: v{1.1, 1.9, 1.9}, color: tyre}),
)}

// thing is a look without limbs.
func thing(color Color, height, radius float32, parts []part) look {
	return look{color: color, height: height, radius: radius, seat: v{0, height, 0}, parts: parts}
}

// brick is a block with four studs.
func brick(center, size v) []part {
	parts := []part{{shape: block, center: center, size: size}}
	for _, corner := range [...][2]float32{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		stud := center.Add(v{corner[0] * size[0] / 4, size[1]/2 + 0.08, corner[1] * size[2] / 4})
		parts = append(parts, part{shape: drum, center: stud, size: v{size[0] * 0.28, 0.32, size[0] * 0.28}})
	}
	return parts
}

var looks = [...]look{
	world3d.KindPlayer:  person(playerColors[0], shell),
	world3d.KindNPC:     person(0x63b97a, 0xd9e8cf),
	world3d.KindEnemy:   brute,
	world3d.KindPet:     beast(0xe8a87c, 1),
	world3d.KindMount:   beast(0xb98a5e, 2.1),
	world3d.KindVehicle: car,
	world3d.KindQuickBuild: thing(0x35b6d6, 2.2, 2, append(
		brick(v{-0.7, 0.45, 0}, v{2, 0.9, 2}), brick(v{0.5, 1.35, 0.5}, v{2, 0.9, 2})...)),
	world3d.KindCollectible: thing(0xffc933, 3, 1, []part{{shape: gem, center: v{0, 1.9, 0}, size: v{1.5, 2.2, 1.5}}}),
	world3d.KindPortal: thing(0xa06bff, 6, 2.2, []part{
		{shape: drum, center: v{0, 0.15, 0}, size: v{4, 0.3, 4}, color: steel},
		{shape: ball, center: v{0, 3.2, 0}, size: v{3.6, 5.6, 1.2}},
	}),
	world3d.KindDoor:      thing(0xa9794f, 5.4, 1.6, []part{{shape: block, center: v{0, 2.7, 0}, size: v{3, 5.4, 0.4}}}),
	world3d.KindItem:      thing(0xd9c27a, 1, 0.7, []part{{shape: block, center: v{0, 0.4, 0}, size: v{1, 0.8, 1}}}),
	world3d.KindModel:     thing(unknown, 2.4, 1.8, []part{{shape: block, center: v{0, 1.2, 0}, size: v{2.4, 2.4, 2.4}}}),
	world3d.KindSmashable: thing(0xc98f55, 2, 1.4, brick(v{0, 0.85, 0}, v{2, 1.7, 2})),
	world3d.KindPlatform:  thing(0x7f93b0, 0.8, 3, []part{{shape: block, center: v{0, 0.25, 0}, size: v{5, 0.5, 5}}}),
	world3d.KindProp: thing(0x8b98aa, 2.6, 0.9, []part{
		{shape: drum, center: v{0, 0.15, 0}, size: v{1.3, 0.3, 1.3}},
		{shape: drum, center: v{0, 1.1, 0}, size: v{0.4, 2, 0.4}},
		{shape: ball, center: v{0, 2.2, 0}, size: v{0.9, 0.9, 0.9}},
	}),
	world3d.KindVolume: thing(0x7aa7d9, 2, 1.2, []part{{shape: glass, center: v{0, 1, 0}, size: v{2, 2, 2}}}),
}

// What a zone's own files place, as opposed to what packets do.
var (
	sceneryLook = thing(0x8a94a3, 1.2, 0.8, []part{{shape: crate, center: v{0, 0.5, 0}, size: v{1, 1, 1}}})
	spawnLook   = thing(0xf08bd0, 1.6, 0.8, []part{{shape: crate, center: v{0, 0.8, 0}, size: v{0.3, 1.6, 0.3}}, {shape: crate, center: v{0, 1.3, 0.5}, size: v{0.12, 0.6, 0.8}}})
)

// striped marks a colour as that of a stand-in.
func striped(color mgl32.Vec4) mgl32.Vec4 { return color.Add(mgl32.Vec4{2}) }

func init() {
	for _, l := range looks {
		for i := range l.parts {
			l.parts[i].paint = l.parts[i].color.with(1)
		}
	}
}
