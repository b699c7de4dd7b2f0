// Package transport speaks RakNet 3.25 over UDP, as a client and as a listener. See docs/record.md.
package transport

import (
	"cmp"
	"crypto/aes"
	"errors"
	"fmt"
	"net"
	"time"

	"brickshark/decode/lego/raknet"
)

// Why a connection could not be made, or ended.
var (
	ErrNoAnswer         = errors.New("no answer from a RakNet server")
	ErrWrongPassword    = errors.New("wrong RakNet password")
	ErrFull             = errors.New("the server is full")
	ErrBanned           = errors.New("the server has banned this address")
	ErrAlreadyConnected = errors.New("the server already has a connection from this address and port")
	ErrRefused          = errors.New("the server refused the connection")
	ErrAbandoned        = errors.New("the handshake was not finished")
	ErrLost             = errors.New("the connection was lost")
	// ErrOverflow is an ErrLost too.
	ErrOverflow = fmt.Errorf("%w: a buffer limit was passed", ErrLost)
)

// Message is one application message. Its first byte is at least raknet.IDFirstApplication.
type Message struct {
	Data        []byte
	Bits        int // 0 means all of Data; Receive always sets it
	Reliability raknet.Reliability
	Channel     uint8
}

// Ordered is a message as the game sends them: reliable and ordered, on channel 0.
func Ordered(data []byte, bits int) Message {
	return Message{Data: data, Bits: bits, Reliability: raknet.ReliableOrdered}
}

func (m Message) check() error {
	switch {
	case len(m.Data) == 0:
		return errors.New("cannot send an empty message")
	case m.Data[0] < raknet.IDFirstApplication:
		// A framed message with ID 15 or 24 would hang the network thread of a real RakNet.
		return fmt.Errorf("cannot send message ID %d, which is RakNet's own", m.Data[0])
	case m.Bits != 0 && (m.Bits+7)/8 != len(m.Data):
		return fmt.Errorf("cannot send %d bytes as %d bits", len(m.Data), m.Bits)
	case m.Reliability > raknet.ReliableSequenced || m.Channel >= raknet.Channels:
		return fmt.Errorf("cannot send with reliability %d on channel %d", m.Reliability, m.Channel)
	}
	return nil
}

// Config has a default for every field.
type Config struct {
	Password string        // default "3.25 ND1", the game's
	Clock    Clock         // nil is the real one
	Timeout  time.Duration // of a handshake, of silence, of unacknowledged data and of Close; default 10 s
	// MaxBuffered bounds each of a connection's unacknowledged, unread and unassembled bytes. Default 8 MiB.
	MaxBuffered int

	// ListenPacket gives Dial a new socket, which the connection owns. The default takes any free port, on loopback
	// only if the server is there.
	ListenPacket func() (net.PacketConn, error)

	MaxConnections int  // of a listener; default 1024
	MaxHalfOpen    int  // handshakes under way at a listener, where a new one displaces an old one; default 256
	Unencrypted    bool // a listener skips the key exchange
	// MTU is the size of the largest IP packet that a listener sends, from MinMTU to MaxMTU. Default DefaultMTU.
	MTU int
	// Bandwidth is the bits of UDP payload a second that a listener sends to each peer: 0 for no limit, or at least MinBandwidth.
	Bandwidth int
}

// The bounds of an MTU are RakNet's, and its default is that of DarkflameServer's settings.
const (
	MinMTU     = 512
	DefaultMTU = 1228
	MaxMTU     = 1492
	// MinBandwidth leaves room for data beside the acknowledgements of a moving player's packets.
	MinBandwidth = 16_000
)

// acceptedDatagram is the largest UDP payload that a listener sends.
func (c Config) acceptedDatagram() int {
	const ipAndUDPHeaders = 28
	return (c.MTU - ipAndUDPHeaders) / aes.BlockSize * aes.BlockSize
}

func (c Config) withDefaults() Config {
	c.Password = cmp.Or(c.Password, "3.25 ND1")
	c.Timeout = cmp.Or(c.Timeout, 10*time.Second)
	c.MaxBuffered = cmp.Or(c.MaxBuffered, 8<<20)
	c.MaxConnections = cmp.Or(c.MaxConnections, 1024)
	c.MaxHalfOpen = cmp.Or(c.MaxHalfOpen, 256)
	c.MTU = cmp.Or(c.MTU, DefaultMTU)
	if c.Clock == nil {
		c.Clock = realClock{}
	}
	return c
}

// Clock is all that this package knows of time.
type Clock interface {
	Now() time.Time
	AfterFunc(wait time.Duration, call func()) Timer
}

// Timer is as time.Timer.
type Timer interface {
	Reset(wait time.Duration) bool
	Stop() bool
}

type realClock struct{}

func (realClock) Now() time.Time                                  { return time.Now() }
func (realClock) AfterFunc(wait time.Duration, call func()) Timer { return time.AfterFunc(wait, call) }
