package packet_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

var update = flag.Bool("update", false, "rewrite testdata/checked-*.txt")

// checkSet checks a set's samples, and compares the layouts that read them, inside wrappers too, with a golden file.
// The marks in docs/packets.md come from those files.
func checkSet(t *testing.T, set string, samples []sample) {
	check(t, samples)
	layouts := map[string]bool{}
	var decoder packet.Decoder
	for _, s := range samples {
		p, status := decoder.Decode(s.data, s.direction)
		for p != nil && status == wire.Exact {
			layouts[fmt.Sprintf("%s %s %T\n", p.ID.Service(), p.ID.Name(), p.Body)] = true
			wrapper, isWrapper := p.Body.(*packet.ClientRoute)
			if !isWrapper {
				break
			}
			p = &wrapper.Inner
		}
	}
	path, got := "testdata/checked-"+set+".txt", strings.Join(slices.Sorted(maps.Keys(layouts)), "")
	if *update {
		fixtures.Must(0, os.WriteFile(path, []byte(got), 0o644))
	}
	if changes := cmp.Diff(strings.ReplaceAll(string(fixtures.Must(os.ReadFile(path))), "\r\n", "\n"), got); changes != "" {
		t.Errorf("other layouts read these packets now. If they should, run this test with -update, then `go generate ./...`\n%s", changes)
	}
}
