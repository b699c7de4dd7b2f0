package diff

import (
	"slices"
	"sort"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// A stream is the answers of one kind about one object on one connection. Only within it does order count.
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
		a, b := course.steps[Recorded], course.steps[Replayed]
		const fewestForScenery = 5 // a crate that was put elsewhere has not wandered
		shorter, longer := min(len(a), len(b)), max(len(a), len(b))
		strays[key] = (course.hasMind && shorter > 0 || shorter >= fewestForScenery) && 10*len(align(a, b)) < 9*longer
		fighters = fighters || strays[key] && course.hasMind && shorter >= fewestForScenery
	}
	if fighters {
		c.result.note("An enemy wandered another way. Its motion is left out, but how often it hits may differ too.")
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
	c.placeExtras()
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

func (j *judging) read(side Side, n int) []fact {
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
	a, b := digests(j.answers[Recorded], j.digest), digests(j.answers[Replayed], j.digest)
	common := align(a, b)
	for _, at := range common {
		j.add(Same, at[0], at[1])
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
	gaps(common, len(a), len(b), func(fromA, toA, fromB, toB int) {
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
	take := func(side Side) int {
		for _, list := range []*[]int{&news[side], &stale[side]} {
			if len(*list) > 0 {
				n := (*list)[0]
				*list = (*list)[1:]
				return n
			}
		}
		return -1
	}
	for len(news[Recorded])+len(news[Replayed]) > 0 {
		switch a, b := take(Recorded), take(Replayed); {
		case a < 0:
			j.add(Extra, a, b)
		case b < 0:
			j.add(Missing, a, b)
		default:
			j.add(Differing, a, b)
		}
	}
	for len(stale[Recorded]) > 0 {
		j.add(Equivalent, take(Recorded), take(Replayed))
	}
}

func (j *judging) add(outcome Outcome, a, b int) {
	pair := Pair{Outcome: outcome, Name: j.name, Recorded: -1, Replayed: -1}
	if a >= 0 {
		pair.Recorded = int(j.answers[Recorded][a].record)
	}
	if b >= 0 {
		pair.Replayed = int(j.answers[Replayed][b].record)
	}
	if outcome == Same && j.answers[Recorded][a].whole != j.answers[Replayed][b].whole {
		pair.Outcome = Equivalent
	}
	if outcome == Differing {
		recorded, replayed := j.read(Recorded, a), j.read(Replayed, b)
		pair.Fields = differingFields(recorded, replayed)
		if pair.Fields == nil {
			pair.Outcome = Same // only its turn differs
		} else if !j.isReplica() && j.onlyWhereAStrayStood(recorded, pair.Fields) {
			pair.Outcome, pair.Fields = Equivalent, nil
		}
	}
	j.result.Pairs = append(j.result.Pairs, pair)
}

// onlyWhereAStrayStood reports whether a message is about a stray, and differs only in positions and rotations.
func (j *judging) onlyWhereAStrayStood(facts []fact, differing []Field) bool {
	isStray := func(f fact) bool { return f.id() != 0 && j.strayed[object{j.connection, f.canonical}] }
	return slices.ContainsFunc(facts, isStray) && !slices.ContainsFunc(differing, func(field Field) bool {
		at := slices.IndexFunc(facts, func(f fact) bool { return f.path == field.Path })
		if at < 0 {
			return true
		}
		_, isPosition := facts[at].data.(wire.Vec3)
		_, isRotation := facts[at].data.(wire.Quat)
		return !isPosition && !isRotation
	})
}

// placeExtras gives each pair its place in the recording's order. An extra goes after what came before it.
func (c *comparison) placeExtras() {
	var both []Pair
	for _, pair := range c.result.Pairs {
		if pair.Recorded >= 0 && pair.Replayed >= 0 {
			both = append(both, pair)
		}
	}
	slices.SortFunc(both, func(p, q Pair) int { return p.Replayed - q.Replayed })
	for i := range c.result.Pairs {
		pair := &c.result.Pairs[i]
		pair.after = int64(pair.Recorded+1) << 32
		if pair.Outcome != Extra {
			continue
		}
		pair.after = int64(pair.Replayed + 1)
		if n := sort.Search(len(both), func(n int) bool { return both[n].Replayed > pair.Replayed }); n > 0 {
			pair.after += int64(both[n-1].Recorded+1) << 32
		}
	}
}
