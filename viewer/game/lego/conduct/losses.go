package conduct

import (
	"cmp"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// A gap has the time at which the loss was heard of, and servers report about once a second.
const gapDelay = 2 * second

// loss is a place where records are missing.
type loss struct {
	from, to int             // it may lie anywhere between these records
	world    world3d.WorldID // without its clone; zero for any
}

// lossesOf lists the gaps and the damage, by their first record.
func lossesOf(x *index.Index) (losses []loss) {
	for _, gap := range x.Gaps() {
		route := &x.Routes()[x.RouteOf(gap.Index)]
		l := loss{from: x.Search(x.Time(gap.Index) - gapDelay), to: gap.Index}
		// Only a server's own gaps can be trusted to be about it alone.
		if route.Source == bundle.SourceWorld && route.Zone != 0 && route.Peer == 0 {
			l.world = world3d.WorldID{Zone: route.Zone, Instance: route.Instance}
		}
		losses = append(losses, l)
	}
	for _, damage := range x.Damage() {
		if damage.Kind != bundle.StrayTime {
			losses = append(losses, loss{from: damage.Index, to: damage.Index})
		}
	}
	sorting.SortFunc(losses, func(a, b loss) int { return cmp.Compare(a.from, b.from) })
	return losses
}

// reach takes in the losses that may lie before record i.
func (j *judge) reach(i int) {
	for len(j.losses) > 0 && j.losses[0].from <= i {
		l := j.losses[0]
		j.losses, j.lostBy[l.world] = j.losses[1:], max(j.lostBy[l.world], l.to)
	}
}

// lastLoss is the record by which the latest loss in the player's world was over, or none.
func (s *stay) lastLoss() int {
	last := none
	for _, world := range []world3d.WorldID{{}, {Zone: s.world.Zone, Instance: s.world.Instance}} {
		if to, lost := s.lostBy[world]; lost {
			last = max(last, to)
		}
	}
	return last
}
