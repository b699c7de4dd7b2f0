package diff

import (
	"cmp"

	"brickshark/decode/sorting"
)

// standing is what a pair counts as. Each has one.
type standing int

const (
	identical standing = iota
	excused
	unreplayable
	acceptedDifference
	failing
)

func (p *Pair) standing() standing {
	switch {
	case p.Outcome == Same:
		return identical
	case p.Excused():
		return excused
	case p.Unreplayable != "":
		return unreplayable
	case p.Accepted:
		return acceptedDifference
	}
	return failing
}

// Tally counts each answer once. The last two count findings too.
type Tally struct {
	Identical    int `json:"identical"`
	Excused      int `json:"excused"`
	Unreplayable int `json:"unreplayable"`
	Accepted     int `json:"accepted"`
	Unaccepted   int `json:"unaccepted"`
}

func (t *Tally) add(s standing, count int) {
	*[]*int{&t.Identical, &t.Excused, &t.Unreplayable, &t.Accepted, &t.Unaccepted}[s] += count
}

// Aside is the answers of one name that are no cause for one reason.
type Aside struct {
	Kind   string `json:"kind"` // "excused" or "unreplayable"
	Reason string `json:"reason"`
	Name   string `json:"name"`
	Count  int    `json:"count"`
}

// aside is for a pair that is excused or unreplayable. It has no Count.
func (p *Pair) aside() Aside {
	switch {
	case !p.Excused():
		return Aside{Kind: "unreplayable", Reason: p.Unreplayable, Name: p.packet()}
	case p.Excuse == "" && len(p.Fields) > 0:
		return Aside{Kind: "excused", Reason: p.Fields[0].Excuse, Name: p.packet()}
	}
	return Aside{Kind: "excused", Reason: cmp.Or(p.Excuse, string(Equivalent)), Name: p.packet()}
}

func (p *Pair) packet() string { return cmp.Or(p.Packet, p.Name) }

// SetAside lists what was excused or is unreplayable, most frequent first.
func (s *Summary) SetAside() []Aside {
	list := []Aside{}
	for aside, count := range s.asides {
		aside.Count = count
		list = append(list, aside)
	}
	sorting.SortFunc(list, func(a, b Aside) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Name, b.Name))
	})
	return list
}
