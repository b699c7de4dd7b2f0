package game_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/world3d/render/rendertest"
)

// These tests show what the game of toy_test.go gets from the page, in a set of its own.

const marigold, bo = 0x0102030405, 0x0607080910

// tagCapture has a message each second, and at its end one that does not read.
func tagCapture() []byte {
	var records []bundle.Record
	for second, m := range []message{
		{id: idJoin, player: marigold, text: wire.NewText("Marigold")},
		{id: idJoin, player: bo, text: wire.NewText("Bo")},
		{id: idMove, player: marigold, position: wire.Vec3{1, 0, 0}},
		{id: idMove, player: bo, position: wire.Vec3{3, 0, 1}},
		{id: idMove, player: marigold, position: wire.Vec3{2, 0, 0}},
		{id: idChat, player: marigold, text: wire.NewText("meet me at the well")},
		{id: idMove, player: marigold, position: wire.Vec3{2, 0, 2}},
		{id: idChat, player: marigold, text: wire.NewText("cut off in the middle")},
	} {
		data, _, err := wire.Encode(&m)
		records = append(records, bundle.Record{
			Time: 1e15 + int64(second)*1e6, Source: bundle.SourceWorld, Direction: bundle.Received, Zone: 1,
			Peer: bundle.NewPeer([4]byte{192, 0, 2, 1}, uint16(m.player)), Data: fixtures.Must(data, err),
		})
	}
	last := &records[len(records)-1]
	last.Data = last.Data[:len(last.Data)-1]
	return bundletest.File(bundle.Metadata{game.MetadataKey: "tag"}, records)
}

type emptyStore struct{}

func (emptyStore) Get(string) (string, error) { return "", nil }
func (emptyStore) Put(string, string) error   { return nil }
func (emptyStore) Clear() error               { return nil }

// open gives a file to a new tab, by the operation "open" or "openClip".
func open(op string, file []byte) *page.Session {
	tab := page.NewSession(game.NewSet(tag{}), emptyStore{}, func() (stage.Screen, error) { return &rendertest.Screen{}, nil })
	fixtures.Must(tab.Handle(op, []byte("{}"), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))))
	for done := false; !done; {
		done = ask[struct{ Done bool }](tab, "index", "").Done
	}
	return tab
}

// ask passes the answer through JSON, as the worker does.
func ask[Answer any](tab *page.Session, op, arguments string) Answer {
	answer := fixtures.Must(tab.Handle(op, []byte("{"+arguments+"}")))
	return fixtures.Parse[Answer](fixtures.Must(json.Marshal(answer)))
}

// run takes a job to its end.
func run[Result any](tab *page.Session, op, arguments string) (result Result, file []byte) {
	var out bytes.Buffer
	tab.NewFile = func() io.Writer { return &out }
	job := fmt.Sprint(`"job":`, ask[int](tab, op, arguments))
	for {
		state := ask[struct {
			Done   bool
			Result Result
		}](tab, "job", job)
		if state.Done {
			return state.Result, out.Bytes()
		}
	}
}

type named struct{ Name string }

func expect(t *testing.T, what string, got []named, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(g named, w string) bool { return g.Name == w }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func rows(tab *page.Session, op string) []named {
	return ask[struct{ Rows []named }](tab, op, `"from":0,"count":20`).Rows
}

func labels(tab *page.Session, seconds int) []named {
	frame := ask[struct{ Labels []named }](tab, "frame",
		fmt.Sprintf(`"time":%d,"follow":0,"tracking":true,"width":800,"height":600,"selected":-1,"reset":true,"zoom":1`, seconds))
	return frame.Labels
}

func TestANewGameGetsTheListAndTheFilter(t *testing.T) {
	tab := open("open", tagCapture())
	expect(t, "the list", rows(tab, "rows"), "JOIN", "JOIN", "MOVE", "MOVE", "MOVE", "CHAT", "MOVE", "CHAT")
	for filter, want := range map[string][]string{"join": {"JOIN", "JOIN"}, `fields.nickname == "Marigold"`: {"JOIN"}} {
		ask[int](tab, "filter", fmt.Sprintf(`"text":%q`, filter))
		for done := false; !done; {
			done = ask[struct{ Done bool }](tab, "advanceFilter", "").Done
		}
		expect(t, filter, rows(tab, "rows"), want...)
	}
}

func TestANewGameGetsObjectsAndWorld3D(t *testing.T) {
	tab := open("open", tagCapture())
	expect(t, "the objects", rows(tab, "objects"), "Marigold", "Bo")
	expect(t, "Marigold's values", ask[struct{ Values []named }](tab, "object", `"actor":0,"time":7,"index":-1`).Values, "position")
	expect(t, "the labels", labels(tab, 2), "Marigold")
}

func TestANewGameGetsAnonymising(t *testing.T) {
	original := tagCapture()
	_, anonymous := run[[]string](open("open", original), "export", `"from":0,"to":7,"player":-1,"anonymise":true`)
	for _, private := range []string{"Marigold", "meet me", "cut off", string(binary.LittleEndian.AppendUint64(nil, marigold))} {
		if !bytes.Contains(original, []byte(private)) || bytes.Contains(anonymous, []byte(private)) {
			t.Errorf("%q is not in the original alone", private)
		}
	}
	tab := open("open", anonymous)
	expect(t, "the list", rows(tab, "rows"), "JOIN", "JOIN", "MOVE", "MOVE", "MOVE", "CHAT", "MOVE")
	expect(t, "the labels", labels(tab, 2), "Anon0001")
	if list := ask[page.Rows](tab, "rows", `"from":0,"count":2`).Rows; list[0].Peer == list[1].Peer {
		t.Errorf("both connections became %s", list[0].Peer)
	}
}

func TestANewGameExportsNothingThatDoesNotRead(t *testing.T) {
	_, file := run[[]string](open("open", tagCapture()), "export", `"from":0,"to":7,"player":0`)
	if !bytes.Contains(file, []byte("meet me")) || bytes.Contains(file, []byte("cut off")) {
		t.Errorf("Marigold's export is %q", file)
	}
	expect(t, "the list", rows(open("open", file), "rows"), "JOIN", "MOVE", "MOVE", "CHAT", "MOVE")
}

func TestANewGameGetsClips(t *testing.T) {
	made, _ := run[page.MadeClip](open("open", tagCapture()), "makeClip", `"from":5,"to":6,"view":{"time":5,"follow":0}`)
	tab := open("openClip", []byte(made.Fragment))
	expect(t, "the list, with what sets the scene", rows(tab, "rows"), "JOIN", "JOIN", "MOVE", "MOVE", "CHAT", "MOVE")
	expect(t, "the objects", rows(tab, "objects"), "Anon0001", "A2")
}

func TestANewGameGetsSceneClips(t *testing.T) {
	made, _ := run[page.MadeClip](open("open", tagCapture()), "makeClip", `"from":5,"to":6,"scene":true,"view":{"time":5,"follow":0,"tracking":true}`)
	tab := open("openClip", []byte(made.Fragment))
	expect(t, "the list", rows(tab, "rows"))
	expect(t, "the objects", rows(tab, "objects"), "Player 1", "Player 2")
	expect(t, "the labels", labels(tab, 0)[:1], "Player 1")
}
