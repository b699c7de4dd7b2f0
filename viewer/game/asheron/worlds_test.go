package asheron_test

import (
	"fmt"
	"net/netip"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/world3d"
)

// lives says of each actor in which world it was, and when.
func lives(x *index.Index) (all []string) {
	for _, a := range x.Scene().Actors {
		object := objects.Describe(x, a)
		line := object.Name + " in " + object.World
		for _, span := range object.Lifetime {
			line += fmt.Sprintf(" %.1f-", span.From)
			if span.To != nil {
				line += fmt.Sprintf("%.1f", *span.To)
			}
		}
		all = append(all, line)
	}
	return all
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func told(x *index.Index) (texts []string) {
	for _, event := range fixtures.Must(events.Find(x)) {
		texts = append(texts, event.Text)
	}
	return texts
}

// eastward is a track's metres from the west edge of its landblock.
func eastward(a *world3d.Actor) (metres []int) {
	for _, sample := range a.Track {
		metres = append(metres, int(sample.Position[0])%192)
	}
	return metres
}

func TestTwoClientsOfOneServerShareItsWorlds(t *testing.T) {
	x := open(ac.Together())
	expect(t, lives(x),
		"Marlow Fenn in Dereth 1:1 0.0-5.1", "Isolde Vane in Dereth 1:1 0.0-7.0", "Brown Rat in Dereth 1:1 0.0-7.0",
		"Cave Rat in Dungeon 01D9 1:1 5.0-11.0", "Marlow Fenn in Dungeon 01D9 1:1 5.1-9.0", "Isolde Vane in Dungeon 01D9 1:1 7.0-11.0")
	if scene := x.Scene(); len(scene.Worlds) != 2 || len(scene.Players) != 2 || len(scene.Walkers) != 2 {
		t.Errorf("%+v", scene)
	}
	for id, want := range map[int64][]int{ac.Rat: {80, 81, 82, 83}, ac.Marlow: {88, 90, 91, 92}} {
		if got := eastward(objects.Find(x, id, at(x, 1))); !slices.Equal(got, want) {
			t.Errorf("%x went %v, want %v", id, got, want)
		}
	}
	expect(t, told(x),
		"Marlow Fenn arrived at 33.6S 72.8E, landblock DA55", "Isolde Vane arrived at 33.5S 72.8E, landblock DA55",
		"Marlow Fenn said “follow me”", "Marlow Fenn entered Dungeon 01D9", "Isolde Vane entered Dungeon 01D9",
		"Marlow Fenn logged off", "Isolde Vane logged off")
	marlow := x.Scene().Players[0]
	for seconds, want := range map[float64]string{4: "Dereth", 5.1: "Dungeon 01D9", 8: "Dungeon 01D9"} {
		world := marlow.WorldAt(at(x, seconds))
		if _, there := world.FigureOf(marlow).PoseAt(at(x, seconds)); !there || x.ZoneName(world.ID.Zone) != want {
			t.Errorf("at %v s he is followed in %v", seconds, world.ID)
		}
	}
}

func TestALineOfSpeechShowsFromItsFirstCopy(t *testing.T) {
	capture := pcaptest.New()
	first, second := capture.Session(), capture.Session()
	first.FromServer(ac.Report(ac.Isolde, ac.At(ac.Shoushi, 1, 1), 0, 0))
	for _, s := range []*pcaptest.Session{first, second} {
		s.FromServer(ac.Chat(message.IDHearSpeech, ac.Isolde, "Isolde Vane", "one"), ac.Chat(message.IDHearSpeech, ac.Isolde, "Isolde Vane", "two"))
		capture.Wait(time.Second)
	}
	x, alone := open(capture), &world3d.Actor{}
	alone.Say(x.Start(), "two")
	for seconds := 0.0; seconds < 10; seconds += 0.25 {
		got, _ := actor(x, ac.Isolde).SpeechAt(at(x, seconds))
		if want, _ := alone.SpeechAt(at(x, seconds)); got != want {
			t.Errorf("at %v s the bubble has %q, want %q", seconds, got, want)
		}
	}
}

func TestServersStayApart(t *testing.T) {
	capture := pcaptest.New()
	for n, server := range []string{"192.0.2.1:9000", "192.0.2.1:9002", "192.0.2.7:9000", "192.0.2.1:9000"} {
		s, name := capture.Session(), fmt.Sprint("Player ", n%3)
		s.Server = netip.MustParseAddrPort(server)
		s.Login(ac.Account, ac.Password)
		s.FromServer(ac.Create(ac.Isolde, name, message.ItemTypeCreature, 0, ac.At(ac.Shoushi, 1, 1)), ac.Chat(message.IDHearSpeech, ac.Isolde, name, "hi"))
	}
	x := open(capture)
	expect(t, lives(x), "Player 0 in Dereth 1:1 0.0-", "Player 1 in Dereth 1:2 0.0-", "Player 2 in Dereth 1:3 0.0-")
	expect(t, slices.DeleteFunc(told(x), func(text string) bool { return text == "Someone connected" }),
		"Player 0 said “hi”", "Player 1 said “hi”", "Player 2 said “hi”")
	if got := fmt.Sprint(x.Metadata()[message.ServersKey]); got != "map[sessions:[[1 4] [2] [3]] version:1]" {
		t.Error(got)
	}
}

func TestSessionsStayApartUnlessTheBundleKnowsTheirServer(t *testing.T) {
	imported := open(ac.Together())
	var records []bundle.Record
	for i := range imported.Len() {
		records = append(records, fixtures.Must(imported.At(i)))
	}
	for _, c := range []struct {
		servers any
		worlds  int
	}{
		{pcapimport.LiveMetadata("test")[message.ServersKey], 2},
		{nil, 4},
		{"damaged", 4},
		{message.Servers{Version: 2, One: true}, 4},
		{message.Servers{Version: 1, Sessions: [][]uint32{{1, 3}}}, 4},
	} {
		x := indextest.Open(bundletest.File(bundle.Metadata{"game": message.Game, message.ServersKey: c.servers}, records))
		if len(x.Scene().Worlds) != c.worlds || len(x.Scene().Players) != 2 {
			t.Errorf("%+v: %q", c.servers, lives(x))
		}
	}
}

// The file stays as it is for good.
func TestAStoredBundleOfOneServerStillOpens(t *testing.T) {
	expect(t, lives(indextest.Open(fixtures.Must(os.ReadFile("testdata/together-v1.bundle")))), lives(open(ac.Together()))...)
}

func TestALoginTakesOverFromASessionThatFellSilent(t *testing.T) {
	capture := pcaptest.New()
	ac.Arrive(capture).FromServer(ac.Report(ac.Rat, ac.At(ac.Shoushi, 1, 1), 500, 0))
	ac.Arrive(capture)
	capture.Wait(time.Second)
	capture.Session().FromServer(ac.Report(ac.Rat, ac.At(ac.Shoushi, 2, 1), 0, 0))
	expect(t, lives(open(capture)), "Marlow Fenn in Dereth 1:1 2.0-4.0 4.0-", "Object 2147483905 in Dereth 1:1 2.0-4.0 5.0-")
}

func TestALoginInADungeonIsNeverInTheLandscape(t *testing.T) {
	capture := pcaptest.New()
	s := capture.Session()
	s.FromClient(ac.Enter(ac.Marlow))
	s.FromServer(ac.Blank(message.IDPlayerDescription), ac.Message(message.IDPlayerCreate, func(p *message.PlayerCreate) { p.CharacterID = ac.Marlow }))
	capture.Wait(time.Second)
	s.FromServer(ac.Create(ac.Marlow, "Marlow Fenn", message.ItemTypeCreature, message.TraitPlayer, ac.At(ac.Dungeon, 10, 0)))
	x := open(capture)
	expect(t, append(lives(x), told(x)...), "Marlow Fenn in Dungeon 01D9 1:1 1.0-", "Marlow Fenn entered Dungeon 01D9")
	if stays := x.Scene().Players[0].Stays; len(stays) != 1 {
		t.Errorf("%+v", stays)
	}
}

func TestDungeonsAreToldFromBuildings(t *testing.T) {
	const room, lawn = 0xDA550108, ac.Shoushi
	type step struct {
		cell     uint32
		north    float32
		teleport uint16
	}
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"a login in a shop":                  {[]step{{room, 100, 0}}, "Dereth"},
		"a dungeon's first row":              {[]step{{room, 3, 0}}, "Dungeon DA55"},
		"the north of a known dungeon":       {[]step{{room, -30, 0}, {room, 40, 1}}, "Dungeon DA55"},
		"a house at the south edge":          {[]step{{lawn, 50, 0}, {room, 3, 1}}, "Dereth"},
		"on foot into a cave that overhangs": {[]step{{lawn, 2, 0}, {room, -4, 0}}, "Dereth"},
		"a mansion's basement":               {[]step{{lawn, 50, 0}, {room, -30, 1}, {room, 3, 1}}, "Dungeon DA55"},
		"back up into the mansion":           {[]step{{lawn, 50, 0}, {room, -30, 1}, {room, 90, 2}}, "Dereth"},
		"out of what seemed a dungeon":       {[]step{{room, 3, 0}, {lawn, 8, 0}}, "Dereth"},
		"the landblock with Dereth's number": {[]step{{0x00010108, -30, 0}}, "Dungeon 0001"},
	} {
		capture := pcaptest.New()
		s := capture.Session()
		for _, step := range c.steps {
			s.FromClient(ac.Claim(ac.At(step.cell, 20, step.north), step.teleport))
		}
		x := open(capture)
		if got := x.ZoneName(x.Scene().Players[0].WorldAt(x.End()).ID.Zone); got != c.want {
			t.Errorf("%s is in %s", name, got)
		}
	}
}

