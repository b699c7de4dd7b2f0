package fights_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/filter"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/onepacket"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/summary"
)

func combatLog(x *index.Index) (lines []string) {
	for _, event := range fixtures.Must(events.Find(x)) {
		if event.Kind == game.Combat {
			lines = append(lines, fmt.Sprint(event.Index, " ", event.Text))
		}
	}
	return lines
}

func selected(t *testing.T, x *index.Index, text string) (records []int) {
	parsed, err := filter.Parse(text, all.Games)
	if err != nil {
		t.Fatal(err)
	}
	fixtures.Must(0, parsed.On(x).Select(0, x.Len(), func(i int) { records = append(records, i) }))
	return records
}

func TestTwoPlayersSeeEachHitOnce(t *testing.T) {
	x := indextest.Run("two-players")
	log := combatLog(x)
	if len(log) != 6 || !strings.HasPrefix(log[2], "3732 Grumble Bot hit ") || !strings.HasSuffix(log[2], " for 1 with skill 9002") {
		t.Errorf("the log is %q", log)
	}
	for text, want := range map[string]int{
		"skill.exact == true": 12, "skill.exact == false": 0, "skill.attacks.health > 1": 8, "skill.behaviors.template == AreaOfEffect": 4,
	} {
		if got := selected(t, x, text); len(got) != want {
			t.Errorf("%s selects %v, want %d", text, got, want)
		}
	}
	if !slices.Equal(selected(t, x, "skill"), selected(t, x, "name contains SKILL")) {
		t.Error("skill alone is no longer a word")
	}
	if _, err := filter.Parse("skill.atacks.health > 0", all.Games); err == nil || !strings.Contains(err.Error(), "skill.attacks.health") {
		t.Errorf("a misspelt key gives %v", err)
	}
	record := fixtures.Must(x.At(3737))
	if got := summary.New(x).Summary(summary.Packet{Index: 3737, Record: &record, Description: x.Describe(3737, &record)}); !strings.HasPrefix(got, "Grumble Bot hits ") {
		t.Errorf("the summary is %q", got)
	}
	const want = `"attacks":[{"armor":0,"blocked":false,"died":false,"health":1,"immune":false,"target":"1152921504606846978"}]`
	if got := string(recordjson.Append(nil, x, 3737, &record, nil)); !strings.Contains(got, want) {
		t.Errorf("the JSON is %s", got)
	}
}

func TestAPacketAloneHasItsSkill(t *testing.T) {
	record := fixtures.Must(indextest.Run("two-players").At(3732))
	p := fixtures.Must(onepacket.TakePasted(indextest.Open(bundletest.File(bundle.Metadata{}, []bundle.Record{record}))))
	if text := fixtures.Must(p.Copy("json", nil)); !strings.Contains(text, `"health":1`) {
		t.Errorf("the JSON is %s", text)
	}
	path := []onepacket.Step{{Name: "skill"}, {Name: "NPCCombatSkill"}, {Name: "AreaOfEffect"}, {Name: "target"}}
	if text, err := p.Copy("hex", path); text != "02 00 00 00 00 00 00 10" {
		t.Errorf("the target is %q, %v", text, err)
	}
}

func TestWhatIsMissingIsSaid(t *testing.T) {
	older := *indextest.Tables()
	older.Behaviors = gamedata.Behaviors{}
	broken := fixtures.Must(gamedata.Parse([]byte(`{"version":2,"components":{},"behaviors":"AAAA"}`)))
	for want, tables := range map[string]*gamedata.Tables{"without the game's database": nil, "no behavior tables": &older, "are broken": broken} {
		x := indextest.With(tables, fixtures.Read("two-players.bundle"))
		record := fixtures.Must(x.At(3737))
		hints := fixtures.Must(filter.Parse("skill.exact == false", all.Games)).On(x).Hints()
		if !strings.Contains(fights.Missing(x), want) || len(hints) != 1 || !strings.Contains(hints[0].Problem, want) {
			t.Errorf("%q and %v do not say %q", fights.Missing(x), hints, want)
		}
		if lacks := fixtures.Must(events.Tell(x)).Lacks; !slices.Contains(lacks, fights.Missing(x)) {
			t.Errorf("the events lack %q", lacks)
		}
		if strings.Contains(string(recordjson.Append(nil, x, 3737, &record, nil)), `"skill"`) || combatLog(x) != nil {
			t.Errorf("%s: a skill was read", want)
		}
	}
}

const hero, bystander, foe = wire.StoredBit | 0x11, wire.StoredBit | 0x22, 1<<58 | 0x33

