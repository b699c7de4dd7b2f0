package playback

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// largestPacket leaves room for the longest plugin message that a client can send.
const largestPacket = 33 << 10

var errLeft = errors.New("the client closed the connection")

// connection is one client's socket, without compression. One goroutine may receive while another sends.
type connection struct {
	socket   net.Conn
	patience time.Duration

	in      *bufio.Reader
	decoder packet.Decoder

	out    []byte
	outErr error
}

// newConnection gives the client its patience once, for all packets up to play.
func newConnection(socket net.Conn, patience time.Duration) *connection {
	c := &connection{socket: socket, patience: cmp.Or(patience, 30*time.Second), in: bufio.NewReader(socket)}
	c.renewPatience()
	return c
}

// renewPatience ignores the error of a closed socket, which the next read reports.
func (c *connection) renewPatience() { _ = c.socket.SetReadDeadline(time.Now().Add(c.patience)) }

// receive gives the next packet, which is valid until the next call.
func (c *connection) receive(state packet.State) (wire.Layout, error) {
	size, err := binary.ReadUvarint(c.in)
	if err != nil {
		return nil, explain(err, "the client sent nothing")
	}
	if size > largestPacket {
		return nil, fmt.Errorf("the client sent a packet of more than %d KiB", largestPacket>>10)
	}
	payload := make([]byte, size)
	if _, err := io.ReadFull(c.in, payload); err != nil {
		return nil, explain(err, "the client did not finish a packet")
	}
	decoded, status := c.decoder.DecodePayload(state, wire.ToServer, payload)
	if status != wire.Exact {
		return nil, errors.New("the client sent a packet that Minecraft 1.8 does not have")
	}
	return decoded.Body, nil
}

func expect[Packet wire.Layout](c *connection, state packet.State) (Packet, error) {
	body, err := c.receive(state)
	wanted, is := body.(Packet)
	if err == nil && !is {
		err = errors.New("the client sent a packet out of turn")
	}
	return wanted, err
}

func explain(err error, stall string) error {
	var broken *net.OpError
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return errors.New(stall + " for too long")
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, &broken):
		return errLeft
	}
	return err
}

// send keeps a packet, or the failure to write it, for flush.
func (c *connection) send(body wire.Layout) {
	payload, err := packet.Marshal(body)
	if err != nil {
		c.outErr = cmp.Or(c.outErr, err)
		return
	}
	c.out = stream.AppendFrame(c.out, payload, -1)
}

func (c *connection) flush() error {
	if c.outErr == nil && len(c.out) > 0 {
		_ = c.socket.SetWriteDeadline(time.Now().Add(c.patience)) // the write reports a closed socket
		_, err := c.socket.Write(c.out)
		c.outErr = explain(err, "the client read nothing")
	}
	c.out = c.out[:0]
	return c.outErr
}

// close lets the client read the last packets. Closing with its own still unread would reset the connection.
func (c *connection) close() {
	const linger = time.Second
	if tcp, is := c.socket.(*net.TCPConn); c.flush() == nil && is && tcp.CloseWrite() == nil {
		defer time.AfterFunc(linger, func() { tcp.Close() }).Stop()
		_, _ = io.Copy(io.Discard, tcp) // until either end closes
	}
	c.socket.Close()
}
