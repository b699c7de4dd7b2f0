package page_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/viewer/game/all"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
	"brickshark/world3d/render/rendertest"
)

type memoryStore map[string]string

func (m memoryStore) Get(key string) (string, error) { return m[key], nil }

func (m memoryStore) Put(key, value string) error {
	if m == nil {
		return errors.New("the disk is full")
	}
	m[key] = value
	return nil
}

func (m memoryStore) Clear() error {
	clear(m)
	return nil
}

type tab struct{ *page.Session }

func newTab(store memoryStore) tab {
	return tab{page.NewSession(all.Games, store, func() (stage.Screen, error) { return &rendertest.Screen{}, nil })}
}

// ask passes the answer through JSON, as the worker does.
func ask[Answer any](t tab, op, format string, values ...any) Answer {
	answer := fixtures.Must(t.Handle(op, fmt.Appendf(nil, "{"+format+"}", values...)))
	return fixtures.Parse[Answer](fixtures.Must(json.Marshal(answer)))
}

func (t tab) finish() (summary page.Summary) {
	for !summary.Done {
		summary = ask[page.Summary](t, "index", "")
	}
	return summary
}

func (t tab) open(file []byte) tab {
	fixtures.Must(t.Handle("open", []byte("{}"), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))))
	t.finish()
	return t
}

func (t tab) useDatabase() userdata.GameData {
	tables := fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb"))))
	return ask[userdata.GameData](t, "useGameData", `"name":"cdclient.fdb","tables":%s`, fixtures.Must(json.Marshal(tables)))
}

func twoPlayers() tab {
	t := newTab(memoryStore{})
	t.useDatabase()
	return t.open(fixtures.Read("two-players.bundle"))
}

func (t tab) frame(seconds float64, follow int) stage.Frame {
	return ask[stage.Frame](t, "frame", `"time":%v,"follow":%d,"tracking":true,"width":1200,"height":600,"selected":-1,"reset":true,"zoom":1`, seconds, follow)
}

func label(frame stage.Frame, name string) *stage.Label {
	if at := slices.IndexFunc(frame.Labels, func(l stage.Label) bool { return l.Name == name }); at >= 0 {
		return &frame.Labels[at]
	}
	return nil
}

func TestTheSceneFollowsACharacterThroughItsWorlds(t *testing.T) {
	tab := twoPlayers()
	for _, c := range []struct {
		seconds     float64
		follow      int
		world       string
		there, gone []string
	}{
		{1, 0, "Pebble Dock", nil, []string{"OrrinVale"}},
		{16, 0, "Pebble Dock", []string{"OrrinVale", "Bexley", "Guide Marlo"}, nil},
		{22, 1, "Pebble Dock", []string{"Bexley", "Guide Marlo"}, []string{"OrrinVale"}},
		{50, 0, "Thimble Meadow", []string{"OrrinVale", "Bexley", "Wanderer Pim"}, nil},
		{138, 0, "Pebble Dock", []string{"OrrinVale"}, []string{"Bexley"}},
		{138, 1, "Thimble Meadow", []string{"Bexley"}, []string{"OrrinVale"}}, // long after her last step
		{16, 0, "Pebble Dock", []string{"Bexley"}, []string{"Wanderer Pim"}},
	} {
		frame := tab.frame(c.seconds, c.follow)
		for _, name := range slices.Concat(c.there, c.gone) {
			if (label(frame, name) != nil) != slices.Contains(c.there, name) || frame.World != c.world {
				t.Errorf("at %v s following %d: %s is wrong in %+v", c.seconds, c.follow, name, frame)
			}
		}
	}
}

