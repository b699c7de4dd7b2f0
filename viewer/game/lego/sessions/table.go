// Package sessions follows LEGO Universe's connections through their states. It is a state machine for each, which
// knows no bytes and no clock but the records'. It is not public API and may change.
package sessions

import (
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game"
)

// State is how far a connection has come. The servers have no such variable: this is our model of them.
type State = game.Stage

// The states. Pending and Done are the auth server's, and Validating to Leaving a world's.
const (
	Unknown    State = "Unknown" // the capture began later than the connection
	Connected  State = "Connected"
	Greeted    State = "Greeted"
	Ready      State = "Ready"
	Pending    State = "Pending"
	Done       State = "Done"
	Validating State = "Validating"
	Select     State = "Select"
	Chosen     State = "Chosen"
	Loading    State = "Loading"
	Loaded     State = "Loaded"
	Spawning   State = "Spawning"
	Playing    State = "Playing"
	Leaving    State = "Leaving"
	Closing    State = "Closing"
	Closed     State = "Closed"
)

var inOrder = []State{
	Unknown, Connected, Greeted, Ready, Pending, Done, Validating, Select, Chosen, Loading, Loaded, Spawning, Playing,
	Leaving, Closing, Closed,
}

// class is the packets that the rules treat alike.
type class uint8

const (
	harmless class = iota // keep-alives, scope changes, and IDs that the rules do not know
	setup
	refusal
	notice
	goodbye
	wrongWay
	clientHello
	serverHello
	login
	accepted
	rejected
	validation
	listRequest
	list
	manage // create, delete or rename a character
	managed
	play
	loadZone
	levelLoaded
	character
	playerLoaded
	action // whatever else a player sends
	scene  // whatever else a world sends to a player
	shout  // what a world also broadcasts, to peers in any state
	transfer
	classes
)

const idPlayerLoaded = 505

var (
	worldClasses = map[uint32]class{
		1: validation, 2: listRequest, 3: manage, 4: play, 6: manage, 7: manage, 19: levelLoaded,
	}
	clientClasses = map[uint32]class{
		0: rejected, 2: loadZone, 4: character, 6: list, 7: managed, 8: managed, 11: managed, 12: shout, 14: transfer,
	}
	// requestOf gives the request to a world that each managed packet answers.
	requestOf = map[uint32]uint32{7: 3, 8: 7, 11: 6}
)

// classify calls every login response rejected; only its body tells.
func classify(id packet.ID, fromClient bool) class {
	sentBy := func(client bool, c class) class {
		if client != fromClient {
			return wrongWay
		}
		return c
	}
	number := id.Number()
	switch id.Service() {
	case packet.RakNet:
		switch number {
		case 4, 6, 9, 17:
			return sentBy(true, setup)
		case 5, 10, 14:
			return sentBy(false, setup)
		case 18, 22, 23:
			return sentBy(false, refusal)
		case 19, 20:
			return goodbye
		case uint32(replica.Construction):
			return sentBy(false, scene)
		case uint32(replica.Update), uint32(replica.Destruction):
			return sentBy(false, shout)
		}
	case packet.Common:
		switch {
		case number == 0 && fromClient:
			return clientHello
		case number == 0:
			return serverHello
		case number == 1:
			return sentBy(false, notice)
		}
	case packet.Auth:
		if number == 0 {
			return sentBy(true, login)
		}
		return sentBy(true, harmless)
	case packet.Chat:
		if fromClient {
			return action
		}
		return shout
	case packet.World:
		if message, _ := id.Message(); number == 5 && message == idPlayerLoaded {
			return sentBy(true, playerLoaded)
		} else if c, named := worldClasses[number]; named {
			return sentBy(true, c)
		}
		return sentBy(true, action)
	case packet.Client:
		if c, named := clientClasses[number]; named {
			return sentBy(false, c)
		}
		return sentBy(false, scene)
	default:
	}
	return harmless
}

type moves map[class]State

// The tables give each legal packet's next state. Machine.judge has the rules that hold in any state.
var (
	authTable = map[State]moves{
		Unknown:   {setup: Connected, clientHello: Greeted},
		Connected: {setup: Connected, clientHello: Greeted},
		Greeted:   {serverHello: Ready},
		Ready:     {login: Pending},
		Pending:   {accepted: Done, rejected: Ready},
	}
	worldTable = map[State]moves{
		Unknown:    {setup: Connected, clientHello: Greeted, scene: Unknown, shout: Unknown},
		Connected:  {setup: Connected, clientHello: Greeted},
		Greeted:    {serverHello: Ready},
		Ready:      {validation: Validating},
		Validating: {listRequest: Validating, list: Select, loadZone: Loading, accepted: Closing, rejected: Closing},
		Select:     {listRequest: Select, list: Select, manage: Select, managed: Select, play: Chosen},
		Chosen:     {loadZone: Loading, transfer: Leaving},
		Loading:    {levelLoaded: Loaded},
		Loaded:     {character: Spawning},
		Spawning: {
			playerLoaded: Playing, action: Spawning, scene: Spawning, shout: Spawning, loadZone: Spawning,
			listRequest: Select, transfer: Leaving,
		},
		Playing: {
			playerLoaded: Playing, action: Playing, scene: Playing, shout: Playing, loadZone: Loading,
			listRequest: Select, transfer: Leaving,
		},
	}
)

// These give the state that a packet shows a connection to be in, when records before it are missing.
var (
	authImplies  = moves{serverHello: Ready, login: Pending, accepted: Done, rejected: Ready}
	worldImplies = moves{
		serverHello: Ready, validation: Validating, accepted: Closing, rejected: Closing, listRequest: Select, list: Select,
		manage: Select, managed: Select, play: Chosen, loadZone: Loading, levelLoaded: Loaded, character: Spawning,
		scene: Spawning, playerLoaded: Playing, action: Playing, transfer: Leaving,
	}
)

// awaited is what each state that should be brief is waiting for.
var awaited = map[State]string{
	Connected:  "the client's handshake",
	Greeted:    "the server's handshake",
	Pending:    "the answer to the login",
	Validating: "the server to accept the session key",
	Chosen:     "the server to find a world for the character",
	Loading:    "the client to load the level",
	Loaded:     "the server to send the character",
	Spawning:   "the client to finish loading",
}
