package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func TestAuditListsFindingsAndSaysWhatItDidNotJudge(t *testing.T) {
	if out, warnings, err := run("audit", fixtures.Path("two-players.bundle"), "--json"); out != "[]\n" || warnings != "" || err != nil {
		t.Errorf("a clean capture: %q, %q, %v", out, warnings, err)
	}
	const pickup = 3226
	records := bundletest.Run("two-players")
	path := write(t, "twice.bundle", bundletest.File(bundle.Metadata{"origin": bundle.OriginLive}, slices.Insert(records, pickup, records[pickup])))
	out, warnings, err := run("audit", path, "--json")
	found := fixtures.Parse[[]map[string]any]([]byte(out))
	if err != nil || len(found) != 1 || !strings.Contains(warnings, "Not judged") {
		t.Fatalf("%s, %q, %v", out, warnings, err)
	}
	out, _, _ = run("decode", path, "--json", "--filter", fmt.Sprint("i == ", pickup+1))
	packet := fixtures.Parse[map[string]any]([]byte(out))
	for _, key := range []string{"i", "t", "character"} {
		if found[0][key] != packet[key] {
			t.Errorf("%s is %v, and the packet's is %v", key, found[0][key], packet[key])
		}
	}
	out, _, _ = run("audit", path)
	if !strings.Contains(out, fmt.Sprint("3227  ", found[0]["rule"], "  ", found[0]["message"], "\n1 unexplained\nNot judged")) {
		t.Error(out)
	}
}
