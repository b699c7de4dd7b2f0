package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brickshark/decode/asheron/message"
)

// Character is one that the account can play.
type Character struct {
	ID   uint32
	Name string
}

// lobby is what the server has said at character selection.
type lobby struct {
	listed       bool
	account      string // as the server spells it
	characters   []Character
	dataAccepted bool
	mayEnter     bool
}

func (l *lobby) isReady() bool { return l.listed && l.dataAccepted }

// ErrLoggedOff says that the server took the character out of the world.
var ErrLoggedOff = errors.New("the server logged the character off")

func (c *Client) handleInLobby(m *message.Message) error {
	const english = 1
	switch m.ID {
	case message.IDDDDInterrogation:
		// ACE compares only the data files that are listed, so it has nothing to patch.
		return c.send(request(message.IDDDDInterrogationResponse, func(body *message.DataVersions) { body.Language = english }))
	case message.IDDDDBegin:
		return errors.New("the server wants to patch the game's data files, which this client does not have")
	case message.IDDDDEnd:
		if !c.lobby.dataAccepted {
			c.lobby.dataAccepted = true
			return c.sendEmpty(message.IDDDDEnd)
		}
	case message.IDCharacterList:
		list := m.Body.(*message.CharacterList)
		c.lobby.listed, c.lobby.account, c.lobby.characters = true, list.Account.Value, nil
		for _, each := range list.Characters {
			if each.SecondsGreyedOut == 0 {
				c.lobby.characters = append(c.lobby.characters, Character{each.CharacterID, each.Name.Value})
			}
		}
	case message.IDEnterWorldReady:
		c.lobby.mayEnter = true
	}
	return nil
}

// Pick finds a character by name, or with "" takes the first. Letter case and the + before an admin's name do not count.
func (c *Client) Pick(name string) (Character, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	characters := c.lobby.characters
	if len(characters) == 0 {
		return Character{}, errors.New("the account has no character; make one with the game's own client")
	}
	plain := func(name string) string { return strings.TrimPrefix(strings.TrimSpace(name), "+") }
	found := slices.IndexFunc(characters, func(each Character) bool { return name == "" || strings.EqualFold(plain(each.Name), plain(name)) })
	if found < 0 {
		var names []string
		for _, each := range characters {
			names = append(names, fmt.Sprintf("%q", each.Name))
		}
		return Character{}, fmt.Errorf("the account has no character named %q, only %s", name, strings.Join(names, ", "))
	}
	return characters[found], nil
}

// Enter returns once the character stands in the world. What is around it may still be on its way.
func (c *Client) Enter(ctx context.Context, character Character) error {
	c.mutex.Lock()
	c.lobby.mayEnter = false
	err := c.sendEmpty(message.IDEnterWorldRequest)
	c.mutex.Unlock()
	if err != nil {
		return err
	}
	if err := c.await(ctx, "open the world", func() bool { return c.lobby.mayEnter }); err != nil {
		return err
	}
	own := &figure{id: character.ID}
	c.mutex.Lock()
	c.figure = own
	err = c.send(request(message.IDEnterWorld, func(body *message.EnterWorld) {
		body.CharacterID, body.Account.Value = character.ID, c.lobby.account
	}))
	c.mutex.Unlock()
	if err != nil {
		return err
	}
	return c.await(ctx, "bring the character into the world", func() bool { return own.arrived })
}

// LogOff returns at character selection. ACE takes six seconds, in which the character still stands in the world.
func (c *Client) LogOff(ctx context.Context) error {
	c.mutex.Lock()
	if c.figure == nil {
		c.mutex.Unlock()
		return nil
	}
	err := c.stop()
	c.figure.leaving, c.lobby.listed = true, false
	if err == nil {
		err = c.sendEmpty(message.IDLogOff)
	}
	c.mutex.Unlock()
	if err != nil {
		return err
	}
	return c.await(ctx, "log the character off", func() bool { return c.figure == nil && c.lobby.listed })
}
