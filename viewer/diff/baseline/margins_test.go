package baseline_test

import (
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

// Records of two-players. Each death is sent to both players.
const (
	purchase, firstDrop   = 3061, 3128
	crateDies, crateDies2 = 3127, 3133
	urnDies, urnDies2     = 3230, 3234
)

// edited is two-players with some records replaced, each by any number of others. It leaves out all motion, for speed.
func edited(changes map[int]func(bundle.Record) []bundle.Record) *index.Index {
	var records []bundle.Record
	for i, record := range bundletest.Run("two-players") {
		if change := changes[i]; change != nil {
			records = append(records, change(record)...)
		} else if record.Data[0] != byte(replica.Update) && packet.Identify(record.Data) != packet.IDPositionUpdate {
			records = append(records, record)
		}
	}
	return indextest.Open(bundletest.File(nil, records))
}

func copies(count int, places ...int) *index.Index {
	changes := map[int]func(bundle.Record) []bundle.Record{}
	for _, i := range places {
		changes[i] = func(record bundle.Record) []bundle.Record { return slices.Repeat([]bundle.Record{record}, count) }
	}
	return edited(changes)
}

func withMessage[T wire.Layout](i int, change func(T)) *index.Index {
	return edited(map[int]func(bundle.Record) []bundle.Record{i: func(record bundle.Record) []bundle.Record {
		p, _ := new(packet.Decoder).Decode(record.Data, wire.ToClient)
		change(p.Body.(T))
		data, _, err := wire.Encode(p)
		record.Data = fixtures.Must(data, err)
		return []bundle.Record{record}
	}})
}

func withCoins(more int64) *index.Index {
	return withMessage(purchase, func(m *gamemsg.SetCurrency) { m.Currency += more })
}

// assertFirst takes "" for a run that passes.
func assertFirst(t *testing.T, g *gate, run *index.Index, want string) {
	t.Helper()
	if failures := g.failures(run); want == "" && failures != nil || want != "" && (failures == nil || !strings.Contains(failures[0], want)) {
		t.Errorf("got %q, want %q", failures, want)
	}
}

func TestAValueThatVariesHasAMargin(t *testing.T) {
	g := newGate(edited(nil), withCoins(1), withCoins(4))
	assertFirst(t, g, withCoins(9), "")
	assertFirst(t, g, withCoins(1000), "currency 1450, and unchanged runs have")
	assertFirst(t, g, withMessage(firstDrop, func(m *gamemsg.DropClientLoot) { m.FinalPosition.Value[1] -= 2 }), "loot lands at a height of -2")
}

func TestASteadyDifferenceIsAcceptedButNotExcused(t *testing.T) {
	g := newGate(edited(nil), withCoins(1), withCoins(1))
	if r := g.report(withCoins(1)); r.Accepted != 1 || r.Excused != 0 || r.Unaccepted != 0 || len(r.Causes) != 1 {
		t.Errorf("%+v", r.Tally)
	}
	assertFirst(t, g, withCoins(2), "currency 450, now 452")
}

func TestNoiseIsForItsLOTAndNeverSilence(t *testing.T) {
	g := newGate(edited(nil), edited(nil), copies(0, crateDies))
	assertFirst(t, g, copies(0, crateDies2), "")
	assertFirst(t, g, copies(0, urnDies), "missing GAME_MSG DIE")
	assertFirst(t, g, copies(0, crateDies, crateDies2), "missing GAME_MSG DIE")
	assertFirst(t, g, copies(6, crateDies), "")
	assertFirst(t, g, copies(7, crateDies), "extra GAME_MSG DIE")
}

func TestAKindOfAnswerMayGrowByHalf(t *testing.T) {
	hasVolume := func(g *gate, run *index.Index, unit string) bool {
		return slices.ContainsFunc(g.failures(run), func(line string) bool { return strings.HasPrefix(line, "volume") && strings.Contains(line, unit) })
	}
	g := newGate(edited(nil), edited(nil)) // it has 10 deaths, and 9 amounts of coins
	if hasVolume(g, copies(6, urnDies2), "packets") || !hasVolume(g, copies(7, urnDies2), "16 packets, and unchanged runs have at most 10") {
		t.Error("the limit is not at 15 packets")
	}
	padded := edited(map[int]func(bundle.Record) []bundle.Record{purchase: func(record bundle.Record) []bundle.Record {
		record.Data = append(slices.Clone(record.Data), make([]byte, 5*len(record.Data))...)
		record.Bits = uint32(8 * len(record.Data))
		return []bundle.Record{record}
	}})
	if !hasVolume(g, padded, "bytes") {
		t.Error(g.failures(padded))
	}
}

func TestDropsThatComeAndGoMayPairOtherwiseButMustMakeSense(t *testing.T) {
	g := newGate(edited(nil), edited(nil), copies(2, firstDrop))
	assertFirst(t, g, withMessage(firstDrop, func(m *gamemsg.DropClientLoot) { m.LOT++ }), "")
	assertFirst(t, g, withMessage(firstDrop, func(m *gamemsg.DropClientLoot) { m.Currency = 500 }), "currency 500, and unchanged runs have")
}
