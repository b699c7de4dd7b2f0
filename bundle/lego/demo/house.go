package demo

// LEGO's material IDs.
const (
	white     = 1
	tan       = 5
	red       = 21
	blue      = 23
	yellow    = 24
	darkGreen = 28
	green     = 37
	glass     = 42
	lampGlass = 44
	brown     = 192
	grey      = 194
	darkGrey  = 199
	pink      = 221
)

// LEGO's design IDs.
const (
	brick2x2      = 3003
	brick2x4      = 3001
	plate4x4      = 3031
	plate4x10     = 3030
	tile2x2       = 3068
	roundBrick    = 3062
	roundBrick2x2 = 3941
	roundPlate    = 6141
	smallCone     = 4589
	largeCone     = 3942
	slope2x2      = 3039
	inverted2x2   = 3660
	ridge2x2      = 3043
)

// Designs that are one stud wide, by length.
var (
	narrowBricks = []int{1: 3005, 3004, 3622, 3010}
	narrowTiles  = []int{1: 3070, 3069, 63864, 2431}
)

const course = 3 // plates

// The cells of the house's walls.
const (
	leftWall, rightWall = -8, 7
	backWall, frontWall = -7, 2
)

// The walls from the top down, a letter to a stud. They take turns to hold the corners.
var (
	frontPlan = []string{
		"wwwwwwwwwwwwwwww",
		"wttttwwwwwwttttw",
		"wtoootbbbbtoootw",
		"wtoootboobtoootw",
		"wtwwwtbbbbtwwwtw",
		"wtttttbbbbtttttw",
		"ggggggbbbbgggggg",
	}
	backPlan = []string{
		"wwwwwwwwwwwwwwww",
		"wttttttttttttttw",
		"wtwooowttwooowtw",
		"wtwooowttwooowtw",
		"wtwwwwwttwwwwwtw",
		"wttttttttttttttw",
		"gggggggggggggggg",
	}
	sidePlan = []string{
		"wwwwwwwwww",
		"wttttttttw",
		"wtwoooowtw",
		"wtwoooowtw",
		"wtwwwwwwtw",
		"wttttttttw",
		"gggggggggg",
	}
	planMaterials = map[byte]int{'w': white, 't': tan, 'g': darkGrey, 'b': blue, 'o': glass}
)

type model []brick

func (m *model) put(design, material, x, y, z int, t turn) {
	*m = append(*m, brick{design, material, x, y, z, t})
}

// row lays a line of a plan east or south, in the longest pieces that keep its joints off those of the last course.
func (m *model) row(designs []int, plan string, x, y, z int, t turn) {
	for at := 0; at < len(plan); {
		length := 1
		for at+length < len(plan) && plan[at+length] == plan[at] && (at+length+y/course*2)%4 != 0 {
			length++
		}
		if t == east {
			m.put(designs[length], planMaterials[plan[at]], x+at, y, z, t)
		} else {
			m.put(designs[length], planMaterials[plan[at]], x, y, z+at, t)
		}
		at += length
	}
}

// house is in the order of building.
func house() (m model) {
	for z := -7; z < 10; z += 4 {
		m.put(plate4x10, green, -10, 0, z, east)
		m.put(plate4x10, green, 0, 0, z, east)
	}
	y := 1
	for line := len(frontPlan) - 1; line >= 0; line, y = line-1, y+course {
		long, short := line%2, 1-line%2 // how much each wall leaves at its ends
		front, back, side := frontPlan[line], backPlan[line], sidePlan[line]
		m.row(narrowBricks, front[long:len(front)-long], leftWall+long, y, frontWall, east)
		m.row(narrowBricks, side[short:len(side)-short], rightWall, y, backWall+short, south)
		m.row(narrowBricks, back[long:len(back)-long], leftWall+long, y, backWall, east)
		m.row(narrowBricks, side[short:len(side)-short], leftWall, y, backWall+short, south)
	}
	m.roof(y)
	m.garden()
	return m
}

