package rules_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/demo"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/rules"
)

func check(x *index.Index) *rules.Checker { return fixtures.Must(rules.Check(x, false, nil)) }

// assertLegal checks a capture, its portable and anonymised forms, and excerpts and clips from all over it.
func assertLegal(t *testing.T, name string, x *index.Index, parts int64) {
	legal := func(form string, file []byte) {
		other := x
		if file != nil {
			other = indextest.With(reading.Of(x).Tables(), file)
		}
		checked := check(other)
		for _, found := range checked.Shown(false) {
			if found.Severity == game.Error || found.Connection != nil && found.Rule != "unanswered" {
				t.Errorf("%s, %s: %d %s", name, form, found.Index, found.Message)
			}
		}
		for _, c := range checked.Connections {
			if c.Failed && !strings.Contains(c.Outcome, "wrong password") {
				t.Errorf("%s, %s: connection %d: %s", name, form, c.Number, c.Outcome)
			}
		}
	}
	legal("as it is", nil)
	choices, span := []excerpt.Choice{{}, {}}, (x.End()-x.Start())/parts
	for part := range parts {
		choices = append(choices, excerpt.Choice{From: x.Start() + part*span, To: x.Start() + (part+1)*span})
	}
	for _, stride := range []int{3, 7} {
		var picked []int
		for i := 0; i < min(x.Len(), 400); i += stride {
			picked = append(picked, i)
		}
		choices = append(choices, excerpt.Choice{Records: picked})
	}
	choices = append(choices, excerpt.Choice{Character: x.Scene().Players[0].Character})
	for n, choice := range choices {
		var file bytes.Buffer
		if _, err := excerpt.Export(&file, x, choice, excerpt.Options{Anonymise: n%2 == 1}); err == nil {
			legal(fmt.Sprint("export ", n), file.Bytes())
		} else if !errors.Is(err, excerpt.ErrEmpty) {
			t.Fatal(err)
		}
		if n%3 == 2 {
			if made, err := clip.Make(x, choice, nil); err == nil {
				legal(fmt.Sprint("clip ", n), made.Bundle)
			} else if !errors.Is(err, excerpt.ErrEmpty) {
				t.Fatal(err)
			}
		}
	}
}

func TestRecordingsAreLegalInEveryForm(t *testing.T) {
	for _, run := range fixtures.Runs {
		assertLegal(t, run, indextest.Run(run), 9)
	}
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{}))
	assertLegal(t, "demo", indextest.With(nil, file.Bytes()), 2)
}

func TestLiveCapturesAreLegalInEveryForm(t *testing.T) {
	for _, scenario := range fixtures.Must(liveimport.Find(fixtures.Outside(t, "live-2014"), func(err error) { t.Error(err) })) {
		var zips []format.TrafficZip
		for _, path := range scenario.Paths {
			content := fixtures.Must(os.ReadFile(path))
			zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: bytes.NewReader(content), Size: int64(len(content))})
		}
		var file bytes.Buffer
		fixtures.Must(liveimport.Import(&file, scenario.Name, zips))
		x := indextest.With(nil, file.Bytes())
		assertLegal(t, scenario.Name, x, 3)
		connections := check(x).Connections
		if last := connections[len(connections)-1]; len(connections) != len(zips) || last.Outcome != "Played." ||
			slices.ContainsFunc(last.Steps, func(step game.Step) bool { return step.Inferred }) {
			t.Errorf("%s: %d connections in %d zips, the last %+v", scenario.Name, len(connections), len(zips), last.Steps)
		}
	}
}

type records = []bundle.Record

// insert copies a record to a place, at the time of its neighbour on the same server.
func insert(all records, from, to, neighbour int) records {
	record := all[from]
	record.Time, record.Seq = all[neighbour].Time, all[neighbour].Seq
	return slices.Insert(all, to, record)
}

func mutated(mutate func(records) records) *index.Index {
	return indextest.Open(bundletest.File(nil, mutate(bundletest.Run("first-login"))))
}

