package search_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/search"
)

func TestAnswersAreSummedOverCaptures(t *testing.T) {
	const request, coins = 3060, 3061 // of a purchase
	run := bundletest.Run("two-players")
	at := func(i int, milliseconds int64) bundle.Record {
		record := run[i]
		record.Time = run[request].Time + 1000*milliseconds
		return record
	}
	toAll, toOthers := at(coins, 9030), at(coins, 9040)
	toAll.Flags, toAll.Peer, toAll.Character, toAll.Account, toOthers.Flags = bundle.Broadcast, 0, 0, 0, bundle.Broadcast
	x := indextest.Open(bundletest.File(nil, []bundle.Record{
		at(request, 0), at(coins, 10), at(coins, 20), // followed twice
		at(request, 5000), at(coins, 6001), // too late
		at(request, 9000), toAll, toOthers, // once
		at(request, 20_000), at(coins, 20_500), // no hit
	}))
	summarise := func(x *index.Index, window search.Window, hits ...int) *search.Answers {
		roles := make([]search.Role, x.Len())
		for _, i := range hits {
			roles[i] = search.Hit
		}
		return search.Summarise(fmt.Sprint(hits), x, roles, window)
	}
	second := search.Window{Time: time.Second}
	var all search.Answers
	for _, hits := range [][]int{{}, {3}, {0, 3, 5}} {
		all.Add(summarise(x, second, hits...))
	}
	list := all.List()
	if len(list) != 1 || all.Hits != 4 || all.Others != 4 || all.Captures != 2 {
		t.Fatalf("%+v, %+v", all, list)
	}
	a := list[0]
	if got := fmt.Sprintln(a.Name, a.Followed, a.OthersFollowed, a.Captures, a.Least, a.Most, *a.Seconds, a.File, a.Index); got != "GAME_MSG SET_CURRENCY 2 4 1 1 2 0.03 [0 3 5] 1\n" {
		t.Error(got)
	}
	byCount := summarise(x, search.Window{Packets: 1}, 0, 3).List()
	if !slices.ContainsFunc(byCount, func(a search.Answer) bool { return a.Followed == 2 && a.Most == 1 }) {
		t.Errorf("%+v", byCount)
	}
}
