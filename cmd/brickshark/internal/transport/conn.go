package transport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"brickshark/decode/lego/raknet"
)

// goodbyeWait is short because the peer forgets the connection as it acknowledges, and so never does it twice.
const goodbyeWait = 2 * time.Second

type phase int

const (
	shaking phase = iota
	open
	draining // Close waits for acknowledgements
	leaving  // the goodbye is on its way
	ended
)

// role is what differs between the two ends. Its methods run under the connection's lock.
type role interface {
	// handshake takes one of RakNet's own messages during the handshake.
	handshake(message []byte)
	// advance runs after each event of the handshake, and says when it must run again at the latest.
	advance() time.Duration
	// release frees what the connection had; wasOpen tells whether the handshake was finished.
	release(wasOpen bool)
}

// Conn is a connection. Its methods may be called from any goroutines. It has none of its own: it works when a
// datagram, a call or its timer arrives.
type Conn struct {
	socket        socket
	local, remote netip.AddrPort
	config        Config
	role          role
	start         time.Time
	readable      chan struct{}
	done          chan struct{}

	mutex    sync.Mutex
	phase    phase
	err      error         // why it ended
	now      time.Duration // since start, as are the next three
	heard    time.Duration
	deadline time.Duration // of the phase
	wakeAt   time.Duration
	timer    Timer

	framing
	sender      sender
	reassembler raknet.Reassembler
	assembled   []raknet.Message
	unread      queue[Message]
	unreadCost  int
}

func newConn(socket socket, remote netip.AddrPort, config Config, datagramSize int) *Conn {
	c := &Conn{
		socket: socket, local: addrPort(socket.LocalAddr()), remote: remote, config: config, start: config.Clock.Now(),
		readable: make(chan struct{}, 1), done: make(chan struct{}), deadline: config.Timeout, wakeAt: never,
	}
	c.room = datagramSize - raknet.SealSize - raknet.MaxHeaderSize
	c.sender.partSize = c.room - raknet.MaxFrameHeaderSize
	c.reassembler.Limit = config.MaxBuffered
	return c
}

// LocalAddr is that of the socket.
func (c *Conn) LocalAddr() netip.AddrPort { return c.local }

// RemoteAddr is that of the peer.
func (c *Conn) RemoteAddr() netip.AddrPort { return c.remote }

// Send copies the message and sends it at once, or as soon as the window allows. It does not wait for the peer: past
// Config.MaxBuffered the connection ends with ErrOverflow. After either side's goodbye the error is a net.ErrClosed.
func (c *Conn) Send(message Message) error {
	if err := message.check(); err != nil {
		return err
	}
	c.lock()
	defer c.unlock()
	if c.phase == open {
		message.Data = bytes.Clone(message.Data)
		c.enqueue(message)
	}
	switch {
	case c.phase == open:
		return nil
	case c.err == nil:
		return net.ErrClosed
	case c.err == io.EOF:
		return fmt.Errorf("the peer said goodbye: %w", net.ErrClosed)
	}
	return c.err
}

// Receive waits for the next application message, whose Data is the caller's. After the last that arrived, it returns
// io.EOF for the peer's goodbye, net.ErrClosed for our own, and otherwise an ErrLost.
func (c *Conn) Receive(ctx context.Context) (Message, error) {
	for {
		if message, err := c.take(); message.Data != nil || err != nil {
			return message, err
		}
		select {
		case <-c.readable:
		case <-c.done:
		case <-ctx.Done():
			return Message{}, ctx.Err()
		}
	}
}

func (c *Conn) take() (Message, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.unread.len() == 0 {
		return Message{}, c.err
	}
	message := c.unread.pop()
	c.unreadCost -= cost(message.Data)
	c.signalUnread()
	return message, nil
}

func (c *Conn) signalUnread() {
	if c.unread.len() > 0 {
		select {
		case c.readable <- struct{}{}:
		default:
		}
	}
}

// Close waits up to Config.Timeout for what was sent to be acknowledged, and then says goodbye. It returns an ErrLost
// if the connection ended in any other way than by a goodbye.
func (c *Conn) Close() error {
	c.lock()
	switch c.phase {
	case shaking:
		c.end(net.ErrClosed)
	case open:
		c.phase, c.deadline = draining, c.now+c.config.Timeout
	}
	c.unlock()
	<-c.done
	if errors.Is(c.err, ErrLost) {
		return c.err
	}
	return nil
}

