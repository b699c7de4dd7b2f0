package search

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Window is how far after a packet an answer still follows it.
type Window struct {
	Time time.Duration
	// Packets counts those of the connection. It holds in place of Time if that is 0, or if a capture's times are invented.
	Packets int
}

// Answers sums up what servers sent after the hits of one or more captures. The zero value is ready.
type Answers struct {
	Hits     int
	Others   int // the requests that are no hit
	Captures int // those with a hit
	Untimed  int // of Captures, those where the window was counted in packets

	byName map[string]*Answer
}

// Answer is the packets of one name that followed hits.
type Answer struct {
	Name           string   `json:"name"`
	Followed       int      `json:"followed"` // hits that had at least one
	OthersFollowed int      `json:"othersFollowed"`
	Captures       int      `json:"captures"`
	Least          int      `json:"least"` // packets after one of those hits
	Most           int      `json:"most"`
	Seconds        *float64 `json:"seconds"` // the median wait for the first; nil without true times
	File           string   `json:"file"`    // with Index, one that followed
	Index          int      `json:"i"`

	waits []int64
}

// step is a packet on a connection, with its place there: a time, or a count of packets.
type step struct {
	record int
	place  int64
}

type lane struct {
	hits, others []step
	answers      map[int][]step // by kind
	length       int64
	last         int // record
	peer         bundle.Peer
}

// Summarise finds what followed the hits of one capture.
func Summarise(file string, x *index.Index, roles []Role, window Window) *Answers {
	all := &Answers{byName: map[string]*Answer{}}
	if !slices.Contains(roles, Hit) {
		return all
	}
	all.Captures = 1
	reach, byTime := window.Time.Microseconds(), window.Time > 0 && !x.HasInventedTimes()
	if !byTime {
		reach, all.Untimed = int64(window.Packets), 1
	}
	for _, l := range lanes(x, roles, byTime) {
		all.Hits += len(l.hits)
		all.Others += len(l.others)
		for kind, answers := range l.answers {
			name := x.Kinds()[kind].Name
			if all.byName[name] == nil {
				all.byName[name] = &Answer{Name: name, File: file}
			}
			all.byName[name].follow(x, l, answers, reach)
		}
	}
	return all
}

// lanes sorts the records by connection. A broadcast is in each that is open to its world, but for the one that it names.
func lanes(x *index.Index, roles []Role, byTime bool) (all []*lane) {
	byConnection := map[int]*lane{}
	for i := range x.Len() {
		if byConnection[x.Connection(i)] == nil {
			byConnection[x.Connection(i)] = &lane{answers: map[int][]step{}}
			all = append(all, byConnection[x.Connection(i)])
		}
		byConnection[x.Connection(i)].last = i
	}
	next := func(l *lane, i int) step {
		l.length++
		if byTime {
			return step{i, x.Time(i)}
		}
		return step{i, l.length}
	}
	open := map[world3d.WorldID]map[*lane]bool{}
	for i, role := range roles {
		header, own, kind := x.Routes()[x.RouteOf(i)].Record(), byConnection[x.Connection(i)], x.KindOf(i)
		world, at := game.WorldOf(&header), next(own, i)
		if role == Hit {
			own.hits = append(own.hits, at)
		}
		switch {
		case header.FromClient():
			if role != Hit {
				own.others = append(own.others, at)
			}
			if open[world] == nil {
				open[world] = map[*lane]bool{}
			}
			open[world][own], own.peer = true, header.Peer
		case header.Direction != bundle.Sent || header.Flags&(bundle.Gap|bundle.MasterLink) != 0:
		case header.Flags&bundle.Broadcast == 0:
			own.answers[kind] = append(own.answers[kind], at)
		default:
			maps.DeleteFunc(open[world], func(l *lane, _ bool) bool { return l.last < i })
			for l := range open[world] {
				if l.peer != header.Peer || l.peer == 0 {
					l.answers[kind] = append(l.answers[kind], next(l, i))
				}
			}
		}
	}
	return all
}

// between is the requests that an answer is the first of its kind to follow.
func between(requests []step, previous int, answer step, reach int64) []step {
	from := sort.Search(len(requests), func(n int) bool { return requests[n].record >= previous && requests[n].place+reach >= answer.place })
	to := sort.Search(len(requests), func(n int) bool { return requests[n].record >= answer.record })
	return requests[min(from, to):to]
}

func (a *Answer) follow(x *index.Index, l *lane, answers []step, reach int64) {
	previous := -1
	for n, answer := range answers {
		a.OthersFollowed += len(between(l.others, previous, answer, reach))
		for _, hit := range between(l.hits, previous, answer, reach) {
			count := sort.Search(len(answers), func(k int) bool { return answers[k].place > hit.place+reach }) - n
			a.add(&Answer{Followed: 1, Least: count, Most: count, File: a.File, Index: answer.record})
			a.Captures = 1
			if !x.HasInventedTimes() {
				a.waits = append(a.waits, x.Time(answer.record)-x.Time(hit.record))
			}
		}
		previous = answer.record
	}
}

func (a *Answer) add(other *Answer) {
	a.OthersFollowed += other.OthersFollowed
	if other.Followed == 0 {
		return
	}
	if a.Followed == 0 {
		a.Least, a.File, a.Index = other.Least, other.File, other.Index
	}
	a.Followed += other.Followed
	a.Captures += other.Captures
	a.Least, a.Most = min(a.Least, other.Least), max(a.Most, other.Most)
	a.waits = append(a.waits, other.waits...)
}

// Add takes in another capture's answers.
func (all *Answers) Add(other *Answers) {
	if all.byName == nil {
		all.byName = map[string]*Answer{}
	}
	all.Hits += other.Hits
	all.Others += other.Others
	all.Captures += other.Captures
	all.Untimed += other.Untimed
	for name, answer := range other.byName {
		if all.byName[name] == nil {
			all.byName[name] = &Answer{Name: name}
		}
		all.byName[name].add(answer)
	}
}

// List gives what followed any hit. First comes what follows hits most, and other requests least.
func (all *Answers) List() (list []Answer) {
	for _, answer := range all.byName {
		if len(answer.waits) > 0 {
			slices.Sort(answer.waits)
			answer.Seconds = new(float64(answer.waits[len(answer.waits)/2]) / 1e6)
		}
		if answer.Followed > 0 {
			list = append(list, *answer)
		}
	}
	lead := func(a *Answer) float64 {
		return float64(a.Followed)/float64(all.Hits) - float64(a.OthersFollowed)/float64(max(all.Others, 1))
	}
	slices.SortFunc(list, func(a, b Answer) int { return cmp.Or(cmp.Compare(lead(&b), lead(&a)), cmp.Compare(a.Name, b.Name)) })
	return list
}
