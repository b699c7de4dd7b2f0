package world3d

import (
	"iter"
	"slices"
	"sort"
)

// Corners gives the times, after one and up to another, at which a track sets off, turns or stops, and whether it jumps then.
func (t Track) Corners(from, to int64) iter.Seq2[int64, bool] {
	return func(yield func(int64, bool) bool) {
		for i := t.Search(from); i < len(t) && (i == 0 || t[i-1].Time <= to); i++ {
			travels := i > 0 && t.Travels(i)
			if travels && t.departure(i) > from && t.departure(i) <= to && !yield(t.departure(i), false) {
				return
			}
			if t[i].Time <= to && !yield(t[i].Time, !travels) {
				return
			}
		}
	}
}

// PlacedBetween is when PoseAt finds the actor, from one time up to and including another. The spans may reach beyond those.
func (a *Actor) PlacedBetween(from, to int64) (placed []Span) {
	for _, there := range a.Spans {
		if there.To <= from || there.From > to {
			continue
		}
		for i := max(a.Track.Search(max(there.From, from))-1, 0); i < len(a.Track) && a.Track[i].Time <= min(there.To, to); i++ {
			span := Span{max(a.Track[i].Time, there.From), there.To}
			if i+1 < len(a.Track) {
				span.To = min(span.To, a.Track[i+1].Time)
			}
			switch n := len(placed); {
			case span.From >= span.To || !a.Track[i].usable():
			case n > 0 && placed[n-1].To == span.From:
				placed[n-1].To = span.To
			default:
				placed = append(placed, span)
			}
		}
	}
	return placed
}

// between gives the value at one time, if it is known, and each change up to another.
func (h history[T]) between(from, to int64) iter.Seq2[int64, T] {
	return func(yield func(int64, T) bool) {
		after := sort.Search(len(h), func(i int) bool { return h[i].time > from })
		for _, change := range h[max(after-1, 0):] {
			if change.time > to || !yield(max(change.time, from), change.value) {
				return
			}
		}
	}
}

// VitalsBetween gives the actor's vitals at one time, if they are known, and each change up to another.
func (a *Actor) VitalsBetween(from, to int64) iter.Seq2[int64, Vitals] {
	return a.vitals.between(from, to)
}

// MountsBetween is VitalsBetween for what the actor rides.
func (a *Actor) MountsBetween(from, to int64) iter.Seq2[int64, *Actor] {
	return a.past().mount.between(from, to)
}

// MovesBetween lists one time, and those up to another at which the player arrives or departs.
func (p *Player) MovesBetween(from, to int64) []int64 {
	times := []int64{from}
	for _, stay := range p.Stays {
		times = append(times, stay.Time)
	}
	for _, departure := range p.departures {
		times = append(times, departure.time)
	}
	slices.Sort(times)
	return slices.DeleteFunc(slices.Compact(times), func(time int64) bool { return time < from || time > to })
}

// SpokeBetween lists when the actor said a line, from one time up to and including another.
func (a *Actor) SpokeBetween(from, to int64) (times []int64) {
	for time := range a.past().speech.between(from-1, to) {
		if time >= from {
			times = append(times, time)
		}
	}
	return times
}
