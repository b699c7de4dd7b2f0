package liveimport_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/estimated"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// estimate also checks that nothing but the times differs from a plain import, and that they rise.
func estimate(t *testing.T, zips ...format.TrafficZip) []bundle.Record {
	t.Helper()
	var plain, paced bytes.Buffer
	fixtures.Must(liveimport.Import(&plain, "", zips))
	fixtures.Must(liveimport.ImportWith(&paced, "", zips, liveimport.Estimated))
	if key := []byte(estimated.Key); bytes.Contains(plain.Bytes(), key) || !bytes.Contains(paced.Bytes(), key) {
		t.Error("only estimated times are to be labelled so")
	}
	records := bundletest.Records(paced.Bytes())
	if !slices.EqualFunc(records, bundletest.Records(plain.Bytes()), func(a, b bundle.Record) bool {
		return a.Seq == b.Seq && bytes.Equal(a.Data, b.Data)
	}) {
		t.Fatal("the packets or their order differ")
	}
	for i := 1; i < len(records); i++ {
		if records[i].Time <= records[i-1].Time {
			t.Fatalf("record %d is no later than the one before", i)
		}
	}
	return records
}

// visitsIn splits a recording into what each traffic zip would hold.
func visitsIn(records []bundle.Record) (visits [][]bundle.Record) {
	var connections bundle.Connections
	for _, record := range records {
		n := connections.Of(&record)
		if n == len(visits) {
			visits = append(visits, nil)
		}
		visits[n] = append(visits[n], record)
	}
	return visits
}

func speedIn(record *bundle.Record) (speed float64, isPosition bool) {
	if packet.Identify(record.Data) != packet.IDPositionUpdate {
		return 0, false
	}
	var decoder packet.Decoder
	decoded, _ := decoder.Decode(record.Data, wire.ToServer)
	velocity := decoded.Body.(*packet.PositionUpdate).Velocity.Value
	return math.Hypot(float64(velocity[0]), float64(velocity[2])), true
}

// walksIn gives the first and last record of each run of five or more positions with a velocity.
func walksIn(records []bundle.Record) (walks [][2]int) {
	var run []int
	end := func() {
		if len(run) >= 5 {
			walks = append(walks, [2]int{run[0], run[len(run)-1]})
		}
		run = nil
	}
	for i := range records {
		if speed, isPosition := speedIn(&records[i]); speed >= 1 {
			run = append(run, i)
		} else if isPosition {
			end()
		}
	}
	end()
	return walks
}

func seconds(records []bundle.Record, from, to int) float64 {
	return float64(records[to].Time-records[from].Time) / 1e6
}

// ratiosOf strips a recording of its times, and gives estimated lengths over true ones.
func ratiosOf(t *testing.T, name string, records []bundle.Record) (walks, visits []float64) {
	for _, visit := range visitsIn(records) {
		if !slices.ContainsFunc(visit, func(r bundle.Record) bool { return packet.Identify(r.Data) == packet.IDPositionUpdate }) {
			continue
		}
		paced, last := estimate(t, zipOf("world_traffic.zip", bundletest.TrafficZip(visit))), len(visit)-1
		measure := func(what string, from, to int) float64 {
			ratio := seconds(paced, from, to) / seconds(visit, from, to)
			t.Logf("%s: a %s of %.1f s: %.2f", name, what, seconds(visit, from, to), ratio)
			return ratio
		}
		visits = append(visits, measure("whole visit", 0, last))
		for _, walk := range walksIn(visit) {
			walks = append(walks, measure("walk", walk[0], walk[1]))
		}
	}
	return walks, visits
}

func areWithinAQuarter(ratios []float64) bool {
	return len(ratios) > 0 && slices.Min(ratios) >= 0.75 && slices.Max(ratios) <= 1.25
}

func TestAWalkWithoutItsTimesComesOutWithinAQuarter(t *testing.T) {
	for _, run := range []string{"first-login", "two-players", "property", "lossy"} {
		if walks, _ := ratiosOf(t, run, bundletest.Run(run)); !areWithinAQuarter(walks) {
			t.Errorf("%s: got %.2f", run, walks)
		}
	}
}

// Nobody walks in these. The tourist's script hops a unit at a time and states no velocity, and the racer's covers
// 1.4 times the way that its velocities allow. So they are judged by their whole visit.
func TestScriptedVisitsToTheRealGameComeOutWithinAQuarter(t *testing.T) {
	for _, name := range []string{"1100-avant-gardens", "1203-race"} {
		file := fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/"+name+".bundle")))
		if _, visits := ratiosOf(t, name, bundletest.Records(file)); !areWithinAQuarter(visits) {
			t.Errorf("%s: got %.2f", name, visits)
		}
	}
}

func TestLiveSessionsComeOutAtALivingPace(t *testing.T) {
	for _, session := range []string{"1200-nimbus-station", "1251-property-b", "1300-gnarled-forest", "1800-crux-prime"} {
		records := estimate(t, zipsIn(t, fixtures.Outside(t, "live-2014/"+session))...)
		length := seconds(records, 0, len(records)-1)
		var intervals []float64
		last := -1
		for i := range records {
			if _, isPosition := speedIn(&records[i]); isPosition {
				if last >= 0 {
					intervals = append(intervals, seconds(records, last, i))
				}
				last = i
			}
		}
		slices.Sort(intervals)
		usual := intervals[len(intervals)/2]
		t.Logf("%s: %.1f s, with a position every %.2f s", session, length, usual)
		if length < 8 || length > 60 || usual < 0.15 || usual > 0.4 {
			t.Errorf("%s is not at a living pace", session)
		}
	}
}
