package clip

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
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

// movement is the players' ways, rounded.
type movement struct {
	tolerance int
	zoneNames map[uint16]string
	legs      []leg
	players   []*world3d.Player // the source's, by leg.player; only when packing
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

func withFlag(value int64, flag bool) uint64 {
	if flag {
		return uint64(value)<<1 | 1
	}
	return uint64(value) << 1
}

func (m *movement) pack() []byte {
	body, named := appendUnsigned(nil, uint64(m.tolerance), uint64(len(m.legs))), map[uint16]bool{}
	var times, headings []byte
	var places [3][]byte
	for _, l := range m.legs {
		body = appendUnsigned(body, uint64(l.player), uint64(l.world), uint64(l.zone), withFlag(l.stays, l.leaves), uint64(len(l.steps)))
		if !named[l.zone] {
			body, named[l.zone] = appendText(body, m.zoneNames[l.zone]), true
		}
		var last step
		for i, s := range l.steps {
			times = appendUnsigned(times, withFlag(s.time-last.time, s.jump))
			for axis := range places {
				places[axis] = binary.AppendVarint(places[axis], s.place[axis]-expected(l.steps, i, axis))
			}
			headings, last = binary.AppendVarint(headings, int64(int8(s.heading-last.heading))), s
		}
	}
	return slices.Concat(body, times, places[0], places[1], places[2], headings)
}

func unpackMovement(body []byte) ([]byte, error) {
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
	return m.bundle()
}

func placeholder(player int) int64 { return scrub.PlaceholderBase + int64(player) + 1 }

// bundle makes up the packets that would show the movement: each leg is a connection that claims positions.
func (m *movement) bundle() (_ []byte, err error) {
	var records []bundle.Record
	var characters []map[string]string
	named, tables := map[int]bool{}, gamedata.New()
	tables.ZoneNames = map[int32]string{}
	for number, l := range m.legs {
		character := placeholder(l.player)
		if !named[l.player] {
			named[l.player], characters = true, append(characters, map[string]string{
				"symbol": fmt.Sprint("char#", l.player+1), "placeholder": fmt.Sprint(character), "name": fmt.Sprint("Player ", l.player+1),
			})
		}
		if name := m.zoneNames[l.zone]; name != "" {
			tables.ZoneNames[int32(l.zone)] = name
		}
		add := func(time int64, direction bundle.Direction, id packet.ID, body wire.Layout) {
			data, bits, failure := wire.Encode(&packet.Packet{ID: id, Object: character, Body: body})
			err, records = cmp.Or(err, failure), append(records, bundle.Record{
				Time: epoch + time*tick, Source: bundle.SourceWorld, Direction: direction, Account: uint32(number + 1),
				Character: character, Zone: l.zone, Instance: uint16(l.world + 1), Bits: uint32(bits), Data: data,
			})
		}
		var update packet.PositionUpdate
		for _, s := range l.steps {
			sin, cos := math.Sincos(float64(int8(s.heading)) * math.Pi / 256)
			update = packet.PositionUpdate{
				Position: wire.Vec3{float32(s.place[0]) / 100, float32(s.place[1]) / 100, float32(s.place[2]) / 100},
				Rotation: wire.Quat{0, float32(sin), 0, float32(cos)}, OnGround: true,
			}
			if s.jump {
				add(s.time, bundle.Sent, packet.MessageID(wire.ToClient, 19), &gamemsg.Teleport{Position: update.Position})
			}
			add(s.time, bundle.Received, packet.IDPositionUpdate, &update)
		}
		if end := l.steps[len(l.steps)-1].time + l.stays; l.leaves {
			add(end, bundle.Received, packet.IDDisconnection, nil)
		} else if l.stays > 0 {
			add(end, bundle.Received, packet.IDPositionUpdate, &update)
		}
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(records, func(a, b bundle.Record) int { return cmp.Compare(a.Time, b.Time) })
	metadata := newMetadata(note{MovementOnly: true, ToleranceCm: m.tolerance}, tables)
	metadata["setup"] = map[string]any{"characters": characters}
	return write(metadata, records)
}
