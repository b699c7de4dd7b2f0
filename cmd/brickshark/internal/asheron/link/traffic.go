package link

import (
	"fmt"
	"math"
	"slices"
	"time"

	"brickshark/decode/asheron/transport"
)

func (c *Conn) handle(datagram []byte, fromLoginPort bool, now time.Time) {
	p := new(transport.Packet)
	if p.Parse(datagram) != nil {
		return
	}
	if c.handshake != nil {
		if !c.handleHandshake(p, fromLoginPort, now) {
			return
		}
		clear(c.handshake.login)
		c.handshake, c.caughtUp = nil, now
	}
	if !c.receiver.verifies(p) {
		return
	}
	c.heard = now
	c.receiver.add(p)
	c.handleOnArrival(p, now)
	for p := c.receiver.due(); p != nil && c.err == nil; p = c.receiver.due() {
		c.caughtUp = now
		c.handleInOrder(p)
	}
	c.sendQueued(now)
}

// handleOnArrival takes the sections that must not wait behind a lost packet.
func (c *Conn) handleOnArrival(p *transport.Packet, now time.Time) {
	timely := !p.Flags.Has(transport.Retransmission)
	for flag, section := range p.Sections() {
		switch {
		case c.err != nil:
		case flag == transport.RequestRetransmit:
			c.writeAll(c.sender.requested(ListedSequences(section), now))
		case flag == transport.RejectRetransmit && slices.ContainsFunc(ListedSequences(section), c.receiver.lacks):
			c.end(ErrLost)
		case flag == transport.AckSequence:
			c.sender.acknowledge(le.Uint32(section))
			c.writeAll(c.sender.overdue(c.timing.Retry, now))
		case flag == transport.Disconnect || flag == transport.NetErrorDisconnect:
			c.end(ErrDisconnected)
		case flag == transport.TimeSync && timely:
			c.syncTime(section, now)
		case flag == transport.EchoResponse && timely:
			if waited := c.clientTime(now) - math.Float32frombits(le.Uint32(section)); waited >= 0 {
				c.roundTrip = time.Duration(float64(waited) * float64(time.Second))
			}
		}
	}
}

func (c *Conn) handleInOrder(p *transport.Packet) {
	for _, f := range p.Fragments {
		messages, err := c.assembler.Add(f)
		for _, data := range messages {
			c.inbox, c.inboxSize = append(c.inbox, data), c.inboxSize+len(data)+entryCost
		}
		if err == nil && c.inboxSize > MaxBacklog {
			err = fmt.Errorf("%w to be read", ErrBacklog)
		}
		if err != nil {
			c.end(err)
			return
		}
	}
}

func (c *Conn) tick(now time.Time) {
	if c.handshake != nil {
		c.tickHandshake(now)
		return
	}
	if !c.receiver.lacks(c.receiver.next) {
		c.caughtUp = now
	}
	if err := c.timedOut(now); err != nil {
		c.end(err)
		return
	}
	if missing := c.receiver.toAsk(c.timing.Retry, now); missing != nil {
		// ACE heeds such a request only with a plain checksum, and reads nothing else in its packet.
		c.write(c.sender.plain(transport.RequestRetransmit, SequenceList(missing)), c.loginPort)
	}
	if !now.Before(c.nextHeartbeat) && c.sender.hasRoom() {
		c.nextHeartbeat = now.Add(c.timing.Heartbeat)
		c.sendHeartbeat(now)
	}
}

func (c *Conn) timedOut(now time.Time) error {
	limit := c.timing.Silence
	// A server that goes silent also stops acknowledging, a little sooner. Silence is then the better reason.
	stillTalking := now.Sub(c.heard) < limit/2
	switch {
	case now.Sub(c.heard) > limit:
		return fmt.Errorf("%w for %v", ErrSilent, limit)
	case stillTalking && now.Sub(c.caughtUp) > limit:
		return fmt.Errorf("%w: the server has not sent a lost packet again in %v", ErrStalled, limit)
	case stillTalking && len(c.sender.unacked) > 0 && now.Sub(c.sender.unacked[0].first) > limit:
		return fmt.Errorf("%w: the server has acknowledged nothing for %v", ErrStalled, limit)
	}
	return nil
}

func (c *Conn) sendHeartbeat(now time.Time) {
	sections := le.AppendUint32(nil, c.receiver.next-1)
	sections = le.AppendUint64(sections, math.Float64bits(c.serverTimeAt(now)))
	sections = le.AppendUint32(sections, math.Float32bits(c.clientTime(now)))
	c.sendKeyed(transport.Packet{Flags: transport.AckSequence | transport.TimeSync | transport.EchoRequest, Optional: sections}, now)
}

func (c *Conn) sendQueued(now time.Time) {
	for c.err == nil && len(c.sender.queued) > 0 && c.sender.hasRoom() {
		c.sendKeyed(transport.Packet{Flags: transport.BlobFragments, Fragments: c.sender.nextFragments()}, now)
	}
}

func (c *Conn) sendKeyed(p transport.Packet, now time.Time) {
	p.Clock = uint16(int64(c.serverTimeAt(now)))
	c.write(c.sender.keyed(p, now), c.loginPort)
}

func (c *Conn) writeAll(datagrams [][]byte) {
	for _, datagram := range datagrams {
		c.write(datagram, c.loginPort)
	}
}

// clientTime must run at the true pace. ACE logs off a character whose echo requests drift, as a speed cheat.
func (c *Conn) clientTime(now time.Time) float32 { return float32(now.Sub(c.started).Seconds()) }

func (c *Conn) syncTime(section []byte, now time.Time) {
	c.serverTime, c.syncedAt = math.Float64frombits(le.Uint64(section)), now
}

func (c *Conn) serverTimeAt(now time.Time) float64 {
	return c.serverTime + now.Sub(c.syncedAt).Seconds()
}
