package sessions

import (
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
)

// message is all that the machine is told of a packet that has been read.
type message struct {
	class      class
	id         packet.ID
	fromClient bool
	character  int64   // play
	listed     []int64 // list
	versions   string  // serverHello, if they differ
}

func objection(weight game.Weight, rule, why string) game.Objection {
	return game.Objection{Weight: weight, Rule: rule, Why: why}
}

// doubt is whose packets may be believed over the state.
type doubt uint8

const (
	sure        doubt = iota
	trustServer       // an illegal packet came, so the two sides may disagree
	trustBoth         // records are missing or unreadable
)

// machine is the state of one connection.
type machine struct {
	auth     bool
	state    State
	inferred bool // the state was adopted, and the way there was not seen
	doubt    doubt

	left                       State // before Leaving
	crossing                   bool  // play has just ended, and the other side may not know yet
	clientClosed, serverClosed bool
	listed                     []int64        // nil unless the latest list is known
	asked                      map[uint32]int // open requests about characters
	askedUnseen                bool
}

func newMachine(auth bool) machine {
	return machine{auth: auth, state: Unknown, doubt: trustBoth, askedUnseen: true, asked: map[uint32]int{}}
}

// missed says that packets of the connection may be missing here.
func (m *machine) missed() { m.doubt, m.listed, m.askedUnseen = trustBoth, nil, true }

// step changes the state only for a legal packet, or for a telling one when the state is in doubt.
func (m *machine) step(in *message) game.Objection {
	next, against := m.judge(in)
	if against.Weight == game.Illegal || against.Rule == "loaded-twice" {
		if implied, adopt := m.implied(in); adopt {
			m.missed()
			m.enter(implied, in)
			m.inferred, m.left = true, Unknown
			return game.Objection{}
		}
	}
	switch {
	case against.Weight == game.Illegal:
		// A client follows a server that skips ahead.
		m.doubt = max(m.doubt, trustServer)
		if _, ahead := m.implied(in); ahead {
			m.doubt = trustBoth
		}
	case against.Rule != "":
	case next != m.state:
		m.askedUnseen = m.askedUnseen && in.class != clientHello
		m.enter(next, in)
		m.inferred, m.doubt = false, sure
	default:
		m.enter(next, in)
		if next == Playing && in.class == action {
			m.doubt = sure
		}
	}
	return against
}

// implied is a later state that a packet shows. Only from Select on can a connection come round to an earlier one.
func (m *machine) implied(in *message) (_ State, adopt bool) {
	implies := worldImplies
	if m.auth {
		implies = authImplies
	}
	to, telling := implies[in.class]
	if !telling || m.doubt == sure || m.doubt == trustServer && in.fromClient || m.isOver() {
		return "", false
	}
	from, at, loop := slices.Index(inOrder, m.state), slices.Index(inOrder, to), slices.Index(inOrder, Select)
	retry := m.auth && in.class == rejected && m.state == Ready
	return to, at > from || m.doubt == trustBoth && (retry || from >= loop && at >= loop)
}

func (m *machine) isOver() bool { return m.state == Closing || m.state == Closed }

func (m *machine) enter(next State, in *message) {
	switch in.class {
	case list:
		m.listed, m.crossing = append([]int64{}, in.listed...), false
	case manage:
		m.asked[in.id.Number()]++
	case managed:
		request := requestOf[in.id.Number()]
		m.asked[request] = max(m.asked[request]-1, 0)
	case levelLoaded:
		m.crossing = false
	case goodbye, notice, refusal, accepted, rejected:
		if next == Closing || next == Closed {
			m.clientClosed, m.serverClosed = m.clientClosed || in.fromClient, m.serverClosed || !in.fromClient
		}
	default:
	}
	if (m.state == Spawning || m.state == Playing) && (next == Select || next == Loading) {
		m.crossing = true
	}
	if next == Leaving && m.state != Leaving {
		m.left = m.state
	}
	m.state = next
}

// judge changes nothing. The state that it gives counts only without an objection.
func (m *machine) judge(in *message) (State, game.Objection) {
	switch in.class {
	case harmless:
		return m.state, game.Objection{}
	case wrongWay:
		return "", objection(game.Illegal, "wrong-way", "only the other side sends this")
	case goodbye, refusal:
		return Closed, game.Objection{}
	case notice:
		if m.state == Closed {
			return Closed, game.Objection{}
		}
		return Closing, game.Objection{}
	default:
	}
	table, state := worldTable, m.state
	if m.auth {
		table = authTable
	}
	if state == Leaving {
		state = m.left
	}
	next, legal := table[state][in.class]
	switch {
	case m.state == Leaving && (legal || state == Unknown && in.class > validation):
		return Leaving, game.Objection{}
	case !legal:
		return "", m.object(in, state)
	case in.class == play && m.listed != nil && !slices.Contains(m.listed, in.character):
		return "", objection(game.Illegal, "unlisted-character", "the character is not in the server's last list")
	case in.class == managed && !m.askedUnseen && m.asked[requestOf[in.id.Number()]] == 0:
		return "", objection(game.Illegal, "unasked", "nobody asked for this answer")
	}
	return next, game.Objection{}
}

// object explains a packet that the table does not allow.
func (m *machine) object(in *message, state State) game.Objection {
	is := func(states ...State) bool { return slices.Contains(states, state) }
	closedItself := in.fromClient && m.clientClosed || !in.fromClient && m.serverClosed
	switch c := in.class; {
	case c == setup:
		return objection(game.Odd, "late-setup", "RakNet's setup belongs before the game's packets")
	case c == shout && !m.auth:
		return objection(game.Routine, "broadcast", "a world's broadcasts also reach peers that are not playing")
	case m.isOver() && closedItself:
		return objection(game.Illegal, "after-close", "this side has closed the connection")
	case m.isOver():
		return objection(game.Routine, "crossed", "the other side has closed the connection")
	case c == clientHello || c == serverHello && !is(Connected):
		return objection(game.Illegal, "greeted-twice", "the handshake has been made")
	case m.auth && c > rejected || !m.auth && c == login:
		return objection(game.Illegal, "wrong-server", "it belongs to the other kind of server")
	case in.fromClient && is(Connected, Greeted):
		return objection(game.Illegal, "before-handshake", "the handshake is not complete")
	case c == accepted || c == rejected || c == managed:
		return objection(game.Illegal, "unasked", "nobody asked for this answer")
	case m.auth:
	case in.fromClient && is(Ready):
		return objection(game.Illegal, "before-validation", "the client has not shown its session key")
	case c == validation:
		return objection(game.Illegal, "validated-twice", "the client has shown its session key before")
	case c == levelLoaded && is(Loaded, Spawning, Playing):
		return objection(game.Odd, "loaded-twice", "the level was loaded before, and the server ignores this")
	case c == levelLoaded:
		return objection(game.Illegal, "unasked", "the server has not named a zone to load")
	case m.crossing && (c == scene && is(Select) || c == action && is(Loading)),
		c == listRequest && is(Loading), c == list && is(Chosen):
		return objection(game.Routine, "crossed", "it crossed the other side's packet in flight")
	case c == action || c == playerLoaded:
		return objection(game.Illegal, "no-character", "the client has no character on this connection")
	case c == character:
		return objection(game.Illegal, "out-of-order", "the character is sent once, after the level has loaded")
	}
	if what := awaited[state]; what != "" {
		return objection(game.Illegal, "out-of-order", "the connection is waiting for "+what)
	}
	return objection(game.Illegal, "out-of-order", "it has no place here")
}
