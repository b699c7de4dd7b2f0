package sceneclip

import (
	"math"
	"sync"
)

// mixer codes decisions whose odds depend on many things at once, as a block does on its neighbours. Each context counts
// what followed it, and the logarithms of those odds are added with weights that learn which contexts to trust.
//
// Every figure here is part of the format. All arithmetic is on integers, so that every machine gets the same bits.
type mixer struct {
	*coder
	*curves
	counts  [1 << contextBits]odds // by a hash; contexts that collide share their counts
	weights [questions][maxContexts]int64
}

const (
	contextBits = 18
	maxContexts = 7

	logOne       = 256 // the unit of logarithms
	mostLog      = 10 * logOne
	certain      = 1 << 16 // the unit of chances and of weights
	firstWeight  = certain * 3 / 10
	mostWeight   = certain * 16
	learningRate = 14 // a shift
)

// question is a kind of decision, which has its own weights.
type question uint32

const (
	isOpaque question = iota
	isEmpty
	isAsNeighbour
	bitOfBlock
	questions
)

type curves struct {
	logOfCount [math.MaxUint8 + 1]int64
	chanceOf   [2*mostLog + 1]int64 // of a 1, by the logarithm of its odds plus mostLog
}

var sharedCurves = sync.OnceValue(func() *curves {
	c := &curves{}
	for count := range c.logOfCount {
		c.logOfCount[count] = int64(math.Round(logOne * math.Log(float64(count)+0.4)))
	}
	for i := range c.chanceOf {
		c.chanceOf[i] = int64(math.Round(certain / (1 + math.Exp(float64(mostLog-i)/logOne))))
	}
	return c
})

func newMixer(c *coder) *mixer {
	m := &mixer{coder: c, curves: sharedCurves()}
	for q := range m.weights {
		for i := range m.weights[q] {
			m.weights[q][i] = firstWeight
		}
	}
	return m
}

// ask writes the given answer or reads one, and returns it.
func (m *mixer) ask(q question, answer bool, contexts ...uint32) bool {
	if m.err != nil {
		return false
	}
	var counts [maxContexts]*odds
	var logs [maxContexts]int64
	var sum int64
	weights := &m.weights[q]
	for i, context := range contexts {
		counts[i] = &m.counts[hash(uint32(q), uint32(i), context)>>(32-contextBits)]
		logs[i] = m.logOfCount[counts[i][1]] - m.logOfCount[counts[i][0]]
		sum += weights[i] * logs[i]
	}
	chance := m.chanceOf[max(-mostLog, min(sum/certain, mostLog))+mostLog]
	var bit uint64
	if answer {
		bit = 1
	}
	bit = m.decide(uint64(certain-chance), certain, bit)
	surprise := int64(bit)*certain - chance
	for i := range contexts {
		counts[i].count(bit)
		weights[i] = max(-mostWeight, min(weights[i]+surprise*logs[i]/(1<<learningRate), mostWeight))
	}
	return bit == 1
}

func hash(values ...uint32) (h uint32) {
	for _, value := range values {
		h = (h ^ h>>15 + value + 1) * 0x9E3779B1
	}
	return h
}
