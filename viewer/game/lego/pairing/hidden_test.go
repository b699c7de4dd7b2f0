package pairing_test

import (
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/pairing"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func open(tables *gamedata.Tables, records []bundle.Record) *index.Index {
	return indextest.With(tables, bundletest.File(nil, records))
}

func TestUpdatesInAnotherOrderDiffer(t *testing.T) {
	t.Parallel()
	walk := func(places ...float32) *index.Index {
		var stage bundletest.Stage
		stage.Place(replica.Construction, 1, replica.PlayerLOT, wire.Vec3{})
		for _, x := range places {
			stage.Time += 1e6
			stage.Place(replica.Update, 1, replica.PlayerLOT, wire.Vec3{x})
		}
		return open(nil, stage.Records)
	}
	if r := compare(walk(1, 2, 3), walk(1, 3, 2)); r.Unaccepted == 0 {
		t.Errorf("the player ends up elsewhere, and %d are equivalent", r.Equivalent)
	}
	if r := compare(walk(1, 2, 3), walk(1, 2, 2, 3)); r.Unaccepted != 0 {
		t.Errorf("state that is sent again gives %v", r.Differences)
	}
}

func TestOnlyTheAnswersOfOneBurstMayComeInAnyOrder(t *testing.T) {
	t.Parallel()
	coins := func(apart int64, amounts ...int64) *index.Index {
		var records []bundle.Record
		for n, amount := range amounts {
			data, _, err := wire.Encode(&packet.Packet{ID: packet.MessageID(wire.ToClient, 133), Object: 1, Body: &gamemsg.SetCurrency{Currency: amount}})
			records = append(records, bundle.Record{Time: int64(n) * apart, Source: bundle.SourceWorld, Direction: bundle.Sent, Data: fixtures.Must(data, err)})
		}
		return open(nil, records)
	}
	if r := compare(coins(1e6, 1, 2, 3), coins(1e6, 3, 1, 2)); counts(r) != [3]int{0, 1, 1} {
		t.Errorf("seconds apart: %v", counts(r))
	}
	if r := compare(coins(10, 1, 2, 3), coins(10, 3, 1, 2)); counts(r) != [3]int{} || r.Equivalent != 1 {
		t.Errorf("in one burst: %v, %d equivalent", counts(r), r.Equivalent)
	}
}

func TestAPacketThatDoesNotReadComparesAsBytesUnlessItMayHoldASecret(t *testing.T) {
	t.Parallel()
	for at, want := range map[int]int{139: 1, 3: 0} { // a line of chat, and the answer to a login
		a, b := bundletest.Run("two-players")[:140], bundletest.Run("two-players")[:140]
		a[at].Data, b[at].Data = a[at].Data[:30], b[at].Data[:30]
		b[at].Data[29]++
		if r := compare(open(nil, a), open(nil, b)); counts(r) != [3]int{want, 0, 0} {
			t.Errorf("record %d: %v", at, counts(r))
		} else if told := strings.Contains(strings.Join(r.Notes, " "), "by its size only"); told != (want == 0) {
			t.Errorf("record %d: the notes are %q", at, r.Notes)
		}
	}
}

func TestAnItemInAnotherBagDiffers(t *testing.T) {
	t.Parallel()
	with := func(items string) *index.Index {
		return edited("two-players", func(i int, _ *bundle.Record, layout wire.Layout) bool {
			if i == 24 {
				layout.(*packet.Packet).Body.(*packet.CreateCharacter).Data.Entries.Find("xmlData").Text.Value = "<obj><items>" + items + "</items></obj>"
			}
			return i <= 24
		})
	}
	r := compare(with(`<in t="0"><i l="5" id="1"/><i l="6" id="2"/></in><in t="2"/>`), with(`<in t="0"><i l="5" id="1"/></in><in t="2"><i l="6" id="2"/></in>`))
	if counts(r) != [3]int{1, 0, 0} || !strings.Contains(r.Examples[0], `replayed {"xmlData.i[2].(inside)":"in 2"}`) {
		t.Errorf("%v, %q", counts(r), r.Examples)
	}
}

func TestWithoutADatabaseAChangedOrLostUpdateShows(t *testing.T) {
	t.Parallel()
	const enemys = 3121
	records := bundletest.Run("two-players")
	whole := open(nil, records)
	records[enemys].Data[10]++
	if r := compare(whole, open(nil, records)); counts(r) != [3]int{1, 0, 0} {
		t.Errorf("changed: %v", counts(r))
	}
	if r := compare(whole, open(nil, slices.Delete(records, enemys, enemys+1))); counts(r) != [3]int{0, 1, 0} {
		t.Errorf("lost: %v", counts(r))
	}
}

func TestHeadersAndFileOrderAreNoDifference(t *testing.T) {
	t.Parallel()
	records := bundletest.Run("two-players")
	last := records[len(records)-1].Time
	for i := range records {
		records[i].Account, records[i].Character = 0, 0
	}
	records = append(records,
		bundle.Record{Time: last, Source: bundle.SourceWorld, Flags: bundle.Gap, Bits: 3},
		bundle.Record{Time: last, Source: bundle.SourceWorld, Flags: bundle.MasterLink, Direction: bundle.Sent, Data: records[139].Data},
		bundle.Record{Time: last, Source: bundle.SourceChat, Direction: bundle.Sent, Data: records[139].Data})
	slices.Reverse(records)
	if r := compare(indextest.Run("two-players"), open(indextest.Tables(), records)); counts(r) != [3]int{} {
		t.Errorf("%v, %v", counts(r), r.MissingByName)
	}
}

func TestALoginsEventsAreCompared(t *testing.T) {
	t.Parallel()
	with := func(event string) *index.Index {
		return edited("first-login", func(_ int, _ *bundle.Record, layout wire.Layout) bool {
			if p, _ := layout.(*packet.Packet); p != nil && p.ID == packet.IDLoginResponse {
				p.Body.(*packet.LoginResponse).Events[2] = wire.NewText(event)
			}
			return true
		})
	}
	if r := compare(with("frost"), with("thaw")); r.Differing == 0 || !strings.Contains(r.Examples[0], `replayed {"events.2":"thaw"}`) {
		t.Errorf("%v, %q", counts(r), r.Examples)
	}
}

func TestLongValuesAreShownWhereTheyPart(t *testing.T) {
	t.Parallel()
	with := func(end string) *wire.Field {
		text := &wire.Field{Name: "text", End: 8, Value: strings.Repeat("é", 400) + end + strings.Repeat("z", 400)}
		return &wire.Field{Shape: wire.Object, Children: []*wire.Field{text}}
	}
	fields, _ := diff.Packets(pairing.Values([]byte{0xf0}, with("one")), pairing.Values([]byte{0xf0}, with("two")))
	if len(fields) != 1 || !strings.Contains(fields[0].Recorded, "éonez") || !strings.Contains(fields[0].Replayed, "étwoz") || len(fields[0].Recorded) > 310 {
		t.Errorf("%+v", fields)
	}
}
