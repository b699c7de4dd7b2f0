// Package client plays a character of Asheron's Call on an ACE server: it logs in, enters the world, walks, chats and
// logs off. It has none of the game's data files, so it knows no ground, walls or rooms.
package client

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// Options say who logs in.
type Options struct {
	Link link.Options // its Tap is the client's

	// Record gets the session as a bundle has it, one record at a time. The connection waits for it, so it must be quick
	// and must not call the Client. It may keep the bytes.
	Record func(bundle.Record)
	// Patience is how long the server may take over an answer; 30 s if zero.
	Patience time.Duration
}

// Client is a session that has logged in. Its methods may be called at the same time.
type Client struct {
	conn     *link.Conn
	journal  *journal
	patience time.Duration
	ended    chan struct{}

	mutex   sync.Mutex
	changed chan struct{} // is closed and replaced with each message
	err     error
	actions uint32 // the latest game action's sequence
	lobby   lobby
	figure  *figure // nil outside the world
}

// Dial logs in, and returns at character selection.
func Dial(ctx context.Context, server netip.AddrPort, options Options) (*Client, error) {
	c := &Client{journal: newJournal(server, options.Record), patience: options.Patience, ended: make(chan struct{}), changed: make(chan struct{})}
	if c.patience == 0 {
		c.patience = 30 * time.Second
	}
	options.Link.Tap = c.journal.addDatagram
	var err error
	if c.conn, err = link.Dial(ctx, server, options.Link); err != nil {
		return nil, err
	}
	go c.receive()
	if err := c.await(ctx, "list the characters and accept our data versions", c.lobby.isReady); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close leaves without logging off. Record is not called after it returns.
func (c *Client) Close() {
	_ = c.conn.Close() // the goodbye is a courtesy, which the server may never get
	<-c.ended
}

// Done is closed when the session has ended.
func (c *Client) Done() <-chan struct{} { return c.ended }

// Err is why the session ended, as a sentence, or nil.
func (c *Client) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.err
}

// Send passes on any message as it is, but for a game action's sequence.
func (c *Client) Send(m *message.Message) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.send(m)
}

func (c *Client) send(m *message.Message) error {
	if c.err != nil {
		return c.err
	}
	if m.ID.Family() == message.Action {
		c.actions++
		m.Sequence = c.actions
	}
	data, _, err := wire.Encode(m)
	if err != nil {
		return fmt.Errorf("writing %s: %w", m.ID.Name(), err)
	}
	c.journal.addMessage(bundle.Received, data)
	return c.conn.Send(data)
}

// request is a message to the server, with its body filled in.
func request[Body wire.Layout](id message.ID, fill func(Body)) *message.Message {
	m := message.New(id, wire.ToServer)
	fill(m.Body.(Body))
	return m
}

func (c *Client) sendEmpty(id message.ID) error { return c.send(message.New(id, wire.ToServer)) }

func (c *Client) receive() {
	defer close(c.ended)
	var decoder message.Decoder
	for {
		data, err := c.conn.Receive(context.Background())
		c.mutex.Lock()
		if err == nil {
			c.journal.addMessage(bundle.Sent, data)
			err = c.handle(&decoder, data)
		}
		c.err = err
		close(c.changed)
		c.changed = make(chan struct{})
		c.mutex.Unlock()
		if err != nil {
			_ = c.conn.Close() // after a refusal ACE only falls silent
			return
		}
	}
}

// handle fails if the message ends the session.
func (c *Client) handle(decoder *message.Decoder, data []byte) error {
	if refusal := link.RefusalIn(data); refusal != nil {
		return refusal
	}
	m, _ := decoder.Decode(data, wire.ToClient)
	if decoder.Failure() != nil {
		return nil
	}
	if err := c.handleInLobby(m); err != nil || c.figure == nil {
		return err
	}
	return c.handleInWorld(m)
}

var errSlow = errors.New("the server is slow")

// await waits until a message has made a condition true, which is tested under the lock.
func (c *Client) await(ctx context.Context, what string, condition func() bool) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.patience, errSlow)
	defer cancel()
	for {
		c.mutex.Lock()
		holds, err, changed := condition(), c.err, c.changed
		c.mutex.Unlock()
		if holds {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			if errors.Is(context.Cause(ctx), errSlow) {
				return fmt.Errorf("the server did not %s within %v", what, c.patience)
			}
			return ctx.Err()
		}
	}
}
