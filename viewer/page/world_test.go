package page_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

// inspect draws until every model is built, and returns what the inspector says of the listed objects with that name.
func (t tab) inspect(seconds float64, name string) (facts []string, frame stage.Frame) {
	for frame.Unfinished = true; frame.Unfinished; {
		frame = t.frame(seconds, 0)
	}
	roster := ask[stage.Roster](t, "roster", `"time":%v,"follow":0`, seconds)
	for _, entry := range roster.Objects {
		if entry.Name == name {
			facts = append(facts, fmt.Sprint(ask[stage.Frame](t, "frame", `"time":%v,"selected":%d`, seconds, entry.Number).Selected.Facts))
		}
	}
	return facts, frame
}

func TestRecordedBrickModelsAreDrawnAsBricks(t *testing.T) {
	for _, run := range []string{"property", "lossy"} {
		tab := newTab(memoryStore{})
		tab.useDatabase()
		end := tab.open(fixtures.Read(run + ".bundle")).finish().Duration
		var bricks int
		for _, record := range bundletest.Run(run) {
			if at := bytes.Index(record.Data, []byte(sd0.Magic)); at > 0 && record.Data[1] == 5 {
				bricks = bytes.Count(fixtures.Must(sd0.Inflate(record.Data[at:], sd0.MaxModelSize)), []byte("<Part "))
			}
		}
		facts, frame := tab.inspect(end, "Brick-built model")
		if len(facts) != 1 || !strings.Contains(facts[0], fmt.Sprintf("[Bricks %d]", bricks)) || len(frame.Notices) > 0 {
			t.Errorf("%s: want %d bricks, got %v %v", run, bricks, facts, frame.Notices)
		}
	}
}

func TestBadModelsGiveNoticesAndTheGoodOneStands(t *testing.T) {
	good := bundletest.LXFML(2, func(i int) (int, int, wire.Vec3) { return []int{3001, 1}[i], 21, wire.Vec3{} })
	first := bundletest.Deflate(good[:len(good)-60])
	cut := append(append(binary.LittleEndian.AppendUint32([]byte(sd0.Magic), uint32(len(first))), first...), 200, 0, 0, 0)
	for want, data := range map[string][]byte{
		"It is empty":          []byte(sd0.Magic),
		"chunk 2 is cut short": cut,
		"no bricks":            bundletest.Deflate(`<LXFML versionMajor="4"><Scene><Model/></Scene></LXFML>`),
		"data cannot be read":  bundletest.Deflate("something else"),
	} {
		var script bundletest.Stage
		for number := 1; number <= 3; number++ {
			script.Place(replica.Construction, number, replica.BrickModelLOT, wire.Vec3{})
		}
		script.Blueprint(1, data)
		script.Blueprint(2, bundletest.Deflate(good))
		facts, frame := newTab(nil).open(bundletest.File(nil, script.Records)).inspect(0, "LOT 14")
		if len(frame.Notices) != 1 || !strings.Contains(frame.Notices[0], want) || len(facts) != 3 ||
			!strings.Contains(facts[1], "2, of which 1 have no known shape") || !strings.Contains(facts[2], "striped box") {
			t.Errorf("want %q; got %q and %q", want, frame.Notices, facts)
		}
	}
}

func TestAModelStandsAtItsObjectInWorldOrLocalCoordinates(t *testing.T) {
	var labels []stage.Label
	for _, origin := range []wire.Vec3{{}, {300, 40, -200}} {
		var script bundletest.Stage
		script.Place(replica.Construction, 1, replica.BrickModelLOT, wire.Vec3{300, 40, -200})
		script.Blueprint(1, bundletest.Deflate(bundletest.LXFML(3, func(i int) (int, int, wire.Vec3) {
			return 3001, 21, wire.Vec3{origin[0] + 4, origin[1] + float32(i), origin[2]}
		})))
		tab := newTab(nil).open(bundletest.File(nil, script.Records))
		labels = append(labels, ask[stage.Frame](tab, "frame", `"follow":-1,"selected":0,"width":800,"height":600`).Labels...)
	}
	if len(labels) != 2 || fmt.Sprintf("%.3f %.3f", labels[0].X, labels[0].Y) != fmt.Sprintf("%.3f %.3f", labels[1].X, labels[1].Y) {
		t.Errorf("got %+v", labels)
	}
}

func TestADroppedModelOpensOnItsOwn(t *testing.T) {
	text := bundletest.LXFML(5, func(i int) (int, int, wire.Vec3) { return 3001, 21, wire.Vec3{900, float32(i), 0} })
	for _, file := range [][]byte{[]byte(text), bundletest.Deflate(text)} {
		tab := newTab(nil)
		content := func() *io.SectionReader { return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))) }
		kind := fixtures.Must(tab.Handle("identify", []byte("{}"), content())).(format.Recognized).Kind
		fixtures.Must(tab.Handle("openModel", []byte("{}"), content()))
		summary := tab.finish()
		if facts, _ := tab.inspect(0, "The model"); fmt.Sprint(kind) != "model" || !summary.Model || !strings.Contains(fmt.Sprint(facts), "[Bricks 5]") {
			t.Errorf("got %v, %v", kind, facts)
		}
	}
}

func TestChatShowsInABubbleForAWhile(t *testing.T) {
	tab := twoPlayers()
	for seconds, want := range map[float64]string{15: "", 15.5: "hello there", 60: ""} {
		if got := label(tab.frame(seconds, 0), "OrrinVale").Speech; got != want {
			t.Errorf("at %v s: %q", seconds, got)
		}
	}
}

func TestSteppingByTickGoesBurstByBurst(t *testing.T) {
	var script bundletest.Stage
	for _, script.Time = range []int64{0, 100, 30_000, 30_100, 30_200, 90_000} {
		script.Place(replica.Construction, 1, replica.PlayerLOT, wire.Vec3{})
	}
	tab := newTab(nil).open(bundletest.File(nil, script.Records))
	var at page.Location
	var got []int
	for _, back := range []bool{false, false, false, true, true} {
		at = ask[page.Location](tab, "tick", `"time":%v,"back":%v`, at.Time, back)
		got = append(got, at.Index)
	}
	if want := []int{1, 4, 5, 4, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnePlayersDestructionLeavesABroadcastObjectMovingForTheOther(t *testing.T) {
	for _, broadcast := range []replica.Op{replica.Construction, replica.Update} {
		var script bundletest.Stage
		var records []bundle.Record
		send := func(op replica.Op, x float32, peers ...bundle.Peer) {
			script.Time += 100_000
			script.Place(op, 7, replica.PlayerLOT, wire.Vec3{x, 0, 0})
			record := script.Records[len(script.Records)-1]
			if op == broadcast {
				record.Flags, peers = bundle.Broadcast, peers[:1]
			}
			for _, record.Peer = range peers {
				records = append(records, record)
			}
		}
		for peer := range bundle.Peer(2) {
			records = append(records, bundle.Record{Source: bundle.SourceWorld, Zone: 1150, Peer: peer + 1, Data: []byte{17}})
		}
		send(replica.Construction, 0, 1, 2)
		send(replica.Destruction, 0, 2)
		send(replica.Update, 5, 1)
		frame := ask[stage.Frame](newTab(nil).open(bundletest.File(nil, records)), "frame", `"time":1,"selected":0`)
		if facts := fmt.Sprint(frame.Selected.Facts); !strings.Contains(facts, "[At 5, 0, 0]") {
			t.Errorf("with packet %d broadcast: %s", broadcast, facts)
		}
	}
}
