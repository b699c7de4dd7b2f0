package render

import (
	"fmt"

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
	swing        float32    // how far it moves along z with each stride
}

// look is how a kind of actor is drawn. The designs are our own: the game's art is not ours to show.
type look struct {
	color          Color
	height, radius float32
	parts          []part
}

const (
	// These stand for an actor's clothes, where the capture and the game data give them.
	shirt    Color = 1 << 24
	trousers Color = 2 << 24

	unknown Color = 0xb487e8
	shell   Color = 0xf1f4f8
	visor   Color = 0x1b2534
	steel   Color = 0x5b6b80
	warning Color = 0xffe14d
)

type v = mgl32.Vec3

// A figure is a small robot: a barrel, a helmet with a visor that shows its facing, and loose hands and feet.
var figure = []part{
	{shape: pebble, center: v{0, 1.65, 0}, size: v{1.7, 1.9, 1.35}, color: shirt},
	{shape: pebble, center: v{0, 3.25, 0}, size: v{1.75, 1.4, 1.55}, color: shell},
	{shape: pebble, center: v{0, 3.28, 0.45}, size: v{1.35, 0.66, 0.85}, color: visor},
	{shape: drum, center: v{0, 4.02, 0}, size: v{0.7, 0.3, 0.7}},
	{shape: ball, center: v{-1.2, 1.5, 0}, size: v{0.58, 0.58, 0.58}, color: shell, swing: 0.6},
	{shape: ball, center: v{1.2, 1.5, 0}, size: v{0.58, 0.58, 0.58}, color: shell, swing: -0.6},
	{shape: pebble, center: v{-0.45, 0.26, 0.12}, size: v{0.66, 0.52, 1.05}, color: trousers, swing: -0.65},
	{shape: pebble, center: v{0.45, 0.26, 0.12}, size: v{0.66, 0.52, 1.05}, color: trousers, swing: 0.65},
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
	world3d.KindPlayer: {playerColors[0], 4.2, 1.5, figure},
	world3d.KindNPC: {0x63b97a, 3.8, 1.3, []part{
		{shape: drum, center: v{0, 0.2, 0}, size: v{2, 0.4, 2}, color: steel},
		{shape: pebble, center: v{0, 1.4, 0}, size: v{1.5, 2.2, 1.4}},
		{shape: ball, center: v{0, 3.1, 0}, size: v{1.4, 1.4, 1.4}, color: shell},
		{shape: pebble, center: v{0, 3.15, 0.42}, size: v{0.95, 0.42, 0.7}, color: visor},
	}},
	world3d.KindEnemy: {0xe5484d, 3.6, 1.6, []part{
		{shape: gem, center: v{0, 2, 0}, size: v{3, 3.2, 3}},
		{shape: ball, center: v{0, 2.15, 0.95}, size: v{0.9, 0.7, 0.7}, color: warning},
		{shape: gem, center: v{-1, 0.5, 0}, size: v{0.8, 1, 0.8}, color: steel, swing: 0.5},
		{shape: gem, center: v{1, 0.5, 0}, size: v{0.8, 1, 0.8}, color: steel, swing: -0.5},
	}},
	world3d.KindPet: {0xe8a87c, 2.1, 1.2, []part{
		{shape: pebble, center: v{0, 0.7, -0.2}, size: v{1.2, 1.1, 1.9}},
		{shape: ball, center: v{0, 1.5, 0.75}, size: v{1.1, 1.1, 1.1}},
		{shape: ball, center: v{0, 1.45, 1.3}, size: v{0.35, 0.3, 0.3}, color: visor},
	}},
	world3d.KindQuickBuild: {0x35b6d6, 2.2, 2, append(
		brick(v{-0.7, 0.45, 0}, v{2, 0.9, 2}), brick(v{0.5, 1.35, 0.5}, v{2, 0.9, 2})...)},
	world3d.KindCollectible: {0xffc933, 3, 1, []part{{shape: gem, center: v{0, 1.9, 0}, size: v{1.5, 2.2, 1.5}}}},
	world3d.KindPortal: {0xa06bff, 6, 2.2, []part{
		{shape: drum, center: v{0, 0.15, 0}, size: v{4, 0.3, 4}, color: steel},
		{shape: ball, center: v{0, 3.2, 0}, size: v{3.6, 5.6, 1.2}},
	}},
	world3d.KindDoor:      {0xa9794f, 5.4, 1.6, []part{{shape: block, center: v{0, 2.7, 0}, size: v{3, 5.4, 0.4}}}},
	world3d.KindItem:      {0xd9c27a, 1, 0.7, []part{{shape: block, center: v{0, 0.4, 0}, size: v{1, 0.8, 1}}}},
	world3d.KindModel:     {unknown, 2.4, 1.8, []part{{shape: block, center: v{0, 1.2, 0}, size: v{2.4, 2.4, 2.4}}}},
	world3d.KindSmashable: {0xc98f55, 2, 1.4, brick(v{0, 0.85, 0}, v{2, 1.7, 2})},
	world3d.KindPlatform:  {0x7f93b0, 0.8, 3, []part{{shape: block, center: v{0, 0.25, 0}, size: v{5, 0.5, 5}}}},
	world3d.KindProp: {0x8b98aa, 2.6, 0.9, []part{
		{shape: drum, center: v{0, 0.15, 0}, size: v{1.3, 0.3, 1.3}},
		{shape: drum, center: v{0, 1.1, 0}, size: v{0.4, 2, 0.4}},
		{shape: ball, center: v{0, 2.2, 0}, size: v{0.9, 0.9, 0.9}},
	}},
	world3d.KindVolume: {0x7aa7d9, 2, 1.2, []part{{shape: glass, center: v{0, 1, 0}, size: v{2, 2, 2}}}},
}

// What a zone's own files place, as opposed to what packets do.
var (
	sceneryLook = look{0x8a94a3, 1.2, 0.8, []part{{shape: crate, center: v{0, 0.5, 0}, size: v{1, 1, 1}}}}
	spawnLook   = look{0xf08bd0, 1.6, 0.8, []part{{shape: crate, center: v{0, 0.8, 0}, size: v{0.3, 1.6, 0.3}}, {shape: crate, center: v{0, 1.3, 0.5}, size: v{0.12, 0.6, 0.8}}}}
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
