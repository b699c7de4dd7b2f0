// Package audit finds what players did that the capture does not explain, and says what it could not judge. It is not
// public API and may change.
package audit

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Auditor is a game.Game that knows what fair play looks like.
type Auditor interface {
	Judge(x *index.Index, report *Report) Judge
}

// Judge follows a finished index, and writes to a Report.
type Judge interface {
	Wants(kind game.ID) bool
	// Add takes each record that it wants in turn.
	Add(i int, record *bundle.Record)
	Finish()
}

// Finding is one thing that the capture does not explain. It is no proof of cheating.
type Finding struct {
	Index     int     `json:"i"`
	T         float64 `json:"t"` // milliseconds since the first record, as in a packet's JSON
	Character int64   `json:"character,string"`
	Player    string  `json:"player"`
	Rule      string  `json:"rule"`
	Message   string  `json:"message"`
	Evidence  []int   `json:"evidence"` // the records that it rests on, in order
}

// Report is the outcome of an audit.
type Report struct {
	Findings []Finding
	Unjudged []string // sentences
}

// Audit audits a finished index, a record at a time.
type Audit struct {
	Report
	x      *index.Index
	judge  Judge  // nil for a game that has none
	wanted []bool // by the index's kind
}

// New wants every record given to Add in order, and then Finish.
func New(x *index.Index) *Audit {
	a := &Audit{x: x, Report: Report{Findings: []Finding{}, Unjudged: []string{}}}
	auditor, is := x.Game().(Auditor)
	if !is {
		a.Unjudged = append(a.Unjudged, fmt.Sprintf("Play was not judged: there are no rules for %s.", x.Game().Terms().Title))
		return a
	}
	a.judge = auditor.Judge(x, &a.Report)
	for _, kind := range x.Kinds() {
		a.wanted = append(a.wanted, !kind.Gap && a.judge.Wants(kind.ID))
	}
	return a
}

// Add looks at record i.
func (a *Audit) Add(i int, record *bundle.Record) {
	if a.judge != nil && a.wanted[a.x.KindOf(i)] {
		a.judge.Add(i, record)
	}
}

// Finish adds what only the end shows, and puts the findings in order.
func (a *Audit) Finish() {
	if a.judge != nil {
		a.judge.Finish()
	}
	for n := range a.Findings {
		found := &a.Findings[n]
		found.T = (float64(a.x.Time(found.Index)) - float64(a.x.Start())) / 1000
	}
	sorting.SortFunc(a.Findings, func(a, b Finding) int { return cmp.Or(a.Index-b.Index, cmp.Compare(a.Rule, b.Rule)) })
}

// Run audits a whole capture. progress may be nil; an error from it cancels.
func Run(x *index.Index, progress func(done float64) error) (Report, error) {
	a := New(x)
	err := x.Scan(progress, func(i int, record *bundle.Record) error {
		a.Add(i, record)
		return nil
	})
	a.Finish()
	return a.Report, err
}
