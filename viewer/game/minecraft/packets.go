package minecraft

import (
	"brickshark/bundle"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/figures"
)

// apply returns the entity that a packet is about, or nil.
func (m moment) apply(body wire.Layout, record *bundle.Record) *entity {
	in := game.WorldOf(record)
	switch p := body.(type) {
	case *packet.LoginSuccess:
		uuid, _ := packet.ParseUUID(p.UUID.Value)
		m.logIn(uuid, p.Username.Value)
		return nil
	case *packet.ErplUnlisted:
		m.logIn(p.UUID, "")
	case *packet.ErplPlayer:
		m.logIn(p.UUID, p.Name.Value)
		m.id, m.knowsID, m.hasHealth = p.EntityID, true, true
		m.enter(in)
		m.teleport([3]float64{p.X, p.Y, p.Z}, p.Yaw, p.Pitch, 0)
		m.setHealth(m.own, float32(p.Health))
		return m.own
	case *packet.PlayLogin:
		m.leave(m.time)
		m.id, m.knowsID, m.over, m.inventory = p.EntityID, true, false, inventory{}
		m.enter(in)
		m.whole = true
		return m.comeToLife()
	}
	if in.Zone == 0 || m.over {
		return nil
	}
	_, respawns := body.(*packet.Respawn)
	if m.world == nil || m.world.ID != in {
		m.enter(in)
		m.whole = respawns
	}
	if respawns {
		return m.comeToLife()
	}
	if e, is := m.applyMove(body); is {
		return e
	} else if e := m.applySpawn(body); e != nil {
		return e
	} else if m.applyOwn(body) {
		return m.own
	}
	return m.applyNews(body)
}

func (m moment) logIn(uuid packet.UUID, name string) {
	switch {
	case m.world != nil:
		return
	case uuid != packet.UUID{}:
		m.person = m.personWith(uuid)
	case m.byName[name] != nil:
		m.person = m.byName[name]
	default:
		m.person = m.newPerson()
	}
	m.name(m.person, name)
}

func (m moment) comeToLife() *entity {
	m.awaitPlace()
	m.own.saidByOwner = 0
	m.own.SetStance(m.time, 0)
	m.own.Do(world3d.Deed{Time: m.time, Kind: world3d.Revived})
	return m.own
}

// applyMove takes the packets that make up most of a capture.
func (m moment) applyMove(body wire.Layout) (moved *entity, is bool) {
	switch p := body.(type) {
	case *packet.RelEntityMove:
		return m.change(p.EntityID, func(s *sighting) { s.step(p.DX, p.DY, p.DZ, p.OnGround) }), true
	case *packet.EntityMoveLook:
		return m.change(p.EntityID, func(s *sighting) {
			s.step(p.DX, p.DY, p.DZ, p.OnGround)
			s.yaw, s.pitch = p.Yaw, p.Pitch
		}), true
	case *packet.EntityLook:
		return m.change(p.EntityID, func(s *sighting) { s.yaw, s.pitch, s.footing = p.Yaw, p.Pitch, footingOf(p.OnGround) }), true
	case *packet.EntityHeadRotation:
		return m.change(p.EntityID, func(s *sighting) { s.head, s.turnsHead = p.HeadYaw, true }), true
	case *packet.EntityTeleport:
		if e := m.entity(p.EntityID); e != nil && m.sees[p.EntityID] == nil && (!m.whole || e == m.own) {
			m.see(p.EntityID, e)
		}
		return m.change(p.EntityID, func(s *sighting) {
			s.lost = s.lost || !s.placed && s.leader == nil && !s.isOutweighed(m.time)
			s.at, s.placed, s.yaw, s.pitch, s.footing = [3]int32{p.X, p.Y, p.Z}, true, p.Yaw, p.Pitch, footingOf(p.OnGround)
		}), true
	case *packet.ClientPosition:
		m.claim([3]float64{p.X, p.Y, p.Z}, p.OnGround)
	case *packet.ClientPositionLook:
		m.look(p.Yaw, p.Pitch)
		m.claim([3]float64{p.X, p.Y, p.Z}, p.OnGround)
	case *packet.ClientLook:
		m.look(p.Yaw, p.Pitch)
		m.turn(p.OnGround)
	case *packet.Position:
		m.teleport([3]float64{p.X, p.Y, p.Z}, p.Yaw, p.Pitch, uint8(p.Flags))
	default:
		return nil, false
	}
	return m.own, true
}

