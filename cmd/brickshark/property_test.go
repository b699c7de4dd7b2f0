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
	if stdout, _, _ = run("property", twoPlayers, "--cdserver", database); stdout != "{\n  \"worlds\": []\n}\n" {
		t.Errorf("without a property: %s", stdout)
	}
}
