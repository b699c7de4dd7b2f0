package pairing_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/pairing"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

const (
	spawned = 1 << 58
	stored  = wire.StoredBit
	second  = 1e6
)

// scene makes up one connection.
type scene struct{ bundletest.Stage }

func (s *scene) say(direction bundle.Direction, layout wire.Layout) {
	data, bits, err := wire.Encode(layout)
	s.Records = append(s.Records, bundle.Record{
		Time: s.Time, Source: bundle.SourceWorld, Direction: direction, Zone: 1150, Bits: uint32(bits), Data: fixtures.Must(data, err),
	})
}

// model constructs an object that reads without a database. Its network ID is the low part of its ID.
func (s *scene) model(id, spawner int64, x float32) {
	p := &replica.Packet{Op: replica.Construction, NetworkID: uint16(id), Header: replica.Header{ID: id, LOT: replica.BrickModelLOT, Spawner: wire.Some(spawner)}}
	p.Layout = replica.Registry(nil).UsualLayout(&p.Header, replica.Dialect{Stock: true})
	p.Simple.Place = replica.Place{Sent: true, Position: wire.Vec3{x}, Rotation: wire.Identity}
	s.say(bundle.Sent, p)
}

func (s *scene) coins(to, amount int64) {
	s.say(bundle.Sent, &packet.Packet{ID: packet.MessageID(wire.ToClient, 133), Object: to, Body: &gamemsg.SetCurrency{Currency: amount}})
}

func (s *scene) request() {
	s.say(bundle.Received, &packet.Packet{ID: packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded), Object: 1, Body: &gamemsg.PlayerLoaded{PlayerID: 1}})
}

func made(origin string, script func(s *scene)) *index.Index {
	var s scene
	script(&s)
	for i := range s.Records {
		s.Records[i].Mask, s.Records[i].Character = 1, 1
	}
	return indextest.With(nil, bundletest.File(bundle.Metadata{"format": 1, "origin": origin}, s.Records))
}

// differences has a line for each, with the fields that are not excused.
func allPairs(a, b *index.Index) []diff.Pair {
	result := fixtures.Must(diff.Compare(a, b, nil))
	result.Unfold()
	return result.Pairs
}

