package game

import (
	"slices"
	"strings"

	"brickshark/bundle"
)

// Teller writes what happened to a Story, in plain words.
type Teller interface {
	Wants(id ID) bool
	// Add takes each record of the wanted kinds in turn.
	Add(i int, record *bundle.Record)
	Finish()
}

// Topic is what an event is about.
type Topic string

// The topics.
const (
	Login    Topic = "login"
	World    Topic = "world"
	Chat     Topic = "chat"
	Whisper  Topic = "whisper"
	Command  Topic = "command"
	Mission  Topic = "mission"
	Purchase Topic = "purchase"
	Death    Topic = "death"
	Combat   Topic = "combat"
	Model    Topic = "model"
	Property Topic = "property"
	Loot     Topic = "loot"
	Coins    Topic = "coins"
	Terrain  Topic = "terrain"

	// Achievement is no event's Kind, since released JSON calls these missions. See Event.Topic.
	Achievement Topic = "achievement"
)

// Topics lists them all.
var Topics = []Topic{Login, World, Chat, Whisper, Command, Mission, Achievement, Purchase, Loot, Coins, Combat, Death, Model, Property, Terrain}

// Event is one thing that happened.
type Event struct {
	Index   int     `json:"i"`       // the first record that shows it
	Seconds float64 `json:"seconds"` // since the capture's first record
	Kind    Topic   `json:"kind"`
	Text    string  `json:"text"`
	Failed  bool    `json:"failed,omitempty"`

	Achievement bool `json:"achievement,omitempty"` // a mission that nobody accepts
	// Players names who took part. If a teller leaves it nil, it becomes the players whom the text names.
	Players []string `json:"players,omitempty"`
	Burst   Burst    `json:"-"`
}

// Burst is the words around the count in a line that stands for several events, such as "Ann started" and
// "achievements". Events fold together only if theirs are equal, and not at all without one.
type Burst struct{ Before, After string }

// Topic is the Kind, with achievements set apart from missions.
func (e Event) Topic() Topic {
	if e.Achievement {
		return Achievement
	}
	return e.Kind
}

// Story is a capture's events, each once however many connections saw it.
type Story struct {
	Events []Event
	Lacks  []string // what could not be told for want of game data, as sentences
	// OnSpeech, if it is not nil, takes each line of chat once.
	OnSpeech func(Speech)

	capture Capture
	echoes  map[Echo]*sighting
	spoken  map[int]bool // by place in Events
}

// NewStory has no events yet.
func NewStory(capture Capture) *Story {
	return &Story{Events: []Event{}, capture: capture, echoes: map[Echo]*sighting{}, spoken: map[int]bool{}}
}

// Tell adds an event of record i, and returns its place in Events.
func (s *Story) Tell(i int, topic Topic, text string) int {
	s.Events = append(s.Events, Event{Index: i, Seconds: s.capture.Seconds(s.capture.Time(i)), Kind: topic, Text: text})
	return len(s.Events) - 1
}

// Fail is Tell for something that went wrong.
func (s *Story) Fail(i int, topic Topic, text string) { s.Events[s.Tell(i, topic, text)].Failed = true }

// Lack adds to Lacks, once.
func (s *Story) Lack(sentence string) {
	if !slices.Contains(s.Lacks, sentence) {
		s.Lacks = append(s.Lacks, sentence)
	}
}

// Quote sets off what a user typed. Closing quotes within it are doubled, so it cannot pose as our own words.
func Quote(text string) string { return "“" + strings.ReplaceAll(text, "”", "””") + "”" }

// echoTime is how long copies of one packet can take to reach everyone, in microseconds.
const echoTime = 2_000_000

// Echo is what the copies of one event have in common.
type Echo struct {
	Topic   Topic
	Subject int64
	Text    string
}

// sighting is a run of equal events. The nth copy on each connection is of the nth event, so a line that is said
// twice counts twice.
type sighting struct {
	time   int64
	events []int
	copies map[[2]int]int // by connection and direction
}

// Echoes reports whether such an event was seen just before a time.
func (s *Story) Echoes(key Echo, time int64) bool {
	return s.echoes[key] != nil && time-s.echoes[key].time <= echoTime
}

// Once tells an event unless record i is a copy of one. It returns its place in Events.
func (s *Story) Once(i int, record *bundle.Record, key Echo, text string) int {
	if !s.Echoes(key, record.Time) {
		s.echoes[key] = &sighting{copies: map[[2]int]int{}}
	}
	run, way := s.echoes[key], [2]int{s.capture.Connection(i), int(record.Direction)}
	nth := run.copies[way]
	if nth == len(run.events) {
		run.events = append(run.events, s.Tell(i, key.Topic, text))
	}
	run.copies[way], run.time = nth+1, record.Time
	return run.events[nth]
}
