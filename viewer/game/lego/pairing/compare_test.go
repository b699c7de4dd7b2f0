package pairing_test

import (
	"bytes"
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
	"brickshark/viewer/diff"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

// edited is a run after change has seen each answer. It keeps those for which change returns true.
func edited(run string, change func(i int, record *bundle.Record, layout wire.Layout) bool) *index.Index {
	x := indextest.Run(run)
	var records []bundle.Record
	fixtures.Must(0, x.Scan(nil, func(i int, original *bundle.Record) error {
		record := *original
		layout, _ := x.Decode(i, &record)
		if !conversation.IsAnswer(&record) || change(i, &record, layout) {
			data, bits, err := wire.Encode(layout)
			record.Data = fixtures.Must(data, err)
			if replica.Is(data) {
				record.Bits = uint32(bits)
			}
			records = append(records, record)
		}
		return nil
	}))
	return indextest.Open(bundletest.File(x.Metadata(), records))
}

func compare(a, b *index.Index) diff.Report { return fixtures.Must(diff.Compare(a, b, nil)).Report() }

func counts(r diff.Report) [3]int { return [3]int{r.Differing, r.Missing, r.Extra} }

func TestARunEqualsItselfPortableOrAnonymised(t *testing.T) {
	t.Parallel()
	for _, run := range fixtures.Runs {
		x, answers := indextest.Run(run), 0
		for _, record := range bundletest.Run(run) {
			if record.Direction == bundle.Sent {
				answers++
			}
		}
		for _, anonymise := range []bool{false, true} {
			var file bytes.Buffer
			fixtures.Must(excerpt.Export(&file, x, excerpt.Choice{}, excerpt.Options{Anonymise: anonymise}))
			if r := compare(indextest.Open(file.Bytes()), x); r.Matched != answers || r.Equivalent != 0 || counts(r) != [3]int{} {
				t.Errorf("%s, anonymised %v: %d of %d, %v: %q", run, anonymise, r.Matched, answers, counts(r), r.Examples)
			}
		}
	}
}

func TestOneMissingAnswerShiftsNothing(t *testing.T) {
	t.Parallel()
	whole := indextest.Run("two-players")
	// A game message, a line of chat, a player's update, an enemy's and a destruction.
	lost := []int{20, 139, 345, 3121, 3130}
	without := edited("two-players", func(i int, _ *bundle.Record, _ wire.Layout) bool { return !slices.Contains(lost, i) })
	var missing, extra []int
	for _, pair := range compare(whole, without).Differences {
		missing = append(missing, pair.Recorded, pair.Replayed)
	}
	for _, pair := range compare(without, whole).Differences {
		extra = append(extra, pair.Replayed, pair.Recorded)
	}
	if want := []int{20, -1, 139, -1, 345, -1, 3121, -1, 3130, -1}; !slices.Equal(missing, want) || !slices.Equal(extra, want) {
		t.Errorf("missing %v, extra %v", missing, extra)
	}
}

func TestAChangedFieldIsNamed(t *testing.T) {
	t.Parallel()
	body := func(layout wire.Layout) wire.Layout { return layout.(*packet.Packet).Body }
	cases := []struct {
		record int
		change func(wire.Layout)
		want   string
	}{
		{29, func(l wire.Layout) { l.(*replica.Packet).Header.Scale = wire.Some[float32](3) }, `CONSTRUCTION LOT 30004: recorded {} / replayed {"scale":3.0}`},
		{29, func(l wire.Layout) { l.(*replica.Packet).Simple.Place.Position[0] = 7 }, `replayed {"SIMPLE_PHYSICS.position":[7.0,10.0,14.0]}`},
		{345, func(l wire.Layout) { l.(*replica.Packet).Controllable.Frame.OnGround = false }, `replayed {"CONTROLLABLE_PHYSICS.onGround":false}`},
		{3121, func(l wire.Layout) { l.(*replica.Packet).Controllable.Frame.Position[1] = 0 }, `recorded {"CONTROLLABLE_PHYSICS.position":`},
		{3128, func(l wire.Layout) { body(l).(*gamemsg.DropClientLoot).OwnerID += 3 }, `replayed {"ownerID":"1152921504606846981"}`},
		{24, func(l wire.Layout) {
			save := &body(l).(*packet.CreateCharacter).Data.Entries.Find("xmlData").Text
			save.Value = strings.NewReplacer(`cc="0"`, `cc="5"`, `time="0"`, `time="9"`).Replace(save.Value)
		}, `recorded {"xmlData.char.cc":"0"} / replayed {"xmlData.char.cc":"5"}`},
	}
	// Cases are compared together, up to an answer, but the first shares its record with the second.
	for end, together := range map[int][]int{29: {0}, 3200: {1, 2, 3, 4, 5}} {
		with := func(changes []int) *index.Index {
			return edited("two-players", func(i int, _ *bundle.Record, layout wire.Layout) bool {
				for _, n := range changes {
					if i == cases[n].record {
						cases[n].change(layout)
					}
				}
				return i <= end
			})
		}
		r := compare(with(nil), with(together))
		for _, n := range together {
			at := slices.IndexFunc(r.Differences, func(p diff.Pair) bool { return p.Recorded == cases[n].record })
			if counts(r) != [3]int{len(together), 0, 0} || at < 0 || !strings.Contains(r.Differences[at].String(), cases[n].want) {
				t.Errorf("record %d: %v, %q", cases[n].record, counts(r), r.Examples)
			}
		}
	}
}

func TestOtherIDsAndVolatileValuesAreNoDifference(t *testing.T) {
	t.Parallel()
	for _, run := range []string{"two-players", "property"} {
		// One more makes each ID the next one's, which is how a server's counters really differ.
		next := func(id int64) int64 {
			if id>>24 == 0 || id>>46 == 1 { // a level's own
				return id
			}
			return id + 1
		}
		r := compare(indextest.Run(run), edited(run, func(_ int, _ *bundle.Record, layout wire.Layout) bool {
			wire.Edit(layout, &wire.Editor{
				Integer: func(kind wire.Kind, value *uint64) {
					if kind.IsID() {
						*value = uint64(next(int64(*value)))
					} else if kind == wire.Clock || kind == wire.Handle || kind == wire.Address {
						*value++
					}
				},
				Text: func(_ wire.Kind, text *wire.Text) { text.Value = wire.MapIDsInText(text.Value, next) },
				Bytes: func(kind wire.Kind, data *[]byte) {
					if kind == wire.SkillStream {
						wire.MapIDsInBits(*data, 0, func(id int64) int64 {
							return map[bool]int64{true: next(id), false: id}[id>>40 == 288300748454049505>>40 || id>>8 == 1<<52]
						})
					}
				},
			})
			return true
		}))
		if counts(r) != [3]int{} {
			t.Errorf("%s: %v, %q", run, counts(r), r.Examples)
		}
	}
}

func TestAnEnemyOnAnotherCourseIsLeftOutButNotItsHealth(t *testing.T) {
	t.Parallel()
	x := indextest.Run("two-players")
	r := compare(x, edited("two-players", func(i int, _ *bundle.Record, layout wire.Layout) bool {
		p, isReplica := layout.(*replica.Packet)
		if !isReplica || p.Op != replica.Update || !p.Layout.Has(replica.CombatAI) {
			return true
		}
		p.Controllable.Frame.Position[0]++
		if p.Destroyable.Health > 0 {
			p.Destroyable.Health = 77
		}
		return true
	}))
	if r.Equivalent < 1400 || r.Differing == 0 || r.Differing > 4 || !strings.Contains(r.Examples[0], `replayed {"DESTROYABLE.health":77}`) {
		t.Errorf("%d equivalent, %v, %q", r.Equivalent, counts(r), r.Examples)
	}
}

func TestABroadcastIsExpectedOnEveryConnection(t *testing.T) {
	t.Parallel()
	// Records 139 and 140 are one line of chat, as each of the two players got it.
	broadcast := edited("two-players", func(i int, record *bundle.Record, _ wire.Layout) bool {
		if i == 139 {
			record.Flags, record.Peer = bundle.Broadcast, 0
		}
		return i != 140
	})
	if r := compare(broadcast, indextest.Run("two-players")); counts(r) != [3]int{} {
		t.Errorf("%v, %v", counts(r), r.Differences)
	}
}

func TestAConnectionNeverReachedIsMissing(t *testing.T) {
	t.Parallel()
	records := bundletest.Run("two-players")
	r := compare(indextest.Run("two-players"), indextest.Open(bundletest.File(nil, records[:4193])))
	lost := len(slices.DeleteFunc(records[4193:], func(r bundle.Record) bool { return r.Direction != bundle.Sent }))
	if counts(r) != [3]int{0, lost, 0} {
		t.Errorf("%v, and %d are lost", counts(r), lost)
	}
}

func TestAcceptedDifferences(t *testing.T) {
	t.Parallel()
	result := fixtures.Must(diff.Compare(indextest.Run("two-players"), edited("two-players", func(i int, _ *bundle.Record, layout wire.Layout) bool {
		if i == 3129 {
			loot := layout.(*packet.Packet).Body.(*gamemsg.DropClientLoot)
			loot.Currency, loot.UsePosition = 9, false
		}
		return i != 20
	}), nil))
	var written diff.AcceptedFile
	written.Add(result)
	for text, want := range map[string]int{
		"":               2,
		written.String(): 0,
		"differing GAME_MSG DROP_CLIENT_LOOT: currency\r\n  MISSING\t*set_inventory_size  # sent late\r\n": 1,
		"* game_msg   drop_client_loot\rextra *":                                                           1,
	} {
		result.Accept(fixtures.Must(diff.ParseAccepted(text)))
		if result.Report().Unaccepted != want {
			t.Errorf("%q leaves %d", text, result.Report().Unaccepted)
		}
	}
	if _, err := diff.ParseAccepted("\ndifferent X"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Error(err)
	}
}
