package filter_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/recordjson"
)

func outside(t *testing.T, name string) []byte {
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, name)))
}

// everyLayout has a bundle for each of LEGO Universe's layouts, with random values.
func everyLayout() (files [][]byte) {
	for _, registration := range packet.All() {
		var records []bundle.Record
		for seed := range uint64(2) {
			data, bits, _ := wire.Encode(&packet.Packet{ID: registration.ID, Body: fixtures.Random(seed, registration.New)})
			records = append(records, bundle.Record{Time: 1, Direction: bundle.Direction(seed), Bits: uint32(bits), Data: data})
		}
		files = append(files, bundletest.File(nil, records))
	}
	return files
}

// cutShort has each packet of a bundle whole, and every fifth cut too.
func cutShort(file []byte) []byte {
	var records []bundle.Record
	for i, r := range bundletest.Records(file) {
		records = append(records, r)
		if i%5 == 0 {
			r.Data = r.Data[:len(r.Data)*2/3]
			records = append(records, r)
		}
	}
	return bundletest.File(fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata(), records)
}

func TestPrunedTreesSelectWhatWholeOnesDo(t *testing.T) {
	check := func(name string, open func(t *testing.T) *index.Index) {
		t.Run(name, func(t *testing.T) { compareWithWholeTrees(t, open(t)) })
	}
	t.Run("every layout", func(t *testing.T) {
		var each []*index.Index
		for _, file := range everyLayout() {
			each = append(each, indextest.With(nil, file))
		}
		compareWithWholeTrees(t, each...)
	})
	for name, file := range map[string][]byte{
		"two players": fixtures.Read("two-players.bundle"), "damaged": damaged(),
		"asheron": cutShort(asherontest.Bundle(asherontest.Play().Pcap())),
		"meadow":  cutShort(sessiontest.Bundle("meadow")), "seabed": sessiontest.Bundle("seabed"),
	} {
		check(name, func(*testing.T) *index.Index { return indextest.Open(file) })
	}
	check("no database", func(*testing.T) *index.Index { return indextest.With(nil, fixtures.Read("first-login.bundle")) })
	check("asheron session", func(t *testing.T) *index.Index {
		return indextest.Open(asherontest.Bundle(outside(t, "asherons-call/equip-session.pcap")))
	})
	check("asheron town", func(t *testing.T) *index.Index {
		town, _ := asherontest.Town(t)
		return indextest.Open(asherontest.Bundle(town.Pcap()))
	})
	var tables *gamedata.Tables
	for _, name := range []string{"1100-avant-gardens", "1203-race", "1200-live-replayed", "1000-odd-objects"} {
		check(name, func(t *testing.T) *index.Index {
			file := outside(t, "real-game/recordings/"+name+".bundle")
			if tables == nil {
				tables = fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
			}
			return indextest.With(tables, file)
		})
	}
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
	texts := []string{a.about(last, p, nil).text, a.about(longer, p, nil).text}
	if text, isText := p.value.(string); isText && text != "" && len(text) < 200 {
		return append(texts, "fields contains "+strconv.Quote(text), last+" == "+strconv.Quote(text+"x"))
	}
	return append(texts, last+" != "+fmt.Sprint(p.number != nil))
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