func TestABystanderMovesByTheServersWord(t *testing.T) {
	records := slices.DeleteFunc(bundletest.Run("two-players"), func(r bundle.Record) bool { return r.Account != 1 })
	alone, both := newTab(nil).open(bundletest.File(nil, records)), twoPlayers()
	for _, seconds := range []float64{40, 50, 60} {
		got, want := label(alone.frame(seconds, 0), "Bexley"), label(both.frame(seconds, 0), "Bexley")
		if got == nil || max(got.X-want.X, want.X-got.X, got.Y-want.Y, want.Y-got.Y) > 0.01 {
			t.Errorf("at %v s she is at %+v, and by her own word at %+v", seconds, got, want)
		}
	}
}

func TestAClickSelectsAnActorAndItsLatestPacket(t *testing.T) {
	tab := twoPlayers()
	bexley := label(tab.frame(50, 0), "Bexley")
	picked := ask[struct{ Actor, Index, Player int }](tab, "pick", `"time":50,"x":%v,"y":%v`, bexley.X, bexley.Y+0.03)
	if detail := ask[page.Detail](tab, "detail", `"index":%d`, picked.Index); picked.Actor != bexley.Number ||
		picked.Player != 1 || detail.Subject != "Bexley" || detail.Time > 50 || detail.Time < 49.5 {
		t.Errorf("picked %+v, %+v", picked, detail.Row)
	}
}

func TestFilterAndStepping(t *testing.T) {
	tab := twoPlayers()
	total := tab.filter(" Chat, -moderation -private -game_msg").Rows
	rows := ask[page.Rows](tab, "rows", `"from":0,"count":400`).Rows
	if len(rows) != total || rows[0].Index != 138 || !strings.Contains(rows[0].Gist, "hello there") ||
		slices.ContainsFunc(rows, func(r page.Row) bool { return r.Name != "GENERAL_CHAT_MESSAGE" }) {
		t.Fatalf("%d rows: %+v", total, rows)
	}
	between := (rows[2].Time + rows[3].Time) / 2
	for _, c := range []struct {
		time              float64
		index, step, want int
	}{{between, -1, 1, 3}, {between, -1, -1, 2}, {rows[2].Time, rows[2].Index, -1, 1}, {0, -1, 0, -1}, {0, -1, -1, 0}, {999, -1, 1, total - 1}} {
		if got := ask[page.Location](tab, "locate", `"time":%v,"index":%d,"step":%d`, c.time, c.index, c.step); got.Row != c.want {
			t.Errorf("%+v gives row %d", c, got.Row)
		}
	}
}

func TestSecretsAreMaskedEvenWhenCutShort(t *testing.T) {
	records := bundletest.Run("two-players")[:7]
	cut := records[2]
	cut.Time, cut.Data = records[6].Time+1, cut.Data[:90]
	tab := newTab(nil).open(bundletest.File(nil, append(records, cut)))
	// The byte ranges are those that DarkflameServer redacts.
	for index, secrets := range map[int][][2]int{2: {{74, 82}}, 3: {{279, 66}, {415, 33}}, 6: {{74, 66}}, 7: {{74, 16}}} {
		detail := ask[page.Detail](tab, "detail", `"index":%d`, index)
		want := fmt.Appendf(nil, "%x", append(records, cut)[index].Data)
		for _, secret := range secrets {
			copy(want[2*secret[0]:], strings.Repeat("**", secret[1]))
		}
		if detail.Hex != string(want) || slices.ContainsFunc(detail.Fields, func(n *page.Node) bool { return n.Kind == "secret" }) {
			t.Errorf("record %d: %s", index, detail.Hex)
		}
	}
}

func TestTrafficCountsEveryRecordAndMarksGaps(t *testing.T) {
	tab := newTab(nil)
	ask[page.Summary](tab, "demo", "")
	summary := tab.finish()
	traffic := ask[page.Traffic](tab, "traffic", `"from":0,"to":%v,"buckets":400`, summary.Duration)
	sum, labels := 0, ""
	for _, count := range traffic.All {
		sum += count
	}
	for _, mark := range traffic.Marks {
		labels += mark.Label + "\n"
	}
	if sum != summary.Records || !summary.Demo || !strings.Contains(labels, "37 packets lost here") || !strings.Contains(labels, "→ Lantern Woods") {
		t.Errorf("%d of %d records, marks:\n%s", sum, summary.Records, labels)
	}
}

