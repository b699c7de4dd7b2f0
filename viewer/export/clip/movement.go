package clip

import (
	"cmp"
	"fmt"
	"math"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

const (
	tick        = 10_000      // microseconds
	farthest    = 100_000_000 // hundredths of a unit; the scene shows nothing beyond
	lastTick    = longestClip * 1000 / tick
	maxSteps    = 80_000
	maxLegs     = 4096
	maxZoneName = 400
)

// movement is the players' ways, rounded. Earlier releases made such clips, which are only read.
type movement struct {
	tolerance int
	zoneNames map[uint16]string
	legs      []leg
}

// leg is one player's unbroken stay in one world.
type leg struct {
	player, world int
	zone          uint16
	steps         []step
	stays         int64 // ticks after the last step
	leaves        bool  // and then it is gone
}

type step struct {
	time    int64    // ticks from the start of the clip
	place   [3]int64 // hundredths of a unit
	heading uint8    // 256ths of a turn from +z towards +x
	jump    bool
}

// expected is where a coordinate would be at step i if the figure kept its velocity.
func expected(steps []step, i, axis int) int64 {
	if i == 0 {
		return 0
	}
	last := &steps[i-1]
	if i == 1 || last.jump || steps[i].jump {
		return last.place[axis]
	}
	before, now := last.time-steps[i-2].time, steps[i].time-last.time
	if before == 0 || now > 4*before || now > 100 {
		return last.place[axis]
	}
	return last.place[axis] + (last.place[axis]-steps[i-2].place[axis])*now/before
}

func unpackMovement(body []byte, isEstimated bool, games *game.Set) ([]byte, error) {
	animator := animatorOf(games)
	if animator == nil {
		return nil, errNoAnimator
	}
	c := &cursor{rest: body}
	m := &movement{tolerance: int(c.unsigned("tolerance", 1000)), zoneNames: map[uint16]string{}}
	m.legs = make([]leg, c.count("stays", maxLegs))
	if len(m.legs) == 0 {
		c.fail(damaged("it holds no movement"))
	}
	left := min(maxSteps, len(c.rest))
	for i := range m.legs {
		l := &m.legs[i]
		l.player, l.world = int(c.unsigned("player", maxLegs)), int(c.unsigned("world", maxLegs))
		l.zone = uint16(c.unsigned("zone", math.MaxUint16))
		stays := c.unsigned("time", 2*lastTick+1)
		l.stays, l.leaves, l.steps = int64(stays>>1), stays&1 != 0, make([]step, c.count("positions", left))
		left -= len(l.steps)
		if len(l.steps) == 0 {
			c.fail(damaged("it has a stay without a position"))
		}
		if _, named := m.zoneNames[l.zone]; !named {
			m.zoneNames[l.zone] = c.text("zone name", maxZoneName)
		}
	}
	column := func(read func(steps []step, i int, last step)) {
		for _, l := range m.legs {
			var last step
			for i := range l.steps {
				read(l.steps, i, last)
				last = l.steps[i]
			}
		}
	}
	column(func(steps []step, i int, last step) {
		delay := c.unsigned("time", 2*uint64(lastTick-last.time)+1)
		steps[i].time, steps[i].jump = last.time+int64(delay>>1), delay&1 != 0
	})
	for axis := range 3 {
		column(func(steps []step, i int, _ step) {
			place := expected(steps, i, axis) + c.signed("position", 10*farthest)
			if place < -farthest || place > farthest {
				c.fail(damaged("it has an impossible position"))
				return
			}
			steps[i].place[axis] = place
		})
	}
	column(func(steps []step, i int, last step) {
		steps[i].heading = last.heading + uint8(c.signed("heading", 128))
	})
	if err := c.end(); err != nil {
		return nil, err
	}
	metadata := newMetadata(note{MovementOnly: true, ToleranceCm: m.tolerance, Estimated: isEstimated})
	records, err := animator.Animate(m.stays(), metadata)
	if err != nil {
		return nil, err
	}
	sorting.SortStableFunc(records, func(a, b bundle.Record) int { return cmp.Compare(a.Time, b.Time) })
	return write(metadata, records)
}

func playerName(player int) string { return fmt.Sprint("Player ", player+1) }

// stays gives the legs in the scene's units.
func (m *movement) stays() (stays []Stay) {
	for _, l := range m.legs {
		stay := Stay{Player: l.player, World: l.world, PlayerName: playerName(l.player), ZoneName: m.zoneNames[l.zone], Zone: l.zone, Leaves: l.leaves}
		for _, s := range l.steps {
			sin, cos := math.Sincos(float64(int8(s.heading)) * math.Pi / 256)
			stay.Track = append(stay.Track, world3d.Sample{
				Time: epoch + s.time*tick, Jump: s.jump, Rotation: [4]float32{0, float32(sin), 0, float32(cos)},
				Position: [3]float32{float32(s.place[0]) / 100, float32(s.place[1]) / 100, float32(s.place[2]) / 100},
			})
		}
		stay.Until = stay.Track[len(stay.Track)-1].Time + l.stays*tick
		stays = append(stays, stay)
	}
	return stays
}
