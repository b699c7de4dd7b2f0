// Package pace estimates when the packets of a capture without times were sent. It is not public API and may change.
//
// Each gap between two packets starts as a guess. Movement and clocks then say how long certain runs of gaps took, and
// the gaps are stretched or shrunk until they agree.
package pace

import (
	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Guesses at a gap, in seconds.
const (
	leastGap = 0.001
	// A datagram without a packet is mostly an acknowledgement. The live captures have one every 50 to 100 ms of play.
	emptyDatagram = 0.06
	// A server updates an object at most once a tick.
	serverTick = 0.02
	// For what waits on a person or a loading screen.
	pause        = 1.0
	longestGuess = 5.0
)

// Estimator takes a session's packets in order. The zero value is ready.
type Estimator struct {
	gaps             []float64 // before each packet, in seconds
	walks, clockings []span
	decoder          packet.Decoder
	connection       *connection
}

// connection is what is remembered of one server.
type connection struct {
	tracker *replica.Tracker
	own     walker
	others  map[int32]*walker // by the tracker's number
	updated map[uint16]bool   // the network IDs of this tick
	ages    map[int64]reading // by object ID
	pings   map[bool]reading  // by whether the client sent it
}

func newConnection() *connection {
	return &connection{
		tracker: replica.NewTracker(nil, replica.Dialect{}),
		others:  map[int32]*walker{}, updated: map[uint16]bool{}, ages: map[int64]reading{}, pings: map[bool]reading{},
	}
}

// Connect says that the next packet is the first with another server.
func (e *Estimator) Connect() { e.connection = nil }

// Add takes the next packet, and how many datagrams without one came since the last.
func (e *Estimator) Add(record *bundle.Record, emptyDatagrams uint64) {
	gap := leastGap + min(float64(emptyDatagrams)*emptyDatagram, longestGuess)
	if e.connection == nil {
		e.connection, gap = newConnection(), pause
	}
	e.gaps = append(e.gaps, gap)
	if stream.Tracked(record) {
		e.readReplica(record)
	} else {
		e.readPacket(record)
	}
}

// latest is the number of the packet being read.
func (e *Estimator) latest() int { return len(e.gaps) - 1 }

func (e *Estimator) guessAtLeast(seconds float64) {
	e.gaps[e.latest()] = max(e.gaps[e.latest()], seconds)
}

var (
	idInternalPing  = packet.IDOf(packet.RakNet, 0)
	idConnectedPong = packet.IDOf(packet.RakNet, 3)
)

// awaited is what a client sends only once a world has loaded, or a person has typed or chosen something.
var awaited = map[packet.ID]bool{
	packet.IDCharacterLogin: true, packet.IDLevelLoadComplete: true, packet.IDChatRequest: true,
	packet.MessageID(wire.ToServer, 41):  true, // PLAY_EMOTE
	packet.MessageID(wire.ToServer, 364): true, // REQUEST_USE
	packet.MessageID(wire.ToServer, 373): true, // BUY_FROM_VENDOR
	packet.MessageID(wire.ToServer, 374): true, // SELL_TO_VENDOR
	packet.MessageID(wire.ToServer, 850): true, // PARSE_CHAT_MESSAGE
}

func (e *Estimator) readPacket(record *bundle.Record) {
	id := packet.Identify(record.Data)
	if awaited[id] {
		e.guessAtLeast(pause)
	}
	switch id {
	case packet.IDLoadStaticZone:
		e.connection = newConnection()
	case packet.IDPositionUpdate, idInternalPing, idConnectedPong:
		decoded, _ := e.decoder.Decode(record.Data, stream.Direction(record))
		if e.decoder.Failure() != nil {
			return
		}
		switch body := decoded.Body.(type) {
		case *packet.PositionUpdate:
			e.noteOwnPlace(place{e.latest(), body.Position, body.Velocity.Value, body.PlatformVelocity.Set})
		case *packet.InternalPing:
			e.notePing(record.FromClient(), body.SendTime)
		case *packet.ConnectedPong:
			if body.SendTime.Set {
				e.notePing(record.FromClient(), body.SendTime.Value)
			}
		}
	}
}

// readReplica has no game data, so of all objects only players' components read.
func (e *Estimator) readReplica(record *bundle.Record) {
	c := e.connection
	result := c.tracker.Read(replica.Link{}, record.Data, record.DataBits())
	if result.Object == replica.NoObject {
		return
	}
	switch read := result.Packet; read.Op {
	case replica.Construction:
		e.noteAge(&read.Header)
	case replica.Update:
		if c.updated[read.NetworkID] {
			e.guessAtLeast(serverTick)
			clear(c.updated)
		}
		c.updated[read.NetworkID] = true
		isPlayer := c.tracker.Object(result.Object).LOT == replica.PlayerLOT
		if frame := &read.Controllable.Frame; isPlayer && result.Status == wire.Exact && frame.Sent {
			if c.others[result.Object] == nil {
				c.others[result.Object] = &walker{}
			}
			isCarried := frame.LocalSpace.Set && frame.LocalSpace.Value.Velocity.Set
			at := place{e.latest(), frame.Position, wire.Vec3{}, isCarried}
			if frame.Velocity.Set {
				at.velocity = frame.Velocity.Value
			}
			e.noteStep(c.others[result.Object], at)
		}
	}
}
