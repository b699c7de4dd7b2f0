package message

import (
	"encoding/binary"

	"brickshark/decode/wire"
)

// LoginRequest opens a connection.
type LoginRequest struct {
	ClientVersion                     String
	Length, AuthType, Flags, Sequence uint32
	Credentials                       []byte // the account and its password or ticket, in clear text

	garbled bool // there is no telling where the credentials begin, so they take every byte
}

func (m *LoginRequest) Wire(c *wire.Codec) {
	if c.Reading() {
		const longestVersion = 6 // the last client's is "1802"
		unread := c.Unread()
		*m = LoginRequest{garbled: len(unread) < 2 || binary.LittleEndian.Uint16(unread) > longestVersion}
	}
	if !m.garbled {
		m.ClientVersion.wire(c, "clientVersion", wire.GameText)
		c.As(wire.Secret).U32("length", &m.Length) // which gives the password's away
		c.U32("authType", &m.AuthType)
		c.U32("flags", &m.Flags)
		c.As(wire.Clock).U32("sequence", &m.Sequence)
	}
	c.BytesToEnd("credentials", &m.Credentials, wire.Secret)
}

// ConnectRequest is the server's answer to a LoginRequest.
type ConnectRequest struct {
	ServerTime                 float64
	Cookie                     uint64
	NetID                      uint32
	OutgoingSeed, IncomingSeed uint32 // ISAAC start values, as the server sees the directions

	unknown uint32
}

func (m *ConnectRequest) Wire(c *wire.Codec) {
	c.F64("serverTime", &m.ServerTime)
	c.As(wire.Secret).U64("cookie", &m.Cookie)
	c.As(wire.Handle).U32("netID", &m.NetID)
	c.As(wire.Secret).U32("outgoingSeed", &m.OutgoingSeed)
	c.As(wire.Secret).U32("incomingSeed", &m.IncomingSeed)
	c.As(wire.Junk).U32("unknown", &m.unknown)
}

// Cookie is the client's answer to a ConnectRequest or a referral.
type Cookie struct{ Cookie uint64 }

func (m *Cookie) Wire(c *wire.Codec) { c.As(wire.Secret).U64("cookie", &m.Cookie) }

// CharacterList is sent at login and after logging off.
type CharacterList struct {
	Status                             uint32
	Characters, DeletedCharacters      []Character
	NumAllowedCharacters               uint32
	Account                            String
	UseTurbineChat, HasThroneOfDestiny uint32
}

func (m *CharacterList) Wire(c *wire.Codec) {
	c.U32("status", &m.Status)
	if listing(c) {
		m.Characters = make([]Character, 1)
	}
	character := func(name string, v *Character) { c.Nested(name, v) }
	wire.List(c, "characters", &m.Characters, wire.Count32, character)
	wire.List(c, "deletedCharacters", &m.DeletedCharacters, wire.Count32, character)
	c.U32("numAllowedCharacters", &m.NumAllowedCharacters)
	m.Account.wire(c, "account", wire.Secret)
	boolean(c, "useTurbineChat", &m.UseTurbineChat)
	boolean(c, "hasThroneofDestiny", &m.HasThroneOfDestiny)
}

// Character is an entry of a CharacterList.
type Character struct {
	CharacterID      uint32
	Name             String
	SecondsGreyedOut uint32 // until it is deleted, or 0
}

func (m *Character) Wire(c *wire.Codec) {
	characterID(c, "characterId", &m.CharacterID)
	m.Name.wire(c, "name", wire.PlayerName)
	c.U32("secondsGreyedOut", &m.SecondsGreyedOut)
}

// ServerName follows a CharacterList.
type ServerName struct {
	Connections, MaxConnections int32
	WorldName                   String
}

func (m *ServerName) Wire(c *wire.Codec) {
	c.I32("connections", &m.Connections)
	c.I32("maxConnections", &m.MaxConnections)
	m.WorldName.wire(c, "worldName", wire.GameText)
}

// EnterWorld is the client's choice of character.
type EnterWorld struct {
	CharacterID uint32
	Account     String
}

func (m *EnterWorld) Wire(c *wire.Codec) {
	characterID(c, "characterId", &m.CharacterID)
	m.Account.wire(c, "account", wire.Secret)
}

// PlayerCreate tells a client which object is its own character.
type PlayerCreate struct{ CharacterID uint32 }

func (m *PlayerCreate) Wire(c *wire.Codec) { characterID(c, "characterId", &m.CharacterID) }
