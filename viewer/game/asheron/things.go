package asheron

import (
	"fmt"

	"brickshark/decode/asheron/message"
	"brickshark/world3d"
)

// session is what one client has been told.
type session struct {
	*reading
	world      *world3d.World
	connection int
	things     map[uint32]*thing
	inView     map[landblock]map[*thing]bool // those with a place

	own       *thing // the character being played, or nil
	turns     []turn
	visit     int  // own's latest, in the scene's
	located   bool // that has its place
	lastClaim int64
	announced bool // a record that an excerpt can carry has said who own is

	sawEntry     bool                // so every object's creation was seen
	deletedEarly map[uint32]deletion // objects whose creation has yet to be retransmitted
}

type deletion struct {
	instance uint16
	time     int64
}

// A lost packet is sent again within this time.
const retransmitted = 5_000_000

// thing is an object, and what is needed to tell old news of it from new.
type thing struct {
	*world3d.Actor
	counters
	placed  bool // it is in inView
	counted bool // its counters are known
	deleted bool
	walks   bool // it is among the scene's walkers
	block   landblock
}

// counters wrap, and go up with each new life, position and teleport.
type counters struct{ instance, position, teleport uint16 }

func older(a, b uint16) bool { return int16(a-b) < 0 }

// moment is a record of a session.
type moment struct {
	*session
	index int
	time  int64
}

var wanted = map[message.ID]bool{
	message.IDCreateObject: true, message.IDUpdateObject: true, message.IDDeleteObject: true, message.IDPickupEvent: true,
	message.IDParentEvent: true, message.IDUpdatePosition: true, message.IDPositionAndMovement: true,
	message.IDAutonomousPosition: true, message.IDMoveToState: true, message.IDJump: true,
	message.IDPlayerCreate: true, message.IDCharacterList: true, message.IDLogOff: true, message.IDDisconnect: true,
	message.IDNetErrorDisconnect: true,
	message.IDHearSpeech:         true, message.IDHearRangedSpeech: true, message.IDHearEmote: true, message.IDHearSoulEmote: true,
}

// apply returns the thing that a message places or changes, or nil.
func (m moment) apply(decoded *message.Message, fromClient bool) *thing {
	switch body := decoded.Body.(type) {
	case *message.Move:
		return m.claim(&body.Position, body.TeleportSequence)
	case *message.Jump:
		if body.HasPosition {
			return m.claim(&body.Position, body.TeleportSequence)
		}
	case *message.Object:
		return m.create(body)
	case *message.UpdatePosition:
		t := m.thing(body.ObjectID)
		if t.deleted && !older(t.instance, body.InstanceSequence) ||
			!m.report(t, &body.Position, counters{body.InstanceSequence, body.PositionSequence, body.TeleportSequence}) {
			return nil
		}
		return t
	case *message.DeleteObject:
		return m.delete(body)
	case *message.PickupEvent:
		return m.carry(body.ObjectID)
	case *message.ParentEvent:
		return m.carry(body.ChildID)
	case *message.PlayerCreate:
		m.play(body.CharacterID)
		m.announced, m.sawEntry = true, true
		return m.own
	case *message.CharacterList:
		for i := range body.Characters {
			m.name(body.Characters[i].CharacterID, body.Characters[i].Name.Value)
		}
	case *message.Chat:
		m.hear(body)
	default:
		// A client that asks to log off plays on until the server agrees.
		if decoded.ID == message.IDDisconnect || !fromClient {
			m.leave()
		}
	}
	return nil
}

// The scene's figures are over four units tall. At this they are a little larger than the game's people, in metres.
const figureScale = 0.6

// thing makes one at its first mention, since a capture that starts in mid-play never sees most of them created.
func (m moment) thing(id uint32) *thing {
	t := m.things[id]
	if t == nil {
		t = &thing{Actor: &world3d.Actor{
			Number: int32(len(m.scene.Actors)), ID: int64(id), Kind: world3d.KindItem,
			Scale: figureScale, World: m.world, Spans: []world3d.Span{{From: m.time, To: world3d.Forever}},
		}}
		m.things[id], m.scene.Actors, m.world.Actors = t, append(m.scene.Actors, t.Actor), append(m.world.Actors, t.Actor)
		t.Name = fmt.Sprint("Object ", id)
		if message.IsCharacter(id) {
			m.meet(t)
		}
	}
	return t
}

