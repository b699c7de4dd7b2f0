package world3d

import (
	"iter"
	"math"
	"sort"
)

// Item is something held, worn or lying about, as its game numbers that. The zero value is nothing.
type Item struct{ ID, Variant int32 }

// Slot is where on a body an Item is.
type Slot uint8

// The slots. Clips store the numbers, so new ones go last.
const (
	InHand Slot = iota
	OnFeet
	OnLegs
	OnChest
	OnHead
	SlotCount
)

// Form is what an actor looks like, for a game that supplies bodies. The zero value has none.
type Form struct {
	Body    int32 // as its game numbers bodies
	Variant int32 // such as the colour of a coat
	Young   bool
	// Gear is what it holds and wears. An item that lies about is the one InHand of a body that shows nothing else.
	Gear [SlotCount]Item
}

// Stance is how an actor holds itself, as flags.
type Stance uint8

// The stances. Clips store the numbers, so new ones go last.
const (
	Sneaking Stance = 1 << iota
	Sprinting
	Using // what it holds: eating, blocking or drawing a bow
	Sleeping
	Burning
	Invisible
)

// Gaze is where a head points in the world, in radians.
type Gaze struct {
	Yaw   float32 // about +y: 0 is towards +z, and π/2 towards +x
	Pitch float32 // above the horizon
}

// Gesture is a brief movement.
type Gesture uint8

// The gestures. Clips store the numbers, so new ones go last.
const (
	Swing  Gesture = iota // of the arm
	Flinch                // it was hurt
	GestureCount
)

// A head takes at most this long to reach its next Gaze.
const longestTurn = 150_000

// bearing is what only actors with a Form have.
type bearing struct {
	form     history[Form]
	stance   history[Stance]
	gaze     history[Gaze]
	gestures [GestureCount]history[struct{}]
}

// FormAt is the zero Form before the first that was set.
func (a *Actor) FormAt(time int64) Form {
	form, _ := a.past().form.at(time)
	return form
}

// StanceAt is the last that was said of the actor's stance.
func (a *Actor) StanceAt(time int64) Stance {
	stance, _ := a.past().stance.at(time)
	return stance
}

// GazeAt is where the head points, on its way from one report to the next.
func (a *Actor) GazeAt(time int64) (gaze Gaze, known bool) {
	reports := a.past().gaze
	next := sort.Search(len(reports), func(i int) bool { return reports[i].time > time })
	if next == 0 {
		return gaze, false
	}
	gaze = reports[next-1].value
	if next == len(reports) {
		return gaze, true
	}
	to := reports[next]
	if start := max(reports[next-1].time, to.time-longestTurn); time > start {
		share := float32(time-start) / float32(to.time-start)
		gaze.Yaw += share * float32(math.Remainder(float64(to.value.Yaw-gaze.Yaw), 2*math.Pi))
		gaze.Pitch += share * (to.value.Pitch - gaze.Pitch)
	}
	return gaze, true
}

// LastGesture is when the actor last began a gesture, up to and including a time.
func (a *Actor) LastGesture(gesture Gesture, time int64) (began int64, found bool) {
	made := a.past().gestures[gesture]
	if after := sort.Search(len(made), func(i int) bool { return made[i].time > time }); after > 0 {
		return made[after-1].time, true
	}
	return 0, false
}

// SetForm must be called in time order, like SetStance, Look and Gesture. To change a part, start from FormAt(Forever).
func (a *Actor) SetForm(time int64, form Form) {
	if form != a.FormAt(Forever) {
		a.ownLife().form.add(time, form)
	}
}

// SetStance replaces all flags.
func (a *Actor) SetStance(time int64, stance Stance) {
	if stance != a.StanceAt(Forever) {
		a.ownLife().stance.add(time, stance)
	}
}

// Look turns the head. It passes over angles that are no numbers.
func (a *Actor) Look(time int64, gaze Gaze) {
	if sum := float64(gaze.Yaw + gaze.Pitch); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	if last, known := a.past().gaze.at(Forever); !known || gaze != last {
		a.ownLife().gaze.add(time, gaze)
	}
}

// Gesture notes that one began.
func (a *Actor) Gesture(time int64, gesture Gesture) {
	a.ownLife().gestures[gesture].add(time, struct{}{})
}

// FormsBetween is VitalsBetween for the actor's form.
func (a *Actor) FormsBetween(from, to int64) iter.Seq2[int64, Form] {
	return a.past().form.between(from, to)
}

// StancesBetween is VitalsBetween for the actor's stance.
func (a *Actor) StancesBetween(from, to int64) iter.Seq2[int64, Stance] {
	return a.past().stance.between(from, to)
}

// GazesBetween is VitalsBetween for the reports of the actor's gaze.
func (a *Actor) GazesBetween(from, to int64) iter.Seq2[int64, Gaze] {
	return a.past().gaze.between(from, to)
}

// GesturesBetween lists when a gesture began, from one time up to and including another.
func (a *Actor) GesturesBetween(gesture Gesture, from, to int64) (times []int64) {
	for time := range a.past().gestures[gesture].between(from-1, to) {
		if time >= from {
			times = append(times, time)
		}
	}
	return times
}
