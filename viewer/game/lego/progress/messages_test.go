package progress_test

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
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/progress"
)

const hero, other = 7, 8

var tables = fixtures.Must(gamedata.Parse([]byte(`{"version":2,"objectNames":{"1":"Plum","2":"Hat","3":"Crate"},"missions":{
	"10":{"tasks":[{"uid":1,"type":3,"target":3},{"uid":2,"target":5}]},
	"11":{"achievement":true,"tasks":[{"uid":3,"type":30,"target":2},{"uid":4,"target":1}]}}}`)))

// script makes up what no recording has.
type script struct{ records []bundle.Record }

func (s *script) add(direction bundle.Direction, p *packet.Packet) {
	data, bits, err := wire.Encode(p)
	s.records = append(s.records, bundle.Record{
		Time: int64(len(s.records)+1) * 1000, Source: bundle.SourceWorld, Direction: direction, Zone: 1100, Peer: 1, Character: hero,
		Bits: uint32(bits), Data: fixtures.Must(data, err),
	})
}

func (s *script) tell(id uint16, body wire.Layout) {
	s.add(bundle.Sent, &packet.Packet{ID: packet.MessageID(wire.ToClient, id), Object: hero, Body: body})
}

func (s *script) ask(id uint16, body wire.Layout) {
	s.add(bundle.Received, &packet.Packet{ID: packet.MessageID(wire.ToServer, id), Object: hero, Body: body})
}

func (s *script) save(inside string) *script {
	s.ask(gamemsg.IDPlayerLoaded, &gamemsg.PlayerLoaded{PlayerID: hero})
	s.add(bundle.Sent, &packet.Packet{ID: packet.IDCreateCharacter, Body: &packet.CreateCharacter{Data: ldf.Sized{Entries: ldf.Entries{
		ldf.Int("objid", ldf.ID, hero), ldf.Text("name", ldf.Wide, "Hero"), ldf.Text("xmlData", ldf.Narrow, `<obj><char cc="100"/>`+inside+`</obj>`),
	}}}})
	return s
}

func (s *script) give(id int64, lot, count int32, inventory, source uint32) {
	s.tell(227, &gamemsg.AddItemToInventoryClientSync{ItemID: id, LOT: lot, Count: wire.Some(count), Inventory: wire.Some(inventory), Source: wire.Some(source)})
}

func removal(id int64, count uint32, confirmed bool) *gamemsg.RemoveItemFromInventory {
	return &gamemsg.RemoveItemFromInventory{ItemID: wire.Some(id), StackCount: wire.Some(count), Confirmed: confirmed}
}

func (s *script) states(mission int32, states ...int32) {
	for _, state := range states {
		s.tell(254, &gamemsg.NotifyMission{MissionID: mission, State: state})
	}
}

func (s *script) open(with *gamedata.Tables) followed {
	return follow(indextest.With(with, bundletest.File(nil, s.records)), "Hero")
}

func shown(number *int64) string {
	if number == nil {
		return "?"
	}
	return fmt.Sprint(*number)
}

func missionsText(sheet progress.Sheet) string {
	var words []string
	for _, mission := range sheet.Missions {
		words = append(words, fmt.Sprintf("%d %s ×%s", mission.ID, mission.State, shown(mission.Completions)))
		for _, task := range mission.Tasks {
			words = append(words, shown(task.Progress)+"/"+shown(task.Target))
		}
	}
	return strings.Join(words, " ")
}

const bag = `<inv><items><in t="0"><i id="20" l="1" s="0" c="5"/><i id="21" l="2" s="1" eq="1"/><i id="22" l="3" s="2"/></in></items></inv>`

func TestItemsAndTheirLedger(t *testing.T) {
	s := new(script).save(bag)
	s.ask(230, removal(20, 5, false))
	s.ask(230, removal(20, 1, true))
	s.ask(224, &gamemsg.MoveItemInInventory{ItemID: 20, Slot: 1})
	s.ask(428, &gamemsg.ClientItemConsumed{ItemID: 20})
	s.tell(230, removal(20, 1, true))
	s.ask(1666, &gamemsg.RequestMoveItemBetweenInventoryTypes{})
	s.give(30, 1, 2, 1, 0)
	s.tell(230, removal(20, 2, true))
	s.ask(603, &gamemsg.UseNonEquipmentItem{ItemID: 22})
	s.give(20, 1, 4, 0, 18)
	s.tell(230, removal(22, 1, true))
	s.tell(870, &gamemsg.ServerTradeInvite{RequesterID: other})
	s.ask(880, &gamemsg.TradeAccept{})
	s.tell(133, &gamemsg.SetCurrency{Currency: 130, SourceType: wire.Some[uint32](6)})
	s.tell(230, removal(20, 1, true))
	s.tell(37, &gamemsg.Die{})
	s.tell(133, &gamemsg.SetCurrency{Currency: 129, SourceType: wire.Some[uint32](8)})
	s.add(bundle.Sent, &packet.Packet{ID: packet.MessageID(wire.ToClient, 133), Object: other, Body: &gamemsg.SetCurrency{Currency: 9}})
	f := s.open(tables)

	want := []string{
		"deleted 1 Plum", "used 1 Plum", "moved 2 Plum to Vault items", "opened 1 Crate and got 4 Plum",
		"gave 1 Plum and got 30 coins in a trade with object 8", "lost 1 coin on being smashed",
	}
	if got := f.lines(); !slices.Equal(got, want) {
		t.Errorf("the ledger is %q", got)
	}
	var items []string
	for _, item := range f.last().Items {
		items = append(items, fmt.Sprintf("%d/%d %d %s %v", item.Inventory, item.Slot, *item.Count, item.Name, *item.Equipped))
	}
	if want := []string{"0/0 1 Hat true", "0/1 4 Plum false", "1/0 2 Plum false"}; !slices.Equal(items, want) || *f.last().Coins != 129 {
		t.Errorf("the items are %q", items)
	}
}

