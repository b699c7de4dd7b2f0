package gamemsg

import "brickshark/decode/wire"

// The messages that end a zone load.
const (
	IDPlayerLoaded                = 505
	IDPlayerReady                 = 509
	IDServerDoneLoadingAllObjects = 1642
)

func init() {
	register[PlayerLoaded](IDPlayerLoaded, wire.ToServer)
	register[None](IDPlayerReady, wire.ToClient)
	register[None](IDServerDoneLoadingAllObjects, wire.ToClient)
}

// PlayerLoaded says that the client has built every object it was sent.
type PlayerLoaded struct {
	PlayerID int64
}

func (m *PlayerLoaded) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }
