package pairing

import (
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// sequence is a stream: the answers of one kind about one object on one connection. Only within it does order count.
type sequence struct {
	streamKey
	name                          string
	isUpdates, isPlayers, hasMind bool
	answers                       [2][]answer
}

type streamKey struct {
	connection int
	id         packet.ID
	object     string
}

type answer struct {
	record       int32
	madeUp       bool
	whole, still uint64 // digests, with the object's motion and without
}

func digests(answers []answer, of func(*answer) uint64) (all []uint64) {
	for i := range answers {
		if digest := of(&answers[i]); digest != 0 {
			all = append(all, digest)
		}
	}
	return all
}

type object struct {
	connection int
	id         string
}

// strays finds the objects that the server's own simulation took along another course. Wandering is random and all
// of it depends on frame times, so once two courses have parted there is nothing to learn from comparing them.
func (c *comparison) strays() map[object]bool {
	type course struct {
		steps   [2][]uint64
		hasMind bool
	}
	courses, strays := map[object]*course{}, map[object]bool{}
	for _, s := range c.order {
		key := object{s.connection, s.object}
		if !s.isReplica() || s.isPlayers || s.connection >= c.paired {
			continue
		}
		if courses[key] == nil {
			courses[key] = &course{}
		}
		for side, answers := range s.answers {
			courses[key].steps[side] = append(courses[key].steps[side], digests(answers, func(a *answer) uint64 { return a.whole - a.still })...)
		}
		courses[key].hasMind = courses[key].hasMind || s.hasMind
	}
	fighters := false
	for key, course := range courses {
		a, b := course.steps[recorded], course.steps[replayed]
		const fewestForScenery = 5 // a crate that was put elsewhere has not wandered
		shorter, longer := min(len(a), len(b)), max(len(a), len(b))
		strays[key] = (course.hasMind && shorter > 0 || shorter >= fewestForScenery) && 10*len(diff.Align(a, b)) < 9*longer
		fighters = fighters || strays[key] && course.hasMind && shorter >= fewestForScenery
	}
	if fighters {
		c.result.Notef("An enemy wandered another way. Its motion is left out, but how often it hits may differ too.")
	}
	return strays
}

func (s *sequence) isReplica() bool {
	return s.id.Service() == packet.RakNet && replica.Is([]byte{byte(s.id.Number())})
}

func (c *comparison) judge(progress func(float64) error) error {
	c.strayed = c.strays()
	for n, s := range c.order {
		if progress != nil {
			if err := progress(float64(n) / float64(len(c.order))); err != nil {
				return err
			}
		}
		j := judging{comparison: c, sequence: s, stray: s.isReplica() && c.strayed[object{s.connection, s.object}]}
		j.run()
		if j.err != nil {
			return j.err
		}
	}
	return nil
}

// judging decides on one stream.
type judging struct {
	*comparison
	*sequence
	stray   bool // the object's motion is left out
	excused [2][]bool
	err     error
}

func (j *judging) read(side diff.Side, n int) []diff.Fact {
	i := int(j.answers[side][n].record)
	record, err := j.runs[side].x.At(i)
	if err != nil {
		j.err = err
		return nil
	}
	facts := j.facts(side, j.connection, i, &record)
	if j.stray {
		return withoutMotion(facts)
	}
	return facts
}

func (j *judging) digest(a *answer) uint64 {
	if j.stray {
		return a.still | 1
	}
	return a.whole | 1
}

func (j *judging) run() {
	a, b := digests(j.answers[recorded], j.digest), digests(j.answers[replayed], j.digest)
	common := diff.Align(a, b)
	for _, at := range common {
		j.add(diff.Same, at[0], at[1])
	}
	if len(common) == len(a) && len(common) == len(b) {
		return
	}
	j.excused = [2][]bool{make([]bool, len(a)), make([]bool, len(b))}
	var moved [2]map[int]bool
	if j.isUpdates && j.connection < j.paired {
		j.excuseBatching(common)
	} else {
		moved = j.pairWithinBursts(common, a, b)
	}
	diff.Gaps(common, len(a), len(b), func(fromA, toA, fromB, toB int) {
		var news, stale [2][]int
		for side, span := range [2][2]int{{fromA, toA}, {fromB, toB}} {
			for n := span[0]; n < span[1]; n++ {
				switch {
				case moved[side][n] || j.answers[side][n].madeUp:
				case j.excused[side][n]:
					stale[side] = append(stale[side], n)
				default:
					news[side] = append(news[side], n)
				}
			}
		}
		j.pairUp(news, stale)
	})
}

// pairUp pairs what is left of a gap, in order. An answer with news pairs with an excused one only for want of another.
func (j *judging) pairUp(news, stale [2][]int) {
	take := func(side diff.Side) int {
		for _, list := range []*[]int{&news[side], &stale[side]} {
			if len(*list) > 0 {
				n := (*list)[0]
				*list = (*list)[1:]
				return n
			}
		}
		return -1
	}
	for len(news[recorded])+len(news[replayed]) > 0 {
		switch a, b := take(recorded), take(replayed); {
		case a < 0:
			j.add(diff.Extra, a, b)
		case b < 0:
			j.add(diff.Missing, a, b)
		default:
			j.add(diff.Differing, a, b)
		}
	}
	for len(stale[recorded]) > 0 {
		j.add(diff.Equivalent, take(recorded), take(replayed))
	}
}

func (j *judging) add(outcome diff.Outcome, a, b int) {
	pair := diff.Pair{Outcome: outcome, Name: j.name, Recorded: -1, Replayed: -1}
	if a >= 0 {
		pair.Recorded = int(j.answers[recorded][a].record)
	}
	if b >= 0 {
		pair.Replayed = int(j.answers[replayed][b].record)
	}
	if outcome == diff.Same && j.answers[recorded][a].whole != j.answers[replayed][b].whole {
		pair.Outcome, pair.Excuse = diff.Equivalent, anotherCourse
	}
	if outcome == diff.Differing {
		expected := j.read(recorded, a)
		pair.Fields = diff.DifferingFields(expected, j.read(replayed, b))
		if pair.Fields == nil {
			pair.Outcome = diff.Same // only its turn differs
		} else if !j.isReplica() && j.onlyWhereAStrayStood(expected, pair.Fields) {
			pair.Outcome, pair.Fields, pair.Excuse = diff.Equivalent, nil, anotherCourse
		}
	}
	if outcome == diff.Equivalent {
		pair.Excuse = otherBatching
	}
	j.describe(&pair, a, b)
	j.result.Pairs = append(j.result.Pairs, pair)
}

// onlyWhereAStrayStood reports whether a message is about a stray, and differs only in positions and rotations.
func (j *judging) onlyWhereAStrayStood(facts []diff.Fact, differing []diff.Field) bool {
	isStray := func(f diff.Fact) bool { return f.ID() != 0 && j.strayed[object{j.connection, f.Canonical}] }
	return slices.ContainsFunc(facts, isStray) && !slices.ContainsFunc(differing, func(field diff.Field) bool {
		at := slices.IndexFunc(facts, func(f diff.Fact) bool { return f.Path == field.Path })
		if at < 0 {
			return true
		}
		_, isPosition := facts[at].Data.(wire.Vec3)
		_, isRotation := facts[at].Data.(wire.Quat)
		return !isPosition && !isRotation
	})
}
