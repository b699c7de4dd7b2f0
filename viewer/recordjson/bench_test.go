package recordjson_test

import (
	"testing"

	"brickshark/viewer/benchtest"
)

func BenchmarkGoalDecodeJSON(b *testing.B) {
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, c benchtest.Capture) {
		cost := benchtest.Best(b, benchtest.Today(b), c.Args("decode", "--json")...)
		benchtest.AtMost(b, 6, "indexing", cost.CPU, c.Indexing(b).CPU)
	})
}
