package main

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
)

func runForStatus(args ...string) (stdout, stderr string, status int) {
	stdout, stderr, err := run(args...)
	if err != nil {
		return stdout, stderr + err.Error(), cli.ExitStatus(err)
	}
	return stdout, stderr, 0
}

func TestSearchAndPacket(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string][]byte{
		"all/a.BUNDLE": fixtures.Read("first-login.bundle"), "all/notes.txt": []byte("x"), "all/._a.bundle": []byte("x"),
		"all/live/world_traffic.zip": bundletest.TrafficZip(bundletest.Run("first-login")[18:40]),
		"all/z":                      fixtures.Read("two-players.bundle"), "bad/a.bundle": []byte("x"), "bad/x_traffic.zip": []byte("x"),
	} {
		fixtures.Must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		fixtures.Must(0, os.WriteFile(name, content, 0o600))
	}
	const loaded, hex = `name == "LEVEL_LOAD_COMPLETE"`, "53:04:00:13:00:00:00:00:e8:03:01:00:00:00:00:00"
	for _, c := range []struct {
		args           []string
		status         int
		stdout, stderr string
	}{
		{[]string{"search", loaded, "all", "-l"}, 0, "all/a.BUNDLE\nall/live\nall/z\n", ""},
		{[]string{"search", loaded, "bad", "gone", "all/live/world_traffic.zip", "-c"}, 2, "all/live/world_traffic.zip:1\n", "3 of 4 captures"},
		{[]string{"search", loaded, "all/a.BUNDLE", "-C1", "-A0"}, 0, "all/a.BUNDLE-21         4.526 #3  world 1000:1>client  LOAD_STATIC_ZONE\n" +
			"all/a.BUNDLE:22         4.927 #3  client>world 1000:1  LEVEL_LOAD_COMPLETE\n", ""},
		{[]string{"search", loaded, "all/z", "-A1", "--fields"}, 0, "\n--\n", ""},
		{[]string{"search", loaded, "all/live", "--json"}, 0, `"file":"all/live","from":"client","hit":true,"i":4,`, ""},
		{[]string{"search", "zone == 7", "all"}, 1, "", "no packet matches in 3"},
		{[]string{"search", "zone ==", "all"}, 2, "", "^"},
		{[]string{"search", loaded, "all", "-A", "-1"}, 2, "", "Usage"},
		{[]string{"search", loaded}, 2, "", "Usage"},
		{[]string{"packet", hex}, 0, "LEVEL_LOAD_COMPLETE, to the server, 16 bytes, exact.\n  mapID       1000\n", ""},
		{[]string{"packet", hex, "all/live:4"}, 0, "The packets are the same.", ""},
		{[]string{"packet", "all/a.BUNDLE:22", strings.Replace(hex, "e8", "e9", 1)}, 3, "  mapID  1000  1001\n", "differ"},
		{[]string{"packet", "all/a.BUNDLE:22", "--as", "hex"}, 0, strings.ReplaceAll(hex, ":", " ") + "\n", ""},
		{[]string{"packet", "all/a.BUNDLE:119"}, 1, "", "there is no record 119"},
		{[]string{"packet", hex, "all/gone.bundle:1"}, 1, "", "the second packet"},
		{[]string{"packet", "53", "04", "00"}, 1, "", "quotes"},
		{[]string{"table", "all/z", "out.xls"}, 1, "", "the format is not known"},
		{[]string{"table", "all/z", "all/z", "--format", "csv"}, 1, "", "also an input"},
	} {
		stdout, stderr, status := runForStatus(c.args...)
		if status != c.status || !strings.Contains(filepath.ToSlash(stdout), c.stdout) || !strings.Contains(stderr, c.stderr) || c.stderr == "" && stderr != "" {
			t.Errorf("%v: status %d\n%.900s\n%s", c.args, status, stdout, stderr)
		}
	}
}

func TestJSONLinesAreThoseOfDecode(t *testing.T) {
	want, _, _ := run("decode", twoPlayers, "--json", "--cdserver", database)
	if got, _, err := run("table", twoPlayers, "-", "--format", "JSONL", "--cdserver", database); got != want || got == "" {
		t.Errorf("%d bytes for %d: %v", len(got), len(want), err)
	}
}

func TestFormulasStayTextInCSV(t *testing.T) {
	for name, want := range map[string]string{"=cmd()|'/c calc'!": "'=cmd()|'/c calc'!", "a;@SUM(1,2,3,456)": "a;'@SUM(1,2,3,456)"} {
		file := bytes.ReplaceAll(bundletest.File(nil, bundletest.Run("first-login")[:22]), bundletest.Wide("BriskWaffleBadger"), bundletest.Wide(name))
		text, _, err := run("table", write(t, "a.bundle", file), "-", "--format", "csv", "--filter", "zone == 1000 or fields contains \"SUM\"")
		players := map[string]bool{}
		for _, row := range fixtures.Must(csv.NewReader(strings.NewReader(text)).ReadAll())[1:] {
			players[row[11]] = true
			if !json.Valid([]byte(row[20])) {
				t.Errorf("the fields are %s", row[20])
			}
		}
		if err != nil || !players[want] || players[name] || strings.Contains(text, ";@") {
			t.Errorf("%s: %v, %v", name, players, err)
		}
	}
}

func TestTheDatabaseAnswersSQL(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a #1?.DB")
	if _, _, err := run("table", fixtures.Path("first-login.bundle"), path, "--cdserver", database); err != nil {
		t.Fatal(err)
	}
	content := fixtures.Must(os.ReadFile(path))
	if bytes.Contains(content, []byte("plum-Kettle")) || bytes.Contains(content, []byte("e66d7f6b")) {
		t.Error("it holds a secret")
	}
	db := fixtures.Must(sql.Open("sqlite", write(t, "plain.db", content)))
	defer db.Close()
	for query, want := range map[string]string{
		"PRAGMA user_version": "1", "PRAGMA integrity_check": "ok", "SELECT count(*) FROM packets": "119",
		"SELECT fields ->> 'mapID' FROM packets WHERE i = 22":                                                         "1000",
		"SELECT group_concat(text) FROM packets JOIN fields USING (i) WHERE i < 8 AND kind = 'account' AND to_server": "tamsin_q,tamsin_q",
		"SELECT count(DISTINCT number) > 5 FROM fields WHERE field = 'position.0'":                                    "1",
		"SELECT count(*) FROM packets WHERE name LIKE 'ID_REPLICA%TION' AND object_id IS NULL":                        "0",
	} {
		var got any
		if err := db.QueryRow(query).Scan(&got); fmt.Sprint(got) != want {
			t.Errorf("%s: %v, %v", query, got, err)
		}
	}
}

func TestSearchGivesEachHintOnce(t *testing.T) {
	login := write(t, "login.bundle", bundletest.File(nil, bundletest.Run("first-login")[:5]))
	for text, want := range map[string]string{
		"name == POSITIN_UPDATE": `did you mean "POSITION_UPDATE"?`, "t > 90": "did you mean 90s?", "fields.health < 2": "without the game's database",
		"-chat": "goes after --, or write 'not chat'", "position_update": "",
	} {
		if _, stderr, _ := runForStatus("search", text, twoPlayers, login, twoPlayers, "-c"); strings.Count(stderr, want) != 1 {
			t.Errorf("%s: %q", text, stderr)
		}
	}
}
