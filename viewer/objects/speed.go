package objects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/wire"
)

// Speed names the value worked out from a player's positions, in world units a second. The velocity that packets
// carry is not used, because a cheating client can say anything there.
const Speed = "speed"

const (
	// Over less time than this, the network's jitter outweighs the movement.
	speedWindow = 250_000
	// A player who stands still sends nothing, so this long a silence is a speed of zero.
	restAfter = 1_000_000
)

// odometer adds up the way since the last speed.
type odometer struct {
	started  bool
	since    int64
	position mgl32.Vec3
	distance float64
}

// measure takes the position that the current packet has just set in a group.
func (h *History) measure(o *odometer, group string) {
	fields := h.groups.child(group)
	position := fields.child("position").value
	if position == nil || position.behind {
		return
	}
	place, _ := position.Changes[len(position.Changes)-1].Value.(wire.Vec3)
	now := h.from.time
	if !o.started {
		*o = odometer{started: true, since: now, position: mgl32.Vec3(place)}
		return
	}
	o.distance += float64(mgl32.Vec3(place).Sub(o.position).Len())
	o.position = mgl32.Vec3(place)
	if now-o.since < speedWindow {
		return
	}
	perSecond := math.Round(o.distance/float64(now-o.since)*1e8) / 100
	o.since, o.distance = now, 0

	speed := h.valueOf(fields.child(Speed), group, Speed)
	speed.Derived = true
	if n := len(speed.Changes); n > 0 && speed.Changes[n-1].Time > now {
		speed.Changes = speed.Changes[:n-1] // the rest that was foreseen did not come
	}
	speed.Changes = append(speed.Changes, Change{now, h.from.record, perSecond}, Change{now + restAfter, h.from.record, 0.0})
}
