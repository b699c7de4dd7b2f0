package bricks

// design is a family and its size: studs along x, studs along z, and plates high.
type design struct {
	family               family
	width, depth, plates int
}

// designs is by LEGO's design ID.
var designs = map[int32]design{
	// Bricks
	3005: {block, 1, 1, 3}, 3004: {block, 2, 1, 3}, 3622: {block, 3, 1, 3}, 3010: {block, 4, 1, 3},
	3009: {block, 6, 1, 3}, 3008: {block, 8, 1, 3}, 6111: {block, 10, 1, 3}, 6112: {block, 12, 1, 3},
	2465: {block, 16, 1, 3}, 3003: {block, 2, 2, 3}, 3002: {block, 3, 2, 3}, 3001: {block, 4, 2, 3},
	2456: {block, 6, 2, 3}, 3007: {block, 8, 2, 3}, 3006: {block, 10, 2, 3}, 2356: {block, 6, 4, 3},
	2453: {block, 1, 1, 15}, 2454: {block, 2, 1, 15}, 3065: {block, 2, 1, 3}, 3066: {block, 4, 1, 3},
	44237: {block, 6, 2, 3}, 3245: {block, 2, 1, 6}, 3754: {block, 6, 1, 15}, 30145: {block, 2, 2, 9},
	3755: {open(block), 3, 1, 15}, 6212: {block, 10, 4, 3},
	// Bricks with a profile. The fine ribs of 2877 are left out.
	2877: {block, 2, 1, 3}, 30136: {logs, 2, 1, 3}, 30137: {logs, 4, 1, 3}, 4216: {grooved, 2, 1, 3},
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
	// Wings
	43722: {wing, 3, 2, 1}, 43723: {mirrored(wing), 3, 2, 1}, 41769: {wing, 4, 2, 1}, 41770: {mirrored(wing), 4, 2, 1},
	// Tiles
	3070: {tile, 1, 1, 1}, 3069: {tile, 2, 1, 1}, 63864: {tile, 3, 1, 1}, 2431: {tile, 4, 1, 1},
	6636: {tile, 6, 1, 1}, 4162: {tile, 8, 1, 1}, 3068: {tile, 2, 2, 1}, 87079: {tile, 4, 2, 1},
	48288: {tile, 16, 8, 1}, 2412: {grille, 2, 1, 1}, 6179: {tileWithBackStuds, 4, 4, 1},
	// Plates with one stud in the middle
	3794: {open(jumper), 2, 1, 1}, 87580: {open(jumper), 2, 2, 1},
	// Slopes
	3040: {slope, 1, 2, 3}, 3039: {slope, 2, 2, 3}, 3038: {slope, 3, 2, 3}, 3037: {slope, 4, 2, 3},
	4445: {slope, 8, 2, 3}, 4286: {slope, 1, 3, 3}, 3298: {slope, 2, 3, 3}, 4161: {slope, 3, 3, 3},
	3297: {slope, 4, 3, 3}, 60481: {slope, 1, 2, 6}, 3678: {slope, 2, 2, 6}, 4460: {open(slope), 1, 2, 9},
	3684:  {open(slope), 2, 2, 9},
	30499: {open(slope), 2, 2, 9}, 60477: {slope, 1, 4, 3}, 30363: {slope, 2, 4, 3},
	// Slopes without a stud
	54200: {wedge, 1, 1, 2}, 50746: {wedge, 1, 1, 2}, 85984: {turned(wedge, 1), 2, 1, 2},
	// Inverted slopes
	3665: {inverted, 1, 2, 3}, 3660: {inverted, 2, 2, 3}, 4287: {inverted, 1, 3, 3},
	3747: {inverted, 2, 3, 3}, 2449: {open(steepInverted), 1, 2, 9},
	// Roofs
	3044: {ridge, 1, 2, 3}, 3043: {ridge, 2, 2, 3}, 3042: {ridge, 3, 2, 3}, 3041: {ridge, 4, 2, 3},
	3300: {ridge, 2, 2, 2}, 3299: {ridge, 4, 2, 2}, 3048: {ridgeEnd, 1, 2, 3}, 3688: {open(pyramid), 2, 2, 6},
	3045: {hip, 2, 2, 3}, 3675: {hip, 3, 3, 3}, 3685: {open(hip), 2, 2, 9},
	// Curves
	50950: {bow, 3, 1, 3}, 61678: {bow, 4, 1, 3}, 6091: {curvedTop, 1, 1, 1}, 6005: {curvedArch, 3, 1, 6},
	// Round bricks, plates and tiles
	3941: {round, 2, 2, 3}, 6143: {round, 2, 2, 3}, 4073: {round, 1, 1, 1}, 6141: {round, 1, 1, 1},
	4032: {round, 2, 2, 1}, 98138: {smallRoundTile, 1, 1, 1}, 4150: {roundTile, 2, 2, 1},
	3062: {tapering(half), 1, 1, 3}, 71075: {column, 1, 1, 5}, 85080: {quarterRing, 2, 2, 3},
	// Cones and dishes
	4589: {tapering(0.26), 1, 1, 3}, 59900: {tapering(0.28), 1, 1, 3}, 3942: {tapering(half), 2, 2, 6},
	4740: {dish, 2, 2, 1},
	// Bars and pins
	30374: {rod(barRadius, 0), 1, 4, 1}, 75535: {rod(pitch/2, pinHole), 1, 2, 1}, 4274: {halfPin, 1, 1, 1},
	// Bricks with holes
	6541: {technic(pinHole), 1, 1, 3}, 3700: {technic(pinHole), 2, 1, 3}, 3701: {technic(pinHole), 4, 1, 3},
	3894: {technic(pinHole), 6, 1, 3}, 3702: {technic(pinHole), 8, 1, 3}, 32064: {technic(axleHole), 2, 1, 3},
	// Studs on the side
	87087: {joined(block, sideStuds), 1, 1, 3}, 30414: {joined(block, sideStuds), 4, 1, 3},
	52107: {joined(block, opposedStuds), 2, 1, 3}, 47905: {joined(block, turned(opposedStuds, 1)), 1, 1, 3},
	4733: {joined(shaft, opposedStuds, turned(opposedStuds, 1)), 1, 1, 3}, 4070: {headlight, 1, 1, 3},
	44728: {bracket(2, 2), 2, 1, 1}, 2436: {bracket(4, 1), 2, 1, 1},
	// Clips, handles and rails
	4085: {clipForUprightBar, 1, 1, 1}, 6019: {clipsForLevelBar, 1, 1, 1}, 60470: {clipsForLevelBar, 2, 1, 1},
	2555: {clipOnTile, 1, 1, 1}, 4081: {lampHolder, 1, 1, 1}, 48336: {handle, 2, 1, 1}, 32028: {doorRail, 2, 1, 1},
	4510: {doorRail, 8, 1, 1}, 60897: {clipForUprightBar, 1, 1, 1},
	// Panels and seats
	4864: {open(panel), 2, 1, 6}, 60581: {joined(open(panel), panelRibs), 4, 1, 9},
	4215: {open(panel), 4, 1, 9}, 87544: {joined(open(panel), panelRibs), 2, 1, 9},
	4865: {lowPanel, 2, 1, 3}, 30413: {lowPanel, 4, 1, 3}, 6231: {cornerPanel, 1, 1, 3}, 4079: {seat, 2, 2, 6},
}