func (m moment) create(object *message.Object) *thing {
	t, physics := m.thing(object.ObjectID), &object.Physics
	// An object that was out of view may have been loaded anew, with its counters.
	t.counted, t.deleted = t.placed, false
	t.Name, t.Template = object.Weenie.Name.Value, int32(object.Weenie.ClassID.Value)
	if physics.Scale > 0 {
		t.Scale = figureScale * physics.Scale
	}
	if t.Player != nil {
		m.name(object.ObjectID, t.Name)
	} else {
		t.Kind = kindOf(&object.Weenie)
	}
	if early, found := m.deletedEarly[object.ObjectID]; found {
		delete(m.deletedEarly, object.ObjectID)
		if early.instance == physics.InstanceSequence && m.time-early.time < retransmitted {
			t.instance, t.deleted = early.instance, true
			return m.remove(t)
		}
	}
	// What a creature wields has its wielder's place.
	if physics.Flags&(message.PhysicsHasPosition|message.PhysicsHasParent) != message.PhysicsHasPosition {
		t.instance = physics.InstanceSequence
		return m.carry(object.ObjectID)
	}
	m.report(t, &physics.Position, counters{physics.InstanceSequence, physics.PositionSequence, physics.TeleportSequence})
	return t
}

func (m moment) delete(d *message.DeleteObject) *thing {
	t := m.things[d.ObjectID]
	if t == nil && m.sawEntry {
		m.deletedEarly[d.ObjectID] = deletion{d.InstanceSequence, m.time}
	}
	if t == nil || t.counted && older(d.InstanceSequence, t.instance) {
		return nil
	}
	t.instance, t.deleted = d.InstanceSequence, true
	return m.remove(t)
}

func kindOf(weenie *message.Weenie) world3d.Kind {
	switch is := func(trait uint32) bool { return weenie.Traits&trait != 0 }; {
	case is(message.TraitPortal):
		return world3d.KindPortal
	case is(message.TraitDoor):
		return world3d.KindDoor
	case weenie.ItemType&message.ItemTypeCreature != 0 && is(message.TraitAttackable) && !is(message.TraitVendor):
		return world3d.KindEnemy
	case weenie.ItemType&message.ItemTypeCreature != 0:
		return world3d.KindNPC
	case is(message.TraitStuck):
		return world3d.KindProp
	}
	return world3d.KindItem
}

// The server repeats a player's claim a moment later. Drawing both would make the figure stutter.
const claimOutweighsServer = 1_000_000

// report takes the server's word on where a thing is, unless that is older than the last.
func (m moment) report(t *thing, at *message.Position, now counters) (isNews bool) {
	jump := now.instance != t.instance || now.teleport != t.teleport
	if t.counted && (older(now.instance, t.instance) || now.instance == t.instance && older(now.position, t.position)) {
		return false
	}
	t.counted, t.deleted = true, false
	t.counters = now
	if t != m.own || jump || !t.placed || m.time-m.lastClaim >= claimOutweighsServer {
		m.place(t, at, jump, false)
	}
	return true
}

func (m moment) place(t *thing, at *message.Position, jump, claimed bool) {
	sample := sampleAt(m.time, at)
	sample.Jump, sample.Claimed = jump || !t.placed, claimed
	t.Track = append(t.Track, sample)
	t.Touch()
	if t.Spans[len(t.Spans)-1].To != world3d.Forever {
		t.Spans = append(t.Spans, world3d.Span{From: m.time, To: world3d.Forever})
	}
	block := landblockOf(at)
	crossed := !t.placed || block != t.block
	if crossed {
		delete(m.inView[t.block], t)
		if m.inView[block] == nil {
			m.inView[block] = map[*thing]bool{}
		}
		m.inView[block][t], t.placed, t.block = true, true, block
	}
	if t == m.own {
		m.arrive(at, sample.Jump, crossed)
	}
}

// carry takes a thing that is now in a hand or a pack off the ground.
func (m moment) carry(id uint32) *thing {
	t := m.thing(id)
	if t.placed {
		m.remove(t)
	}
	return t
}

func (m moment) remove(t *thing) *thing {
	delete(m.inView[t.block], t)
	if last := &t.Spans[len(t.Spans)-1]; last.To == world3d.Forever {
		last.To = m.time
		t.Touch()
	}
	t.placed = false
	return t
}

// forget ends what the client has left behind. Servers delete nothing that merely goes out of range.
func (m moment) forget(isKept func(landblock) bool) {
	for block, things := range m.inView {
		if isKept(block) {
			continue
		}
		for t := range things {
			m.remove(t)
		}
		delete(m.inView, block)
	}
}
