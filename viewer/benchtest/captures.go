// Package benchtest gives benchmarks large captures of every game, the release that they compare with, and the table
// in which they report. It is not public API and may change.
package benchtest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
)

// Source is what a capture is made from, and how it grows.
type Source string

// More records of these mean more sessions, each with its own players and world.
const (
	Real      Source = "real" // LEGO Universe, as stock DarkflameServer plays it on the real game data
	Demo      Source = "demo"
	Asheron   Source = "asheron"
	Minecraft Source = "minecraft"
)

// These have each recording once, and more records make it last longer.
const (
	RealLong      Source = "real-long"
	AsheronLong   Source = "asheron-long"
	MinecraftLong Source = "minecraft-long"
)

// The sources that most benchmarks run on.
var (
	Sources     = []Source{Real, Demo, Asheron, Minecraft}
	LegoSources = []Source{Real, Demo}
	LongSources = []Source{RealLong, AsheronLong, MinecraftLong}
)

// IsLego reports whether the game is LEGO Universe.
func (s Source) IsLego() bool { return s == Real || s == RealLong || s == Demo }

// Capture is a bundle on disk, in time order. Benchmarks share it, and may not change it.
type Capture struct {
	Source   Source
	Path     string
	Records  int
	Size     int64
	Database string // the game's, if the capture needs it
}

// Records is the size at which the goals are measured: a million, or BRICKSHARK_BENCH_RECORDS.
func Records() int {
	records, err := strconv.Atoi(os.Getenv("BRICKSHARK_BENCH_RECORDS"))
	if err != nil {
		return 1_000_000
	}
	return records
}

// Each runs a sub-benchmark on a capture of each source.
func Each(b *testing.B, sources []Source, measure func(b *testing.B, capture Capture)) {
	for _, source := range sources {
		b.Run(string(source), func(b *testing.B) { measure(b, source.Capture(b, Records())) })
	}
}

// Capture writes a capture, unless an earlier benchmark has. It skips if the outside data is needed and missing.
func (s Source) Capture(t testing.TB, records int) Capture {
	c := Capture{Source: s, Records: records, Path: filepath.Join(folder(), "captures", fmt.Sprintf("%s-%d.bundle", s, records))}
	if s == Real || s == RealLong {
		c.Database = realDatabase(t)
	}
	if _, err := os.Stat(c.Path); err != nil {
		fixtures.Must(0, os.MkdirAll(filepath.Dir(c.Path), 0o700))
		file := fixtures.Must(os.CreateTemp(filepath.Dir(c.Path), "unfinished"))
		defer os.Remove(file.Name())
		s.Write(t, file, records)
		fixtures.Must(0, file.Close())
		fixtures.Must(0, os.Rename(file.Name(), c.Path))
	}
	c.Size = fixtures.Must(os.Stat(c.Path)).Size()
	return c
}

// Write makes a bundle of exactly that many records, the same each time.
func (s Source) Write(t testing.TB, out io.Writer, records int) {
	switch s {
	case Demo:
		fixtures.Must(demo.Write(out, demo.Options{Records: records}))
	case Real:
		realPlay(t).writeSessions(out, records)
	case RealLong:
		realPlay(t).writeLong(out, records)
	case Asheron:
		asheronPlay(t).writeSessions(out, records)
	case AsheronLong:
		asheronPlay(t).writeLong(out, records)
	case Minecraft:
		minecraftPlay().writeSessions(out, records)
	case MinecraftLong:
		minecraftPlay().writeLong(out, records)
	}
}

// Args is a command line for the capture: the words, its path, and its database if it has one.
func (c Capture) Args(words ...string) []string {
	args := append(append([]string{}, words...), c.Path)
	if c.Database != "" {
		args = append(args, "--cdserver", c.Database)
	}
	return args
}

// folder has the captures and the release. It is dist/bench, or BRICKSHARK_BENCH_DIR.
func folder() string {
	if named := os.Getenv("BRICKSHARK_BENCH_DIR"); named != "" {
		return named
	}
	return filepath.Join(root(), "dist", "bench")
}

// root is the repository's, above the folder in which a test runs.
func root() string {
	for at := fixtures.Must(os.Getwd()); at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(filepath.Join(at, "go.mod")); err == nil {
			return at
		}
	}
	panic("benchmarks must run within the repository")
}
