package property

import (
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Cause is why a model moved.
type Cause uint8

// The causes.
const (
	UnknownCause Cause = iota
	ByBehavior         // it has behaviors, and they were not paused
	ByReset            // it was paused and put back where it was placed, as happens when editing begins
)

func (c Cause) String() string { return [...]string{"", "behavior", "reset"}[c] }

// Act is a player's request that set something off.
type Act struct {
	Moment
	Character int64
}

// A server acts on a request within this time.
const answerTime = 2_000_000

func (a *Act) isRecent(time int64) bool { return a != nil && time-a.Time < answerTime }

// running is what the server has said of a model's behaviors, and who has set them off.
type running struct {
	paused    bool
	usable    wire.Opt[bool] // a behavior waits for a player to use the model
	home      wire.Vec3
	used      *Act // the server has not acted on it yet
	startedBy *Act
	confirmed bool // startedBy made the model unusable, and it still is
	lastStep  int64
}

// use keeps the first of several uses, since that is the one that finds the behavior waiting.
func (r *running) use(act *Act) {
	if (!r.usable.Set || r.usable.Value) && !r.used.isRecent(act.Time) {
		r.used = act
	}
}

func (r *running) observe(time int64, state *replica.ModelData) {
	if state.Changed {
		if state.Pickable {
			r.confirmed = false
		} else if r.usable.Value && r.used.isRecent(time) {
			r.startedBy, r.used, r.confirmed = r.used, nil, true
		}
		r.usable, r.home = wire.Some(state.Pickable), state.Position
	}
	if state.HasBehaviors {
		r.paused = state.Paused
	}
	if r.paused {
		r.used, r.startedBy, r.confirmed = nil, nil, false
	}
}

// starter is the use that a step of the model goes back to, or nil. A behavior may wait for long before it moves, but
// its model is unusable until it has finished.
func (r *running) starter(time int64) *Act {
	wasAtRest := time-r.lastStep >= runPause
	switch {
	case r.confirmed || !wasAtRest:
	case r.used.isRecent(time):
		r.startedBy, r.used = r.used, nil
	default:
		r.startedBy = nil
	}
	r.lastStep = time
	return r.startedBy
}

// explain gives a Moved event its cause.
func (w *world) explain(event *Event) {
	switch model := event.Model; {
	case model.paused && event.Pose.Position == model.home:
		event.Cause = ByReset
		if w.editor.isRecent(event.Time) {
			event.StartedBy = w.editor
		}
	case !model.paused && model.Behaviors.Value > 0:
		event.Cause, event.StartedBy = ByBehavior, model.starter(event.Time)
	}
}

// Start is the request behind a Moved event as an event of its own, which has a doer and a role.
func (e *Event) Start() *Event {
	if e.StartedBy == nil {
		return nil
	}
	return &Event{Moment: e.StartedBy.Moment, Doer: e.StartedBy.Character}
}
