// Package effects finds the casts and hits in a stretch of time. They are read from the packets when they are asked
// for, so opening a capture costs nothing more. It is not public API and may change.
package effects

import (
	"cmp"
	"math"
	"slices"

	"brickshark/decode/sorting"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Reader is a game.Game whose packets tell of casts and hits.
type Reader interface {
	// ReadEffects goes through a world's records from first up to but not including end, in order.
	ReadEffects(x *index.Index, world *world3d.World, first, end int) []Report
}

// Report is what one record tells.
type Report struct {
	Time int64
	// Key is comparable, and the same for a client's message and each of its echoes.
	Key     any
	Source  Source
	Effects []world3d.Effect // without their times
}

// Source is one direction of one connection.
type Source struct {
	Connection int
	FromClient bool
}

const (
	// Packets are read, and what they tell is kept, in blocks of this much time.
	blockTime = 250_000
	// All copies of a report pass within this time.
	echoTime = 2_000_000
	// A hit and the change of health that it causes are at most this far apart.
	causeTime = 750_000
	// No more blocks than this are kept beyond those of the latest question.
	spareBlocks = 200
)

// Between is all of a world's effects from one time up to but not including another. The caller must not change them.
func Between(x *index.Index, world *world3d.World, from, to int64) world3d.Effects {
	effects, _ := new(Finder).Between(x, world, from, to, math.MaxInt)
	return effects
}

// Finder keeps what it has read, for questions about nearly the same time.
type Finder struct {
	world  *world3d.World
	blocks map[int64]block
}

type block struct {
	first, end int // records; a growing capture changes them
	reports    []Report
}

// Between stops reading once it has had that many new reports. It then gives no effects that the rest could change,
// and must be asked again.
func (f *Finder) Between(x *index.Index, world *world3d.World, from, to int64, budget int) (_ world3d.Effects, complete bool) {
	// No effect lies outside the capture, and within it the margins cannot overflow.
	from, to = max(from, x.Start()), min(to, x.End()+1)
	told := world.Effects
	if reader, is := x.Game().(Reader); is && from < to {
		reports, complete := f.reports(x, reader, world, from-causeTime-echoTime, to+causeTime, budget)
		if !complete {
			return nil, false
		}
		if read := once(reports); len(read) > 0 {
			told = sorted(append(read, told.Between(from-causeTime, to+causeTime)...))
		}
	}
	var changes world3d.Effects
	for _, actor := range world.Actors {
		changes = actor.AppendChangesOfHealth(changes, from, to)
	}
	causes := causesIn(told.Between(from-causeTime, to+causeTime))
	changes = slices.DeleteFunc(changes, func(change world3d.Effect) bool { return !isNews(&change, causes) })
	return sorted(append(changes, told.Between(from, to)...)), true
}

func sorted(effects world3d.Effects) world3d.Effects {
	sorting.SortStableFunc(effects, func(a, b world3d.Effect) int { return cmp.Compare(a.Time, b.Time) })
	return effects
}

func (f *Finder) reports(x *index.Index, reader Reader, world *world3d.World, from, to int64, budget int) (_ []Report, complete bool) {
	firstBlock, lastBlock := max(from-x.Start(), 0)/blockTime, (to-x.Start())/blockTime
	if f.world != world || int64(len(f.blocks)) > lastBlock-firstBlock+spareBlocks {
		f.world, f.blocks = world, map[int64]block{}
	}
	var reports []Report
	first := x.Search(x.Start() + firstBlock*blockTime)
	for number := firstBlock; number <= lastBlock && first < x.Len(); number++ {
		end := x.Search(x.Start() + (number+1)*blockTime)
		if end <= first {
			// Skips a long silence in one step.
			number = max(number, (x.Time(first)-x.Start())/blockTime-1)
			continue
		}
		kept := f.blocks[number]
		if kept.first != first || kept.end != end {
			if budget <= 0 {
				return nil, false
			}
			kept = block{first, end, reader.ReadEffects(x, world, first, end)}
			f.blocks[number], budget = kept, budget-len(kept.reports)
		}
		reports, first = append(reports, kept.reports...), end
	}
	return reports, true
}

// once leaves out the copies. The same report from the same source again is no copy, but happened again.
func once(reports []Report) (effects world3d.Effects) {
	type original struct {
		time   int64
		source Source
	}
	originals := map[any]original{}
	for i := range reports {
		report := &reports[i]
		if first, seen := originals[report.Key]; seen && first.source != report.Source && report.Time-first.time <= echoTime {
			continue
		}
		originals[report.Key] = original{report.Time, report.Source}
		for _, effect := range report.Effects {
			effect.Time = report.Time
			effects = append(effects, effect)
		}
	}
	return effects
}

// cause is what an effect does to an actor's health.
type cause struct {
	actor *world3d.Actor
	kind  world3d.EffectKind
}

func causesIn(told world3d.Effects) map[cause]world3d.Effects {
	causes := map[cause]world3d.Effects{}
	for _, effect := range told {
		key := cause{effect.Actor, effect.Kind}
		if effect.Kind == world3d.Hit {
			key.kind = world3d.Hurt
		}
		causes[key] = append(causes[key], effect)
	}
	return causes
}

// isNews is false for a change of health that an effect already tells, and for the mending of things.
func isNews(change *world3d.Effect, causes map[cause]world3d.Effects) bool {
	if change.Kind == world3d.Healed && change.Actor.Kind > world3d.KindPet {
		return false
	}
	return len(causes[cause{change.Actor, change.Kind}].Between(change.Time-causeTime, change.Time+causeTime)) == 0
}
