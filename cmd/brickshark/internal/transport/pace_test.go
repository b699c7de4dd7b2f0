package transport

import (
	"bytes"
	"testing"
	"time"
)

func large(size int) Message { return Ordered(bytes.Repeat([]byte{'S'}, size), 8*size) }

func TestAListenerKeepsToItsMTU(t *testing.T) {
	for mtu, want := range map[int]int64{0: 1200, MinMTU: 480, 1000: 960, MaxMTU: 1456} {
		socket := &tap{PacketConn: loopback()}
		listener, _ := listen(t, socket, Config{MTU: mtu, Timeout: patient})
		client, server := connect(t, listener, Config{Timeout: patient})
		messages := append(traffic(1, 200), large(20_000))
		send(t, server, messages...)
		expect(t, client, messages...)
		if largest := socket.largest.Load(); largest != want {
			t.Errorf("with an MTU of %d, the largest datagram has %d bytes, not %d", mtu, largest, want)
		}
	}
}

// pacedPair is a connection on a fake clock whose listener sends 10,000 bytes a second.
func pacedPair(t *testing.T) (clock *fakeClock, serverSocket *tap, client, server *Conn) {
	clock, serverSocket = &fakeClock{}, &tap{PacketConn: loopback()}
	listener, _ := listen(t, serverSocket, Config{Clock: clock, Bandwidth: 80_000})
	client, server = connect(t, listener, Config{Clock: clock})
	eventually(t, server.settled)
	return clock, serverSocket, client, server
}

func (c *Conn) acknowledged() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.sender.flight.len() == 0
}

func TestAListenerKeepsToItsBandwidth(t *testing.T) {
	// Each load takes longer than the timeout, which must not end a connection that is only slow.
	for size, count := range map[int]int{30: 4000, 150_000: 1} {
		clock, socket, client, server := pacedPair(t)
		for range count {
			send(t, server, large(size))
		}
		before, took := socket.bytes.Load(), time.Duration(0)
		for ; !server.settled() && took < time.Minute; took += 50 * time.Millisecond {
			clock.advance(50 * time.Millisecond)
			eventually(t, server.acknowledged)
		}
		for range count {
			expect(t, client, large(size))
		}
		if rate := float64(socket.bytes.Load()-before) / took.Seconds(); rate < 9000 || rate > 10_200 {
			t.Errorf("messages of %d bytes went at %.0f bytes a second", size, rate)
		}
	}
}

func TestResendsCountAgainstTheBandwidth(t *testing.T) {
	clock, socket, client, server := pacedPair(t)
	socket.muted.Store(true)
	send(t, server, large(40_000))
	before := socket.bytes.Load()
	clock.advance(5 * time.Second)
	if sent := socket.bytes.Load() - before; sent < 40_000 || sent > 52_000 {
		t.Errorf("%d bytes were sent in 5 s", sent)
	}
	socket.muted.Store(false)
	eventually(t, func() bool {
		clock.advance(10 * time.Millisecond)
		return server.settled()
	})
	expect(t, client, large(40_000))
}
