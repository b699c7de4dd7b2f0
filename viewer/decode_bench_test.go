package viewer_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index/indextest"
)

// decoding is a capture in memory, with decoders that keep what they learn of each LOT from round to round.
type decoding struct {
	records []bundle.Record
	links   []replica.Link
	tracker *replica.Tracker
	decoder packet.Decoder
}

func newDecoding(file []byte, database string) *decoding {
	x := indextest.With(fixtures.Must(load.Path(database)), file)
	d := &decoding{tracker: replica.NewTracker(reading.Of(x).Tables().Components, reading.Of(x).Dialect)}
	for i := range x.Len() {
		record := fixtures.Must(x.At(i))
		d.records, d.links = append(d.records, record), append(d.links, stream.Of(&record, x.Connection(i)))
	}
	return d
}

// round reads every field of every packet, and counts the packets that read to their last bit.
func (d *decoding) round() (exact int) {
	d.tracker = d.tracker.Fork() // forgets the last round's constructions, which would all be repeats
	for i := range d.records {
		var status wire.Status
		if record := &d.records[i]; stream.Tracked(record) {
			status = d.tracker.Read(d.links[i], record.Data, record.DataBits()).Status
		} else {
			_, status = d.decoder.Decode(record.Data, stream.Direction(record))
		}
		if status == wire.Exact {
			exact++
		}
	}
	return exact
}

func liveDecodings(b testing.TB) (captures []*decoding) {
	for _, scenario := range fixtures.Must(liveimport.Find(fixtures.Outside(b, "live-2014"), func(err error) { b.Error(err) })) {
		var zips []format.TrafficZip
		for _, path := range scenario.Paths {
			content := fixtures.Must(os.ReadFile(path))
			zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: bytes.NewReader(content), Size: int64(len(content))})
		}
		var file bytes.Buffer
		fixtures.Must(liveimport.Import(&file, scenario.Name, zips))
		captures = append(captures, newDecoding(file.Bytes(), fixtures.Outside(b, "cdclient-subset/cdclient.sqlite")))
	}
	return captures
}

func twoPlayersDecodings() []*decoding {
	return []*decoding{newDecoding(bundletest.File(nil, bundletest.Run("two-players")), fixtures.Path("CDServer.sqlite"))}
}

func benchmarkDecoding(b *testing.B, captures []*decoding) {
	const rounds = 200
	exact, start := 0, time.Now()
	for b.Loop() {
		for range rounds {
			for _, capture := range captures {
				exact += capture.round()
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(exact)/1e6/time.Since(start).Seconds(), "M-packets/s")
}

func BenchmarkDecodeEveryFieldOfLiveCaptures(b *testing.B) { benchmarkDecoding(b, liveDecodings(b)) }

func BenchmarkDecodeEveryFieldOfTwoPlayers(b *testing.B) {
	benchmarkDecoding(b, twoPlayersDecodings())
}
