// Package stream cuts the bytes of a Minecraft connection into packets, and frames packets for sending. It follows the
// handshake, the login and compression, and stops where encryption starts. It is not public API and may change.
package stream

import (
	"errors"
	"fmt"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// Packet is one packet as it was sent.
type Packet struct {
	State     packet.State
	Direction wire.Direction
	Time      int64  // that was given with its last byte
	Data      []byte // its varint ID and body, inflated
}

// Listener is told what a connection carried, each direction in order.
type Listener interface {
	// Packet may not keep the Data.
	Packet(Packet)
	// Gap stands for one or more packets that could not be read.
	Gap(direction wire.Direction, time int64)
}

// Why a connection cannot be read, beside VersionError.
var (
	ErrNotMinecraft = errors.New("the connection does not start with Minecraft's handshake")
	ErrEncrypted    = errors.New("the Minecraft connection is encrypted, because the server is in online mode, so its play cannot be read")
)

// VersionError is the protocol number of a client that logs in with another version.
type VersionError int32

func (e VersionError) Error() string {
	return fmt.Sprintf("the connection speaks %s, and only protocol 47 (Minecraft 1.8 to 1.8.9) can be read", VersionName(int32(e)))
}

// Connection reads both directions of one TCP connection.
type Connection struct {
	listener       Listener
	state          packet.State
	client, server side // by sender
	greeted        bool
	loginStarted   bool
	err            error

	scratch *scratch // during a call
	credit  int      // bytes that searching may still decode
	unread  int64
}

// New reads a connection from its first byte.
func New(listener Listener) *Connection {
	return &Connection{
		listener: listener, state: packet.Handshaking, credit: firstCredit,
		client: side{direction: wire.ToServer}, server: side{direction: wire.ToClient},
	}
}

// Join reads a connection whose start is missing. It takes it to be in play, with protocol 47, and gives packets only
// from a call of Add where several in a row read exactly.
func Join(listener Listener) *Connection {
	c := New(listener)
	c.client.unproven, c.server.unproven = true, true
	c.assumePlay()
	c.client.inGap, c.server.inGap = true, true // what came before the capture was not lost
	return c
}

// State is the state of the packets to come.
func (c *Connection) State() packet.State { return c.state }

// Greeted reports whether the connection began as Minecraft's do, in any version.
func (c *Connection) Greeted() bool { return c.greeted }

// Err says why the rest of the connection cannot be read: ErrNotMinecraft, ErrEncrypted or a VersionError.
func (c *Connection) Err() error { return c.err }

// Unread counts the bytes that were given and are in no packet, other than those behind Err.
func (c *Connection) Unread() int64 { return c.unread }

func (c *Connection) sideOf(direction wire.Direction) *side {
	if direction == wire.ToServer {
		return &c.client
	}
	return &c.server
}

// Add takes the next bytes of one direction, and does not keep the slice.
func (c *Connection) Add(direction wire.Direction, data []byte, time int64) {
	s := c.sideOf(direction)
	skipped := min(s.skip, len(data))
	s.skip -= skipped
	c.unread += int64(skipped)
	if s.stopped || skipped == len(data) {
		return
	}
	c.scratch = scratches.Get().(*scratch)
	defer c.returnScratch()
	c.credit += creditPerByte * len(data)
	s.hold(data[skipped:], time)
	c.advance()
	if c.waits(s) && len(s.held()) > maxWaiting {
		c.stopWaiting()
	}
}

// Lose tells of bytes that are missing before the next ones.
func (c *Connection) Lose(direction wire.Direction, bytes int, time int64) {
	s := c.sideOf(direction)
	switch {
	case s.stopped:
		return
	case c.state == packet.Handshaking:
		c.stop(ErrNotMinecraft)
		return
	case bytes <= s.skip:
		s.skip -= bytes
		return
	}
	c.scratch = scratches.Get().(*scratch)
	defer c.returnScratch()
	c.finishSearch(s)
	c.gap(s, time)
	rest := s.restOfFrame()
	c.discard(s, len(s.held()))
	switch {
	case c.state == packet.Login && s == &c.server: // it may have set compression, or ended the login
		c.assumePlay()
	case c.state != packet.Login && s.search == nil && bytes <= rest:
		s.skip = rest - bytes
	case c.state == packet.Status:
		s.stop()
	default:
		c.loginStarted = true
		s.startSearch()
	}
	c.advance()
}

// Close gives the packets that were still waiting for evidence.
func (c *Connection) Close() {
	c.scratch = scratches.Get().(*scratch)
	defer c.returnScratch()
	if c.state == packet.Handshaking || c.waits(&c.client) && len(c.client.held()) > 0 {
		c.stopWaiting()
	}
	for _, s := range []*side{&c.server, &c.client} {
		c.finishSearch(s)
		c.discard(s, len(s.held()))
		s.stop()
	}
}

func (c *Connection) returnScratch() {
	scratches.Put(c.scratch)
	c.scratch = nil
}

// maxWaiting bounds the bytes of a side that waits for the other.
const maxWaiting = 1 << 20

// waits reports whether a side's next bytes mean nothing until the other's are read. A capture can show them in the
// wrong order, as when the packet that sets compression had to be sent again.
func (c *Connection) waits(s *side) bool {
	if s == &c.server {
		return c.state == packet.Handshaking
	}
	return c.state == packet.Login && c.loginStarted && c.err == nil
}

func (c *Connection) stopWaiting() {
	if c.state == packet.Handshaking {
		c.stop(ErrNotMinecraft)
		return
	}
	c.assumePlay()
	c.advance()
}

func (c *Connection) assumePlay() {
	c.state = packet.Play
	for _, s := range []*side{&c.client, &c.server} {
		s.framing = unknownFraming
		s.startSearch()
	}
}

func (c *Connection) stop(err error) {
	if c.err == nil {
		c.err = err
	}
	c.client.stop()
	c.server.stop()
}

// advance reads until neither side has a packet.
func (c *Connection) advance() {
	for c.step(&c.client) || c.step(&c.server) {
	}
}

func (c *Connection) step(s *side) (progressed bool) {
	switch {
	case s.stopped || len(s.held()) == 0 || c.waits(s):
		return false
	case s.search != nil:
		return c.resume(s, false)
	case c.state == packet.Handshaking:
		return c.readGreeting()
	}
	frame, size, verdict := cutFrame(s.held())
	switch verdict {
	case undecided:
		return false
	case refused:
		c.gap(s, s.timeAt(1))
		c.lostTrack(s)
		return true
	}
	time := s.timeAt(size)
	data, ok := c.unframe(s, frame)
	if !ok {
		c.gap(s, time)
		c.discard(s, size)
		return true
	}
	s.drop(size)
	if len(data) > 0 { // the game passes over empty frames too
		c.deliver(s, data, time)
	}
	return true
}

func (c *Connection) lostTrack(s *side) {
	switch {
	case c.state == packet.Play:
		s.startSearch()
	case c.state == packet.Login && c.err == nil:
		c.assumePlay()
	default:
		c.discard(s, len(s.held()))
		s.stop()
	}
}

func (c *Connection) deliver(s *side, data []byte, time int64) {
	s.inGap, s.unproven = false, false
	c.listener.Packet(Packet{State: c.state, Direction: s.direction, Time: time, Data: data})
	c.follow(s, data)
}

func (c *Connection) gap(s *side, time int64) {
	if !s.inGap {
		s.inGap = true
		c.listener.Gap(s.direction, time)
	}
}

func (c *Connection) discard(s *side, bytes int) {
	c.unread += int64(bytes)
	s.drop(bytes)
}
