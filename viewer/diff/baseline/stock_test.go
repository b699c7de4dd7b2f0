package baseline_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/diff"
	"brickshark/viewer/diff/baseline"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

const grumbleBot = 30003

// savedReplay is one of two-players against the real server.
func savedReplay(name string) []byte {
	return fixtures.Must(io.ReadAll(fixtures.Must(gzip.NewReader(bytes.NewReader(fixtures.Read("replays/" + name + ".bundle.gz"))))))
}

// gate holds runs to a recording and its baseline, as the commands do.
type gate struct {
	recording *index.Index
	baseline  baseline.Baseline
	endings   []bundle.Metadata
}

func newGate(recording *index.Index, runs ...*index.Index) *gate {
	g := &gate{recording: recording}
	for _, run := range runs {
		fixtures.Must(0, g.baseline.Add(fixtures.Must(diff.Compare(recording, run, nil))))
		g.endings = append(g.endings, run.Metadata())
	}
	return g
}

func (g *gate) report(run *index.Index) diff.Report {
	result := fixtures.Must(diff.Compare(g.recording, run, nil))
	aftermath.JudgeState(result, g.endings...)
	fixtures.Must(0, g.baseline.Judge(result))
	result.Accept(diff.Accepted{})
	return result.Report()
}

// failures has a line for each cause that fails.
func (g *gate) failures(run *index.Index) (lines []string) {
	for _, cause := range g.report(run).Causes {
		if !cause.Accepted {
			lines = append(lines, fmt.Sprintf("%s %s: %s", cause.Kind, cause.Name, cause.Example))
		}
	}
	return lines
}

var stockGate = sync.OnceValue(func() *gate {
	var runs []*index.Index
	for n := range 5 {
		runs = append(runs, indextest.Open(savedReplay(fmt.Sprint("baseline/two-players-", n+1))))
	}
	return newGate(indextest.Run("two-players"), runs...)
})

func TestTheUnchangedServerPasses(t *testing.T) {
	for _, name := range []string{"unchanged", "unchanged-no-fight"} {
		if failures := stockGate().failures(indextest.Open(savedReplay(name))); failures != nil {
			t.Errorf("%s: %q", name, failures)
		}
	}
}

func TestAPlantedFaultIsTheFirstCause(t *testing.T) {
	for name, want := range map[string][2]string{
		"loot-too-far":      {"range GAME_MSG DROP_CLIENT_LOOT", "loot lands at a distance of 8.4, and unchanged runs have 4.2"},
		"enemies-too-fast":  {"range CONTROLLABLE_PHYSICS", "speed 7.5, and unchanged runs have 5"},
		"missions-lost":     {"state saved missions", "is lost"},
		"state-each-frame":  {"volume ID_REPLICA_MANAGER_SERIALIZE", "15909 packets, and unchanged runs have at most 1508"},
		"state-each-update": {"volume CONTROLLABLE_PHYSICS", "times, and in unchanged runs at most"},
		"crash":             {"crash world server", "SIGSEGV"},
		"no-die":            {"missing GAME_MSG DIE", "Wobbly Crate"},
	} {
		failures := stockGate().failures(indextest.Open(savedReplay(name)))
		if failures == nil || !strings.HasPrefix(failures[0], want[0]) || !strings.Contains(failures[0], want[1]) {
			t.Errorf("%s: %q", name, failures)
		}
	}
}

func TestNoiseHidesNoLostMessageOutsideAFight(t *testing.T) {
	file := savedReplay("unchanged")
	x, records := indextest.Open(file), bundletest.Records(file)
	random := rand.New(rand.NewPCG(18, 1))
	var lost []int
	names := map[string]bool{}
	for _, i := range random.Perm(len(records)) {
		kind := x.KindAt(i)
		isOfAFight := strings.Contains(kind.Name, "ECHO_") || strings.Contains(kind.Name, "PLAY_FX")
		if records[i].Direction == bundle.Sent && kind.IsMessage && !isOfAFight && !names[kind.Name] {
			lost, names[kind.Name] = append(lost, i), true
		}
	}
	slices.Sort(lost)
	for _, i := range slices.Backward(lost) {
		records = slices.Delete(records, i, i+1)
	}
	failures := strings.Join(stockGate().failures(indextest.Open(bundletest.File(x.Metadata(), records))), "\n")
	for name := range names {
		if !strings.Contains(failures, "missing "+name+":") {
			t.Errorf("a lost %s passes", name)
		}
	}
	if len(names) < 20 {
		t.Errorf("only %d kinds were tried", len(names))
	}
}

func TestARunIsKnownByItsRequests(t *testing.T) {
	requests := func(x *index.Index) baseline.Requests { return fixtures.Must(baseline.RequestsOf(x)) }
	whole, crashed := requests(indextest.Open(savedReplay("unchanged"))), requests(indextest.Open(savedReplay("crash")))
	if recording := requests(indextest.Run("two-players")); whole.RelationTo(recording) != baseline.WholeReplay || crashed.RelationTo(recording) != baseline.CutShort {
		t.Error(whole.RelationTo(recording), crashed.RelationTo(recording))
	}
	for _, a := range fixtures.Runs {
		for _, b := range fixtures.Runs {
			if isWhole := requests(indextest.Run(a)).RelationTo(requests(indextest.Run(b))) == baseline.WholeReplay; isWhole != (a == b) {
				t.Errorf("%s as a run of %s: %v", a, b, isWhole)
			}
		}
	}
}

func TestEnemiesThatStandStillFail(t *testing.T) {
	file := savedReplay("unchanged-no-fight")
	x := indextest.Open(file)
	var records []bundle.Record
	for i, record := range bundletest.Records(file) {
		if actor := x.ActorOf(i, &record); actor == nil || actor.Template != grumbleBot || record.Data[0] != byte(replica.Update) {
			records = append(records, record)
		}
	}
	assertFirst(t, stockGate(), indextest.Open(bundletest.File(x.Metadata(), records)), "no speed, and unchanged runs have 5")
}
