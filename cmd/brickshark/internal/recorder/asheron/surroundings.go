package asheron

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
)

// maxSurroundings bounds the bytes that are kept of one client's objects, counting objectCost more for each.
const (
	maxSurroundings = 4 << 20
	objectCost      = 512
)

// surroundings is what a client in the world holds: the messages that describe each object, and say where it is.
type surroundings struct {
	own     uint32
	entry   *bundle.Record // the PLAYER_CREATE
	claim   *bundle.Record // the client's last word on its place, unless it was teleported since
	block   uint16         // own's landblock
	objects map[uint32]*object
	created int
	size    int
}

type object struct {
	number      int
	description bundle.Record
	move        bundle.Record // since then; it may have no Data

	instance, position, teleport uint16 // its counters
	block                        uint16 // or 0 if it is carried
	holder                       uint32
}

func newSurroundings(own uint32) *surroundings {
	return &surroundings{own: own, objects: map[uint32]*object{}}
}

// note reports false if there is no room for a message.
func (s *surroundings) note(m *message.Message, record *bundle.Record) bool {
	if record.FromClient() {
		if move, is := m.Body.(*message.Move); is {
			s.claim = new(keep(record))
			s.arriveIn(move.Position.Cell)
		}
		return true
	}
	switch body := m.Body.(type) {
	case *message.PlayerCreate:
		s.entry = new(keep(record))
	case *message.Object:
		return s.describe(body, record)
	case *message.DeleteObject:
		if o := s.objects[body.ObjectID]; o != nil && !isOlder(body.InstanceSequence, o.instance) {
			s.remove(body.ObjectID)
		}
	case *message.UpdatePosition:
		o := s.move(body.ObjectID, body.PositionSequence, record)
		if o == nil {
			break
		}
		o.block, o.holder = uint16(body.Position.Cell>>16), 0
		if body.ObjectID == s.own && body.TeleportSequence != o.teleport {
			s.claim, o.teleport = nil, body.TeleportSequence
			s.arriveIn(body.Position.Cell)
		}
	case *message.PickupEvent:
		if o := s.move(body.ObjectID, body.PositionSequence, record); o != nil {
			o.block = 0
		}
	case *message.ParentEvent:
		if o := s.move(body.ChildID, body.ChildPositionSequence, record); o != nil {
			o.block, o.holder = 0, body.ParentID
		}
	}
	if id, isAbout := message.Subject(record.Data); isAbout && m.ID == message.IDInventoryRemoveObject {
		s.remove(id)
	}
	return true
}

// isOlder compares counters that wrap.
func isOlder(a, b uint16) bool { return int16(a-b) < 0 }

func (s *surroundings) describe(body *message.Object, record *bundle.Record) bool {
	s.remove(body.ObjectID)
	if s.size+len(record.Data)+objectCost > maxSurroundings {
		return false
	}
	physics := &body.Physics
	s.created, s.size = s.created+1, s.size+len(record.Data)+objectCost
	o := &object{
		number: s.created, description: keep(record), holder: max(body.Weenie.WielderID, body.Weenie.ContainerID),
		instance: physics.InstanceSequence, position: physics.PositionSequence, teleport: physics.TeleportSequence,
	}
	if physics.Flags&(message.PhysicsHasPosition|message.PhysicsHasParent) == message.PhysicsHasPosition {
		o.block = uint16(physics.Position.Cell >> 16)
	}
	s.objects[body.ObjectID] = o
	return true
}

func (s *surroundings) remove(id uint32) {
	if o := s.objects[id]; o != nil {
		s.size -= len(o.description.Data) + objectCost
		delete(s.objects, id)
	}
}

// move is nil for an unknown object, and for old news that was sent again.
func (s *surroundings) move(id uint32, position uint16, record *bundle.Record) *object {
	o := s.objects[id]
	if o == nil || isOlder(position, o.position) {
		return nil
	}
	o.move, o.position = keep(record), position
	return o
}

// arriveIn forgets what is more than a landblock away, with all that it holds. Servers do not delete those.
func (s *surroundings) arriveIn(cell uint32) {
	block := uint16(cell >> 16)
	if block == s.block {
		return
	}
	s.block = block
	isFar := func(a, b uint16) bool { return max(a, b)-min(a, b) > 1 }
	for id, o := range s.objects {
		if id != s.own && o.block != 0 && (isFar(o.block>>8, block>>8) || isFar(o.block&0xFF, block&0xFF)) {
			s.remove(id)
		}
	}
	for id, o := range s.objects {
		if o.block == 0 && o.holder != 0 && o.holder != s.own && s.objects[o.holder] == nil {
			s.remove(id)
		}
	}
}

// records start with the player and its place, so that a reader keeps what is around it.
func (s *surroundings) records() (records []bundle.Record) {
	add := func(record *bundle.Record) {
		if record != nil && record.Data != nil {
			records = append(records, *record)
		}
	}
	add(s.entry)
	own := s.objects[s.own]
	if own != nil {
		add(&own.description)
		add(&own.move)
	}
	add(s.claim)
	for _, o := range slices.SortedFunc(maps.Values(s.objects), func(a, b *object) int { return a.number - b.number }) {
		if o != own {
			add(&o.description)
			add(&o.move)
		}
	}
	return records
}
