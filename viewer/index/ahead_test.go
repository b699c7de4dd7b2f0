package index_test

import (
	"bytes"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/index"
)

func TestWhatWasDecodedAheadHoldsUnlessLaterUpdatesChangeIt(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	sent := func(minute int64, data []byte) bundle.Record {
		return bundle.Record{Time: minute * 60e6, Source: bundle.SourceWorld, Direction: bundle.Sent, Zone: 1000, Data: data}
	}
	// Two crates, whose zeros fit several lists. Long after, an update of the first shows that it is destroyable.
	crate := func(networkID byte) []byte {
		return append([]byte{0x24, 0x80 | networkID>>1, networkID << 7, 0x03, 0x80, 0, 0, 0, 0, 0, 0, 0x32}, make([]byte, 18)...)
	}
	first := []bundle.Record{sent(0, crate(1)), sent(0, crate(2))}
	records := slices.Concat(first, slices.Repeat([]bundle.Record{sent(1, []byte{0})}, 30_000), []bundle.Record{sent(2, []byte{0x27, 1, 0, 0x06})})
	file := bundletest.File(bundle.Metadata{stream.DialectKey: stream.StatedDialect{Version: 1}}, records)
	x := fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), &gamedata.Tables{Components: replica.Registry{100: {2, 3}}}))
	var early []string
	var looked atomic.Int64
	preview := fixtures.Must(x.FinishAhead(func(done float64) error {
		for deadline := time.Now().Add(time.Minute); done > 0.7 && looked.Load() < int64(len(first)) && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		return nil
	}, func(x *index.Index, i int, record *bundle.Record) {
		early = append(early, string(x.Describe(i, record).Root.AppendJSON(nil)))
		looked.Add(1)
	}))
	held, changed := 0, 0
	fixtures.Must(0, x.Each(0, len(early), func(i int, record *bundle.Record) error {
		same := early[i] == string(x.Describe(i, record).Root.AppendJSON(nil))
		switch {
		case preview.Holds(i) && !same:
			t.Errorf("record %d changed, but is said to hold", i)
		case !same:
			changed++
		case preview.Holds(i) && i < len(first):
			held++
		}
		return nil
	}))
	if held != 1 || changed != 1 {
		t.Errorf("%d constructions held and %d changed, of %d records looked at", held, changed, len(early))
	}
}
