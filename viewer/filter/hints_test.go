package filter_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/export/table"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/recordjson"
)

// remarks gives a filter's mistake, or all of its hints after selecting.
func remarks(x *index.Index, text string) []*filter.SyntaxError {
	f, err := filter.Parse(text, all.Games)
	if mistake, isMistake := errors.AsType[*filter.SyntaxError](err); isMistake {
		return []*filter.SyntaxError{mistake}
	}
	matcher := f.On(x)
	fixtures.Must(0, matcher.Select(0, x.Len(), func(int) {}))
	return append(matcher.Hints(), f.LateHints()...)
}

func TestTakingTheSuggestionMendsASlip(t *testing.T) {
	x := indextest.Run("two-players")
	for text, want := range map[string]string{
		"fromServer":                           "not toServer",
		"chat -fromServer":                     "chat toServer",
		"toClient and chat":                    "not toServer and chat",
		"fromSever == true":                    "not toServer == true",
		"fromClient":                           "toServer",
		"to_server":                            "toServer",
		"readable":                             "not unreadable",
		"service == wrld":                      "service == WORLD",
		"service in {CHAT, clinet}":            "service in {CHAT, CLIENT}",
		"source contains wrld":                 "source contains world",
		"from == clinet":                       "from == client",
		"to == 1100:2":                         "to contains 1100:2",
		"from == Bexley":                       "player == Bexley",
		"character == Bexly":                   `character == "Bexley"`,
		"player == Bexly":                      "player == Bexley",
		"bexley":                               `player == "Bexley"`,
		"name contains POSITON":                "name contains POSITION",
		`name contains "positon_update"`:       `name contains "POSITION_UPDATE"`,
		"name == POSITION":                     "name contains POSITION",
		"name in {VALIDATION, LOGIN_REQEST}":   `name in {VALIDATION, "LOGIN_REQUEST"}`,
		`name == "REPLICA SERIALISE"`:          `name == "REPLICA SERIALIZE"`,
		"positon":                              "POSITION",
		"name contians CHAT":                   "name contains CHAT",
		"zone == 1100 adn toServer":            "zone == 1100 and toServer",
		"zone == 1100 ro zone == 1000":         "zone == 1100 or zone == 1000",
		"nto toServer":                         "not toServer",
		"hello":                                `fields contains "hello"`,
		"fields.responseCode == SUCESS":        "fields.responseCode == SUCCESS",
		"fields.health < two":                  "fields.health < 2",
		"fields.onGround == ture":              "fields.onGround == true",
		"fields.name == orrinvale":             "fields.name == OrrinVale",
		`fields.message contains "helo there"`: `fields.message contains "hello there"`,
		"fields.xmlData.chr.cc":                "fields.xmlData.char.cc",
		"fields.xmlDta.char.cc":                "fields.xmlData.char.cc",
	} {
		found := remarks(x, text)
		if len(found) != 1 {
			t.Errorf("%s: %v", text, found)
			continue
		}
		if mended := text[:found[0].Start] + found[0].Near + text[found[0].End:]; mended != want {
			t.Errorf("%s becomes %s: %v", text, mended, found[0])
		} else if again := remarks(x, mended); len(again) > 0 || selected(t, x, mended) == nil {
			t.Errorf("%s selects nothing, or gets %v", mended, again)
		}
	}
}

func TestWhatIsSpeltRightGetsNoSuggestion(t *testing.T) {
	x := indextest.Run("two-players")
	for _, text := range []string{
		"fields.responseCode != SUCCESS", `fields.name > "A"`, `fields.name in {OrrinVale, Bexley}`, `fields.message contains "zzzz"`,
		"name == MAIL", "name == CHARACTER_DELETE_REQUEST", "peer == 127.0.0.2", "fields.health == null", "not found", "fields.xmlData.i.l == 1",
	} {
		for _, hint := range remarks(x, text) {
			if hint.Near != "" && !strings.HasPrefix(hint.Near, "fields contains") {
				t.Errorf("%s: %v", text, hint)
			}
		}
	}
}

func TestTheListsNamesSelectWhatTheFullOnesDo(t *testing.T) {
	x := indextest.Run("two-players")
	for listed, full := range map[string]string{
		`name == "REPLICA SERIALIZE"`:              "name == ID_REPLICA_MANAGER_SERIALIZE",
		`name != "replica construction"`:           "name != ID_REPLICA_MANAGER_CONSTRUCTION",
		`name contains "REPLICA SER"`:              "name == ID_REPLICA_MANAGER_SERIALIZE",
		`name in {"REPLICA SERIALIZE" VALIDATION}`: "name in {ID_REPLICA_MANAGER_SERIALIZE VALIDATION}",
	} {
		if got := selected(t, x, listed); got == nil || !slices.Equal(got, selected(t, x, full)) || len(remarks(x, listed)) > 0 {
			t.Errorf("%s selects %d records, with %v", listed, len(got), remarks(x, listed))
		}
	}
}

func TestATablesColumnsAndPathsSelectTheirRow(t *testing.T) {
	for _, run := range []string{"two-players", "property"} {
		x, seen, inXML := indextest.Run(run), map[int]int{}, 0
		for i := range x.Len() {
			seen[x.KindOf(i)]++
			if seen[x.KindOf(i)] > 2 {
				continue
			}
			record := fixtures.Must(x.At(i))
			description := x.Describe(i, &record)
			cells, root := table.Row(x, i, &record, recordjson.FieldsOf(description)), description.Root
			var terms []string
			for n, cell := range cells {
				if name := table.Columns[n].Name; cell != nil && name != "fields" {
					terms = append(terms, name+" == "+strconv.Quote(fmt.Sprint(cell)))
				}
			}
			values := diff.Values(x.Game(), record.Data, root)
			for _, value := range values[:min(len(values), 80)] {
				if strings.HasPrefix(value.Path, "inventoryList.") { // which a table sorts, since servers shuffle it
					continue
				}
				// These are not in the JSON's fields.
				if value.Path == "object" || value.Data == "[]" || strings.Contains(value.Path, "(") || strings.HasPrefix(value.Path, "events.") {
					continue
				}
				if vector, isVector := value.Data.(wire.Vec3); isVector {
					value.Path, value.Data = value.Path+".1", float64(vector[1])
				}
				if strings.Contains(value.Path, "xmlData.") || strings.Contains(value.Path, "lxfml.") {
					inXML++
				}
				terms = append(terms, filter.Equals("fields."+value.Path, value.Data))
			}
			for _, term := range terms {
				if f, err := filter.Parse(term, all.Games); err != nil || !fixtures.Must(f.On(x).Match(i)) {
					t.Errorf("%s: %.150s does not select record %d: %v", run, term, i, err)
				}
			}
		}
		if inXML < 50 {
			t.Errorf("%s: only %d paths lead into XML", run, inXML)
		}
	}
	x := indextest.Run("two-players")
	for _, text := range []string{"fields.xmlData.char.cc == 12345", "fields.xmlData.i[1].l == 30102", "fields.xmlData.mf.cc", "player == nobody"} {
		if found := selected(t, x, text); found != nil {
			t.Errorf("%s selects %v", text, found)
		}
	}
}

func TestAPlayersNameIsPersonal(t *testing.T) {
	for _, text := range []string{"player == chat", "character_id == 5", "fields.xmlData.char.acct == 2"} {
		if fixtures.Must(filter.Parse(text, all.Games)).IsImpersonal(func(string) bool { return true }) {
			t.Errorf("%s would be shared unasked", text)
		}
	}
}
