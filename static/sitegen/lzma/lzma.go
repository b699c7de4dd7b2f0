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
	resumed int32 // if not 0, by is followed by a literal and then a copy of this length from the same distance
	history history
}

// origin is how far back the way came from.
func (a *arrival) origin() int { return int(a.by.length + a.resumed + min(a.resumed, 1)) }

type planner struct {
	coder
	finder      *finder
	arrivals    [horizon + 2*enough]arrival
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
			if here.history = p.arrivals[i-here.origin()].history.after(here.by); here.resumed > 0 {
				here.history = here.history.after(step{1, literal}).after(step{here.resumed, 0})
			}
		}
		if long := p.leave(data, start+i, i); long.length > 0 {
			for skipped := 1; skipped < int(long.length); skipped++ {
				p.finder.add(start + i + skipped)
			}
			p.steps = append(p.steps, long)
			break
		}
	}
	for ; i > 0; i -= p.arrivals[i].origin() {
		if resumed := p.arrivals[i].resumed; resumed > 0 {
			p.steps = append(p.steps, step{resumed, 0}, step{1, literal})
		}
		p.steps = append(p.steps, p.arrivals[i].by)
	}
	return p.steps
}

// leave offers every step from arrival i, unless there is one long enough to return.
func (p *planner) leave(data []byte, at, i int) (long step) {
	here, copies := &p.arrivals[i], p.finder.add(at)
	var repeats [4]int32
	for source, distance := range here.history.distances {
		if earlier := at - 1 - int(distance); earlier >= 0 && data[earlier] == data[at] {
			if repeats[source] = int32(shared(data, earlier, at, 1, longest)); repeats[source] >= enough {
				return step{repeats[source], int32(source)}
			}
		}
	}
	if n := len(copies); n > 0 && copies[n-1].length == enough {
		source := copies[n-1].source
		return step{int32(shared(data, at-1-int(source-fresh), at, enough, longest)), source}
	}
	for source := int32(literal); source < min(repeats[0], 1); source++ {
		p.step(data, at, here.history, step{1, source})
		p.offer(i, step{1, source}, 0, p.spent())
	}
	for source, most := range repeats {
		if whole := (step{most, int32(source)}); most >= shortest {
			p.kind(here.history.state, whole)
			cost := p.spent()
			for length := int32(shortest); length <= most; length++ {
				p.offer(i, step{length, whole.source}, 0, cost+p.lengthCosts[1][length])
			}
			p.offerResumed(data, at, i, whole, cost+p.lengthCosts[1][most])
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
			if p.offer(i, step{length, found.source}, 0, cost+p.lengthCosts[0][length]); length == found.length {
				p.offerResumed(data, at, i, found, cost+p.lengthCosts[0][length])
			}
		}
	}
	return step{}
}

func (p *planner) offer(i int, by step, resumed int32, cost uint32) {
	to := i + int(by.length+resumed+min(resumed, 1))
	for ; p.reached < to; p.reached++ {
		p.arrivals[p.reached+1].cost = math.MaxUint32
	}
	if there := &p.arrivals[to]; p.arrivals[i].cost+cost < there.cost {
		there.cost, there.by, there.resumed = p.arrivals[i].cost+cost, by, resumed
	}
}

// offerResumed looks past the byte that ended a copy, since code often differs from earlier code in one operand.
func (p *planner) offerResumed(data []byte, at, i int, by step, cost uint32) {
	h, at := p.arrivals[i].history.after(by), at+int(by.length)
	rest := step{length: int32(shared(data, at-int(h.distances[0]), at+1, 0, enough-1))}
	if rest.length >= shortest {
		p.step(data, at, h, step{1, literal})
		p.kind(h.after(step{1, literal}).state, rest)
		p.offer(i, by, rest.length, cost+p.spent()+p.lengthCosts[1][rest.length])
	}
}
