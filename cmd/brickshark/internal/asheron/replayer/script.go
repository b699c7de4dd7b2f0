// Package replayer plays the clients of a capture of Asheron's Call against an ACE server, and writes down what that
// answers. docs/replay.md has the rules.
package replayer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/asheron/pairing"
	"brickshark/viewer/index"
)

// Script is what the clients of a capture did, in order.
type Script struct {
	Players int // accounts, numbered by their first logins

	x        *index.Index
	steps    []step
	sessions int
	total    int            // of the answers that are waited for
	leftOut  map[string]int // by why
	lost     int            // of the clients' messages
}

type deed uint8

const (
	nothing deed = iota
	logIn
	enter
	send
	askToLogOff
	awaitLogOff
	disconnect
)

type step struct {
	deed    deed
	session *recordedSession
	at      int // the record whose place and time it has
	answers int // that all sessions had had by then, of those that are waited for

	record    int    // for send
	sequence  uint32 // of a game action
	isAction  bool
	character uint32 // for enter
	slot      int    // its place in the list, or -1
}

type recordedSession struct {
	player               int
	isListed, isAnswered bool
	listed               []uint32
	stay                 []int // the steps since it entered the world, or nil outside it
	isCreated            bool  // its character
}

var errMidway = errors.New("it starts in mid-play, and a replay needs each session from its login on")

// NewScript reads a whole capture.
func NewScript(x *index.Index) (*Script, error) {
	r := scriptReader{Script: &Script{x: x, leftOut: map[string]int{}}, sessionOf: map[uint32]*recordedSession{}, playerOf: map[string]int{}}
	if err := x.Scan(nil, r.add); err != nil {
		return nil, err
	}
	for _, s := range r.sessionOf {
		r.endStay(s)
	}
	r.steps = slices.DeleteFunc(r.steps, func(s step) bool { return s.deed == nothing || !s.session.isListed })
	if r.sessions == 0 {
		return nil, errors.New("it has no login that the server accepted, so there is nothing to replay")
	}
	r.total = r.answers
	return r.Script, nil
}

type scriptReader struct {
	*Script
	decoder   message.Decoder
	sessionOf map[uint32]*recordedSession
	playerOf  map[string]int
	answers   int
}

func (r *scriptReader) addStep(s *recordedSession, i int, next step) {
	next.session, next.at, next.answers = s, i, r.answers
	if s.stay != nil {
		s.stay = append(s.stay, len(r.steps))
	}
	r.steps = append(r.steps, next)
}

func (r *scriptReader) add(i int, record *bundle.Record) error {
	if record.IsGap() && record.FromClient() {
		r.lost += int(record.Bits)
	}
	if record.IsGap() || transport.Verdict(record.Mask) == transport.Bad {
		return nil
	}
	s := r.sessionOf[record.Account]
	if s == nil {
		s = &recordedSession{}
		r.sessionOf[record.Account] = s
	}
	id := message.Identify(record.Data)
	if isOfTheWorld(id) && !s.isListed || id == message.IDPlayerCreate && s.stay == nil {
		return errMidway
	}
	m, status := r.decoder.Decode(record.Data, game.DirectionOf(record))
	if record.FromClient() {
		r.addRequest(s, i, m, status, record.Data)
	} else {
		r.addAnswer(s, i, m, record)
	}
	return nil
}

func isOfTheWorld(id message.ID) bool {
	return id.Family() == message.Action || id.Family() == message.Event || id == message.IDPlayerCreate || id == message.IDCreateObject ||
		id == message.IDUpdatePosition || id == message.IDEnterWorld
}

func (r *scriptReader) addAnswer(s *recordedSession, i int, m *message.Message, record *bundle.Record) {
	if !s.isAnswered && pairing.IsAnswer(record) {
		s.isAnswered = true
		r.addStep(s, i, step{deed: logIn})
	}
	switch list, isList := m.Body.(*message.CharacterList); {
	case isList:
		r.addList(s, list)
	case m.ID == message.IDPlayerCreate:
		s.isCreated = true
	case m.ID == message.IDCharacterError && s.stay != nil && !s.isCreated: // in place of the world
		r.steps[s.stay[0]].deed, s.stay = nothing, nil
	case m.ID == message.IDLogOff && s.stay != nil:
		r.endStay(s)
		r.addStep(s, i, step{deed: awaitLogOff})
	}
	if isAwaited(record) {
		r.answers++
	}
}

