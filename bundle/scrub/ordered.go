package scrub

// Ordered is a set that numbers its members from 1, in order of arrival.
type Ordered[T comparable] struct {
	Members []T
	Numbers map[T]int
}

// Add returns the member's number.
func (o *Ordered[T]) Add(member T) int {
	if o.Numbers[member] == 0 {
		if o.Numbers == nil {
			o.Numbers = map[T]int{}
		}
		o.Members = append(o.Members, member)
		o.Numbers[member] = len(o.Members)
	}
	return o.Numbers[member]
}
