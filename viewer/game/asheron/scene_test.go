package asheron_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/world3d"
)

func open(capture *pcaptest.Capture) *index.Index { return indextest.Open(ac.Bundle(capture.Pcap())) }

func actor(x *index.Index, id int64) *world3d.Actor { return objects.Find(x, id, x.End()) }

func at(x *index.Index, seconds float64) int64 { return x.Start() + int64(seconds*1e6) }

func TestTheTownStandsWhereAnotherDecoderPutsIt(t *testing.T) {
	capture, messages := ac.Town(t)
	x, last, kinds := open(capture), map[string]ac.TownMessage{}, map[string]string{}
	for _, m := range messages {
		if m.Cell != "" {
			last[m.ID] = m
		}
	}
	standing := 0
	for id, m := range last {
		a, cell := actor(x, fixtures.Must(strconv.ParseInt(id, 16, 64))), fixtures.Must(strconv.ParseUint(m.Cell, 16, 32))
		want := mgl32.Vec3{float32(cell>>24)*192 + m.XYZ[0], m.XYZ[2], -float32(cell>>16&0xFF)*192 - m.XYZ[1]}
		if pose, there := a.PoseAt(x.End()); there && pose.Position.Sub(want).Len() > 0.01 {
			t.Errorf("%s is at %v, want %v", x.ActorName(a), pose.Position, want)
		} else if there {
			standing, kinds[x.ActorName(a)] = standing+1, a.Kind.String()
		}
	}
	// Some of the 76 with a position are wielded.
	if standing < 70 {
		t.Errorf("only %d objects stand", standing)
	}
	for name, want := range map[string]string{
		"Foxtrotter": "player", "Tailor Ma Shih": "NPC", "Sliding Door": "door", "Mannikin Foundry Portal": "portal", "Bread": "item",
	} {
		if kinds[name] != want {
			t.Errorf("%s is %q, want %s", name, kinds[name], want)
		}
	}
	// The server's own words put the player's creation at 33.55 S, 72.77 E.
	if visits := x.Scene().Visits; len(visits) != 1 || visits[0].Place != "33.5S 72.8E, landblock DA55" || visits[0].Player.Name != "+Delta" {
		t.Errorf("%+v", visits)
	}
}

func TestAWalkCrossesLandblocksAndAPortalLeavesAllBehind(t *testing.T) {
	x := open(ac.Play())
	const east, north = 0xDA * 192, 0x55 * 192
	for _, c := range []struct {
		id      int64
		seconds float64
		want    mgl32.Vec3 // zero if it is not there
	}{
		{ac.Marlow, 1, mgl32.Vec3{}},
		{ac.Marlow, 10.5, mgl32.Vec3{east + 190, 20, -north - 107}},
		{ac.Marlow, 14.9, mgl32.Vec3{east + 208, 20, -north - 107}},
		{ac.Marlow, 15, mgl32.Vec3{192 + 30, 20, -0xD9*192 + 60}},
		{ac.Marlow, 20, mgl32.Vec3{}},
		{ac.Sword, 13, mgl32.Vec3{east + 90, 20, -north - 103}},
		{ac.Sword, 14, mgl32.Vec3{}},
		{ac.Rat, 14, mgl32.Vec3{east + 80, 20, -north - 112}},
		{ac.Rat, 15, mgl32.Vec3{}},
	} {
		if pose, _ := objects.Find(x, c.id, at(x, c.seconds)).PoseAt(at(x, c.seconds)); pose.Position.Sub(c.want).Len() > 0.01 {
			t.Errorf("%x at %v s is at %v, want %v", c.id, c.seconds, pose.Position, c.want)
		}
	}
	if said, _ := objects.Find(x, ac.Marlow, at(x, 13)).SpeechAt(at(x, 13)); said != "meet me by the lifestone" {
		t.Errorf("the bubble has %q", said)
	}
}

