package minecraft

import (
	"math"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// tell takes a packet for which subjectOf names the entity.
func (m moment) tell(e *entity, id int32, body wire.Layout) {
	switch p := body.(type) {
	case *packet.EntityMetadata:
		m.describe(e, p.Metadata)
	case *packet.EntityEquipment:
		if p.Slot >= 0 && p.Slot < int16(world3d.SlotCount) {
			m.equip(e, world3d.Slot(p.Slot), itemIn(&p.Item), m.heard())
		}
	case *packet.Animation:
		const swing, hurt, leaveBed = 0, 1, 2
		switch p.Animation {
		case swing:
			m.gesture(e, world3d.Swing, m.heard())
		case hurt:
			m.gesture(e, world3d.Flinch, m.heard())
		case leaveBed:
			m.sleep(e, 0)
		}
	case *packet.EntityStatus:
		const hurt, dead = 2, 3
		switch p.EntityStatus {
		case hurt:
			m.gesture(e, world3d.Flinch, m.heard())
		case dead:
			m.die(e, nil)
		}
	case *packet.Bed:
		m.sleep(e, world3d.Sleeping)
	case *packet.AttachEntity:
		if !p.Leash && p.VehicleID == -1 {
			m.ride(e, nil)
		} else if !p.Leash {
			m.ride(e, m.entity(p.VehicleID))
		}
	case *packet.UpdateAttributes:
		for i := range p.Properties {
			if p.Properties[i].Key.Value == "generic.maxHealth" {
				m.setMaxHealth(e, total(&p.Properties[i]))
			}
		}
	case *packet.Collect:
		e.spent = e.person == nil
		m.forget(id)
	}
}

// total applies an attribute's modifiers, in the order of their operations.
func total(attribute *packet.Attribute) float64 {
	const add, multiplyBase = 0, 1
	base, share, factor := attribute.Value, 1.0, 1.0
	for _, modifier := range attribute.Modifiers {
		switch modifier.Operation {
		case add:
			base += modifier.Amount
		case multiplyBase:
			share += modifier.Amount
		default:
			factor *= 1 + modifier.Amount
		}
	}
	return base * share * factor
}

func (m moment) gesture(e *entity, gesture world3d.Gesture, from witness) {
	if e.isNews(m.time, from, news{what: gestured, number: int64(gesture)}) {
		e.Gesture(m.time, gesture)
	}
}

func (m moment) die(e, killer *entity) {
	if !e.isLiving() && e.spawnedAs != 0 || !e.isNews(m.time, m.heard(), news{what: died}) {
		return
	}
	deed := world3d.Deed{Time: m.time, Kind: world3d.Died}
	if killer != nil {
		deed.Other = killer.Actor
	}
	e.Do(deed)
	e.spent = e.person == nil
}

// points rounds up, as the game's hearts do.
func points(health float64) int32 {
	if !(health > 0) {
		return 0
	}
	return int32(math.Ceil(min(health, math.MaxInt32)))
}

func (m moment) setHealth(e *entity, health float32) {
	e.health, e.hasHealth = points(float64(health)), true
	if health <= 0 {
		m.die(e, nil)
	}
	e.SetVitals(m.time, world3d.Vitals{Health: e.health, MaxHealth: e.maxHealth})
}

func (m moment) setMaxHealth(e *entity, most float64) {
	e.maxHealth = points(most)
	if e.hasHealth {
		e.SetVitals(m.time, world3d.Vitals{Health: e.health, MaxHealth: e.maxHealth})
	}
}

func (e *entity) setStance(time int64, which, to world3d.Stance) {
	e.SetStance(time, e.StanceAt(world3d.Forever)&^which|to&which)
}

func (m moment) sleep(e *entity, to world3d.Stance) {
	if e.isNews(m.time, m.heard(), news{what: slept, number: int64(to)}) {
		e.setStance(m.time, world3d.Sleeping, to)
	}
}

// ownAction reads the action of entity_action.
func ownAction(action int32) (which world3d.Stance, starts bool) {
	const startSneaking, stopSneaking, startSprinting, stopSprinting = 0, 1, 3, 4
	switch action {
	case startSneaking, stopSneaking:
		return world3d.Sneaking, action == startSneaking
	case startSprinting, stopSprinting:
		return world3d.Sprinting, action == startSprinting
	}
	return 0, false
}

// act takes the player's own word, which some servers never pass on.
func (m moment) act(action int32) {
	which, starts := ownAction(action)
	m.own.saidByOwner |= which
	if starts {
		m.own.setStance(m.time, which, which)
	} else {
		m.own.setStance(m.time, which, 0)
	}
}

var stanceOfFlag = [...]world3d.Stance{0: world3d.Burning, 1: world3d.Sneaking, 3: world3d.Sprinting, 4: world3d.Using, 5: world3d.Invisible}

// describe takes what the scene shows of an entity's metadata.
func (m moment) describe(e *entity, metadata packet.Metadata) *entity {
	for i := range metadata {
		entry := &metadata[i]
		switch meaningOf(e.spawnedAs, entry).name {
		case "flags":
			m.setFlags(e, entry.Int)
		case "nameTag":
			if name := chat.WithoutFormatting(entry.Text.Value); name != "" && e.person == nil {
				e.Name = name
			}
		case "health":
			toldItself := e.owner != nil && e.owner.hasHealth
			if !toldItself && e.isNews(m.time, m.heard(), news{what: healthIs, number: int64(math.Float32bits(entry.Float))}) {
				m.setHealth(e, entry.Float)
			}
		case "item":
			e.contain(m.time, itemIn(&entry.Item))
		case "wool", "size":
			e.reshape(m.time, func(form *world3d.Form) { form.Variant = entry.Int })
		case "age":
			e.reshape(m.time, func(form *world3d.Form) { form.Young = entry.Int < 0 })
		case "child":
			e.reshape(m.time, func(form *world3d.Form) { form.Young = entry.Int != 0 })
		}
	}
	return e
}

func (m moment) setFlags(e *entity, flags int32) {
	var stance world3d.Stance
	for bit, flag := range stanceOfFlag {
		if flags&(1<<bit) != 0 {
			stance |= flag
		}
	}
	if e.isNews(m.time, m.heard(), news{what: stood, number: int64(stance)}) {
		e.setStance(m.time, ^(e.saidByOwner | world3d.Sleeping), stance)
	}
}

// contain says what a dropped item or falling block is, or what an item frame shows.
func (e *entity) contain(time int64, item world3d.Item) {
	e.reshape(time, func(form *world3d.Form) { form.Gear[world3d.InHand] = item })
	template := registry.ItemTemplate(int(item.ID), int(item.Variant))
	if template != 0 && (e.spawnedAs == registry.ObjectTemplate(droppedItem) || e.spawnedAs == registry.ObjectTemplate(fallingBlock)) {
		e.Template = template
	}
}
