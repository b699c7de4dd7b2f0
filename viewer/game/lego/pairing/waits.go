package pairing

import (
	"slices"
	"sort"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/diff"
)

// While a replay waits for an answer, the server's world goes on. The recording has no such time, so what the server
// says in it is not extra.

// turn is the time from one of the replay's requests to the next.
type turn struct {
	request  int   // the record
	overtime int64 // when it had lasted as long as in the recording
	answered int64 // when the last answer came that the recording has too, or else the request's time
}

// sent lists each connection's requests, by its number.
func (c *comparison) sent(side diff.Side) map[int][]int {
	r, requests := &c.runs[side], map[int][]int{}
	for i := range r.x.Len() {
		header := r.x.Routes()[r.x.RouteOf(i)].Record()
		if connection := r.log.Of(i); connection != nil && header.FromClient() && packet.ID(r.x.KindAt(i).ID).Service() != packet.RakNet {
			requests[r.numbers[connection]] = append(requests[r.numbers[connection]], i)
		}
	}
	return requests
}

// turns has the replay's turns on each connection that both sides have.
func (c *comparison) turns() map[int][]turn {
	a, b := c.runs[recorded].x, c.runs[replayed].x
	sent, turns := [2]map[int][]int{c.sent(recorded), c.sent(replayed)}, map[int][]turn{}
	for number := range c.paired {
		var kinds [2][]packet.ID
		for side := range c.runs {
			for _, i := range sent[side][number] {
				kinds[side] = append(kinds[side], packet.ID(c.runs[side].x.KindAt(i).ID))
			}
		}
		originals := slices.Concat(sent[recorded][number], []int{c.runs[recorded].subjects.connections[number].Last})
		for _, at := range diff.Align(kinds[recorded], kinds[replayed]) {
			request, took := sent[replayed][number][at[replayed]], a.Time(originals[at[recorded]+1])-a.Time(originals[at[recorded]])
			turns[number] = append(turns[number], turn{request, b.Time(request) + took, b.Time(request)})
		}
	}
	return turns
}

// leaveOutWaits removes the extra answers that came in a turn's overtime. A slow server's own answer may come then too,
// so all but the updates of other objects must also come well after the last answer that was expected.
func (c *comparison) leaveOutWaits() {
	r := &c.runs[replayed]
	if r.x.Metadata()["origin"] != OriginReplay {
		return
	}
	turns := c.turns()
	turnOf := func(i int) *turn {
		list := turns[r.numbers[r.log.Of(i)]]
		if n := sort.Search(len(list), func(n int) bool { return list[n].request > i }); n > 0 {
			return &list[n-1]
		}
		return nil
	}
	update := packet.IDOf(packet.RakNet, uint32(replica.Update)).Name()
	for pair := range c.result.All() {
		if pair.Recorded < 0 || pair.Replayed < 0 || pair.Packet == update {
			continue
		}
		if t := turnOf(pair.Replayed); t != nil {
			t.answered = max(t.answered, r.x.Time(pair.Replayed))
		}
	}
	const wellAfter = 1_000_000 // microseconds
	before := len(c.result.Pairs)
	c.result.Pairs = slices.DeleteFunc(c.result.Pairs, func(pair diff.Pair) bool {
		if pair.Outcome != diff.Extra {
			return false
		}
		t, time := turnOf(pair.Replayed), r.x.Time(pair.Replayed)
		if t == nil || time <= t.overtime+burst {
			return false
		}
		return pair.Packet == update && pair.LOT != replica.PlayerLOT || time > t.answered+wellAfter
	})
	if count := before - len(c.result.Pairs); count > 0 {
		c.result.Notef("%d answer(s) came while the replay waited longer than the recording had, and are left out.", count)
	}
}
