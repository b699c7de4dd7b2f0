// Package pairing compares what two runs of an Asheron's Call server answered: it pairs their sessions, objects and
// messages. It is not public API and may change.
package pairing

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
)

const (
	recorded = diff.Recorded
	replayed = diff.Replayed
)

type comparison struct {
	runs    [2]run
	objects Objects
	names   *strings.Replacer // the replay's characters' for the recording's, or nil
	streams map[streamKey]*stream
	order   []*stream
	result  diff.Result
}

type run struct {
	x         *index.Index
	byAccount map[uint32]*session
	sessions  []*session // by their first answers
	lost      int        // messages
}

type session struct {
	number     int // the same for two that pair
	isAccepted bool
	characters []uint32 // in the order of their entering

	playing uint32
	request int // the client's latest message, or -1
}

// Compare pairs up two captures' answers. progress may be nil; an error from it cancels.
func Compare(recording, replay *index.Index, progress func(done float64) error) (*diff.Result, error) {
	c := &comparison{runs: [2]run{{x: recording}, {x: replay}}, streams: map[streamKey]*stream{}}
	const stages = 5
	stage := 0.0
	report := func(done float64) error {
		if progress == nil {
			return nil
		}
		return progress((stage + done) / stages)
	}
	for pass, visit := range []func(diff.Side, int, *bundle.Record){c.survey(), c.sort} {
		for side := range diff.Side(2) {
			err := c.runs[side].x.Scan(report, func(i int, record *bundle.Record) error {
				visit(side, i, record)
				return nil
			})
			if err != nil {
				return nil, err
			}
			stage++
		}
		if pass == 0 {
			c.pairSessions()
		}
	}
	for n, s := range c.order {
		if err := cmp.Or(report(float64(n)/float64(len(c.order))), c.judge(s)); err != nil {
			return nil, err
		}
	}
	for side, name := range []string{"recording", "replay"} {
		if lost := c.runs[side].lost; lost > 0 {
			c.result.Notef("The %s lost %d message(s), which may be why an answer is missing or extra.", name, lost)
		}
	}
	c.result.Sort()
	return &c.result, nil
}

// IsAnswer reports whether a record is a message from the server. One with a wrong checksum is sent again.
func IsAnswer(record *bundle.Record) bool {
	return !record.IsGap() && !record.FromClient() && transport.Verdict(record.Mask) != transport.Bad &&
		message.Identify(record.Data).Family() != message.Control
}

// survey finds the sessions, whom they play, and the objects.
func (c *comparison) survey() func(diff.Side, int, *bundle.Record) {
	var decoder message.Decoder
	c.runs[recorded].byAccount, c.runs[replayed].byAccount = map[uint32]*session{}, map[uint32]*session{}
	return func(side diff.Side, _ int, record *bundle.Record) {
		r := &c.runs[side]
		if record.IsGap() {
			r.lost += int(record.Bits)
		}
		if !IsAnswer(record) {
			return
		}
		s := r.byAccount[record.Account]
		if s == nil {
			s = &session{request: -1}
			r.byAccount[record.Account], r.sessions = s, append(r.sessions, s)
		}
		id := message.Identify(record.Data)
		s.isAccepted = s.isAccepted || id != message.IDCharacterError && id != message.IDAccountBoot && id != message.IDAccountBanned
		if own := ownCharacter(record.Data); own != 0 && !slices.Contains(s.characters, own) && len(s.characters) < maxCharacters {
			s.characters = append(s.characters, own)
		}
		if id == message.IDCreateObject || id == message.IDCharacterList {
			if m, status := decoder.Decode(record.Data, wire.ToClient); status == wire.Exact {
				c.objects.Note(side, m)
			}
		}
	}
}

// maxCharacters is more than an account can have.
const maxCharacters = 64

// ownCharacter is whom a message shows its receiver to play, or 0.
func ownCharacter(data []byte) uint32 {
	subject, _ := message.Subject(data)
	if id := message.Identify(data); (id == message.IDPlayerCreate || id.Family() == message.Event) && message.IsCharacter(subject) {
		return subject
	}
	return 0
}

// pairSessions takes the n-th for the n-th. Between two recordings, sessions that play the same character come first.
func (c *comparison) pairSessions() {
	count, names := 0, []string(nil)
	pair := func(a, b *session) {
		count++
		a.number, b.number = count, count
		for n := range min(len(a.characters), len(b.characters)) {
			c.objects.Pair(a.characters[n], b.characters[n])
			was, now := c.nameOf(recorded, a.characters[n]), c.nameOf(replayed, b.characters[n])
			if was != now && was != "" && now != "" {
				names = append(names, now, was)
			}
		}
	}
	left := [2][]*session{c.runs[recorded].sessions, c.runs[replayed].sessions}
	if !c.isReplay() {
		left = match(left, func(s *session) likeness {
			if len(s.characters) == 0 {
				return likeness{}
			}
			return numbers(uint64(s.characters[0]), 0, 0)
		}, pair)
	}
	left = match(left, func(s *session) likeness {
		if s.isAccepted {
			return numbers(1, 0, 0)
		}
		return numbers(0, 0, 0)
	}, pair)
	for _, s := range slices.Concat(left[:]...) {
		count++
		s.number = count
	}
	if names != nil {
		c.names = strings.NewReplacer(names...)
	}
}

func (c *comparison) nameOf(side diff.Side, character uint32) string {
	return strings.TrimPrefix(c.runs[side].x.CharacterName(int64(character)), "+")
}

func (c *comparison) isReplay() bool {
	return c.runs[replayed].x.Metadata()["origin"] == diff.OriginReplay
}
