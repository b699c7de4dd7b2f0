package world3d

import (
	"slices"
	"sort"
	"unicode/utf8"
)

// Dress is a character's colours, as the IDs that characters use.
type Dress struct{ Shirt, Trousers uint32 }

// Vitals is how an actor is doing.
type Vitals struct {
	Health, MaxHealth, Armor, MaxArmor, Imagination, MaxImagination int32

	Changed int64 // when health or armor last changed from an earlier value, 0 if never
}

// DeedKind is what a Deed was.
type DeedKind uint8

// The kinds of deed.
const (
	Emoted DeedKind = iota
	Died
	Revived
)

func (k DeedKind) String() string { return [...]string{"emoted", "died", "revived"}[k] }

// Deed is something that an actor did or suffered.
type Deed struct {
	Time  int64
	Kind  DeedKind
	Emote int32
	Other *Actor // killer or target, may be nil
}

// A line stays up for long enough to be read.
const (
	shortestSpeech  = 5_000_000
	speechPerLetter = 50_000
	longestSpeech   = 12_000_000
)

// life is what only some actors have.
type life struct {
	speech    history[line]
	equipment history[[]int32]
	dead      history[bool]
	mount     history[*Actor]
	deeds     []Deed
	bearing
}

type line struct {
	text  string
	until int64
}

// history is values in time order, each holding until the next.
type history[T any] []change[T]

type change[T any] struct {
	time  int64
	value T
}

func (h history[T]) at(time int64) (value T, known bool) {
	if after := sort.Search(len(h), func(i int) bool { return h[i].time > time }); after > 0 {
		return h[after-1].value, true
	}
	return value, false
}

func (h *history[T]) add(time int64, value T) { *h = append(*h, change[T]{time, value}) }

// noLife is read in place of a life that an actor does not have.
var noLife life

func (a *Actor) past() *life {
	if a.life == nil {
		return &noLife
	}
	return a.life
}

func (a *Actor) ownLife() *life {
	a.Touch()
	if a.life == nil {
		a.life = &life{}
	}
	return a.life
}

// VitalsAt is the last that was said of the actor's vitals.
func (a *Actor) VitalsAt(time int64) (Vitals, bool) { return a.vitals.at(time) }

// SpeechAt is the line to show in the actor's bubble.
func (a *Actor) SpeechAt(time int64) (text string, ok bool) {
	if said, known := a.past().speech.at(time); known && time < said.until {
		return said.text, true
	}
	return "", false
}

// DeedsUntil is the deeds up to and including a time, oldest first. The caller must not change them.
func (a *Actor) DeedsUntil(time int64) []Deed {
	deeds := a.past().deeds
	return slices.Clip(deeds[:sort.Search(len(deeds), func(i int) bool { return deeds[i].Time > time })])
}

// DeadAt reports whether the actor has died and not been revived since.
func (a *Actor) DeadAt(time int64) bool {
	dead, _ := a.past().dead.at(time)
	return dead
}

// MountAt is what the actor rides or drives, or nil.
func (a *Actor) MountAt(time int64) *Actor {
	mount, _ := a.past().mount.at(time)
	return mount
}

// Ride puts the actor on a mount or in a vehicle, or with nil on its own feet.
func (a *Actor) Ride(time int64, mount *Actor) {
	if mount != a.MountAt(Forever) {
		a.ownLife().mount.add(time, mount)
	}
}

// EquipmentAt is the templates of what the actor wears and holds. The caller must not change them.
func (a *Actor) EquipmentAt(time int64) []int32 {
	templates, _ := a.past().equipment.at(time)
	return templates
}

// SetVitals works out Changed itself. Like Say, Do, Ride and Equip, it must be called in time order.
func (a *Actor) SetVitals(time int64, vitals Vitals) {
	last, known := a.VitalsAt(Forever)
	vitals.Changed = last.Changed
	if known && vitals == last {
		return
	}
	if known && (vitals.Health != last.Health || vitals.Armor != last.Armor) {
		vitals.Changed = time
	}
	a.Touch()
	a.vitals.add(time, vitals)
}

// Say puts a line in the actor's bubble.
func (a *Actor) Say(time int64, text string) {
	stays := min(shortestSpeech+speechPerLetter*int64(utf8.RuneCountInString(text)), longestSpeech)
	a.ownLife().speech.add(time, line{text, time + stays})
}

// Do adds a deed, unless it is the death of the dead or the revival of the living.
func (a *Actor) Do(deed Deed) {
	if deed.Kind != Emoted {
		if a.DeadAt(Forever) == (deed.Kind == Died) {
			return
		}
		a.ownLife().dead.add(deed.Time, deed.Kind == Died)
	}
	own := a.ownLife()
	own.deeds = append(own.deeds, deed)
}

// Equip replaces the actor's equipment with a copy of templates.
func (a *Actor) Equip(time int64, templates []int32) {
	if !slices.Equal(templates, a.EquipmentAt(Forever)) {
		a.ownLife().equipment.add(time, slices.Clone(templates))
	}
}
