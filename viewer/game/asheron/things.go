package asheron

import (
	"brickshark/decode/asheron/message"
	"brickshark/world3d"
)

// session is what one client has been told.
type session struct {
	*gathered
	number     uint32
	server     *server
	connection int
	things     map[uint32]*thing
	inView     map[area]map[*thing]bool // those with a place
	route      []whereabouts            // never empty

	own       *thing // the character being played, or nil
	turns     []turn
	visit     int  // own's latest, in the scene's
	stayed    int  // the latest visit that has a world
	located   bool // that has its place
	entering  bool // own is about to be created, which will say in which world it is
	announced bool // a record that an excerpt can carry has said who own is

	sawEntry     bool                // so every object's creation was seen
	deletedEarly map[uint32]deletion // objects whose creation has yet to be retransmitted
}

// world is where the client is, or was last.
func (s *session) world() *world3d.World { return s.route[len(s.route)-1].world }

type deletion struct {
	instance uint16
	time     int64
}

// A lost packet is sent again within this time.
const retransmitted = 5_000_000

// thing is an object as one session knows it, with what is needed to tell old news of it from new.
type thing struct {
	object *object
	in     *session
	counters
	placed  bool // it is in inView, under area
	listed  bool // it is among its object's views
	counted bool // its counters are known
	deleted bool
	area    area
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

// in is the same moment in another session.
func (m *moment) in(other *session) *moment { return &moment{other, m.index, m.time} }

func isWanted(id message.ID) bool {
	switch id {
	case message.IDCreateObject, message.IDUpdateObject, message.IDDeleteObject, message.IDPickupEvent, message.IDParentEvent,
		message.IDUpdatePosition, message.IDPositionAndMovement, message.IDAutonomousPosition, message.IDMoveToState, message.IDJump,
		message.IDCharacterList, message.IDEnterWorld, message.IDPlayerCreate, message.IDLogOff, message.IDDisconnect,
		message.IDNetErrorDisconnect, message.IDHearSpeech, message.IDHearRangedSpeech, message.IDHearEmote, message.IDHearSoulEmote:
		return true
	}
	return false
}

// apply returns the thing that a message places or changes, or nil.
func (m *moment) apply(decoded *message.Message, fromClient bool) *thing {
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
	case *message.EnterWorld:
		m.entering = m.own == nil
	case *message.PlayerCreate:
		m.entering = m.entering || m.own == nil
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

// thing makes one at its first mention, since a capture that starts in mid-play never sees most of them created.
func (m *moment) thing(id uint32) *thing {
	if m.things[id] == nil {
		m.things[id] = &thing{object: m.object(id), in: m.session}
	}
	return m.things[id]
}

func (m *moment) create(object *message.Object) *thing {
	t, name := m.thing(object.ObjectID), object.Weenie.Name.Value
	m.name(object.ObjectID, name)
	m.locate(t, object)
	if t == m.own {
		m.entering = false
	}
	m.show(t.object)
	a := t.object.actor
	a.Name, a.Template = name, int32(object.Weenie.ClassID.Value)
	if object.Physics.Scale > 0 {
		a.Scale = figureScale * object.Physics.Scale
	}
	if a.Player == nil {
		a.Kind = kindOf(&object.Weenie)
	}
	return t
}

// locate puts a thing where its creation says.
func (m *moment) locate(t *thing, object *message.Object) {
	physics := &object.Physics
	// An object that was out of view may have been loaded anew, with its counters.
	t.counted, t.deleted = t.placed, false
	if early, found := m.deletedEarly[object.ObjectID]; found {
		delete(m.deletedEarly, object.ObjectID)
		if early.instance == physics.InstanceSequence && m.time-early.time < retransmitted {
			t.instance, t.deleted = early.instance, true
			m.show(t.object)
			m.remove(t)
			return
		}
	}
	if physics.Flags&(message.PhysicsHasPosition|message.PhysicsHasParent) == message.PhysicsHasPosition {
		m.report(t, &physics.Position, counters{physics.InstanceSequence, physics.PositionSequence, physics.TeleportSequence})
		return
	}
	// What a creature wields has its wielder's place.
	if wielder := m.server.objects[physics.ParentID]; wielder != nil && wielder.actor != nil && t.object.actor == nil {
		m.bring(t.object, wielder.actor.World)
	}
	t.instance = physics.InstanceSequence
	m.carry(object.ObjectID)
}

func (m *moment) delete(d *message.DeleteObject) *thing {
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
func (m *moment) report(t *thing, at *message.Position, now counters) (isNews bool) {
	if t.counted && (older(now.instance, t.instance) || now.instance == t.instance && older(now.position, t.position)) {
		return false
	}
	t.counted, t.deleted, t.counters = true, false, now
	o := t.object
	if m.isEcho(o, now) {
		if (area{block: landblockOf(at), dungeon: o.area.dungeon}).sees(o.area) {
			m.watch(t, at, false)
		}
		return true
	}
	jump := now.instance != o.instance || now.teleport != o.teleport
	o.counters, o.toldAt, o.toldIn = now, m.time, m.session
	if o.playedIn == nil || jump || o.watchers == 0 || m.time-o.claimedAt >= claimOutweighsServer {
		m.place(t, at, jump, false)
	} else {
		m.watch(t, at, false)
	}
	return true
}

// watch puts a thing in the session's view, where its object now is.
func (m *moment) watch(t *thing, at *message.Position, jump bool) {
	o := t.object
	crossed := !t.placed || t.area != o.area
	if crossed {
		t.unplace()
		if m.inView[o.area] == nil {
			m.inView[o.area] = map[*thing]bool{}
		}
		m.inView[o.area][t], t.placed, t.area = true, true, o.area
		o.watchers++
	}
	if !t.listed {
		t.listed, o.views = true, append(o.views, t)
	}
	if t == m.own {
		m.arrive(at, jump, crossed)
	}
}

func (t *thing) unplace() {
	if t.placed {
		delete(t.in.inView[t.area], t)
		t.placed = false
		t.object.watchers--
	}
}

// carry takes a thing that is now in a hand or a pack off the ground.
func (m *moment) carry(id uint32) *thing {
	t := m.thing(id)
	if t.placed {
		m.remove(t)
	}
	return t
}

func (m *moment) remove(t *thing) *thing {
	t.unplace()
	m.vanish(t.object)
	return t
}

// forget ends what the client has left behind. Servers delete nothing that merely goes out of range.
func (m *moment) forget(isKept func(area) bool) {
	for in, things := range m.inView {
		if isKept(in) {
			continue
		}
		for t := range things {
			m.remove(t)
		}
		delete(m.inView, in)
	}
}