func TestTheRealTownsBuildingsAreInTheLandscape(t *testing.T) {
	capture, messages := ac.Town(t)
	indoors := slices.ContainsFunc(messages, func(m ac.TownMessage) bool { return m.Cell == "DA55010B" })
	if worlds := open(capture).Scene().Worlds; len(worlds) != 1 || !indoors {
		t.Errorf("%d worlds", len(worlds))
	}
}

func TestRecordsOfEitherSessionFindTheSharedActor(t *testing.T) {
	x := open(ac.Together())
	for i := range x.Len() {
		record := fixtures.Must(x.At(i))
		if id, isAbout := x.About(i); isAbout && record.Time > x.Start() && x.ActorOf(i, &record) != objects.Find(x, id, record.Time) {
			t.Errorf("record %d is of %+v", i, x.ActorOf(i, &record))
		}
	}
	// The server does not describe a character again after a teleport.
	if got := valueAt(x, ac.Marlow, "Description.name", at(x, 8)); got != "Marlow Fenn" {
		t.Errorf("in the dungeon his name is %v", got)
	}
	if h := fixtures.Must(objects.Read(x, actor(x, ac.Rat))); len(h.Packets) != 8 || h.Filter() != "about == 2147483905 and instance in {1, 2}" {
		t.Errorf("%v, by %s", h.Packets, h.Filter())
	}
}

