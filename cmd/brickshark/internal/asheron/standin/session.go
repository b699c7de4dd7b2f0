package standin

import (
	"math"
	"math/rand/v2"
	"net/netip"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

type state uint8

const (
	awaitingLogin state = iota
	awaitingResponse
	choosingCharacter
	inWorld
	ending
)

func (s state) String() string {
	return [...]string{"before the login", "in the handshake", "at the character list", "in the world", "after the end"}[s]
}

type session struct {
	server   *Server
	id       int
	from, to netip.AddrPort // to is where the ConnectResponse came from
	state    state
	cookie   uint64
	starts   [2]uint32 // of the keystreams, by transport.Side
	offered  bool
	login    *login // while its password is being checked
	account  *Account
	player   *player
	events   uint32 // the sequence of the latest game event

	checkedAt, timeoutAt, loggedOffAt, droppedAt time.Time

	in  inbound
	out outbound
}

func (s *Server) newSession(id int, from netip.AddrPort) *session {
	starts, now := [2]uint32{rand.Uint32(), rand.Uint32()}, time.Now()
	return &session{
		server: s, id: id, from: from, cookie: rand.Uint64(), starts: starts, timeoutAt: now.Add(s.timing.Login),
		in: inbound{
			keys: newLookAhead(starts[transport.Client]), last: link.FirstSequence - 1,
			early: map[uint32]*transport.Packet{}, assembler: link.Assembler{Next: 1},
		},
		out: outbound{
			keystream: transport.NewKeystream(starts[transport.Server]), sequence: math.MaxUint32,
			kept: map[uint32]*keptPacket{}, nextAck: now.Add(s.timing.Ack),
		},
	}
}

func (s *session) tick(now time.Time) {
	if s.login != nil && now.After(s.checkedAt) {
		s.finishLogin()
	}
	if s.state != ending && now.After(s.timeoutAt) {
		s.terminate()
	}
	if !s.loggedOffAt.IsZero() && now.After(s.loggedOffAt) {
		s.finishLogOff()
	}
	s.update(now)
	if s.state == ending && now.After(s.droppedAt) {
		s.leaveWorld()
		s.server.sessions[s.id] = nil
	}
}

// terminate sends no disconnect, as ACE never does. It stops sending after the linger.
func (s *session) terminate(lastWords ...[]byte) {
	s.send(lastWords...)
	s.state, s.login, s.loggedOffAt = ending, nil, time.Time{}
	s.droppedAt = time.Now().Add(s.server.timing.Linger)
}

func (s *session) handleMessage(data []byte) {
	if s.state == ending {
		return
	}
	if s.account != nil {
		s.server.received = append(s.server.received, Received{s.account.Name, data})
	}
	id := message.Identify(data)
	if s.state != stateFor(id) {
		// A client cannot know when its log-off ends, so what it sends in the world may come just after.
		if s.state != choosingCharacter || s.events == 0 {
			s.server.violate("%s came %v", id.Name(), s.state)
		}
		return
	}
	if s.state == choosingCharacter {
		s.handleAtCharacterList(id, data)
	} else {
		s.handleInWorld(id, data)
	}
}

// stateFor is the one state in which ACE takes a message.
func stateFor(id message.ID) state {
	switch id {
	case message.IDDDDInterrogationResponse, message.IDDDDEnd, message.IDEnterWorldRequest, message.IDEnterWorld,
		message.IDCharacterCreate, message.IDCharacterDelete, message.IDCharacterRestore:
		return choosingCharacter
	}
	return inWorld
}
