package rules_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/rules"
)

const headerSize = 52

// recording is an undamaged file, and where its records lie.
type recording struct {
	file    []byte
	records []bundle.Record // in file order
	starts  []int           // one more than records
}

func recordingOf(file []byte) recording {
	r := recording{file: file, records: bundletest.Records(file)}
	r.starts = make([]int, len(r.records)+1)
	r.starts[len(r.records)] = len(file)
	for i, record := range slices.Backward(r.records) {
		r.starts[i] = r.starts[i+1] - headerSize - len(record.Data)
	}
	return r
}

// identity tells a recording's records apart, without their times.
type identity struct {
	source         bundle.Source
	zone, instance uint16
	clone, seq     uint32
	peer           bundle.Peer
	bytes          int
}

func identityOf(r *bundle.Record) identity {
	return identity{r.Source, r.Zone, r.Instance, r.Clone, r.Seq, r.Peer, len(r.Data)}
}

// checkDamage fails if a file that is damaged from one byte up to another says anything false of the rest.
func (r recording) checkDamage(t *testing.T, damaged []byte, from, to int) {
	t.Helper()
	x := indextest.With(nil, damaged)
	type placed struct {
		identity
		time int64
	}
	shown := map[placed]bool{}
	fixtures.Must(0, x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		shown[placed{identityOf(record), record.Time}] = record.Time == x.Time(i)
		return nil
	}))
	if len(x.Gaps()) > 0 {
		t.Errorf("bytes %d to %d: the server is said to have lost %d packets", from, to, x.Gaps()[0].Lost)
	}
	reported := len(x.Damage()) > 0 || x.Truncation() != nil
	for i := range r.records {
		record := &r.records[i]
		if r.starts[i] >= to || r.starts[i+1] <= from {
			if !shown[placed{identityOf(record), record.Time}] {
				t.Errorf("bytes %d to %d: record %d is not at its time; %v", from, to, i, x.Notices())
				return
			}
			continue
		}
		const far = 120e6
		stored := int64(binary.LittleEndian.Uint64(damaged[r.starts[i]:]))
		isInner := i > 0 && i < len(r.records)-1
		if isInner && (stored < r.records[i-1].Time-far || stored > r.records[i+1].Time+far) && !reported {
			t.Errorf("bytes %d to %d: record %d has gone from %d to %d without a word", from, to, i, record.Time, stored)
		}
	}
	whole := [2]int64{r.records[0].Time - 120e6, r.records[len(r.records)-1].Time + 120e6}
	if from >= r.starts[1] && to <= r.starts[len(r.records)-1] && (x.Start() < whole[0] || x.End() > whole[1]) {
		t.Errorf("bytes %d to %d: the capture now lasts from %d to %d", from, to, x.Start(), x.End())
	}
}

func damageAtRandom(t *testing.T, file []byte, places int) {
	r, random, damaged := recordingOf(file), rand.New(rand.NewPCG(1, 1)), slices.Clone(file)
	for place := range places {
		// Two places in three start in or just before a header. Packets are most of a file, and matter least here.
		from := r.starts[0] + random.IntN(len(file)-r.starts[0])
		if place%3 != 0 {
			from = max(r.starts[random.IntN(len(r.records))]+random.IntN(headerSize+8)-8, r.starts[0])
		}
		to := min(from+1+random.IntN(16), len(file))
		for at := from; at < to; at++ {
			damaged[at] = [...]byte{0, 0xFF, byte(random.Uint32()), file[at] ^ 1<<random.IntN(8)}[place%4]
		}
		r.checkDamage(t, damaged, from, to)
		copy(damaged[from:to], file[from:to])
	}
}

func TestDamageMovesNoOtherRecordAndBlamesNoServer(t *testing.T) {
	t.Run("two-players", func(t *testing.T) { damageAtRandom(t, fixtures.Read("two-players.bundle"), 1000) })
	t.Run("the real game", func(t *testing.T) {
		damageAtRandom(t, fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1203-race.bundle"))), 1000)
	})
}

func TestAnyHighBitOfAnyTimeIsNoticed(t *testing.T) {
	r := recordingOf(fixtures.Read("first-login.bundle"))
	for i := range r.records {
		for _, bit := range []int{28, 33, 40, 45, 50, 62, 63} {
			if bit < 45 && (i == 0 || i == len(r.records)-1) {
				continue // it could be a pause
			}
			damaged := slices.Clone(r.file)
			damaged[r.starts[i]+bit/8] ^= 1 << (bit % 8)
			r.checkDamage(t, damaged, r.starts[i], r.starts[i]+8)
			if x := indextest.With(nil, damaged); len(x.Damage()) != 1 || x.Len() != len(r.records) || x.Seconds(x.End()) > 120 {
				t.Errorf("bit %d of record %d: %d records in %.0f s; %v", bit, i, x.Len(), x.Seconds(x.End()), x.Notices())
			}
		}
	}
}

func TestSeveralZeroedTimesAreNotesAndNoFaultOfTheServer(t *testing.T) {
	records := bundletest.Run("first-login")
	findings := func() []game.Finding {
		return fixtures.Must(rules.Check(indextest.Open(bundletest.File(nil, records)), false, nil)).Shown(false)
	}
	before := len(findings())
	for _, i := range []int{0, 30, 31, 35} {
		records[i].Time = 0
	}
	after := findings()
	strays := len(after) - len(slices.DeleteFunc(slices.Clone(after), func(f game.Finding) bool { return f.Rule == "stray-time" }))
	if strays != 4 || len(after) != before+4 {
		t.Errorf("%+v", after)
	}
}

func TestSixteenBytesOfOnesInAHeaderAreNoLossOfTheServer(t *testing.T) {
	r := recordingOf(fixtures.Read("first-login.bundle"))
	for from := r.starts[60] - 15; from < r.starts[60]+headerSize; from++ {
		damaged := slices.Clone(r.file)
		copy(damaged[from:], bytes.Repeat([]byte{0xFF}, 16))
		r.checkDamage(t, damaged, from, from+16)
	}
}

func TestSoundFilesShowNoDamage(t *testing.T) {
	check := func(name string, x *index.Index) {
		if len(x.Damage()) > 0 {
			t.Errorf("%s: %v", name, x.Notices())
		}
	}
	for name, change := range map[string]func(records []bundle.Record){
		"a night's pause":      func(records []bundle.Record) { shift(records[100:], 8*3600e6) },
		"a clock put back":     func(records []bundle.Record) { shift(records[100:], -3600e6) },
		"a pause at the end":   func(records []bundle.Record) { shift(records[len(records)-1:], 8*3600e6) },
		"a lone late record":   func(records []bundle.Record) { shift(records[100:], 3600e6); shift(records[101:], 3600e6) },
		"the later half first": func(records []bundle.Record) { shift(records[:100], 3600e6) },
		"shuffled": func(records []bundle.Record) {
			random := rand.New(rand.NewPCG(1, 1))
			for i := range records {
				records[i].Time += random.Int64N(3600e6)
			}
		},
	} {
		records := bundletest.Run("first-login")
		change(records)
		check(name, indextest.With(nil, bundletest.File(nil, records)))
	}
	for _, run := range fixtures.Runs {
		check(run, indextest.Run(run))
	}
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle"))) {
		check(path, indextest.With(nil, fixtures.Must(os.ReadFile(path))))
	}
}

func shift(records []bundle.Record, microseconds int64) {
	for i := range records {
		records[i].Time += microseconds
	}
}
