package pace

import (
	"cmp"
	"math"

	"brickshark/decode/wire"
)

const (
	// reportInterval is how often the game's client tells of its player while that moves or turns, in seconds.
	reportInterval = 0.2
	// Below this many units a second, somebody counts as standing.
	slowest = 1.0
	// A step that seems to take more seconds is a teleport, or hides a detour.
	longestStep = 2.5
	// The cosine of the widest angle between a step and its velocity.
	straight = 0.85
)

// place is one report of where somebody is.
type place struct {
	packet             int
	position, velocity wire.Vec3
	isCarried          bool // by a moving platform, which adds to the way but not to the velocity
}

type walker struct {
	last     place
	isPlaced bool
	lastStep float64 // in seconds; 0 until one is measured
}

// noteStep reports whether the step to a place could be timed.
func (e *Estimator) noteStep(w *walker, to place) (isTimed bool) {
	from, wasPlaced := w.last, w.isPlaced
	w.last, w.isPlaced = to, true
	seconds, isTimed := timeOfStep(from, to)
	if !wasPlaced || !isTimed {
		return false
	}
	w.lastStep = seconds
	e.walks = append(e.walks, span{from: from.packet, to: to.packet, seconds: seconds})
	return true
}

// noteOwnPlace also knows that the client's reports are an interval apart. Others' come relayed, and often bunched.
func (e *Estimator) noteOwnPlace(to place) {
	own := &e.connection.own
	from, wasPlaced := own.last, own.isPlaced
	if !e.noteStep(own, to) && wasPlaced {
		interval := min(cmp.Or(own.lastStep, reportInterval), reportInterval)
		e.walks = append(e.walks, span{from: from.packet, to: to.packet, seconds: interval, orLonger: true})
	}
}

// timeOfStep divides the way by the mean velocity. Height is left out, since a jump turns around between reports.
// Somebody who stood at either end may have stood for any time.
func timeOfStep(from, to place) (seconds float64, isKnown bool) {
	way, before, after := level(to.position)-level(from.position), level(from.velocity), level(to.velocity)
	if from.isCarried || to.isCarried || length(before) < slowest || length(after) < slowest {
		return 0, false
	}
	// The quotient's angle is that between the way and the velocity. Numbers that are none fail each comparison.
	quotient := way / ((before + after) / 2)
	seconds = length(quotient)
	return seconds, seconds > leastGap && seconds < longestStep && real(quotient) > straight*seconds
}

// level is a vector as seen from above.
func level(v wire.Vec3) complex128 { return complex(float64(v[0]), float64(v[2])) }

func length(v complex128) float64 { return math.Hypot(real(v), imag(v)) }
