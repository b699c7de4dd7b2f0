package transport

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/raknet"
)

func TestABadPeerIsDroppedAndOthersPlayOn(t *testing.T) {
	large := Ordered(slices.Repeat([]byte{0x53}, 400), 3200)
	for name, misbehave := range map[string]func(socket *tap, client, server *Conn, round int){
		"never acknowledges": func(socket *tap, _, server *Conn, _ int) {
			socket.muted.Store(true)
			_ = server.Send(large)
		},
		"is never read": func(_ *tap, client, _ *Conn, _ int) { _ = client.Send(large) },
		"never finishes a split": func(_ *tap, client, _ *Conn, round int) {
			client.lock()
			defer client.unlock()
			client.emit(raknet.Frame{
				Number: uint32(100 + round), Reliability: raknet.Reliable, Split: raknet.Split{ID: uint16(round), Count: 1 << 30},
				Bits: large.Bits, Data: large.Data,
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			listener, _ := listen(t, loopback(), Config{Timeout: patient, MaxBuffered: 50_000})
			good, goodServer := connect(t, listener, Config{Timeout: patient})
			socket := &tap{PacketConn: loopback()}
			bad, badServer := connect(t, listener, Config{Timeout: patient, ListenPacket: from(socket)})
			for round := range 200 {
				misbehave(socket, bad, badServer, round)
				send(t, good, hello)
				expect(t, goodServer, hello)
			}
			eventually(t, func() bool { return len(listener.everyone()) == 1 })
			if err := badServer.Close(); !errors.Is(err, ErrOverflow) {
				t.Errorf("it ended with %v", err)
			}
		})
	}
}

func TestGarbageChangesNothing(t *testing.T) {
	listener, _ := listen(t, loopback(), Config{Timeout: patient})
	own, stranger, halfOpen := loopback(), loopback(), loopback()
	defer stranger.Close()
	defer halfOpen.Close()
	client, server := connect(t, listener, Config{Timeout: patient, ListenPacket: from(own)})
	random := rand.NewChaCha8([32]byte{})
	for size := range 2000 {
		garbage := make([]byte, size)
		_, _ = random.Read(garbage)
		_, _ = halfOpen.WriteTo([]byte{raknet.IDOpen, 0}, listener.Addr())
		for _, socket := range []net.PacketConn{own, stranger, halfOpen} {
			_, _ = socket.WriteTo(garbage, listener.Addr())
		}
		send(t, client, hello)
		expect(t, server, hello)
	}
	if count := len(listener.everyone()); count > 2 || len(listener.accepted) > 0 {
		t.Errorf("%d peers are known, and %d wait for Accept", count, len(listener.accepted))
	}
}

func TestHalfOpenConnectionsMakeWayAndTimeOut(t *testing.T) {
	clock := &fakeClock{}
	listener, _ := listen(t, loopback(), Config{Clock: clock, MaxHalfOpen: 4})
	for range 20 {
		socket := loopback()
		defer socket.Close()
		_, _ = socket.WriteTo([]byte{raknet.IDOpen, 0}, listener.Addr())
		_, _, _ = socket.ReadFrom(make([]byte, 2))
	}
	client, server := connect(t, listener, Config{Timeout: patient})
	if displaced := len(listener.Failures()); displaced != 17 {
		t.Errorf("%d were displaced, want all but 3", displaced)
	}
	clock.advance(5 * time.Second)
	send(t, client, hello)
	expect(t, server, hello)
	eventually(t, server.settled)
	clock.advance(5 * time.Second)
	for range 20 {
		if failure := <-listener.Failures(); failure.Err != ErrAbandoned {
			t.Errorf("got %v", failure.Err)
		}
	}
	if count := len(listener.everyone()); count != 1 {
		t.Errorf("%d peers are known", count)
	}
}

// BenchmarkCrowd has 200 clients each send 20 messages a second to an echoing listener. An operation is one second, or
// 8000 hops, and both ends are in this process.
func BenchmarkCrowd(b *testing.B) {
	const clients, rate = 200, 20
	const interval = time.Second / rate
	listener, _ := listen(b, loopback(), Config{})
	message := Ordered(slices.Repeat([]byte{0x53}, 100), 0)
	var conns []*Conn
	for range clients {
		client, server := connect(b, listener, Config{})
		conns = append(conns, client)
		go func() {
			for {
				if got, err := server.Receive(context.Background()); err != nil || server.Send(got) != nil {
					return
				}
			}
		}()
	}
	hops := make([]time.Duration, b.N*clients*rate)
	var playing sync.WaitGroup
	b.ReportAllocs()
	b.ResetTimer()
	start := time.Now()
	for i, client := range conns {
		playing.Go(func() {
			for turn := i; turn < len(hops); turn += clients {
				time.Sleep(time.Until(start.Add(time.Duration(turn) * interval / clients)))
				sent := time.Now()
				fixtures.Must(0, client.Send(message))
				fixtures.Must(client.Receive(b.Context()))
				hops[turn] = time.Since(sent) / 2
			}
		})
	}
	playing.Wait()
	slices.Sort(hops)
	b.ReportMetric(float64(hops[len(hops)/2].Microseconds()), "µs/median-hop")
	b.ReportMetric(float64(hops[len(hops)*99/100].Microseconds()), "µs/p99-hop")
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-live")
}
