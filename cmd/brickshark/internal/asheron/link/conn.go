package link

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"net"
	"net/netip"
	"sync"
	"time"

	"brickshark/decode/asheron/transport"
)

// Conn is a connection that has logged in. Its methods may be called at the same time.
type Conn struct {
	socket                net.PacketConn
	loginPort, secondPort netip.AddrPort
	timing                Timing
	tap                   func(Datagram)
	started               time.Time
	done                  chan struct{}
	running               sync.WaitGroup

	mutex     sync.Mutex
	changed   *sync.Cond
	err       error
	handshake *handshake // nil once connected
	sender    *sender
	receiver  *receiver
	assembler Assembler
	inbox     [][]byte
	inboxSize int

	heard, caughtUp, nextHeartbeat time.Time
	serverTime                     float64
	syncedAt                       time.Time
	roundTrip                      time.Duration
}

// Dial logs in at a server's login port. It talks to that port and the next, and listens to no one else.
func Dial(ctx context.Context, server netip.AddrPort, options Options) (*Conn, error) {
	login, err := loginSection(&options)
	if err != nil {
		return nil, err
	}
	if server.Port() == 0 || server.Port() == math.MaxUint16 {
		return nil, fmt.Errorf("port %d cannot be the first of a server's two", server.Port())
	}
	host := server.Addr().Unmap()
	socket, err := listenFor(host)
	if err != nil {
		return nil, err
	}
	if options.Wrap != nil {
		socket = options.Wrap(socket)
	}
	c := &Conn{
		socket: socket, loginPort: netip.AddrPortFrom(host, server.Port()), secondPort: netip.AddrPortFrom(host, server.Port()+1),
		timing: options.Timing.withDefaults(), tap: options.Tap, started: time.Now(), done: make(chan struct{}),
		handshake: &handshake{login: login, downAt: map[int]bool{}},
	}
	c.changed = sync.NewCond(&c.mutex)
	if c.tap == nil {
		c.tap = func(Datagram) {}
	}
	c.running.Go(c.readLoop)
	c.running.Go(c.tickLoop)

	c.mutex.Lock()
	err = c.await(ctx, func() bool { return c.handshake == nil })
	c.mutex.Unlock()
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// listenFor opens a socket that is on loopback alone if the server is.
func listenFor(host netip.Addr) (net.PacketConn, error) {
	network, local := "udp6", &net.UDPAddr{}
	if host.Is4() {
		network = "udp4"
	}
	if host.IsLoopback() {
		local.IP = host.AsSlice()
	}
	socket, err := net.ListenUDP(network, local)
	if err != nil {
		return nil, fmt.Errorf("opening a socket: %w", err)
	}
	_ = socket.SetReadBuffer(1 << 20) // ACE sends a whole town at once; what does not fit is asked for again
	return socket, nil
}

// Send queues a message, from its opcode on. It does not wait for the server.
func (c *Conn) Send(data []byte) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.err != nil {
		return c.err
	}
	err := c.sender.enqueue(data)
	c.sendQueued(time.Now())
	return err
}

// Receive waits for the next message, which is the caller's to keep. The messages that came before the connection
// ended are given before the reason is.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.await(ctx, func() bool { return len(c.inbox) > 0 }); err != nil {
		return nil, err
	}
	data := c.inbox[0]
	c.inbox[0], c.inbox, c.inboxSize = nil, c.inbox[1:], c.inboxSize-len(data)-entryCost
	return data, nil
}

// Flush waits until the server has acknowledged every message, which ACE does every two seconds.
func (c *Conn) Flush(ctx context.Context) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.await(ctx, c.sender.isFlushed)
}

// Close tells the server that we are leaving, without a Flush. Tap is not called after it returns.
func (c *Conn) Close() error {
	c.mutex.Lock()
	c.end(ErrClosed)
	c.mutex.Unlock()
	c.running.Wait()
	return nil
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err is why the connection ended, or nil.
func (c *Conn) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.err
}

// LocalAddr is the address of our socket.
func (c *Conn) LocalAddr() net.Addr { return c.socket.LocalAddr() }

// ServerTime is the server's clock in seconds, going by its latest time sync.
func (c *Conn) ServerTime() float64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.serverTimeAt(time.Now())
}

// RoundTrip is how long the latest echo took, or 0 before the first.
func (c *Conn) RoundTrip() time.Duration {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.roundTrip
}

// await needs the mutex, and lets go of it while it waits.
func (c *Conn) await(ctx context.Context, holds func() bool) error {
	defer context.AfterFunc(ctx, func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.changed.Broadcast()
	})()
	for !holds() {
		if c.err != nil {
			return c.err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		c.changed.Wait()
	}
	return nil
}

func (c *Conn) end(reason error) {
	if c.err != nil {
		return
	}
	// Nothing answers a disconnect, and without one the account stays in use for a minute.
	const copies = 3
	if _, refused := reason.(*Refusal); c.sender != nil && !refused {
		for range copies {
			c.write(c.sender.plain(transport.Disconnect, nil), c.loginPort)
		}
	}
	c.err = reason
	close(c.done)
	_ = c.socket.Close()
	c.changed.Broadcast()
}

// write treats an error as a loss. If it lasts, the connection times out.
func (c *Conn) write(datagram []byte, to netip.AddrPort) {
	c.tap(Datagram{transport.Client, to.Port(), datagram})
	_ = c.writeUntapped(datagram, to)
}

func (c *Conn) writeUntapped(datagram []byte, to netip.AddrPort) error {
	_, err := c.socket.WriteTo(datagram, net.UDPAddrFromAddrPort(to))
	return err
}

func (c *Conn) readLoop() {
	buffer := make([]byte, 1<<16) // on Windows, a datagram that does not fit is an error
	for {
		size, from, err := c.socket.ReadFrom(buffer)
		c.mutex.Lock()
		if err != nil {
			c.end(fmt.Errorf("reading from the server: %w", err))
		} else if sender := from.(*net.UDPAddr).AddrPort(); c.err == nil && (sender == c.loginPort || sender == c.secondPort) {
			c.tap(Datagram{transport.Server, sender.Port(), buffer[:size]})
			if size <= largestPacket {
				c.handle(bytes.Clone(buffer[:size]), sender == c.loginPort, time.Now())
			}
			c.changed.Broadcast()
		}
		c.mutex.Unlock()
		if err != nil {
			return
		}
	}
}

func (c *Conn) tickLoop() {
	const ticksPerInterval = 10
	ticker := time.NewTicker(max(min(c.timing.Retry, c.timing.Heartbeat)/ticksPerInterval, time.Millisecond))
	defer ticker.Stop()
	for {
		c.mutex.Lock()
		if c.err == nil {
			c.tick(time.Now())
		}
		c.mutex.Unlock()
		select {
		case <-ticker.C:
		case <-c.done:
			return
		}
	}
}
