package bricks

// design is a family and its size: studs along x, studs along z, and plates high.
type design struct {
	family               func(*solid, size)
	width, depth, plates int
}

// designs is by LEGO's design ID. Bricks with holes, grooves or side studs are drawn as plain ones.
var designs = map[int32]design{
	// Bricks
	3005: {block, 1, 1, 3}, 3004: {block, 2, 1, 3}, 3622: {block, 3, 1, 3}, 3010: {block, 4, 1, 3},
	3009: {block, 6, 1, 3}, 3008: {block, 8, 1, 3}, 6111: {block, 10, 1, 3}, 6112: {block, 12, 1, 3},
	2465: {block, 16, 1, 3}, 3003: {block, 2, 2, 3}, 3002: {block, 3, 2, 3}, 3001: {block, 4, 2, 3},
	2456: {block, 6, 2, 3}, 3007: {block, 8, 2, 3}, 3006: {block, 10, 2, 3}, 2356: {block, 6, 4, 3},
	2453: {block, 1, 1, 15}, 2454: {block, 2, 1, 15}, 3065: {block, 2, 1, 3}, 3066: {block, 4, 1, 3},
	3700: {block, 2, 1, 3}, 3701: {block, 4, 1, 3}, 3894: {block, 6, 1, 3}, 3702: {block, 8, 1, 3},
	4070: {block, 1, 1, 3}, 2877: {block, 2, 1, 3},
	// Plates
	3024: {block, 1, 1, 1}, 3023: {block, 2, 1, 1}, 3623: {block, 3, 1, 1}, 3710: {block, 4, 1, 1},
	3666: {block, 6, 1, 1}, 3460: {block, 8, 1, 1}, 4477: {block, 10, 1, 1}, 60479: {block, 12, 1, 1},
	3022: {block, 2, 2, 1}, 3021: {block, 3, 2, 1}, 3020: {block, 4, 2, 1}, 3795: {block, 6, 2, 1},
	3034: {block, 8, 2, 1}, 3832: {block, 10, 2, 1}, 2445: {block, 12, 2, 1}, 4282: {block, 16, 2, 1},
	3031: {block, 4, 4, 1}, 3032: {block, 6, 4, 1}, 3035: {block, 8, 4, 1}, 3030: {block, 10, 4, 1},
	3029: {block, 12, 4, 1}, 3958: {block, 6, 6, 1}, 3036: {block, 8, 6, 1}, 3033: {block, 10, 6, 1},
	3028: {block, 12, 6, 1}, 3456: {block, 14, 6, 1}, 3027: {block, 16, 6, 1}, 3026: {block, 24, 6, 1},
	41539: {block, 8, 8, 1}, 92438: {block, 16, 8, 1}, 91405: {block, 16, 16, 1},
	// Corners
	2357: {corner, 2, 2, 3}, 2420: {corner, 2, 2, 1},
	// Tiles
	3070: {tile, 1, 1, 1}, 3069: {tile, 2, 1, 1}, 63864: {tile, 3, 1, 1}, 2431: {tile, 4, 1, 1},
	6636: {tile, 6, 1, 1}, 4162: {tile, 8, 1, 1}, 3068: {tile, 2, 2, 1}, 87079: {tile, 4, 2, 1},
	2412: {tile, 2, 1, 1},
	// Plates with one stud in the middle
	3794: {jumper, 2, 1, 1}, 87580: {jumper, 2, 2, 1},
	// Slopes
	3040: {slope, 1, 2, 3}, 3039: {slope, 2, 2, 3}, 3038: {slope, 3, 2, 3}, 3037: {slope, 4, 2, 3},
	4445: {slope, 8, 2, 3}, 4286: {slope, 1, 3, 3}, 3298: {slope, 2, 3, 3}, 4161: {slope, 3, 3, 3},
	3297: {slope, 4, 3, 3}, 60481: {slope, 1, 2, 6}, 3678: {slope, 2, 2, 6}, 4460: {slope, 1, 2, 9},
	3684: {slope, 2, 2, 9},
	// Slopes without a stud
	54200: {wedge, 1, 1, 2}, 50746: {wedge, 1, 1, 2},
	// Inverted slopes
	3665: {inverted, 1, 2, 3}, 3660: {inverted, 2, 2, 3}, 4287: {inverted, 1, 3, 3},
	3747: {inverted, 2, 3, 3}, 2449: {inverted, 1, 2, 9},
	// Ridges
	3044: {ridge, 1, 2, 3}, 3043: {ridge, 2, 2, 3}, 3042: {ridge, 3, 2, 3}, 3041: {ridge, 4, 2, 3},
	3300: {ridge, 2, 2, 2}, 3299: {ridge, 4, 2, 2},
	// Round bricks and plates
	3062: {round, 1, 1, 3}, 3941: {round, 2, 2, 3}, 6143: {round, 2, 2, 3}, 4073: {round, 1, 1, 1},
	6141: {round, 1, 1, 1}, 4032: {round, 2, 2, 1},
	// Round tiles
	98138: {disc, 1, 1, 1}, 4150: {disc, 2, 2, 1},
	// Cones
	4589: {cone, 1, 1, 3}, 59900: {cone, 1, 1, 3}, 3942: {cone, 2, 2, 6},
	// Spires
	3688: {pyramid, 2, 2, 6},
}
