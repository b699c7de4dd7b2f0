package filter_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/varietytest"
)

func TestPrunedTreesSelectWhatWholeOnesDo(t *testing.T) {
	varietytest.Each(t, compareWithWholeTrees)
	t.Run("damaged", func(t *testing.T) { compareWithWholeTrees(t, indextest.Open(damaged())) })
}

// compareWithWholeTrees asks about each path in the JSON of each kind of packet, in the first record that has it and
// in a few others of that kind.
func compareWithWholeTrees(t *testing.T, captures ...*index.Index) {
	a, asked, skimmed := asker{Rand: rand.New(rand.NewPCG(1, 2))}, 0, 0
	for _, x := range captures {
		answers, pruned := a.compareOn(t, x)
		asked, skimmed = asked+answers, skimmed+pruned
	}
	t.Logf("%d answers, %d of them from pruned trees", asked, skimmed)
	if skimmed < asked/10 {
		t.Error("too few of the answers came from pruned trees")
	}
}

func (a asker) compareOn(t *testing.T, x *index.Index) (asked, skimmed int) {
	byKind, met := map[int][]int{}, map[string]bool{}
	for i := range x.Len() {
		kind, record := x.KindOf(i), fixtures.Must(x.At(i))
		byKind[kind] = append(byKind[kind], i)
		if earlier := len(byKind[kind]); len(record.Data) > 4000 && earlier > 2 || a.IntN(earlier) > 100 {
			continue
		}
		for _, p := range readJSON(recordjson.Append(nil, x, i, &record, nil)).fields {
			id := fmt.Sprintf("%d %q %T", kind, p.keys, p.value)
			if len(p.keys) == 0 || met[id] {
				continue
			}
			met[id] = true
			for _, text := range a.questionsAbout(p) {
				quickly, slowly := fixtures.Must(filter.Parse(text, all.Games)), fixtures.Must(filter.Parse(text, all.Games))
				quick, general := quickly.On(x), slowly.OnWholeTrees(x)
				for _, at := range []int{i, pick(a, byKind[kind]...)} {
					if got := fixtures.Must(quick.Match(at)); got != fixtures.Must(general.Match(at)) {
						t.Fatalf("%s: a pruned tree gives %v for record %d, %s", text, got, at, x.KindAt(at).Name)
					}
					asked++
					if quick.Skimmed() {
						skimmed++
					}
				}
				if got, want := fmt.Sprint(quickly.LateHints()), fmt.Sprint(slowly.LateHints()); got != want {
					t.Fatalf("%s: the hints are %s, and from whole trees %s", text, got, want)
				}
			}
		}
	}
	return asked, skimmed
}

func (a asker) questionsAbout(p place) []string {
	last := filter.Member("fields", p.keys[len(p.keys)-1])
	longer := filter.Member(filter.Member("fields", strings.ToUpper(pick(a, p.keys...))), p.keys[len(p.keys)-1])
	if isGroup(p.value) || p.value == nil {
		return []string{last, longer, last + "[1] > 0"}
	}
	texts := []string{a.about(last, p, nil).text, a.about(longer, p, nil).text, a.about("fields", p, nil).text}
	if p.number != nil {
		texts[2] = pick(a, texts[2], "fields == "+strings.TrimSuffix(strings.TrimRight(p.number.FloatString(60), "0"), "."))
	}
	if text, isText := p.value.(string); isText && text != "" && len(text) < 200 {
		return append(texts, "fields contains "+strconv.Quote(text), last+" == "+strconv.Quote(text+"x"))
	}
	return append(texts, last+" != "+fmt.Sprint(p.number != nil))
}

// A matcher learns which components show nothing wanted when they are blank, so this needs one matcher for many updates.
func TestPassingOverBlankComponentsMissesNothing(t *testing.T) {
	x := indextest.Run("two-players")
	for _, text := range []string{
		"fields.health", "fields.POSSESSOR", "fields.components[2]", `fields.component == "INVENTORY"`, `fields contains "possessor"`,
		"fields.effects or fields.active == false", "fields == 0", "fields < 0", `fields["(rest)"]`, "not fields.onRail == 5",
	} {
		parsed := fixtures.Must(filter.Parse(text, all.Games))
		var got, want []int
		fixtures.Must(0, parsed.On(x).Select(0, x.Len(), func(i int) { got = append(got, i) }))
		fixtures.Must(0, parsed.OnWholeTrees(x).Select(0, x.Len(), func(i int) { want = append(want, i) }))
		if !slices.Equal(got, want) {
			t.Errorf("%s selects %d records, and from whole trees %d", text, len(got), len(want))
		}
	}
}

func TestARepeatedPacketIsReadAgainForAnotherObject(t *testing.T) {
	x := indextest.Run("two-players")
	var records []bundle.Record
	var want []int
	for i := range x.Len() {
		r := fixtures.Must(x.At(i))
		records = append(records, r)
		if _, isKnown := x.About(i); isKnown && x.KindAt(i).Name == "ID_REPLICA_MANAGER_SERIALIZE" && r.Flags&bundle.Broadcast == 0 {
			// This peer has been sent no construction.
			r.Peer, r.Account, r.Character = 12345, 999, 999
			records, want = append(records, r), append(want, len(records))
		}
	}
	got := selected(t, indextest.Open(bundletest.File(x.Metadata(), records)), `fields["(object not constructed in this capture)"] and not fields.lot`)
	if len(want) == 0 || slices.ContainsFunc(want, func(i int) bool { return !slices.Contains(got, i) || slices.Contains(got, i-1) }) {
		t.Errorf("%d records are selected, and %d updates were repeated to a stranger", len(got), len(want))
	}
}
