package page

import (
	"errors"
	"fmt"
	"sort"
	"time"
	"unicode/utf16"

	"brickshark/bundle/column"
	"brickshark/viewer/filter"
	"brickshark/viewer/index"
)

func init() {
	answers("scan", func(_ *Session, c *capture, _ struct{}) (Scan, error) { return c.scan() })
	answers("complete", func(_ *Session, c *capture, r filterRequest) (Completions, error) {
		start, offers := filter.Complete(r.Text, c.Index)
		return Completions{unitsIn(r.Text[:start]), append([]filter.Completion{}, offers...)}, nil
	})
}

// filtering is the list's filter and the records that it has selected so far. Only scanning adds to them, so that
// the rows hold still during any other request.
type filtering struct {
	matcher *filter.Matcher // nil for all records
	mistake *filter.SyntaxError
	edition any
	matches column.Of[int32]
	checked int
}

type filterRequest struct {
	Text string
	East int // seconds by which the clock that the page shows is ahead of UTC
}

// setFilter returns the number of rows after a first slice of scanning. A filter with a mistake leaves the rows as
// they are.
func (c *capture) setFilter(request filterRequest) (int, error) {
	parsed, err := filter.ParseIn(request.Text, time.FixedZone("", request.East))
	if c.filter.mistake, _ = errors.AsType[*filter.SyntaxError](err); err != nil {
		return c.rowCount(), nil
	}
	if c.filter = (filtering{}); !parsed.IsEmpty() {
		c.filter.matcher = parsed.On(c.Index)
	}
	_ = c.advanceFilter() // the scan that follows meets the same error, and tells of it
	return c.rowCount(), nil
}

func (c *capture) advanceFilter() error {
	const step = 1024
	f := &c.filter
	for start := time.Now(); !c.filterDone() && time.Since(start) < sliceTime; {
		to := min(f.checked+step, c.Len())
		if err := f.matcher.ScanRuns(f.checked, to, f.matches.AppendAll); err != nil {
			return err
		}
		f.checked = to
	}
	return nil
}

// Scan is how far the filter has come.
type Scan struct {
	Done       bool    `json:"done"`
	Incomplete bool    `json:"incomplete"` // it ended where the file could not be read
	Progress   float64 `json:"progress"`
	Rows       int     `json:"rows"`
	Remark     *Remark `json:"remark"`
}

// Remark is a mistake in the filter, or a hint. Its place counts UTF-16 units.
type Remark struct {
	Mistake bool   `json:"mistake"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Text    string `json:"text"`
	Near    string `json:"near"`
}

// Completions replace what was typed from the UTF-16 unit Start on.
type Completions struct {
	Start  int                 `json:"start"`
	Offers []filter.Completion `json:"offers"`
}

func unitsIn(text string) int { return len(utf16.Encode([]rune(text))) }

// scan works for one slice. The page asks again until the answer is done, and cancels by not asking.
func (c *capture) scan() (Scan, error) {
	err := c.advanceFilter()
	scan := Scan{Done: c.filterDone(), Progress: float64(c.filter.checked) / float64(max(c.Len(), 1)), Rows: c.rowCount()}
	if err != nil {
		scan.Done, scan.Incomplete = true, true
		scan.Remark = &Remark{Text: fmt.Sprintf("Incomplete: only the first %d of %d records were searched. %s", c.filter.checked, c.Len(), index.Sentence(err.Error()))}
		return scan, nil
	}
	remark := c.filter.mistake
	if remark == nil && c.isFiltered() && c.Done() {
		if hints := c.filter.matcher.Hints(); hints != nil {
			remark = hints[0]
		}
	}
	if remark != nil {
		scan.Remark = &Remark{
			Mistake: remark == c.filter.mistake, Start: unitsIn(remark.Text[:remark.Start]), End: unitsIn(remark.Text[:remark.End]),
			Text: remark.Problem, Near: remark.Near,
		}
	}
	return scan, nil
}

func (c *capture) isFiltered() bool { return c.filter.matcher != nil }

// filterDone reports whether the rows are all that the filter selects of the records indexed so far.
func (c *capture) filterDone() bool {
	c.rowCount()
	return !c.isFiltered() || c.filter.checked == c.Len()
}

func (c *capture) rowCount() int {
	f := &c.filter
	if !c.isFiltered() {
		return c.Len()
	}
	if f.edition != c.Edition() {
		*f = filtering{matcher: f.matcher, mistake: f.mistake, edition: c.Edition()}
	}
	return f.matches.Len()
}

// indexAt needs a row below rowCount.
func (c *capture) indexAt(row int) int {
	if !c.isFiltered() {
		return row
	}
	return int(*c.filter.matches.At(row))
}

// rowsBefore is the number of rows before a record.
func (c *capture) rowsBefore(i int) int {
	if count := c.rowCount(); c.isFiltered() {
		return sort.Search(count, func(row int) bool { return c.indexAt(row) >= i })
	}
	return min(i, c.Len())
}
