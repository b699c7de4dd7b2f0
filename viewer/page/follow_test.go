package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	minecraftdemo "brickshark/bundle/minecraft/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
	"brickshark/viewer/page"
)

type answer struct{ question, text string }

// askEveryPane notes what the panes show at some moments, each when its work is done.
func askEveryPane(t tab) (all []answer) {
	note := func(op, format string, values ...any) {
		for {
			text := ask[json.RawMessage](t, op, format, values...)
			if !bytes.Contains(text, []byte(`"done":false`)) {
				all = append(all, answer{op + " " + fmt.Sprintf(format, values...), string(text)})
				return
			}
		}
	}
	summary := t.finish()
	note("advanceFilter", "")
	note("traffic", `"from":0,"to":%f,"buckets":50`, summary.Duration)
	note("stats", `"by":"object"`)
	note("characters", "")
	for _, op := range []string{"events", "problems", "connections", "ledger"} {
		note(op, `"count":1000`)
	}
	for part := range 10 {
		seconds, index := summary.Duration*float64(part)/9, (summary.Records-1)*part/9
		note("rows", `"from":%d,"count":20`, ask[page.Location](t, "locate", `"time":%f,"index":-1`, seconds).Row)
		note("detail", `"index":%d`, index)
		note("objects", `"time":%f,"count":50`, seconds)
		note("object", `"time":%f,"actor":0,"index":-1`, seconds)
		note("objectPlot", `"actor":0,"key":"Claimed.position","to":%f,"columns":20`, seconds)
		for _, op := range []string{"tick", "roster", "property"} {
			note(op, `"time":%f,"follow":0`, seconds)
		}
		note("player", `"time":%f,"index":-1`, seconds)
		all = append(all, answer{fmt.Sprint("frame at ", seconds), string(fixtures.Must(json.Marshal(t.frame(seconds, 0).Labels)))})
	}
	return all
}

func TestAFileThatHasGrownAnswersAsIfOpenedWhole(t *testing.T) {
	var minecraft, asheron bytes.Buffer
	fixtures.Must(0, minecraftdemo.Write(&minecraft))
	benchtest.Asheron.Write(t, &asheron, 5000)
	for name, file := range map[string][]byte{
		"two players": fixtures.Read("two-players.bundle"), "property": fixtures.Read("property.bundle"),
		"lossy": fixtures.Read("lossy.bundle"), "demo": demoOf(10_000),
		"minecraft": minecraft.Bytes(), "asheron": asheron.Bytes(),
	} {
		t.Run(name, func(t *testing.T) {
			open := func(part []byte) tab {
				opened := newTab(memoryStore{})
				opened.useDatabase()
				ask[int](opened.open(part), "filter", `"text":"bytes > 12"`)
				return opened
			}
			// None of these cuts is within an instant, which would move the later records by a microsecond.
			const steps = 5
			followed := open(file[:len(file)/steps])
			for step := 2; step <= steps; step++ {
				askEveryPane(followed)
				fixtures.Must(followed.Handle("grow", []byte("{}"), sectionOf(file[:len(file)*step/steps])))
			}
			want := askEveryPane(open(file))
			for n, got := range askEveryPane(followed) {
				// A history that was begun before the player's first move keeps the head angles that the server sent.
				mayDiffer := name == "minecraft" && strings.HasPrefix(got.question, "object ")
				if got != want[n] && !mayDiffer {
					t.Fatalf("%s gives\n%.1000s\nand opened whole\n%.1000s", got.question, got.text, want[n].text)
				}
			}
		})
	}
}
