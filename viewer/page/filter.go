package page

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"
	"unicode/utf16"

	"brickshark/bundle/column"
	"brickshark/viewer/filter"
	"brickshark/viewer/index"
)

func (c *capture) hidesRecord(request detailRequest) (bool, error) { return c.hides(request.Index) }

type completeRequest struct{ Text string }

func (c *capture) complete(request completeRequest) (Completions, error) {
	start, offers := filter.Complete(request.Text, c.Index)
	return Completions{unitsIn(request.Text[:start]), append([]filter.Completion{}, offers...)}, nil
}

// filtering is the list's filter and the records that it has selected so far. Only selectSlice adds to them, so that
// the rows hold still during any other request.
type filtering struct {
	zone    *time.Location
	parsed  *filter.Filter  // the last without a mistake; nil for all records
	matcher *filter.Matcher // nil with it
	mistake *filter.SyntaxError
	edition any
	matches column.Of[int32]
	checked int
	indexed int // how many records there were when checking began
	hints   []*filter.SyntaxError
	hinted  bool // hints is from the first slice of the work under way
}

func (f *filtering) text() string {
	if f.parsed == nil {
		return ""
	}
	return f.parsed.String()
}

type filterRequest struct {
	Text  string
	Clock clock
}

// setFilter returns the number of rows after a first slice of work. A filter with a mistake leaves the rows as
// they are.
func (c *capture) setFilter(request filterRequest) (rows int, err error) {
	c.filter.zone, err = request.Clock.zone()
	if err != nil {
		return 0, err
	}
	parsed, err := c.parseFilter(request.Text)
	c.filter.mistake, _ = errors.AsType[*filter.SyntaxError](err)
	if err != nil {
		return c.rowCount(), nil
	}
	c.filter = filtering{zone: c.filter.zone}
	if !parsed.IsEmpty() {
		c.filter.parsed, c.filter.matcher = parsed, parsed.On(c.Index)
	}
	_ = c.selectSlice() // the advanceFilter that follows meets the same error, and tells of it
	return c.rowCount(), nil
}

// restartFilter forgets the rows found so far.
func (c *capture) restartFilter() {
	f := &c.filter
	*f = filtering{zone: f.zone, parsed: f.parsed, matcher: f.matcher, mistake: f.mistake, edition: c.Edition(), indexed: c.Len()}
}

// hides reports whether the filter keeps a record out of the list.
func (c *capture) hides(i int) (bool, error) {
	if !c.isFiltered() || i < 0 || i >= c.filter.matcher.Reach() {
		return false, nil
	}
	matched, err := c.filter.matcher.Match(i)
	return !matched, err
}

func (c *capture) selectSlice() error {
	const step = 1024
	f := &c.filter
	for start := time.Now(); !c.filterDone() && time.Since(start) < sliceTime; {
		to := min(f.checked+step, f.matcher.Reach())
		if err := f.matcher.SelectRuns(f.checked, to, f.matches.AppendAll); err != nil {
			return err
		}
		f.checked = to
	}
	return nil
}

// FilterProgress is how far the filter has come.
type FilterProgress struct {
	Done       bool    `json:"done"`
	Incomplete bool    `json:"incomplete"` // it ended where the file could not be read
	Waiting    bool    `json:"waiting"`    // it can go on only once more records have been read
	Progress   float64 `json:"progress"`
	Rows       int     `json:"rows"`
	Filter     string  `json:"filter"` // the one that the rows are of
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

// advanceFilter works for one slice. The page asks again until the answer is done, and cancels by not asking.
func (c *capture) advanceFilter() (FilterProgress, error) {
	if c.isFiltered() && c.filter.parsed.AsksForPlayers() && c.Done() && c.filter.indexed != c.Len() {
		c.restartFilter()
	}
	err := c.selectSlice()
	answer := FilterProgress{Done: c.filterDone(), Progress: float64(c.filter.checked) / float64(max(c.Listed(), 1)), Rows: c.rowCount()}
	answer.Filter, answer.Waiting = c.filter.text(), c.isFiltered() && c.filter.matcher.Reach() < c.Listed()
	if err != nil {
		answer.Done, answer.Incomplete = true, true
		answer.Remark = &Remark{Text: fmt.Sprintf("Incomplete: only the first %d of %d records were searched. %s", c.filter.checked, c.Listed(), index.Sentence(err.Error()))}
		return answer, nil
	}
	remark := c.filter.mistake
	if remark == nil && c.isFiltered() && c.Done() {
		remark = c.filter.hint(answer.Done)
	}
	if remark != nil {
		answer.Remark = &Remark{
			Mistake: remark == c.filter.mistake, Start: unitsIn(remark.Text[:remark.Start]), End: unitsIn(remark.Text[:remark.End]),
			Text: remark.Problem, Near: remark.Near,
		}
	}
	return answer, nil
}

// hint is the one that the line under the filter has room for, or nil.
func (f *filtering) hint(done bool) *filter.SyntaxError {
	// Finding them can take a good part of a slice, so the slices between the first and the last do without.
	if done {
		f.hints = append(f.matcher.Hints(), f.parsed.LateHints()...)
	} else if !f.hinted {
		f.hints = f.matcher.Hints()
	}
	f.hinted = !done
	if len(f.hints) == 0 {
		return nil
	}
	// A slip matters more than what went unread.
	return f.hints[max(slices.IndexFunc(f.hints, func(hint *filter.SyntaxError) bool { return !hint.Unread }), 0)]
}

func (c *capture) isFiltered() bool { return c.filter.matcher != nil }

// filterDone reports whether the rows are all that the filter selects of the records that it can judge so far.
func (c *capture) filterDone() bool {
	c.rowCount()
	return !c.isFiltered() || c.filter.checked == c.filter.matcher.Reach()
}

func (c *capture) rowCount() int {
	f := &c.filter
	if !c.isFiltered() {
		return c.Listed()
	}
	if f.edition != c.Edition() {
		c.restartFilter()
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
	return min(i, c.Listed())
}
