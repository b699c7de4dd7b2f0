package main

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/sandbox/sandboxtest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

// fakeServerOf is the arguments that replay a bundle against a stand-in that answers as it does. See playMaster for
// the variables.
func fakeServerOf(t *testing.T, path, variables string) []string {
	command := fmt.Sprintf(`%s FAKE_SERVER_OF=%q exec %q "$@"`, variables, fixtures.Must(filepath.Abs(path)), fixtures.Must(os.Executable()))
	return append(standInServer(t, command), path, "--cdserver", database)
}

// writeFrom writes a recording as if it had been started at a later record.
func writeFrom(t *testing.T, recording string, first int, path string) {
	x := indextest.Run(recording)
	var file bytes.Buffer
	writer := fixtures.Must(bundle.NewWriter(&file, nil))
	for i := first; i < x.Len(); i++ {
		fixtures.Must(0, writer.Write(fixtures.Must(x.At(i))))
	}
	if err := errors.Join(writer.Flush(), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func wantInText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func wantNoneInFile(t *testing.T, path string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bytes.Contains(fixtures.Must(os.ReadFile(path)), []byte(part)) {
			t.Errorf("%s has %q", path, part)
		}
	}
}

func TestMissionsLostFromTheSaveFailTheGate(t *testing.T) {
	t.Parallel()
	saving := func(missions string) []string {
		statements := `INSERT INTO charinfo (id, account_id, name, pending_name) VALUES (1152921504606846999, 1, 'OnlyInTheState', '');
			INSERT INTO charxml VALUES (1152921504606846999, '<obj><char acct="31337"/><mis><done>` + missions + `</done></mis></obj>')`
		return fakeServerOf(t, firstLogin, "FAKE_SQL="+write(t, "saving.sql", []byte(statements)))
	}
	before, after, exported := filepath.Join(t.TempDir(), "before.bundle"), filepath.Join(t.TempDir(), "after.bundle"), filepath.Join(t.TempDir(), "out.bundle")
	wantInText(t, must(t, append(saving(`<m id="7"/>`), "--save", before, "--fail-on-diff")...), "The end state was not compared")
	for _, arguments := range [][]string{
		append(saving(""), "--baseline", before, "--save", after),
		{"diff", firstLogin, after, "--baseline", before, "--cdserver", database},
		{"diff", before, after, "--cdserver", database},
	} {
		stdout, _, err := run(append(arguments, "--fail-on-diff")...)
		if cli.ExitStatus(err) != cli.ExitDiffers {
			t.Errorf("%v: %v", arguments, err)
		}
		wantInText(t, stdout, "1 cause(s):\n      1  state saved missions", "OnlyInTheState: mis.done.m[7] is lost")
	}
	must(t, "diff", before, after, "--fail-on-diff", "--accept", write(t, "accepted.txt", []byte("state saved missions: mis.done.m[*]")))

	wantNoneInFile(t, before, "31337", "$2a$", "replay-sandbox")
	for _, flags := range [][]string{nil, {"--anonymise"}, {"--filter", "CREATE_CHARACTER"}} {
		must(t, append([]string{"export", before, exported, "--force"}, flags...)...)
		wantNoneInFile(t, exported, "OnlyInTheState", "endState")
	}
}

func TestACrashIsTheFirstCauseAndItsLogsAreKept(t *testing.T) {
	t.Parallel()
	root, folder := t.TempDir(), t.TempDir()
	saved, exported, report := filepath.Join(folder, "saved.bundle"), filepath.Join(folder, "out.bundle"), filepath.Join(folder, "report.json")
	stdout, stderr, err := run(append(fakeServerOf(t, firstLogin, "FAKE_CRASH_ON=PLAY_EMOTE"), "--sandbox-root", root, "--save", saved, "--report", report)...)
	if cli.ExitStatus(err) != cli.ExitStopped {
		t.Error(err)
	}
	cause := []string{"cause(s):\n      1  crash world server", "the world server of zone 1000 crashed with SIGSEGV", "GAME_MSG PLAY_EMOTE from", "[00] HandleEmote()"}
	wantInText(t, stdout, append(cause, "stopped early: the world server")...)
	logs, _ := readJSON[[]struct{ Crash map[string]any }](report)[0].Crash["logs"].(string)
	wantInText(t, stderr, "kept in "+logs)
	if left := fixtures.Must(filepath.Glob(root + "/*/crash_World_77.log")); !slices.Equal(left, []string{logs + "/crash_World_77.log"}) {
		t.Errorf("left %v", left)
	}

	wantInText(t, must(t, "diff", firstLogin, saved), cause...)
	must(t, "export", saved, exported)
	wantNoneInFile(t, exported, "HandleEmote")
}

const (
	storedPassword = "$2a$12$the-hash-of-a-real-password"
	storedRows     = `;
	INSERT INTO accounts VALUES (1, 'wren_hollow', '` + storedPassword + `', 0);
	INSERT INTO charinfo VALUES (1152921504606846978, 1, 'WrenHollow', '', 0, 1, 0), (1152921504606846990, 1, 'Friend', '', 0, 2, 0),
		(1152921504606846991, 1, 'Stranger', '', 0, 3, 0);
	INSERT INTO charxml VALUES (1152921504606846978, '<obj><char acct="31337" cc="4242" gm="3"/></obj>'), (1152921504606846990, '<obj>private</obj>');
	INSERT INTO friends VALUES (1152921504606846990, 1152921504606846978, 3);
	INSERT INTO mail VALUES (1, 0, 1152921504606846978, 5, 'Hello'), (2, 0, 1152921504606846991, 5, 'private'), (3, 0, 1152921504606846978, 9999999999, 'Too late');
	INSERT INTO properties VALUES (1152921504606847178, 1152921504606846978, 1, 1150, 'Garden'), (1152921504606847179, 1152921504606846990, 2, 1150, 'private');
	INSERT INTO properties_contents VALUES (1152921504606847188, 1152921504606847178, 1152921504606847189, 14, -12.25), (8, 1152921504606847179, NULL, 15, 0);
	INSERT INTO ugc VALUES (1152921504606847189, 1, 1152921504606846978, x'00ff80')`
)

func TestAServersDatabaseGivesOnlyWhatIsTheCapturedCharacters(t *testing.T) {
	t.Parallel()
	folder, root := t.TempDir(), t.TempDir()
	stored, part, carrying := filepath.Join(folder, "dlu.sqlite"), filepath.Join(root, "part.bundle"), filepath.Join(root, "carrying.bundle")
	db := fixtures.Must(sql.Open("sqlite", stored+"?_pragma=synchronous(off)"))
	fixtures.Must(db.Exec(sandboxtest.Schema + storedRows))
	fixtures.Must(0, db.Close())
	original := fixtures.Must(os.ReadFile(stored))
	writeFrom(t, "property", 376, part)

	// The sandbox is filled before master starts, so one that ends at once will do.
	server := standInServer(t, fmt.Sprintf(`test $# = 1 && FAKE_SERVER_OF=none exec %q "$@"`, fixtures.Must(os.Executable())))
	stdout, _, _ := run(append(server, part, "--cdserver", database, "--server-db", stored, "--keep", "--sandbox-root", root)...)
	wantInText(t, stdout, "starts in mid-play for WrenHollow, so its state may be stale", "the one in the server's database now")
	filled := fixtures.Must(filepath.Glob(root + "/*/resServer/sandbox.sqlite"))[0]
	wantNoneInFile(t, filled, storedPassword, "wren_hollow", "31337", "private", "Stranger", "Too late")
	db = fixtures.Must(sql.Open("sqlite", filled))
	defer db.Close()
	var got string
	fixtures.Must(0, db.QueryRow(`SELECT concat_ws(' ', a.gm_level, instr(xml_data, '4242') > 0, friend.name, best_friend, body, p.name, x, hex(lxfml), last_object_id > 202)
		FROM charinfo c JOIN charxml USING (id) JOIN accounts a ON a.id = c.account_id JOIN friends ON friend_id = c.id
		JOIN charinfo friend ON friend.id = player_id JOIN mail ON receiver_id = c.id JOIN properties p ON owner_id = c.id AND clone_id = c.prop_clone_id
		JOIN properties_contents ON property_id = p.id JOIN ugc ON ugc.id = ugc_id AND character_id = c.id AND ugc.account_id = a.id, object_id_tracker`).Scan(&got))
	if want := "3 1 Friend 3 Hello Garden -12.25 00FF80 1"; got != want {
		t.Errorf("the sandbox has %q, not %q", got, want)
	}

	must(t, "export", part, carrying, "--server-db", stored, "--cdserver", database)
	wantInText(t, string(fixtures.Must(os.ReadFile(carrying))), `cc=\"4242\"`)
	wantNoneInFile(t, carrying, storedPassword, "31337", "private", "Hello", "Friend")
	for _, arguments := range [][]string{{"export", part, stored}, append(slices.Clone(server), part, "--save", stored), append(slices.Clone(server), part, "--report", stored)} {
		if _, _, err := run(append(arguments, "--server-db", stored, "--force")...); err == nil || cli.ExitStatus(err) != 1 {
			t.Errorf("%v: %v", arguments, err)
		}
	}
	if _, _, err := run(append(server, part, "--server-db", database)...); err == nil || !strings.Contains(err.Error(), "not the server's own database") {
		t.Errorf("the game's database: %v", err)
	}
	if !bytes.Equal(original, fixtures.Must(os.ReadFile(stored))) || len(fixtures.Must(os.ReadDir(folder))) != 1 {
		t.Error("the server's database, or its folder, has changed")
	}
}

func TestMinimiseWritesABundleThatCrashesTheServerAgain(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	part, shortest := filepath.Join(folder, "part.bundle"), filepath.Join(folder, "shortest.bundle")
	// The stand-in answers only the capture that it was given, so this has one connection, and one run is allowed.
	writeFrom(t, "first-login", 18, part)
	server := append(fakeServerOf(t, part, "FAKE_CRASH_ON=PLAY_EMOTE"), "--sandbox-root", folder)
	stdout, _, _ := run(append(server, "--minimise", shortest, "--minimise-runs", "1")...)
	wantInText(t, stdout, shortest+" crashes the server in the same way with 37 of 37 requests")
	server[slices.Index(server, part)] = shortest
	stdout, _, _ = run(server...)
	wantInText(t, stdout, "crash world server")
	wantNoneInFile(t, shortest, "HandleEmote")
}
