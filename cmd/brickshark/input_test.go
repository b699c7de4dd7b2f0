package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/capturefile"
)

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fixtures.Must(w.Write(data))
	fixtures.Must(0, w.Close())
	return packed.Bytes()
}

func zstded(data []byte) []byte { return fixtures.Must(zstd.NewWriter(nil)).EncodeAll(data, nil) }

// writerFunc acts in the middle of a command, when that prints.
type writerFunc func()

func (f writerFunc) Write(text []byte) (int, error) {
	f()
	return len(text), nil
}

func runInto(out io.Writer, args ...string) error {
	command := rootCommand()
	command.SetArgs(args)
	command.SetOut(out)
	command.SetErr(io.Discard)
	return command.Execute()
}

func TestCompressedBundlesOpenByContent(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	path := write(t, "capture", whole)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	commands := [][]string{{"info", path}, {"decode", path, "--json"}, {"search", "toServer", path}, {"packet", path + ":9"}, {"table", path, "-", "--format", "csv"}, {"events", path}}
	var plain []string
	for _, args := range commands {
		stdout, _, err := run(args...)
		plain = append(plain, fixtures.Must(stdout, err))
	}
	for _, packed := range [][]byte{gzipped(whole), zstded(whole), slices.Concat([]byte("\x50\x2a\x4d\x18\x00\x00\x00\x00"), zstded(whole[:99]), zstded(whole[99:]))} {
		fixtures.Must(0, os.WriteFile(path, packed, 0o600))
		for n, args := range commands {
			if stdout, stderr, err := run(args...); stdout != plain[n] || stderr != "" || err != nil {
				t.Errorf("%v of % x: %v %s", args, packed[:4], err, stderr)
			}
		}
	}
	fixtures.Must(0, runInto(writerFunc(func() {
		if left := fixtures.Must(os.ReadDir(temporary)); len(left) > 0 {
			t.Errorf("a signal now would leave %v behind", left)
		}
	}), "decode", path))
}

func TestSearchFindsCompressedBundlesInFolders(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	folder := filepath.Dir(write(t, "a.bundle.gz", gzipped(whole)))
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "B.BUNDLE.ZST"), zstded(whole), 0o600))
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "log.gz"), gzipped([]byte("a server's log")), 0o600))
	if stdout, stderr, err := run("search", "i >= 0", folder, "-c"); strings.Count(stdout, ":119\n") != 2 || stderr != "" || err != nil {
		t.Errorf("%q, %q, %v", stdout, stderr, err)
	}
}

func TestBadCompressedFilesAndPcapsNameTheirCause(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	pcap := pcaptest.New().Pcap()
	// Each block is 128 KiB of one byte.
	bomb := append(zstded(whole), "\x28\xb5\x2f\xfd\x00\x50"+strings.Repeat("\x02\x00\x10\x00", 10_000)...)
	for _, c := range []struct {
		want string
		file []byte
	}{
		{"more than 64 MiB", bomb}, {"could not be inflated", []byte("\x1f\x8b")},
		{"once inflated, the file is not a bundle", gzipped([]byte("a server's log"))},
		{"not a readable pcap", pcap[:12]}, {"no Asheron's Call, LEGO Universe or Minecraft 1.8 traffic", pcap}, {"no Asheron's Call, LEGO Universe or Minecraft 1.8 traffic", gzipped(pcap)},
	} {
		path := write(t, "x", c.file)
		for _, args := range [][]string{{"info", path}, {"table", path, "-", "--format", "csv"}} {
			if _, _, err := run(args...); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: got %v, want %q", args[0], err, c.want)
			}
		}
	}
	packed := gzipped(whole)
	stdout, stderr, err := run("decode", write(t, "cut.gz", packed[:len(packed)-200]))
	if strings.Count(stdout, "\n") < 20 || !strings.Contains(stderr, "compressed file is cut short") || err != nil {
		t.Errorf("%q, %v", stderr, err)
	}
	if _, _, err := run("decode", "--follow", write(t, "whole.gz", packed)); err == nil || !strings.Contains(err.Error(), "cannot be followed") {
		t.Error(err)
	}
}

func TestWhatInflatesOfABadCompressedFileIsKept(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	flipped := func(packed []byte, fromEnd int) []byte {
		packed[len(packed)-fromEnd] ^= 0xFF
		return packed
	}
	for _, cores := range []int{1, 2} { // zstd has a way of reading for each
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		for n, c := range []struct {
			want string
			file []byte
		}{
			{"followed by something else", append(gzipped(whole), make([]byte, 512)...)},
			{"followed by something else", append(zstded(whole), make([]byte, 512)...)},
			{"is damaged", flipped(gzipped(whole), 6)},
			{"is damaged", flipped(zstded(whole), 2)},
			{"is damaged", append(gzipped(whole), append(gzipped(nil)[:10], 0xFF, 0xFF)...)},
			{"is damaged", append(zstded(whole), flipped(zstded(whole), 5)...)},
		} {
			stdout, stderr, err := run("decode", write(t, "x", c.file))
			if strings.Count(stdout, "\n") < 119 || !strings.Contains(stderr, c.want) || err != nil {
				t.Errorf("%d: %d lines, %q, %v", n, strings.Count(stdout, "\n"), stderr, err)
			}
		}
	}
}

func TestAFileThatChangesWhileItIsReadIsReported(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	for want, change := range map[error]func(path string){
		nil:                     func(path string) { appendTo(path, []byte("more")) },
		capturefile.ErrVanished: func(path string) { _ = os.Remove(path) },
		capturefile.ErrShrank:   func(path string) { _ = os.Truncate(path, 100) },
	} {
		for _, args := range [][]string{{"decode"}, {"table", "-", "--format", "jsonl"}} {
			path := write(t, "x.bundle", whole)
			if err := runInto(writerFunc(func() { change(path) }), slices.Insert(args, 1, path)...); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", args[0], err, want)
			}
		}
	}
}

func TestDamageInMidFileIsAnErrorAtTheRecordAfterIt(t *testing.T) {
	records := inTimeOrder("first-login")
	records[80].Time = records[78].Time // so that time alone does not name the record
	records[80].Source, records[80].Seq = records[78].Source, records[78].Seq+2
	file := bundletest.File(nil, records)
	for _, lost := range []int{60, 79} {
		copy(file[len(bundletest.File(nil, records[:lost])):], bytes.Repeat([]byte{0xFF}, 52))
	}
	stdout, stderr, err := run("check", write(t, "damaged.bundle", file), "--cdserver", database)
	if !strings.Contains(stdout, "     60 error damaged") || !strings.Contains(stdout, "     78 error damaged") || !strings.Contains(stdout, "117 packets") ||
		!strings.Contains(stdout, "; 2 error(s)") || strings.Count(stderr, "were passed over") != 2 || err == nil {
		t.Errorf("%v\n%s%s", err, stdout, stderr)
	}
}
