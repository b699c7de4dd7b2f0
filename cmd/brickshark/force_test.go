package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/asheron/asherontest"
)

// writers are the command lines that write the file out, which is named _.bundle.
func writers(t *testing.T, out string) [][]string {
	in := fixtures.Path("first-login.bundle")
	zip := write(t, "world_traffic.zip", bundletest.TrafficZip(bundletest.Run("first-login")[8:]))
	return [][]string{
		{"demo", out, "--records", "50"}, {"anonymise", in, out}, {"export", in, out}, {"export", in, out, "--anonymise", "--from", "5"},
		{"table", in, out, "--format", "csv"}, {"table", in, out, "--format", "jsonl"}, {"table", in, out, "--format", "sqlite"},
		{"events", in, "--report", out}, {"diff", in, in, "--junit", out}, {"diff", in, in, "--write-accepted", out},
		{"import-live", filepath.Dir(zip), filepath.Dir(out)},
	}
}

func mustNeedForce(t *testing.T, out string, args ...string) {
	t.Helper()
	before := fixtures.Must(os.ReadFile(out))
	_, _, err := run(args...)
	if err == nil || !strings.Contains(err.Error(), "--force") || !bytes.Equal(fixtures.Must(os.ReadFile(out)), before) {
		t.Errorf("%q over %.24q: %v", args, before, err)
	}
}

func TestNoCommandReplacesACaptureOrGameData(t *testing.T) {
	in, records := fixtures.Path("first-login.bundle"), bundletest.Run("lossy")
	for _, content := range [][]byte{
		fixtures.Read("lossy.bundle"), gzipped(fixtures.Read("lossy.bundle")), []byte(bundle.Magic + "\x01\x00\x00\x00{"),
		bundletest.File(bundle.Metadata{"origin": "dlu-capture", "portable": true, "exportedAt": 1}, records),
		asherontest.Play().Pcap(), asherontest.Play().Pcapng(), bundletest.TrafficZip(records), []byte("\x28\xb5\x2f\xfd"),
		fixtures.Read("CDServer.sqlite"), fixtures.Read("cdclient.fdb"), fixtures.Read("locale.xml"),
	} {
		out := write(t, "_.bundle", content)
		for _, args := range writers(t, out) {
			mustNeedForce(t, out, args...)
		}
		for _, flag := range []string{"--save", "--report", "--junit", "--write-accepted"} {
			mustNeedForce(t, out, "replay", in, flag, out)
			mustNeedForce(t, out, "replay-target", in, flag, out, "--"+consentFlag)
		}
	}
}

func TestForceReplacesAndTheSameCommandRunsAgain(t *testing.T) {
	capture := fixtures.Read("lossy.bundle")
	out := write(t, "_.bundle", nil)
	for _, args := range writers(t, out) {
		fixtures.Must(0, os.WriteFile(out, capture, 0o600))
		must(t, append(slices.Clone(args), "--force")...)
		if bytes.Equal(fixtures.Must(os.ReadFile(out)), capture) {
			t.Errorf("%q did not replace it", args)
		}
		must(t, args...)
	}
	if _, _, err := run("export", out, out, "--force"); err == nil {
		t.Error("an input was replaced")
	}
}

func TestAnExportReplacesOnlyWhatItCouldHaveWritten(t *testing.T) {
	folder := t.TempDir()
	made := func(name string, args ...string) string {
		path := filepath.Join(folder, name)
		must(t, append(args, path)...)
		return path
	}
	first, second, pcap := fixtures.Path("first-login.bundle"), fixtures.Path("lossy.bundle"), write(t, "a.pcap", asherontest.Play().Pcap())
	portable, otherPortable, part := made("a", "export", first), made("b", "export", second), made("c", "export", first, "--from", "5")
	anonymous, otherAnonymous, demo := made("d", "anonymise", first), made("e", "anonymise", second), made("f", "demo", "--records", "500")
	live := write(t, "live", bundletest.File(bundle.Metadata{"origin": bundle.OriginLive, "portable": true}, bundletest.Run("lossy")))
	for _, args := range [][]string{
		{"export", portable, otherPortable}, {"export", part, portable}, {"export", anonymous, portable}, {"export", first, live},
		{"anonymise", anonymous, otherAnonymous}, {"anonymise", second, portable}, {"anonymise", first, demo}, {"demo", anonymous},
	} {
		mustNeedForce(t, args[len(args)-1], args...)
	}
	for _, in := range []string{first, pcap, portable, part, anonymous, live, demo} {
		for _, command := range [][]string{{"export"}, {"export", "--from", "0.5"}, {"anonymise"}} {
			args := append(command, in, filepath.Join(t.TempDir(), "out"))
			must(t, args...)
			must(t, args...)
		}
	}
	// A script may use one output for each day's capture.
	must(t, "export", second, portable)
	must(t, "anonymise", second, anonymous)
}