func (m moment) change(id int32, change func(*sighting)) *entity {
	e := m.entity(id)
	if s := m.sees[id]; s != nil {
		change(s)
		m.report(s)
	}
	return e
}

func (s *sighting) step(x, y, z int8, onGround bool) {
	s.at, s.footing = [3]int32{s.at[0] + int32(x), s.at[1] + int32(y), s.at[2] + int32(z)}, footingOf(onGround)
}

func (m moment) applySpawn(body wire.Layout) *entity {
	switch p := body.(type) {
	case *packet.NamedEntitySpawn:
		e := m.meet(p.EntityID, p.PlayerUUID)
		if e.owner == nil {
			e.Do(world3d.Deed{Time: m.time, Kind: world3d.Revived})
		}
		// This packet has no damage for the item, and some servers leave the item out.
		if held := itemOf(int(p.CurrentItem), 0); held.ID != e.FormAt(world3d.Forever).Gear[world3d.InHand].ID && e.holders == 0 {
			m.equip(e, world3d.InHand, held, m.heard())
		}
		m.appear(p.EntityID, e, sighting{at: [3]int32{p.X, p.Y, p.Z}, yaw: p.Yaw, pitch: p.Pitch})
		return m.describe(e, p.Metadata)
	case *packet.SpawnEntityLiving:
		e := m.spawnMob(p.EntityID, p.Type)
		m.appear(p.EntityID, e, sighting{at: [3]int32{p.X, p.Y, p.Z}, yaw: p.Yaw, pitch: p.Pitch, head: p.HeadPitch, turnsHead: true})
		return m.describe(e, p.Metadata)
	case *packet.SpawnEntity:
		e := m.spawnObject(p.EntityID, uint8(p.Type))
		if p.Type == fallingBlock {
			id, metadata := int(p.ObjectData&0xFFF), int(p.ObjectData>>12&15)
			e.contain(m.time, itemOf(id, registry.BlockVariant(id, metadata)))
		}
		return m.appear(p.EntityID, e, sighting{at: [3]int32{p.X, p.Y, p.Z}, yaw: p.Yaw, pitch: p.Pitch})
	case *packet.SpawnEntityPainting:
		const middle, quarterTurn = unitsPerBlock / 2, 64
		e, at := m.spawn(p.EntityID, registry.PaintingTemplate, world3d.KindProp, figures.Painting), p.Location
		e.Name = "Painting (" + p.Title.Value + ")"
		place := [3]int32{at.X*unitsPerBlock + middle, at.Y * unitsPerBlock, at.Z*unitsPerBlock + middle}
		return m.appear(p.EntityID, e, sighting{at: place, yaw: int8(p.Direction * quarterTurn)})
	case *packet.SpawnEntityExperienceOrb:
		e := m.spawn(p.EntityID, registry.OrbTemplate, world3d.KindItem, figures.Orb)
		return m.appear(p.EntityID, e, sighting{at: [3]int32{p.X, p.Y, p.Z}})
	case *packet.SpawnEntityWeather:
		// No packet ends it.
		e := m.spawn(p.EntityID, registry.LightningTemplate, world3d.KindProp, figures.Lightning)
		m.appear(p.EntityID, e, sighting{at: [3]int32{p.X, p.Y, p.Z}})
		m.sees[p.EntityID].release(m.time + second/2)
		delete(m.sees, p.EntityID)
		return e
	}
	return nil
}

func (m moment) appear(id int32, e *entity, as sighting) *entity {
	if e.holders == 0 && e.person == nil {
		e.spent = false
	}
	s := m.see(id, e)
	as.entity, as.placed = e, true
	*s = as
	m.report(s)
	return e
}