// Skill 1 is an attack after a delay, 2 a projectile with skill 3, which is an attack, and 4 an area without effect.
func madeUpTables() *gamedata.Tables {
	tables := gamedata.New()
	tables.Behaviors = gamedata.BehaviorsOf(&gamedata.BehaviorRows{
		Roots: map[int32]int32{1: 10, 2: 20, 3: 11, 4: 40}, ObjectSkills: map[int32][]int32{500: {3}},
		Behaviors: map[int32]gamedata.Behavior{
			10: {Template: 18, Parameters: []gamedata.Parameter{{Name: "action", Value: 11}}}, 11: {Template: 1},
			20: {Template: 4, Parameters: []gamedata.Parameter{{Name: "LOT_ID", Value: 500}}}, 40: {Template: 7},
		},
	})
	return tables
}

var hitFor2 = []byte{0x4c, 0, 0x20, 0, 0, 0, 0, 0x40, 0, 0, 0, 0x10}

func streamOf(values ...any) (stream []byte) {
	for _, value := range values {
		stream = fixtures.Must(binary.Append(stream, binary.LittleEndian, value))
	}
	return stream
}

type scene struct {
	records []bundle.Record
	zone    uint16
}

func (s *scene) add(direction wire.Direction, id uint16, object int64, body wire.Layout) {
	data, bits, err := wire.Encode(&packet.Packet{ID: packet.MessageID(direction, id), Object: object, Body: body})
	record := bundle.Record{
		Time: int64(len(s.records)+1) * 1000, Source: bundle.SourceWorld, Direction: bundle.Sent, Account: 1, Character: hero,
		Zone: 1000 + s.zone, Bits: uint32(bits), Data: fixtures.Must(data, err),
	}
	if direction == wire.ToServer {
		record.Direction = bundle.Received
	}
	s.records = append(s.records, record)
}

func (s *scene) cast(caster, originator, target int64, skill int32, stream []byte) {
	s.add(wire.ToClient, 118, caster, &gamemsg.EchoStartSkill{SkillCast: gamemsg.SkillCast{
		OriginatorID: originator, TargetID: wire.Some(target), Stream: stream, SkillID: skill, SkillHandle: wire.Some(uint32(1)),
	}})
}

func (s *scene) sync(caster int64, handle uint32) {
	s.add(wire.ToClient, 1144, caster, &gamemsg.SyncSkill{Stream: hitFor2, SkillHandle: 1, BehaviorHandle: handle})
}

func (s *scene) open() *index.Index {
	return indextest.With(madeUpTables(), bundletest.File(bundle.Metadata{}, s.records))
}

func TestAnAttackOnItsOwnCasterBlamesNobody(t *testing.T) {
	var s scene
	s.cast(hero, hero, hero, 3, hitFor2)
	if log := combatLog(s.open()); len(log) != 1 || !strings.HasSuffix(log[0], " was hit for 2 by skill 3") {
		t.Errorf("the log is %q", log)
	}
}

