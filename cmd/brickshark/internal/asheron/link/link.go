// Package link is a client's end of a connection to an ACE server. It logs in, and then carries whole messages both
// ways, once each and in order, over a network that loses, doubles and reorders datagrams.
//
// The two ends are not alike, and ACE's is in package standin. What they do share is in packets.go and assembler.go.
package link

import (
	"cmp"
	"errors"
	"net"
	"time"

	"brickshark/decode/asheron/transport"
)

// Version is that of the game's last client, and the only one that ACE admits.
const Version = "1802"

// Options say who logs in. Only Account and Password are needed.
type Options struct {
	Account, Password string
	Version           string // of the client, if not Version
	Timing            Timing

	// Tap sees each datagram that is sent to the server or comes from it, one at a time, and a login with its
	// credentials blanked. It must not keep the datagram or call the Conn, which waits for it.
	Tap func(Datagram)
	// Wrap replaces the socket, so that a test can spoil it.
	Wrap func(net.PacketConn) net.PacketConn
}

// Datagram is what crossed the socket.
type Datagram struct {
	From       transport.Side
	ServerPort uint16 // the login port, or the one after it
	Data       []byte
}

// Timing is a connection's intervals and timeouts. A zero field takes the value in its comment.
type Timing struct {
	Heartbeat time.Duration // between acknowledgements, each with a time sync and an echo request: 2 s
	Retry     time.Duration // before a request for lost packets is repeated: 1 s; the handshake's pace follows it
	Login     time.Duration // for the whole handshake: 20 s
	Silence   time.Duration // without a packet, or without an answer to ours, that ends the connection: 30 s
}

func (t Timing) withDefaults() Timing {
	return Timing{
		Heartbeat: cmp.Or(t.Heartbeat, 2*time.Second), Retry: cmp.Or(t.Retry, time.Second),
		Login: cmp.Or(t.Login, 20*time.Second), Silence: cmp.Or(t.Silence, 30*time.Second),
	}
}

// Why a connection ends. A login may also end with a *Refusal.
var (
	ErrNoAnswer     = errors.New("the server did not answer")
	ErrSilent       = errors.New("the server went silent")
	ErrStalled      = errors.New("the connection is stuck")
	ErrLost         = errors.New("a packet was lost, and the server can no longer send it again")
	ErrDisconnected = errors.New("the server closed the connection")
	ErrClosed       = errors.New("the connection is closed")
	ErrBacklog      = errors.New("too many messages are waiting")
)

// MaxBacklog bounds the bytes of the messages that wait to be sent, to be completed, and to be received, each apart.
const MaxBacklog = 16 << 20

// entryCost is what each waiting message or fragment counts beside its bytes.
const entryCost = 64
