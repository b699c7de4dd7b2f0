package minecraft

import (
	"slices"

	"brickshark/viewer/game"
)

const (
	// Both sides of the game give up on a connection after this long.
	keepAlivePatience = 30 * second
	// A server that sends more than these without an answer has its oldest ones go unchecked.
	mostKeepAlives = 256
)

// keepAlives is those that a client has yet to answer. It starts anew after a loss.
type keepAlives struct {
	open     []sentKeepAlive
	answered bool // one was answered, so that none from before the capture or a loss is still open
	overdue  bool // one has run out, and none was answered since
}

type sentKeepAlive struct {
	id   int32
	time int64
	step game.Step
	late bool // it has its finding
}

func (a *keepAlives) send(id int32, time int64, step game.Step) {
	a.open = append(a.open[max(len(a.open)-mostKeepAlives+1, 0):], sentKeepAlive{id: id, time: time, step: step})
}

// takeAnswer expects answers in order. The game's client also sends 0 unasked, while it shows its loading screen.
func (k *rules) takeAnswer(c *judged, id int32, step game.Step) {
	a := &c.keepAlives
	n := slices.IndexFunc(a.open, func(sent sentKeepAlive) bool { return sent.id == id })
	if n < 0 {
		if id != 0 && a.answered {
			k.Object(&c.Connection, step, game.Objection{Weight: game.Odd, Rule: "unasked-keep-alive", Why: "the server is not waiting for this ID"})
		}
		return
	}
	for _, skipped := range a.open[:n] {
		if !skipped.late {
			k.objectToSilence(c, skipped, "the client skipped it, and answered a later one")
		}
	}
	a.open, a.answered, a.overdue = a.open[n+1:], true, false
}

// expectAnswers says nothing of a capture that has only the server's side.
func (k *rules) expectAnswers(c *judged, now int64) {
	a := &c.keepAlives
	if len(a.open) > 0 && c.heard && !a.overdue && now-a.open[0].time > keepAlivePatience {
		a.overdue, a.open[0].late = true, true
		k.objectToSilence(c, a.open[0], "the client did not answer it within 30 seconds")
	}
}

func (k *rules) objectToSilence(c *judged, sent sentKeepAlive, why string) {
	k.Object(&c.Connection, sent.step, game.Objection{Weight: game.Odd, Rule: "unanswered-keep-alive", Why: why})
}
