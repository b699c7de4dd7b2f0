package viewer_test

import (
	"testing"

	"brickshark/viewer/benchtest"
)

func BenchmarkGoalOutOfOrder(b *testing.B) {
	commands := map[string][]string{"open": {"decode", "--filter", "bytes == 99999999"}, "check": {"check"}}
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, sorted benchtest.Capture) {
		bases := map[string]benchtest.Cost{}
		for name, words := range commands {
			bases[name] = benchtest.Best(b, benchtest.Today(b), sorted.Args(words...)...)
		}
		sorted.EachDisorder(b, func(b *testing.B, moved benchtest.Capture) {
			for _, name := range []string{"open", "check"} {
				b.Run(name, func(b *testing.B) {
					cost := benchtest.Best(b, benchtest.Today(b), moved.Args(commands[name]...)...)
					benchtest.AtMost(b, 3, "sorted", cost.CPU, bases[name].CPU)
				})
			}
		})
	})
}
