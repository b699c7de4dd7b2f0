package main

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

// stockServer is the arguments of a replay against a built DarkflameServer, with the settings of the recordings.
func stockServer(t *testing.T) []string {
	built := os.Getenv("BRICKSHARK_SERVER_DIR")
	if built == "" {
		t.Skip("set BRICKSHARK_SERVER_DIR to a built stock DarkflameServer")
	}
	client, folder := fixtures.Outside(t, "dlu/tiny-client"), t.TempDir()
	for _, pattern := range []string{built + "/*Server", built + "/migrations", built + "/*.so", client + "/server-settings/*.ini"} {
		for _, path := range fixtures.Must(filepath.Glob(pattern)) {
			if filepath.Base(path) != "resServer" {
				fixtures.Must(0, os.Symlink(fixtures.Must(filepath.Abs(path)), filepath.Join(folder, filepath.Base(path))))
			}
		}
	}
	return []string{"replay", "--server-dir", folder, "--client", client, "--require-isolation"}
}

type sandboxReport struct {
	replay.Outcome
	Diff    diff.Report
	Sandbox string
}

func replayOnStock(t *testing.T, args ...string) sandboxReport {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.json")
	t.Log(must(t, append(append(stockServer(t), "--report", path), args...)...))
	report := readJSON[[]sandboxReport](path)[0]
	if report.Reached != report.Connections || 100*report.Diff.Matched < 95*report.Diff.Expected {
		t.Error("too little was reached, or matches")
	}
	return report
}

// What follows from where the enemy of two-players happens to be, and so how often it hits.
const theFight = `* GAME_MSG ECHO_START_SKILL
	* GAME_MSG PLAY_FX_EFFECT
	* GAME_MSG DIE
	differing CREATE_CHARACTER: xmlData.char.stt
	differing CREATE_CHARACTER: xmlData.dest.hc
	differing *LOT 1: DESTROYABLE.health
	differing *LOT 1: CHARACTER.statistics.*
	* ID_REPLICA_MANAGER_SERIALIZE`

func TestStockAnswersAsRecordedAndAsReplayed(t *testing.T) {
	for _, name := range fixtures.Runs {
		t.Run(name, func(t *testing.T) {
			saved, options := filepath.Join(t.TempDir(), "saved.bundle"), []string{}
			if name == "first-login" {
				options = nil
			}
			replayOnStock(t, append(options, fixtures.Path(name+".bundle"), "--save", saved)...)
			if name == "two-players" {
				options = append(options, "--accept", write(t, "accepted.txt", []byte(theFight)))
			}
			replayOnStock(t, append(options, saved, "--fail-on-diff")...)
		})
	}
}

func TestStockWithChangedGameDataNamesTheField(t *testing.T) {
	changed := write(t, "CDServer.sqlite", fixtures.Read("CDServer.sqlite"))
	db := fixtures.Must(sql.Open("sqlite", changed))
	fixtures.Must(db.Exec("UPDATE DestructibleComponent SET life = life + 5 WHERE id IN (SELECT component_id FROM ComponentsRegistry WHERE id = 30004 AND component_type = 7)"))
	fixtures.Must(0, db.Close())
	examples := replayOnStock(t, firstLogin, "--cdserver", changed).Diff.Examples
	if len(examples) != 1 || !strings.Contains(examples[0], `LOT 30004: recorded {"DESTROYABLE.health":1,`) {
		t.Error(examples)
	}
}

func TestStockPlaysAnAnonymisedCaptureAndKeepsItsLogs(t *testing.T) {
	anonymised := filepath.Join(t.TempDir(), "anonymised.bundle")
	must(t, "anonymise", firstLogin, anonymised, "--cdserver", database)
	kept := replayOnStock(t, anonymised, "--keep", "--sandbox-root", t.TempDir()).Sandbox
	if log, err := os.ReadFile(filepath.Join(kept, "logs", "master.out")); err != nil || !strings.Contains(string(log), "replay") {
		t.Errorf("%v: %.500s", err, log)
	}
}
