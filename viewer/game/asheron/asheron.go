// Package asheron is Asheron's Call, as the viewer sees a game. Its records are those that package pcapimport writes,
// and the sessions of one server share its worlds. It is not public API and may change.
package asheron

import (
	"slices"
	"strings"
	"sync"

	"brickshark/decode/asheron/message"
	"brickshark/viewer/game"
)

// Game is a game.Game.
type Game struct{}

// ours sets this game's IDs apart.
const ours = 1 << 63

func (Game) Terms() game.Terms {
	return game.Terms{Key: message.Game, Title: "Asheron's Call", Template: "WCID", Loss: "%d messages did not arrive whole here."}
}

func (Game) Identify(data []byte) game.ID { return ours | game.ID(message.Identify(data)) }

var placing = []message.ID{
	message.IDCreateObject, message.IDUpdateObject, message.IDUpdatePosition, message.IDPositionAndMovement,
	message.IDAutonomousPosition, message.IDMoveToState, message.IDJump,
}

func (Game) Kind(of game.ID) game.Kind {
	id := message.ID(of)
	_, _, setsProperty := propertyChange(id.Name())
	return game.Kind{
		ID: of, Name: id.Name(), Service: id.Family().String(), IsMessage: true, Message: int64(id.Number()),
		Stateful: setsProperty || slices.Contains(placing, id), Keyed: setsProperty,
	}
}

// propertyChange reads the name of a message such as PRIVATE_UPDATE_INT, which is about the player's own character.
func propertyChange(name string) (table string, private, isChange bool) {
	audience, rest, _ := strings.Cut(name, "_")
	_, table, _ = strings.Cut(rest, "_")
	return table, audience == "PRIVATE", audience == "PRIVATE" || audience == "PUBLIC"
}

func (Game) Known() (ids []game.ID) {
	for _, id := range message.Named() {
		ids = append(ids, ours|game.ID(id))
	}
	return ids
}

var fields = sync.OnceValue(func() map[message.ID][]string {
	names := map[message.ID][]string{}
	for _, layout := range message.All() {
		names[layout.ID] = append(names[layout.ID], layout.FieldNames()...)
	}
	return names
})

func (Game) Fields(id game.ID) []string { return fields()[message.ID(id)] }
