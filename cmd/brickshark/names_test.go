package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestTheRealGameIsToldByName(t *testing.T) {
	path := fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle")
	data := []string{"--cdserver", fixtures.Outside(t, realDatabaseName), "--locale", fixtures.Outside(t, "real-game/real-client/locale/locale.xml")}
	with := func(args ...string) string { return must(t, append(args, data...)...) }

	folded := with("events", path, "--kind", "mission,achievement")
	if strings.Contains(folded, "accepted") || strings.Count(folded, "\n") != 6 || !strings.Contains(folded, "Tourist started 116 achievements") {
		t.Errorf("the missions are\n%s", folded)
	}
	if all := with("events", path, "--kind", "achievement", "--player", "tourist", "--json"); strings.Count(all, `"kind": "mission"`) != 230 {
		t.Errorf("JSON has %d achievements", strings.Count(all, `"kind"`))
	}
	rows := with("decode", path, "--summary")
	for _, want := range []string{
		"USE_NON_EQUIPMENT_ITEM [Tourist]  asks to use Cat Pet\n", // known only from the save
		"NOTIFY_MISSION [Tourist]  achievement “Don't Look Down!” (412) is active\n",
	} {
		if !strings.Contains(rows, want) {
			t.Errorf("no row has %q", want)
		}
	}
}

func TestEventsSayWhatIsMissingAndWhatIsNoKind(t *testing.T) {
	out, warned, err := run("events", twoPlayers, "--kind", "mission")
	if err != nil || !strings.Contains(warned, "--cdserver") || !strings.Contains(out, "accepted mission 9001") ||
		!strings.Contains(out, "started mission or achievement 9002") {
		t.Errorf("%v\n%s%s", err, warned, out)
	}
	if _, _, err := run("events", twoPlayers, "--kind", "lot"); err == nil || !strings.Contains(err.Error(), "loot") {
		t.Errorf("got %v", err)
	}
}

func TestAReportIsNeverFolded(t *testing.T) {
	path, narrow := filepath.Join(t.TempDir(), "report.txt"), []string{"events", twoPlayers, "--kind", "coins", "--player", "OrrinVale"}
	if folded := must(t, narrow...); !strings.Contains(folded, "OrrinVale paid coins at a vendor 3 times") {
		t.Errorf("got\n%s", folded)
	}
	must(t, append(narrow, "--report", path)...)
	report := string(fixtures.Must(os.ReadFile(path)))
	for _, out := range []string{report, must(t, append(narrow, "--unfold")...)} {
		if strings.Count(out, "OrrinVale paid") != 3 {
			t.Errorf("got\n%s", out)
		}
	}
	if !strings.Contains(report, "Kinds:    only coins\nPlayers:  only events of OrrinVale\n") {
		t.Errorf("the report does not say that it is narrowed:\n%s", report)
	}
}
