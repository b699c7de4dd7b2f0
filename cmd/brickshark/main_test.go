package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func run(args ...string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	command := rootCommand()
	command.SetArgs(args)
	command.SetOut(&out)
	command.SetErr(&errs)
	err = command.Execute()
	return out.String(), errs.String(), err
}

func write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	return fixtures.Must(path, os.WriteFile(path, content, 0o600))
}

var (
	twoPlayers = fixtures.Path("two-players.bundle")
	database   = fixtures.Path("CDServer.sqlite")
)

func TestOutput(t *testing.T) {
	portable := write(t, "portable.bundle", bundletest.File(
		bundle.Metadata{"setup": map[string]any{"characters": []any{map[string]any{"xml": "<obj/>"}}}},
		[]bundle.Record{{Source: bundle.SourceWorld, Flags: bundle.Gap, Bits: 3}, {Time: 1500, Source: bundle.SourceChat, Data: []byte{19}}},
	))
	for _, c := range []struct {
		args  []string
		lines int
		want  string
	}{
		{[]string{"info", portable}, 12, "\"xml\": \"6 bytes\"\n      }\n    ]\n  }\n}\n2 packets\n  1\t\n  1\tID_DISCONNECTION_NOTIFICATION\n"},
		{[]string{"decode", portable}, 2, "      0      0.000 >            world              (3 packets lost)\n" +
			"      1      0.002 server>chat  chat               ID_DISCONNECTION_NOTIFICATION\n"},
		{[]string{"decode", twoPlayers, "--fields", "--limit", "19"}, 19,
			`client>world 1000:1 world              LEVEL_LOAD_COMPLETE {"cloneID":0,"instanceID":1,"mapID":1000}` + "\n"},
		{[]string{"decode", twoPlayers, "--cdserver", database}, 4257, "\n98 constructions, 0 whose components didn't read exactly\n"},
		{[]string{"decode", twoPlayers, "--json", "--cdserver", database}, 4256, `"from":"client","i":0,`},
		{[]string{"decode", twoPlayers, "--limit", "0"}, 0, ""},
		{[]string{"worlds", twoPlayers, "--locale", fixtures.Path("locale.xml")}, 67, `"zoneName": "Thimble Meadow"`},
		{[]string{"positions", twoPlayers}, 1, `"zone":1000,"zones":[1000,1100]`},
		{[]string{"positions", twoPlayers, "--zone", "ALL"}, 1, `"zone":null`},
		{[]string{"positions", twoPlayers, "--zone", "7"}, 1, `"players":[]`},
	} {
		stdout, stderr, err := run(c.args...)
		if !strings.Contains(stdout, c.want) || strings.Count(stdout, "\n") != c.lines || stderr != "" || err != nil {
			t.Errorf("%v: %v %s, %d lines\n%.600s", c.args, err, stderr, strings.Count(stdout, "\n"), stdout)
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for want, args := range map[string][]string{
		"the file is empty":              {"info", write(t, "empty.bundle", nil)},
		"is not a bundle":                {"info", database},
		"metadata is broken":             {"info", write(t, "broken.bundle", []byte("DLUBNDL1\x01\x00\x00\x00{"))},
		"is a folder":                    {"info", t.TempDir()},
		"is not game data":               {"decode", twoPlayers, "--cdserver", twoPlayers},
		"--cdserver takes":               {"decode", twoPlayers, "--cdserver", fixtures.Path("locale.xml")},
		"a zone is a number":             {"positions", twoPlayers, "--zone", "-2"},
		"Usage: brickshark in":           {"info"},
		"--records takes":                {"demo", filepath.Join(t.TempDir(), "x"), "--records", "0"},
		"lego, asherons-call, minecraft": {"demo", filepath.Join(t.TempDir(), "x"), "--game", "chess"},
		"LEGO Universe only":             {"demo", filepath.Join(t.TempDir(), "x"), "--game", "minecraft", "--seed", "1"},
	} {
		if stdout, _, err := run(args...); err == nil || !strings.Contains(err.Error(), want) || stdout != "" {
			t.Errorf("%v: got %v and %q, want %q", args, err, stdout, want)
		}
	}
}

func TestAFileCutShortIsReadWithAWarning(t *testing.T) {
	whole := fixtures.Read("first-login.bundle")
	stdout, stderr, err := run("info", write(t, "cut.bundle", whole[:len(whole)-1]))
	if !strings.Contains(stdout, "\n118 packets\n") || !strings.Contains(stderr, "cut short") || err != nil {
		t.Errorf("got %v, %q", err, stderr)
	}
}

func TestDemoWritesExactlyAsManyRecordsAsAsked(t *testing.T) {
	path := write(t, "demo.bundle", []byte("an older file"))
	if _, _, err := run("demo", path, "--records", "1234"); err != nil {
		t.Fatal(err)
	}
	if stdout, _, _ := run("info", path); !strings.Contains(stdout, "\n1234 packets\n") || !strings.Contains(stdout, "brickshark-demo") {
		t.Error(stdout)
	}
}

func TestTheOtherGamesDemosPassCheck(t *testing.T) {
	for _, game := range []string{"minecraft", "asherons-call"} {
		path := filepath.Join(t.TempDir(), "demo.bundle")
		wrote, _, err := run("demo", path, "--game", game)
		if err != nil {
			t.Fatal(err)
		}
		_, counted, _ := strings.Cut(wrote, " (")
		records, _, _ := strings.Cut(counted, " ")
		if stdout, _, _ := run("info", path); !strings.Contains(stdout, "\n"+records+" packets\n") || !strings.Contains(stdout, game) {
			t.Error(wrote, stdout)
		}
		if stdout, _, err := run("check", path); err != nil {
			t.Error(err, stdout)
		}
	}
}

func TestImportLiveNamesABrokenZipAndConvertsTheRest(t *testing.T) {
	good := write(t, "world_traffic.zip", bundletest.TrafficZip(bundletest.Run("first-login")[8:])) // after auth
	root, out := filepath.Dir(good), filepath.Join(t.TempDir(), "new")
	fixtures.Must(0, os.Mkdir(filepath.Join(root, "bad"), 0o700))
	fixtures.Must(0, os.WriteFile(filepath.Join(root, "bad", "char_traffic.zip"), []byte("no zip"), 0o600))
	stdout, stderr, err := run("import-live", root, out)
	if !strings.HasPrefix(stdout, "_.bundle: 1 zip(s), 111 packets, 0 skipped, 1 character(s)\n1 bundle(s)") ||
		!strings.Contains(stderr, "char_traffic.zip: it is not a zip") || err != nil || len(fixtures.Must(os.ReadDir(out))) != 1 {
		t.Fatalf("got %q, %q, %v", stdout, stderr, err)
	}
	stdout, _, err = run("check", filepath.Join(out, "_.bundle"), "--cdserver", database)
	if stdout != "111 packets, 111 exact, 111 re-encoded; 0 error(s), 0 note(s)\n" || err != nil {
		t.Errorf("got %q, %v", stdout, err)
	}
	if _, _, err := run("import-live", filepath.Join(root, "bad"), out); err == nil {
		t.Error("converting nothing succeeds")
	}
}

func TestCheckFailsOnAnError(t *testing.T) {
	records := bundletest.Run("first-login")[:3]
	records[2].Data = records[2].Data[:500]
	stdout, _, err := run("check", write(t, "bad.bundle", bundletest.File(nil, records)), "--json")
	got := strings.Join(strings.Fields(stdout), "")
	if !strings.HasPrefix(got, `{"packets":3,"exact":2,"reencoded":2,"problems":[{"i":2,"severity":"error","rule":"unreadable","message":`) || err == nil {
		t.Errorf("got %s, %v", stdout, err)
	}
}
