package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/asheron/asherontest"
)

func TestCommandsReadZips(t *testing.T) {
	login := string(fixtures.Read("first-login.bundle"))
	traffic := bundletest.TrafficZip(bundletest.Run("first-login")[8:])
	damaged := bytes.Clone(traffic)
	damaged[bytes.Index(damaged, []byte("PK\x01\x02"))+16] ^= 0xFF // the checksum of the first entry
	damaged[bytes.Index(damaged, []byte("PK\x07\x08"))+4] ^= 0xFF  // and its copy
	for name, test := range map[string]struct {
		content []byte
		want    string
		fails   bool
	}{
		"traffic":         {traffic, "\n111 packets\n", false},
		"damaged traffic": {damaged, "damaged entries were skipped (1)", false},
		"a bundle":        {bundletest.Zip("notes.txt", "x", "folder/any name", login), "\n119 packets\n", false},
		"a pcap":          {bundletest.Zip("play.pcap", string(asherontest.Play().Pcap())), "asherons-call", false},
		"two bundles":     {bundletest.Zip("a", login, "b", login), "holds 2 captures", true},
		"traffic zips":    {bundletest.Zip("day/world_traffic.zip", string(traffic)), "unpack it first", true},
		"no capture":      {bundletest.Zip("notes.txt", "x"), "holds no bundle", true},
		"cut short":       {traffic[:500], "cut short or damaged", true},
	} {
		stdout, stderr, err := run("info", write(t, "some.zip", test.content))
		if err != nil {
			stderr += err.Error()
		}
		if !strings.Contains(stdout+stderr, test.want) || (err != nil) != test.fails {
			t.Errorf("%s: got %q, %q", name, stdout, stderr)
		}
	}
}

func TestATrafficZipShowsItsIDsAndExportsNone(t *testing.T) {
	zip := write(t, "world_traffic (1).zip", bundletest.TrafficZip(bundletest.Run("first-login")[18:]))
	account, out := fixtures.Expect("first-login").Accounts[0], filepath.Join(t.TempDir(), "out.bundle")
	filter := "character == " + strconv.FormatInt(account.CharacterID, 10)
	for _, args := range [][]string{{"decode", zip, "--filter", filter}, {"search", filter, filepath.Dir(zip)}} {
		if stdout, _, err := run(args...); !strings.Contains(stdout, "CREATE_CHARACTER") || err != nil {
			t.Errorf("%s: got %q, %v", args[0], stdout, err)
		}
	}
	if stdout, _, _ := run("decode", zip, "--fields"); strings.Contains(stdout, account.Username) {
		t.Error("the account's name is shown")
	}
	if _, _, err := run("export", zip, out); err != nil {
		t.Fatal(err)
	}
	if left := bundletest.NewHaystack(fixtures.Must(os.ReadFile(out))).ID(account.CharacterID); left > 0 {
		t.Errorf("the export has the ID %d times", left)
	}
	if stdout, stderr, err := run("import-live", filepath.Dir(zip), t.TempDir()); !strings.Contains(stdout, "101 packets") || !strings.Contains(stderr, "may remain") {
		t.Errorf("got %q, %q, %v", stdout, stderr, err)
	}
}
