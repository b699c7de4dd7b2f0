package viewer_test

import (
	"os"
	"path/filepath"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
)

// modelsMadeAndRemoved has an owner place each model and pick it up again.
func modelsMadeAndRemoved(b *testing.B, models int) benchtest.Capture {
	s := newScript()
	s.data(owner, "Yard", 1150, 42)
	for n := range int64(models) {
		object, x := 1000+n, float32(n)
		s.answer(owner, x)
		s.meanwhile().construct(owner, object, x)
		s.pickUp(object)
		s.meanwhile().destroy(owner, object)
	}
	file := bundletest.File(nil, s.records)
	c := benchtest.Capture{Path: filepath.Join(b.TempDir(), "models.bundle"), Size: int64(len(file)), Database: fixtures.Path("cdclient.fdb")}
	fixtures.Must(0, os.WriteFile(c.Path, file, 0o600))
	return c
}

func BenchmarkGoalProperty(b *testing.B) {
	few, many := modelsMadeAndRemoved(b, 10_000), modelsMadeAndRemoved(b, 100_000)
	cost := benchtest.Best(b, benchtest.Today(b), many.Args("property")...)
	b.Run("memory", func(b *testing.B) { benchtest.MemoryAtMost(b, 150, cost.Peak, many.Size) })
	b.Run("growth", func(b *testing.B) {
		benchtest.AtMost(b, 12, "a tenth", cost.CPU, benchtest.Best(b, benchtest.Today(b), few.Args("property")...).CPU)
	})
}