// lock begins an event.
func (c *Conn) lock() {
	c.mutex.Lock()
	c.now = c.config.Clock.Now().Sub(c.start)
}

// unlock ends an event: it does whatever has become due, and sets the timer for what is next.
func (c *Conn) unlock() {
	defer c.mutex.Unlock()
	next := c.watch()
	if c.phase == ended {
		return
	}
	c.sender.transmit(c.now, c.emit)
	c.flush() // acknowledgements go at once, since RakNet sets its pace by the time that they echo
	next = min(next, c.sender.nextAt())
	if c.sender.flight.len() > 0 {
		next = min(next, c.sender.progress+c.config.Timeout)
	}
	// A timer that is too early is left alone, which spares most events the cost of moving it.
	if next < c.wakeAt {
		c.wakeAt = next
		if c.timer == nil {
			c.timer = c.config.Clock.AfterFunc(next-c.now, c.wake)
		} else {
			c.timer.Reset(next - c.now)
		}
	}
}

func (c *Conn) wake() {
	c.lock()
	c.wakeAt = never
	c.unlock()
}

// watch moves through the phases, and says when it must look again at the latest.
func (c *Conn) watch() time.Duration {
	if c.phase == shaking {
		if next := c.role.advance(); c.phase == shaking {
			return min(next, c.deadline)
		}
	}
	timeout := c.config.Timeout
	stalled := c.now >= c.heard+timeout || c.sender.flight.len() > 0 && c.now >= c.sender.progress+timeout
	switch {
	case c.phase == ended:
	case c.phase == leaving:
		if c.sender.idle() || stalled || c.now >= c.deadline {
			c.end(net.ErrClosed)
		}
	case c.phase == draining && c.sender.idle():
		// Only now, since the peer drops whatever the goodbye overtakes.
		c.phase, c.deadline = leaving, c.now+min(goodbyeWait, timeout)
		c.sender.add(Ordered([]byte{raknet.IDGoodbye}, 0))
	case stalled || c.phase == draining && c.now >= c.deadline:
		c.end(fmt.Errorf("%w: the peer has not kept up for %v", ErrLost, timeout))
	case c.phase == open:
		if pingAt := c.heard + timeout/4; c.now < pingAt {
			return pingAt
		}
		if c.sender.idle() {
			c.sendOwn(c.appendTime([]byte{raknet.IDPing}))
		}
		return c.heard + timeout
	}
	return min(c.deadline, c.heard+timeout)
}

func (c *Conn) enqueue(message Message) {
	if c.sender.buffered+cost(message.Data) > c.config.MaxBuffered {
		c.end(fmt.Errorf("%w: over %d bytes are unacknowledged", ErrOverflow, c.config.MaxBuffered))
		return
	}
	c.sender.add(message)
}

// sendOwn sends one of RakNet's own messages.
func (c *Conn) sendOwn(data []byte) { c.sender.add(Message{Data: data, Reliability: raknet.Reliable}) }

// deliver takes a whole message from the peer.
func (c *Conn) deliver(message raknet.Message) {
	switch id := message.Data[0]; {
	case id == raknet.IDGoodbye:
		// No resend will be answered, so the acknowledgement goes twice.
		acks := c.outgoing.Acks
		c.flush()
		c.outgoing.Acks = acks
		c.flush()
		c.end(io.EOF)
	case id == raknet.IDPing && len(message.Data) == 5:
		message.Data[0] = raknet.IDPong
		c.enqueue(Message{Data: c.appendTime(message.Data)})
	case id < raknet.IDFirstApplication:
		if c.phase == shaking {
			c.role.handshake(message.Data)
		}
	case !c.trusted:
	case c.unreadCost+cost(message.Data) > c.config.MaxBuffered:
		c.end(fmt.Errorf("%w: over %d bytes are unread", ErrOverflow, c.config.MaxBuffered))
	default:
		c.unread.push(Message(message))
		c.unreadCost += cost(message.Data)
	}
}

func (c *Conn) end(reason error) {
	if c.phase == ended {
		return
	}
	wasOpen := c.phase != shaking
	c.phase, c.err = ended, reason
	c.sender, c.reassembler = sender{}, raknet.Reassembler{}
	if c.timer != nil {
		c.timer.Stop()
	}
	c.role.release(wasOpen)
	close(c.done)
}

// abort ends the connection from outside an event, without a word to the peer.
func (c *Conn) abort(reason error) {
	c.lock()
	defer c.unlock()
	c.end(reason)
}
