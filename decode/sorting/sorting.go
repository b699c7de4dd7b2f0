// Package sorting has the sorts of package slices, with one copy of their code for all element types.
//
// Package slices is compiled anew for each type of struct that it sorts, which adds about 3 KB to what a browser
// downloads. These give the same order, more slowly. Use slices for numbers, strings and pointers, which share their
// copies, and where a profile shows the sort.
package sorting

import (
	"iter"
	"slices"
	"sort"
)

// SortFunc is [slices.SortFunc].
func SortFunc[E any](list []E, compare func(a, b E) int) {
	sort.Slice(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}

// SortStableFunc is [slices.SortStableFunc].
func SortStableFunc[E any](list []E, compare func(a, b E) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}

// SortedFunc is [slices.SortedFunc].
func SortedFunc[E any](values iter.Seq[E], compare func(a, b E) int) []E {
	list := slices.Collect(values)
	SortFunc(list, compare)
	return list
}

// SortedStableFunc is [slices.SortedStableFunc].
func SortedStableFunc[E any](values iter.Seq[E], compare func(a, b E) int) []E {
	list := slices.Collect(values)
	SortStableFunc(list, compare)
	return list
}
