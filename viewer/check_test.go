package viewer_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
)

func TestEveryRecordedPacketIsExactAndReencodes(t *testing.T) {
	for _, run := range fixtures.Runs {
		capture := openRun(t, run)
		if report := fixtures.Must(capture.Check(nil)); report.Reencoded != capture.Len() || len(report.Problems) > 0 {
			t.Errorf("%s: %d of %d; %.500v", run, report.Reencoded, capture.Len(), report.Problems)
		}
	}
}

func TestImportedLiveCapturesAreExactAndReencode(t *testing.T) {
	packets, reencoded := 0, 0
	for _, scenario := range fixtures.Must(liveimport.Find(fixtures.Outside(t, "live-2014"), func(err error) { t.Error(err) })) {
		var zips []format.TrafficZip
		for _, path := range scenario.Paths {
			content := fixtures.Must(os.ReadFile(path))
			zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: bytes.NewReader(content), Size: int64(len(content))})
		}
		var file bytes.Buffer
		fixtures.Must(liveimport.Import(&file, scenario.Name, zips))
		capture := open(t, file.Bytes(), fixtures.Outside(t, "cdclient-subset/cdclient.sqlite"))

		listed := fixtures.Lines[struct{ Hex string }](filepath.Join(filepath.Dir(scenario.Paths[0]), "packets.jsonl"))
		fixtures.Must(0, capture.Each(func(record *viewer.Record) error {
			if start := fmt.Sprintf("%.3x", record.Data); !strings.HasPrefix(listed[record.Index].Hex, start) {
				t.Fatalf("%s: record %d is out of order", scenario.Name, record.Index)
			}
			return nil
		}))
		report := fixtures.Must(capture.Check(nil))
		packets, reencoded = packets+len(listed), reencoded+report.Reencoded
		t.Log(scenario.Name, report)
	}
	if packets == 0 || reencoded*1000 < packets*995 {
		t.Errorf("%d of %d packets", reencoded, packets)
	}
}

func TestEachFaultGetsOneFinding(t *testing.T) {
	records := bundletest.Run("two-players")[:44]
	for i, edit := range map[int]func(*bundle.Record){
		17: func(r *bundle.Record) { r.Data = r.Data[:20] },
		18: func(r *bundle.Record) { r.Data = append(r.Data, 1) },
		19: func(r *bundle.Record) { r.Data[16], r.Data[17] = 0xFF, 0xFF },
		20: func(r *bundle.Record) { r.Flags, r.Data = bundle.Gap, nil },
		21: func(r *bundle.Record) { r.Flags = bundle.Cut },
		29: func(r *bundle.Record) { r.Data = r.Data[:100] },
		43: func(r *bundle.Record) { r.Data[1] = 99 },
	} {
		edit(&records[i])
	}
	var got []string
	file := append(bundletest.File(nil, records), 0)
	for _, problem := range fixtures.Must(open(t, file, fixtures.Path("CDServer.sqlite")).Check(nil)).Problems {
		got = append(got, fmt.Sprint(problem.Index, " ", problem.Severity, " ", problem.Rule))
	}
	if want := []string{
		"17 error unreadable", "18 error unread-bits", "19 note unknown-packet", "20 note gap", "21 note cut",
		"29 error layout-mismatch", "43 note unknown-object", "44 note truncated",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if problems := fixtures.Must(open(t, fixtures.Read("two-players.bundle")).Check(nil)).Problems; len(problems) != 1 || problems[0].Rule != "needs-database" {
		t.Errorf("without a database: %.300v", problems)
	}
}

func TestUpdatesFromTheOldWorldAfterTheNewHandshake(t *testing.T) {
	for _, keepPeers := range []bool{true, false} {
		records := bundletest.Run("two-players")[:276]
		// The player's own update in zone 1000, whose network ID is by now another object's in zone 1100.
		late := records[43]
		late.Time = records[275].Time + 1
		inUse := slices.ContainsFunc(decodeAll(openRun(t, "two-players"))[167:276], func(l line) bool {
			return l.Name == "ID_REPLICA_MANAGER_CONSTRUCTION" && fmt.Sprint(l.Fields["networkID"]) == "11" && fmt.Sprint(l.Fields["lot"]) != "1"
		})
		records = append(records, late)
		for i := range records {
			if !keepPeers {
				records[i].Peer = 0
			}
		}
		got := decodeAll(open(t, bundletest.File(nil, records), fixtures.Path("CDServer.sqlite")))[276]
		if !inUse || got.Status != "exact" || got.Fields["objectID"] != "1152921504606846978" {
			t.Errorf("the ID is in use again: %v; got %s", inUse, got.text)
		}
	}
}
