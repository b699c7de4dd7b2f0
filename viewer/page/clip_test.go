package page_test

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

func (t tab) makeClip(format string, values ...any) page.MadeClip {
	job := ask[int](t, "makeClip", format, values...)
	type progress struct {
		Done   bool
		Result page.MadeClip
	}
	var made progress
	for !made.Done {
		made = ask[progress](t, "job", `"job":%d`, job)
	}
	return made.Result
}

func (t tab) openClip(fragment string) (tab, page.View) {
	fixtures.Must(t.Handle("openClip", []byte("{}"), fileOf([]byte(fragment))))
	t.finish()
	return t, t.resolve(fragment).View
}

// sendClip makes a clip, and opens its link in a tab without game data.
func (t tab) sendClip(format string, values ...any) (tab, page.View) {
	return newTab(nil).openClip(t.makeClip(format, values...).Fragment)
}

// standingTogether has two players on one spot for five seconds. Then the first goes east, and the second west.
func standingTogether() []byte {
	var records []bundle.Record
	for second := range 10 {
		for player, east := range []float32{1, -1} {
			update := packet.PositionUpdate{Position: wire.Vec3{east * float32(max(second-5, 0)), 0, 0}, Rotation: wire.Quat{0, 0, 0, 1}}
			data, _, err := wire.Encode(&packet.Packet{ID: packet.IDPositionUpdate, Body: &update})
			records = append(records, bundle.Record{
				Time: 1_700_000_000e6 + int64(second)*1e6, Seq: uint32(len(records)), Source: bundle.SourceWorld, Direction: bundle.Received,
				Account: uint32(player + 1), Character: 1<<60 + int64(9-player), Zone: 1000, Instance: 1, Data: fixtures.Must(data, err),
			})
		}
	}
	return bundletest.File(nil, records)
}

func TestAClipFollowsTheSendersPlayerWhereTwoStandTogether(t *testing.T) {
	sender := newTab(nil).open(standingTogether())
	isEast := func(in tab, player int) bool {
		frame := in.frame(in.finish().Duration, player)
		own := slices.IndexFunc(frame.Labels, func(l stage.Label) bool { return l.Name == in.identity(player) })
		return frame.Labels[own].X > frame.Labels[1-own].X
	}
	for _, isScene := range []bool{false, true} {
		for player := range 2 {
			recipient, view := sender.sendClip(`"from":2,"to":9,"scene":%v,"view":{"time":2,"follow":%d,"tracking":true}`, isScene, player)
			if isEast(recipient, view.Follow) != isEast(sender, player) {
				t.Errorf("following %d, as a scene %v: the clip follows the other", player, isScene)
			}
		}
	}
}

// Stand-ins keep a name's length, which tells these two apart.
func TestAClipFollowsABystanderToo(t *testing.T) {
	records := slices.DeleteFunc(bundletest.Run("two-players"), func(r bundle.Record) bool { return r.Account != 1 })
	sender := newTab(memoryStore{})
	sender.useDatabase()
	sender.open(bundletest.File(nil, records))
	for player := range 2 {
		recipient, view := sender.sendClip(`"from":50,"to":55,"view":{"time":50,"follow":%d,"tracking":true}`, player)
		if got, want := recipient.identity(view.Follow), sender.identity(player); len(got) != len(want) {
			t.Errorf("%s arrives as %s", want, got)
		}
	}
}

func TestAClipPlaysItsWholeRangeWhereverThePlayheadWas(t *testing.T) {
	sender := twoPlayers()
	for playhead, keepsCamera := range map[float64]bool{20: false, 61: true, 66: true, 70: true, 100: false} {
		for _, isScene := range []bool{false, true} {
			recipient, view := sender.sendClip(`"from":61,"to":71,"scene":%v,"view":{"time":%v,"camera":"orbit"}`, isScene, playhead)
			if plays := recipient.finish().Duration - view.Time; math.Abs(plays-10) > 0.5 || view.Record != -1 || view.Tracking == keepsCamera {
				t.Errorf("made at %v s, it plays %.1f s from %+v", playhead, plays, view)
			}
		}
	}
}

func TestAClipOfPacketsOpensWithThemSelected(t *testing.T) {
	sender := twoPlayers()
	var many []int
	for i := range 40 {
		many = append(many, 2000+i)
	}
	for _, c := range []struct {
		chosen        []int
		shown, marked int
	}{{[]int{2000}, 2000, 0}, {[]int{138}, 138, 0}, {[]int{138, 900, 2000}, 900, 3}, {many, 2010, 0}} {
		recipient, view := sender.sendClip(`"records":%s,"view":{"record":%d}`, fixtures.Must(json.Marshal(c.chosen)), c.shown)
		if view.Record < 0 || len(view.Marked) != c.marked {
			t.Fatalf("a clip of %v opens with %+v", c.chosen, view)
		}
		got, want := ask[page.Detail](recipient, "detail", `"index":%d`, view.Record), ask[page.Detail](sender, "detail", `"index":%d`, c.shown)
		if got.Name != want.Name || got.Bytes != want.Bytes || math.Abs(got.Time-view.Time) > 1e-6 {
			t.Errorf("%+v arrives as %+v at %v s", want.Row, got.Row, view.Time)
		}
	}
}

func TestAClipOfAClipKeepsItsNames(t *testing.T) {
	names := func(in tab) string {
		var all []string
		for _, player := range ask[stage.Roster](in, "roster", "").Players {
			all = append(all, player.Name)
		}
		slices.Sort(all)
		return strings.Join(all, ", ")
	}
	for _, isScene := range []bool{false, true} {
		first, _ := twoPlayers().sendClip(`"from":50,"to":60,"scene":%v`, isScene)
		second, _ := first.sendClip(`"from":4,"to":8,"scene":%v`, isScene)
		if names(second) != names(first) || !regexp.MustCompile(`^(Anon|Player )\d+, (Anon|Player )\d+$`).MatchString(names(second)) {
			t.Errorf("%s become %s", names(first), names(second))
		}
	}
}
