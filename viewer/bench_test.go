package viewer_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
)

func BenchmarkOpenAMillionRecordsNatively(b *testing.B) { benchmarkOpening(b, 1_000_000) }

// Ten million records are 1 GB. Run it alone, since the heap's figure is the most that the process has had.
func BenchmarkOpenManyRecordsNatively(b *testing.B) {
	records, err := strconv.Atoi(os.Getenv("BRICKSHARK_BENCH_RECORDS"))
	if err != nil {
		b.Skip("set BRICKSHARK_BENCH_RECORDS to a number")
	}
	benchmarkOpening(b, records)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "memory-MB")
}

func benchmarkOpening(b *testing.B, records int) {
	file := fixtures.Must(os.Create(filepath.Join(b.TempDir(), "large.bundle")))
	defer file.Close()
	fixtures.Must(demo.Write(file, demo.Options{Records: records}))
	size := fixtures.Must(file.Stat()).Size()
	var reading, opening time.Duration
	for b.Loop() {
		runtime.GC() // the round before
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
