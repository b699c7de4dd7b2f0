package page

import (
	"errors"
	"io"
	"slices"

	"brickshark/viewer/diff"
)

// comparison is the open capture against a second one. A pair's "number" is its place in the result.
type comparison struct {
	second *capture
	sides  [2]*capture // recorded and replayed
	pairs  []diff.Pair
	causes []diff.Cause

	narrowing narrowing
	listed    []int // the numbers that it leaves; nil until asked for
}

type narrowing struct {
	Cause int  // a place in the report's causes, or -1 for any
	All   bool // with any cause, the pairs that have none too
}

func (s *Session) openSecond(id int, file *io.SectionReader) (Summary, error) {
	summary, err := s.open(id, file)
	if err == nil {
		s.comparison = comparison{second: s.captures[id]}
	}
	return summary, err
}

func (m *comparison) forget(closed *capture) {
	if closed == m.second {
		*m = comparison{}
	} else if slices.Contains(m.sides[:], closed) {
		*m = comparison{second: m.second}
	}
}

type compareRequest struct {
	Swapped bool // the open capture is the replayed side
}

// start starts a job whose result is a diff.Report without its examples. It is the open capture's job, since no
// other work reads the second.
func (m *comparison) start(open *capture, request compareRequest) (int, error) {
	if m.second == nil || !m.second.Done() {
		return 0, errors.New("the second bundle has not been read")
	}
	second, sides := m.second, [2]*capture{open, m.second}
	if request.Swapped {
		slices.Reverse(sides[:])
	}
	return open.startJob(func(pause func(float64) error) (Outcome, error) {
		result, err := diff.Compare(sides[diff.Recorded].Index, sides[diff.Replayed].Index, pause)
		if err != nil {
			return Outcome{}, err
		}
		if m.second != second {
			return Outcome{}, errStopped
		}
		result.Unfold()
		report := result.Report()
		*m = comparison{second: second, sides: sides, pairs: result.Pairs, causes: report.Causes}
		report.Examples, report.Differences = nil, nil
		return Outcome{Result: report}, nil
	})
}

func (m *comparison) list(n narrowing) []int {
	if n.Cause >= 0 && n.Cause < len(m.causes) {
		return m.causes[n.Cause].Pairs
	}
	if m.listed == nil || n != m.narrowing {
		m.narrowing, m.listed = n, []int{}
		for number := range m.pairs {
			if n.All || m.pairs[number].Fails() {
				m.listed = append(m.listed, number)
			}
		}
	}
	return m.listed
}

func recordsOf(pair *diff.Pair) [2]int { return [2]int{pair.Recorded, pair.Replayed} }

type pairsRequest struct {
	narrowing
	From, Count int
}

// Pairs is a window of the list of pairs.
type Pairs struct {
	Total int       `json:"total"`
	From  int       `json:"from"`
	Rows  []PairRow `json:"rows"`
}

// PairRow is one line of it. The gist of a differing pair's side is its first differing field, of the
// chosen cause if there is one.
type PairRow struct {
	Number  int          `json:"number"`
	Outcome diff.Outcome `json:"outcome"`
	Name    string       `json:"name"`
	Sides   [2]*Row      `json:"sides"` // null where the answer is lacking
}

func (m *comparison) window(request pairsRequest) (Pairs, error) {
	listed := m.list(request.narrowing)
	answer := Pairs{Total: len(listed), From: max(request.From, 0), Rows: []PairRow{}}
	for at := answer.From; at < min(len(listed), answer.From+min(request.Count, maxRowsAtOnce)); at++ {
		pair := &m.pairs[listed[at]]
		line := PairRow{Number: listed[at], Outcome: pair.Outcome, Name: pair.Name}
		for side, i := range recordsOf(pair) {
			if i < 0 {
				continue
			}
			record, err := m.sides[side].At(i)
			if err != nil {
				return answer, err
			}
			row := m.sides[side].row(i, &record)
			if len(pair.Fields) > 0 {
				first := m.firstField(pair, request.Cause)
				row.Gist = first.Path + " " + [2]string{first.Recorded, first.Replayed}[side]
			}
			line.Sides[side] = &row
		}
		answer.Rows = append(answer.Rows, line)
	}
	return answer, nil
}

func (m *comparison) firstField(pair *diff.Pair, cause int) diff.Field {
	isOfCause := func(f diff.Field) bool {
		return cause >= 0 && cause < len(m.causes) && f.Component == m.causes[cause].Name
	}
	return pair.Fields[max(0, slices.IndexFunc(pair.Fields, isOfCause))]
}

type pairRequest struct {
	narrowing
	Number     int  // or -1 for before the first
	Step       int  // rows to go on from there
	Difference bool // then go on in that direction to a pair that has a cause
}

// FoundPair is one pair, whole.
type FoundPair struct {
	Number  int          `json:"number"`
	Row     int          `json:"row"`
	Rows    int          `json:"rows"` // how many are listed
	Outcome diff.Outcome `json:"outcome"`
	Records [2]int       `json:"records"`
	Time    float64      `json:"time"`   // in the open capture; if that lacks the answer, of its answer before
	Fields  []PairField  `json:"fields"` // the first maxChildren
	More    int          `json:"more"`

	Excuse       string `json:"excuse"`
	Unreplayable string `json:"unreplayable"`
}

// PairField is a differing field, by side. A side that lacks it has "".
type PairField struct {
	Path   string    `json:"path"`
	Values [2]string `json:"values"`
	Bits   [2][2]int `json:"bits"`
}

// pairFields gives the first maxChildren fields, and counts the rest.
func pairFields(fields []diff.Field) (shown []PairField, more int) {
	shown = []PairField{}
	for _, f := range fields[:min(len(fields), maxChildren)] {
		shown = append(shown, PairField{f.Path, [2]string{f.Recorded, f.Replayed}, f.Bits})
	}
	return shown, len(fields) - len(shown)
}

// find answers nil if there is no such pair.
func (m *comparison) find(request pairRequest) (*FoundPair, error) {
	listed := m.list(request.narrowing)
	row, isListed := slices.BinarySearch(listed, request.Number)
	if !isListed && request.Step > 0 {
		row--
	}
	row += request.Step
	if request.Difference {
		for row >= 0 && row < len(listed) && !m.pairs[listed[row]].Fails() {
			row += max(-1, min(request.Step, 1)) | 1
		}
	} else {
		row = min(max(row, 0), len(listed)-1)
	}
	if row < 0 || row >= len(listed) {
		return nil, nil
	}
	pair := &m.pairs[listed[row]]
	found := &FoundPair{
		Number: listed[row], Row: row, Rows: len(listed), Outcome: pair.Outcome, Records: recordsOf(pair), Time: m.timeOf(listed[row]),
		Excuse: pair.Excuse, Unreplayable: pair.Unreplayable,
	}
	found.Fields, found.More = pairFields(pair.Fields)
	return found, nil
}

func (m *comparison) timeOf(number int) float64 {
	side := 1 - slices.Index(m.sides[:], m.second)
	for open := m.sides[side]; number >= 0; number-- {
		if i := recordsOf(&m.pairs[number])[side]; i >= 0 {
			return open.Seconds(open.Time(i))
		}
	}
	return 0
}
