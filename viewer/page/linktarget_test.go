package page_test

import (
	"bytes"
	"io"
	"math"
	"slices"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
	"brickshark/viewer/page/userdata"
)

func fileOf(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

func (t tab) grow(file []byte) tab {
	fixtures.Must(t.Handle("grow", []byte("{}"), fileOf(file)))
	t.finish()
	return t
}

// lateRecords is a capture whose first record, and some others, were written well after their time.
func lateRecords() []byte {
	records := bundletest.Run("two-players")
	for _, move := range [][2]int{{0, 2500}, {700, 1500}, {800, 3500}, {1900, 4000}} {
		late := records[move[0]]
		records = slices.Insert(slices.Delete(records, move[0], move[0]+1), move[1], late)
	}
	return bundletest.File(nil, records)
}

func TestALinkToAGrowingFileLeadsToTheSamePacketLater(t *testing.T) {
	file := lateRecords()
	start, middle := file[:len(file)/4], file[:len(file)*3/4]
	follower := newTab(nil).open(start)
	type sent struct {
		fragment string
		packet   page.Detail
		player   string
	}
	send := func(from tab, record int) sent {
		detail := ask[page.Detail](from, "detail", `"index":%d`, record)
		link := ask[page.ViewLink](from, "viewLink", `"time":%v,"record":%d,"actor":-1,"follow":1`, detail.Time, record)
		return sent{link.Fragment, detail, from.identity(1)}
	}
	early := send(follower, follower.finish().Records-1)
	later := send(follower.grow(middle), 2800)
	follower.grow(file)

	for name, recipient := range map[string]tab{"followed": follower, "middle": newTab(nil).open(middle), "whole": newTab(nil).open(file)} {
		for _, link := range []sent{early, later} {
			arrival := recipient.resolve(link.fragment)
			if arrival == nil {
				t.Fatalf("%s: %s does not open", name, link.fragment)
			}
			got := ask[page.Detail](recipient, "detail", `"index":%d`, arrival.View.Record)
			if got.Hex != link.packet.Hex || math.Abs(got.Time-arrival.View.Time) > 1e-5 || recipient.identity(arrival.View.Follow) != link.player {
				t.Errorf("%s: %s leads to %+v, not %+v", name, link.fragment, got.Row, link.packet.Row)
			}
		}
	}

	changed := slices.Clone(file)
	changed[len(middle)-200]++
	for name, other := range map[string][]byte{"shorter": start, "changed": changed} {
		if newTab(nil).open(other).resolve(later.fragment) != nil {
			t.Errorf("a %s file is taken for the link's", name)
		}
	}
	if follower.resolve(send(newTab(nil).open(file), 2800).fragment) != nil {
		t.Error("the follower takes record numbers that it does not share")
	}
}

func TestGameDataThatAnotherTabForgotOrReplacedIsNotRemembered(t *testing.T) {
	store := memoryStore{}
	first, second := newTab(store), newTab(store)
	isRemembered := func() bool { return ask[userdata.GameData](second, "recheckGameData", "").Files[0].Remembered }
	second.useDatabase()
	before := isRemembered()
	ask[userdata.GameData](first, "forgetGameData", "")
	forgotten := isRemembered()
	first.useDatabase()
	again := isRemembered()
	ask[userdata.GameData](first, "useGameData", `"name":"cdclient.fdb","tables":{"version":1,"components":{"1":[2]}}`)
	if replaced := isRemembered(); !before || forgotten || !again || replaced {
		t.Errorf("remembered before %v, when forgotten %v, when dropped again %v, when replaced %v", before, forgotten, again, replaced)
	}
}
