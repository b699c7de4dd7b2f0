package figures

import "brickshark/world3d/body"

// part is a box in hundredths of a block: the middle of its underside, and its size. One with x above 0 is on the left,
// and has a mirror image.
type part struct {
	joint                         body.Joint
	x, y, z, width, height, depth int16
	color                         body.Color
}

// point is in hundredths of a block.
type point struct{ x, y, z int16 }

// design is a shape that several kinds share, each at its own size and in its own colours.
type design struct {
	gait                body.Gait
	height              int16
	neck, shoulder, hip point // on the left
	seat                int16 // 0 is on top
	wearsGear           bool  // it has a person's build
	parts               []part
}

const (
	trunk, head, arm, leg = body.Trunk, body.Head, body.LeftArm, body.LeftLeg

	// These stand for a kind's three colours.
	coat, trim, accent body.Color = 2 << 24, 3 << 24, 4 << 24

	dark, pale body.Color = 0x1b2534, 0xf1f4f8
	wood       body.Color = 0x9a7146
)

// person has a visor for a face, like the figures of the other games.
var person = design{
	gait: body.Upright, height: 180, neck: point{0, 138, 0}, shoulder: point{32, 129, 0}, hip: point{12, 72, 0}, wearsGear: true,
	parts: []part{
		{head, 0, 140, 0, 42, 38, 40, accent},
		{head, 0, 153, 18, 34, 13, 8, dark},
		{head, 7, 157, 22, 6, 5, 1, coat},
		{head, 0, 174, -3, 16, 6, 38, coat},
		{trunk, 0, 78, 0, 46, 58, 26, coat},
		{trunk, 0, 70, 0, 44, 8, 24, dark},
		{trunk, 0, 136, 0, 18, 6, 18, dark},
		{arm, 32, 86, 0, 16, 50, 18, coat},
		{arm, 32, 72, 0, 14, 14, 16, accent},
		{leg, 12, 10, 0, 19, 62, 20, trim},
		{leg, 12, 0, 2, 20, 10, 26, dark},
	},
}

var zombie = design{
	gait: body.Reaching, height: 180, neck: person.neck, shoulder: person.shoulder, hip: person.hip, wearsGear: true,
	parts: []part{
		{head, 0, 138, 0, 42, 42, 40, coat},
		{head, 10, 158, 20, 11, 7, 2, accent},
		{head, 0, 144, 20, 18, 5, 2, dark},
		{trunk, 0, 70, 0, 46, 68, 26, trim},
		{arm, 32, 112, 0, 17, 24, 19, trim},
		{arm, 32, 72, 0, 14, 40, 16, coat},
		{leg, 12, 26, 0, 19, 46, 20, 0x3d3a45},
		{leg, 12, 0, 0, 16, 26, 17, coat},
	},
}

var skeleton = design{
	gait: body.Upright, height: 180, neck: person.neck, shoulder: person.shoulder, hip: person.hip, wearsGear: true,
	parts: []part{
		{head, 0, 148, 0, 40, 32, 38, coat},
		{head, 0, 139, 4, 26, 9, 28, trim},
		{head, 10, 156, 19, 11, 11, 2, accent},
		{trunk, 0, 70, -4, 8, 70, 8, trim},
		{trunk, 0, 126, 0, 56, 9, 20, coat},
		{trunk, 0, 111, 0, 38, 7, 20, coat},
		{trunk, 0, 97, 0, 30, 7, 18, coat},
		{trunk, 0, 68, 0, 34, 10, 16, coat},
		{arm, 32, 72, 0, 8, 62, 8, coat},
		{leg, 12, 0, 0, 9, 72, 9, coat},
	},
}

var robed = design{
	gait: body.Upright, height: 180, neck: point{0, 134, 0}, hip: point{11, 40, 0},
	parts: []part{
		{head, 0, 134, 0, 38, 36, 38, trim},
		{head, 9, 152, 19, 6, 6, 2, dark},
		{head, 0, 166, 0, 62, 4, 62, accent},
		{head, 0, 170, 0, 32, 10, 32, accent},
		{trunk, 0, 28, 0, 48, 106, 32, coat},
		{trunk, 0, 92, 14, 62, 18, 24, accent},
		{leg, 11, 0, 0, 17, 40, 19, dark},
	},
}

var lanky = design{
	gait: body.Upright, height: 290, neck: point{0, 248, 0}, shoulder: point{28, 240, 0}, hip: point{11, 170, 0},
	parts: []part{
		{head, 0, 250, 0, 40, 40, 40, coat},
		{head, 10, 266, 20, 13, 5, 2, accent},
		{trunk, 0, 168, 0, 44, 80, 22, trim},
		{arm, 28, 84, 0, 10, 162, 10, coat},
		{leg, 11, 0, 0, 11, 170, 11, coat},
	},
}

