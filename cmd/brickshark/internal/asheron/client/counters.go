package client

import (
	"context"

	"brickshark/decode/asheron/message"
)

// SendAsOwn sends a message of another session with this one's counters. It waits while the character is in portal space.
func (c *Client) SendAsOwn(ctx context.Context, m *message.Message) error {
	if err := c.await(ctx, "bring the character out of portal space", func() bool { return c.figure == nil || c.figure.arrived }); err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.figure == nil {
		return c.canAct()
	}
	switch body := m.Body.(type) {
	case *message.Move:
		body.ClientSequences, c.figure.position = c.figure.sequences, body.Position
	case *message.Jump:
		body.ClientSequences = c.figure.sequences
	}
	return c.send(m)
}

// Characters are those that the account can play, in the server's order.
func (c *Client) Characters() []Character {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.lobby.characters
}
