package transport

// queue is first in, first out. It allocates only to grow, and gives up a large array once it is empty.
type queue[T any] struct {
	slots []T
	head  int
}

func (q *queue[T]) items() []T { return q.slots[q.head:] }
func (q *queue[T]) len() int   { return len(q.slots) - q.head }

func (q *queue[T]) push(item T) {
	if len(q.slots) == cap(q.slots) && q.head > len(q.slots)/2 {
		kept := copy(q.slots, q.items())
		clear(q.slots[kept:])
		q.slots, q.head = q.slots[:kept], 0
	}
	q.slots = append(q.slots, item)
}

func (q *queue[T]) pop() T {
	var zero T
	item := q.slots[q.head]
	q.slots[q.head] = zero
	q.head++
	if q.len() == 0 {
		q.slots, q.head = q.slots[:0], 0
		if cap(q.slots) > 256 {
			q.slots = nil
		}
	}
	return item
}
