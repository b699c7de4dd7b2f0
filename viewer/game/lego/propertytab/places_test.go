package propertytab_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/page/stage"
)

func historyOf(c *stage.Stage, words ...string) (texts []string) {
	for _, event := range fixtures.Must(c.Property(stage.PropertyRequest{Time: 20})).Events {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(event.Text, word) }) {
			texts = append(texts, strings.TrimPrefix(event.Text, "WrenHollow (owner) "))
		}
	}
	return texts
}

func TestAPropertyWithoutItsDatabaseHasItsRemovalsAndSaysWhatIsMissing(t *testing.T) {
	lacking := inventedTables()
	for _, lot := range []int32{30201, 30202, 30203} {
		delete(lacking.Components, lot)
	}
	for why, tables := range map[string]*gamedata.Tables{"needs the game's database": gamedata.New(), "with this database": lacking} {
		c := propertyCaptureWith(tables, bundletest.Run("property"))
		var want []string
		for _, deed := range []struct {
			verb string
			lot  int32
		}{{"placed", 30201}, {"placed", 30202}, {"placed", 30203}, {"picked up", 30201}, {"placed", 30201}, {"put away", 30203}} {
			want = append(want, deed.verb+" "+c.TemplateName(deed.lot))
		}
		if got := historyOf(c, "placed", "picked", "put away", "removed"); !slices.Equal(got, want) {
			t.Errorf("%s: %q", why, got)
		}
		for seconds, models := range map[float64]string{17: "3", 19: "2", 23: "3", 46: "3"} {
			answer := fixtures.Must(c.Property(stage.PropertyRequest{Time: seconds}))
			if answer.Facts[5][1] != models || len(answer.Missing) != 1 || !strings.Contains(answer.Missing[0], why) {
				t.Errorf("%s, at %v s: %v, %q", why, seconds, answer.Facts[5], answer.Missing)
			}
		}
	}
	if missing := fixtures.Must(propertyCapture(bundletest.Run("property")).Property(stage.PropertyRequest{Time: 20})).Missing; len(missing) > 0 {
		t.Errorf("with its database: %q", missing)
	}
}

func TestModelsFromBeforeTheCaptureAreCountedAndTheirRemovalIsTold(t *testing.T) {
	c := propertyCapture(bundletest.Run("property")[129:160])
	if got := historyOf(c, "picked", "put away"); len(got) != 2 || !strings.HasSuffix(got[0], " picked up a model") {
		t.Errorf("got %q", got)
	}
	answer := fixtures.Must(c.Property(stage.PropertyRequest{Time: 4}))
	if got := fmt.Sprint(answer.Facts[5], answer.Missing); got != "[Models 3] [The server lists 3 models that the capture does not show.]" {
		t.Error(got)
	}
}

func TestWhoStartedABehavior(t *testing.T) {
	const use, firstStep = 204, 206
	const known, unknown = "used Tiny Windmill, and its behavior moved it", "The behavior of Tiny Windmill moved it; who started that is not known"
	delay := func(records []bundle.Record, from int) []bundle.Record {
		for i := from; i < len(records); i++ {
			records[i].Time += 30_000_000
		}
		return records
	}
	for name, test := range map[string]struct {
		change func([]bundle.Record) []bundle.Record
		want   []string
	}{
		"someone outside the capture": {func(r []bundle.Record) []bundle.Record { return slices.Delete(r, use, use+1) }, []string{unknown}},
		"a use long before":           {func(r []bundle.Record) []bundle.Record { return delay(r, firstStep) }, []string{unknown}},
		"a behavior that waits":       {func(r []bundle.Record) []bundle.Record { return delay(r, firstStep+5) }, []string{known}},
		"a second use": {func(r []bundle.Record) []bundle.Record {
			return append(r, delay(slices.Clone(r[use:]), 0)...)
		}, []string{known, known}},
	} {
		got := historyOf(propertyCapture(test.change(bundletest.Run("property")[:238])), "moved")
		if !slices.EqualFunc(got, test.want, strings.HasPrefix) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAPropertyIsOfferedBeforeAndAfterTheFollowedPlayerIsThere(t *testing.T) {
	c := propertyCapture(bundletest.Run("property"))
	for _, seconds := range []float64{0, 5, 39} {
		answer := fixtures.Must(c.Property(stage.PropertyRequest{Time: seconds}))
		if answer.Present || !answer.Elsewhere || len(answer.Places) != 1 || len(answer.Events) == 0 || answer.Visit == nil {
			t.Fatalf("at %v s: %+v", seconds, answer)
		}
		there := fixtures.Must(c.Property(stage.PropertyRequest{Time: answer.Visit.Time, Follow: answer.Visit.Player}))
		if !there.Present || there.Elsewhere || !strings.HasSuffix(there.Places[0].Name, " · WrenHollow · 1150:2") {
			t.Errorf("from %v s, the visit gives %+v", seconds, there.Places)
		}
	}
	if answer := fixtures.Must(propertyCapture(bundletest.Run("first-login")).Property(stage.PropertyRequest{Time: 9})); len(answer.Places) > 0 {
		t.Errorf("without a property: %v", answer.Places)
	}
}
