package diff_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

// answer is about an object whose ID is its LOT. Each path differs; one with capitals before a dot is in a component.
func answer(outcome diff.Outcome, packet string, lot int32, paths ...string) diff.Pair {
	pair := diff.Pair{Outcome: outcome, Name: packet, Subject: diff.Subject{Packet: packet, LOT: lot, Object: int64(lot), Request: -1}}
	if packet == "CONSTRUCTION" {
		pair.Name = fmt.Sprint(packet, " LOT ", lot)
	}
	for _, path := range paths {
		field := diff.Field{Path: path, Recorded: "1", Replayed: "2"}
		if first, _, found := strings.Cut(path, "."); found && first == strings.ToUpper(first) {
			field.Component = first
		}
		pair.Fields = append(pair.Fields, field)
	}
	return pair
}

func resultOf(pairs ...diff.Pair) *diff.Result {
	for i := range pairs {
		pairs[i].Recorded, pairs[i].Replayed = i, i
		if pairs[i].Outcome == diff.Extra {
			pairs[i].Recorded = -1
		}
		if pairs[i].Outcome == diff.Missing {
			pairs[i].Replayed = -1
		}
	}
	return &diff.Result{Pairs: pairs}
}

func times(n int, pair diff.Pair) []diff.Pair { return slices.Repeat([]diff.Pair{pair}, n) }

func assertCauses(t *testing.T, causes []diff.Cause, want ...string) {
	t.Helper()
	var got []string
	for _, c := range causes {
		got = append(got, strings.TrimSuffix(fmt.Sprintln(c.Count, c.Kind, c.Name, c.Fields, c.LOTs, c.Accepted), " false\n"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestACauseIsAMessageOrAComponentAcrossObjects(t *testing.T) {
	causes := resultOf(
		answer(diff.Differing, "CONSTRUCTION", 5, "scale", "PHYSICS.velocity", "PHYSICS.motionType"),
		answer(diff.Differing, "CONSTRUCTION", 6, "PHYSICS.motionType"),
		answer(diff.Differing, "UPDATE", 6, "PHYSICS.motionType"),
		answer(diff.Differing, "SAVE", 0, "items.0.count", "items.1.count", "xml.i[7].c"),
		answer(diff.Missing, "DIE", 6), answer(diff.Missing, "DIE", 5), answer(diff.Extra, "DIE", 5),
	).Report().Causes
	assertCauses(t, causes, "3 differing PHYSICS [motionType velocity] [6 5]", "2 missing DIE [] [5 6]",
		"1 differing CONSTRUCTION [scale] [5]", "1 differing SAVE [items.*.count xml.i[*].c] []", "1 extra DIE [] [5]")
	const want = `{"kind":"differing","name":"PHYSICS","fields":["motionType","velocity"],"lots":[6,5],"count":3,"accepted":false,"example":"motionType 1, now 2"}`
	if got := string(fixtures.Must(json.Marshal(causes[0]))); got != want || !slices.Equal(causes[0].Pairs, []int{0, 1, 2}) {
		t.Error(got, causes[0].Pairs)
	}
}

func TestWhatFollowsFromAnExtraObjectIsPartOfItsCause(t *testing.T) {
	causes := resultOf(slices.Concat(times(10, answer(diff.Extra, "CONSTRUCTION", 176)), []diff.Pair{
		answer(diff.Extra, "DESTRUCTION", 176),
		answer(diff.Extra, "DIE", 7), // before the object was extra
		answer(diff.Extra, "CONSTRUCTION", 7), answer(diff.Extra, "DIE", 7), answer(diff.Extra, "CONSTRUCTION", 8),
		answer(diff.Missing, "CONSTRUCTION", 9), answer(diff.Same, "CONSTRUCTION", 9), answer(diff.Missing, "DIE", 9),
	})...).Report().Causes
	assertCauses(t, causes, "10 extra CONSTRUCTION LOT 176 [] [176]", "2 extra CONSTRUCTION [] [7 8]",
		"1 extra DIE [] [7]", "1 missing CONSTRUCTION [] [9]", "1 missing DIE [] [9]")
	if c := causes[1]; c.Example != "only in the replay; so are 1 later answer(s) about these objects" || !slices.Equal(c.Pairs, []int{12, 13, 14}) {
		t.Error(c.Example, c.Pairs)
	}
}

func TestWhatFailsComesFirstAndTheRestIsCountedApart(t *testing.T) {
	noise, foreign := answer(diff.Extra, "FX", 1), answer(diff.Missing, "MAIL", 0)
	noise.Excuse, foreign.Unreplayable = "varies", "mail"
	partly := answer(diff.Differing, "LOOT", 1, "place", "coins", "owner")
	partly.Fields[0].Excuse = "varies"
	result := resultOf(slices.Concat(times(9, noise), times(8, foreign), times(7, answer(diff.Missing, "DIE", 5)), times(6, answer(diff.Same, "DIE", 5)), times(2, partly))...)
	result.Add(diff.Finding{Kind: diff.Range, Name: "PHYSICS", Fields: []string{"speed"}, LOT: 5, Count: 3}, diff.Finding{Kind: diff.Crash, Name: "world"})
	result.Accept(fixtures.Must(diff.ParseAccepted("missing DIE\ndiffering LOOT: owner\n* world\n* PHYSICS")))
	report := result.Report()
	assertCauses(t, report.Causes, "1 crash world [] []", "3 range PHYSICS [speed] [5]", "2 differing LOOT [coins] [1]",
		"7 missing DIE [] [5] true\n", "2 differing LOOT [owner] [1] true\n")
	if want := (diff.Tally{Identical: 6, Excused: 9, Unreplayable: 8, Accepted: 7, Unaccepted: 6}); report.Tally != want {
		t.Errorf("%+v", report.Tally)
	}
	if got := fmt.Sprint(report.SetAside); got != "[{excused varies FX 9} {unreplayable mail MAIL 8}]" {
		t.Error(got)
	}
}

func TestNoCapHidesACause(t *testing.T) {
	pairs := times(2*diff.MaxListed, answer(diff.Extra, "FX", 1))
	for n := range 300 {
		pairs = append(pairs, answer(diff.Missing, fmt.Sprint("M", n), 0))
	}
	if causes := resultOf(pairs...).Report().Causes; len(causes) != 301 || causes[0].Count != 2*diff.MaxListed {
		t.Error(len(causes))
	}
}

func TestCapturesShareTheirCauses(t *testing.T) {
	var summary diff.Summary
	summary.Add("a", resultOf(answer(diff.Differing, "LOOT", 5, "coins")))
	summary.Add("b", resultOf(times(2, answer(diff.Differing, "LOOT", 6, "place"))...))
	causes := summary.Causes()
	assertCauses(t, causes, "3 differing LOOT [place coins] [6 5]")
	if causes[0].Example != "b: place 1, now 2" {
		t.Error(causes[0].Example)
	}
}
