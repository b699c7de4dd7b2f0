package viewer_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"brickshark/bundle/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
)

func BenchmarkOpenAMillionRecordsNatively(b *testing.B) {
	file := fixtures.Must(os.Create(filepath.Join(b.TempDir(), "million.bundle")))
	defer file.Close()
	fixtures.Must(demo.Write(file, demo.Options{Records: 1_000_000}))
	size := fixtures.Must(file.Stat()).Size()
	var reading, opening time.Duration
	for b.Loop() {
		start := time.Now()
		fixtures.Must(io.CopyBuffer(struct{ io.Writer }{io.Discard}, io.NewSectionReader(file, 0, size), make([]byte, 4<<20)))
		reading += time.Since(start)
		start = time.Now()
		fixtures.Must(viewer.Open(b.Context(), file, size, viewer.Options{}))
		opening += time.Since(start)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size)/1e6, "MB")
	b.ReportMetric(opening.Seconds()*1000/float64(b.N), "open-ms")
	b.ReportMetric(reading.Seconds()*1000/float64(b.N), "read-ms")
}
