package phrases_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/game/lego"
	"brickshark/viewer/game/lego/phrases"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/summary"
)

var placeholder = regexp.MustCompile(`\{(\w+)`)

func TestEachPhraseIsOfAPacketAndItsFields(t *testing.T) {
	g, unused, writers := lego.Game{}, maps.Clone(phrases.Templates), map[string]bool{}
	for _, id := range g.Known() {
		name := strings.TrimPrefix(g.Kind(id).Name, "GAME_MSG ")
		if phrases.HasWriter(name) {
			writers[name] = true
		}
		fields := g.Fields(id)
		lacks := func(match []string) bool { return !slices.Contains(fields, match[1]) && !slices.Contains(fields, "*") }
		if !slices.ContainsFunc(placeholder.FindAllStringSubmatch(phrases.Templates[name], -1), lacks) {
			delete(unused, name)
		}
	}
	if len(unused) > 0 || len(writers) != phrases.WriterCount() {
		t.Errorf("no packet fits %q; writers that are used: %v", unused, writers)
	}
}

func TestSummariesAndMeanings(t *testing.T) {
	names := gamedata.New()
	names.ObjectNames = map[int32]string{30105: "Plum", 30106: "Cog", 30004: "Crate"}
	names.MissionNames = gamedata.LazyOf(map[int32]string{9001: "Tidy Up"})
	names.EmoteNames = gamedata.LazyOf(map[int32]string{902: "wave"})
	names.TaskTexts = gamedata.LazyOf(map[int32]string{7: "Smash a crate."})
	names.Missions = gamedata.LazyOf(map[int32]gamedata.Mission{9001: {Tasks: []gamedata.Task{{UID: 7, Target: 1}}}})
	x := indextest.With(gamedata.Merge(indextest.Tables(), names), fixtures.Read("two-players.bundle"))

	// From the end, since a list is read in any order.
	w, said := summary.New(x), map[string]bool{}
	for i := x.Len() - 1; i >= 0; i-- {
		record := fixtures.Must(x.At(i))
		p := summary.Packet{Index: i, Record: &record, Description: x.Describe(i, &record)}
		said[w.Subject(i, &record)+" "+w.Summary(p)] = true
		for _, field := range p.Root.Children {
			said[field.Name+" = "+w.Meaning(p, field)] = true
		}
	}
	for _, want := range []string{
		"OrrinVale gets 3 × Plum at a vendor, into items", "OrrinVale Crate drops Cog", "OrrinVale asks to pick up Cog",
		"OrrinVale has 456 coins, reason: pickup", "OrrinVale mission “Tidy Up” (9001) is ready to hand in",
		"OrrinVale Smash a crate: 1 of 1 · mission “Tidy Up” (9001)", "Bexley plays emote “wave” at OrrinVale",
		"Crate is smashed by OrrinVale", "missionID = mission “Tidy Up”", "taskMask = Smash a crate.", "emoteID = wave",
		"itemObjID = Plum", "lootID = Cog",
	} {
		if !said[want] {
			t.Errorf("nothing says %q", want)
		}
	}
}
