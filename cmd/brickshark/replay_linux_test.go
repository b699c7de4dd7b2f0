package main

import (
	"cmp"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/cmd/brickshark/internal/sandbox"
	"brickshark/cmd/brickshark/internal/sandbox/sandboxtest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/index/indextest"
)

func TestMain(m *testing.M) {
	sandbox.Supervise()
	if path := os.Getenv("FAKE_SERVER_OF"); path != "" {
		playMaster(path)
	}
	if os.Getenv("AS_COMMAND_LINE") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// playMaster is a whole server in a sandbox: a fake server whose characters are those of the sandbox's database.
// It stores what the file FAKE_SQL says, and leaves a crash file as stock does at the game message FAKE_CRASH_ON.
func playMaster(path string) {
	db := fixtures.Must(sql.Open("sqlite", "resServer/sandbox.sqlite?_pragma=synchronous(off)"))
	if slices.Contains(os.Args, "--migrations-only") {
		fixtures.Must(db.Exec(sandboxtest.Schema))
		os.Exit(1)
	}
	if file := os.Getenv("FAKE_SQL"); file != "" {
		fixtures.Must(db.Exec(string(fixtures.Must(os.ReadFile(file)))))
	}
	x := indextest.With(fixtures.Must(load.Path("resServer/CDServer.sqlite")), fixtures.Must(os.ReadFile(path)))
	made := map[int64]int64{}
	for _, character := range stream.Setup(x.Metadata()) {
		var id int64
		fixtures.Must(0, db.QueryRow("SELECT id FROM charinfo JOIN charxml USING (id) WHERE name = ?", character.Name).Scan(&id))
		made[character.Placeholder] = id
	}
	port := regexp.MustCompile(`auth_server_port=(\d+)`).FindSubmatch(fixtures.Must(os.ReadFile("sharedconfig.ini")))[1]
	fakeserver.Start(x, fakeserver.Options{
		AuthPort: uint16(fixtures.Must(strconv.Atoi(string(port)))), Probed: true,
		Shift: func(id int64) int64 { return cmp.Or(made[id], fakeserver.Shift(id)) },
		OnRequest: func(name string) {
			if name == "GAME_MSG "+os.Getenv("FAKE_CRASH_ON") {
				fixtures.Must(0, os.WriteFile("logs/MasterServer_1.log", []byte("WorldServer PID is 77\nCreated new instance: 1000/1/0\n"), 0o600))
				fixtures.Must(0, os.WriteFile("crash_World_77.log", []byte("Error: signal 11:\n[00] HandleEmote() [0x55]\n"), 0o600))
				time.Sleep(time.Hour)
			}
		},
	})
	time.Sleep(time.Hour)
}

// standInServer makes a server folder whose programs run a shell command.
func standInServer(t *testing.T, command string) []string {
	folder := t.TempDir()
	for _, program := range []string{"MasterServer", "AuthServer", "ChatServer", "WorldServer"} {
		fixtures.Must(0, os.WriteFile(filepath.Join(folder, program), []byte("#!/bin/sh\n"+command+"\n"), 0o700))
	}
	fixtures.Must(0, os.Mkdir(filepath.Join(folder, "migrations"), 0o700))
	return []string{"replay", "--server-dir", folder, "--client", folder, "--speed", "1000", "--port", strconv.Itoa(10000 + rand.IntN(20000))}
}

func TestLiveCapturesReplayInSetupMode(t *testing.T) {
	bundles, cdclient := t.TempDir(), fixtures.Outside(t, "cdclient-subset/cdclient.sqlite")
	must(t, "import-live", fixtures.Outside(t, "live-2014"), bundles)
	for _, path := range fixtures.Must(filepath.Glob(bundles + "/*.bundle")) {
		root, report := t.TempDir(), filepath.Join(t.TempDir(), "report.json")
		server := standInServer(t, fmt.Sprintf(`FAKE_SERVER_OF=%q exec %q "$@"`, path, fixtures.Must(os.Executable())))
		printed := must(t, append(server, path, "--cdserver", cdclient, "--sandbox-root", root, "--report", report, "--fail-on-diff")...)
		written := readJSON[[]map[string]any](report)[0]
		if !strings.Contains(printed, "same (100.0%)") || !strings.Contains(printed, "logged in by itself") || written["origin"] != "live-2014" {
			t.Error(printed)
		}
		if keys := keysOf(written); keys != "bundle connections connectionsReached diff loggedIn notes origin received recordedOn replayedOn sandbox sent stoppedAt" {
			t.Error(keys)
		}
		if left := fixtures.Must(os.ReadDir(root)); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

func TestReplaysExitStatus(t *testing.T) {
	crashing, root := standInServer(t, "echo out of cheese; exit 9"), t.TempDir()
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{append(crashing, firstLogin, "--cdserver", database, "--sandbox-root", root, "--keep-on-failure"), 2, "out of cheese"},
		{append(slices.Clone(crashing), write(t, "empty.bundle", nil)), 2, "the file is empty"},
		{[]string{"replay", firstLogin, "--server-dir", t.TempDir(), "--client", t.TempDir()}, 1, "--server-dir"},
		{[]string{"replay"}, 1, "Usage"},
	} {
		if stdout, stderr, err := run(c.args...); err == nil || cli.ExitStatus(err) != c.status || !strings.Contains(stdout+stderr+err.Error(), c.want) {
			t.Errorf("%v: %v\n%s%s", c.args, err, stdout, stderr)
		}
	}
	if logs := fixtures.Must(filepath.Glob(root + "/*/logs/setup.out")); len(logs) != 1 {
		t.Errorf("the kept sandbox has %v", logs)
	}
}
