package link_test

import (
	"context"
	"encoding/binary"
	"net"
	"sync"
	"testing"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

type wrap = func(net.PacketConn) net.PacketConn

// meddle is a Wrap that sends as many copies of each packet as a function says, which is called once at a time.
func meddle(copies func(*transport.Packet) int) wrap {
	mutex := new(sync.Mutex)
	return func(socket net.PacketConn) net.PacketConn { return &meddler{socket, mutex, copies} }
}

type meddler struct {
	net.PacketConn
	mutex  *sync.Mutex
	copies func(*transport.Packet) int
}

func (m *meddler) WriteTo(datagram []byte, to net.Addr) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var p transport.Packet
	if err := p.Parse(datagram); err != nil {
		panic(err)
	}
	for range m.copies(&p) {
		_, _ = m.PacketConn.WriteTo(datagram, to)
	}
	return len(datagram), nil
}

func lose(matches func(*transport.Packet) bool) wrap {
	return meddle(func(p *transport.Packet) int {
		if matches(p) {
			return 0
		}
		return 1
	})
}

// first sends that many copies of the first packet with a flag.
func first(flag transport.Flags, copies int) wrap {
	seen := false
	return meddle(func(p *transport.Packet) int {
		if seen || !p.Flags.Has(flag) {
			return 1
		}
		seen = true
		return copies
	})
}

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), fixtures.Patience)
	t.Cleanup(cancel)
	return ctx
}

// connect ends when the server's three greetings have come.
func connect(t *testing.T, server *standin.Server, options link.Options) *link.Conn {
	t.Helper()
	conn, err := link.Dial(patient(t), server.Addr(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	for _, want := range []message.ID{message.IDDDDInterrogation, message.IDCharacterList, message.IDServerName} {
		if got := message.Identify(receive(t, conn)); got != want {
			t.Fatalf("got %s, want %s", got.Name(), want.Name())
		}
	}
	return conn
}

func receive(t *testing.T, conn *link.Conn) []byte {
	t.Helper()
	data, err := conn.Receive(patient(t))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func send(t *testing.T, conn *link.Conn, data []byte) {
	t.Helper()
	if err := conn.Send(data); err != nil {
		t.Fatal(err)
	}
}

// filler is a message of a size, with bytes that depend on its number.
func filler(id message.ID, number, size int) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(id))
	for len(data) < size {
		data = append(data, byte(number+len(data)*(1+number/256)))
	}
	return data
}

// ignored is a message that the server takes at the character list, and does not answer.
const ignored = message.IDDDDEnd

func marlow() link.Options { return standin.Login(standin.Marlow) }

func marlowThrough(network wrap) link.Options {
	options := marlow()
	options.Wrap = network
	return options
}
