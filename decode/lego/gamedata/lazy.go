package gamedata

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"sync"
)

// Lazy is a table that opening a capture does not need. Its JSON is parsed, and its layers are merged, when a row
// is first asked for. The zero value has no rows, nor has one whose JSON turns out to be broken.
type Lazy[V any] struct{ rows func() map[int32]V }

// LazyOf wraps rows, which must not change afterwards.
func LazyOf[V any](rows map[int32]V) Lazy[V] {
	if len(rows) == 0 {
		return Lazy[V]{}
	}
	return Lazy[V]{rows: func() map[int32]V { return rows }}
}

// Rows is the whole table, for reading only.
func (l Lazy[V]) Rows() map[int32]V {
	if l.rows == nil {
		return nil
	}
	return l.rows()
}

// IsZero reports, without parsing, that no file had this table.
func (l Lazy[V]) IsZero() bool { return l.rows == nil }

// MarshalJSON writes the rows as an object.
func (l Lazy[V]) MarshalJSON() ([]byte, error) { return json.Marshal(l.Rows()) }

// UnmarshalJSON only keeps the text.
func (l *Lazy[V]) UnmarshalJSON(text []byte) error {
	if bytes.Equal(text, []byte("null")) {
		return nil
	}
	text = slices.Clone(text)
	l.rows = sync.OnceValue(func() (rows map[int32]V) {
		if json.Unmarshal(text, &rows) != nil {
			return nil
		}
		return rows
	})
	return nil
}

// overlay lays the rows of top over those of l.
func (l *Lazy[V]) overlay(top Lazy[V]) {
	base := *l
	switch {
	case base.rows == nil:
		*l = top
	case top.rows != nil:
		l.rows = sync.OnceValue(func() (rows map[int32]V) {
			overlay(&rows, base.Rows())
			overlay(&rows, top.Rows())
			return rows
		})
	}
}

// Equal compares the rows.
func (l Lazy[V]) Equal(other Lazy[V]) bool { return reflect.DeepEqual(l.Rows(), other.Rows()) }