func TestEachMutationGivesOneFinding(t *testing.T) {
	const hello, validation, character, construction, chat = 18, 20, 28, 30, 112
	edit := func(i int, change func(data []byte) []byte) func(records) records {
		return func(all records) records {
			all[i].Data, all[i].Bits = change(all[i].Data), 0
			return all
		}
	}
	withLength := func(data []byte, length uint32) []byte {
		binary.LittleEndian.PutUint32(data[11:], length)
		return data
	}
	for name, c := range map[string]struct {
		mutate func(records) records
		want   string
	}{
		"cut a length prefix": {edit(chat, func(d []byte) []byte { return d[:13] }), "112 error unreadable "},
		"overstate a length":  {edit(chat, func(d []byte) []byte { return withLength(d, 1<<30) }), "112 error unreadable "},
		"add an unknown type": {func(all records) records {
			return edit(chat, func([]byte) []byte { return []byte{0x53, 4, 0, 0xEE, 0xEE, 0, 0, 0} })(insert(all, chat, chat, chat))
		}, "112 note unknown-packet "},
		"exceed the text limit": {edit(chat, func(d []byte) []byte {
			return append(withLength(d, 1026)[:15], bundletest.Wide(strings.Repeat("a", 1025)+"\x00")...)
		}), "112 note long-text Playing"},
		"chat before the greeting": {func(all records) records { return insert(all, chat, hello, hello) }, "18 error before-handshake Connected"},
		"chat within the greeting": {func(all records) records { return insert(all, chat, hello+1, hello) }, "19 error before-handshake Greeted"},
		"greet twice":              {func(all records) records { return insert(all, hello, hello+1, hello) }, "19 error greeted-twice Greeted"},
		"greet after the answer":   {func(all records) records { return insert(all, hello, hello+2, hello+1) }, "20 error greeted-twice Ready"},
		"drop the last record":     {func(all records) records { return all[:7] }, "6 note unanswered Pending"},
		"cut the validation":       {edit(validation, func(d []byte) []byte { return d[:30] }), "20 error unreadable "},
		"validate twice":           {func(all records) records { return insert(all, validation, 41, 40) }, "41 error validated-twice Playing"},
		"drop the validation":      {func(all records) records { return slices.Delete(all, validation, validation+1) }, "20 error out-of-order Ready"},
		"send the character twice": {func(all records) records { return insert(all, character, 29, 28) }, "29 error out-of-order Spawning"},
		"play another's character": {edit(16, func(d []byte) []byte { d[8]++; return d }), "16 error unlisted-character Select"},
		"reuse a network ID": {func(all records) records {
			all = insert(all, construction, construction+1, construction)
			return edit(construction+1, func(d []byte) []byte { d = slices.Clone(d); d[5]++; return d })(all)
		}, "31 error lost-destruction Spawning"},
		"answer after a minute": {func(all records) records {
			for i := 7; i < len(all); i++ {
				all[i].Time += 60_000_000
			}
			return all
		}, "7 note slow Pending"},
	} {
		var got []string
		for _, found := range check(mutated(c.mutate)).Shown(false) {
			got = append(got, fmt.Sprint(found.Index, " ", found.Severity, " ", found.Rule, " ", found.State))
			if !strings.Contains(found.Message, found.Packet) || !strings.Contains(found.Message, string(found.State)) {
				t.Errorf("%s: %q lacks the packet or the state", name, found.Message)
			}
		}
		if len(got) != 1 || got[0] != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADroppedCloseIsARoutineNote(t *testing.T) {
	all := insert(bundletest.Run("first-login")[:4], 2, 4, 3)
	all[4].Data, all[4].Bits, all[4].Seq = []byte{19}, 0, all[3].Seq+1
	if found := check(indextest.Open(bundletest.File(nil, all))).Findings; len(found) != 0 {
		t.Errorf("with the close: %+v", found)
	}
	found := check(indextest.Open(bundletest.File(nil, all[:4]))).Findings
	if len(found) != 1 || found[0].Index != 3 || found[0].Rule != "no-close" || !found[0].Routine {
		t.Errorf("without: %+v", found)
	}
}

func TestStrictStopsAndRepeatsAreCounted(t *testing.T) {
	x := mutated(func(all records) records { return insert(insert(all, 20, 50, 49), 20, 41, 40) })
	if found := check(x).Shown(false); len(found) != 1 || found[0].Count != 2 {
		t.Errorf("lenient: %+v", found)
	}
	if strict := fixtures.Must(rules.Check(x, true, nil)); strict.Packets != 42 || strict.Shown(false)[0].Count != 1 {
		t.Errorf("strict: %d packets, %+v", strict.Packets, strict.Findings)
	}
}

func TestConnectionsSayHowFarTheyCame(t *testing.T) {
	var got []string
	for _, c := range check(indextest.Run("first-login")).Connections {
		got = append(got, fmt.Sprint(c.Who, ", ", c.Server, ", ", c.Failed, ": ", c.Outcome))
	}
	if !slices.Equal(got, []string{
		"tamsin_q, auth, true: The login was refused: wrong password.", "tamsin_q, auth, false: Logged in.",
		"tamsin_q, character selection, false: Chose a character, and was sent to its world.",
		"BriskWaffleBadger, Pebble Dock, false: Played.",
	}) {
		t.Errorf("got %q", got)
	}
	stuck := check(mutated(func(all records) records { return slices.Delete(all, 3, 4) })).Connections[0]
	if !stuck.Failed || !strings.HasSuffix(stuck.Outcome, "s for the answer to the login.") {
		t.Errorf("without an answer: %s", stuck.Outcome)
	}
	if late := check(mutated(func(all records) records { return all[50:] })).Connections[0]; !late.Steps[0].Inferred || late.Errors > 0 {
		t.Errorf("begun late: %+v", late.Steps)
	}
}

func TestAWholeExportKeepsAnError(t *testing.T) {
	x := mutated(func(all records) records {
		all[112].Data, all[112].Bits = all[20].Data, 0
		return all
	})
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, x, excerpt.Choice{}, excerpt.Options{Anonymise: true}))
	if found := check(indextest.Open(file.Bytes())).Shown(false); len(found) != 1 || found[0].Rule != "validated-twice" {
		t.Errorf("got %+v", found)
	}
}

func TestAMessageToAnotherPlayer(t *testing.T) {
	all := bundletest.Run("two-players")[:147]
	copy(all[146].Data[8:16], all[45].Data[8:16])
	if found := check(indextest.Open(bundletest.File(nil, all))).Shown(false); len(found) != 1 || found[0].Rule != "other-player" {
		t.Errorf("got %+v", found)
	}
}

func TestConnectionsHaveTheNumbersThatFiltersTake(t *testing.T) {
	x := indextest.Run("two-players")
	checked := check(x)
	for _, c := range checked.Connections {
		if want := x.Connection(c.Steps[0].Index); c.Number != want {
			t.Errorf("%s, %s is %d, and in the index %d", c.Who, c.Server, c.Number, want)
		}
	}
	for _, found := range checked.Findings {
		if found.State != "" && (found.Connection == nil || *found.Connection != x.Connection(found.Index)) {
			t.Errorf("%+v", found)
		}
	}
}
