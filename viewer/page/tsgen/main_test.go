package main

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/world3d/render"
)

func TestTheTypeScriptTypesAreCurrent(t *testing.T) {
	if string(fixtures.Must(os.ReadFile("../../../"+output))) != fixtures.Must(generate(page.Operations)) {
		t.Errorf("%s is stale; run: go generate ./viewer/page", output)
	}
}

func TestTypesAreThoseOfTheJSON(t *testing.T) {
	sample := reflect.TypeOf(struct {
		stage.Entry
		ID     int64 `json:",string"`
		Maybe  *int
		Absent *int `json:"gone,omitempty"`
		Pair   [2]*bool
		Bytes  []byte
		Modes  map[string][]*render.Mode
		Secret int `json:"-"`
	}{})
	translator := newTranslator()
	translator.inRequest = true
	want := "Entry & { id: string; maybe: number | null; gone?: number; pair: [boolean | null, boolean | null]; " +
		"bytes: string; modes: Record<string, RenderMode[]>; }"
	if got := strings.Join(strings.Fields(translator.typeOf(sample)), " "); got != want || translator.err != nil {
		t.Errorf("got %s, %v", got, translator.err)
	}
	if got := translator.declarations["RenderMode"]; !strings.Contains(got, `= "orbit" | "top" | "fly";`) {
		t.Errorf("got %s", got)
	}
	if got := newTranslator().typeOf(sample); !strings.Contains(got, "  Maybe: ") {
		t.Errorf("an answer does not have the keys that Go writes: %s", got)
	}
	translator.typeOf(reflect.TypeFor[chan int]())
	if translator.err == nil {
		t.Error("a channel is no error")
	}
}
