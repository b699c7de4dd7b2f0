// Package column is a growing array kept in fixed-size chunks. Growth never copies it, which matters in
// WebAssembly, where the heap never shrinks. It is not public API and may change.
package column

const (
	chunkBits = 14
	chunkSize = 1 << chunkBits
)

// Of holds values by position. The zero value is empty.
type Of[T any] struct {
	chunks []*[chunkSize]T
	length int
}

// Len is the number of values.
func (c *Of[T]) Len() int { return c.length }

// At points to value i. The pointer stays valid as the column grows.
func (c *Of[T]) At(i int) *T { return &c.chunks[i>>chunkBits][i&(chunkSize-1)] }

// Run is the values from i on that lie side by side: at least one, and at most n.
func (c *Of[T]) Run(i, n int) []T {
	rest := c.chunks[i>>chunkBits][i&(chunkSize-1):]
	return rest[:min(n, len(rest))]
}

// Append adds a value at the end.
func (c *Of[T]) Append(value T) {
	if c.length == len(c.chunks)<<chunkBits {
		c.chunks = append(c.chunks, new([chunkSize]T))
	}
	*c.At(c.length) = value
	c.length++
}

// AppendAll adds values at the end.
func (c *Of[T]) AppendAll(values []T) {
	at := c.length
	for c.Grow(len(values)); len(values) > 0; {
		copied := copy(c.Run(at, len(values)), values)
		at, values = at+copied, values[copied:]
	}
}

// Grow adds n zero values at the end.
func (c *Of[T]) Grow(n int) {
	for c.length += n; c.length > len(c.chunks)<<chunkBits; {
		c.chunks = append(c.chunks, new([chunkSize]T))
	}
}
