package progress_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

// followed is one player of a capture.
type followed struct {
	x      *index.Index
	books  progress.Books
	player *world3d.Player
}

func follow(x *index.Index, name string) followed {
	players := x.Scene().Players
	at := slices.IndexFunc(players, func(p *world3d.Player) bool { return p.Name == name })
	return followed{x, fixtures.Must(progress.Read(x)), players[at]}
}

func (f followed) before(records int) progress.Sheet { return f.books.Sheet(f.player, records) }

func (f followed) last() progress.Sheet { return f.before(f.x.Len()) }

// lines is the ledger's texts, without the entries into worlds.
func (f followed) lines() (texts []string) {
	for _, entry := range f.books.Ledger(f.player, f.x.Len()) {
		if entry.Kind != progress.Entered {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}

// factsOfSheet lists what a save would keep of a sheet, in the form of factsOfSave.
func factsOfSheet(s progress.Sheet) []string {
	facts := []string{fmt.Sprint("coins ", *s.Coins), fmt.Sprint("score ", *s.Score), fmt.Sprint("level ", *s.Level)}
	for _, item := range s.Items {
		if item.Inventory != 11 {
			facts = append(facts, fmt.Sprint("item ", item.Inventory, item.Template, item.ID, item.Slot, *item.Count, *item.Equipped))
		}
	}
	for _, mission := range s.Missions {
		facts = append(facts, fmt.Sprintf("mission %s %d %d", mission.State, mission.ID, *mission.Completions))
	}
	for _, flag := range s.Flags {
		facts = append(facts, fmt.Sprint("flag ", flag.ID))
	}
	return slices.Sorted(slices.Values(facts))
}

// factsOfSave reads a save of the recordings, which have no flags or open missions, without the code under test.
func factsOfSave(text string) (facts []string) {
	each := func(pattern, within, template string) {
		expression := regexp.MustCompile(pattern)
		for _, match := range expression.FindAllString(within, -1) {
			facts = append(facts, expression.ReplaceAllString(match, template))
		}
	}
	each(`<char [^>]*?cc="(\d+)"`, text, "coins $1")
	each(` ls="(\d+)"`, text, "score $1")
	each(`<lvl l="(\d+)"`, text, "level $1")
	each(`<m state="8" id="(\d+)" cct="(\d+)"`, text, "mission complete $1 $2")
	each(`<f |<cur>`, text, "something that this test cannot compare")
	for _, bag := range regexp.MustCompile(`<in t="(\d+)">(.*?)</in>`).FindAllStringSubmatch(text, -1) {
		each(`<i l="(\d+)" id="(\d+)" s="(\d+)" c="(\d+)" b="\w+" eq="(\w+)"`, bag[2], "item "+bag[1]+" $1 $2 $3 $4 $5")
	}
	return slices.Sorted(slices.Values(facts))
}

func TestTheStateEqualsTheNextSaveAndTheDatabase(t *testing.T) {
	database := fixtures.Parse[map[string]map[string]string](fixtures.Must(os.ReadFile("testdata/databaseAfter.json")))
	for run, want := range map[string][2]int{"two-players": {3, 2}, "property": {3, 1}} {
		x, saves, seen := indextest.Run(run), 0, map[string]bool{}
		compare := func(name string, records int, save string) {
			if got, want := factsOfSheet(follow(x, name).before(records)), factsOfSave(save); !slices.Equal(got, want) {
				t.Errorf("%s, %s before record %d:\n got %q\nwant %q", run, name, records, got, want)
			}
		}
		for i := range x.Len() {
			if packet.ID(x.KindAt(i).ID) != packet.IDCreateCharacter {
				continue
			}
			decoded, _ := x.Decode(i, new(fixtures.Must(x.At(i))))
			body := decoded.(*packet.Packet).Body.(*packet.CreateCharacter)
			_, name := body.Character()
			if seen[name] {
				compare(name, i, body.Data.Entries.Find("xmlData").Text.Value)
				saves++
			}
			seen[name] = true
		}
		for name, save := range database[run] {
			compare(name, x.Len(), save)
			if unexplained := follow(x, name).last().Unexplained; len(unexplained) > 0 {
				t.Errorf("%s, %s: %+v", run, name, unexplained)
			}
		}
		if got := [2]int{saves, len(database[run])}; got != want {
			t.Errorf("%s: compared %v saves and rows, want %v", run, got, want)
		}
	}
}

// Records of two-players.
const (
	plumsPaid  = 3069
	plumsAdded = 3070
	lastPickup = 4038
	lastSave   = 4208
)

func inOrder(run string) (records []bundle.Record) {
	x := indextest.Run(run)
	for i := range x.Len() {
		record := fixtures.Must(x.At(i))
		record.Data = slices.Clone(record.Data)
		records = append(records, record)
	}
	return records
}

func TestASaveThatDiffersIsNotExplained(t *testing.T) {
	records := slices.Delete(inOrder("two-players"), lastPickup, lastPickup+1)
	records = slices.Delete(records, plumsAdded, plumsAdded+1)
	sheet := follow(indextest.Open(bundletest.File(nil, records)), "OrrinVale").last()
	var got []string
	for _, entry := range sheet.Unexplained {
		got = append(got, strings.TrimPrefix(entry.Text, "not explained by the capture: "))
	}
	if len(got) != 2 || got[0] != "coins: the save has 456, and the packets before it give 453" ||
		!strings.HasSuffix(got[1], ": the save has 4 in Items, and the packets before it give 2 in Items") || *sheet.Coins != 456 {
		t.Errorf("with %d coins: %q", *sheet.Coins, got)
	}
}

func TestAGapLeavesThingsUnknownUntilTheyAreSaidAgain(t *testing.T) {
	for _, isElsewhere := range []bool{false, true} {
		records := inOrder("two-players")
		lost := &records[plumsPaid]
		*lost = bundle.Record{Time: lost.Time, Seq: lost.Seq, Source: lost.Source, Flags: bundle.Gap, Zone: lost.Zone, Instance: lost.Instance, Bits: 1}
		if isElsewhere {
			lost.Zone++
		}
		f := follow(indextest.Open(bundletest.File(nil, records)), "OrrinVale")
		sheet := f.before(plumsAdded + 1)
		if isElsewhere {
			if len(sheet.Unknown) > 0 {
				t.Errorf("another world's gap leaves %v unknown", sheet.Unknown)
			}
			continue
		}
		plums := sheet.Items[len(sheet.Items)-1]
		if sheet.Coins != nil || sheet.Sources.Coins.Value != 430 || !sheet.Items[0].Outdated || plums.Count != nil || plums.Equipped != nil {
			t.Errorf("after the gap: %+v", sheet)
		}
		if later := f.before(lastSave); *later.Coins != 456 || later.Score != nil {
			t.Errorf("before the next save: %+v", later)
		}
		if end := f.last(); len(end.Unknown)+len(end.Unexplained) > 0 {
			t.Errorf("after the next save: %+v", end)
		}
	}
}

func TestNothingIsZeroBeforeTheSaveOrForABystander(t *testing.T) {
	if first := follow(indextest.Run("two-players"), "OrrinVale").before(10); first.Coins != nil || first.Level != nil || len(first.Unknown) != 8 {
		t.Errorf("before the save: %+v", first)
	}
	x := indextest.Run("two-players")
	sheet := follow(exported(x, excerpt.Choice{Character: follow(x, "Bexley").player.Character}, false), "OrrinVale").last()
	if sheet.Coins != nil || *sheet.Level != 1 || len(sheet.Equipment) != 4 || !slices.Contains(sheet.Unknown, progress.Items) {
		t.Errorf("as a bystander: %+v", sheet)
	}
}

func exported(x *index.Index, choice excerpt.Choice, anonymise bool) *index.Index {
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, x, choice, excerpt.Options{Anonymise: anonymise}))
	return indextest.Open(file.Bytes())
}

func TestAnExcerptsOldSaveIsNotTakenForThePresent(t *testing.T) {
	x := indextest.Run("two-players")
	f := follow(exported(x, excerpt.Choice{From: x.Time(plumsPaid) - 1000}, false), "OrrinVale")
	start := f.before(f.x.Search(x.Time(plumsPaid) - 1000))
	if start.Coins != nil || !start.Sources.Coins.Outdated || !slices.Contains(start.Unknown, progress.Items) {
		t.Errorf("at the start: %+v", start)
	}
	if end := f.last(); *end.Coins != 456 || len(end.Unexplained) > 0 {
		t.Errorf("at the end: %+v", end)
	}
	if lines := f.lines(); !strings.HasSuffix(lines[1], ", and then had 418 coins") {
		t.Errorf("the ledger is %q", lines)
	}
}

func TestAnAnonymisedExportAddsUpToo(t *testing.T) {
	x := exported(indextest.Run("two-players"), excerpt.Choice{}, true)
	if end := follow(x, x.Scene().Players[0].Name).last(); *end.Coins != 456 || len(end.Unexplained) > 0 {
		t.Errorf("at the end: %+v", end)
	}
}
