package diff_test

import (
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

func someDifferences() *diff.Result {
	update := answer(diff.Extra, "UPDATE", 1)
	update.Components = []string{"PHYSICS", "BUFF"}
	result := resultOf(
		answer(diff.Missing, "GAME_MSG DIE", 30003), answer(diff.Missing, "GAME_MSG DIE", 30003), answer(diff.Missing, "GAME_MSG DIE", 1),
		answer(diff.Extra, "CONSTRUCTION", 176), answer(diff.Differing, "CONSTRUCTION", 5, "PHYSICS.motionType", "PHYSICS.velocity"),
		update, answer(diff.Differing, "SAVE", 0, "a #b\nmax=1"),
	)
	result.Add(diff.Finding{Kind: diff.Volume, Name: "UPDATE", Count: 4})
	return result
}

// marks has a 1 for each pair or finding that a file accepts.
func marks(result *diff.Result, file string) (marks string) {
	result.Accept(fixtures.Must(diff.ParseAccepted(file)))
	digit := map[bool]string{false: "0", true: "1"}
	for _, pair := range result.Pairs {
		marks += digit[pair.Accepted]
	}
	return marks + digit[result.Findings[0].Accepted]
}

func TestAnAcceptanceHasAScopeAndACount(t *testing.T) {
	for file, want := range map[string]string{
		"missing GAME_MSG DIE lot=30003 max=1":                                    "10000000",
		"Missing  game_msg die MAX = 9\tLOT = 7, 1 # ok":                          "00100000",
		"missing *DIE max=0":                                                      "00000000",
		"missing *DIE max=1\nmissing *DIE lot=30003 max=2":                        "11100000",
		"extra CONSTRUCTION lot=176":                                              "00010000",
		"differing PHYSICS max=1":                                                 "00001000",
		"differing PHYSICS lot=5: motionType":                                     "00000000",
		"differing PHYSICS: motionType\ndiffering CONSTRUCTION: *.velocity lot=5": "00001000",
		"extra PHYSICS":                                                           "00000000",
		"extra PHYSICS\nextra BUFF":                                               "00000100",
		"volume UPDATE max=3":                                                     "00000000",
		"volume UPDATE max=4":                                                     "00000001",

		// As in version 1.
		"* *":                        "11111110",
		"missing GAME_MSG DIE":       "11100000",
		"missing GAME_MSG DIE: x":    "00000000",
		"extra CONSTRUCTION":         "00000000",
		"extra CONSTRUCTION LOT 176": "00010000",
		"* *PHYSICS*\n* *BUFF":       "00000000",
		"extra UPDATE":               "00000100",
		"differing C*T 5: PHYSICS.*": "00001000",
	} {
		if got := marks(someDifferences(), file); got != want {
			t.Errorf("%q accepts %s, want %s", file, got, want)
		}
	}
}

func TestAnExcusedAnswerSpendsNoCount(t *testing.T) {
	result := someDifferences()
	result.Pairs[0].Excuse = "varies"
	if got := marks(result, "missing GAME_MSG DIE max=1"); got != "01000000" {
		t.Error(got)
	}
}

func TestWrittenLinesAcceptWhatWasSeenAndNoMore(t *testing.T) {
	var file diff.AcceptedFile
	file.Add(someDifferences())
	crashed := resultOf(answer(diff.Missing, "GAME_MSG DIE", 30003))
	crashed.Add(diff.Finding{Kind: diff.Crash, Name: "world"})
	file.Add(crashed)
	const want = `# Accepted differences, version 2
differing PHYSICS: motionType lot=5 max=1
differing PHYSICS: velocity lot=5 max=1
differing SAVE: a*b*max*1 max=1
extra BUFF lot=1 max=1
extra CONSTRUCTION lot=176 max=1
extra PHYSICS lot=1 max=1
missing GAME_MSG DIE lot=1 max=1
missing GAME_MSG DIE lot=30003 max=2
volume UPDATE max=4
`
	worse := someDifferences()
	worse.Pairs = append(worse.Pairs, answer(diff.Missing, "GAME_MSG DIE", 30003), answer(diff.Missing, "GAME_MSG DIE", 6))
	if got := marks(worse, file.String()); file.String() != want || got != "1111111001" {
		t.Errorf("%s from\n%s", got, &file)
	}
}

func TestAWideLineIsNotSpentWhileANarrowOneIsLeft(t *testing.T) {
	result := someDifferences()
	result.Pairs = append(result.Pairs, answer(diff.Extra, "UPDATE", 1), answer(diff.Missing, "GAME_MSG DIE", 0))
	var file diff.AcceptedFile
	file.Add(result)
	if got := marks(result, file.String()); strings.Contains(got, "0") {
		t.Errorf("%s from\n%s", got, &file)
	}
}

func TestABadAcceptanceNamesItsLine(t *testing.T) {
	for _, line := range []string{
		"missing", "crash world", "differing A:", "missing lot=1", "missing A lot=", "missing A lot=x", "missing A lots=1",
		"missing A max=-1", "missing A max=1.5", "missing A max=1 max=2", "missing max=1 A", "missing A lot=1 2", "missing A max=1,000",
	} {
		if _, err := diff.ParseAccepted("\r\n" + line); err == nil || !strings.HasPrefix(err.Error(), "line 2 ") {
			t.Errorf("%q: %v", line, err)
		}
	}
	if _, err := diff.ParseAccepted("# Accepted differences, version 3\n"); err == nil {
		t.Error("a later version was read")
	}
}

func FuzzWrittenLinesAccept(f *testing.F) {
	f.Add("a lot = 1, 2 #\u00a0\xff İ:", "t: x max=1")
	f.Fuzz(func(t *testing.T, path, table string) {
		result := resultOf(answer(diff.Differing, "SAVE", 1, "x"+path))
		result.Add(diff.Finding{Kind: diff.State, Name: "t" + table, Fields: []string{path}})
		var file diff.AcceptedFile
		file.Add(result)
		if got := marks(result, file.String()); got != "11" {
			t.Errorf("%s from %q", got, &file)
		}
	})
}