// applyOwn takes the packets that are about the client's own player without naming it, and reports whether this is one.
func (m moment) applyOwn(body wire.Layout) bool {
	v := &m.inventory
	switch p := body.(type) {
	case *packet.ClientArmAnimation:
		m.gesture(m.own, world3d.Swing, m.ownWord())
	case *packet.ClientEntityAction:
		m.learnID(p.EntityID)
		m.act(p.ActionID)
	case *packet.ClientChat:
		m.speak(p.Message.Value)
	case *packet.UpdateHealth:
		m.hasHealth = true
		m.setHealth(m.own, p.Health)
	case *packet.CombatEvent:
		if p.Event == packet.EntityDead {
			m.die(m.own, m.world.entities[p.EntityID])
		}
	case *packet.Experience:
	case *packet.GameStateChange:
		return p.Reason == changeOfGameMode
	case *packet.HeldItemSlot:
		v.hold(int(p.Slot))
	case *packet.ClientHeldItemSlot:
		v.hold(int(p.SlotID))
	case *packet.SetSlot:
		v.set(int(p.WindowID), int(p.Slot), itemIn(&p.Item))
	case *packet.ClientSetCreativeSlot:
		v.set(0, int(p.Slot), itemIn(&p.Item))
	case *packet.ClientBlockPlace:
		v.set(0, firstHotbar+v.held, itemIn(&p.HeldItem))
	case *packet.ClientWindowClick:
		v.click(int(p.WindowID), int(p.Slot), int(p.Mode), int(p.MouseButton), itemIn(&p.Item))
	case *packet.WindowItems:
		if p.WindowID != 0 {
			v.window, v.windowSize = int(p.WindowID), len(p.Items)
		}
		for i := range p.Items {
			v.set(int(p.WindowID), i, itemIn(&p.Items[i]))
		}
	default:
		return false
	}
	m.showGear()
	return true
}

const changeOfGameMode = 3

func itemIn(slot *packet.Slot) world3d.Item { return itemOf(int(slot.BlockID), int(slot.ItemDamage)) }

// applyNews takes all the rest.
func (m moment) applyNews(body wire.Layout) *entity {
	if id, is := subjectOf(body); is {
		e := m.entity(id)
		if e != nil {
			m.tell(e, id, body)
		}
		return e
	}
	switch p := body.(type) {
	case *packet.EntityDestroy:
		var only *entity
		for _, id := range p.EntityIDs {
			if s := m.sees[id]; len(p.EntityIDs) == 1 && s != nil {
				only = s.entity
			}
			m.forget(id)
		}
		return only
	case *packet.PlayerInfo:
		for i := range p.Data {
			switch p.Action {
			case packet.AddPlayer:
				m.list(p.Data[i].UUID, p.Data[i].Name.Value)
			case packet.RemovePlayer:
				m.delist(p.Data[i].UUID)
			}
		}
	case *packet.Chat:
		const actionBar = 2
		if speaker, text, is := chat.Speech(p.Message.Value); is && p.Position != actionBar {
			m.hear(speaker, text)
		}
	case *packet.KickDisconnect:
		m.end(m.client, m.time)
	}
	return nil
}

// subjectOf is the entity that a packet names, unless it is one that spawns or moves it.
func subjectOf(body wire.Layout) (id int32, names bool) {
	switch p := body.(type) {
	case *packet.Entity:
		return p.EntityID, true
	case *packet.EntityVelocity:
		return p.EntityID, true
	case *packet.EntityMetadata:
		return p.EntityID, true
	case *packet.EntityEquipment:
		return p.EntityID, true
	case *packet.Animation:
		return p.EntityID, true
	case *packet.EntityStatus:
		return p.EntityID, true
	case *packet.AttachEntity:
		return p.EntityID, true
	case *packet.Bed:
		return p.EntityID, true
	case *packet.EntityEffect:
		return p.EntityID, true
	case *packet.RemoveEntityEffect:
		return p.EntityID, true
	case *packet.UpdateAttributes:
		return p.EntityID, true
	case *packet.UpdateEntityNBT:
		return p.EntityID, true
	case *packet.Collect:
		return p.CollectedEntityID, true
	case *packet.ClientUseEntity:
		return p.Target, true
	}
	return 0, false
}
