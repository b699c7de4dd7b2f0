package baseline

import (
	"hash/maphash"
	"regexp"

	"brickshark/viewer/diff"
)

// kind is the differences that are counted together.
type kind struct {
	outcome diff.Outcome
	subject
	follows bool // they are about an object that only one side has
}

// difference is equal in two runs that differ from the recording in the same way.
type difference struct {
	kind
	record int    // the recording's, or -1
	value  uint64 // a digest of what the run has in its place
}

// occurrence is a difference in one run.
type occurrence struct {
	difference
	pair  *diff.Pair
	field *diff.Field // or nil
}

// tally is a run's differences of one kind.
type tally struct {
	count     int
	digest    uint64
	isArrival bool
}

var (
	seed = maphash.MakeSeed()
	// An ID is another in every run, and that alone is not noise.
	quotedID = regexp.MustCompile(`"\d{15,}"`)
)

// occurrences leaves out what is set aside already. digests are those of the run's answers, by record.
func occurrences(result *diff.Result, consequences map[*diff.Pair]*diff.Pair, digests map[int]uint64) (all []occurrence) {
	for i := range result.Pairs {
		pair := &result.Pairs[i]
		if !pair.Fails() {
			continue
		}
		pair.EachTopic(func(topic diff.Topic, field *diff.Field) {
			d := difference{kind{pair.Outcome, subject{topic, pair.LOT}, consequences[pair] != nil}, pair.Recorded, digests[pair.Replayed]}
			if field != nil {
				d.value = maphash.String(seed, quotedID.ReplaceAllString(field.Replayed, "ID"))
			}
			all = append(all, occurrence{d, pair, field})
		})
	}
	return all
}

func tallyByKind(all []occurrence) map[kind]tally {
	tallies := map[kind]tally{}
	for _, o := range all {
		t := tallies[o.kind]
		tallies[o.kind] = tally{t.count + 1, t.digest + maphash.Comparable(seed, o.difference), t.isArrival || o.pair.IsArrival()}
	}
	return tallies
}

// keepCommon leaves the differences that this run has too, as often as it has them.
func (b *Baseline) keepCommon(all []occurrence) {
	common := map[difference]int{}
	for _, o := range all {
		if b.runs == nil || common[o.difference] < b.common[o.difference] {
			common[o.difference]++
		}
	}
	b.common = common
}
