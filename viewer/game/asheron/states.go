package asheron

import (
	"slices"
	"sync"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// The states are those that ACE enforces.
const (
	unknown    game.Stage = "Unknown" // the capture began later than the connection
	start      game.Stage = "Start"
	connecting game.Stage = "Connecting"
	selecting  game.Stage = "CharacterSelect"
	inTheWorld game.Stage = "InWorld"
	closed     game.Stage = "Closed"
)

// class is the messages that the rules treat alike.
type class uint8

const (
	harmless class = iota // notices, patches of the client's data, and what has no name
	wrongWay
	login
	offer
	answer
	lobby // about the choice of a character
	enter
	play
	logOff
	goodbye
)

var (
	ofLobby = []message.ID{
		message.IDCharacterList, message.IDServerName, message.IDDDDInterrogation, message.IDDDDInterrogationResponse,
		message.IDDDDEnd, message.IDDDDBegin, message.IDCharacterCreate, message.IDCharacterCreateResponse,
		message.IDCharacterDelete, message.IDCharacterRestore, message.IDEnterWorldRequest, message.IDEnterWorldReady,
	}
	anyTime = []message.ID{
		message.IDServerMessage, message.IDDDDData, message.IDDDDError, message.IDCharacterError, message.IDAccountBoot, message.IDAccountBanned,
	}
)

// ways has the directions in which each message with a layout travels.
var ways = sync.OnceValue(func() map[message.ID]wire.Direction {
	all := map[message.ID]wire.Direction{}
	for _, layout := range message.All() {
		all[layout.ID] |= layout.Direction
	}
	all[message.IDConnectRequest], all[message.IDConnectResponse] = wire.ToClient, wire.ToServer
	all[message.IDLoginRequest], all[message.IDWorldLoginRequest] = wire.ToServer, wire.ToServer
	return all
})

func classify(id message.ID, direction wire.Direction) class {
	way := ways()[id]
	switch id.Family() {
	case message.Event:
		way = wire.ToClient
	case message.Action:
		way = wire.ToServer
	}
	switch {
	case way != 0 && way&direction == 0:
		return wrongWay
	case id == message.IDLoginRequest || id == message.IDWorldLoginRequest:
		return login
	case id == message.IDConnectRequest:
		return offer
	case id == message.IDConnectResponse:
		return answer
	case id == message.IDDisconnect || id == message.IDNetErrorDisconnect:
		return goodbye
	case id == message.IDEnterWorld:
		return enter
	case id == message.IDLogOff && direction == wire.ToClient:
		return logOff
	case slices.Contains(ofLobby, id):
		return lobby
	case way == 0 || id.Family() == message.Control || slices.Contains(anyTime, id):
		return harmless
	}
	return play
}

// moves gives each legal message's next state. Closing is legal in any.
var moves = map[game.Stage]map[class]game.Stage{
	unknown:    {login: start},
	start:      {login: start, offer: connecting},
	connecting: {offer: connecting, answer: selecting},
	selecting:  {lobby: selecting, enter: inTheWorld},
	inTheWorld: {play: inTheWorld, logOff: selecting},
}

// implies gives the state that a message shows a connection to be in, when records before it are missing.
var implies = map[class]game.Stage{
	offer: connecting, answer: selecting, lobby: selecting, enter: inTheWorld, play: inTheWorld, logOff: selecting,
}

var awaited = map[game.Stage]string{start: "the server to answer the login", connecting: "the client to return the cookie"}

// machine is the state of one connection.
type machine struct {
	state        game.Stage
	inferred     bool // the state was adopted, and the way there was not seen
	unsure       bool // records are missing, so a message may be believed over the state
	crossing     bool // play has just ended, and the other side may not know yet
	closedByPeer [2]bool
}

// step changes the state only for a legal message, or for a telling one when the state is in doubt.
func (m *machine) step(c class, fromClient bool) game.Objection {
	side := map[bool]int{true: 1}[fromClient]
	next, legal := moves[m.state][c]
	switch {
	case c == harmless:
	case c == wrongWay:
		return objection(game.Illegal, "wrong-way", "only the other side sends this")
	case c == goodbye:
		m.state, m.inferred, m.closedByPeer[side] = closed, false, true
	case legal && next != m.state:
		m.state, m.inferred, m.unsure, m.crossing = next, false, false, c == logOff
	case legal:
		m.unsure = false
	case m.state != closed && (m.unsure || m.state == unknown) && implies[c] != "":
		m.state, m.inferred, m.unsure, m.crossing = implies[c], true, false, c == logOff
	default:
		return m.object(c, fromClient, m.closedByPeer[side])
	}
	return game.Objection{}
}

func (m *machine) object(c class, fromClient, closedItself bool) game.Objection {
	switch {
	case m.state == closed && closedItself:
		return objection(game.Illegal, "after-close", "this side has closed the connection")
	case m.state == closed || m.crossing && c == play:
		return objection(game.Routine, "crossed", "it crossed the other side's message in flight")
	case c <= answer && awaited[m.state] == "":
		return objection(game.Illegal, "greeted-twice", "the handshake has been made")
	case awaited[m.state] != "":
		return objection(game.Illegal, "before-handshake", "the connection is waiting for "+awaited[m.state])
	}
	// ACE checks only the client's side. For the server, the table is no more than what ACE itself sends.
	weight := map[bool]game.Weight{false: game.Odd, true: game.Illegal}[fromClient]
	if m.state == selecting {
		return objection(weight, "no-character", "the client has no character in the world")
	}
	return objection(weight, "out-of-order", "the client's character is in the world")
}

func objection(weight game.Weight, rule, why string) game.Objection {
	return game.Objection{Weight: weight, Rule: rule, Why: why}
}