func TestSyncsAndImpactsFindTheirCasts(t *testing.T) {
	var s scene
	s.sync(foe, 5)
	s.cast(foe, foe, bystander, 1, streamOf(uint32(5)))
	s.cast(foe, foe, hero, 1, streamOf(uint32(5)))
	s.cast(foe, foe, hero, 1, streamOf(uint32(6)))
	s.sync(foe, 5)
	s.sync(foe, 5)
	s.cast(foe, bystander, hero, 1, streamOf(uint32(7)))
	s.sync(bystander, 7)
	s.cast(hero, hero, 0, 2, streamOf(int64(foe), int64(99)))
	s.add(wire.ToServer, 1148, hero, &gamemsg.RequestServerProjectileImpact{LocalID: wire.Some(int64(99)), Stream: hitFor2})
	s.add(wire.ToClient, 1151, hero, &gamemsg.DoClientProjectileImpact{ProjectileID: wire.Some(int64(99)), OwnerID: wire.Some(int64(hero)), Stream: hitFor2})
	s.cast(foe, foe, hero, 77, nil)
	s.sync(foe, 5)
	s.zone++
	s.sync(foe, 6)
	x := s.open()
	var got []string
	for _, use := range uses(x) {
		switch {
		case !use.Exact():
			got = append(got, fmt.Sprint(use.Index, ": ", use.Failure))
		case use.From != nil:
			got = append(got, fmt.Sprintf("%d: from %d on %x", use.Index, use.From.Index, use.Attacks[0].Target&0xFF))
		}
	}
	const noCast = ": no cast on record has its handles, so its behavior is not known"
	want := []string{
		"0" + noCast, "4: from 2 on 11", "5: from 2 on 11", "7: from 6 on 11", "9: from 8 on 33", "10: from 8 on 33",
		"11: skill 77 is not in the game data", "12: its cast, record 11, does not read", "13" + noCast,
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
	if log := combatLog(x); len(log) != 5 || !strings.Contains(log[0], "in 3 packets do not read") || !strings.HasPrefix(log[4], "9 ") {
		t.Errorf("the log is %q", log)
	}
}

func TestASyncSettlesAnAmbiguousCastOrSharesItsDoubt(t *testing.T) {
	tables := madeUpTables()
	rows := fixtures.Must(tables.Behaviors.Rows())
	// Against an enemy skill 6 waits to do nothing, and 7 to hit the target; against a friend both wait to hit the caster.
	choice := func(ifEnemy float32) gamedata.Behavior {
		return gamedata.Behavior{Template: 29, Parameters: []gamedata.Parameter{
			{Name: "isEnemyFaction", Value: 1}, {Name: "action_true", Value: ifEnemy}, {Name: "action_false", Value: 62},
		}}
	}
	rows.Roots[6], rows.Roots[7], rows.Behaviors[60], rows.Behaviors[70] = 60, 70, choice(61), choice(10)
	rows.Behaviors[61] = gamedata.Behavior{Template: 18}
	rows.Behaviors[62] = gamedata.Behavior{Template: 14, Parameters: []gamedata.Parameter{{Name: "action", Value: 10}}}
	var s scene
	for _, skill := range []int32{6, 7} {
		s.cast(foe, foe, hero, skill, streamOf(uint32(5)))
		s.sync(foe, 5)
	}
	got := uses(indextest.With(tables, bundletest.File(bundle.Metadata{}, s.records)))
	if !got[0].Ambiguous || !got[1].Exact() || got[1].Ambiguous || got[1].Attacks[0].Target != foe {
		t.Errorf("the sync that only one reading explains: %+v", got[1].Reading)
	}
	if !got[3].Ambiguous || got[3].Attacks[0].Target != hero {
		t.Errorf("the sync that both explain: %+v", got[3].Reading)
	}
}

func TestAnExportCarriesTheCastAndOnlyItsRows(t *testing.T) {
	var s scene
	s.cast(foe, foe, hero, 4, streamOf(uint32(0)))
	s.cast(foe, foe, hero, 1, streamOf(uint32(5)))
	s.sync(foe, 5)
	x := indextest.With(nil, exported(s.open(), excerpt.Choice{Records: []int{2}}, excerpt.Options{WithGameData: true}))
	if got := uses(x); len(got) != 2 || len(got[1].Attacks) != 1 {
		t.Fatalf("%d skills", len(got))
	}
	carried := fixtures.Must(gamedata.Parse(fixtures.Must(json.Marshal(x.Metadata()[gamedata.MetadataKey]))))
	if rows := fixtures.Must(carried.Behaviors.Rows()); len(rows.Roots) != 1 || len(rows.Behaviors) != 2 {
		t.Errorf("it carries %+v", rows)
	}
}

func TestIDsInStreamsAreChangedByKind(t *testing.T) {
	var s scene
	s.cast(hero, hero, 0, 4, streamOf(uint32(2), int64(bystander), int64(hero)))
	// These two numbers, side by side, have the bits of the hero's ID.
	rows := fixtures.Must(madeUpTables().Behaviors.Rows())
	rows.Roots[5] = 50
	rows.Behaviors[50] = gamedata.Behavior{Template: 3, Parameters: []gamedata.Parameter{{Name: "behavior 1", Value: 10}, {Name: "behavior 2", Value: 10}}}
	s.cast(hero, hero, 0, 5, streamOf(int64(hero)))
	tables := &gamedata.Tables{Behaviors: gamedata.BehaviorsOf(rows)}
	x := indextest.With(tables, bundletest.File(bundle.Metadata{}, s.records))
	file := exported(x, excerpt.Choice{}, excerpt.Options{Anonymise: true})
	got := uses(indextest.With(tables, file))
	if bundletest.NewHaystack(file).ID(bystander) != 0 || got[0].Caster == hero || !strings.HasSuffix(got[0].Stream, string(streamOf(got[0].Caster))) {
		t.Errorf("the targets are %x, and the caster is %x", got[0].Stream, got[0].Caster)
	}
	if got[1].Stream != string(streamOf(int64(hero))) {
		t.Errorf("the handles became %x", got[1].Stream)
	}
}