func TestPartsAndClipsOfASharedSceneShowWhatTheWholeDid(t *testing.T) {
	x := open(ac.Together())
	for second := 0.5; second < 11; second++ {
		choice, then := excerpt.Choice{From: at(x, second), To: at(x, 12)}, at(x, second+0.4)
		for _, anonymise := range []bool{false, true} {
			part := indextest.Open(export(x, choice, anonymise))
			for _, time := range []int64{max(then, part.Start()), at(x, 10.9), at(x, 11)} {
				if got, want := places(part, max(time, part.Start())), places(x, max(time, part.Start())); !slices.Equal(got, want) {
					t.Errorf("from %v s, at %v: %q, want %q", second, x.Seconds(time), got, want)
				}
			}
		}
	}
	for _, made := range []clip.Clip{
		fixtures.Must(clip.Make(x, excerpt.Choice{From: at(x, 3.5), To: at(x, 8.5)}, nil)),
		fixtures.Must(clip.MakeScene(x, clip.Shot{From: at(x, 3.5), To: at(x, 8.5), Followed: x.Scene().Players[0], Distance: 400}, nil)),
	} {
		opened := indextest.Open(fixtures.Must(clip.Open(made.Payload, all.Games)))
		world := opened.Scene().Players[0].WorldAt(opened.End())
		if len(opened.Scene().Worlds) != 2 || len(world.Actors) != 3 || opened.ZoneName(world.ID.Zone) != "Dungeon 01D9" {
			t.Errorf("%q", lives(opened))
		}
	}
}