var golem = design{
	gait: body.Upright, height: 290, neck: point{0, 236, 10}, shoulder: point{68, 222, 0}, hip: point{24, 105, 0},
	parts: []part{
		{head, 0, 238, 12, 48, 52, 48, coat},
		{head, 12, 264, 36, 8, 8, 2, accent},
		{trunk, 0, 155, 0, 108, 84, 64, coat},
		{trunk, 0, 104, 0, 60, 52, 40, trim},
		{arm, 68, 60, 0, 27, 176, 36, trim},
		{leg, 24, 0, 0, 36, 106, 36, coat},
	},
}

var snowman = design{
	gait: body.Trotting, height: 190, neck: point{0, 140, 0}, shoulder: point{30, 115, 0},
	parts: []part{
		{head, 0, 140, 0, 50, 50, 50, trim},
		{head, 11, 165, 25, 9, 9, 2, dark},
		{trunk, 0, 74, 0, 58, 66, 58, coat},
		{trunk, 0, 0, 0, 70, 74, 70, coat},
		{arm, 52, 112, 0, 48, 7, 7, wood},
	},
}

var creeper = design{
	gait: body.Trotting, height: 180, neck: point{0, 132, 0}, shoulder: point{13, 36, 20}, hip: point{13, 36, -20},
	parts: []part{
		{head, 0, 132, 0, 48, 48, 48, coat},
		{head, 12, 152, 24, 9, 16, 2, accent},
		{trunk, 0, 32, 0, 38, 100, 28, coat},
		{trunk, 0, 56, 0, 41, 10, 31, trim},
		{trunk, 0, 84, 0, 41, 10, 31, trim},
		{trunk, 0, 112, 0, 41, 10, 31, trim},
		{arm, 14, 0, 22, 22, 36, 22, trim},
		{leg, 14, 0, -22, 22, 36, 22, trim},
	},
}

var spider = design{
	gait: body.Scuttling, height: 90, neck: point{0, 48, 20}, shoulder: point{16, 50, 12}, hip: point{16, 50, -8},
	parts: []part{
		{head, 0, 30, 42, 42, 36, 40, coat},
		{head, 7, 48, 62, 8, 8, 2, accent},
		{head, 16, 55, 62, 5, 5, 2, accent},
		{trunk, 0, 34, 4, 32, 28, 40, trim},
		{trunk, 0, 30, -44, 60, 56, 62, coat},
		{trunk, 0, 86, -44, 14, 4, 40, accent},
		{arm, 42, 56, 38, 54, 7, 7, trim}, {arm, 67, 0, 38, 6, 58, 6, trim},
		{arm, 44, 60, 15, 58, 7, 7, trim}, {arm, 71, 0, 15, 6, 62, 6, trim},
		{leg, 44, 60, -8, 58, 7, 7, trim}, {leg, 71, 0, -8, 6, 62, 6, trim},
		{leg, 42, 56, -32, 54, 7, 7, trim}, {leg, 67, 0, -32, 6, 58, 6, trim},
	},
}

var pig = design{
	gait: body.Trotting, height: 90, neck: point{0, 60, 40}, shoulder: point{18, 30, 28}, hip: point{18, 30, -32},
	parts: []part{
		{head, 0, 40, 56, 46, 42, 34, coat},
		{head, 0, 46, 77, 22, 15, 10, trim},
		{head, 14, 66, 73, 6, 6, 2, dark},
		{head, 18, 80, 52, 12, 10, 6, trim},
		{trunk, 0, 26, -2, 62, 56, 88, coat},
		{trunk, 0, 66, -50, 6, 10, 10, trim},
		{arm, 18, 0, 28, 17, 30, 17, trim},
		{leg, 18, 0, -32, 17, 30, 17, trim},
	},
}

var cow = design{
	gait: body.Trotting, height: 130, neck: point{0, 98, 50}, shoulder: point{22, 56, 36}, hip: point{22, 56, -42},
	parts: []part{
		{head, 0, 82, 68, 40, 38, 36, coat},
		{head, 0, 82, 90, 30, 18, 12, 0xe2b1a4},
		{head, 13, 106, 86, 6, 6, 2, dark},
		{head, 24, 114, 64, 7, 16, 7, accent},
		{trunk, 0, 52, -2, 68, 62, 110, coat},
		{trunk, 0, 74, -26, 70, 41, 32, trim},
		{trunk, 0, 51, 22, 70, 30, 24, trim},
		{trunk, 0, 64, -59, 5, 44, 5, dark},
		{arm, 22, 0, 36, 18, 56, 18, trim},
		{leg, 22, 0, -42, 18, 56, 18, trim},
	},
}

