package transport

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"time"

	"brickshark/decode/lego/raknet"
)

// Probe finds out whether a server would take a client. It sends only a handshake's first datagram, of which RakNet
// tells its program nothing, and which it forgets after 10 s.
func Probe(ctx context.Context, address netip.AddrPort, wait time.Duration) error {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(address))
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(wait))
	answer := make([]byte, maxReceived)
	if _, err = conn.Write([]byte{raknet.IDOpen, 0}); err == nil {
		_, err = conn.Read(answer)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return ErrNoAnswer
	case err != nil:
		return errors.Unwrap(err) // without the two addresses
	case answer[0] == raknet.IDOpened || answer[0] == raknet.IDAlreadyConnected:
		return nil
	case refusals[answer[0]] != nil:
		return refusals[answer[0]]
	}
	return ErrNoAnswer
}
