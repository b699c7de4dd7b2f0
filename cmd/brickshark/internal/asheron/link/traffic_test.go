package link_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func flush(t *testing.T, conn *link.Conn) {
	t.Helper()
	if err := conn.Flush(patient(t)); err != nil {
		t.Fatal(err)
	}
}

func awaitEnd(t *testing.T, conn *link.Conn, want error) {
	t.Helper()
	select {
	case <-conn.Done():
	case <-patient(t).Done():
	}
	if !errors.Is(conn.Err(), want) {
		t.Errorf("the connection ended with %v, want %v", conn.Err(), want)
	}
}

func TestMessagesCrossABadNetworkOnceAndInOrder(t *testing.T) {
	t.Parallel()
	const count = 400
	sizes := []int{4, 447, 448, 449, 463, 464, 896, 30, 3000}
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			server := standin.Start(t, standin.Options{Wrap: standin.Lossy(seed)})
			conn := connect(t, server, marlowThrough(standin.Lossy(100+seed)))
			for i := range count {
				send(t, conn, filler(ignored, i, sizes[i%len(sizes)]))
				server.Send(standin.Marlow.Name, filler(message.IDMotion, i, sizes[i%len(sizes)]))
			}
			flush(t, conn)
			received := server.Received()
			if len(received) != count {
				t.Fatalf("the server got %d messages", len(received))
			}
			for i := range count {
				if !bytes.Equal(received[i].Data, filler(ignored, i, sizes[i%len(sizes)])) {
					t.Fatalf("the client's message %d differs", i)
				}
				if !bytes.Equal(receive(t, conn), filler(message.IDMotion, i, sizes[i%len(sizes)])) {
					t.Fatalf("the server's message %d differs", i)
				}
			}
		})
	}
}

func holdsFiller(p *transport.Packet) bool {
	return len(p.Fragments) > 0 && message.Identify(p.Fragments[0].Data) == ignored
}

func firstCopyOfFiller(p *transport.Packet) bool {
	return holdsFiller(p) && !p.Flags.Has(transport.Retransmission)
}

// Nothing but acknowledgements follows these packets.
func TestLostLastPackets(t *testing.T) {
	server := standin.Start(t, standin.Options{Wrap: lose(firstCopyOfFiller), Timing: standin.Timing{TimeSync: time.Hour}})
	options := marlowThrough(lose(firstCopyOfFiller))
	options.Timing.Heartbeat = time.Hour
	conn := connect(t, server, options)
	fixtures.Await(t, "the only heartbeat's echo", func() bool { return conn.RoundTrip() > 0 })

	send(t, conn, filler(ignored, 1, 9))
	flush(t, conn)
	if len(server.Received()) != 1 {
		t.Errorf("the server got %v", server.Received())
	}
	server.Send(standin.Marlow.Name, filler(ignored, 2, 9))
	if got := receive(t, conn); !bytes.Equal(got, filler(ignored, 2, 9)) {
		t.Errorf("the client got %x", got)
	}
}

func TestClientWaitsRatherThanOutrunTheLookAhead(t *testing.T) {
	var stuck, furthest, tries uint32
	server := standin.Start(t, standin.Options{})
	conn := connect(t, server, marlowThrough(lose(func(p *transport.Packet) bool {
		if stuck == 0 && holdsFiller(p) {
			stuck = p.Sequence
		}
		if stuck == 0 || tries == 3 {
			return false
		}
		furthest = max(furthest, p.Sequence)
		if p.Sequence != stuck || !holdsFiller(p) {
			return false
		}
		if furthest >= stuck+link.LookAhead-1 {
			tries++
		}
		return true
	})))
	for i := range 2 * link.LookAhead {
		send(t, conn, filler(ignored, i, 400))
	}
	flush(t, conn)
	_ = conn.Close()
	if len(server.Received()) != 2*link.LookAhead || furthest != stuck+link.LookAhead-1 {
		t.Errorf("%d messages came, and packet %d was sent while %d was lost", len(server.Received()), furthest, stuck)
	}
}

func TestRefusedRetransmissionEndsTheConnection(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{Wrap: lose(holdsFiller), Timing: standin.Timing{Retention: 200 * time.Millisecond}})
	conn := connect(t, server, marlow())
	server.Send(standin.Marlow.Name, filler(ignored, 0, 4))
	awaitEnd(t, conn, link.ErrLost)
}

