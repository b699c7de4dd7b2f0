package pairing

// likeness is what two things must share to be paired. The zero value pairs with nothing.
type likeness struct {
	numbers [4]uint64
	name    string
}

// match pairs the n-th thing of a likeness on one side with the n-th on the other. It returns those that are left.
func match[T any](sides [2][]T, like func(T) likeness, pair func(recorded, replayed T)) (left [2][]T) {
	waiting, taken := map[likeness][]int{}, make([]bool, len(sides[replayed]))
	for n, thing := range sides[replayed] {
		if key := like(thing); key != (likeness{}) {
			waiting[key] = append(waiting[key], n)
		}
	}
	for _, thing := range sides[recorded] {
		key := like(thing)
		if queue := waiting[key]; len(queue) > 0 {
			waiting[key], taken[queue[0]] = queue[1:], true
			pair(thing, sides[replayed][queue[0]])
		} else {
			left[recorded] = append(left[recorded], thing)
		}
	}
	for n, thing := range sides[replayed] {
		if !taken[n] {
			left[replayed] = append(left[replayed], thing)
		}
	}
	return left
}

func numbers(a, b, c uint64) likeness { return likeness{numbers: [4]uint64{1, a, b, c}} }

func (l likeness) named(name string) likeness {
	l.name = name
	return l
}