func TestASavesMissionsAreSplitByTheirTasks(t *testing.T) {
	const collected = `<sv v="2"/><sv v="281601"/><sv v="281602"/><sv v="5"/>`
	live := `<mis><done><m id="10" cct="2"/></done><cur><m id="10">` + collected + `</m><m id="11"><sv v="2"/><sv v="1"/></m></cur></mis>`
	for _, c := range []struct {
		save string
		with *gamedata.Tables
		want string
	}{
		{live, tables, "10 active ×2 2/3 5/5 11 ready ×0 2/2 1/1"},
		{`<mis><done><m state="8" id="4294967295" cct="2"/></done></mis>`, tables, "-1 complete ×2"},
		{live, nil, "10 open ×2 2/? 11 open ×0 2/?"},
		{`<mis><cur><m id="11" state="2"><sv v="1"/><sv v="77"/><sv/></m></cur></mis>`, tables, "11 active ×0 1/2 0/1"},
		{`<mis><cur><m id="10" state="2"><sv v="2"/><sv v="1"/></m></cur></mis>`, tables, "10 active ×0 2/3 ?/5"},
	} {
		sheet := new(script).save(c.save).open(c.with).last()
		if got := missionsText(sheet); got != c.want {
			t.Errorf("%s gives %s, want %s", c.save, got, c.want)
		}
		if c.with == nil && !strings.Contains(strings.Join(sheet.Notes, " "), "MissionTasks") {
			t.Errorf("without a database, the notes are %q", sheet.Notes)
		}
	}
}

func TestAMissionIsHandedInAndRepeated(t *testing.T) {
	s := new(script).save(bag)
	want := map[int]string{}
	expect := func(text string) { want[len(s.records)] = text }
	s.states(10, 2)
	s.tell(255, &gamemsg.NotifyMissionTask{MissionID: 10, TaskMask: 4, Updates: []float32{5}})
	expect("10 active ×0 0/3 5/5")
	s.tell(255, &gamemsg.NotifyMissionTask{MissionID: 10, TaskMask: 2, Updates: []float32{281601}})
	s.states(10, 4, 2)
	expect("10 active ×0 ?/3 5/5")
	s.states(10, 0)
	s.tell(230, removal(20, 5, true))
	s.states(11, 2, 0)
	s.give(31, 2, 1, 0, 5)
	s.states(11, 8)
	s.give(32, 3, 1, 0, 2)
	s.states(10, 8)
	expect("10 complete ×1 11 complete ×1")
	s.states(10, 10)
	s.tell(419, &gamemsg.ResetMissions{MissionID: wire.Some[int32](11)})
	expect("10 active ×1 0/3 0/5")

	f := s.open(tables)
	for records, text := range want {
		if got := missionsText(f.before(records)); got != text {
			t.Errorf("after %d records: %s, want %s", records, got, text)
		}
	}
	lines := []string{"completed mission 10, handed in 5 Plum and got 1 Crate", "completed achievement 11 and got 1 Hat", "had achievement 11 reset"}
	if got := f.lines(); !slices.Equal(got, lines) {
		t.Errorf("the ledger is %q", got)
	}
}

func TestFlagsAndTasksAreComparedWithTheNextSave(t *testing.T) {
	const mission = `<mis><cur><m id="10" state="2"><sv/><sv v="%d"/></m></cur></mis>`
	s := new(script).save(`<flag><f id="1" v="9223372036854775809"/><s si="114"/></flag>` + fmt.Sprintf(mission, 1))
	s.tell(472, &gamemsg.NotifyClientFlagChange{FlagID: 64})
	s.tell(472, &gamemsg.NotifyClientFlagChange{FlagID: 2, Value: true})
	s.save(`<flag><f id="0" v="4"/><f id="1" v="9223372036854775808"/></flag>` + fmt.Sprintf(mission, 3))
	want := []string{
		"not explained by the capture: Mission 10, Task 2: the save has 3, and the packets before it give 1",
		"not explained by the capture: Flag 114: the save has it off, and the packets before it give it on",
	}
	f := s.open(tables)
	if flags := f.last().Flags; !slices.Equal(f.lines(), want) || len(flags) != 2 || flags[1].ID != 127 {
		t.Errorf("the ledger is %q, and the flags are %+v", f.lines(), flags)
	}
}