// sheep has its fleece last, so that it can be shorn.
var sheep = design{
	gait: body.Trotting, height: 130, neck: point{0, 100, 44}, shoulder: point{18, 56, 30}, hip: point{18, 56, -32},
	parts: []part{
		{head, 0, 90, 64, 28, 30, 38, trim},
		{head, 8, 108, 83, 5, 5, 2, pale},
		{head, 21, 108, 56, 14, 7, 9, trim},
		{head, 0, 118, 58, 32, 12, 28, coat},
		{trunk, 0, 56, 0, 48, 44, 88, accent},
		{arm, 18, 0, 30, 12, 58, 12, trim},
		{leg, 18, 0, -32, 12, 58, 12, trim},
		{trunk, 0, 54, -2, 80, 54, 92, coat},
		{trunk, 0, 46, -2, 64, 70, 104, coat},
	},
}

const fleeceParts = 2

var horse = design{
	gait: body.Trotting, height: 160, neck: point{0, 120, 50}, shoulder: point{19, 80, 46}, hip: point{19, 80, -48}, seat: 138,
	parts: []part{
		{head, 0, 110, 62, 24, 62, 32, coat},
		{head, 0, 152, 86, 26, 26, 58, coat},
		{head, 0, 126, 44, 8, 56, 12, trim},
		{head, 13, 166, 88, 2, 6, 6, dark},
		{trunk, 0, 76, 0, 58, 56, 130, coat},
		{trunk, 0, 58, -70, 12, 68, 12, trim},
		{arm, 19, 0, 46, 16, 80, 16, coat},
		{leg, 19, 0, -48, 16, 80, 16, coat},
	},
}

var hound = design{
	gait: body.Trotting, height: 80, neck: point{0, 56, 28}, shoulder: point{9, 38, 20}, hip: point{9, 38, -26},
	parts: []part{
		{head, 0, 46, 40, 30, 26, 24, coat},
		{head, 0, 47, 58, 14, 11, 14, trim},
		{head, 8, 61, 52, 5, 5, 2, dark},
		{head, 10, 72, 36, 8, 9, 5, trim},
		{trunk, 0, 34, -2, 30, 28, 66, coat},
		{trunk, 0, 52, -48, 9, 9, 30, trim},
		{arm, 9, 0, 20, 9, 38, 9, coat},
		{leg, 9, 0, -26, 9, 38, 9, coat},
	},
}

var rabbit = design{
	gait: body.Trotting, height: 70, neck: point{0, 30, 12}, shoulder: point{7, 14, 12}, hip: point{14, 14, -10},
	parts: []part{
		{head, 0, 26, 20, 20, 20, 20, coat},
		{head, 6, 46, 15, 6, 24, 4, trim},
		{head, 6, 37, 30, 4, 4, 2, dark},
		{trunk, 0, 8, -4, 26, 24, 38, coat},
		{trunk, 0, 18, -26, 10, 10, 8, pale},
		{arm, 7, 0, 12, 6, 14, 6, trim},
		{leg, 14, 0, -8, 7, 12, 22, trim},
	},
}

var chicken = design{
	gait: body.Trotting, height: 70, neck: point{0, 42, 14}, shoulder: point{17, 42, 0}, hip: point{7, 20, 0},
	parts: []part{
		{head, 0, 38, 18, 18, 25, 16, coat},
		{head, 0, 50, 30, 9, 6, 9, trim},
		{head, 0, 63, 18, 4, 7, 13, accent},
		{head, 6, 56, 26, 3, 3, 2, dark},
		{trunk, 0, 18, 0, 30, 26, 38, coat},
		{trunk, 0, 36, -22, 16, 18, 8, coat},
		{arm, 17, 24, -2, 4, 18, 26, coat},
		{leg, 7, 0, 0, 4, 20, 4, trim},
	},
}

var cube = design{
	gait: body.Trotting, height: 51,
	parts: []part{
		{trunk, 0, 12, 0, 49, 39, 49, coat},
		{trunk, 0, 0, 0, 51, 12, 51, trim},
		{trunk, 11, 30, 25, 8, 8, 1, accent},
	},
}

// jelly has tentacles under a bell.
var jelly = design{
	gait: body.Trotting, height: 100, shoulder: point{22, 36, 22}, hip: point{22, 36, -22},
	parts: []part{
		{trunk, 0, 34, 0, 76, 66, 76, coat},
		{trunk, 17, 62, 38, 14, 7, 2, accent},
		{arm, 24, 0, 24, 10, 36, 10, trim},
		{trunk, 24, 8, 0, 10, 28, 10, trim},
		{leg, 24, 0, -24, 10, 36, 10, trim},
	},
}

