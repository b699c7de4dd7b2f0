// Package lego is LEGO Universe, as the viewer sees a game. It is not public API and may change.
package lego

import (
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
)

// Game is a game.Game. Its IDs are those of package packet.
type Game struct{}

func (Game) Terms() game.Terms {
	return game.Terms{Title: "LEGO Universe", Template: "LOT", Loss: "The recording server lost %d packets here."}
}

func (Game) Read(metadata bundle.Metadata, data []game.Data) game.Reading {
	return reading.New(metadata, data)
}

func (Game) ConnectionOf(connections *bundle.Connections, record *bundle.Record) int {
	return connections.Of(record)
}

func (Game) IsDocument(field string) bool {
	return strings.EqualFold(field, "xmlData") || strings.EqualFold(field, "lxfml")
}

func (Game) EachValue(document string, visit func(element, attribute, text string)) {
	_, _ = markup.Edit(document, func(v markup.Value) string {
		visit(v.Element, v.Attribute, v.Text)
		return v.Text
	})
}

func (Game) Identify(data []byte) game.ID { return game.ID(packet.Identify(data)) }

func (Game) Kind(of game.ID) game.Kind {
	id := packet.ID(of)
	kind := game.Kind{ID: of, Name: id.Name(), Service: id.Service().String(), Claims: id == packet.IDPositionUpdate}
	if message, isMessage := id.Message(); isMessage {
		kind.IsMessage, kind.Message = true, int64(message)
	}
	if action, isReplica := strings.CutPrefix(kind.Name, "ID_REPLICA_MANAGER_"); isReplica {
		kind.Listed = "REPLICA " + action
	}
	if id.Service() == packet.RakNet && handshakeNames[id.Number()] != "" {
		kind.Listed = handshakeNames[id.Number()]
	}
	// DarkflameServer does not flag game messages and replica packets; "status" covers them.
	kind.Stateful, kind.Unflagged = reading.IsReplica(id) || kind.Claims, reading.IsReplica(id) || kind.IsMessage
	kind.OpenEnded = id == packet.IDOf(packet.RakNet, uint32(replica.Destruction))
	return kind
}

func (Game) Known() (ids []game.ID) {
	for _, service := range []packet.Service{packet.Common, packet.Auth, packet.Chat, packet.World, packet.Client, packet.Master, packet.RakNet} {
		for number := range uint32(256) {
			ids = append(ids, game.ID(packet.IDOf(service, number)))
		}
	}
	const pastAllMessages = 2048
	for number := range uint16(pastAllMessages) {
		ids = append(ids, game.ID(packet.MessageID(wire.ToClient, number)))
	}
	return ids
}
