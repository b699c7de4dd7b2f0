package stream

import (
	"bytes"
	"encoding/binary"
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// readGreeting takes the client's first bytes. They decide whether this is the game at all, so they must read exactly.
func (c *Connection) readGreeting() (progressed bool) {
	const maxHandshake = 1<<15 + 16 // a proxy may put the player's skin into the host name
	held := c.client.held()
	if isLegacyPing(held) {
		return c.readLegacyPing()
	}
	length, prefix, verdict := readLength(held)
	if verdict == refused || length > maxHandshake || verdict == accepted && len(held) > prefix && held[prefix] != 0 {
		c.stop(ErrNotMinecraft)
		return false
	}
	frame, size, verdict := cutFrame(held)
	if verdict != accepted {
		return false
	}
	decoded, status := c.scratch.decoder.DecodePayload(packet.Handshaking, wire.ToServer, frame)
	handshake, is := decoded.Body.(*packet.SetProtocol)
	const transfer = 3 // a login, in later versions
	if !is || status != wire.Exact || handshake.NextState < int32(packet.Status) || handshake.NextState > transfer {
		c.stop(ErrNotMinecraft)
		return false
	}
	version, next := handshake.ProtocolVersion, min(packet.State(handshake.NextState), packet.Login)
	c.greeted = true
	c.listener.Packet(Packet{State: c.state, Direction: wire.ToServer, Time: c.client.timeAt(size), Data: frame})
	c.client.drop(size)
	c.state = next
	if next == packet.Login && version != packet.Protocol { // the status is the same in all versions
		c.stop(VersionError(version))
	}
	return true
}

// A client from before 1.7 asks for the status with FE, FE 01, or FE 01 FA and more. The answer is FF, a u16 count, and
// that many UTF-16 units. Neither has a length in front.
const (
	legacyPingID   = 0xFE
	legacyAnswerID = 0xFF
	maxLegacyPing  = 1024
)

// isLegacyPing is false for a handshake of 254 bytes, which starts with FE 01 00.
func isLegacyPing(held []byte) bool {
	return bytes.HasPrefix([]byte{legacyPingID, 0x01, 0xFA}, held[:min(len(held), 3)]) && len(held) <= maxLegacyPing
}

// readLegacyPing waits for the answer, as the question alone is too little evidence.
func (c *Connection) readLegacyPing() (progressed bool) {
	question, answer := c.client.held(), c.server.held()
	if len(answer) < 3 || answer[0] != legacyAnswerID || len(answer) != 3+2*int(binary.BigEndian.Uint16(answer[1:])) {
		return false
	}
	c.greeted = true
	for _, sent := range []struct {
		by   *side
		data []byte
	}{{&c.client, question}, {&c.server, answer}} {
		payload := slices.Concat(binary.AppendUvarint(nil, uint64(sent.data[0])), sent.data[1:])
		c.listener.Packet(Packet{State: c.state, Direction: sent.by.direction, Time: sent.by.timeAt(len(sent.data)), Data: payload})
	}
	c.state = packet.Status
	c.stop(nil)
	return false
}

// follow takes in what a packet changes about those after it.
func (c *Connection) follow(sender *side, data []byte) {
	const setCompression = 0x46
	if c.state == packet.Status || c.state == packet.Play && data[0] != setCompression {
		return
	}
	decoded, status := c.scratch.decoder.DecodePayload(c.state, sender.direction, data)
	switch p := decoded.Body.(type) {
	case *packet.LoginStart:
		c.loginStarted = true
	case *packet.LoginEncryptionBegin:
		c.err = ErrEncrypted
		c.server.stop()
		if c.client.search != nil {
			c.client.stop()
		}
	case *packet.LoginClientEncryptionBegin:
		c.stop(ErrEncrypted)
	case *packet.LoginCompress:
		c.server.framing, c.client.framing = framingFor(p.Threshold), framingFor(p.Threshold)
	case *packet.LoginSuccess:
		c.state = packet.Play
	case *packet.SetCompression:
		if next := framingFor(p.Threshold); status == wire.Exact {
			c.client.changing = c.client.changing != (next != c.server.framing)
			c.server.framing, c.client.framing = next, next
		}
	}
}

// unframe allows for the client's packets that were under way when the server changed the framing during play.
func (c *Connection) unframe(s *side, frame []byte) (data []byte, ok bool) {
	if !s.changing {
		return c.scratch.open(frame, s.framing)
	}
	if string(frame) == "\x00\x0A" { // reads both ways: a swing is likelier than a keep_alive numbered 10
		return c.scratch.open(frame, compressed)
	}
	if data, ok = c.scratch.open(frame, s.framing); ok && c.scratch.readsExactly(s.direction, data) {
		s.changing = false
		return data, true
	}
	if s.framing == plain {
		return c.scratch.open(frame, compressed)
	}
	return c.scratch.open(frame, plain)
}
