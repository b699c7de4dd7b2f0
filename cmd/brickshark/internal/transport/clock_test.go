package transport

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/raknet"
)

// fakeClock stands still until it is advanced.
type fakeClock struct {
	mutex  sync.Mutex
	now    time.Duration
	timers []*fakeTimer
}

type fakeTimer struct {
	clock *fakeClock
	at    time.Duration
	call  func()
}

func (c *fakeClock) Now() time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return time.Unix(0, int64(c.now))
}

func (c *fakeClock) AfterFunc(wait time.Duration, call func()) Timer {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	timer := &fakeTimer{c, c.now + wait, call}
	c.timers = append(c.timers, timer)
	return timer
}

// advance moves in steps of 10 ms, and calls the timers that are due.
func (c *fakeClock) advance(by time.Duration) {
	for range by / (10 * time.Millisecond) {
		var due []func()
		c.mutex.Lock()
		c.now += 10 * time.Millisecond
		for _, timer := range c.timers {
			if timer.at <= c.now {
				timer.at, due = never, append(due, timer.call)
			}
		}
		c.mutex.Unlock()
		for _, call := range due {
			call()
		}
	}
}

func (t *fakeTimer) Reset(wait time.Duration) bool {
	t.clock.mutex.Lock()
	defer t.clock.mutex.Unlock()
	t.at = t.clock.now + wait
	return true
}

func (t *fakeTimer) Stop() bool { return t.Reset(never / 2) }

// tap counts what is written to a socket, and drops it while muted.
type tap struct {
	net.PacketConn
	muted                     atomic.Bool
	datagrams, bytes, largest atomic.Int64
}

func (t *tap) WriteTo(data []byte, to net.Addr) (int, error) {
	t.datagrams.Add(1)
	t.bytes.Add(int64(len(data)))
	t.largest.Store(max(t.largest.Load(), int64(len(data))))
	if t.muted.Load() {
		return len(data), nil
	}
	return t.PacketConn.WriteTo(data, to)
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	fixtures.Await(t, "the connection gets there", holds)
}

func (c *Conn) settled() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.sender.idle()
}

// stillPair is a connection whose two ends share a fake clock.
func stillPair(t *testing.T) (clock *fakeClock, clientSocket *tap, client, server *Conn) {
	clock, clientSocket = &fakeClock{}, &tap{PacketConn: loopback()}
	listener, _ := listen(t, loopback(), Config{Clock: clock})
	client, server = connect(t, listener, Config{Clock: clock, ListenPacket: from(clientSocket)})
	eventually(t, server.settled)
	return clock, clientSocket, client, server
}

func TestPingsKeepAnIdleConnection(t *testing.T) {
	clock, _, client, server := stillPair(t)
	for range 60 {
		clock.advance(time.Second)
		eventually(t, func() bool { return client.settled() && server.settled() })
	}
	send(t, client, hello)
	expect(t, server, hello)
}

func TestSilenceLosesTheConnectionButNotWhatArrived(t *testing.T) {
	clock, socket, client, server := stillPair(t)
	send(t, client, hello)
	eventually(t, client.settled)
	socket.muted.Store(true)
	clock.advance(9990 * time.Millisecond)
	send(t, server, hello)
	clock.advance(10 * time.Millisecond)
	expect(t, server, hello)
	expectEnd(t, server, ErrLost)
}

func TestResendsBackOffAndCloseGivesUp(t *testing.T) {
	clock, socket, client, _ := stillPair(t)
	socket.muted.Store(true)
	before := socket.datagrams.Load()
	send(t, client, hello)
	clock.advance(2400 * time.Millisecond)
	if count := socket.datagrams.Load() - before; count != 5 {
		t.Errorf("sent %d times, want at 0, 100, 300, 700 and 1500 ms", count)
	}
	closed := make(chan error)
	go func() { closed <- client.Close() }()
	clock.advance(7600 * time.Millisecond)
	if err := <-closed; !errors.Is(err, ErrLost) {
		t.Errorf("Close returns %v", err)
	}
}

func TestAClientSendsOneWindowOfSmallDatagrams(t *testing.T) {
	_, socket, client, _ := stillPair(t)
	socket.muted.Store(true)
	send(t, client, traffic(3, 2000)...)
	if sent, largest := socket.bytes.Load(), socket.largest.Load(); sent > window || sent < window/2 || largest != 512 {
		t.Errorf("sent %d bytes, in datagrams of up to %d", sent, largest)
	}
}

func TestDialEndsWithoutAnAnswer(t *testing.T) {
	silent, stranger := loopback(), loopback()
	defer silent.Close()
	defer stranger.Close()
	for _, want := range []error{ErrNoAnswer, context.Canceled, ErrBanned} {
		clock, own, result := &fakeClock{}, &tap{PacketConn: loopback()}, make(chan error, 1)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, err := Dial(ctx, addrPort(silent.LocalAddr()), Config{Clock: clock, ListenPacket: from(own)})
			result <- err
		}()
		eventually(t, func() bool { return own.datagrams.Load() > 0 })
		switch want {
		case ErrNoAnswer:
			eventually(t, func() bool { clock.advance(time.Second); return len(result) > 0 })
		case ErrBanned:
			_, _ = stranger.WriteTo([]byte{raknet.IDFull, 0}, own.LocalAddr())
			_, _ = silent.WriteTo([]byte{raknet.IDBanned, 0}, own.LocalAddr())
		default:
			cancel()
		}
		if err := <-result; !errors.Is(err, want) || own.Close() == nil {
			t.Errorf("got %v, want %v and a closed socket", err, want)
		}
		cancel()
	}
}

func TestSendersNumbersWrapAround(t *testing.T) {
	const last = 1<<32 - 1
	s := sender{partSize: 100, number: last - 1}
	for range 4 {
		s.add(hello)
	}
	s.transmit(0, func(raknet.Frame) {})
	s.acknowledge(0, []raknet.Range{{First: last, Last: last}, {First: 0, Last: 0}, {First: 2, Last: last - 2}})
	var resent []uint32
	s.transmit(time.Second, func(frame raknet.Frame) { resent = append(resent, frame.Number) })
	if !slices.Equal(resent, []uint32{last - 1, 1}) {
		t.Errorf("resent %v", resent)
	}
}