func TestGameDataAppliesLateIsRememberedAndIsForgotten(t *testing.T) {
	store := memoryStore{}
	seesMarlo := func(tab tab) bool {
		tab.finish()
		return label(tab.frame(16, 0), "Guide Marlo") != nil
	}
	first := newTab(store).open(fixtures.Read("two-players.bundle"))
	before := seesMarlo(first)
	first.useDatabase()
	second := newTab(store).open(fixtures.Read("two-players.bundle"))
	after, remembered := seesMarlo(first), seesMarlo(second)
	ask[userdata.GameData](second, "forgetGameData", "")
	if before || !after || !remembered || seesMarlo(second) || len(store) != 0 {
		t.Errorf("before %v, after %v, remembered %v, still stored %d", before, after, remembered, len(store))
	}
	if status := newTab(nil).useDatabase(); len(status.Files) != 1 || status.Files[0].Remembered || !strings.Contains(status.Trouble, "disk is full") {
		t.Errorf("with a full store: %+v", status)
	}
}

// What version 1 stored must open for good.
func TestStoredGameDataOfVersion1(t *testing.T) {
	tab := newTab(memoryStore{
		"database": `{"name":"CDServer.sqlite","tables":{"version":1,"components":{"30001":[2,3,17,73]},"objectNames":{"30001":"x"},"objectTypes":{"30001":"NPC"},"zoneNames":{"1000":"Dock"},"notices":["A notice."]}}`,
		"locale":   `{"name":"locale.xml","tables":{"version":1,"objectNames":{"30001":"Marlo"}}}`,
	}).open(fixtures.Read("two-players.bundle"))
	if frame := tab.frame(16, 0); frame.World != "Dock" || label(frame, "Marlo") == nil {
		t.Errorf("got %+v", frame)
	}
	if status := ask[userdata.GameData](newTab(memoryStore{"database": `{"tables":{"version":99}}`}), "gameData", ""); !strings.Contains(status.Trouble, "version 99") {
		t.Errorf("from a later release: %+v", status)
	}
}

func TestDamagedCapturesAnswerEveryRequest(t *testing.T) {
	original := fixtures.Read("property.bundle")
	tab := newTab(memoryStore{})
	tab.useDatabase()
	for seed := range uint64(25) {
		random, records := rand.New(rand.NewPCG(seed, 0)), bundletest.Records(original)
		for range 300 {
			r := &records[random.IntN(len(records))]
			switch random.IntN(8) {
			case 0:
				r.Data = r.Data[:random.IntN(len(r.Data)+1)]
			case 1:
				r.Flags, r.Direction = bundle.Flags(random.Uint32()), bundle.Direction(random.IntN(3))
			case 2:
				r.Time += int64(random.Uint64()) >> random.IntN(64)
			default:
				copy(r.Data[random.IntN(len(r.Data)+1):], []byte{byte(random.Uint32()), 0xFF, 0x7F}[:1+random.IntN(3)])
			}
		}
		summary := tab.open(bundletest.File(nil, records)).finish()
		for i := range summary.Records {
			detail := ask[page.Detail](tab, "detail", `"index":%d`, i)
			if detail.Status != "exact" && detail.Problem == "" {
				t.Fatalf("seed %d: record %d is %s without a reason", seed, i, detail.Status)
			}
			if i%20 == 0 {
				tab.frame(detail.Time, 0)
				ask[stage.Roster](tab, "roster", `"time":%v`, detail.Time)
			}
		}
		ask[page.Traffic](tab, "traffic", `"from":0,"to":%v,"buckets":100`, summary.Duration)
	}
}
