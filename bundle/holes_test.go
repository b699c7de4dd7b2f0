package bundle_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func readAll(file []byte) (records []bundle.Record, reader *bundle.Reader) {
	reader = fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file))))
	for record, err := reader.Next(); err != io.EOF; record, err = reader.Next() {
		records = append(records, fixtures.Must(record, err))
	}
	return records, reader
}

func TestDamageLosesOnlyTheDamagedRecords(t *testing.T) {
	whole, random := fixtures.Read("two-players.bundle"), rand.New(rand.NewPCG(1, 1))
	records := bundletest.Records(whole)
	ends, end := make([]int, len(records)), len(whole)
	for i, record := range slices.Backward(records) {
		ends[i], end = end, end-52-len(record.Data)
	}
	for round := range 200 {
		// Each starts in a header, since nothing can tell damage within a packet.
		first := 1 + random.IntN(len(records)-100)
		from, size := ends[first-1]+random.IntN(14), 52+random.IntN(4096)
		file := slices.Clone(whole)
		switch round % 4 {
		case 0:
			clear(file[from:][:size])
		case 1:
			for i := range size {
				file[from+i] = byte(random.Uint32())
			}
		case 2:
			file = slices.Delete(file, from, from+size)
		case 3: // only a length
			from, size = ends[first-1]+48, 2
			file[from+random.IntN(2)] ^= byte(1 + random.IntN(255))
		}
		got, reader := readAll(file)
		times := map[int64]bool{}
		for _, record := range got {
			times[record.Time+int64(record.Seq)] = true
		}
		lost := 0
		for i, record := range records {
			if touched := ends[i] > from && ends[i]-52-len(record.Data) < from+size; !touched && !times[record.Time+int64(record.Seq)] {
				lost++
			}
		}
		// Damage that leaves a length pointing exactly at a later header cannot be seen.
		if lost > 0 && len(reader.Holes()) > 0 || len(reader.Holes()) > 1 || reader.Truncation() != nil || len(got) > len(records) || lost > 0 && round%4 < 2 {
			t.Errorf("round %d: %d sound records are lost; %v, %v", round, lost, reader.Holes(), reader.Truncation())
		}
	}
}

func TestNoZeroedSectorMovesATime(t *testing.T) {
	type key struct {
		source bundle.Source
		zone   uint16
		seq    uint32
	}
	file, times := slices.Clone(fixtures.Read("two-players.bundle")), map[key][]int64{}
	records := bundletest.Records(file)
	first := len(file)
	for _, r := range records {
		times[key{r.Source, r.Zone, r.Seq}], first = append(times[key{r.Source, r.Zone, r.Seq}], r.Time), first-52-len(r.Data)
	}
	earliest := slices.MinFunc(records, func(a, b bundle.Record) int { return int(a.Time - b.Time) }).Time
	for at := (first + 511) &^ 511; at < len(file); at += 512 {
		sector := file[at:min(at+512, len(file))]
		saved := slices.Clone(sector)
		clear(sector)
		got, reader := readAll(file)
		copy(sector, saved)
		// Two zeroed bytes cannot be told, and are less than 66 ms.
		const unseen = 1 << 16
		for _, r := range got {
			known := times[key{r.Source, r.Zone, r.Seq}]
			if r.Time < earliest-unseen || known != nil && !slices.ContainsFunc(known, func(time int64) bool { return uint64(time-r.Time) < unseen }) {
				t.Errorf("sector %d: a record is at %d, and not at %v", at/512, r.Time, known)
			}
		}
		if lost := len(records) - len(got); lost > 512/52+1 || lost > 0 && reader.Holes() == nil && reader.Truncation() == nil {
			t.Errorf("sector %d: %d records are lost; %v", at/512, lost, reader.Holes())
		}
	}
}

func TestATimeThatStraysAfterAHoleIsDamage(t *testing.T) {
	for _, shift := range []int64{-3600e6, 3600e6} {
		records := bundletest.Run("first-login")
		records[61].Time += shift
		file := bundletest.File(nil, records)
		copy(file[len(bundletest.File(nil, records[:60])):], bytes.Repeat([]byte{0xFF}, 52))
		if got, reader := readAll(file); len(got) != len(records)-2 || len(reader.Holes()) != 1 {
			t.Errorf("%d of %d; %v", len(got), len(records), reader.Holes())
		}
	}
}

func TestOddTimesAreNoDamage(t *testing.T) {
	records := bundletest.Run("first-login")
	records[20].Time &^= 1<<32 - 1
	records[30].Time = 0
	records[39].Data, records[40].Time = make([]byte, 600), records[40].Time-3600e6|1
	records[49].Data = make([]byte, 600)
	for i := 50; i < len(records); i++ {
		records[i].Time = (records[i].Time + 24*3600e6) &^ (1<<24 - 1)
	}
	if got, reader := readAll(bundletest.File(nil, records)); len(got) != len(records) || reader.Holes() != nil {
		t.Errorf("%d of %d; %v", len(got), len(records), reader.Holes())
	}
}

func TestOddRecordsAreNoDamage(t *testing.T) {
	records := bundletest.Run("first-login")
	for i := 10; i < 100; i++ {
		records[i].Source, records[i].Flags = 0, 0x80
	}
	records[len(records)-1].Data = nil
	if got, reader := readAll(bundletest.File(nil, records)); len(got) != len(records) || reader.Holes() != nil {
		t.Errorf("%d of %d; %v", len(got), len(records), reader.Holes())
	}
}

func TestATimelineGrowsWithItsFile(t *testing.T) {
	records := bundletest.Run("two-players")
	records[3000].Time = records[5].Time // written late
	file := bundletest.File(nil, records)
	timeline := bundle.NewTimeline(fixtures.Must(bundle.NewReader(bytes.NewReader(file), 1000)))
	for size := 1000; size < len(file)+9973; size += 9973 {
		if size > 1000 {
			timeline.Grow(bytes.NewReader(file), int64(min(size, len(file))))
		}
		for before := timeline.Len(); !timeline.Done(); {
			if kept := fixtures.Must(timeline.Extend()); kept < before {
				t.Fatalf("only %d of %d records kept their place", kept, before)
			}
		}
	}
	if last := fixtures.Must(timeline.At(timeline.Len() - 1)); timeline.Len() != len(records) || !bytes.Equal(last.Data, records[len(records)-1].Data) {
		t.Errorf("%d of %d records", timeline.Len(), len(records))
	}
}
