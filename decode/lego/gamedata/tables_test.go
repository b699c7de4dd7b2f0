package gamedata_test

import (
	"encoding/json"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
)

func parse(text string) *gamedata.Tables { return fixtures.Must(gamedata.Parse([]byte(text))) }

func TestListsOfVersion1StayMarkedAmongThoseOfVersion2(t *testing.T) {
	own := parse(`{"version":2,"components":{"5":[2,-19],"6":[2,-50]}}`)
	carried := parse(`{"version":1,"components":{"6":[2,50]}}`)
	const want = `{"version":2,"components":{"5":[2,-19],"6":[2,50,0]}}`
	for _, tables := range []*gamedata.Tables{gamedata.Merge(own, carried), parse(want)} {
		if got := string(fixtures.Must(json.Marshal(tables))); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestWhyTablesDoNotRead(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1,"components":7}`: "broken",
		`{"version":2,"components":7}`: "broken",
		`{"version":3,"components":7}`: "has version 3",
		`{}`:                           "has version 0",
	} {
		if _, err := gamedata.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
