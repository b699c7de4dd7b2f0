package demo

import (
	"math"

	"brickshark/decode/minecraft/packet"
)

// Items, mobs and objects, by the game's numbers.
const (
	ironPickaxe, bow, diamond, ironSword, diamondSword, rottenFlesh = 257, 261, 264, 267, 276, 367
	leatherCap, leatherBoots, ironHelmet, ironChestplate, ironBoots = 298, 301, 306, 307, 309
	goldenHelmet                                                    = 314

	creeper, spider, zombie, pig, sheep, cow, chicken = 50, 52, 54, 90, 91, 92, 93
	boat, arrow                                       = 1, 60
)

const (
	// The hut has its south-west corner at the origin.
	hutWidth, hutDepth = 7, 5

	storySeconds = 66
)

func (s *server) tell() {
	materials := []packet.Slot{stack(log), stack(cobblestone), stack(planks), stack(glass), stack(stairs), stack(slab), stack(torch)}
	juniper := s.join("Juniper", 7.5, 13.5, 150, [4]int16{3: leatherBoots}, append([]packet.Slot{item(diamondSword)}, materials...)...)
	moss := s.join("Moss", 10.5, 1.5, 20, [4]int16{leatherCap}, append([]packet.Slot{item(bow)}, materials...)...)
	tansy := s.join("Tansy", 2.5, 11.5, -110, [4]int16{ironHelmet, ironChestplate, 0, ironBoots}, item(ironPickaxe), item(ironSword), stack(torch))
	for _, player := range s.players {
		s.introduce(player)
	}
	s.newFigure(0, 0).launch(boat, 16.5, meadow-1.25, 9.5)
	s.graze()

	juniper.until(1).say("This is the spot. Hut by the pond?").goTo(4.5, 6.5, walk).face(moss).until(5).goTo(1.5, 3, walk).build(true)
	moss.until(3).say("I'll take the back wall").jump().goTo(9.5, -6, walk).goTo(1.5, -6, walk).build(false)
	juniper.goTo(4.5, 2.5, walk).place(4, meadow, 1, torch).goTo(2.5, 5.5, walk).lookAt(3.5, meadow+3, 0).say("Roof's on!").jump().jump()
	moss.goTo(9, -5.5, walk).goTo(8.5, 2.5, walk).goTo(4.5, 8.5, walk).face(juniper).hold(bow)

	tansy.until(1.5).goTo(1.5, 7.5, walk).face(juniper).until(5.5).say("I'll see what's in that cave")
	tansy.goTo(-5.5, -0.5, walk).goTo(-6.2, -7.5, walk).goTo(-13.5, -7.5, sneak).place(-15, meadow, -9, torch).hold(ironPickaxe)
	tansy.goTo(-17.5, -7.5, sneak).goTo(-29.5, -7.5, walk).place(-29, meadow, -11, torch).hold(ironPickaxe)
	tansy.dig(-32, meadow+1, -8).dig(-32, meadow, -8).goTo(-31.3, -7.5, walk).dig(-33, meadow+1, -8)
	gem := tansy.drop(diamond, -31.7, -7.5)
	tansy.wait(second).collect(gem).say("Diamonds!").goTo(-28.5, -7.5, walk).until(35)

	monster := s.newFigure(-26.5, -3.5)
	monster.y, monster.tick = meadow, 33*second
	monster.spawn(zombie, fullHealth).show(&packet.EntityEquipment{EntityID: monster.id, Slot: 4, Item: item(goldenHelmet)})
	monster.goTo(-28, -6.3, amble).until(36).attack(tansy, 3)
	tansy.say("Zombie! Help!").goTo(-24.5, -7.5, sprint).goTo(-6.2, -7.5, sprint).goTo(-5.5, 3.5, sprint).goTo(-5.5, 8.5, walk).hold(ironSword)
	monster.wait(second).goTo(-24.5, -7.5, 0.15).goTo(-6.2, -7.5, 0.15).goTo(-5.5, 1.5, 0.15).goTo(-2.5, 5.5, 0.15)
	fight(monster, juniper, moss, tansy)

	tansy.wait(second).face(juniper).say("Thanks. Nice hut, by the way").wait(2*second).goTo(9.5, 9.5, walk).lookAt(18, meadow, 11).until(storySeconds)
	moss.wait(3*second).goTo(3.5, 2.5, walk).goTo(3.5, -1.5, walk).lookAt(3.5, meadow+1, 6).until(storySeconds)
	juniper.wait(2*second).goTo(5.5, 6.5, walk).lookAt(3.5, meadow+2, 0).wait(second).say("Home.").swing().until(storySeconds)
	s.keepTime(storySeconds * second)
}

