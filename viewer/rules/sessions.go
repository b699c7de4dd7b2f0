package rules

import (
	"fmt"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// The limits are ours. Times are measured on the records' clock.
const (
	patience    = 30 * time.Second // for a state that should be brief
	sameAttempt = 5 * time.Second  // within which a handshake is not a new connection's
	maxChat     = 1024             // UTF-16 units
)

// host is what is known of one server.
type host struct {
	seq       uint32
	heard     bool
	missing   int // the latest record before which some may be missing
	broadcast replicas
	players   map[int64]bool
}

func (k *Checker) hostOf(i int, record *bundle.Record) *host {
	key := server{record.Source, index.WorldOf(record)}
	h := k.hosts[key]
	if h == nil {
		h = &host{broadcast: replicas{}, players: map[int64]bool{}}
		k.hosts[key] = h
	}
	// An export may be an excerpt, and only the jumps in its servers' counters show where it was cut.
	if record.IsGap() || k.clipped || k.exported && h.heard && record.Seq != h.seq+1 {
		h.missing, k.excerpt = i, k.excerpt || !record.IsGap()
	}
	h.seq, h.heard = record.Seq, true
	return h
}

// connectionOf follows the index, which starts a new connection at every handshake and at every change of zone.
func (k *Checker) connectionOf(i int, record *bundle.Record, in *message, h *host) *Connection {
	number, at := k.x.Connection(i), endpointOf(record)
	c := k.byNumber[number]
	// In imported captures the header's zone changes in mid-connection, when the server names it.
	if in.class == loadZone && record.Peer == 0 {
		if before := k.latest[endpoint{server: server{source: record.Source}, account: at.account}]; before != nil && before.state == Validating {
			c, before.trusted = before, max(before.trusted, h.missing)
			k.byNumber[number] = c
		}
	}
	if c != nil {
		return c
	}
	if c = k.latest[at]; c == nil || in.class != clientHello || !k.isSameAttempt(c, record, h) {
		c = &Connection{
			Number: len(k.Connections) + 1, machine: newMachine(record.Source == bundle.SourceAuth), Steps: []Step{},
			world: at.server.world, first: i, trusted: i, opener: in.id, replicas: replicas{},
		}
		k.Connections = append(k.Connections, c)
	} else if c.inferred {
		// So the connection was not under way when the capture began: its client spoke first.
		c.machine, c.Steps = newMachine(c.auth), c.Steps[:0]
		c.state, c.played = Connected, false
		k.object(c.first, c, &message{id: c.opener, fromClient: true}, objection{illegal, "before-handshake", "the handshake is not complete"})
	}
	k.byNumber[number], k.latest[at] = c, c
	return c
}

// isSameAttempt reports whether a handshake belongs to a connection that has only just begun.
func (k *Checker) isSameAttempt(c *Connection, record *bundle.Record, h *host) bool {
	if h.missing > c.first || record.Time-k.x.Time(c.first) > sameAttempt.Microseconds() || c.isOver() {
		return false
	}
	if c.state == Connected {
		return true
	}
	greeting := c.state == Greeted || c.state == Ready && c.trouble == ""
	return record.Peer != 0 && (c.inferred && !c.serverSpoke || !c.inferred && greeting)
}

// follow gives a record to its connection's machine. decoded is nil if it did not read. If it has a finding already
// it gets no second one but an error.
func (k *Checker) follow(i int, record *bundle.Record, decoded wire.Layout, found bool) {
	h := k.hostOf(i, record)
	object, _ := decoded.(*replica.Packet)
	if object != nil && object.Op == replica.Construction && object.Header.LOT == replica.PlayerLOT {
		h.players[object.Header.ID] = true
	}
	if !link.IsClients(record) {
		if object != nil && record.Flags&bundle.Broadcast != 0 && object.Op != replica.Update {
			h.broadcast[object.NetworkID] = holder{object.Header.ID, object.Op == replica.Construction, i}
		}
		return
	}
	in, body := summarise(record, decoded)
	c := k.connectionOf(i, record, &in, h)
	if h.missing > c.trusted {
		c.trusted = h.missing
		c.missed()
	}
	c.host, c.last, c.serverSpoke, c.account = h, i, c.serverSpoke || !in.fromClient, max(c.account, record.Account)
	if decoded == nil && in.class != wrongWay {
		if replica.Is(record.Data) {
			c.trusted = i
		} else if in.class != harmless && in.class != action && in.class != scene && in.class != shout {
			c.missed()
		}
		return
	}
	against := k.step(i, c, &in, body)
	if object != nil && against.weight != illegal && !c.isOver() {
		if about := c.replicas.apply(i, object, h.broadcast, c.first, c.trusted); against.rule == "" || about.weight == illegal {
			against = about
		}
	}
	if against.rule == "" && in.fromClient {
		against = c.inspect(&in, record, body, h)
	}
	if against.rule != "" && (!found || against.weight == illegal) {
		k.object(i, c, &in, against)
	}
}

func summarise(record *bundle.Record, decoded wire.Layout) (in message, body wire.Layout) {
	in = message{id: packet.Identify(record.Data), fromClient: record.FromClient()}
	in.class = classify(in.id, in.fromClient)
	if p, isPacket := decoded.(*packet.Packet); isPacket && in.class != wrongWay {
		body = p.Body
	}
	switch body := body.(type) {
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess {
			in.class = accepted
		}
	case *packet.CharacterLogin:
		in.character = body.ID
	case *packet.CharacterList:
		for _, listed := range body.Characters {
			in.listed = append(in.listed, listed.ID)
		}
	}
	return in, body
}

// step runs the machine, and keeps the ladder and the time.
func (k *Checker) step(i int, c *Connection, in *message, body wire.Layout) objection {
	before, wasSure := c.state, c.doubt == sure
	against := c.step(in)
	if against.rule != "" {
		return against
	}
	remark := c.learn(in, body)
	if c.state == before && remark == "" {
		return against
	}
	if waited := time.Duration(k.x.Time(i)-c.lastTime) * time.Microsecond; wasSure && awaited[before] != "" && waited > patience && !k.inventedTimes {
		k.add(Finding{
			Index: i, Severity: Note, Rule: "slow", Connection: c.Number, State: before, Packet: in.id.Name(),
			Message: fmt.Sprintf("%s in state %s: the connection had waited %.0f s for %s.", in.id.Name(), before, waited.Seconds(), awaited[before]),
		})
	}
	c.incomplete = c.incomplete || c.isOver() && !wasSure && awaited[before] != ""
	if c.lastTime = k.x.Time(i); c.state == Closed {
		clear(c.replicas)
	}
	k.rung(i, c, in, remark)
	return against
}

func (k *Checker) rung(i int, c *Connection, in *message, remark string) {
	c.Steps = append(c.Steps, Step{i, k.x.Seconds(k.x.Time(i)), in.fromClient, in.id.Name(), c.state, c.inferred, remark})
}

// inspect looks into a client's packet that came at a legal moment.
func (c *Connection) inspect(in *message, record *bundle.Record, body wire.Layout, h *host) objection {
	if _, isMessage := in.id.Message(); isMessage {
		if to := packet.Addressee(record.Data); c.own != 0 && to != c.own && h.players[to] {
			return objection{odd, "other-player", "it is addressed to another player, and DarkflameServer drops it"}
		}
	}
	if chat, isChat := body.(*packet.ChatRequest); isChat && chat.Length > maxChat+1 {
		return objection{odd, "long-text", fmt.Sprintf("its text has more than %d characters", maxChat)}
	}
	return objection{}
}

// object records an objection. One that a connection has had in this state about this packet is only counted.
func (k *Checker) object(i int, c *Connection, in *message, against objection) {
	key := repeat{c, c.state, in.id, against.rule}
	if against.weight == illegal {
		c.Errors++
	}
	if at, seen := k.repeats[key]; seen {
		k.Findings[at].Count++
		return
	}
	k.repeats[key] = len(k.Findings)
	f := Finding{
		Index: i, Severity: Note, Routine: against.weight == routine, Rule: against.rule, Connection: c.Number,
		State: c.state, Inferred: c.inferred, Packet: in.id.Name(),
	}
	if against.weight == illegal {
		f.Severity = Error
		k.rung(i, c, in, against.why)
	}
	sender := map[bool]string{false: "server", true: "client"}[in.fromClient]
	f.Message = fmt.Sprintf("%s from the %s in state %s: %s.", f.Packet, sender, c.stateName(), against.why)
	k.add(f)
}

type repeat struct {
	connection *Connection
	state      State
	id         packet.ID
	rule       string
}

func (c *Connection) stateName() string {
	if c.inferred {
		return string(c.state) + " (inferred)"
	}
	return string(c.state)
}

// noteEnd says what a connection was left without.
func (k *Checker) noteEnd(c *Connection) {
	f := Finding{Index: c.last, Severity: Note, Connection: c.Number, State: c.state, Inferred: c.inferred}
	why := "the connection's close was not recorded"
	switch step := c.entered(); {
	case c.state == Closed:
		return
	case awaited[c.state] != "" && c.doubt == sure && step != nil:
		f.Index, f.Rule, why = step.Index, "unanswered", "the capture ends while waiting for "+awaited[c.state]
	default:
		f.Rule, f.Routine = "no-close", true
	}
	f.Packet = k.x.Kinds()[k.x.KindOf(f.Index)].ID.Name()
	f.Message = fmt.Sprintf("After %s, in state %s: %s.", f.Packet, c.stateName(), why)
	k.add(f)
}
