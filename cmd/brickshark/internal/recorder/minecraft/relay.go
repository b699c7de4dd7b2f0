package minecraft

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/decode/wire"
)

// longestStall is how long an end may take no bytes, or send none once the other has hung up. Servers and clients give
// up after 30 s themselves.
const longestStall = time.Minute

// relay passes bytes between a client and the server.
type relay struct {
	client, server *net.TCPConn
	copies         *backlog
	ending         atomic.Bool // one direction has ended
}

// run returns once both directions have ended, or ctx has. It closes both ends.
func (r *relay) run(ctx context.Context) {
	hangUp := func() { _, _ = r.client.Close(), r.server.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	var other sync.WaitGroup
	other.Go(func() { r.forward(r.client, r.server, wire.ToServer) })
	r.forward(r.server, r.client, wire.ToClient)
	other.Wait()
}

// forward ends only its own direction: a server's last words, such as a kick, must still reach the client.
func (r *relay) forward(from, to *net.TCPConn, direction wire.Direction) {
	buffer := make([]byte, 32<<10)
	var readErr, writeErr error
	for readErr == nil && writeErr == nil {
		var n int
		if n, readErr = from.Read(buffer); n == 0 {
			continue
		}
		r.copies.add(direction, buffer[:n]) // first, so that the answer cannot come before it
		_ = to.SetWriteDeadline(time.Now().Add(longestStall))
		_, writeErr = to.Write(buffer[:n])
		if r.ending.Load() {
			_ = from.SetReadDeadline(time.Now().Add(longestStall))
		}
	}
	r.ending.Store(true)
	_ = to.CloseWrite()
	_ = to.SetReadDeadline(time.Now().Add(longestStall))
	if writeErr != nil {
		// Closing a socket with unread bytes resets it, and discards those that it has yet to send.
		_, _ = io.Copy(io.Discard, from)
	}
}
