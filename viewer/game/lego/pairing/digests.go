package pairing

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"brickshark/decode/lego/replica"
	"brickshark/viewer/diff"
)

// digests are the numbers that stand for an answer's facts. Answers with one fingerprint share them.
type digests struct {
	whole, still uint64 // with the object's motion and without
	place, shape uint64 // of an update: of its position, or 0, and of which components it has
	state        []fieldState
}

// fieldState is digests of a topField and of its value.
type fieldState struct {
	field, value uint64
	isMotion     bool
}

var seed = maphash.MakeSeed()

// digestsOf adds up its facts' own, since name-value lists have no order.
func digestsOf(facts []diff.Fact, isUpdate bool) (d digests) {
	last := ""
	for i := range facts {
		f := &facts[i]
		if f.IsDefault {
			continue
		}
		digest := maphash.Comparable(seed, [2]string{f.Identity(), f.Canonical})
		d.whole += digest
		if !isMotion(f.Path) {
			d.still += digest
		}
		if !isUpdate {
			continue
		}
		if isPosition(f.Path) {
			d.place = digest
		}
		if component := componentOf(f.Path); component != last {
			d.shape, last = d.shape+maphash.String(seed, component), component
		}
	}
	if isUpdate {
		d.state = stateOf(facts)
	}
	return d
}

// topField is a digest of a path up to the field of its component, so that a list counts as one value.
func topField(path string) uint64 {
	component, inside, _ := strings.Cut(path, ".")
	field, _, _ := strings.Cut(inside, ".")
	return maphash.Comparable(seed, [2]string{component, field})
}

func stateOf(facts []diff.Fact) (state []fieldState) {
	for i := range facts {
		f := &facts[i]
		field := topField(f.Path)
		at := slices.IndexFunc(state, func(s fieldState) bool { return s.field == field })
		if at < 0 {
			at, state = len(state), append(state, fieldState{field: field, isMotion: isMotion(f.Path)})
		}
		state[at].value = fingerprintWith(state[at].value, [2]string{f.Path, f.Canonical})
	}
	return slices.Clone(state) // without spare room
}

// wanted is one answer whose digests are needed.
type wanted struct {
	*sequence
	side    diff.Side
	record  int32
	digests *digests
}

// digestDoubtful gives digests to the streams whose fingerprints differ, and to the others of an object that may have strayed.
func (c *comparison) digestDoubtful(progress func(float64) error) error {
	isDoubtful := func(s *sequence) bool { return c.listsAllFacts || !s.isAlike() }
	doubtful := map[object]bool{}
	for _, s := range c.order {
		if s.isReplica() && isDoubtful(s) {
			doubtful[object{s.connection, s.object}] = true
		}
	}
	var all []wanted
	for _, s := range c.order {
		if isDoubtful(s) || s.isReplica() && doubtful[object{s.connection, s.object}] {
			all = s.shareDigests(all)
		}
	}
	// The files are read in order, however their streams interleave.
	slices.SortFunc(all, func(a, b wanted) int { return cmp.Or(int(a.side-b.side), int(a.record-b.record)) })
	for n, w := range all {
		if progress != nil {
			if err := progress(float64(n) / float64(len(all))); err != nil {
				return err
			}
		}
		facts, err := c.read(w.side, w.connection, int(w.record))
		if err != nil {
			return err
		}
		*w.digests = digestsOf(facts, w.isUpdates)
		if w.isReplica() {
			w.noteObject(facts, w.record == w.answers[w.side][0].record && (w.side == recorded || w.answers[recorded] == nil))
		}
	}
	return nil
}

// shareDigests gives each answer its digests, and lists those that are to fill them in.
func (s *sequence) shareDigests(all []wanted) []wanted {
	s.digested = &digested{}
	byFingerprint := map[uint64]*digests{}
	for side := range diff.Side(2) {
		s.digests[side] = make([]*digests, len(s.answers[side]))
		for n, a := range s.answers[side] {
			if byFingerprint[a.fingerprint] == nil {
				byFingerprint[a.fingerprint] = &digests{}
				all = append(all, wanted{s, side, a.record, byFingerprint[a.fingerprint]})
			}
			s.digests[side][n] = byFingerprint[a.fingerprint]
		}
	}
	return all
}

// digested is what the facts of a stream's answers come to.
type digested struct {
	digests                    [2][]*digests // by answer
	isPlayers, hasMind, isPets bool
}

func (d *digested) noteObject(facts []diff.Fact, isFirst bool) {
	for i := range facts {
		switch f := &facts[i]; {
		case f.Path == "lot" && isFirst:
			d.isPlayers = f.Data == int64(replica.PlayerLOT)
		case strings.HasPrefix(f.Path, mind+"."):
			d.hasMind = true
		case strings.HasPrefix(f.Path, pet+"."):
			d.isPets = true
		}
	}
}