func (m *model) roof(eaves int) {
	const layers, chimneyX, chimneyLayer = 5, 3, 2
	gables := [layers]string{"tttttttt", "ttoott", "tttt", "tt"}
	for layer, gable := range gables {
		y := eaves + layer*course
		m.row(narrowBricks, gable, leftWall, y, backWall+1+layer, south)
		m.row(narrowBricks, gable, rightWall, y, backWall+1+layer, south)
		for x := leftWall - 1; x <= rightWall; x += 2 {
			m.put(slope2x2, red, x, y, frontWall-layer, east)
			switch {
			case x == chimneyX && layer == chimneyLayer:
			case x == chimneyX && layer == chimneyLayer+1:
				m.put(narrowBricks[2], red, x, y, backWall+layer, east)
			default:
				m.put(slope2x2, red, x+1, y, backWall+layer, west)
			}
		}
	}
	for x := leftWall - 1; x <= rightWall; x += 2 {
		m.put(ridge2x2, red, x, eaves+layers*course, backWall+layers, east)
	}
	const chimneyZ, chimneyTop = backWall + chimneyLayer, layers + 2
	for layer := chimneyLayer; layer < chimneyTop; layer++ {
		m.put(brick2x2, grey, chimneyX, eaves+layer*course, chimneyZ, east)
	}
	m.put(roundBrick2x2, darkGrey, chimneyX, eaves+chimneyTop*course, chimneyZ, east)
}

func (m *model) garden() {
	const fence = 9
	for z := frontWall + 2; z < fence; z += 2 {
		m.put(tile2x2, grey, -2, 1, z, east)
		m.put(tile2x2, grey, 0, 1, z, east)
	}
	for _, start := range []int{-10, 3} {
		for i := range 4 {
			m.put(roundBrick, white, start+2*i, 1, fence, east)
		}
		m.row(narrowTiles, "wwwwwww", start, 1+course, fence, east)
		for i, petals := range []int{red, yellow, pink} {
			x, z := start+1+2*i, frontWall+2+i%2*2
			m.put(smallCone, darkGreen, x, 1, z, east)
			m.put(roundPlate, petals, x, 1+course, z, east)
		}
	}
	for _, x := range []int{-3, 2} {
		for i, material := range []int{darkGrey, darkGrey, lampGlass} {
			m.put(roundBrick, material, x, 1+i*course, fence, east)
		}
		m.put(smallCone, darkGrey, x, 1+3*course, fence, east)
	}
}

// skirt lays 2x2 slopes on the four sides of a square, whose cells go from -radius to radius-1.
func (m *model) skirt(design, radius, y int, materials ...int) {
	for along := -radius; along < radius; along += 2 {
		material := materials[(along+radius)/2%len(materials)]
		m.put(design, material, along, y, radius-1, east)
		m.put(design, material, -1-along, y, -radius, west)
		m.put(design, material, radius-1, y, -1-along, north)
		m.put(design, material, -radius, y, along, south)
	}
}

func tree() (m model) {
	m.put(plate4x4, green, -2, 0, 1, east)
	y := 1
	for ; y < 3*course; y += course {
		m.put(roundBrick2x2, brown, -1, y, 0, east)
	}
	for _, radius := range []int{3, 2, 3, 2, 1, 2, 1} {
		m.skirt(slope2x2, radius, y, darkGreen)
		y += course
	}
	m.put(largeCone, darkGreen, -1, y, 0, east)
	return m
}

func balloon() (m model) {
	m.put(plate4x4, brown, -2, 0, 1, east)
	m.put(brick2x4, brown, -2, 1, -1, east)
	m.put(brick2x4, brown, -2, 1, 1, east)
	y := 1 + course
	for ; y < 3*course; y += course {
		for _, cell := range [][2]int{{-2, -2}, {-2, 1}, {1, -2}, {1, 1}} {
			m.put(roundBrick, tan, cell[0], y, cell[1], east)
		}
	}
	layer := func(design, radius int) {
		m.skirt(design, radius, y, red, yellow)
		y += course
	}
	layer(inverted2x2, 2)
	layer(inverted2x2, 3)
	layer(inverted2x2, 4)
	for _, material := range []int{white, blue, white} {
		for along := -4; along < 4; along += 4 {
			m.put(brick2x4, material, along, y, 4, east)
			m.put(brick2x4, material, along, y, -4, east)
			m.put(brick2x4, material, 3, y, along, south)
			m.put(brick2x4, material, -5, y, along, south)
		}
		y += course
	}
	for radius := 4; radius > 0; radius-- {
		layer(slope2x2, radius)
	}
	m.put(roundBrick2x2, yellow, -1, y, 0, east)
	return m
}
