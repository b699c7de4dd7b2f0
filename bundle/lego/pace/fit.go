package pace

import (
	"math"
	"slices"
)

// span says how long it took from one packet to a later one.
type span struct {
	from, to int
	seconds  float64
	orLonger bool
}

// rounds is how often the gaps are fitted. Clocks overrule movement, so time that they add goes to all gaps alike at
// first, and only over the rounds to those in which nobody was seen to move.
const rounds = 12

// Times gives each packet's microseconds since the first. They are whole milliseconds, and rise with each packet.
func (e *Estimator) Times() []int64 {
	if len(e.gaps) == 0 {
		return nil
	}
	f := fitter{gaps: slices.Clone(e.gaps)}
	for range rounds {
		f.fit(e.walks)
		f.fit(e.clockings)
	}
	times, seconds := make([]int64, len(f.gaps)), 0.0
	for i := 1; i < len(times); i++ {
		seconds += f.gaps[i]
		times[i] = max(int64(math.Round(seconds*1000))*1000, times[i-1]+1000)
	}
	return times
}

type fitter struct {
	gaps []float64
	sums []float64 // of the gaps before each
	// changes holds, at each gap, how the spans over it differ from those over the one before. So a long span costs no
	// more than a short one.
	changes []demand
}

// demand is what some spans ask of a gap.
type demand struct {
	factors float64 // their sum
	spans   int
}

// fit scales each gap by the mean of what the spans over it ask for.
func (f *fitter) fit(spans []span) {
	if len(spans) == 0 {
		return
	}
	f.sums = append(f.sums[:0], 0)
	for i, gap := range f.gaps {
		f.sums = append(f.sums, f.sums[i]+gap)
	}
	f.changes = append(f.changes[:0], make([]demand, len(f.gaps)+1)...)
	for _, s := range spans {
		factor := s.seconds / (f.sums[s.to+1] - f.sums[s.from+1])
		if s.orLonger && factor <= 1 {
			continue
		}
		first, after := &f.changes[s.from+1], &f.changes[s.to+1]
		first.factors, first.spans = first.factors+factor, first.spans+1
		after.factors, after.spans = after.factors-factor, after.spans-1
	}
	var over demand
	for i := range f.gaps {
		over.factors, over.spans = over.factors+f.changes[i].factors, over.spans+f.changes[i].spans
		if over.spans > 0 {
			f.gaps[i] = min(max(f.gaps[i]*over.factors/float64(over.spans), leastGap), longestClocking)
		}
	}
}
