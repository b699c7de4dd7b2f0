package bundle_test

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

type countingReader struct {
	*bytes.Reader
	read int
}

func (c *countingReader) ReadAt(into []byte, offset int64) (int, error) {
	c.read += len(into)
	return c.Reader.ReadAt(into, offset)
}

func TestTimelineIsAStableSortHoweverLateRecordsCome(t *testing.T) {
	const count = 20_000 // 40 MB, more than the block cache holds
	for _, lateness := range []int64{1, 3000, 100 * count} {
		random := rand.New(rand.NewPCG(1, uint64(lateness)))
		records := make([]bundle.Record, count)
		for i := range records {
			records[i] = bundle.Record{
				Time: (int64(i) - random.Int64N(lateness)) / 50, Source: bundle.Source(random.IntN(3)), Seq: random.Uint32N(3),
				Clone: uint32(i), Data: bytes.Repeat([]byte{byte(i)}, random.IntN(4000)),
			}
		}
		file := &countingReader{Reader: bytes.NewReader(bundletest.File(nil, records))}
		slices.SortStableFunc(records, func(a, b bundle.Record) int {
			return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Seq, b.Seq))
		})

		timeline := bundle.NewTimeline(fixtures.Must(bundle.NewReader(file, file.Size())))
		for !timeline.Done() {
			fixtures.Must(timeline.Extend())
		}
		visited := 0
		err := timeline.Each(0, timeline.Len(), func(i int, got *bundle.Record) error {
			visited++
			if got.Clone != records[i].Clone || !bytes.Equal(got.Data, records[i].Data) {
				t.Fatalf("lateness %d: place %d has record %d, want %d", lateness, i, got.Clone, records[i].Clone)
			}
			return nil
		})
		if err != nil || visited != count || fixtures.Must(timeline.At(7)).Clone != records[7].Clone {
			t.Errorf("lateness %d: visited %d, error %v", lateness, visited, err)
		}
		if times := file.read / int(file.Size()); times > 12 {
			t.Errorf("lateness %d: the file was read %d times over", lateness, times)
		}
	}
}

func FuzzTimeline(f *testing.F) {
	f.Add(fixtures.Read("first-login.bundle")[:2000])
	f.Fuzz(func(t *testing.T, file []byte) {
		reader, err := open(file)
		if err != nil {
			return
		}
		timeline := bundle.NewTimeline(reader)
		for !timeline.Done() {
			fixtures.Must(timeline.Extend())
		}
		for i := range timeline.Len() {
			if record := fixtures.Must(timeline.At(i)); record.Time != timeline.Time(i) || i > 0 && record.Time < timeline.Time(i-1) {
				t.Fatalf("record %d is out of order", i)
			}
		}
	})
}
