package entrystate

import (
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// The reasons of a GameStateChange that last.
const (
	startRaining = 1
	stopRaining  = 2
	newGameMode  = 3
	rainLevel    = 7
	thunderLevel = 8
)

// The actions of a ClientEntityAction that last.
const (
	startSneaking  = 0
	stopSneaking   = 1
	startSprinting = 3
	stopSprinting  = 4
)

const hardcoreBit = 8

var inventory = key{what: "inventory"}

// notePlayer follows what the client knows of itself.
func (s *State) notePlayer(p *packet.Packet, data []byte) bool {
	b, own := &s.budget, key{what: p.Name(), number: int64(p.Direction)}
	switch body := p.Body.(type) {
	case *packet.PlayLogin:
		s.leaveDimension()
		s.player.empty(b)
		s.life.empty(b)
		s.scores.empty(b)
		s.login, s.place = new(*body), nil
	case *packet.Respawn:
		s.respawn(body)
	case *packet.GameStateChange:
		s.noteGameState(body, data)
	case *packet.SpawnPosition, *packet.Difficulty, *packet.UpdateTime, *packet.PlayerlistHeader, *packet.ClientSettings,
		*packet.Abilities, *packet.ClientAbilities, *packet.HeldItemSlot, *packet.ClientHeldItemSlot:
		s.player.put(b, own, allParts, data)
	case *packet.WorldBorder:
		own.number = int64(body.Action)
		s.weather.put(b, own, allParts, data)
	case *packet.UpdateHealth, *packet.Experience:
		s.life.put(b, own, allParts, data)
	case *packet.ClientEntityAction:
		s.noteAction(body.ActionID, data)
	case *packet.WindowItems:
		if body.WindowID == 0 {
			s.player.put(b, inventory, allParts, data)
		}
	case *packet.SetSlot:
		if body.WindowID == 0 {
			s.player.put(b, inventory, 1<<uint16(body.Slot), data)
		}
	case *packet.ClientSetCreativeSlot:
		s.player.put(b, inventory, 1<<uint16(body.Slot), data)
	case *packet.ClientWindowClick: // both ends work out what it moves, and no packet tells
		s.player.drop(b, inventory)
	default:
		return false
	}
	return true
}

func (s *State) respawn(body *packet.Respawn) {
	if s.login == nil {
		return
	}
	if int32(s.login.Dimension) != body.Dimension {
		s.leaveDimension()
	}
	s.life.empty(&s.budget)
	s.login.Dimension, s.login.Difficulty, s.login.LevelType = int8(body.Dimension), body.Difficulty, body.LevelType
	s.login.GameMode, s.place = s.login.GameMode&hardcoreBit|body.Gamemode, nil
}

func (s *State) noteGameState(body *packet.GameStateChange, data []byte) {
	switch body.Reason {
	case startRaining, stopRaining:
		s.weather.put(&s.budget, key{what: "rain"}, allParts, data)
	case rainLevel, thunderLevel:
		s.weather.put(&s.budget, key{what: "level", number: int64(body.Reason)}, allParts, data)
	case newGameMode:
		if s.login != nil {
			s.login.GameMode = s.login.GameMode&hardcoreBit | uint8(body.GameMode)
		}
	}
}

func (s *State) noteAction(action int32, data []byte) {
	switch action {
	case startSneaking, startSprinting:
		s.life.put(&s.budget, key{what: "action", number: int64(action)}, allParts, data)
	case stopSneaking, stopSprinting:
		s.life.drop(&s.budget, key{what: "action", number: int64(action - 1)})
	}
}

// noteMove follows the player's own place, from when the server has given one.
func (s *State) noteMove(body wire.Layout) bool {
	at := s.place
	if at == nil {
		at = new(packet.Position)
	}
	switch body := body.(type) {
	case *packet.Position:
		set(&at.X, body.X, body.Flags&1 != 0)
		set(&at.Y, body.Y, body.Flags&2 != 0)
		set(&at.Z, body.Z, body.Flags&4 != 0)
		set(&at.Yaw, body.Yaw, body.Flags&8 != 0)
		set(&at.Pitch, body.Pitch, body.Flags&16 != 0)
		s.place = at
	case *packet.ClientPosition:
		at.X, at.Y, at.Z, s.onGround = body.X, body.Y, body.Z, body.OnGround
	case *packet.ClientLook:
		at.Yaw, at.Pitch, s.onGround = body.Yaw, body.Pitch, body.OnGround
	case *packet.ClientPositionLook:
		at.X, at.Y, at.Z, at.Yaw, at.Pitch, s.onGround = body.X, body.Y, body.Z, body.Yaw, body.Pitch, body.OnGround
	case *packet.ClientFlying:
		s.onGround = body.OnGround
	default:
		return false
	}
	return true
}

func set[T float32 | float64](field *T, value T, isRelative bool) {
	if isRelative {
		value += *field
	}
	*field = value
}

// placeRecords put the player in place as a login does: the server says where, and the client confirms it.
func (s *State) placeRecords() [][]byte {
	at := s.place
	if at == nil {
		return nil
	}
	confirmed := packet.ClientPositionLook{X: at.X, Y: at.Y, Z: at.Z, Yaw: at.Yaw, Pitch: at.Pitch, OnGround: s.onGround}
	return slices.Concat(recordsOf(at), recordsOf(&confirmed))
}