var grub = design{
	gait: body.Trotting, height: 30,
	parts: []part{
		{trunk, 0, 0, 18, 18, 16, 12, trim},
		{trunk, 0, 0, 0, 28, 30, 24, coat},
		{trunk, 0, 0, -20, 16, 14, 18, trim},
		{trunk, 5, 8, 24, 3, 3, 2, accent},
	},
}

// wraith floats, with rods for limbs.
var wraith = design{
	gait: body.Scuttling, height: 180, neck: point{0, 136, 0},
	parts: []part{
		{head, 0, 136, 0, 44, 44, 44, coat},
		{head, 10, 156, 22, 10, 6, 2, accent},
		{trunk, 0, 16, 0, 12, 116, 12, trim},
		{arm, 28, 80, 14, 10, 48, 10, coat},
		{leg, 20, 30, -16, 10, 48, 10, coat},
	},
}

var flier = design{
	gait: body.Flapping, height: 90, neck: point{0, 50, 24}, shoulder: point{10, 54, 0},
	parts: []part{
		{head, 0, 44, 36, 20, 20, 26, coat},
		{head, 6, 55, 49, 4, 4, 2, accent},
		{head, 7, 64, 28, 4, 10, 4, trim},
		{trunk, 0, 34, 0, 22, 24, 50, coat},
		{trunk, 0, 42, -42, 8, 8, 36, coat},
		{arm, 44, 52, 0, 68, 3, 36, trim},
	},
}

var fish = design{
	gait: body.Trotting, height: 85,
	parts: []part{
		{trunk, 0, 8, 0, 70, 66, 80, coat},
		{trunk, 0, 32, 40, 22, 18, 3, accent},
		{trunk, 22, 74, 0, 7, 11, 40, trim},
		{trunk, 0, 24, -62, 14, 34, 46, trim},
	},
}

var boat = design{
	height: 60, seat: 26,
	parts: []part{
		{trunk, 0, 4, 0, 96, 14, 130, trim},
		{trunk, 52, 12, 0, 10, 40, 130, coat},
		{trunk, 0, 12, 70, 96, 48, 10, coat},
		{trunk, 0, 12, -70, 96, 40, 10, coat},
	},
}

var cart = design{
	height: 70, seat: 34,
	parts: []part{
		{trunk, 0, 14, 0, 82, 10, 82, trim},
		{trunk, 45, 14, 0, 8, 56, 98, coat},
		{trunk, 0, 14, 45, 82, 56, 8, coat},
		{trunk, 0, 14, -45, 82, 56, 8, coat},
		{trunk, 36, 0, 28, 10, 18, 18, dark},
		{trunk, 36, 0, -28, 10, 18, 18, dark},
	},
}

var arrow = design{
	gait: body.Pointing, height: 50,
	parts: []part{
		{trunk, 0, -2, -20, 4, 4, 70, wood},
		{trunk, 0, -4, 18, 8, 8, 12, coat},
		{trunk, 0, -8, -48, 2, 16, 16, pale},
		{trunk, 0, -1, -48, 16, 2, 16, pale},
	},
}

var stand = design{
	height: 180, wearsGear: true,
	parts: []part{
		{trunk, 0, 0, 0, 60, 6, 60, trim},
		{trunk, 0, 6, 0, 9, 168, 9, coat},
		{trunk, 0, 124, 0, 70, 10, 12, coat},
		{trunk, 0, 68, 0, 40, 10, 12, coat},
	},
}

var panel = design{height: 75, parts: []part{{trunk, 0, 0, 0, 75, 75, 6, wood}, {trunk, 0, 9, 0, 57, 57, 8, coat}}}

var lump = design{height: 100, parts: []part{{trunk, 0, 0, 0, 100, 100, 100, coat}, {trunk, 0, 36, 0, 102, 28, 102, trim}}}

var spark = design{
	gait: body.Spinning, height: 100,
	parts: []part{{trunk, 0, 20, 0, 60, 60, 60, coat}, {trunk, 0, 0, 0, 30, 100, 30, trim}, {trunk, 0, 35, 0, 100, 30, 30, trim}},
}

var bolt = design{
	height: 1200,
	parts:  []part{{trunk, 0, 0, 0, 14, 400, 14, coat}, {trunk, 0, 386, 40, 14, 14, 94, coat}, {trunk, 0, 400, 80, 14, 800, 14, coat}},
}
