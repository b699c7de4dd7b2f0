package main

import (
	"strings"
	"testing"

	"brickshark/decode/fixtures"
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
