package main

import (
	"testing"

	"brickshark/viewer/benchtest"
)

// The times include indexing.
func BenchmarkGoalFilter(b *testing.B) {
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, capture benchtest.Capture) {
		indexing := capture.Indexing(b)
		for _, filter := range capture.Filters() {
			b.Run(filter.Name, func(b *testing.B) {
				cost := benchtest.Best(b, benchtest.Today(b), capture.Args("decode", "--filter", filter.Text)...)
				benchtest.AtMost(b, 2, "indexing", cost.CPU, indexing.CPU)
			})
		}
	})
}
