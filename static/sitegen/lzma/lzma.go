// Package lzma writes the .lzma format, in which the engine is a third smaller than gzipped. static/src/lzma.ts reads
// it. Chromium's DecompressionStream has nothing better than gzip, and a static host cannot be relied on for Brotli.
package lzma

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	enough  = 96   // a copy this long is taken without weighing others
	horizon = 2048 // the most bytes that are planned at once
)

// arrival is the cheapest known way to a position.
type arrival struct {
	cost    uint32
	by      step
	history history
}

type planner struct {
	coder
	finder      *finder
	arrivals    [horizon + enough]arrival
	reached     int
	lengthCosts [2][enough]uint32
	steps       []step
}

// Compress makes a file that states its size, and has no end marker.
func Compress(data []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte{literalContextBits}, window)
	header = binary.LittleEndian.AppendUint64(header, uint64(len(data)))
	p := &planner{coder: coder{width: math.MaxUint32, out: append(header, 0)}, finder: &finder{data: data}}
	var h history
	for at, priced := 0, -horizon; at < len(data); {
		if p.pricing = true; at-priced >= horizon {
			priced = at
			p.priceLengths()
		}
		steps := p.plan(data, at, h)
		p.pricing = false
		for _, s := range slices.Backward(steps) {
			p.step(data, at, h, s)
			at, h = at+int(s.length), h.after(s)
		}
	}
	for range 4 {
		p.shift()
	}
	return p.out
}

func (p *planner) priceLengths() {
	for i := range p.lengths {
		for length := int32(shortest); length < enough; length++ {
			p.length(&p.lengths[i], length)
			p.lengthCosts[i][length] = p.spent()
		}
	}
}

// plan finds the cheapest steps, last first, up to a position that no copy spans.
func (p *planner) plan(data []byte, start int, h history) []step {
	p.arrivals[0], p.reached, p.steps = arrival{history: h}, 0, p.steps[:0]
	i := 0
	for ; i == 0 || i < min(p.reached, horizon); i++ {
		if here := &p.arrivals[i]; i > 0 {
			here.history = p.arrivals[i-int(here.by.length)].history.after(here.by)
		}
		if long := p.leave(data, start+i, i); long.length > 0 {
			for skipped := 1; skipped < int(long.length); skipped++ {
				p.finder.add(start + i + skipped)
			}
			p.steps = append(p.steps, long)
			break
		}
	}
	for ; i > 0; i -= int(p.arrivals[i].by.length) {
		p.steps = append(p.steps, p.arrivals[i].by)
	}
	return p.steps
}

// leave offers every step from arrival i, unless there is one long enough to return.
func (p *planner) leave(data []byte, at, i int) (long step) {
	here, copies := p.arrivals[i], p.finder.add(at)
	var repeats [4]int32
	for source, distance := range here.history.distances {
		if earlier := at - 1 - int(distance); earlier >= 0 && data[earlier] == data[at] {
			if repeats[source] = int32(shared(data, earlier, at, 1, longest)); repeats[source] >= enough {
				return step{repeats[source], int32(source)}
			}
		}
	}
	reach := max(1, slices.Max(repeats[:]))
	if len(copies) > 0 {
		last := copies[len(copies)-1]
		if reach = max(reach, last.length); last.length == enough {
			return step{int32(shared(data, at-1-int(last.source-fresh), at, enough, longest)), last.source}
		}
	}
	for ; p.reached < i+int(reach); p.reached++ {
		p.arrivals[p.reached+1].cost = math.MaxUint32
	}
	offer := func(s step, cost uint32) {
		if there := &p.arrivals[i+int(s.length)]; here.cost+cost < there.cost {
			there.cost, there.by = here.cost+cost, s
		}
	}
	for source := int32(literal); source < min(repeats[0], 1); source++ {
		p.step(data, at, here.history, step{1, source})
		offer(step{1, source}, p.spent())
	}
	for source, most := range repeats {
		if most >= shortest {
			p.kind(here.history.state, step{most, int32(source)})
			for length, cost := int32(shortest), p.spent(); length <= most; length++ {
				offer(step{length, int32(source)}, cost+p.lengthCosts[1][length])
			}
		}
	}
	p.kind(here.history.state, step{shortest, fresh})
	kindCost, length := p.spent(), max(shortest, repeats[0]+1)
	for _, found := range copies {
		for cost := uint32(0); length <= found.length; length++ {
			if cost == 0 || length <= shortest+3 { // longer copies share their distances' odds
				p.distance(uint32(found.source-fresh), length)
				cost = kindCost + p.spent()
			}
			offer(step{length, found.source}, cost+p.lengthCosts[0][length])
		}
	}
	return step{}
}
