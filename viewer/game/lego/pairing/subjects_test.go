package pairing_test

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/index/indextest"
)

func TestAPairSaysWhatItIsAbout(t *testing.T) {
	t.Parallel()
	x := indextest.Run("two-players")
	type answer struct {
		record     int
		packet     string
		lot        int32
		components []string
	}
	lost := []answer{
		{29, "ID_REPLICA_MANAGER_CONSTRUCTION", 30004, nil},
		{345, "ID_REPLICA_MANAGER_SERIALIZE", 1, []string{"CONTROLLABLE_PHYSICS", "CHARACTER"}},
		{3130, "ID_REPLICA_MANAGER_DESTRUCTION", 30004, nil},
		{3128, "GAME_MSG DROP_CLIENT_LOOT", 1, nil},
	}
	without := edited("two-players", func(i int, _ *bundle.Record, _ wire.Layout) bool {
		return !slices.ContainsFunc(lost, func(want answer) bool { return want.record == i })
	})
	pairs := allPairs(x, without)
	for _, want := range lost {
		got := pairs[slices.IndexFunc(pairs, func(p diff.Pair) bool { return p.Recorded == want.record && p.Fails() })]
		if got.Packet != want.packet || got.LOT != want.lot || !slices.Equal(got.Components, want.components) {
			t.Errorf("record %d: %+v", want.record, got)
		}
		if x.CharacterName(got.Character) == "" || x.Connection(got.Request) != x.Connection(want.record) || x.KindAt(got.Request).Claims {
			t.Errorf("record %d went to %d after record %d", want.record, got.Character, got.Request)
		}
	}
}
