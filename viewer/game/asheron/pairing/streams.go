package pairing

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/viewer/diff"
)

// stream is the answers of one kind about one object to one session. The order between streams is never compared,
// since the server's queues overtake each other.
type stream struct {
	id        message.ID
	isRefused bool // its session's login
	answers   [2][]answer
}

type streamKey struct {
	session  int
	id       message.ID
	object   uint64
	property string
}

type answer struct {
	record, request   int32
	turn              uint32 // in its stream
	character, object uint32
	digest            uint64 // of its facts
}

const idPrivateUpdateInt = 0x02CD

func (c *comparison) sort(side diff.Side, i int, record *bundle.Record) {
	to := c.runs[side].byAccount[record.Account]
	if to != nil && record.FromClient() && !record.IsGap() {
		to.request = i
	}
	if !IsAnswer(record) {
		return
	}
	if own := ownCharacter(record.Data); own != 0 {
		to.playing = own
	}
	facts, property := c.facts(side, i, record)
	object, _ := message.Subject(record.Data)
	key := streamKey{to.number, message.Identify(record.Data), c.recordedID(side, object), property}
	if key.id == idPrivateUpdateInt && property == age { // ACE sends it on a timer
		return
	}
	s := c.streams[key]
	if s == nil {
		s = &stream{id: key.id, isRefused: !to.isAccepted}
		c.streams[key], c.order = s, append(c.order, s)
	}
	digest := fnv.New64a()
	for _, fact := range facts {
		_, _ = io.WriteString(digest, fact.Path+"\x00"+fact.Canonical+"\x00") // a hash takes everything
	}
	s.answers[side] = append(s.answers[side], answer{int32(i), int32(to.request), uint32(len(s.answers[side])), to.playing, object, digest.Sum64()})
}

// judge pairs the answers that say the same, first those in the same turn. The rest differ, in order, or lack a partner.
func (c *comparison) judge(s *stream) (err error) {
	add := func(outcome diff.Outcome, a, b answer) {
		pair := c.pair(s, outcome, recorded, a)
		pair.Replayed = int(b.record)
		switch outcome {
		case diff.Equivalent:
			pair.Excuse = "in another order"
		case diff.Differing:
			if err == nil {
				pair.Fields, err = c.differingFields(a, b)
			}
			if len(pair.Fields) == 0 {
				pair.Outcome = diff.Same
			}
		default:
		}
		c.result.AddPair(pair)
	}
	left := match(s.answers, func(a answer) likeness { return numbers(a.digest, uint64(a.turn), 0) }, func(a, b answer) { add(diff.Same, a, b) })
	var latest uint32
	left = match(left, func(a answer) likeness { return numbers(a.digest, 0, 0) }, func(a, b answer) {
		if b.turn < latest {
			add(diff.Equivalent, a, b)
		} else {
			add(diff.Same, a, b)
		}
		latest = max(latest, b.turn)
	})
	left = match(left, func(answer) likeness { return numbers(0, 0, 0) }, func(a, b answer) { add(diff.Differing, a, b) })
	for side, outcome := range []diff.Outcome{recorded: diff.Missing, replayed: diff.Extra} {
		for _, a := range left[side] {
			c.result.AddPair(c.pair(s, outcome, diff.Side(side), a))
		}
	}
	return err
}

var aboutCharacters = []message.ID{message.IDCharacterCreateResponse, message.IDCharacterDelete}

// pair has one side's record.
func (c *comparison) pair(s *stream, outcome diff.Outcome, side diff.Side, a answer) diff.Pair {
	pair := diff.Pair{Outcome: outcome, Name: s.id.Name(), Recorded: int(a.record), Replayed: -1}
	pair.Subject = diff.Subject{Packet: pair.Name, Object: int64(a.object), Character: int64(a.character), Request: int(a.request)}
	if side == replayed {
		pair.Recorded, pair.Replayed, pair.Request = -1, int(a.record), -1
	}
	if about := c.objects.known[side][a.object]; about != nil {
		pair.LOT = int32(about.class)
	}
	if s.id == message.IDCreateObject {
		pair.Name = fmt.Sprintf("%s WCID %d", pair.Name, pair.LOT)
	}
	switch {
	case outcome != diff.Missing || !c.isReplay():
	case s.isRefused:
		pair.Unreplayable = "a refused login"
	case slices.Contains(aboutCharacters, s.id):
		pair.Unreplayable = "making or deleting a character"
	}
	return pair
}

func (c *comparison) differingFields(a, b answer) ([]diff.Field, error) {
	var facts [2][]diff.Fact
	for side, each := range []answer{a, b} {
		record, err := c.runs[side].x.At(int(each.record))
		if err != nil {
			return nil, err
		}
		facts[side], _ = c.facts(diff.Side(side), int(each.record), &record)
	}
	return diff.DifferingFields(facts[recorded], facts[replayed]), nil
}
