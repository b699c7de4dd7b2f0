package sceneclip

import (
	"math"

	"brickshark/world3d"
)

const (
	gazeParts = 64 // of a turn
	gazeTicks = 3  // the least time from one gaze to the next, which is as long as a head takes to turn
	// speechTicks is how long a bubble stays up, and so how long before the clip one may have begun.
	speechTicks = 100
	// speech stands for whatever was said.
	speech = "…"
)

// bearing is what only an actor with a world3d.Form has. It came with version 2.
type bearing struct {
	forms    []timed[world3d.Form]
	stances  []timed[world3d.Stance]
	gazes    []timed[[2]int32] // yaw and pitch
	gestures [2][]int          // by world3d.Gesture
	lines    []int             // when it spoke, plus speechTicks
}

type timed[T any] struct {
	time  int
	value T
}

func (s *Survey) bearingOf(a *world3d.Actor, first, last int) (b bearing) {
	from, to := s.timeAt(first), s.timeAt(last)
	for time, form := range a.FormsBetween(from, to) {
		b.forms = append(b.forms, timed[world3d.Form]{s.tickOf(time), form})
	}
	if len(b.forms) == 0 {
		return b
	}
	for time, stance := range a.StancesBetween(from, to) {
		b.stances = append(b.stances, timed[world3d.Stance]{s.tickOf(time), stance})
	}
	for time := range a.GazesBetween(from, to) {
		tick, n := s.tickOf(time), len(b.gazes)
		if n > 0 && tick <= b.gazes[n-1].time {
			continue
		} else if n > 0 {
			tick = min(max(tick, b.gazes[n-1].time+gazeTicks), last)
		}
		gaze, _ := a.GazeAt(s.timeAt(tick))
		if parts := [2]int32{partsOf(gaze.Yaw), partsOf(gaze.Pitch)}; n == 0 || parts != b.gazes[n-1].value {
			b.gazes = append(b.gazes, timed[[2]int32]{tick, parts})
		}
	}
	for gesture := range b.gestures {
		for _, time := range a.GesturesBetween(world3d.Gesture(gesture), from, to) {
			b.gestures[gesture] = append(b.gestures[gesture], s.tickOf(time))
		}
	}
	for _, time := range a.SpokeBetween(from-speechTicks*Tick, to) {
		b.lines = append(b.lines, int((time-s.timeAt(-speechTicks)+Tick-1)/Tick))
	}
	return b
}

// partsOf is from minus half a turn up to half a turn.
func partsOf(radians float32) int32 {
	return shortWay(int32(math.Round(math.Remainder(float64(radians), 2*math.Pi) / (2 * math.Pi) * gazeParts)))
}

func shortWay(parts int32) int32 { return (parts+gazeParts/2)&(gazeParts-1) - gazeParts/2 }

// bearing has its first form as changes from that of the actor before.
func (l layout) bearing(b, before *bearing) {
	c := l.coder
	list(c, "forms", &b.forms, 0, maxEntries, func(f, last *timed[world3d.Form]) {
		l.time("time of a form", &f.time, last.time)
		if f == &b.forms[0] && len(before.forms) > 0 {
			last = &before.forms[0]
		}
		c.change("body", &f.value.Body, last.value.Body)
		c.change("variant", &f.value.Variant, last.value.Variant)
		c.flag("young", &f.value.Young)
		for slot := range world3d.OnHead + 1 {
			c.change("item", &f.value.Gear[slot].ID, last.value.Gear[slot].ID)
			c.change("variant", &f.value.Gear[slot].Variant, last.value.Gear[slot].Variant)
		}
	})
	if len(b.forms) == 0 {
		return
	}
	list(c, "stances", &b.stances, 0, maxEntries, func(s, last *timed[world3d.Stance]) {
		l.time("time of a stance", &s.time, last.time)
		number(c, "stance", &s.value, 0, math.MaxUint8)
	})
	list(c, "gazes", &b.gazes, 0, maxEntries, func(g, last *timed[[2]int32]) {
		l.time("time of a gaze", &g.time, last.time)
		for i, name := range [2]string{"yaw", "pitch"} {
			turn := shortWay(g.value[i] - last.value[i])
			c.change(name, &turn, 0)
			g.value[i] = shortWay(last.value[i] + turn)
		}
	})
	for gesture := range b.gestures {
		list(c, "gestures", &b.gestures[gesture], 0, maxEntries, func(time, last *int) { l.time("time of a gesture", time, *last) })
	}
	list(c, "lines", &b.lines, 0, maxEntries, func(time, last *int) { number(c, "time of a line", time, *last, l.clip.Ticks+speechTicks) })
}

func (b *bearing) giveTo(a *world3d.Actor) {
	for _, f := range b.forms {
		a.SetForm(timeAt(f.time), f.value)
	}
	for _, s := range b.stances {
		a.SetStance(timeAt(s.time), s.value)
	}
	for _, g := range b.gazes {
		const part = 2 * math.Pi / gazeParts
		a.Look(timeAt(g.time), world3d.Gaze{Yaw: float32(g.value[0]) * part, Pitch: float32(g.value[1]) * part})
	}
	for gesture, times := range b.gestures {
		for _, time := range times {
			a.Gesture(timeAt(time), world3d.Gesture(gesture))
		}
	}
	for _, time := range b.lines {
		a.Say(timeAt(time-speechTicks), speech)
	}
}
