package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"brickshark/decode/lego/raknet"
)

const knockInterval = 250 * time.Millisecond

var refusals = map[byte]error{
	raknet.IDAttemptFailed:    ErrRefused,
	raknet.IDAlreadyConnected: ErrAlreadyConnected,
	raknet.IDFull:             ErrFull,
	raknet.IDBanned:           ErrBanned,
	raknet.IDWrongPassword:    ErrWrongPassword,
}

// Dial connects from a new socket, and encrypts if the server asks to. The context bounds only the handshake.
func Dial(ctx context.Context, address netip.AddrPort, config Config) (*Conn, error) {
	conn, err := dial(ctx, unmapped(address), config.withDefaults())
	if err != nil {
		return nil, fmt.Errorf("connecting to %v: %w", address, err)
	}
	return conn, nil
}

func dial(ctx context.Context, address netip.AddrPort, config Config) (*Conn, error) {
	if !address.Addr().Is4() || address.Addr().IsUnspecified() || address.Port() == 0 {
		return nil, errors.New("RakNet needs the IPv4 address and port of one host")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if config.ListenPacket == nil {
		config.ListenPacket = func() (net.PacketConn, error) {
			if address.Addr().IsLoopback() {
				return net.ListenPacket("udp4", "127.0.0.1:0")
			}
			return net.ListenPacket("udp4", ":0")
		}
	}
	own, err := config.ListenPacket()
	if err != nil {
		return nil, err
	}
	d := &dialer{Conn: newConn(socket{own}, address, config, dialedDatagram), ready: make(chan struct{})}
	d.role = d
	d.wake()
	go d.serve()
	select {
	case <-d.ready:
	case <-ctx.Done():
		d.abort(ctx.Err())
		return nil, ctx.Err()
	}
	return d.Conn, d.failure
}

// dialer is the client's role.
type dialer struct {
	*Conn
	ready   chan struct{}
	failure error // of the handshake, once ready

	knockAt             time.Duration
	answered, requested bool
	key                 *raknet.Key
}

func (d *dialer) serve() {
	d.socket.serve(2048, func(data []byte, from netip.AddrPort) {
		switch {
		case from != d.remote:
		case len(data) > bareDatagram:
			d.receive(data)
		default:
			d.receiveBare(data[0])
		}
	})
	d.abort(fmt.Errorf("%w: its socket was closed", ErrLost))
}

func (d *dialer) receiveBare(id byte) {
	d.lock()
	defer d.unlock()
	switch {
	case d.phase != shaking:
	case id == raknet.IDOpened:
		d.answered = true
		d.request()
	case refusals[id] != nil && (!d.answered || id == raknet.IDBanned): // else it answers an IDOpen that came late
		d.end(refusals[id])
	}
}

func (d *dialer) request() {
	if !d.requested {
		d.requested = true
		d.sendOwn(append([]byte{raknet.IDConnect}, d.config.Password...))
	}
}

func (d *dialer) handshake(message []byte) {
	d.answered = true
	switch id := message[0]; {
	case refusals[id] != nil:
		d.flush() // the server holds our place until its refusal is acknowledged
		d.end(refusals[id])
	case d.trusted:
	case id == raknet.IDKeyOffer && d.key == nil:
		answer, key, err := raknet.Answer(message, raknet.NewNonce())
		if err != nil {
			d.end(err)
			return
		}
		d.key = &key
		d.sendOwn(answer)
	case id == raknet.IDAccepted:
		if d.key != nil {
			d.cipher, d.encrypted = raknet.NewCipher(*d.key), true
		}
		d.trusted = true
		d.sendOwn(appendAddress(appendAddress([]byte{raknet.IDConnected}, d.remote), d.local))
	}
}

func (d *dialer) advance() time.Duration {
	switch {
	case d.trusted && d.sender.idle():
		// Not sooner, or a message could overtake IDConnected and reach a server that does not know us yet.
		d.phase = open
		close(d.ready)
	case d.now >= d.deadline && d.answered:
		d.end(ErrAbandoned)
	case d.now >= d.deadline:
		d.end(errors.Join(ErrNoAnswer, d.writeErr))
	case !d.answered:
		if d.now >= d.knockAt {
			d.writeErr = d.socket.write([]byte{raknet.IDOpen, 0}, d.remote)
			if d.knockAt > 0 {
				d.request() // RakNet answers only the first IDOpen that it gets, and that answer may be lost
			}
			d.knockAt = d.now + knockInterval
		}
		return d.knockAt
	}
	return never
}

func (d *dialer) release(wasOpen bool) {
	d.socket.Close()
	if !wasOpen {
		// A server may have its say and leave before we learn that the handshake is over.
		if !d.trusted || d.err != io.EOF {
			d.failure = d.err
		}
		close(d.ready)
	}
}
