package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
)

// A job is a command line. IN is the capture, OUT a new path, WHO its first character, and ZIP the capture as a traffic zip.
type job struct {
	name, line string
	isLegoOnly bool
}

var growingJobs = []job{
	{name: "anonymise", line: "anonymise IN OUT"},
	{name: "audit", line: "audit IN", isLegoOnly: true},
	{name: "check", line: "check IN"},
	{name: "connections", line: "connections IN"},
	{name: "decode-json", line: "decode IN --json"},
	{name: "decode-summary", line: "decode IN --summary"},
	{name: "diff", line: "diff IN IN", isLegoOnly: true},
	{name: "events", line: "events IN"},
	{name: "export-all", line: "export IN OUT"},
	{name: "export-filter", line: "export IN OUT --filter bytes>60"},
	{name: "import-live", line: "import-live ZIP OUT --estimate-times", isLegoOnly: true},
	{name: "info", line: "info IN"},
	{name: "objects-list", line: "objects IN"},
	{name: "objects-state", line: "objects IN --id WHO"},
	{name: "packet", line: "packet IN:20"},
	{name: "player", line: "player IN WHO --ledger", isLegoOnly: true},
	{name: "positions", line: "positions IN --zone all"},
	{name: "property", line: "property IN", isLegoOnly: true},
	{name: "search-around", line: "search bytes>200 IN -C 3"},
	{name: "search-answers", line: "search bytes<60 IN --answers"},
	{name: "stats", line: "stats IN"},
	{name: "table-csv", line: "table IN OUT --format csv"},
	{name: "table-jsonl", line: "table IN OUT --format jsonl"},
	{name: "watch", line: "watch IN"},
	{name: "worlds", line: "worlds IN"},
}

var (
	readsNoCapture = []string{"capture", "connect", "demo", "file", "record"}
	keepsRealTime  = []string{"play", "replay", "replay-target"}
)

func TestEveryCommandThatReadsACaptureHasItsGrowthMeasured(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		name := command.Name()
		isMeasured := slices.ContainsFunc(growingJobs, func(j job) bool { return strings.HasPrefix(j.line, name+" ") })
		if !isMeasured && !slices.Contains(readsNoCapture, name) && !slices.Contains(keepsRealTime, name) {
			t.Errorf("%s is not among growingJobs", name)
		}
	}
}

// mostGrowth is how many times as long ten times the records may take.
const mostGrowth = 12

// There are so many jobs that the larger capture has only a fifth of the usual records. The table gets the job that grew most.
func BenchmarkGoalGrowth(b *testing.B) {
	for _, source := range slices.Concat(benchtest.Sources, benchtest.LongSources) {
		b.Run(string(source), func(b *testing.B) {
			small, large := source.Capture(b, benchtest.Records()/50), source.Capture(b, benchtest.Records()/5)
			var worst growth
			for _, j := range growingJobs {
				if j.isLegoOnly && !source.IsLego() {
					continue
				}
				b.Run(j.name, func(b *testing.B) {
					if grown := j.measure(b, small, large); grown.ratio() > worst.ratio() {
						worst = grown
					}
				})
			}
			if worst.job != "" {
				benchtest.AtMost(b, mostGrowth, "at worst: "+worst.job, worst.large, worst.small)
			}
		})
	}
}

type growth struct {
	job          string
	small, large time.Duration
}

func (g growth) ratio() float64 { return float64(g.large) / float64(max(g.small, 1)) }

// One round can be a third off. So a job that comes near the limit counts with the median of five.
func (j job) measure(b *testing.B, small, large benchtest.Capture) growth {
	const nearTheLimit, mostRounds = mostGrowth - 1, 5
	rounds := []growth{j.round(b, small, large)}
	for rounds[0].ratio() > nearTheLimit && len(rounds) < mostRounds {
		rounds = append(rounds, j.round(b, small, large))
	}
	slices.SortFunc(rounds, func(a, b growth) int { return cmp.Compare(a.ratio(), b.ratio()) })
	grown := rounds[len(rounds)/2]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(grown.ratio(), "x-a-tenth")
	b.ReportMetric(grown.small.Seconds()*1000, "a-tenth-ms")
	b.ReportMetric(grown.large.Seconds()*1000, "whole-ms")
	return grown
}

// round runs the small capture before and after the large one, so that both meet the machine at the same speed.
func (j job) round(b *testing.B, small, large benchtest.Capture) growth {
	before := j.cost(b, small) + j.cost(b, small)
	whole := j.cost(b, large)
	after := j.cost(b, small) + j.cost(b, small)
	return growth{job: j.name, small: (before + after) / 4, large: whole}
}

// cost leaves its output until the job ends. A virtual machine writes ten times as fast to memory that was just freed,
// and there would be enough of that only for the small capture.
func (j job) cost(b *testing.B, capture benchtest.Capture) time.Duration {
	folder, args := b.TempDir(), strings.Fields(j.line)
	for i, word := range args {
		switch word {
		case "OUT":
			args[i] = filepath.Join(folder, "out")
		case "WHO":
			args[i] = firstCharacter(capture)
		case "ZIP":
			args[i] = filepath.Join(folder, "world_traffic.zip")
			records := bundletest.Records(fixtures.Must(os.ReadFile(capture.Path)))
			records = slices.DeleteFunc(records, func(r bundle.Record) bool { return r.IsGap() })
			fixtures.Must(0, os.WriteFile(args[i], bundletest.TrafficZip(records), 0o600))
		default:
			args[i] = strings.Replace(word, "IN", capture.Path, 1)
		}
	}
	if command, _, _ := rootCommand().Find(args); capture.Database != "" && command.Flag("cdserver") != nil {
		args = append(args, "--cdserver", capture.Database)
	}
	return benchtest.Run(b, benchtest.Today(b), args...).CPU
}

func firstCharacter(capture benchtest.Capture) string {
	visits, _, err := run("worlds", capture.Path)
	return fixtures.Parse[struct{ Worlds []struct{ Character string } }]([]byte(fixtures.Must(visits, err))).Worlds[0].Character
}
