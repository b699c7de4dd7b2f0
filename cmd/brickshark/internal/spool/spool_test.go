package spool

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// source adds numbered records of 100 bytes, and as their context one with the number 0.
type source struct {
	*Spool
	epoch int
	seq   uint32
}

func (s *source) add(count int) {
	for range count {
		s.seq++
		record := bundle.Record{Time: time.Now().UnixMicro(), Seq: s.seq, Data: make([]byte, 48)}
		s.Add(&record, &s.epoch, func(add func(*bundle.Record)) { add(&bundle.Record{Data: []byte{1}}) })
	}
}

func read(path string) []bundle.Record { return bundletest.Records(fixtures.Must(os.ReadFile(path))) }

type stalled struct {
	io.Writer
	until chan struct{}
}

func (s stalled) Write(data []byte) (int, error) {
	<-s.until
	return s.Writer.Write(data)
}

func TestAStalledDiskLosesTheOldestAndSaysHowMany(t *testing.T) {
	path, until := filepath.Join(t.TempDir(), "a.bundle"), make(chan struct{})
	s := source{Spool: fixtures.Must(Open(Options{
		Files: Files{Path: path}, Buffering: Buffering{Chunk: 2000, Hold: 10_000},
		Wrap: func(file io.Writer) io.Writer { return stalled{file, until} },
	}))}
	s.add(5000)
	close(until)
	fixtures.Must(0, s.Close())
	records, accounted := read(path), 0
	for _, record := range records {
		accounted++
		if record.IsGap() {
			accounted += int(record.Bits) - 1
		}
	}
	if len(records) > 150 || accounted < 5001 || accounted > 5002 || records[len(records)-1].Seq != 5000 || s.Totals().Lost == 0 {
		t.Errorf("%d records account for %d; %+v", len(records), accounted, s.Totals())
	}
}

func TestRecordsReachTheDiskWithoutClosing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.bundle")
	s := source{Spool: fixtures.Must(Open(Options{Files: Files{Path: path}, Buffering: Buffering{Flush: 10 * time.Millisecond}}))}
	defer s.Close()
	s.add(3)
	fixtures.Await(t, "the records are on the disk", func() bool { return len(read(path)) == 4 })
}

func TestAPathHasOneCaptureAtATime(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "folder")
	series := Files{Path: filepath.Join(folder, "a.bundle"), KeepFor: time.Hour}
	first := fixtures.Must(Open(Options{Files: series}))
	open := first.Totals().File
	fixtures.Must(0, os.Chtimes(open, time.Time{}, time.Now().Add(-2*time.Hour)))
	for _, files := range []Files{series, {Path: series.Path}, {Path: filepath.Join(folder, "a-20200101-000000.000000.bundle")}} {
		if _, err := Open(Options{Files: files, Resume: true}); !errors.Is(err, ErrBusy) {
			t.Errorf("%+v: %v", files, err)
		}
	}
	fixtures.Must(0, fixtures.Must(Open(Options{Files: Files{Path: filepath.Join(folder, "b.bundle")}})).Close())
	if _, err := os.Stat(open); err != nil {
		t.Error(err)
	}
	fixtures.Must(0, first.Close())
	fixtures.Must(0, fixtures.Must(Open(Options{Files: series})).Close())
}

func TestAnExistingFileIsNeverOverwritten(t *testing.T) {
	files := Files{Path: filepath.Join(t.TempDir(), "a.bundle")}
	fixtures.Must(0, os.WriteFile(files.Path, []byte("kept"), 0o600))
	if _, err := Open(Options{Files: files}); !os.IsExist(err) {
		t.Errorf("opening it again: %v", err)
	}
	s := source{Spool: fixtures.Must(Open(Options{Files: files, Resume: true}))}
	s.add(3)
	fixtures.Must(0, s.Close())
	if beside := Series(files.Path); len(beside) != 1 || len(read(beside[0])) != 4 || string(fixtures.Must(os.ReadFile(files.Path))) != "kept" {
		t.Errorf("it went on in %q", beside)
	}
}

func TestASeriesKeepsToItsCapAndAge(t *testing.T) {
	folder := t.TempDir()
	old, others := filepath.Join(folder, "a-20200101-000000.000000.bundle"), []string{"a.bundle", "a-old.bundle", "ab-20200101-000000.000000.bundle"}
	for _, name := range append(others, filepath.Base(old)) {
		fixtures.Must(0, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		fixtures.Must(0, os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	s := source{Spool: fixtures.Must(Open(Options{Files: Files{Path: filepath.Join(folder, "a.bundle"), DiskCap: 40_000, KeepFor: time.Hour}}))}
	if _, err := os.Stat(old); err == nil {
		t.Error("the old file stays")
	}
	s.add(2000)
	fixtures.Must(0, s.Close())
	size, last := 0, uint32(0)
	for _, path := range fixtures.Must(filepath.Glob(filepath.Join(folder, "a-2*"))) {
		records := read(path)
		size += len(fixtures.Must(os.ReadFile(path)))
		if records[0].Seq != 0 || last != 0 && records[1].Seq != last+1 {
			t.Errorf("after %d, %s starts with %+v", last, path, records[:2])
		}
		last = records[len(records)-1].Seq
	}
	if size > 40_000 || size < 20_000 || last != 2000 || len(fixtures.Must(filepath.Glob(folder+"/*")))-len(fixtures.Must(filepath.Glob(folder+"/a-2*"))) != len(others) {
		t.Errorf("%d bytes are kept, up to record %d", size, last)
	}
}

func TestRotationByTime(t *testing.T) {
	folder := t.TempDir()
	s := source{Spool: fixtures.Must(Open(Options{Files: Files{Path: filepath.Join(folder, "a.bundle"), RotateEvery: time.Hour}}))}
	for _, minutes := range []int64{0, 59, 61, 120, 122} {
		s.Add(&bundle.Record{Time: time.Now().UnixMicro() + minutes*60e6, Data: []byte{1}}, &s.epoch, func(func(*bundle.Record)) {})
	}
	fixtures.Must(0, s.Close())
	if len(fixtures.Must(os.ReadDir(folder))) != 3 {
		t.Error(os.ReadDir(folder))
	}
}

func TestAQuietCapturesLastFileExpires(t *testing.T) {
	path, deleted := filepath.Join(t.TempDir(), "a.bundle"), make(chan string, 16)
	s := source{Spool: fixtures.Must(Open(Options{
		Files: Files{Path: path, KeepFor: 50 * time.Millisecond, RotateEvery: time.Hour}, Buffering: Buffering{Flush: 5 * time.Millisecond},
		Deleted: func(path string) { deleted <- path },
	}))}
	first := s.Totals().File
	s.add(3)
	fixtures.Await(t, "a file is deleted", func() bool { return len(deleted) > 0 })
	if <-deleted != first {
		t.Error("another file was deleted")
	}
	s.add(1)
	fixtures.Must(0, s.Close())
	if records := read(s.Totals().File); len(records) != 2 || records[1].Seq != 4 {
		t.Errorf("%+v", records)
	}
}
