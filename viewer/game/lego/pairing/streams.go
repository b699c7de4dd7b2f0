package pairing

import (
	"cmp"
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// sequence is a stream: the answers of one kind about one object on one connection. Only within it does order count.
type sequence struct {
	streamKey
	connection int
	name       string
	isUpdates  bool
	answers    [2][]answer
	*digested  // nil if the fingerprints show that all is the same
}

type streamKey struct {
	id     packet.ID
	object identity
}

type answer struct {
	record      int32
	madeUp      bool
	fingerprint uint64
}

func (s *sequence) isAlike() bool {
	return slices.EqualFunc(s.answers[recorded], s.answers[replayed], func(a, b answer) bool { return a.fingerprint == b.fingerprint })
}

// pick lists one of each answer's digests, unless it is 0.
func pick(answers []*digests, of func(*digests) uint64) (all []uint64) {
	for _, d := range answers {
		if digest := of(d); digest != 0 {
			all = append(all, digest)
		}
	}
	return all
}

type object struct {
	connection int
	id         identity
}

// strays finds the objects that the server's own simulation took along another course. Wandering is random and all
// of it depends on frame times, so once two courses have parted there is nothing to learn from comparing them.
func (c *comparison) strays() map[object]bool {
	type course struct {
		steps           [2][]uint64
		hasMind, isPets bool
	}
	courses, strays := map[object]*course{}, map[object]bool{}
	for _, s := range c.order {
		key := object{s.connection, s.object}
		if !s.isReplica() || s.digested == nil || s.isPlayers || s.connection >= c.paired {
			continue
		}
		if courses[key] == nil {
			courses[key] = &course{}
		}
		for side, answers := range s.digests {
			courses[key].steps[side] = append(courses[key].steps[side], pick(answers, func(d *digests) uint64 { return d.whole - d.still })...)
		}
		courses[key].hasMind = courses[key].hasMind || s.hasMind
		courses[key].isPets = courses[key].isPets || s.isPets
	}
	c.fighters = map[object]bool{}
	for key, course := range courses {
		a, b := course.steps[recorded], course.steps[replayed]
		const fewestForScenery = 5 // a crate that was put elsewhere has not wandered
		shorter, longer := min(len(a), len(b)), max(len(a), len(b))
		strays[key] = ((course.hasMind || course.isPets) && shorter > 0 || shorter >= fewestForScenery) && 10*len(diff.Align(a, b)) < 9*longer
		if strays[key] && course.hasMind && shorter >= fewestForScenery {
			c.fighters[key] = true
		}
	}
	if len(c.fighters) > 0 {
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
	stray bool                // the object's motion is left out
	news  [2]map[int][]uint64 // of updates: the topFields that each changes that the other side does not, or nil if that is not known
	err   error
}

func (j *judging) read(side diff.Side, n int) []diff.Fact {
	facts, err := j.comparison.read(side, j.connection, int(j.answers[side][n].record))
	j.err = cmp.Or(j.err, err)
	if j.stray {
		return withoutMotion(facts)
	}
	return facts
}

func (j *judging) digest(d *digests) uint64 {
	if j.stray {
		return d.still | 1
	}
	return d.whole | 1
}

func (j *judging) run() {
	if j.digested == nil {
		for n := range j.answers[recorded] {
			j.add(diff.Same, n, n)
		}
		j.answers = [2][]answer{} // the result takes their room
		return
	}
	a, b := pick(j.digests[recorded], j.digest), pick(j.digests[replayed], j.digest)
	common := diff.Align(a, b)
	for _, at := range common {
		j.add(diff.Same, at[0], at[1])
	}
	if len(common) == len(a) && len(common) == len(b) {
		return
	}
	var moved [2]map[int]bool
	if j.isUpdates && j.connection < j.paired {
		j.findNews(common)
	} else {
		moved = j.pairWithinBursts(common, a, b)
	}
	diff.Gaps(common, len(a), len(b), func(fromA, toA, fromB, toB int) {
		var left [2][]int
		for side, span := range [2][2]int{{fromA, toA}, {fromB, toB}} {
			for n := span[0]; n < span[1]; n++ {
				if !moved[side][n] && !j.answers[side][n].madeUp {
					left[side] = append(left[side], n)
				}
			}
		}
		j.pairByPlace(left)
	})
}

// isStale reports whether an update says nothing that the other side does not say too.
func (j *judging) isStale(side diff.Side, n int) bool {
	return j.news[side] != nil && j.news[side][n] == nil
}

// pairByPlace pairs the updates of a gap that put an object at the same place, so that a lost echo shifts no other.
func (j *judging) pairByPlace(left [2][]int) {
	var places [2][]uint64
	for side, list := range left {
		for _, n := range list {
			place := j.digests[side][n].place
			if place == 0 || j.stray {
				place = uint64(side) // pairs with none
			}
			places[side] = append(places[side], place)
		}
	}
	common := diff.Align(places[recorded], places[replayed])
	for _, at := range common {
		a, b := left[recorded][at[0]], left[replayed][at[1]]
		if j.isStale(recorded, a) && j.isStale(replayed, b) {
			j.add(diff.Equivalent, a, b)
		} else {
			j.add(diff.Differing, a, b)
		}
	}
	diff.Gaps(common, len(left[recorded]), len(left[replayed]), func(fromA, toA, fromB, toB int) {
		var news, stale [2][]int
		for side, list := range [2][]int{left[recorded][fromA:toA], left[replayed][fromB:toB]} {
			for _, n := range list {
				if j.isStale(diff.Side(side), n) {
					stale[side] = append(stale[side], n)
				} else {
					news[side] = append(news[side], n)
				}
			}
		}
		j.pairUp(news, stale)
	})
}

// pairUp pairs what is left of a gap, in order. An answer with news pairs with a stale one only for want of another,
// and only if they have the same components.
func (j *judging) pairUp(news, stale [2][]int) {
	take := func(list *[]int) int {
		if len(*list) == 0 {
			return -1
		}
		n := (*list)[0]
		*list = (*list)[1:]
		return n
	}
	takeStaleLike := func(side diff.Side, n int) int {
		const reach = 64
		other := 1 - side
		at := slices.IndexFunc(stale[other][:min(reach, len(stale[other]))], func(m int) bool { return j.digests[other][m].shape == j.digests[side][n].shape })
		if at < 0 {
			return -1
		}
		list := stale[other]
		found := list[at]
		copy(list[1:], list[:at])
		stale[other] = list[1:]
		return found
	}
	for len(news[recorded])+len(news[replayed]) > 0 {
		a, b := take(&news[recorded]), take(&news[replayed])
		if a < 0 {
			a = takeStaleLike(replayed, b)
		} else if b < 0 {
			b = takeStaleLike(recorded, a)
		}
		switch {
		case a < 0:
			j.add(diff.Extra, a, b)
		case b < 0:
			j.add(diff.Missing, a, b)
		default:
			j.add(diff.Differing, a, b)
		}
	}
	for _, a := range stale[recorded] {
		j.add(diff.Equivalent, a, take(&stale[replayed]))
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
	if outcome == diff.Same && j.stray && j.digests[recorded][a].whole != j.digests[replayed][b].whole {
		pair.Outcome, pair.Excuse = diff.Equivalent, anotherCourse
	}
	if outcome == diff.Differing {
		expected := j.read(recorded, a)
		pair.Fields = diff.DifferingFields(expected, j.read(replayed, b))
		if pair.Fields == nil {
			pair.Outcome = diff.Same // only its turn differs
		} else if j.news[recorded] != nil {
			j.excuseBatchedFields(pair.Fields, a, b)
		} else if !j.isReplica() && j.onlyWhereAStrayStood(expected, pair.Fields) {
			pair.Outcome, pair.Fields, pair.Excuse = diff.Equivalent, nil, anotherCourse
		}
	}
	if outcome == diff.Equivalent {
		pair.Excuse = otherBatching
	}
	j.describe(&pair, a, b)
	j.result.AddPair(pair)
}

// onlyWhereAStrayStood reports whether a message is about a stray, and differs only in positions and rotations.
func (j *judging) onlyWhereAStrayStood(expected []diff.Fact, differing []diff.Field) bool {
	isStray := func(f diff.Fact) bool {
		return f.ID() != 0 && j.strayed[object{j.connection, j.identify(recorded, j.connection, f.ID())}]
	}
	return slices.ContainsFunc(expected, isStray) && !slices.ContainsFunc(differing, func(field diff.Field) bool {
		at := slices.IndexFunc(expected, func(f diff.Fact) bool { return f.Path == field.Path })
		if at < 0 {
			return true
		}
		_, isPosition := expected[at].Data.(wire.Vec3)
		_, isRotation := expected[at].Data.(wire.Quat)
		return !isPosition && !isRotation
	})
}
