package main

import (
	"fmt"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/serverdb/serverdbtest"
)

func TestProperty(t *testing.T) {
	path := fixtures.Path("property.bundle")
	stdout, stderr, err := run("property", path, "--cdserver", database)
	for _, want := range []string{"{\n  \"worlds\": [\n    {\n", `"name": "Wren Garden"`, " 30.0,\n", `"to": null`} {
		if !strings.Contains(stdout, want) || stderr != "" || err != nil {
			t.Errorf("no %q: %v %s", want, err, stderr)
		}
	}
	if _, stderr, err = run("property", path); !strings.Contains(stderr, "--cdserver") || err != nil {
		t.Errorf("without a database: %v %q", err, stderr)
	}
	stdout, _, _ = run("property", twoPlayers, "--cdserver", database)
	if stdout != "{\n  \"worlds\": []\n}\n" {
		t.Errorf("without a property: %s", stdout)
	}
}

func TestPropertySaysWhyAModelMoved(t *testing.T) {
	stdout, _, err := run("property", fixtures.Path("property.bundle"), "--cdserver", database)
	if err != nil || strings.Count(stdout, `"cause": "behavior"`) != 32 || strings.Count(stdout, `"started": 204`) != 32 ||
		strings.Count(stdout, `"cause": "reset"`) != 1 {
		t.Errorf("%v\n%s", err, stdout)
	}
}

func TestPropertyWithAnotherDatabaseHasRemovalsAndAHint(t *testing.T) {
	subset := fixtures.Outside(t, "cdclient-subset/cdclient.sqlite")
	stdout, stderr, err := run("property", fixtures.Path("property.bundle"), "--cdserver", subset)
	const hint = "Places and moves are missing for 4 models"
	if err != nil || strings.Count(stdout, `"kind": "removed"`) != 2 || !strings.Contains(stdout, hint) || !strings.Contains(stderr, hint) {
		t.Errorf("%v %s\n%s", err, stderr, stdout)
	}
}

func TestPropertyBesideTheServersDatabase(t *testing.T) {
	path := fixtures.Path("property.bundle")
	stdout, stderr, err := run("property", path, "--cdserver", database, "--server-db", serverdbtest.File(t, serverdbtest.LaterChanges))
	if err != nil || stderr != "" {
		t.Fatal(err, stderr)
	}
	type saved struct {
		Name, OwnerName string
		Models          []struct{ Change string }
		Removed, Doubts []string
	}
	got := fixtures.Parse[struct{ Worlds []struct{ Saved saved } }]([]byte(stdout)).Worlds[0].Saved
	if fmt.Sprint(got) != "{Later Garden WrenHollow [{none} {moved} {added}] [288300748454049504] []}" {
		t.Errorf("got %+v", got)
	}
	for want, file := range map[string]string{
		"not the server's own database": database,
		"not an SQLite database":        path,
		"it has no column rw":           serverdbtest.File(t, "ALTER TABLE properties_contents DROP COLUMN rw;"),
	} {
		if _, _, err := run("property", path, "--server-db", file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
