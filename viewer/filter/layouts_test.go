package filter

import (
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego"
)

// The names that layouts really print are the check on the reading of their source.
func TestNoLayoutPrintsANameThatIsNotListed(t *testing.T) {
	for _, registration := range packet.All() {
		data, _, err := wire.Encode(fixtures.Random(1, registration.New))
		if err != nil {
			t.Fatal(err)
		}
		var c wire.Codec
		root := c.Describe(data)
		registration.New().Wire(&c)
		var check func(value any)
		check = func(value any) {
			list, _ := value.([]any)
			object, _ := value.(map[string]any)
			for key, member := range object {
				list = append(list, member)
				if (path{keyStep(key, false)}).reachIn(lego.Game{}.Fields(game.ID(registration.ID))) != asField {
					t.Errorf("%T has %q", registration.New(), key)
				}
			}
			for _, entry := range list {
				check(entry)
			}
		}
		check(fixtures.Parse[any](root.AppendJSON(nil)))
	}
}

func TestOnlyKindsThatCanHaveAFieldAreRead(t *testing.T) {
	position, replicaUpdate := packet.IDOf(packet.World, 22), packet.IDOf(packet.RakNet, 39)
	for _, c := range []struct {
		id   packet.ID
		key  string
		want reach
	}{
		{position, "position", asField}, {position, "health", unreachable}, {packet.IDChatLine, "message", asField},
		{replicaUpdate, "health", asField}, {replicaUpdate, "senderName", asSetting},
		{packet.MessageID(wire.ToServer, 48), "anyKeyOfAMF3", asField},
	} {
		if got := (path{keyStep(c.key, false)}).reachIn(lego.Game{}.Fields(game.ID(c.id))); got != c.want {
			t.Errorf("%s in %s: %d, want %d", c.key, c.id.Name(), got, c.want)
		}
	}
}