func (r *scriptReader) addList(s *recordedSession, list *message.CharacterList) {
	s.listed = nil
	for _, character := range list.Characters {
		s.listed = append(s.listed, character.CharacterID)
	}
	if s.isListed {
		return
	}
	// An export has no accounts' names, but their characters tell them apart.
	account := list.Account.Value
	if r.x.Metadata()["portable"] == true || account == "" {
		account = fmt.Sprint(slices.Min(append([]uint32{1<<32 - 1}, s.listed...)))
	}
	if _, known := r.playerOf[account]; !known {
		r.playerOf[account] = r.Players
		r.Players++
	}
	s.isListed, s.player = true, r.playerOf[account]
	r.sessions++
}

// ACE takes these commands as speech.
var changesCharacters = regexp.MustCompile(`(?i)^\s*[@/]\s*(sudo\s+)?(deletecharacter|copychar|bornagain|morph)\b`)

const aboutCharacters = "make, delete or restore a character"

// inTheWorld is what is replayed beside game actions.
var inTheWorld = []message.ID{message.IDTurbineChat, message.IDForceObjectDescription, message.IDGetServerVersion, message.IDFriendsCommand}

func (r *scriptReader) addRequest(s *recordedSession, i int, m *message.Message, status wire.Status, data []byte) {
	isAction := m.ID.Family() == message.Action
	switch choice, isChoice := m.Body.(*message.EnterWorld); {
	case m.ID == message.IDCharacterCreate || m.ID == message.IDCharacterDelete || m.ID == message.IDCharacterRestore:
		r.leftOut[aboutCharacters]++
	case m.ID == message.IDDisconnect:
		r.endStay(s)
		r.addStep(s, i, step{deed: disconnect})
	case isChoice && s.stay == nil && status == wire.Exact:
		s.stay, s.isCreated = []int{}, false
		r.addStep(s, i, step{deed: enter, character: choice.CharacterID, slot: slices.Index(s.listed, choice.CharacterID)})
	case s.stay == nil || m.ID == message.IDLoginComplete: // the client sends its own
	case m.ID == message.IDLogOff:
		r.addStep(s, i, step{deed: askToLogOff})
	case !isAction && !slices.Contains(inTheWorld, m.ID):
	case status != wire.Exact:
		r.leftOut["do not read exactly, so their IDs cannot be mapped"]++
	case message.TakesPassword(data):
		r.leftOut["are commands whose password was removed"]++
	case m.ID == message.IDTalk && changesCharacters.MatchString(m.Body.(*message.Chat).Text.Value):
		r.leftOut[aboutCharacters]++
	default:
		r.addStep(s, i, step{deed: send, record: i, sequence: m.Sequence, isAction: isAction})
	}
}

// endStay puts a stay's steps in the order in which the client took them. A lost packet is recorded late, when it is
// sent again.
func (r *scriptReader) endStay(s *recordedSession) {
	if s.stay == nil {
		return
	}
	var places []int
	var taken []step
	for _, n := range s.stay {
		if each := r.steps[n]; each.isAction || each.deed == askToLogOff {
			places, taken = append(places, n), append(taken, each)
		}
	}
	slices.SortStableFunc(taken, func(a, b step) int { return cmp.Or(cmp.Compare(a.deed, b.deed), cmp.Compare(a.sequence, b.sequence)) })
	for k, n := range places {
		taken[k].at, taken[k].answers = r.steps[n].at, r.steps[n].answers
		r.steps[n] = taken[k]
	}
	s.stay = nil
}

// isAwaited reports whether a record is an answer that a replay waits for. The world's own comings and goings are not, and
// neither is what the client asks for itself while it enters.
func isAwaited(record *bundle.Record) bool {
	if !pairing.IsAnswer(record) || message.Identify(record.Data) == message.IDEnterWorldReady {
		return false
	}
	subject, isAbout := message.Subject(record.Data)
	return !isAbout || message.IsCharacter(subject) || message.Identify(record.Data) == message.IDCreateObject
}
