package transport

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"brickshark/decode/lego/raknet"
)

// Sizes of UDP payloads. Those that we send are multiples of the cipher's block.
const (
	maxReceived = MaxMTU
	// A RakNet server bans a whole IP address for a larger datagram from a port that it does not know. It may have
	// forgotten ours at any time, and behind a proxy the ban would hit every player.
	dialedDatagram = 512
	bareDatagram   = 2 // a message ID and a zero
)

// framing is the part of a Conn between frames and the socket.
type framing struct {
	cipher    *raknet.Cipher // from the key exchange on
	encrypted bool           // the cipher is in use, both ways
	trusted   bool           // the handshake has gone far enough for application messages

	incoming, outgoing raknet.Datagram
	room, used         int // bytes for ranges and frames in outgoing
	opened             []byte
	plain, sealed      []byte
	writeErr           error // the latest; a failed write is otherwise just a lost datagram
}

// receive takes a framed datagram. What does not decrypt or parse is ignored.
func (c *Conn) receive(data []byte) {
	c.lock()
	defer c.unlock()
	if c.phase == ended {
		return
	}
	if c.cipher != nil {
		c.opened = slices.Grow(c.opened, len(data))
		if datagram, ok := c.cipher.Open(c.opened, data); ok {
			data, c.encrypted, c.trusted = datagram, true, true
		} else if c.encrypted {
			return
		}
	}
	if c.incoming.Parse(data) != nil {
		return
	}
	c.heard = c.now
	if len(c.incoming.Acks) > 0 {
		c.sender.measure(c.now, c.incoming.Echo)
		c.sender.acknowledge(c.now, c.incoming.Acks)
	}
	if len(c.incoming.Frames) > 0 {
		c.outgoing.Echo = c.incoming.Time
	}
	for _, frame := range c.incoming.Frames {
		if c.phase != ended {
			c.receiveFrame(frame)
		}
	}
	c.signalUnread()
}

func (c *Conn) receiveFrame(frame raknet.Frame) {
	var err error
	c.assembled, err = c.reassembler.Add(c.assembled[:0], frame)
	switch {
	case errors.Is(err, raknet.ErrTooMuchHeld):
		c.end(fmt.Errorf("%w: %w", ErrOverflow, err))
	case errors.Is(err, raknet.ErrMalformed):
		c.end(fmt.Errorf("%w: %w", ErrLost, err))
	case err == nil && frame.Reliability.IsReliable():
		c.acknowledge(frame.Number)
	}
	for _, message := range c.assembled {
		if c.phase != ended {
			c.deliver(message)
		}
	}
	clear(c.assembled)
}

func (c *Conn) acknowledge(number uint32) {
	if acks := c.outgoing.Acks; len(acks) > 0 && number != 0 && acks[len(acks)-1].Last == number-1 {
		acks[len(acks)-1].Last = number
		return
	}
	c.reserve(raknet.MaxRangeSize)
	c.outgoing.Acks = append(c.outgoing.Acks, raknet.Range{First: number, Last: number})
}

func (c *Conn) emit(frame raknet.Frame) {
	c.reserve(raknet.MaxFrameHeaderSize + len(frame.Data))
	c.outgoing.Frames = append(c.outgoing.Frames, frame)
}

func (c *Conn) reserve(size int) {
	if c.used+size > c.room {
		c.flush()
	}
	c.used += size
}

// flush sends the outgoing datagram, if it holds anything.
func (c *Conn) flush() {
	out := &c.outgoing
	if len(out.Acks)+len(out.Frames) == 0 {
		return
	}
	out.Time = milliseconds(c.now)
	c.plain = out.Append(c.plain[:0])
	data := c.plain
	if c.encrypted {
		c.sealed = c.cipher.Seal(c.sealed, c.plain)
		data = c.sealed
	}
	c.writeErr = c.socket.write(data, c.remote)
	overhead := len(data)
	for _, frame := range out.Frames {
		overhead -= len(frame.Data) // the sender has paid for these
	}
	c.sender.pace.charge(c.now, overhead)
	clear(out.Frames)
	out.Acks, out.Frames, c.used = out.Acks[:0], out.Frames[:0], 0
}

func (c *Conn) appendTime(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, milliseconds(c.now))
}

// appendAddress writes zeros for an IPv6 address, for which RakNet has no room.
func appendAddress(data []byte, address netip.AddrPort) []byte {
	var ip [4]byte
	if address.Addr().Is4() {
		ip = address.Addr().As4()
	}
	return binary.LittleEndian.AppendUint16(append(data, ip[:]...), address.Port())
}
