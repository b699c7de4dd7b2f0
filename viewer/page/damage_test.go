package page_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
)

func TestDamageInMidFileIsAProblem(t *testing.T) {
	records := bundletest.Run("first-login")
	file := bundletest.File(nil, records)
	copy(file[len(bundletest.File(nil, records[:60])):], bytes.Repeat([]byte{0xFF}, 52))
	opened := newTab(memoryStore{}).open(file)
	var found page.Problems
	for !found.Done {
		found = ask[page.Problems](opened, "problems", `"count":100`)
	}
	for _, problem := range found.Items {
		if problem.Rule == "damaged" && problem.Record == 60 && found.Errors == 1 {
			return
		}
	}
	t.Errorf("%+v", found)
}

func TestDamageHasARowAndAMarkWithTheTimeLost(t *testing.T) {
	records := bundletest.Run("first-login")
	for i := range records {
		records[i].Time = 1_700_000_000e6 + int64(i)*100_000
	}
	records[20].Time = 0
	file := bundletest.File(nil, records)
	for at := len(bundletest.File(nil, records[:60])); at < len(bundletest.File(nil, records[:64])); at++ {
		file[at] = 0xFF
	}
	opened := newTab(memoryStore{}).open(file)
	const lost = "File damaged, 0.500 s lost"

	list := ask[page.Rows](opened, "rows", `"from":0,"count":400`)
	if list.Total != len(records)-4+2 || list.Rows[20].Name != "Time unknown" || list.Rows[21].Index != 20 || list.Rows[21].Time != 1.9 ||
		list.Rows[60].Index != 59 || list.Rows[61].Name != lost || list.Rows[62].Index != 60 || list.Rows[62].Time != 6.4 {
		t.Errorf("%d lines: %+v and %+v", list.Total, list.Rows[20:22], list.Rows[60:63])
	}
	if at := ask[page.Location](opened, "locate", `"time":6.4,"index":-1`); at.Row != 62 || at.Index != 60 || at.Total != list.Total {
		t.Errorf("the record after the damage is at %+v", at)
	}
	marks := ask[page.Traffic](opened, "traffic", `"from":0,"to":20,"buckets":200,"follow":-1`).Marks
	if !slices.Contains(marks, page.Mark{Time: 6.4, Label: lost, Player: -1, Index: 60}) {
		t.Errorf("the marks are %+v", marks)
	}
}

// failingFile cannot be read while it is broken.
type failingFile struct {
	io.ReaderAt
	broken bool
}

func (f *failingFile) ReadAt(into []byte, offset int64) (int, error) {
	if f.broken {
		return 0, errors.New("the disk is gone")
	}
	return f.ReaderAt.ReadAt(into, offset)
}

func TestAScanThatCannotReadSkipsNothingAndIsNotComplete(t *testing.T) {
	// In time order, the large records come last and push all others out of memory.
	overlapping, _ := overlappingHalves(6000)
	records := bundletest.Records(overlapping)
	slices.SortStableFunc(records, func(a, b bundle.Record) int { return cmp.Compare(a.Time, b.Time) })
	content := bundletest.File(fixtures.Must(bundle.NewReader(bytes.NewReader(overlapping), int64(len(overlapping)))).Metadata(), records)
	const text = "source != master and fields.position.x > 0"
	scans := map[string]func() pulled{
		"filter": pullFilter(text), "statistics": pullScan("stats", `"filter":"`+text+`","by":"name"`),
	}
	for name, start := range scans {
		var want, got string
		sound := newTab(memoryStore{}).open(content)
		for pull, done := start(), false; !done; {
			want, done = pull(sound)
		}

		file, opened := &failingFile{ReaderAt: bytes.NewReader(content)}, newTab(memoryStore{})
		fixtures.Must(opened.Handle("open", []byte("{}"), io.NewSectionReader(file, 0, int64(len(content)))))
		opened.finish()
		file.broken = true
		if name == "filter" {
			ask[int](opened, "filter", `"text":%q`, text)
			if progress := ask[page.FilterProgress](opened, "advanceFilter", ""); !progress.Incomplete || !strings.Contains(progress.Remark.Text, "the disk is gone") {
				t.Errorf("the filter's progress is %+v", progress)
			}
		} else if _, err := opened.Handle("stats", []byte(`{"filter":"`+text+`","by":"name"}`)); err == nil {
			t.Error("the statistics say nothing of the error")
		}

		file.broken = false
		for pull, done := start(), false; !done; {
			got, done = pull(opened)
		}
		if got != want {
			t.Errorf("once the file reads again, %s gives\n%.200s\nand not\n%.200s", name, got, want)
		}
	}
}
