package client

import (
	"errors"
	"strings"

	"brickshark/decode/asheron/message"
)

// figure is the own character, in the world.
type figure struct {
	id        uint32
	position  message.Position
	sequences message.ClientSequences
	created   bool
	arrived   bool // it is not in portal space
	leaving   bool
	walk      *walk // nil while it stands
}

func (c *Client) handleInWorld(m *message.Message) error {
	own := c.figure
	if m.ID == message.IDLogOff {
		c.figure = nil
		if !own.leaving {
			return ErrLoggedOff
		}
		return nil
	}
	switch body := m.Body.(type) {
	case *message.Object:
		if body.ObjectID == own.id && !own.created {
			physics := &body.Physics
			own.created, own.position = true, physics.Position
			own.sequences = message.ClientSequences{
				InstanceSequence: physics.InstanceSequence, ServerControlSequence: physics.ServerControlSequence,
				TeleportSequence: physics.TeleportSequence, ForcePositionSequence: physics.ForcePositionSequence,
			}
			return c.arrive()
		}
	case *message.PlayerTeleport:
		// Its destination follows, unless that has overtaken it.
		own.walk, own.arrived = nil, false
		if !isNewer(body.TeleportSequence, own.sequences.TeleportSequence) {
			return c.arrive()
		}
	case *message.UpdatePosition:
		if body.ObjectID == own.id && own.created {
			return c.takePosition(body)
		}
	}
	return nil
}

// takePosition tells a correction or a teleport from the echo of a step, which is behind by the time it comes.
func (c *Client) takePosition(update *message.UpdatePosition) error {
	own := c.figure
	teleported := isNewer(update.TeleportSequence, own.sequences.TeleportSequence)
	if !teleported && !isNewer(update.ForcePositionSequence, own.sequences.ForcePositionSequence) {
		return nil
	}
	own.position = update.Position
	own.sequences.TeleportSequence, own.sequences.ForcePositionSequence = update.TeleportSequence, update.ForcePositionSequence
	if !own.arrived && teleported {
		return c.arrive()
	}
	return c.stop()
}

// isNewer compares counters that wrap.
func isNewer(a, b uint16) bool { return int16(a-b) > 0 }

func (c *Client) arrive() error {
	c.figure.arrived = true
	return c.sendEmpty(message.IDLoginComplete)
}

func (c *Client) canAct() error {
	switch {
	case c.err != nil:
		return c.err
	case c.figure == nil || c.figure.leaving:
		return errors.New("the character is not in the world")
	case !c.figure.arrived:
		return errors.New("the character is in portal space")
	}
	return nil
}

// Say speaks to those nearby.
func (c *Client) Say(text string) error { return c.chat(message.IDTalk, "", text) }

// Tell speaks to one character, by name.
func (c *Client) Tell(name, text string) error { return c.chat(message.IDTell, name, text) }

func (c *Client) chat(id message.ID, name, text string) error {
	if strings.ContainsFunc(name+text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("only plain ASCII can be sent, since ACE misreads other characters")
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.canAct(); err != nil {
		return err
	}
	return c.send(request(id, func(body *message.Chat) { body.Text.Value, body.TargetName.Value = text, name }))
}