func differences(a, b *index.Index) (lines []string) {
	for _, pair := range allPairs(a, b) {
		if !pair.Fails() {
			continue
		}
		line := fmt.Sprint(pair.Outcome, " ", pair.Recorded, " ", pair.Replayed)
		for _, field := range pair.Fields {
			if field.Excuse == "" {
				line += fmt.Sprintf(" %s:%s>%s", field.Path, field.Recorded, field.Replayed)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func mustDiffer(t *testing.T, a, b *index.Index, want ...string) {
	t.Helper()
	if got := differences(a, b); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAnIDThatIsConstructedOnOneSideOnlyEqualsItself(t *testing.T) {
	for _, spawner := range []int64{2767594, 1<<46 | 5, spawned | 9} {
		mustDiffer(t, made("", func(s *scene) {
			s.model(spawned|1, spawner, 0)
		}), made("", func(s *scene) {
			s.model(spawner, 7, 500)
			s.model(spawned|2, spawner, 0)
		}), "extra -1 0")
	}
}

func TestALevelsIDsDoNotPairByTheirOrder(t *testing.T) {
	const first, other = 1<<46 | 1, 1<<46 | 2
	mustDiffer(t, made("", func(s *scene) {
		s.coins(first, 1)
		s.coins(other, 2)
	}), made("", func(s *scene) {
		s.coins(other, 2)
		s.coins(first, 1)
	}))
}

func TestAnObjectPairsWithTheOneAtItsPlace(t *testing.T) {
	mustDiffer(t, made("", func(s *scene) {
		s.model(spawned|1, 11, 100)
		s.model(spawned|2, 12, 200)
		s.model(spawned|3, 13, 300)
	}), made("", func(s *scene) {
		s.model(spawned|4, 21, 300.5)
		s.model(spawned|5, 22, 200.5)
		s.model(spawned|6, 23, 900)
	}), "missing 0 -1",
		`differing 1 1 spawner:"12">"22" SIMPLE_PHYSICS.position:[200.0,0.0,0.0]>[200.5,0.0,0.0]`, "extra -1 2",
		`differing 2 0 spawner:"13">"21" SIMPLE_PHYSICS.position:[300.0,0.0,0.0]>[300.5,0.0,0.0]`)
}

func TestARequestIsAimedAtTheNearestObjectInView(t *testing.T) {
	var mapping pairing.Mapping
	for side, x := range []*index.Index{made("", func(s *scene) {
		s.model(spawned|1, 11, 100)
		s.model(spawned|2, 12, 200)
		s.model(spawned|3, 13, 300)
	}), made("", func(s *scene) {
		s.model(spawned|4, 21, 110)
		s.model(spawned|5, 22, 201)
		s.model(spawned|6, 23, 230)
		s.model(spawned|7, 13, 300)
		s.say(bundle.Sent, &replica.Packet{Op: replica.Destruction, NetworkID: 5})
	})} {
		fixtures.Must(0, x.Scan(nil, func(i int, record *bundle.Record) error {
			mapping.Observe(diff.Side(side), 0, record.Data, x.Describe(i, record).Root)
			return nil
		}))
	}
	for _, want := range [][2]int64{{2, 6}, {3, 7}, {1, 4}} {
		if got, found := mapping.Aim(0, spawned|want[0]); !found || got != spawned|want[1] {
			t.Errorf("%d is aimed at %d", want[0], got&^spawned)
		}
	}
}

func TestALostEchoShiftsNoOther(t *testing.T) {
	walk := func(turn float32, places ...float32) *index.Index {
		return made("", func(s *scene) {
			s.Place(replica.Construction, 1, replica.PlayerLOT, wire.Vec3{})
			for _, x := range places {
				p := &replica.Packet{Op: replica.Update, NetworkID: 1, Header: replica.Header{LOT: replica.PlayerLOT}}
				p.Layout = replica.Registry(nil).UsualLayout(&p.Header, replica.Dialect{Stock: true})
				p.Controllable.Frame.Place = replica.Place{Sent: true, Position: wire.Vec3{x}, Rotation: wire.Quat{turn * x}}
				s.Time += second
				s.say(bundle.Sent, p)
			}
		})
	}
	mustDiffer(t, walk(1, 1, 2, 3), walk(-1, 2, 3, 4), "missing 1 -1",
		"differing 2 1 CONTROLLABLE_PHYSICS.rotation:[2.0,0.0,0.0,0.0]>[-2.0,0.0,0.0,0.0]",
		"differing 3 2 CONTROLLABLE_PHYSICS.rotation:[3.0,0.0,0.0,0.0]>[-3.0,0.0,0.0,0.0]", "extra -1 3")
}

func TestSavesCompareByIDAndMeaning(t *testing.T) {
	saved := func(xml string) *index.Index {
		return made("", func(s *scene) {
			body := &packet.CreateCharacter{}
			body.Data.Entries = ldf.Entries{ldf.Text("xmlData", ldf.Narrow, "<obj>"+xml+"</obj>")}
			s.say(bundle.Sent, &packet.Packet{ID: packet.IDCreateCharacter, Body: body})
		})
	}
	items := func(text string, ids ...any) string {
		return fmt.Sprintf(`<items><in t="0">`+text+`</in></items>`, ids...)
	}
	original := saved(items(`<i l="5" id="%d" s="1" b="1"/><i l="5" id="%d" s="2" c="3"/>`, stored|1, stored|2) +
		`<char lzx="2.50"/><mis><done><m id="7" cct="1"/><m id="8" cct="2"/></done><cur><m id="8"><sv/><sv v="4"/></m></cur></mis>`)
	const rest = `<char lzx="2.5" gm="0"/><mis><cur><m id="8"><sv v="0"/><sv v="4"/></m></cur><done><m cct="2" id="8"/><m cct="1" id="7"/></done></mis>`
	same := items(`<i l="5" id="%d" s="2" c="3" b="false"/><i l="5" id="%d" s="1" c="1" b="true" eq="false"/>`, stored|1, stored|9) + rest
	mustDiffer(t, original, saved(same))
	for want, change := range map[string][2]string{
		`xmlData.i.eq:>"true"`:                   {`eq="false"`, `eq="true"`},
		`xmlData.i[2].c:>"0"`:                    {`c="1"`, `c="0"`},
		`xmlData.i.c:"3">"4"`:                    {`c="3"`, `c="4"`},
		`xmlData.m.id:"7"> xmlData.m.cct:"1">`:   {`<m cct="1" id="7"/>`, ``},
		`xmlData.sv.v:"4">"0" xmlData.sv.v:>"4"`: {`<sv v="0"/><sv v="4"/>`, `<sv v="4"/><sv v="0"/>`},
		`xmlData.char.lzx:"2.50">"2.5000100"`:    {`2.5`, `2.5000100`},
	} {
		mustDiffer(t, original, saved(strings.Replace(same, change[0], change[1], 1)), "differing 0 0 "+want)
	}
}

func TestWhatComesWhileTheReplayWaitsIsNotExtra(t *testing.T) {
	original := made("", func(s *scene) {
		s.request()
		s.coins(1, 1)
		s.Time += 2 * second
		s.request()
	})
	slow := func(s *scene) {
		s.request()
		for _, answer := range []struct{ at, coins int64 }{{1.5 * second, 2}, {3 * second, 1}, {3.5 * second, 3}, {5 * second, 4}} {
			s.Time = answer.at
			s.coins(1, answer.coins)
		}
		s.request()
	}
	// In the recorded time, and together with the answer that was awaited.
	mustDiffer(t, original, made(pairing.OriginReplay, slow), "extra -1 1", "extra -1 3")
	mustDiffer(t, original, made("", slow), "extra -1 1", "extra -1 3", "extra -1 4")
	if notes := compare(original, made(pairing.OriginReplay, slow)).Notes; !strings.HasPrefix(notes[0], "1 answer(s) came while the replay waited") {
		t.Error(notes)
	}
}

func TestWhatAReplayCannotHaveIsUnreplayable(t *testing.T) {
	pairs := allPairs(made("", func(s *scene) {
		s.Place(replica.Construction, 2, replica.PlayerLOT, wire.Vec3{})
		s.coins(stored|5, 1)
		s.model(stored|6, 7, 0)
		s.say(bundle.Sent, &packet.Packet{ID: packet.IDOf(packet.Client, 30)}) // a list of friends that names no stranger
	}), made("", func(s *scene) { s.request() }))
	var got []string
	for _, pair := range pairs {
		got = append(got, pair.Unreplayable)
	}
	if !slices.Equal(got, []string{"other players", "what the server had stored", "", ""}) {
		t.Errorf("%q", got)
	}
}

func TestWhatAClientOverhearsWhileLoadingIsExcused(t *testing.T) {
	entering := func(broadcasts int) *index.Index {
		return made("", func(s *scene) {
			for _, request := range []*packet.Packet{
				{ID: packet.IDValidation, Body: &packet.Validation{}}, {ID: packet.IDLevelLoadComplete, Body: &packet.ZoneID{}},
			} {
				s.say(bundle.Received, request)
				for range broadcasts {
					s.coins(spawned|1, 1)
				}
			}
		})
	}
	mustDiffer(t, entering(0), entering(1), "extra -1 3")

	loaded := func(early ...bundle.Record) *index.Index {
		return made("", func(s *scene) {
			s.say(bundle.Received, &packet.Packet{ID: packet.IDLevelLoadComplete, Body: &packet.ZoneID{}})
			s.Records = append(s.Records, early...)
			s.model(spawned|1, 7, 1)
		})
	}
	update := bundle.Record{Source: bundle.SourceWorld, Direction: bundle.Sent, Zone: 1150, Bits: 32, Data: []byte{byte(replica.Update), 1, 0, 0}}
	if r := compare(loaded(), loaded(update)); r.Excused != 1 || r.Unaccepted != 0 {
		t.Errorf("an update that crossed the request: %+v", r.Differences)
	}
}

func TestAPetThatHasWanderedOffIsNoDifference(t *testing.T) {
	const wildPet = 3195
	tables := &gamedata.Tables{Components: replica.Registry{wildPet: {1, 26}}}
	walk := func(places ...float32) *index.Index {
		var s scene
		for n, x := range places {
			p := &replica.Packet{Op: replica.Update, NetworkID: 1, Header: replica.Header{ID: spawned | 1, LOT: wildPet}}
			if n == 0 {
				p.Op = replica.Construction
			}
			p.Layout = replica.Registry(tables.Components).UsualLayout(&p.Header, replica.Dialect{Stock: true})
			p.Controllable.Frame.Place, p.Pet.Changed = replica.Place{Sent: true, Position: wire.Vec3{x}}, true
			s.say(bundle.Sent, p)
		}
		return open(tables, s.Records)
	}
	mustDiffer(t, walk(1), walk(1, 2, 3))
}
