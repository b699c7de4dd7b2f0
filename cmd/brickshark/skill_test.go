package main

import (
	"regexp"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestPacketPrintsASkillsTreeOrSaysWhyNot(t *testing.T) {
	hit, database := fixtures.Path("two-players.bundle")+":3737", fixtures.Path("CDServer.sqlite")
	out, warnings, err := run("packet", hit, "--cdserver", database)
	if err != nil || warnings != "" || !regexp.MustCompile(`BasicAttack +bits \d+-\d+ +behavior \d+\n(.*\n)+ +health +bits \d+-\d+ +1\n`).MatchString(out) {
		t.Errorf("%v %s\n%s", err, warnings, out)
	}
	if _, warnings, _ := run("packet", hit); !strings.Contains(warnings, "not read without the game's database") {
		t.Errorf("without a database it warns %q", warnings)
	}
}
