package diff

import (
	"cmp"
	"slices"
)

// Summary groups the differences of one or more comparisons by cause. The zero value is ready.
type Summary struct {
	Tally
	comparisons int
	groups      map[groupKey]*group
	order       []*group
	asides      map[Aside]int
	lotLabels   map[int32]string
}

type groupKey struct {
	kind     Outcome
	name     string
	family   string // the name without its LOT
	accepted bool
}

// group is a cause, or a part of one.
type group struct {
	groupKey
	count        int
	consequences int // later answers about objects that only one side has
	lots         map[int32]int
	fields       map[string]*fieldGroup
	fieldOrder   []*fieldGroup
	example      example
	details      string
	pairs        []int // of the latest comparison
}

type fieldGroup struct {
	path     string
	count    int
	example  example
	lastPair *Pair
}

func (s *Summary) group(key groupKey) *group {
	if s.groups[key] == nil {
		s.groups[key] = &group{groupKey: key, lots: map[int32]int{}, fields: map[string]*fieldGroup{}}
		s.order = append(s.order, s.groups[key])
	}
	return s.groups[key]
}

// field makes its example only when the field is new.
func (g *group) field(path string, makeExample func() example) *fieldGroup {
	path = anyEntry(path)
	if g.fields[path] == nil {
		g.fields[path] = &fieldGroup{path: path, example: makeExample()}
		g.fieldOrder = append(g.fieldOrder, g.fields[path])
	}
	return g.fields[path]
}

// Add takes the comparison of a capture, after its differences were accepted and while its files are open.
func (s *Summary) Add(capture string, r *Result) {
	if s.groups == nil {
		s.groups, s.asides, s.lotLabels = map[groupKey]*group{}, map[Aside]int{}, map[int32]string{}
	}
	s.comparisons++
	for _, g := range s.order {
		g.pairs = nil
		for _, field := range g.fieldOrder {
			field.lastPair = nil
		}
	}
	s.add(identical, r.matches.list.Len())
	arrivals := r.arrivals()
	for n := range r.Pairs {
		pair := &r.Pairs[n]
		standing := pair.standing()
		s.add(standing, 1)
		switch standing {
		case identical:
		case excused, unreplayable:
			s.asides[pair.aside()]++
		default:
			if arrival := arrivals.before(pair); arrival != nil && arrival.Outcome == pair.Outcome && arrival.standing() == standing {
				g := s.group(arrival.groupKey(aspect{}, arrival.Accepted))
				g.consequences++
				g.pairs = append(g.pairs, n)
			} else {
				s.addPair(capture, r, n)
			}
		}
	}
	for i := range r.Findings {
		s.addFinding(capture, r, &r.Findings[i])
	}
}

func (p *Pair) groupKey(a aspect, accepted bool) groupKey {
	name := cmp.Or(a.component, p.packet())
	if p.isArrival() && p.Outcome != Differing {
		return groupKey{p.Outcome, p.Name, name, accepted}
	}
	return groupKey{p.Outcome, name, name, accepted}
}

func (s *Summary) addPair(capture string, r *Result, n int) {
	pair := &r.Pairs[n]
	for k, a := range pair.aspects() {
		g := s.group(pair.groupKey(a, pair.Accepted || k < len(pair.acceptedAspects) && pair.acceptedAspects[k]))
		if g.count == 0 && a.field == nil {
			g.example = example{capture, r.place(pair), r.absence(pair)}
		}
		if len(g.pairs) == 0 || g.pairs[len(g.pairs)-1] != n {
			g.pairs = append(g.pairs, n)
			s.count(g, r, pair.LOT, 1)
		}
		if a.field == nil {
			continue
		}
		field := g.field(a.ownPath(), func() example { return example{capture, r.place(pair), a.change()} })
		if field.lastPair != pair {
			field.count++
			field.lastPair = pair
		}
	}
}

func (s *Summary) addFinding(capture string, r *Result, finding *Finding) {
	if finding.Accepted {
		s.add(acceptedDifference, finding.cases())
	} else {
		s.add(failing, finding.cases())
	}
	g, shown := s.group(groupKey{finding.Kind, finding.Name, finding.Name, finding.Accepted}), example{capture: capture, what: finding.Text}
	if finding.At != nil {
		shown.place = r.place(finding.At)
	}
	if g.count == 0 {
		g.example, g.details = shown, finding.Details
	}
	s.count(g, r, finding.LOT, finding.cases())
	for _, path := range finding.Fields {
		g.field(path, func() example { return shown }).count += finding.cases()
	}
}

func (s *Summary) count(g *group, r *Result, lot int32, count int) {
	g.count += count
	if lot == 0 {
		return
	}
	g.lots[lot] += count
	if x := r.Sides[Recorded]; s.lotLabels[lot] == "" || x != nil && x.Names().Templates[lot] != "" {
		s.lotLabels[lot] = lotLabel(x, lot)
	}
}

// isArrival reports whether the answer brings its object into being. Those are named with their LOT.
func (p *Pair) isArrival() bool { return p.packet() != p.Name }

type sighting struct {
	side              Side
	character, object int64
}

// arrivals are the answers that brought each object to each player, in order. One that is on both sides is listed twice.
type arrivals map[sighting][]*Pair

func (p *Pair) record(side Side) int { return [2]int{p.Recorded, p.Replayed}[side] }

// arrivals has only the objects that a missing or extra answer is about.
func (r *Result) arrivals() arrivals {
	all := arrivals{}
	for i := range r.Pairs {
		if pair := &r.Pairs[i]; !pair.Matched() && pair.Outcome != Differing {
			side, _ := pair.Shown()
			all[sighting{side, pair.Character, pair.Object}] = nil
		}
	}
	add := func(key sighting, pair *Pair) {
		list, isWanted := all[key]
		if !isWanted {
			return
		}
		if pair.Outcome == Same {
			kept := *pair
			pair = &kept
		}
		all[key] = append(list, pair)
	}
	for pair := range r.All() {
		if !pair.isArrival() {
			continue
		}
		shown, _ := pair.Shown()
		add(sighting{shown, pair.Character, pair.Object}, pair)
		if x := r.Sides[Replayed]; x != nil && shown == Recorded && pair.Replayed >= 0 {
			object, _ := x.About(pair.Replayed)
			add(sighting{Replayed, x.Routes()[x.RouteOf(pair.Replayed)].Character, object}, pair)
		}
	}
	for key, list := range all {
		slices.SortFunc(list, func(p, q *Pair) int { return p.record(key.side) - q.record(key.side) })
	}
	return all
}

// before is the arrival of the object that a missing or extra answer is about, or nil. If that is missing or extra
// too, there is only one thing to fix.
func (all arrivals) before(pair *Pair) *Pair {
	if pair.Outcome == Differing || pair.isArrival() || pair.Object == 0 {
		return nil
	}
	side, record := pair.Shown()
	list := all[sighting{side, pair.Character, pair.Object}]
	n, _ := slices.BinarySearchFunc(list, record, func(p *Pair, record int) int { return p.record(side) - record })
	if n == 0 {
		return nil
	}
	return list[n-1]
}
