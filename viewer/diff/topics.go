package diff

import "cmp"

// Topic is what a difference is about, whichever object has it: a message or a component, and maybe one of its fields.
type Topic struct{ Name, Field string }

// TopicOf is the topic of a path in a packet. component is the one that the path lies in, or "".
func TopicOf(packet, component, path string) Topic {
	return aspect{component, &Field{Path: path}}.topic(packet)
}

func (a aspect) topic(packet string) Topic {
	return Topic{cmp.Or(a.component, packet), anyEntry(a.ownPath())}
}

// EachTopic visits each field that differs and has no excuse. A missing or extra answer has topics without a field.
func (p *Pair) EachTopic(visit func(topic Topic, field *Field)) {
	for _, a := range p.aspects() {
		visit(a.topic(p.packet()), a.field)
	}
}

// IsArrival reports whether the answer brings its object into being.
func (p *Pair) IsArrival() bool { return p.isArrival() }

// Consequences maps each answer about an object that only one side has to that object's arrival.
func (r *Result) Consequences() map[*Pair]*Pair {
	arrivals, found := r.arrivals(), map[*Pair]*Pair{}
	for i := range r.Pairs {
		if pair := &r.Pairs[i]; !pair.Matched() {
			if arrival := arrivals.before(pair); arrival != nil && arrival.Outcome == pair.Outcome {
				found[pair] = arrival
			}
		}
	}
	return found
}