// The refusal takes a sequence but no keystream word.
func TestRefusalOfAnOldRequestIsHarmless(t *testing.T) {
	var refused atomic.Bool
	server := standin.Start(t, standin.Options{Wrap: lose(func(p *transport.Packet) bool {
		if p.Flags.Has(transport.RejectRetransmit) {
			refused.Store(true)
		}
		return false
	})})
	var socket net.PacketConn
	conn := connect(t, server, marlowThrough(func(inner net.PacketConn) net.PacketConn { socket = inner; return inner }))
	old := link.Sent{Packet: transport.Packet{Flags: transport.RequestRetransmit, Optional: link.SequenceList([]uint32{link.FirstSequence})}}
	fixtures.Await(t, "a refusal", func() bool {
		_, _ = socket.WriteTo(old.Datagram(), net.UDPAddrFromAddrPort(server.Addr()))
		return refused.Load()
	})
	server.Send(standin.Marlow.Name, filler(ignored, 0, 4))
	receive(t, conn)
}

func TestTimeouts(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		clientLoses, serverLoses func(*transport.Packet) bool
		want                     error
	}{
		"the server is gone":    {holdsFiller, nil, link.ErrSilent},
		"ours never arrives":    {holdsFiller, func(*transport.Packet) bool { return false }, link.ErrStalled},
		"theirs never comes in": {func(*transport.Packet) bool { return false }, holdsFiller, link.ErrStalled},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := standin.Start(t, standin.Options{Wrap: lose(func(p *transport.Packet) bool {
				return test.serverLoses != nil && test.serverLoses(p)
			})})
			options := marlowThrough(lose(test.clientLoses))
			options.Timing.Silence = time.Second
			conn := connect(t, server, options)
			send(t, conn, filler(ignored, 0, 4))
			server.Send(standin.Marlow.Name, filler(ignored, 0, 4))
			if test.serverLoses == nil {
				server.Close()
			}
			awaitEnd(t, conn, test.want)
		})
	}
}

func TestHeartbeatsKeepASessionAndItsClock(t *testing.T) {
	t.Parallel()
	const timeout = 700 * time.Millisecond
	var mute atomic.Bool
	server := standin.Start(t, standin.Options{Timing: standin.Timing{Session: timeout}})
	conn := connect(t, server, marlowThrough(lose(func(*transport.Packet) bool { return mute.Load() })))
	began := conn.ServerTime()
	fixtures.Await(t, "the server's clock to move on", func() bool { return conn.ServerTime() > began+1.5*timeout.Seconds() })
	if server.Sessions() != 1 || began < 250e6 || conn.RoundTrip() <= 0 {
		t.Errorf("%d sessions, server time %v, round trip %v", server.Sessions(), began, conn.RoundTrip())
	}
	mute.Store(true)
	fixtures.Await(t, "the server to drop a silent client", func() bool { return server.Sessions() == 0 })
}

func TestCloseFreesTheAccount(t *testing.T) {
	server := standin.Start(t, standin.Options{Timing: standin.Timing{Session: time.Hour}})
	conn := connect(t, server, marlowThrough(first(transport.Disconnect, 0)))
	_ = conn.Close()
	fixtures.Await(t, "the session to end", func() bool { return server.Sessions() == 0 })
	if _, err := conn.Receive(t.Context()); !errors.Is(err, link.ErrClosed) || !errors.Is(conn.Send(filler(ignored, 0, 4)), link.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheServerIsHeard(t *testing.T) {
	var serverSocket net.PacketConn
	server := standin.Start(t, standin.Options{Wrap: func(socket net.PacketConn) net.PacketConn { serverSocket = socket; return socket }})
	conn := connect(t, server, marlow())
	stranger := fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer stranger.Close()
	goodbye := link.Sent{Packet: transport.Packet{Flags: transport.Disconnect}}
	damaged := link.Sent{Packet: goodbye.Packet, Key: 1}

	_, _ = stranger.WriteTo(goodbye.Datagram(), conn.LocalAddr())
	_, _ = serverSocket.WriteTo(damaged.Datagram(), conn.LocalAddr())
	_, _ = serverSocket.WriteTo([]byte("junk"), conn.LocalAddr())
	server.Send(standin.Marlow.Name, filler(ignored, 0, 4))
	receive(t, conn)

	_, _ = serverSocket.WriteTo(goodbye.Datagram(), conn.LocalAddr())
	awaitEnd(t, conn, link.ErrDisconnected)
}

func TestBacklogsAreBounded(t *testing.T) {
	conn := connect(t, standin.Start(t, standin.Options{}), marlow())
	if err := conn.Send(make([]byte, link.MaxBacklog+1)); !errors.Is(err, link.ErrBacklog) {
		t.Errorf("sending gave %v", err)
	}

	var assembler link.Assembler
	var err error
	piece := make([]byte, transport.MaxFragmentData)
	for sequence := uint32(1); err == nil && sequence < link.MaxBacklog/transport.MaxFragmentData; sequence++ {
		_, err = assembler.Add(transport.Fragment{Sequence: sequence, Count: 1, Data: piece})
	}
	if !errors.Is(err, link.ErrBacklog) {
		t.Errorf("waiting for message 0 gave %v", err)
	}
}
