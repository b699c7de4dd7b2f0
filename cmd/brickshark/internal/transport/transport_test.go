package transport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/transport/lossy"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/raknet"
)

// patient keeps a loaded machine from looking like a lost peer.
const patient = time.Minute

func loopback() net.PacketConn { return fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0")) }

func listen(t testing.TB, udp net.PacketConn, config Config) (*Listener, netip.AddrPort) {
	listener := fixtures.Must(Listen(udp, config))
	t.Cleanup(func() { udp.Close() })
	return listener, addrPort(listener.Addr())
}

func connect(t testing.TB, listener *Listener, config Config) (client, server *Conn) {
	t.Helper()
	client, err := Dial(t.Context(), addrPort(listener.Addr()), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.abort(net.ErrClosed) })
	return client, fixtures.Must(listener.Accept())
}

func from(udp net.PacketConn) func() (net.PacketConn, error) {
	return func() (net.PacketConn, error) { return udp, nil }
}

func send(t testing.TB, conn *Conn, messages ...Message) {
	t.Helper()
	for _, message := range messages {
		if err := conn.Send(message); err != nil {
			t.Fatal(err)
		}
	}
}

func expect(t testing.TB, conn *Conn, messages ...Message) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patient)
	defer cancel()
	for i, want := range messages {
		got, err := conn.Receive(ctx)
		if err != nil || !bytes.Equal(got.Data, want.Data) || got.Bits != want.Bits ||
			got.Reliability != want.Reliability || got.Channel != want.Channel {
			t.Fatalf("message %d: got %d bits and %v, want %d bits", i, got.Bits, err, want.Bits)
		}
	}
}

func expectEnd(t testing.TB, conn *Conn, want error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patient)
	defer cancel()
	if got, err := conn.Receive(ctx); !errors.Is(err, want) {
		t.Fatalf("got %d bits and %v, want %v", got.Bits, err, want)
	}
}

var hello = Ordered([]byte{0x53, 1, 0x80}, 17)

// traffic has every tenth message split.
func traffic(seed uint64, count int) (messages []Message) {
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range count {
		data := make([]byte, 2+random.IntN(200))
		if i%10 == 0 {
			data = make([]byte, 400+random.IntN(8000))
		}
		for j := range data {
			data[j] = byte(random.Uint32())
		}
		data[0] = 0x53
		messages = append(messages, Ordered(data, len(data)*8-random.IntN(8)))
	}
	return messages
}

func TestEverythingArrivesOverABadNetwork(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			spoil := func(seed uint64) net.PacketConn { return lossy.Wrap(loopback(), seed, 0.15, 0.1, 0.2) }
			listener, _ := listen(t, spoil(seed), Config{Timeout: patient, Unencrypted: seed == 0})
			client, server := connect(t, listener, Config{Timeout: patient, ListenPacket: from(spoil(seed + 100))})
			up, down := traffic(seed, 300), traffic(seed+100, 300)
			send(t, server, down...)
			send(t, client, up...)
			expect(t, client, down...)
			if err := client.Close(); err != nil {
				t.Fatal(err)
			}
			expect(t, server, up...)
		})
	}
}

func TestCloseDeliversAndThenSaysGoodbye(t *testing.T) {
	listener, _ := listen(t, loopback(), Config{Timeout: patient})
	client, server := connect(t, listener, Config{Timeout: patient})
	if client.LocalAddr() != server.RemoteAddr() || client.RemoteAddr() != server.LocalAddr() {
		t.Errorf("the ends disagree on their addresses")
	}
	messages := traffic(1, 500)
	for i := range messages {
		messages[i].Channel = 7 // which the goodbye could overtake
	}
	send(t, server, messages...)
	if err := listener.Close(); err != nil {
		t.Fatal(err)
	}
	expect(t, client, messages...)
	expectEnd(t, client, io.EOF)
	expectEnd(t, server, net.ErrClosed)
	_, acceptErr := listener.Accept()
	for _, err := range []error{client.Send(hello), server.Send(hello), acceptErr} {
		if !errors.Is(err, net.ErrClosed) {
			t.Errorf("after closing: %v", err)
		}
	}
}

func TestReliabilityAndChannelAreKept(t *testing.T) {
	listener, _ := listen(t, loopback(), Config{Timeout: patient})
	client, server := connect(t, listener, Config{Timeout: patient})
	for reliability := range raknet.ReliableSequenced + 1 {
		for _, message := range traffic(2, 2) {
			message.Reliability = reliability
			if reliability.HasChannel() {
				message.Channel = 31
			}
			send(t, client, message)
			expect(t, server, message)
		}
	}
}

func TestBadMessagesAreRefusedHarmlessly(t *testing.T) {
	listener, _ := listen(t, loopback(), Config{Timeout: patient})
	client, server := connect(t, listener, Config{Timeout: patient})
	for _, bad := range []Message{
		{}, Ordered([]byte{raknet.IDGoodbye}, 0), Ordered([]byte{0x53}, 9), Ordered([]byte{0x53, 0}, 8),
		Ordered([]byte{0x53}, -1), {Data: []byte{0x53}, Channel: 32}, {Data: []byte{0x53}, Reliability: 5},
	} {
		if client.Send(bad) == nil {
			t.Errorf("sent %+v", bad)
		}
	}
	send(t, client, hello)
	expect(t, server, hello)
}

func TestRefusalsAreNamedOnBothSides(t *testing.T) {
	listener, address := listen(t, loopback(), Config{Timeout: patient, MaxConnections: 1})
	refused := func(config Config, want error) {
		t.Helper()
		config.Timeout = patient
		if conn, err := Dial(t.Context(), address, config); conn != nil || !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
		if failure := <-listener.Failures(); failure.Err != want {
			t.Fatalf("the listener tells of %v, want %v", failure.Err, want)
		}
	}
	refused(Config{Password: "other"}, ErrWrongPassword)
	connect(t, listener, Config{Timeout: patient})
	refused(Config{}, ErrFull)
}
