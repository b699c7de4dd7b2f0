package pcapimport

import (
	"slices"
	"time"

	"brickshark/bundle/pcap"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// A connection without a handshake is the game's only if its first packets are many and various, and nearly all read
// exactly. Other versions share a few layouts with protocol 47, but not that many.
const (
	minPackets      = 20
	minKinds        = 3
	minExactPercent = 99

	enoughPackets = 2000
	enoughBytes   = 512 << 10

	// Attempts hold bytes. When those of all open trials could be too many, fewer must do.
	maxBytesOnTrial = 32 << 20
	fewBytes        = 4 << 10
)

// trial reads a TCP connection in each way that could be right, until one is left or none.
type trial struct {
	survey     *survey
	connection pcap.Connection
	attempts   []*attempt
	chosen     *attempt
	bytes      int64
	onTrial    int64 // its share of the survey's

	hasStart, lostStart bool // of the client's bytes
}

// attempt is one way to read a connection.
type attempt struct {
	survey *survey
	role   role
	stream *stream.Connection
	gaps   int

	onTrial        bool // its packets are checked
	packets, exact int
	kinds          map[[2]byte]bool
}

func newTrial(s *survey, c pcap.Connection) *trial {
	t := &trial{survey: s, connection: c}
	for _, r := range []role{{0, false}, {1, false}, {0, true}, {1, true}} {
		if c.Client >= 0 && c.Client != r.client {
			continue
		}
		a := &attempt{survey: s, role: r, onTrial: r.joined}
		if r.joined {
			a.stream, a.kinds = stream.Join(a), map[[2]byte]bool{}
		} else {
			a.stream = stream.New(a)
		}
		t.attempts = append(t.attempts, a)
	}
	return t
}

func (t *trial) Receive(side int, data []byte, at time.Time) bool {
	if side == t.connection.Client && !t.hasStart && !t.lostStart && t.chosen == nil {
		t.hasStart = true // so a handshake must come now, and most other traffic is told by its first bytes
		t.attempts = slices.DeleteFunc(t.attempts, func(a *attempt) bool { return a.role.joined })
	}
	t.bytes += int64(len(data))
	t.survey.read += int64(len(data))
	for _, a := range t.attempts {
		a.stream.Add(a.role.directionOf(side), data, at.UnixMicro())
	}
	if t.chosen == nil {
		t.onTrial += int64(len(data))
		t.survey.onTrial += int64(len(data))
	}
	isEnough := t.bytes > enoughBytes || t.bytes > fewBytes && t.survey.onTrial > maxBytesOnTrial
	t.choose(isEnough || slices.ContainsFunc(t.attempts, func(a *attempt) bool { return a.packets > enoughPackets }))
	return len(t.attempts) > 0
}

func (t *trial) Lose(side, bytes int, at time.Time) {
	t.lostStart = t.lostStart || side == t.connection.Client && !t.hasStart
	for _, a := range t.attempts {
		a.stream.Lose(a.role.directionOf(side), bytes, at.UnixMicro())
	}
}

func (t *trial) Close() {
	for _, a := range t.attempts {
		a.stream.Close()
	}
	t.choose(true)
	t.survey.add(t.connection, t.chosen, t.bytes > 0 && !t.hasStart)
}

func (t *trial) choose(isFinal bool) {
	if t.chosen != nil {
		return
	}
	for _, a := range t.attempts {
		if a.stream.Greeted() || isFinal && a.isConvincing() && (t.chosen == nil || a.exact > t.chosen.exact) {
			t.chosen = a
		}
	}
	switch {
	case t.chosen != nil:
		t.attempts, t.chosen.onTrial = []*attempt{t.chosen}, false
	case isFinal:
		t.attempts = nil
	default:
		t.attempts = slices.DeleteFunc(t.attempts, func(a *attempt) bool { return a.stream.Err() != nil })
	}
	if t.chosen != nil || len(t.attempts) == 0 {
		t.survey.onTrial -= t.onTrial
		t.onTrial = 0
	}
}

func (a *attempt) isConvincing() bool {
	return a.packets >= minPackets && len(a.kinds) >= minKinds && 100*a.exact >= minExactPercent*a.packets
}

func (a *attempt) Packet(p stream.Packet) {
	a.survey.inflated += int64(len(p.Data))
	if !a.onTrial {
		return
	}
	a.packets++
	if _, status := a.survey.decoder.DecodePayload(packet.Play, p.Direction, p.Data); status == wire.Exact {
		a.exact++
		a.kinds[[2]byte{byte(p.Direction), p.Data[0]}] = true
	}
}

func (a *attempt) Gap(wire.Direction, int64) { a.gaps++ }
