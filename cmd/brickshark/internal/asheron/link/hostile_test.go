package link

import (
	"encoding/hex"
	"errors"
	"net"
	"sync"
	"testing"
	"time"

	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

type muteSocket struct{ net.PacketConn }

func (muteSocket) WriteTo(datagram []byte, _ net.Addr) (int, error) { return len(datagram), nil }
func (muteSocket) Close() error                                     { return nil }

// offered is a connection with no network, whose server's keystream starts at 0.
func offered() *Conn {
	c := &Conn{
		socket: muteSocket{}, tap: func(Datagram) {}, timing: Timing{}.withDefaults(), done: make(chan struct{}),
		handshake: &handshake{downAt: map[int]bool{}},
	}
	c.changed = sync.NewCond(&c.mutex)
	c.acceptOffer(make([]byte, 32), 1, time.Time{})
	return c
}

func TestFloodsAreBounded(t *testing.T) {
	for name, first := range map[string]uint32{"nobody reads": FirstSequence, "the first packet never comes": FirstSequence + 1} {
		c, keystream := offered(), transport.NewKeystream(0)
		for n := uint32(0); n < MaxBacklog/transport.MaxFragmentData && c.err == nil; n++ {
			p := Sent{transport.Packet{
				Sequence: first + n, Flags: transport.EncryptedChecksum | transport.BlobFragments,
				Fragments: Split(make([]byte, transport.MaxFragmentData), n, 0),
			}, keystream.Next()}
			c.handle(p.Datagram(), false, time.Time{})
		}
		if errors.Is(c.err, ErrBacklog) != (first == FirstSequence) || len(c.receiver.early) > maxEarly {
			t.Errorf("when %s: %v, with %d packets kept", name, c.err, len(c.receiver.early))
		}
	}
}

// FuzzHandle gives each packet a right checksum, without which it would not get far.
func FuzzHandle(f *testing.F) {
	session, _ := aceSession()
	for _, r := range session[:20] {
		f.Add(fixtures.Must(hex.DecodeString(r.Hex)), false)
	}
	firstWord := transport.NewKeystream(0).Next()
	f.Fuzz(func(t *testing.T, datagram []byte, fromLoginPort bool) {
		var p Sent
		if p.Parse(datagram) != nil {
			return
		}
		if p.Flags.Has(transport.EncryptedChecksum) {
			p.Key = firstWord
		}
		c := offered()
		c.handle(p.Datagram(), fromLoginPort, time.Time{})
		once := len(c.inbox)
		c.tick(time.Time{})
		c.handle(p.Datagram(), fromLoginPort, time.Time{})
		if len(c.inbox) != once {
			t.Errorf("a second copy brought %d more messages", len(c.inbox)-once)
		}
	})
}
