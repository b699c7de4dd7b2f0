package demo

import (
	"math"
	"slices"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// Speeds, in blocks a tick.
const sneak, amble, walk, sprint = 0.065, 0.08, 0.215, 0.28

const (
	fullHealth = 20
	eyeHeight  = 1.62
)

// figure is an entity and how far its part has been written. Each thing that it does moves its tick on.
type figure struct {
	*server
	id                  int32
	tick                int
	x, y, z, yaw, pitch float64
	health              float32

	// Of a player.
	name   string
	number int
	uuid   packet.UUID
	armor  [4]int16
	hotbar []packet.Slot
	held   int
}

func fixed(blocks float64) int32 { return int32(math.Floor(blocks * 32)) }
func angle(degrees float64) int8 { return int8(int(degrees * 256 / 360)) }
func floor(blocks float64) int   { return int(math.Floor(blocks)) }

func item(id int16) packet.Slot { return packet.Slot{BlockID: id, ItemCount: 1} }

// stack is the item that places a block, however that is turned.
func stack(block uint16) packet.Slot {
	if block == slab {
		return packet.Slot{BlockID: slab >> 4, ItemCount: 64, ItemDamage: slab & 15}
	}
	return packet.Slot{BlockID: int16(block >> 4), ItemCount: 64}
}

func flags(bits int32) packet.Metadata { return packet.Metadata{{Int: bits}} }

func health(points float32) packet.Metadata {
	return packet.Metadata{{Type: packet.MetadataFloat, Key: 6, Float: points}}
}

func (s *server) newFigure(x, z float64) *figure {
	s.entities++
	return &figure{server: s, id: s.entities, tick: 1, x: x, y: float64(surface(floor(x), floor(z)) + 1), z: z, health: fullHealth}
}

// spawn shows the figure as a mob.
func (f *figure) spawn(kind uint8, points float32, more ...packet.MetadataEntry) *figure {
	f.health = points
	f.broadcast(nil, f.tick, &packet.SpawnEntityLiving{
		EntityID: f.id, Type: kind, X: fixed(f.x), Y: fixed(f.y), Z: fixed(f.z), Metadata: append(health(points), more...),
	})
	return f
}

// launch adds an object at the figure's tick.
func (f *figure) launch(kind int8, x, y, z float64) *figure {
	object := f.newFigure(x, z)
	object.tick, object.y, object.yaw = f.tick, y, f.yaw
	f.broadcast(nil, f.tick, &packet.SpawnEntity{EntityID: object.id, Type: kind, X: fixed(x), Y: fixed(y), Z: fixed(z), Yaw: angle(f.yaw)})
	return object
}

// drop leaves an item on the ground.
func (f *figure) drop(id int16, x, z float64) *figure {
	const itemObject, itemKey = 2, 10
	dropped := f.launch(itemObject, x, f.y, z)
	dropped.show(&packet.EntityMetadata{EntityID: dropped.id, Metadata: packet.Metadata{{Type: packet.MetadataSlot, Key: itemKey, Item: item(id)}}})
	return dropped
}

// show tells the players who see the figure.
func (f *figure) show(bodies ...wire.Layout) { f.broadcast(f, f.tick, bodies...) }

// own puts packets on the figure's own connection, if it has one.
func (f *figure) own(bodies ...wire.Layout) {
	if f.name != "" {
		f.send(f, f.tick, bodies...)
	}
}

func (f *figure) report() {
	f.own(&packet.ClientPositionLook{X: f.x, Y: f.y, Z: f.z, Yaw: float32(f.yaw), Pitch: float32(f.pitch), OnGround: f.y == math.Floor(f.y)})
}

// move takes one tick. Places are rounded, so that every machine writes the same.
func (f *figure) move(x, y, z float64) {
	const grain = 256
	x, y, z = math.Round(x*grain)/grain, math.Round(y*grain)/grain, math.Round(z*grain)/grain
	f.tick++
	f.show(&packet.EntityMoveLook{
		EntityID: f.id, DX: int8(fixed(x) - fixed(f.x)), DY: int8(fixed(y) - fixed(f.y)), DZ: int8(fixed(z) - fixed(f.z)),
		Yaw: angle(f.yaw), Pitch: angle(f.pitch), OnGround: y == math.Floor(y),
	})
	f.x, f.y, f.z = x, y, z
	f.report()
}

// steer turns a little towards a direction, and reports whether it has got there.
func (f *figure) steer(dx, dy, dz float64) bool {
	const degrees, quickest = 180 / math.Pi, 24
	turn := math.Round(math.Remainder(math.Atan2(-dx, dz)*degrees-f.yaw, 360))
	tilt := math.Round(math.Atan2(-dy, math.Hypot(dx, dz))*degrees - f.pitch)
	f.yaw, f.pitch = f.yaw+min(max(turn, -quickest), quickest), f.pitch+min(max(tilt, -quickest), quickest)
	if turn != 0 {
		f.broadcast(f, f.tick+1, &packet.EntityHeadRotation{EntityID: f.id, HeadYaw: angle(f.yaw)})
	}
	return max(turn, -turn, tilt, -tilt) <= quickest
}

func (f *figure) lookAt(x, y, z float64) *figure {
	for done := false; !done; {
		done = f.steer(x-f.x, y-f.y-eyeHeight, z-f.z)
		f.move(f.x, f.y, f.z)
	}
	return f
}

func (f *figure) face(other *figure) *figure { return f.lookAt(other.x, other.y+eyeHeight, other.z) }

// until stands still up to a time in seconds, unless that has passed.
func (f *figure) until(seconds float64) *figure {
	for float64(f.tick) < seconds*second {
		f.tick++
		if f.tick%second == 0 || float64(f.tick+1) > seconds*second {
			f.move(f.x, f.y, f.z)
		}
	}
	return f
}

func (f *figure) wait(ticks int) *figure { return f.until(float64(f.tick+ticks) / second) }

// goTo goes straight to a place, up and down the steps on its way.
func (f *figure) goTo(x, z, speed float64) *figure {
	f.setPace(speed, true)
	for left := math.Hypot(x-f.x, z-f.z); left > speed; left -= speed {
		dx, dz := (x-f.x)/left, (z-f.z)/left
		ground := max(
			f.land.floorUnder(floor(f.x), floor(f.y), floor(f.z)), f.land.floorUnder(floor(f.x+dx*0.7), floor(f.y), floor(f.z+dz*0.7)),
		)
		f.steer(dx, -0.1, dz)
		f.move(f.x+dx*speed, f.y+min(max(float64(ground)-f.y, -0.375), 0.375), f.z+dz*speed)
	}
	f.setPace(speed, false)
	return f
}

// setPace starts or stops sneaking or sprinting, if the speed is that of either.
func (f *figure) setPace(speed float64, starts bool) {
	action, bits := int32(0), int32(0x02)
	if speed == sprint {
		action, bits = 3, 0x08
	} else if speed != sneak {
		return
	}
	if !starts {
		action, bits = action+1, 0
	}
	f.own(&packet.ClientEntityAction{EntityID: f.id, ActionID: action})
	f.show(&packet.EntityMetadata{EntityID: f.id, Metadata: flags(bits)})
}

func (f *figure) jump() *figure {
	for _, rise := range [...]float64{27, 21, 16, 10, 5, 0, -5, -10, -16, -21, -27} {
		f.move(f.x, f.y+rise/64, f.z)
	}
	return f
}

func (f *figure) say(text string) *figure {
	f.own(&packet.ClientChat{Message: wire.NewText(text)})
	f.broadcast(nil, f.tick, &packet.Chat{Message: wire.NewText(chat.Of("<" + f.name + "> " + text))})
	return f
}

// hold takes an item of the hotbar in hand.
func (f *figure) hold(id int16) *figure {
	if place := slices.IndexFunc(f.hotbar, func(s packet.Slot) bool { return s.BlockID == id }); place != f.held {
		f.held = place
		f.own(&packet.ClientHeldItemSlot{SlotID: int16(place)})
		f.show(&packet.EntityEquipment{EntityID: f.id, Item: f.hotbar[place]})
	}
	return f
}

func (f *figure) swing() *figure {
	f.own(&packet.ClientArmAnimation{})
	f.show(&packet.Animation{EntityID: f.id})
	return f
}

func location(x, y, z int) packet.Location {
	return packet.Location{X: int32(x), Y: int32(y), Z: int32(z)}
}

func (f *figure) setBlock(x, y, z int, block uint16) {
	*f.land.at(x, y, z) = block
	f.broadcast(nil, f.tick, &packet.BlockChange{Location: location(x, y, z), Type: int32(block)})
}

// faces are the ways that a block's sides point, by their numbers.
var faces = [...][3]int{{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}}

// place clicks on a neighbour of the place.
func (f *figure) place(x, y, z int, block uint16) *figure {
	f.hold(stack(block).BlockID).lookAt(float64(x)+0.5, float64(y)+0.5, float64(z)+0.5)
	click := &packet.ClientBlockPlace{Location: location(x, y-1, z), Direction: 1, HeldItem: stack(block), CursorX: 8, CursorY: 8, CursorZ: 8}
	for face, way := range faces {
		if !isSolid(*f.land.at(x, y-1, z)) && isSolid(*f.land.at(x-way[0], y-way[1], z-way[2])) {
			click.Location, click.Direction = location(x-way[0], y-way[1], z-way[2]), int8(face)
		}
	}
	f.own(click)
	f.swing().setBlock(x, y, z, block)
	return f.wait(4)
}

// dig breaks a block from the east.
func (f *figure) dig(x, y, z int) *figure {
	const started, finished, east = 0, 2, 5
	f.lookAt(float64(x)+1, float64(y)+0.5, float64(z)+0.5).own(&packet.ClientBlockDig{Status: started, Location: location(x, y, z), Face: east})
	for range 3 {
		f.swing().wait(6)
	}
	f.own(&packet.ClientBlockDig{Status: finished, Location: location(x, y, z), Face: east})
	f.setBlock(x, y, z, air)
	return f.wait(4)
}

// collect picks up an item or an orb.
func (f *figure) collect(thing *figure) *figure {
	f.broadcast(nil, f.tick, &packet.Collect{CollectedEntityID: thing.id, CollectorEntityID: f.id}, &packet.EntityDestroy{EntityIDs: []int32{thing.id}})
	return f
}

// attack hits another figure, whose part must be written up to about now.
func (f *figure) attack(target *figure, damage float32) *figure {
	f.lookAt(target.x, target.y+1.2, target.z).swing().own(&packet.ClientUseEntity{Target: target.id, Mouse: 1})
	target.suffer(f, damage)
	return f
}

// suffer loses health, and is knocked away from the cause.
func (f *figure) suffer(from *figure, damage float32) {
	const hurt, dead = 2, 3
	f.wait(from.tick - f.tick)
	f.health = max(f.health-damage, 0)
	f.broadcast(nil, f.tick, &packet.EntityStatus{EntityID: f.id, EntityStatus: hurt})
	f.show(&packet.EntityMetadata{EntityID: f.id, Metadata: health(f.health)})
	f.own(&packet.UpdateHealth{Health: f.health, Food: 20, FoodSaturation: 5})
	if f.health == 0 {
		f.show(&packet.EntityStatus{EntityID: f.id, EntityStatus: dead})
		return
	}
	push := 0.15 / math.Hypot(f.x-from.x, f.z-from.z)
	dx, dz := (f.x-from.x)*push, (f.z-from.z)*push
	for _, rise := range [...]float64{0.25, 0.125, 0, -0.125, -0.25} {
		f.move(f.x+dx, f.y+rise, f.z+dz)
	}
}