// build puts up the front or the back half of the hut, a course at a time.
func (f *figure) build(front bool) {
	for y := range 6 {
		for i := range (hutWidth + 2) * hutDepth {
			x, z := i/hutDepth-1, -(i % hutDepth)
			if y%2 == 1 {
				x = hutWidth - 1 - x
			}
			block := hutBlock(x, y, z)
			if block == air || front != (z > -2 || z == -2 && x > 2) {
				continue
			}
			if beside := float64(x) + 0.5; math.Abs(beside-f.x) > 2.5 {
				f.goTo((beside+f.x)/2, f.z, walk)
			}
			f.place(x, meadow+y, z, block)
		}
	}
}

func hutBlock(x, y, z int) uint16 {
	const door, wallHeight = 3, 3
	inward := min(-z, z+hutDepth-1) // from the front or the back
	onSide := x == 0 || x == hutWidth-1
	switch roof := wallHeight + inward; {
	case y == roof && inward == 2:
		return slab
	case y == roof && -z == inward:
		return stairs | upToNorth
	case y == roof:
		return stairs | upToSouth
	case y > roof, x < 0, x >= hutWidth, !onSide && inward > 0, x == door && z == 0 && y < 2:
		return air
	case onSide && inward == 0:
		return log
	case y == 0:
		return cobblestone
	case y == 1 && (onSide || x == 1 || x == hutWidth-2):
		return glass
	}
	return planks
}

func fight(monster, swordsman, archer, helper *figure) {
	swordsman.wait(monster.tick-2*second-swordsman.tick).hold(diamondSword).say("On my way").goTo(-0.5, 5, walk)
	archer.wait(monster.tick - archer.tick).face(monster)
	shot := archer.launch(arrow, archer.x, archer.y+1.4, archer.z)
	for dx, dz := (monster.x-shot.x)/4, (monster.z-shot.z)/4; shot.tick < archer.tick+4; {
		shot.move(shot.x+dx, shot.y-0.05, shot.z+dz)
	}
	shot.show(&packet.EntityDestroy{EntityIDs: []int32{shot.id}})
	archer.wait(shot.tick - archer.tick)
	monster.suffer(archer, 4)
	helper.wait(monster.tick - helper.tick).face(monster)
	swordsman.wait(monster.tick-swordsman.tick+6).attack(monster, 6)
	monster.goTo(swordsman.x-1.2, swordsman.z+0.5, 0.15).attack(swordsman, 3)
	helper.wait(monster.tick-helper.tick).goTo(monster.x-1.4, monster.z+1.4, walk).attack(monster, 5)
	swordsman.wait(monster.tick-swordsman.tick).goTo(monster.x+1.8, monster.z, walk).attack(monster, 7)

	monster.wait(second).show(&packet.EntityDestroy{EntityIDs: []int32{monster.id}})
	flesh, orb := monster.drop(rottenFlesh, monster.x, monster.z), monster.newFigure(monster.x+0.6, monster.z+0.5)
	monster.show(&packet.SpawnEntityExperienceOrb{EntityID: orb.id, X: fixed(orb.x), Y: fixed(orb.y), Z: fixed(orb.z), Count: 5})
	swordsman.wait(2*second).goTo(flesh.x+0.7, flesh.z, walk).collect(orb).collect(flesh)
	helper.wait(swordsman.tick - helper.tick)
	archer.wait(swordsman.tick - archer.tick)
}

// graze lets the mobs that have no part in the story wander about.
func (s *server) graze() {
	const woolKey = 16
	for _, mob := range [...]struct {
		kind, health, wool uint8
		x, z               float64
	}{
		{pig, 10, 0, 12, -4}, {cow, 10, 0, -9, 12}, {sheep, 8, 0, -2, 15}, {sheep, 8, 6, 3, 19}, {chicken, 4, 0, 16, -2},
		{creeper, 20, 0, 14, -11}, {spider, 16, 0, -26.5, -9.5},
	} {
		f := s.newFigure(mob.x, mob.z)
		var wool packet.Metadata
		switch mob.kind {
		case sheep:
			wool = packet.Metadata{{Key: woolKey, Int: int32(mob.wool)}}
		case spider:
			f.y = meadow // in the cave
		}
		f.spawn(mob.kind, float32(mob.health), wool...)
		for f.tick < (storySeconds-9)*second {
			luck := chance(int(f.id), f.tick, 0)
			f.wait(second+luck%70).goTo(mob.x+float64(luck%7-3)/2, mob.z+float64(luck/7%5-2)/2, amble)
		}
	}
}
