package bundle_test

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

type countingReader struct {
	*bytes.Reader
	read atomic.Int64
}

func (c *countingReader) ReadAt(into []byte, offset int64) (int, error) {
	c.read.Add(int64(len(into)))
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
		if times := file.read.Load() / file.Size(); times > 5 {
			t.Errorf("lateness %d: the file was read %d times over", lateness, times)
		}
	}
}

func TestAShuffledFileIsReadOnlyAFewTimesOver(t *testing.T) {
	const count, share, workers = 20_000, 100, 3 // 41 MB, which makes three windows
	data := func(i int) []byte { return bytes.Repeat([]byte{byte(i), byte(i >> 8)}, i%2000) }
	var records []bundle.Record
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(count) {
		records = append(records, bundle.Record{Time: int64(i), Data: data(i)})
	}
	file := &countingReader{Reader: bytes.NewReader(bundletest.File(nil, records))}
	timeline := bundle.NewTimeline(fixtures.Must(bundle.NewReader(file, file.Size())))
	for !timeline.Done() {
		fixtures.Must(timeline.Extend())
		// A window from now must not outlive the order that it was gathered in.
		fixtures.Must(0, timeline.Each(0, min(timeline.Len(), share), func(i int, record *bundle.Record) error {
			if record.Time != timeline.Time(i) {
				t.Fatalf("place %d has an outdated record", i)
			}
			return nil
		}))
	}
	walk := func(timeline *bundle.Timeline, from, to int) {
		fixtures.Must(0, timeline.Each(from, to, func(i int, record *bundle.Record) error {
			if record.Time != int64(i) || !bytes.Equal(record.Data, data(i)) {
				t.Errorf("place %d has record %d", i, record.Time)
			}
			return nil
		}))
	}
	expectPasses := func(what string, most int64, read func()) {
		file.read.Store(0)
		read()
		if passes := file.read.Load() / file.Size(); passes > most {
			t.Errorf("%s read the file %d times over", what, passes)
		}
	}
	expectPasses("one record", 0, func() { walk(timeline, count-share, count-share+1) })
	expectPasses("a record at a time", 5, func() {
		for i := range count {
			walk(timeline, i, i+1)
		}
	})
	expectPasses("forks", 4, func() {
		var forks []*bundle.Timeline
		for range workers {
			forks = append(forks, timeline.Fork())
		}
		for next := 0; next < count; {
			var round sync.WaitGroup
			for _, fork := range forks {
				from, to := next, min(next+share, count)
				round.Go(func() { walk(fork, from, to) })
				next = to
			}
			round.Wait()
		}
	})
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