func TestFiguresFaceTheWayThatTheirRotationSays(t *testing.T) {
	const half = 0.70710678
	for rotation, want := range map[wire.Quat]mgl32.Vec3{wire.Identity: {0, 0, -1}, {0, 0, -half, half}: {1, 0, 0}} { // north, and east
		capture, place := pcaptest.New(), ac.At(ac.Shoushi, 1, 1)
		place.Rotation = rotation
		capture.Session().FromServer(ac.Report(ac.Rat, place, 0, 0))
		x := open(capture)
		if pose, _ := actor(x, ac.Rat).PoseAt(x.End()); pose.Rotation.Rotate(mgl32.Vec3{0, 0, 1}).Sub(want).Len() > 0.001 {
			t.Errorf("%v faces %v", rotation, pose.Rotation.Rotate(mgl32.Vec3{0, 0, 1}))
		}
	}
}

func TestOldPositionsAreIgnoredAcrossTheCountersWrap(t *testing.T) {
	capture := pcaptest.New()
	s := capture.Session()
	for n, counter := range []uint16{65534, 1, 65535, 2} {
		s.FromServer(ac.Report(ac.Rat, ac.At(ac.Shoushi, float32(n), 0), counter, 0))
	}
	var got []float32
	for _, sample := range actor(open(capture), ac.Rat).Track {
		got = append(got, sample.Position[0]-0xDA*192)
	}
	if fmt.Sprint(got) != "[0 1 3]" {
		t.Error(got)
	}
}

func TestAWalkerInMidSessionIsNamedLater(t *testing.T) {
	capture := pcaptest.New()
	s := capture.Session()
	s.FromClient(ac.Claim(ac.At(ac.Shoushi, 1, 1), 3))
	s.FromServer(ac.Chat(message.IDHearTell, ac.Isolde, "Isolde Vane", "hello"))
	s.FromClient(ac.Claim(ac.At(ac.Shoushi, 2, 1), 3))
	x := open(capture)
	if scene := x.Scene(); len(scene.Players) != 1 || scene.Players[0].Character != ac.Marlow || len(actor(x, ac.Marlow).Track) != 2 {
		t.Errorf("%+v", scene.Players)
	}
}

func TestEventsAreToldOnce(t *testing.T) {
	var got []string
	for _, event := range fixtures.Must(events.Find(open(ac.Play()))) {
		got = append(got, event.Text)
	}
	if difference := cmp.Diff([]string{
		"Marlow Fenn connected", "Marlow Fenn arrived at 33.6S 72.8E, landblock DA55", "Marlow Fenn said “meet me by the lifestone”",
		"Isolde Vane whispered to Marlow Fenn “the café is closed”", "Marlow Fenn whispered to Isolde Vane “a pity indeed”",
		"Marlow Fenn entered Dungeon 01D9", "Marlow Fenn logged off",
	}, got); difference != "" {
		t.Error(difference)
	}
}

func valueAt(x *index.Index, id int64, key string, time int64) any {
	for _, v := range fixtures.Must(objects.Read(x, actor(x, id))).Values {
		if change, has := v.At(objects.After(time)); has && v.Group+"."+v.Name == key {
			return change.Value
		}
	}
	return nil
}

