// Package stats counts the packets and bytes that a filter selects. The counting needs only the index. It is not
// public API and may change.
package stats

import (
	"cmp"
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/filter"
	"brickshark/viewer/index"
)

// Slices is how many equal stretches of time the traffic is counted in.
const Slices = 100

// Count is packets, and their bytes as stored. A gap is not a packet.
type Count struct {
	Packets int   `json:"packets"`
	Bytes   int64 `json:"bytes"`
}

func (c *Count) add(other Count) { c.Packets, c.Bytes = c.Packets+other.Packets, c.Bytes+other.Bytes }

// Slice is the traffic of one stretch of time.
type Slice struct {
	Count
	First   int     `json:"i"`       // its first record, or -1
	Seconds float64 `json:"seconds"` // when that came, or else when the slice starts
}

// Tally is the counts of one filter over one whole index. It fills a step at a time.
type Tally struct {
	Total   Count
	Traffic [Slices]Slice

	x             *index.Index
	matcher       *filter.Matcher
	next          int
	kinds, routes []group
	objects       []group
	objectNumbers map[object]int // in objects
	namesakes     *namesakes     // nil until objects are listed
}

type group struct {
	Count
	last int // record, by which the group is named
}

func (g *group) add(i int, count Count) {
	g.Count.add(count)
	g.last = max(g.last, i)
}

// New has counted nothing yet. The index must be done. A nil matcher selects everything.
func New(x *index.Index, matcher *filter.Matcher) *Tally {
	t := &Tally{
		x: x, matcher: matcher, objectNumbers: map[object]int{},
		kinds: make([]group, len(x.Kinds())), routes: make([]group, len(x.Routes())),
	}
	for i := range t.Traffic {
		t.Traffic[i] = Slice{First: -1, Seconds: x.Seconds(x.End()) * float64(i) / Slices}
	}
	return t
}

// Done reports whether every record has been looked at.
func (t *Tally) Done() bool { return t.next >= t.x.Len() }

// Progress goes from 0 to 1.
func (t *Tally) Progress() float64 { return float64(t.next) / float64(max(t.x.Len(), 1)) }

// Step counts some more records.
func (t *Tally) Step() error {
	const recordsPerStep = 1024
	to := min(t.next+recordsPerStep, t.x.Len())
	if t.matcher == nil {
		for i := t.next; i < to; i++ {
			t.add(i)
		}
	} else if err := t.matcher.Select(t.next, to, t.add); err != nil {
		return err
	}
	t.next = to
	return nil
}

func (t *Tally) add(i int) {
	x := t.x
	if x.Kinds()[x.KindOf(i)].Gap {
		return
	}
	_, bytes := x.Stored(i)
	count := Count{1, int64(bytes)}
	t.Total.add(count)
	t.kinds[x.KindOf(i)].add(i, count)
	t.routes[x.RouteOf(i)].add(i, count)
	if about, isAbout := t.objectOf(i); isAbout {
		t.groupOf(about).add(i, count)
	}
	seconds := x.Seconds(x.Time(i))
	slice := &t.Traffic[min(int(seconds/max(x.Seconds(x.End()), 1e-6)*Slices), Slices-1)]
	slice.add(count)
	if slice.First < 0 {
		slice.First, slice.Seconds = i, seconds
	}
}

func (t *Tally) groupOf(about object) *group {
	number, isKnown := t.objectNumbers[about]
	if !isKnown {
		number = len(t.objects)
		t.objects, t.objectNumbers[about] = append(t.objects, group{}), number
		if t.namesakes != nil {
			t.namesakes.add(about)
		}
	}
	return &t.objects[number]
}

// Groupings are what Rows can count by.
var Groupings = []string{"name", "direction", "object", "connection"}

// Row is the packets that have one thing in common.
type Row struct {
	Name string `json:"name"`
	Count
	Filter string `json:"filter"`          // narrows a filter to them
	World  string `json:"world,omitempty"` // of an object whose ID is also used in another
}

// Rows is the counts by one of Groupings, the largest in packets or in bytes first. By object, packets that are
// about none are left out. With a limit above 0 only that many rows are returned, of all that there are.
func (t *Tally) Rows(by string, byBytes bool, limit int) (rows []Row, all int) {
	groups := t.groups(by)
	slices.SortFunc(groups, func(a, b termGroup) int {
		packets, bytes := cmp.Compare(b.Packets, a.Packets), cmp.Compare(b.Bytes, a.Bytes)
		if byBytes {
			return cmp.Or(bytes, packets, cmp.Compare(a.term, b.term))
		}
		return cmp.Or(packets, bytes, cmp.Compare(a.term, b.term))
	})
	all = len(groups)
	if limit > 0 {
		groups = groups[:min(limit, all)]
	}
	rows = make([]Row, len(groups))
	for i, g := range groups {
		rows[i] = Row{Name: t.name(by, g.last), Count: g.Count, Filter: g.term}
		if by == "object" {
			rows[i].World = t.worldName(g.last)
		}
	}
	return rows, all
}

type termGroup struct {
	term string
	group
}

// groups merges the counts by the filter term that selects them.
func (t *Tally) groups(by string) []termGroup {
	parts := t.routes
	switch by {
	case "name":
		parts = t.kinds
	case "object":
		parts = t.objects
	}
	groups, numbers := make([]termGroup, 0, len(parts)), make(map[string]int, len(parts))
	for _, part := range parts {
		if part.Packets == 0 {
			continue
		}
		term := t.term(by, part.last)
		if number, isKnown := numbers[term]; isKnown {
			groups[number].add(part.last, part.Count)
		} else {
			numbers[term], groups = len(groups), append(groups, termGroup{term, part})
		}
	}
	return groups
}

func (t *Tally) term(by string, i int) string {
	switch by {
	case "name":
		return "name == " + filter.Quote(t.name(by, i))
	case "object":
		return t.objectTerm(i)
	case "connection":
		return fmt.Sprintf("connection == %d", t.x.Connection(i))
	}
	from, to := t.ends(i)
	return "from == " + filter.Quote(from) + " and to == " + filter.Quote(to)
}

func (t *Tally) ends(i int) (from, to string) {
	header := t.x.Routes()[t.x.RouteOf(i)].Record()
	return header.Ends()
}

func (t *Tally) name(by string, i int) string {
	x := t.x
	from, to := t.ends(i)
	switch by {
	case "name":
		return x.KindAt(i).Name
	case "object":
		return t.objectName(i)
	case "connection":
		if x.Routes()[x.RouteOf(i)].Direction == bundle.Sent {
			from, to = to, from
		}
		if player := x.PlayerOf(i); player != nil {
			from = player.Label()
		}
		return fmt.Sprintf("#%d %s ↔ %s", x.Connection(i), from, to)
	}
	return from + " → " + to
}
