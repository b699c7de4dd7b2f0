package main

import (
	"testing"

	"brickshark/viewer/benchtest"
)

// The time is what a user waits, with all cores at work.
func BenchmarkCommandLine(b *testing.B) {
	commands := []struct {
		name  string
		words []string
	}{
		{"open", []string{"decode", "--filter", "bytes == 99999999"}},
		{"field-text", []string{"decode", "--filter", `fields contains "nowhere to be found"`}},
		{"check", []string{"check"}},
		{"decode-json", []string{"decode", "--json"}},
	}
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, capture benchtest.Capture) {
		for _, command := range commands {
			b.Run(command.name, func(b *testing.B) {
				cost := benchtest.Run(b, benchtest.Today(b), capture.Args(command.words...)...)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(cost.Wall.Seconds(), "elapsed-s")
				b.ReportMetric(float64(cost.Peak)/1e6, "memory-MB")
				b.ReportMetric(float64(capture.Size)/1e6, "file-MB")
			})
		}
	})
}
