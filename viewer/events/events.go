// Package events tells what happened in a capture in plain words, each thing once however many connections saw it.
// It is not public API and may change.
package events

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Kind is what an event is about.
type Kind string

// The kinds.
const (
	Login    Kind = "login"
	World    Kind = "world"
	Chat     Kind = "chat"
	Whisper  Kind = "whisper"
	Command  Kind = "command"
	Mission  Kind = "mission"
	Purchase Kind = "purchase"
	Death    Kind = "death"
	Model    Kind = "model"
	Property Kind = "property"
)

// Event is one thing that happened.
type Event struct {
	Index   int     `json:"i"`       // the first record that shows it
	Seconds float64 `json:"seconds"` // since the capture's first record
	Kind    Kind    `json:"kind"`
	Text    string  `json:"text"`
	Failed  bool    `json:"failed,omitempty"`
}

// Finder collects the events of a finished index, a record at a time.
type Finder struct {
	Events []Event

	x       *index.Index
	wanted  []bool // by the index's kind
	clients map[int]*client
	echoes  map[echo]*sighting

	missions map[mission]int32 // the latest state
	items    map[int64]int32   // LOTs
}

// client is what is remembered of one connection.
type client struct {
	user  string
	trade *trade // awaiting the vendor's answer
}

// NewFinder wants every record given to Add in order, and then Finish.
func NewFinder(x *index.Index) *Finder {
	f := &Finder{
		Events: []Event{}, x: x, clients: map[int]*client{}, echoes: map[echo]*sighting{},
		missions: map[mission]int32{}, items: map[int64]int32{},
	}
	for _, kind := range x.Kinds() {
		f.wanted = append(f.wanted, !kind.Gap && wants(kind.ID))
	}
	return f
}

func wants(id packet.ID) bool {
	if message, isMessage := id.Message(); isMessage {
		return slices.Contains(gameMessages, message)
	}
	return slices.Contains(sessionPackets, id) || slices.Contains(chatPackets, id)
}

// Find lists a whole capture's events in order.
func Find(x *index.Index) ([]Event, error) {
	f := NewFinder(x)
	err := x.Scan(nil, func(i int, record *bundle.Record) error {
		f.Add(i, record)
		return nil
	})
	f.Finish()
	return f.Events, err
}

// moment is a record that is being looked at.
type moment struct {
	*Finder
	i      int
	record *bundle.Record
	client *client
}

// Add looks at record i.
func (f *Finder) Add(i int, record *bundle.Record) {
	if !f.wanted[f.x.KindOf(i)] || !link.IsClients(record) && record.Flags != bundle.Broadcast {
		return
	}
	decoded, status := f.x.Decode(i, record)
	p, isPacket := decoded.(*packet.Packet)
	if status != wire.Exact || !isPacket {
		return
	}
	number := f.x.Connection(i)
	if f.clients[number] == nil {
		f.clients[number] = &client{}
	}
	m := moment{f, i, record, f.clients[number]}
	m.session(p)
	m.chat(p.Body)
	m.game(p)
}

// Finish adds what the index knows of properties, and puts all in order.
func (f *Finder) Finish() {
	for _, world := range f.x.Properties() {
		f.addProperty(world)
	}
	slices.SortStableFunc(f.Events, func(a, b Event) int { return a.Index - b.Index })
}

// Search keeps the events that have every word of a query in their kind or text, in any case.
func Search(all []Event, query string) []Event {
	words := strings.Fields(strings.ToLower(query))
	if len(words) == 0 {
		return all
	}
	found := []Event{}
	for _, event := range all {
		text := string(event.Kind) + " " + strings.ToLower(event.Text)
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.Trim(word, `"`)) }) {
			found = append(found, event)
		}
	}
	return found
}

// tell returns the event's place in Events.
func (f *Finder) tell(i int, kind Kind, text string) int {
	f.Events = append(f.Events, Event{Index: i, Seconds: f.x.Seconds(f.x.Time(i)), Kind: kind, Text: text})
	return len(f.Events) - 1
}

func (m moment) fail(kind Kind, text string) { m.Events[m.tell(m.i, kind, text)].Failed = true }

// character is the one played on the record's connection, or 0.
func (m moment) character() int64 {
	if player := m.x.PlayerOf(m.i); player != nil {
		return cmp.Or(player.Character, m.record.Character)
	}
	return m.record.Character
}

// player names whoever is on the record's connection.
func (m moment) player() string {
	if id := m.character(); id != 0 {
		return m.characterName(id)
	}
	return m.account()
}

func (m moment) characterName(id int64) string {
	return index.PlayerName(&world3d.Player{Character: id, Name: m.x.CharacterName(id)})
}

// quote sets off what a user typed. Closing quotes within it are doubled, so it cannot pose as our own words.
func quote(text string) string { return "“" + strings.ReplaceAll(text, "”", "””") + "”" }

// echoTime is how long copies of one packet can take to reach everyone, in microseconds.
const echoTime = 2_000_000

// echo is what the copies of one event have in common.
type echo struct {
	kind    Kind
	subject int64
	text    string
}

// sighting is a run of equal events. The nth copy on each connection is of the nth event, so a line that is said
// twice counts twice.
type sighting struct {
	time   int64
	events []int
	copies map[[2]int]int // by connection and direction
}

// once tells an event unless the record is a copy of one. It returns its place in Events.
func (m moment) once(key echo, text string) int {
	s := m.echoes[key]
	if s == nil || m.record.Time-s.time > echoTime {
		s = &sighting{copies: map[[2]int]int{}}
		m.echoes[key] = s
	}
	way := [2]int{m.x.Connection(m.i), int(m.record.Direction)}
	nth := s.copies[way]
	if nth == len(s.events) {
		s.events = append(s.events, m.tell(m.i, key.kind, text))
	}
	s.copies[way], s.time = nth+1, m.record.Time
	return s.events[nth]
}
