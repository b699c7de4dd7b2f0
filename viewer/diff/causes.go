package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickshark/decode/sorting"
	"brickshark/viewer/index"
)

// Cause is the differences that one would fix together: those of one kind in one message or component.
type Cause struct {
	Kind     Outcome  `json:"kind"`
	Name     string   `json:"name"`
	Fields   []string `json:"fields"` // most frequent first, as are the LOTs
	LOTs     []int32  `json:"lots"`
	Count    int      `json:"count"`
	Accepted bool     `json:"accepted"`
	Example  string   `json:"example"`

	ByField []Share `json:"-"`
	ByLOT   []Share `json:"-"`
	Details string  `json:"-"` // a finding's
	Pairs   []int   `json:"-"` // places in the latest Result, in order
}

// Share is the part of a cause that has one field or one LOT.
type Share struct {
	Label   string
	Count   int
	Example string // of a field
}

// ownCause is how many objects of one LOT must be missing or extra to be a cause of their own. Fewer are listed together.
const ownCause = 10

// Causes lists every cause: a crash, then those that fail a gate, then the accepted ones, each most frequent first.
func (s *Summary) Causes() []Cause {
	parts := map[groupKey][]*group{}
	var keys []groupKey
	for _, g := range s.order {
		key := g.groupKey
		if g.count < ownCause {
			key.name = key.family
		}
		if parts[key] == nil {
			keys = append(keys, key)
		}
		parts[key] = append(parts[key], g)
	}
	causes := []Cause{}
	for _, key := range keys {
		causes = append(causes, s.cause(key, parts[key]))
	}
	rank := func(c *Cause) int {
		switch {
		case c.Kind == Crash:
			return 0
		case c.Accepted:
			return 2
		}
		return 1
	}
	sorting.SortStableFunc(causes, func(a, b Cause) int { return cmp.Or(rank(&a)-rank(&b), b.Count-a.Count) })
	return causes
}

func (s *Summary) cause(key groupKey, parts []*group) Cause {
	largest := slices.MaxFunc(parts, func(a, b *group) int { return a.count - b.count })
	c := Cause{
		Kind: key.kind, Name: key.name, Fields: []string{}, LOTs: []int32{}, Accepted: key.accepted,
		Example: largest.example.text(s.comparisons > 1), Details: largest.details,
	}
	lots, consequences := map[int32]int{}, 0
	for _, g := range parts {
		c.Count += g.count
		consequences += g.consequences
		c.Pairs = append(c.Pairs, g.pairs...)
		for lot, count := range g.lots {
			lots[lot] += count
		}
	}
	slices.Sort(c.Pairs)
	for _, lot := range sorting.SortedFunc(maps.Keys(lots), func(a, b int32) int { return cmp.Or(lots[b]-lots[a], cmp.Compare(a, b)) }) {
		c.LOTs, c.ByLOT = append(c.LOTs, lot), append(c.ByLOT, Share{Label: s.lotLabels[lot], Count: lots[lot]})
	}
	// Only missing and extra objects are in several parts, and they have no fields.
	for _, field := range slices.SortedStableFunc(slices.Values(largest.fieldOrder), func(a, b *fieldGroup) int { return b.count - a.count }) {
		c.Fields, c.ByField = append(c.Fields, field.path), append(c.ByField, Share{field.path, field.count, field.example.text(s.comparisons > 1)})
	}
	if len(c.ByField) > 0 {
		c.Example = c.ByField[0].Example
	}
	if consequences > 0 {
		c.Example += fmt.Sprintf("; so are %d later answer(s) about these objects", consequences)
	}
	return c
}

// lotLabel is in the words of a capture's game. x may be nil.
func lotLabel(x *index.Index, lot int32) string {
	if x == nil {
		return fmt.Sprint("LOT ", lot)
	}
	label := fmt.Sprint(x.Game().Terms().Template, " ", lot)
	if name := x.Names().Templates[lot]; name != "" {
		return name + " (" + label + ")"
	}
	return label
}