func TestAnObjectsStateIsMerged(t *testing.T) {
	x := open(ac.Play())
	for key, want := range map[string]any{
		"Description.name": "Marlow Fenn", "Claimed.landcell": "DB55001D", "Claimed.speed": 12.0,
		"Claimed.position": wire.Vec3{0xDA*192 + 196, 0x55*192 + 107, 20}, "Physics.position": wire.Vec3{0xDA*192 + 88, 0x55*192 + 107, 20},
	} {
		if got := valueAt(x, ac.Marlow, key, at(x, 11)); got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

func TestThePlayersOwnPropertiesAreThoseThatAnotherParserRead(t *testing.T) {
	x, want := indextest.Open(ac.Bundle(equipSession(t))), map[string]any{}
	type line struct {
		OpCode string
		Data   map[string]any
	}
	for _, l := range fixtures.Lines[line](fixtures.Outside(t, "asherons-call/equip-session.expected.jsonl")) {
		if l.OpCode == "02E9" {
			want[strings.ToUpper(fmt.Sprint("VITAL_LEVEL.", l.Data["Key"]))] = l.Data["Value"]
		}
	}
	if len(want) == 0 {
		t.Fatal("the expected file has no vitals")
	}
	for key, value := range want {
		if got := valueAt(x, x.Scene().Players[0].Character, key, x.End()); fmt.Sprint(got) != fmt.Sprint(value) {
			t.Errorf("%s is %v, want %v", key, got, value)
		}
	}
}

func TestOneSessionPlaysOneCharacterAfterAnother(t *testing.T) {
	x := open(twoTurns())
	if first, last := x.PlayerOf(0), x.PlayerOf(x.Len()-1); first.Name != "Marlow Fenn" || last.Name != "Second Self" || len(x.Scene().Visits) != 2 {
		t.Errorf("%+v, then %+v", first, last)
	}
}

func twoTurns() *pcaptest.Capture {
	capture := pcaptest.New()
	s := ac.Arrive(capture)
	s.FromClient(ac.Chat(message.IDTalk, 0, "", "said by the first"))
	capture.Wait(time.Second)
	s.FromServer(ac.Blank(message.IDLogOff), ac.List())
	s.FromClient(ac.Enter(ac.Alt))
	capture.Wait(time.Second)
	s.FromServer(ac.Message(message.IDPlayerCreate, func(p *message.PlayerCreate) { p.CharacterID = ac.Alt }))
	s.FromClient(ac.Chat(message.IDTalk, 0, "", "said by the second"))
	return capture
}

func TestLateNewsBringsNothingBack(t *testing.T) {
	create := ac.Create(ac.Rat, "Rat", message.ItemTypeCreature, 0, ac.At(ac.Shoushi, 80, 112))
	remove := ac.Message(message.IDDeleteObject, func(d *message.DeleteObject) { d.ObjectID = ac.Rat })
	pickUp := ac.Message(message.IDPickupEvent, func(p *message.PickupEvent) { p.ObjectID = ac.Rat })
	move := func(counter uint16) []byte { return ac.Report(ac.Rat, ac.At(ac.Shoushi, 81, 112), counter, 0) }
	for name, c := range map[string]struct {
		messages [][]byte
		stands   bool
	}{
		"a position after the deletion":   {[][]byte{create, remove, move(1)}, false},
		"an old position after a pickup":  {[][]byte{create, move(2), pickUp, move(1)}, false},
		"the creation after the deletion": {[][]byte{remove, create}, false},
		"dropped again":                   {[][]byte{create, move(2), pickUp, move(3)}, true},
		"created again":                   {[][]byte{create, move(2), remove, create}, true},
	} {
		capture := pcaptest.New()
		s := ac.Arrive(capture)
		for _, m := range c.messages {
			capture.Wait(100 * time.Millisecond)
			s.FromServer(m)
		}
		x := open(capture)
		if _, stands := actor(x, ac.Rat).PoseAt(x.End() + 1); stands != c.stands {
			t.Errorf("%s: it stands: %v", name, stands)
		}
	}
}

func TestAConnectionThatFailsEmptiesItsWorld(t *testing.T) {
	capture := pcaptest.New()
	s := ac.Arrive(capture)
	capture.Wait(time.Second)
	s.Control(transport.Server, transport.NetErrorDisconnect, words(1, 2))
	if x := open(capture); places(x, x.End()-1) == nil || places(x, x.End()+1) != nil {
		t.Errorf("%q, then %q", places(x, x.End()-1), places(x, x.End()+1))
	}
}
