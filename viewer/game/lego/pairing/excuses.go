package pairing

import (
	"cmp"
	"slices"
	"sort"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/diff"
)

// The excuses of equivalent answers.
const (
	otherBatching = "other batching"
	anotherCourse = "the server steered another course"
	whileLoading  = "sent to everyone while the client was loading"
)

// burst is how far apart, in microseconds, the answers to one cause can be.
const burst = 100_000

// round is the same for what is said of an enemy. Its blows fall before a player's or after, as its course has it.
const round = 10_000_000

// pairWithinBursts pairs the equal answers that changed places with others sent at the same moment, since servers walk
// their hash tables in any order. a and b are the digests.
func (j *judging) pairWithinBursts(common [][2]int, a, b []uint64) (moved [2]map[int]bool) {
	moved = [2]map[int]bool{{}, {}}
	left := map[uint64][]int{}
	diff.Gaps(common, len(a), len(b), func(_, _, from, to int) {
		for m := from; m < to; m++ {
			left[b[m]] = append(left[b[m]], m)
		}
	})
	timeOf := func(n int) int64 { return j.runs[recorded].x.Time(int(j.answers[recorded][n].record)) }
	apart := int64(burst)
	if j.fighters[object{j.connection, j.object}] {
		apart = round
	}
	diff.Gaps(common, len(a), len(b), func(from, to, _, _ int) {
		for n := from; n < to; n++ {
			// In the replay it may pass only those aligned answers that the recording has within a burst of it.
			first := sort.Search(len(common), func(k int) bool { return timeOf(common[k][recorded]) >= timeOf(n)-apart })
			past := sort.Search(len(common), func(k int) bool { return timeOf(common[k][recorded]) > timeOf(n)+apart })
			same := left[a[n]]
			for len(same) > 0 && first > 0 && same[0] < common[first-1][replayed] {
				same = same[1:]
			}
			if len(same) > 0 && (past == len(common) || same[0] < common[past][replayed]) {
				j.add(diff.Equivalent, n, same[0])
				moved[recorded][n], moved[replayed][same[0]], same = true, true, same[1:]
			}
			left[a[n]] = same
		}
	})
	return moved
}

// history is what the updates of one stream did to one field.
type history struct {
	values  [2][]uint64 // each that differs from the one before
	aligned [2]int      // how many aligned updates have had the field
	changes [2][]change // those that other updates made
	at      [2][]int
}

type change struct {
	value uint64
	after int // aligned updates, so that none can be passed unnoticed
}

func (h *history) note(side diff.Side, n int, isAligned bool, value uint64) {
	isNew := len(h.values[side]) == 0 || h.values[side][len(h.values[side])-1] != value
	if isNew {
		h.values[side] = append(h.values[side], value)
	}
	if isAligned {
		h.aligned[side]++
	} else if isNew {
		h.changes[side], h.at[side] = append(h.changes[side], change{value, h.aligned[side]}), append(h.at[side], n)
	}
}

// findNews finds the changes that the other side did not make, or not in the same order for that field.
// Which changes share a packet depends on where the server's frames fell, and some state is sent again and again.
func (j *judging) findNews(common [][2]int) {
	histories := map[uint64]*history{}
	built := [2]map[uint64]uint64{j.constructedState(recorded), j.constructedState(replayed)}
	j.news = [2]map[int][]uint64{{}, {}}
	for side := range diff.Side(2) {
		aligned := common
		for n := range j.answers[side] {
			isAligned := len(aligned) > 0 && aligned[0][side] == n
			if isAligned {
				aligned = aligned[1:]
			}
			for _, now := range j.digests[side][n].state {
				if now.isMotion && j.stray {
					continue
				}
				h := histories[now.field]
				if h == nil {
					h = &history{}
					histories[now.field] = h
					if initial, known := built[recorded][now.field]; known && initial == built[replayed][now.field] {
						h.values = [2][]uint64{{initial}, {initial}}
					}
				}
				h.note(side, n, isAligned, now.value)
			}
		}
	}
	for field, h := range histories {
		if field == topField("objectID") || field == topField("lot") || slices.Equal(h.values[recorded], h.values[replayed]) {
			continue
		}
		a, b := h.changes[recorded], h.changes[replayed]
		diff.Gaps(diff.Align(a, b), len(a), len(b), func(fromA, toA, fromB, toB int) {
			for side, at := range [2][]int{h.at[recorded][fromA:toA], h.at[replayed][fromB:toB]} {
				for _, n := range at {
					j.news[side][n] = append(j.news[side][n], field)
				}
			}
		})
	}
}

// constructedState is what the object's first construction said, so that an update that repeats it is no news.
func (j *judging) constructedState(side diff.Side) map[uint64]uint64 {
	constructions := j.streams[j.connection][streamKey{packet.IDOf(packet.RakNet, uint32(replica.Construction)), j.object}]
	if constructions == nil || len(constructions.answers[side]) == 0 {
		return nil
	}
	facts, err := j.comparison.read(side, j.connection, int(constructions.answers[side][0].record))
	j.err = cmp.Or(j.err, err)
	state := map[uint64]uint64{}
	for _, s := range stateOf(facts) {
		state[s.field] = s.value
	}
	return state
}

// excuseBatchedFields excuses the fields that only one of two updates has, if the other side sent them in another.
func (j *judging) excuseBatchedFields(fields []diff.Field, a, b int) {
	isBatched := func(field diff.Field) bool {
		top := topField(field.Path)
		return (field.Recorded == "" || field.Replayed == "") && !slices.Contains(j.news[recorded][a], top) && !slices.Contains(j.news[replayed][b], top)
	}
	for n, field := range fields {
		if isBatched(field) {
			fields[n].Excuse = otherBatching
		}
	}
}

// isOverheard reports whether a missing or extra answer is about another object, and came before the client had loaded
// the zone. Which of a world's broadcasts fall into that time is chance.
func (j *judging) isOverheard(pair *diff.Pair) bool {
	side, _ := pair.Shown()
	_, isMessage := j.id.Message()
	if pair.Outcome == diff.Differing || j.connection >= j.paired || pair.Request < 0 {
		return false
	}
	switch packet.ID(j.runs[side].x.KindAt(pair.Request).ID) {
	case packet.IDValidation:
		return (isMessage || j.isUpdates) && pair.Object != pair.Character
	case packet.IDVersionConfirm, packet.IDLevelLoadComplete:
		return j.isUpdates && pair.Object == 0 // it crossed the request, and its object is yet to be sent
	}
	return false
}
