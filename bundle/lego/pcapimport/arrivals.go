package pcapimport

import (
	"cmp"
	"slices"

	"brickshark/decode/lego/raknet"
)

// arrivals is which ordered messages of one direction the pcap has whole. With that, a later pass knows at once
// whether a missing one is worth waiting for.
type arrivals struct {
	runs  map[uint8][]raknet.Range // of indexes, by channel, in order
	parts map[position]map[uint32]bool
}

type position struct {
	channel uint8
	index   uint32
}

func (a *arrivals) add(f raknet.Frame) {
	if f.Reliability != raknet.ReliableOrdered {
		return
	}
	if a.runs == nil {
		a.runs, a.parts = map[uint8][]raknet.Range{}, map[position]map[uint32]bool{}
	}
	runs := a.runs[f.Channel]
	at := runFrom(runs, f.Index)
	if at < len(runs) && runs[at].First <= f.Index || !a.completes(f) {
		return
	}
	if at > 0 && runs[at-1].Last+1 == f.Index {
		at--
		runs[at].Last = f.Index
	} else {
		runs = slices.Insert(runs, at, raknet.Range{First: f.Index, Last: f.Index})
	}
	if at+1 < len(runs) && runs[at+1].First == f.Index+1 {
		runs[at].Last = runs[at+1].Last
		runs = slices.Delete(runs, at+1, at+2)
	}
	a.runs[f.Channel] = runs
}

// runFrom is the place of the first run that does not end before an index.
func runFrom(runs []raknet.Range, index uint32) int {
	at, _ := slices.BinarySearchFunc(runs, index, func(r raknet.Range, index uint32) int { return cmp.Compare(r.Last, index) })
	return at
}

func (a *arrivals) completes(f raknet.Frame) bool {
	if f.Split.Count == 0 {
		return true
	}
	at := position{f.Channel, f.Index}
	if a.parts[at] == nil {
		a.parts[at] = map[uint32]bool{}
	}
	a.parts[at][f.Split.Index] = true
	if uint32(len(a.parts[at])) < f.Split.Count {
		return false
	}
	delete(a.parts, at)
	return true
}

// next is the first message from an index on that the pcap has.
func (a *arrivals) next(channel uint8, from uint32) (index uint32, found bool) {
	runs := a.runs[channel]
	if at := runFrom(runs, from); at < len(runs) {
		return max(runs[at].First, from), true
	}
	return 0, false
}

// unfinished counts the split messages that lack a part, and that no whole message follows.
func (a *arrivals) unfinished() (count int) {
	for at := range a.parts {
		if _, followed := a.next(at.channel, at.index); !followed {
			count++
		}
	}
	return count
}
