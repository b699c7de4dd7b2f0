package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/capturefile"
)

type lockedText struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *lockedText) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *lockedText) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// follower is a command with --follow under way.
type follower struct {
	out       *io.PipeReader
	stderr    lockedText
	interrupt func()
	ended     chan error
}

func startFollowing(t *testing.T, args ...string) *follower {
	return startFollowingWith(t, "decode", args...)
}

func startFollowingWith(t *testing.T, name string, args ...string) *follower {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	out, stdout := io.Pipe()
	f := &follower{out: out, interrupt: cancel, ended: make(chan error, 1)}
	command := rootCommand()
	command.SetArgs(append([]string{name, "--follow"}, args...))
	command.SetOut(stdout)
	command.SetErr(&f.stderr)
	go func() {
		f.ended <- command.ExecuteContext(ctx)
		stdout.Close()
	}()
	return f
}

func (f *follower) expect(t *testing.T, want string) {
	t.Helper()
	got := make([]byte, len(want))
	if _, err := io.ReadFull(f.out, got); err != nil || string(got) != want {
		t.Fatalf("%v: got\n%.900s\nwant\n%.900s", err, got, want)
	}
}

func appendTo(path string, more []byte) {
	file := fixtures.Must(os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0))
	defer file.Close()
	fixtures.Must(file.Write(more))
}

func inTimeOrder(name string) []bundle.Record {
	records := bundletest.Run(name)
	slices.SortStableFunc(records, func(a, b bundle.Record) int { return int(a.Time - b.Time) })
	return records
}

func TestFollowPrintsRecordsAsTheyAreWritten(t *testing.T) {
	records := inTimeOrder("first-login")
	// Game data of a later version gets a warning, which shows when even a file without records has been opened.
	metadata := bundle.Metadata{gamedata.MetadataKey: map[string]any{"version": 999}}
	whole := bundletest.File(metadata, records)
	empty, half := len(bundletest.File(metadata, nil)), len(bundletest.File(metadata, records[:60]))+55
	for _, flags := range [][]string{{}, {"--json"}, {"--fields", "--filter", "toServer"}} {
		for _, start := range []int{empty, empty + 7, half} {
			decode := func(size int) string {
				stdout, _, err := run(append([]string{"decode", write(t, "still.bundle", whole[:size])}, flags...)...)
				return fixtures.Must(stdout, err)
			}
			path := write(t, "growing.bundle", whole[:start])
			f := startFollowing(t, append(flags, path)...)
			fixtures.Await(t, "the short file is open", func() bool { return f.stderr.String() != "" })
			appendTo(path, whole[start:half])
			first := decode(half)
			f.expect(t, first)
			appendTo(path, whole[half:])
			f.expect(t, decode(len(whole))[len(first):])
			f.interrupt()
			if rest, _ := io.ReadAll(f.out); <-f.ended != nil || len(rest) > 0 || strings.Count(f.stderr.String(), "\n") != 1 {
				t.Errorf("%v from byte %d: %q, %q", flags, start, rest, f.stderr.String())
			}
		}
	}
}

func TestFollowEndsAtItsLimit(t *testing.T) {
	for _, limit := range []string{"0", "3", "119"} {
		path := fixtures.Path("first-login.bundle")
		want, _, _ := run("decode", path, "--limit", limit)
		if got, _, err := run("decode", path, "--limit", limit, "--follow"); got != want || err != nil {
			t.Errorf("%s: %v\n%s", limit, err, got)
		}
	}
}

func TestFollowReportsAFileThatDoesNotJustGrow(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	printed, _, _ := run("decode", fixtures.Path("first-login.bundle"))
	for want, change := range map[error]func(path string) error{
		capturefile.ErrVanished: os.Remove,
		capturefile.ErrShrank:   func(path string) error { return os.Truncate(path, 100) },
		capturefile.ErrReplaced: func(path string) error { return os.Rename(write(t, "other", whole), path) },
		capturefile.ErrChanged: func(path string) error {
			file := fixtures.Must(os.OpenFile(path, os.O_WRONLY, 0))
			_, err := file.Write(fixtures.Read("two-players.bundle"))
			return errors.Join(err, file.Close())
		},
	} {
		path := write(t, "growing.bundle", whole)
		f := startFollowing(t, path)
		f.expect(t, printed)
		fixtures.Must(0, change(path))
		if err := <-f.ended; !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestFollowGoesOnThroughARotation(t *testing.T) {
	records := inTimeOrder("first-login")
	first := write(t, "all-20260101-000000.000000.bundle", bundletest.File(nil, records[:5]))
	f := startFollowing(t, filepath.Join(filepath.Dir(first), "all.bundle"))
	f.expect(t, must(t, "decode", first))
	second := write(t, "second", bundletest.File(nil, records[5:9]))
	want := must(t, "decode", second)
	fixtures.Must(0, os.Rename(second, strings.Replace(first, "20260101", "20260102", 1)))
	f.expect(t, want)
	f.interrupt()
	if <-f.ended != nil || !strings.Contains(f.stderr.String(), "all-20260102") {
		t.Error(f.stderr.String())
	}
}

func TestFollowGoesOnAfterARestart(t *testing.T) {
	records := inTimeOrder("first-login")
	first := write(t, "all.bundle", bundletest.File(nil, records[:5]))
	earlier := filepath.Join(filepath.Dir(first), "all-20260101-000000.000000.bundle")
	fixtures.Must(0, os.WriteFile(earlier, bundletest.File(nil, records[20:]), 0o600))
	fixtures.Must(0, os.Chtimes(earlier, time.Time{}, time.Now().Add(-time.Hour)))
	f := startFollowing(t, first)
	defer f.interrupt()
	f.expect(t, must(t, "decode", first))
	second := write(t, "second", bundletest.File(nil, records[5:9]))
	want := must(t, "decode", second)
	fixtures.Must(0, os.Rename(second, strings.Replace(earlier, "20260101", "20260102", 1)))
	f.expect(t, want)
}
