package filter_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

const orrinID, bexleyID = "1152921504606846978", "1152921504606846981"

// idsOf is the set of the objects made from a template with this name.
func idsOf(x *index.Index, template string) string {
	var ids []string
	for _, actor := range x.Scene().Actors {
		if x.TemplateName(actor.Template) == template {
			ids = append(ids, strconv.FormatInt(actor.ID, 10))
		}
	}
	return "{" + strings.Join(ids, " ") + "}"
}

func TestANameSelectsWhatItsIDsDo(t *testing.T) {
	x := indextest.Run("two-players")
	bots := idsOf(x, "Grumble Bot")
	for named, numbered := range map[string]string{
		"character == Bexley":                        "character == " + bexleyID,
		`character_id eq "BEXLEY" and toServer`:      "toServer and character == " + bexleyID,
		"character != bexley":                        "character != " + bexleyID,
		"character contains rrin":                    "character == " + orrinID,
		`character ~ "^b.*y$"`:                       "character == " + bexleyID,
		"character in {bexley, " + orrinID + "}":     "character > 0",
		"character not in {bexley, OrrinVale}":       "character == 0",
		"about == Bexley":                            "about == " + bexleyID,
		"object == orrinvale":                        "object == " + orrinID,
		"object != orrinvale":                        "object != " + orrinID,
		`about == "grumble bot"`:                     "about in " + bots,
		`about != "Grumble Bot"`:                     "about not in " + bots,
		`about in {"Grumble Bot", Bexley}`:           "about in " + bots + " or about == " + bexleyID,
		`about contains "umble b" and fields.health`: "fields.health and about in " + bots,
	} {
		if got, want := selected(t, x, named), selected(t, x, numbered); got == nil || !slices.Equal(got, want) || len(remarks(x, named)) > 0 {
			t.Errorf("%s selects %d records, not %d, with %v", named, len(got), len(want), remarks(x, named))
		}
		if f := fixtures.Must(filter.Parse(named, all.Games)); f.IsImpersonal(func(string) bool { return true }) || !f.AsksForPlayers() {
			t.Errorf("%s is impersonal, or is not asked again when a name comes late", named)
		}
	}
}

func TestACharactersNameWorksWhereHeadersHaveNoID(t *testing.T) {
	records := bundletest.Run("two-players")
	for i := range records {
		records[i].Character = 0
	}
	x := indextest.Open(bundletest.File(nil, records))
	if got := selected(t, x, "character == Bexley"); got == nil || !slices.Equal(got, selected(t, x, "player == Bexley")) {
		t.Errorf("%d records", len(got))
	}
}

func TestASlipInANameIsMended(t *testing.T) {
	x := indextest.Run("two-players")
	for text, want := range map[string]string{
		`about == "Grumbel Bot"`:          `about == "Grumble Bot"`,
		"about == Grumble":                "about contains Grumble",
		"about contains grumbel":          "about contains Grumble",
		`character == "Grumble Bot"`:      `about == "Grumble Bot"`,
		"character in {OrrinVale, Bxley}": `character in {OrrinVale, "Bexley"}`,
	} {
		if found := remarks(x, text); len(found) != 1 || text[:found[0].Start]+found[0].Near+text[found[0].End:] != want {
			t.Errorf("%s: %v", text, found)
		}
	}
	without := indextest.With(nil, fixtures.Read("two-players.bundle"))
	if found := remarks(without, `about == "Grumble Bot"`); len(found) != 1 || !strings.Contains(found[0].Problem, "CDServer.sqlite") {
		t.Errorf("without a database: %v", found)
	}
	for _, text := range []string{"character > Bexley", "about in {a..b}", "about in {1..b}"} {
		if _, err := filter.Parse(text, all.Games); err == nil {
			t.Errorf("%s puts names in order", text)
		}
	}
}

func TestNamesAreCompleted(t *testing.T) {
	x := indextest.Run("two-players")
	for typed, want := range map[string]string{
		"character == be": `character == "Bexley"`, `about in {Bexley, "grumble b`: `about in {Bexley, "Grumble Bot"`, "about con": "about contains ",
	} {
		if start, offers := filter.Complete(typed, x); offers == nil || typed[:start]+offers[0].Text != want {
			t.Errorf("%s: from %d, %v", typed, start, offers)
		}
	}
}

func TestTheRealGamesNamesSelect(t *testing.T) {
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/locale/locale.xml")))
	x := indextest.With(tables, fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle"))))
	if got := selected(t, x, `about == "Stromling Mech"`); got == nil || !slices.Equal(got, selected(t, x, "about in "+idsOf(x, "Stromling Mech"))) {
		t.Errorf("%d records", len(got))
	}
}
