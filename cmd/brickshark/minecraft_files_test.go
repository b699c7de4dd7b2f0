package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
)

func TestMinecraftsFilesOpenByContentAlsoWhenCompressed(t *testing.T) {
	for want, file := range map[string][]byte{
		"map_chunk": sessiontest.Pcap("seabed"), "named_entity_spawn": sessiontest.Mcpr(), "erpl_player": sessiontest.Erpl(),
	} {
		for i, packed := range [][]byte{file, gzipped(file), zstded(file), bundletest.Zip("capture", string(file))} {
			if stdout, _, err := run("info", write(t, "capture", packed)); err != nil || !strings.Contains(stdout, want) {
				t.Errorf("form %d lacks %s: %v", i, want, err)
			}
		}
	}
}

func TestSearchFindsMinecraftsFilesInAFolder(t *testing.T) {
	folder := filepath.Dir(write(t, "a.mcpr", sessiontest.Mcpr()))
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "b.erpl"), sessiontest.Erpl(), 0o600))
	if stdout, _, err := run("search", `name contains "chat"`, folder); err != nil || !strings.Contains(stdout, "a.mcpr") || !strings.Contains(stdout, "b.erpl") {
		t.Errorf("%v: %s", err, stdout)
	}
}

func TestExportWritesErplAndSaysWhatItCannotHold(t *testing.T) {
	in, out := write(t, "meadow.pcapng", sessiontest.Pcap("meadow")), filepath.Join(t.TempDir(), "part.erpl")
	stdout, _, err := run("export", in, out, "--from", "20", "--anonymise")
	if err != nil || !strings.Contains(stdout, "description only") || !strings.Contains(stdout, "holds only play") {
		t.Fatalf("%v: %s", err, stdout)
	}
	if file := string(fixtures.Must(os.ReadFile(out))); !strings.HasPrefix(file, "ECHO") || strings.Contains(file, "Wren_Hollow") {
		t.Errorf("the file starts with %q, or has a name", file[:4])
	}
	if stdout, stderr, err := run("info", out); err != nil || !strings.Contains(stdout, "2\terpl_player") || !strings.Contains(stderr, "experimental") {
		t.Errorf("%v: %s%s", err, stdout, stderr)
	}
	for want, args := range map[string][]string{
		"add --force":              {"export", in, out},
		"holds only Minecraft 1.8": {"export", fixtures.Path("first-login.bundle"), out, "--force"},
	} {
		if _, _, err := run(args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
