package standin

import (
	"math"
	"strings"
	"time"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// world is what a character that enters is told, apart from the players.
type world struct {
	history    [][]byte
	objects    map[uint32]*message.Object // as they are now
	characters map[uint32][]byte          // the CREATE_OBJECT of each
	updates    map[[2]uint32]uint8        // the sequence of each object's property
}

type player struct {
	id          uint32
	name        string
	object      *message.Object
	arrived     bool // the client has said that its login is complete
	broadcastAt time.Time
}

func newWorld(options Options) world {
	w := world{objects: map[uint32]*message.Object{}, characters: map[uint32][]byte{}, updates: map[[2]uint32]uint8{}}
	for _, account := range options.Accounts {
		for _, c := range account.Characters {
			w.characters[c.ID] = Create(c.ID, c.Name, message.ItemTypeCreature, message.TraitPlayer|message.TraitAttackable, c.Position)
		}
	}
	for _, data := range options.World {
		if id, _ := message.Subject(data); message.Identify(data) == message.IDCreateObject && w.characters[id] != nil {
			w.characters[id] = data
		} else {
			w.note(data)
		}
	}
	return w
}

func (w *world) note(data []byte) {
	w.history = append(w.history, data)
	m, _ := new(message.Decoder).Decode(data, wire.ToClient)
	switch body := m.Body.(type) {
	case *message.Object:
		w.objects[body.ObjectID] = body
	case *message.DeleteObject:
		delete(w.objects, body.ObjectID)
	case *message.UpdatePosition:
		if object := w.objects[body.ObjectID]; object != nil {
			object.Physics.Position, object.Physics.PositionSequence = body.Position, body.PositionSequence
		}
	}
}

func (s *Server) eachPlayer(yield func(*session) bool) {
	for each := range s.eachSession {
		if each.player != nil && !yield(each) {
			return
		}
	}
}

func (s *Server) tellPlayers(data []byte) {
	for each := range s.eachPlayer {
		each.send(data)
	}
}

func (s *Server) playerWithID(id uint32) *session {
	return s.findSession(func(each *session) bool { return each.player != nil && each.player.id == id })
}

func (s *session) enterWorld(character Character) {
	world := &s.server.world
	object, _ := decode[*message.Object](world.characters[character.ID], wire.ToClient)
	s.server.tellPlayers(createObject(object))
	s.state, s.events, s.player = inWorld, 0, &player{id: character.ID, name: character.Name, object: object}
	s.send(playerDescription(character.Name), words(uint32(message.IDPlayerCreate), character.ID), createObject(object))
	s.send(world.history...)
	for _, data := range world.history { // which may tell of the character itself
		if moved, ok := decode[*message.UpdatePosition](data, wire.ToClient); ok && moved.ObjectID == character.ID {
			object.Physics.Position, object.Physics.PositionSequence = moved.Position, moved.PositionSequence
		}
	}
	for other := range s.server.eachPlayer {
		if other != s {
			s.send(createObject(other.player.object))
		}
	}
}

func (s *session) handleInWorld(id message.ID, data []byte) {
	pingRequest, pingResponse := message.IDOf(message.Action, 0x01E9), message.IDOf(message.Event, 0x01EA)
	switch id {
	case message.IDLoginComplete:
		s.player.arrived = true
	case message.IDAutonomousPosition, message.IDMoveToState:
		if move, ok := decodeFrom[*message.Move](s, data); ok {
			s.move(move.Position, id == message.IDAutonomousPosition)
		}
	case message.IDTalk, message.IDTell, message.IDTalkDirect:
		if chat, ok := decodeFrom[*message.Chat](s, data); ok {
			s.chat(id, chat)
		}
	case pingRequest:
		s.send(gameEvent(pingResponse))
	case message.IDLogOff:
		s.startLogOff()
	}
}

// move takes a client's word for where it is. Others hear of a MOVE_TO_STATE's position at most once a second.
func (s *session) move(to message.Position, autonomous bool) {
	const longestStep = 50
	physics := &s.player.object.Physics
	from := physics.Position
	east, north := landblocksBetween(from, to)
	switch {
	case !s.player.arrived:
		s.server.violate("the character moved before LOGIN_COMPLETE")
	case !to.IsIndoors() && !isInItsCell(to):
		s.server.violate("position %v is not in cell %08X", to.Origin, to.Cell)
	case distance(from, to) > longestStep && max(math.Abs(east), math.Abs(north)) > 1,
		from.IsIndoors() && to.IsIndoors() && from.Cell>>16 != to.Cell>>16:
		s.server.violate("the character cannot get from cell %08X to %08X in one step", from.Cell, to.Cell)
	default:
		physics.Position = to
		physics.PositionSequence++
		if autonomous || time.Since(s.player.broadcastAt) >= time.Second {
			s.player.broadcastAt = time.Now()
			s.server.tellPlayers(updatePosition(s.player.object))
		} else {
			s.send(updatePosition(s.player.object))
		}
	}
}

func isInItsCell(p message.Position) bool {
	const cellSize, cellsPerSide, slack = 24, 8, 0.01
	index := int(p.Cell&0xFFFF) - 1
	within := func(at float32, cell int) bool {
		return math.Abs(float64(at)-(float64(cell)+0.5)*cellSize) <= cellSize/2+slack
	}
	return index >= 0 && index < cellsPerSide*cellsPerSide && within(p.Origin[0], index/cellsPerSide) && within(p.Origin[1], index%cellsPerSide)
}

func landblocksBetween(a, b message.Position) (east, north float64) {
	return float64(b.Cell>>24) - float64(a.Cell>>24), float64(b.Cell>>16&0xFF) - float64(a.Cell>>16&0xFF)
}

func distance(a, b message.Position) float64 {
	east, north := landblocksBetween(a, b)
	return math.Hypot(east*message.LandblockSide+float64(b.Origin[0]-a.Origin[0]), north*message.LandblockSide+float64(b.Origin[1]-a.Origin[1]))
}

// The types of chat.
const (
	speech       = 2
	tell         = 3
	outgoingTell = 4
)

func (s *session) chat(id message.ID, chat *message.Chat) {
	line := chat.Text.Value
	if strings.ContainsFunc(line+chat.TargetName.Value, func(r rune) bool { return r > '~' }) {
		s.server.violate("%q is not ASCII, and ACE reads a client's text as UTF-8", line)
	}
	switch id {
	case message.IDTalk:
		s.server.speak(s.player.object, line)
	case message.IDTalkDirect:
		s.tell(s.server.playerWithID(chat.TargetID), line)
	default:
		name := strings.TrimPrefix(strings.TrimSpace(chat.TargetName.Value), "+")
		s.tell(s.server.findSession(func(each *session) bool {
			return each.player != nil && strings.EqualFold(strings.TrimPrefix(each.player.name, "+"), name)
		}), line)
	}
}

// speak is heard nearby, and by the speaker too.
func (s *Server) speak(speaker *message.Object, line string) {
	const earshot = 96
	for each := range s.eachPlayer {
		if distance(speaker.Physics.Position, each.player.object.Physics.Position) <= earshot {
			each.send(encode(message.IDHearSpeech, func(m *message.Chat) {
				m.Text, m.SenderName, m.SenderID, m.Type = text(line), speaker.Weenie.Name, speaker.ObjectID, speech
			}))
		}
	}
}

func (s *session) tell(target *session, line string) {
	const characterNotAvailable = 0x052B
	if target == nil {
		s.send(gameEvent(message.IDOf(message.Event, 0x028A), characterNotAvailable)) // WEENIE_ERROR
		return
	}
	if target != s {
		s.send(encode(message.IDServerMessage, func(m *message.Chat) {
			m.Text, m.Type = text("You tell "+target.player.name+`, "`+line+`"`), outgoingTell
		}))
	}
	target.send(encode(message.IDHearTell, func(m *message.Chat) {
		m.Text, m.SenderName, m.SenderID, m.TargetID, m.Type = text(line), text(s.player.name), s.player.id, target.player.id, tell
	}))
}

func (s *session) startLogOff() {
	if s.loggedOffAt.IsZero() {
		s.loggedOffAt = time.Now().Add(s.server.timing.LogOff)
	}
}

func (s *session) finishLogOff() {
	s.leaveWorld()
	s.state, s.loggedOffAt = choosingCharacter, time.Time{}
	s.send(words(uint32(message.IDLogOff)))
	s.sendCharacterList()
}

func (s *session) leaveWorld() {
	if left := s.player; left != nil {
		s.player = nil
		s.server.tellPlayers(deleteObject(left.object))
	}
}
