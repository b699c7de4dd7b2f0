package benchtest

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"brickshark/decode/fixtures"
)

// AtMost reports that something took so many times as long as a base, such as "indexing", and should take no more than goal times.
func AtMost(b *testing.B, goal float64, base string, took, baseTook time.Duration) {
	ratio := float64(took) / float64(baseTook)
	b.ReportMetric(ratio, "x-"+strings.ReplaceAll(base, " ", "-"))
	report(b, ratio <= goal, fmt.Sprintf("%.2fx %s", ratio, base), fmt.Sprintf("%gx", goal), bothTimes(took, baseTook))
}

// AtLeast reports that something was so many times as fast as another program, and should be at least goal times.
func AtLeast(b *testing.B, goal float64, other string, took, otherTook time.Duration) {
	ratio := float64(otherTook) / float64(took)
	b.ReportMetric(ratio, "x-as-fast")
	report(b, ratio >= goal, fmt.Sprintf("%.2fx as fast as %s", ratio, other), fmt.Sprintf("%gx", goal), bothTimes(took, otherTook))
}

// MemoryAtMost reports a peak, which should be no more than a file's size plus some megabytes.
func MemoryAtMost(b *testing.B, goalMB float64, peak, fileSize int64) {
	if peak == 0 {
		return // the system does not tell
	}
	peakMB, fileMB := float64(peak)/1e6, float64(fileSize)/1e6
	b.ReportMetric(peakMB-fileMB, "MB-above-file")
	report(b, peakMB-fileMB <= goalMB, fmt.Sprintf("the file %+.0f MB", peakMB-fileMB), fmt.Sprintf("%+g MB", goalMB),
		fmt.Sprintf("%.0f MB for %.0f MB", peakMB, fileMB))
}

func bothTimes(took, other time.Duration) string {
	return fmt.Sprintf("%.3g s against %.3g s", took.Seconds(), other.Seconds())
}

// report adds a line to the file in BRICKSHARK_BENCH_TABLE, which `make bench` prints last. Without that, it logs the line.
func report(b *testing.B, isMet bool, figure, goal, measured string) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	verdict := "met"
	if !isMet {
		verdict = "MISSED"
	}
	line := fmt.Sprintf("%-52s %-32s goal %-8s %-7s %s", strings.TrimPrefix(b.Name(), "BenchmarkGoal"), figure, goal, verdict, measured)
	path := os.Getenv("BRICKSHARK_BENCH_TABLE")
	if path == "" {
		b.Log(line)
		return
	}
	table := fixtures.Must(os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	defer table.Close()
	fixtures.Must(fmt.Fprintln(table, line))
}
