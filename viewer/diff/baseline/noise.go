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
}

// tally is a run's differences of one kind.
type tally struct {
	count     int
	digest    uint64 // of which answers, and their values
	isArrival bool
}

var (
	seed = maphash.MakeSeed()
	// An ID is another in every run, and that alone is not noise.
	longNumber = regexp.MustCompile(`\d{15,}"`)
)

// eachDifference leaves out what is set aside already, and what only follows from an object that one side lacks.
func eachDifference(result *diff.Result, consequences map[*diff.Pair]*diff.Pair, visit func(kind, *diff.Pair, *diff.Field)) {
	for i := range result.Pairs {
		if pair := &result.Pairs[i]; pair.Fails() && consequences[pair] == nil {
			pair.EachTopic(func(topic diff.Topic, field *diff.Field) {
				visit(kind{pair.Outcome, subject{topic, pair.LOT}}, pair, field)
			})
		}
	}
}

func tallyDifferences(result *diff.Result, consequences map[*diff.Pair]*diff.Pair) map[kind]tally {
	type difference struct {
		record int
		value  string
	}
	all := map[kind]tally{}
	eachDifference(result, consequences, func(k kind, pair *diff.Pair, field *diff.Field) {
		d := difference{record: pair.Recorded}
		if field != nil {
			d.value = longNumber.ReplaceAllString(field.Replayed, "")
		}
		t := all[k]
		all[k] = tally{t.count + 1, t.digest + maphash.Comparable(seed, d), t.isArrival || pair.IsArrival()}
	})
	return all
}

// noise is what varies among the runs.
type noise struct {
	*Baseline
	subjects map[subject]bool // a field's, and also its message's or component's without a field
	topics   map[diff.Topic]bool
	names    map[string]bool
	lots     map[int32]bool
	drawn    map[int32]bool // the LOTs of which chance decides whether objects come, or where
}

func (b *Baseline) learnNoise() *noise {
	n := &noise{b, map[subject]bool{}, map[diff.Topic]bool{}, map[string]bool{}, map[int32]bool{}, map[int32]bool{}}
	for _, r := range b.runs {
		for k, t := range r.differences {
			if b.isSteady(k) {
				continue
			}
			whole := diff.Topic{Name: k.Name}
			n.subjects[k.subject], n.subjects[subject{whole, k.lot}] = true, true
			n.names[k.Name] = true
			if b.hasOwnWill(k.lot) {
				n.topics[k.Topic], n.topics[whole], n.lots[k.lot] = true, true, true
				n.drawn[k.lot] = n.drawn[k.lot] || t.isArrival
			}
		}
	}
	return n
}

// hasOwnWill is false for players, who do what the capture has them do, and for answers about no known object.
func (b *Baseline) hasOwnWill(lot int32) bool { return lot != 0 && !b.playerLOTs[lot] }

// isSteady reports whether all runs differ from the recording in the same way, or not at all.
func (b *Baseline) isSteady(k kind) bool {
	for _, r := range b.runs {
		if r.differences[k] != b.runs[0].differences[k] {
			return false
		}
	}
	return true
}

// mayDiffer pools what varies across the LOTs that vary, since a few runs do not show each of them doing each thing.
// What an object that is placed by chance meets there is chance too.
func (n *noise) mayDiffer(s subject) bool {
	return n.subjects[s] || n.lots[s.lot] && n.topics[s.Topic] || n.drawn[s.lot] && s.Field == ""
}

// leastMargin is how many more differences of a kind a run may have than any unchanged one, if that is more than half.
const leastMargin = 4

func (n *noise) mostSeen(k kind) (most int) {
	for _, r := range n.runs {
		most = max(most, r.differences[k].count)
	}
	return most
}

// isSilenced reports whether a run never sent what each unchanged one did. No margin covers that.
func (n *noise) isSilenced(pair *diff.Pair, sent volumes) bool {
	for _, lot := range []int32{allLOTs, pair.LOT} {
		key := volumeKey{pair.Packet, lot}
		if least, _ := n.extremes(key); sent[key].packets == 0 && least.packets > 0 && !n.drawn[lot] {
			return true
		}
	}
	return false
}

const variesInBaseline = "varies among unchanged runs"

// excuse takes all differences of a kind, or none.
func (n *noise) excuse(result *diff.Result, sent volumes) {
	consequences := result.Consequences()
	tallies, steady := tallyDifferences(result, consequences), map[*diff.Pair]bool{}
	isNoise := map[*diff.Pair]bool{} // of missing and extra answers
	eachDifference(result, consequences, func(k kind, pair *diff.Pair, field *diff.Field) {
		most := n.mostSeen(k)
		fits := n.mayDiffer(k.subject) && tallies[k].count <= most+max(leastMargin, most/2)
		if !fits && n.isSteady(k) && n.runs[0].differences[k] == tallies[k] {
			steady[pair] = true
		}
		if field == nil {
			soFar, isKnown := isNoise[pair]
			isNoise[pair] = fits && (soFar || !isKnown) && !(k.outcome == diff.Missing && n.isSilenced(pair, sent))
		} else if fits {
			field.Excuse = variesInBaseline
		}
	})
	for pair, arrival := range consequences {
		isNoise[pair] = isNoise[arrival] && pair.Fails()
	}
	for pair, is := range isNoise {
		if is {
			pair.Excuse = variesInBaseline
		}
	}
	result.Notef("The baseline has %d run(s).", len(n.runs))
	if len(n.runs) == 1 {
		result.Notef("One run cannot show what varies, so the baseline excuses nothing.")
	}
	if len(steady) > 0 {
		result.Notef("%d answer(s) differ from the recording as they do in every baseline run. That is not noise: accept them, or use a baseline run as the recording.", len(steady))
	}
}
