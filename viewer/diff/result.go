package diff

import (
	"fmt"
	"slices"
	"strings"

	"brickshark/viewer/index"
)

// Outcome is how an answer fared.
type Outcome string

// The outcomes. The first two count as matched.
const (
	Same       Outcome = "same"
	Equivalent Outcome = "equivalent" // an answer that differs only in batching, in its turn within a burst, or in the server's own simulated motion
	Differing  Outcome = "differing"
	Missing    Outcome = "missing"
	Extra      Outcome = "extra"
)

// Pair is one recorded answer with its counterpart, or an extra one. A broadcast has a pair for each receiver.
type Pair struct {
	Outcome  Outcome `json:"kind"`
	Name     string  `json:"name"`
	Recorded int     `json:"recorded"` // a record, or -1
	Replayed int     `json:"replayed"`
	Fields   []Field `json:"fields,omitempty"`
	Accepted bool    `json:"accepted,omitempty"`

	// Excuse says in a few words why it counts as noise. An Equivalent pair has one, and any difference may be given one.
	Excuse string `json:"excuse,omitempty"`
	// InBaseline says that a missing or extra answer is so in every run of the unchanged server. It is then accepted.
	InBaseline bool `json:"inBaseline,omitempty"`
	// Unreplayable says what the answer needs that a replay lacks, such as "other players".
	Unreplayable string `json:"unreplayable,omitempty"`

	Subject `json:"-"`
	// Components are those that a missing or extra update has values of.
	Components []string `json:"-"`

	acceptedAspects []bool
	turn            int32 // in which it was added
}

// Subject is what an answer is, whom it went to and what it is about, on the side that its pair is shown on.
type Subject struct {
	Packet    string // the pair's Name without a LOT
	LOT       int32  // of Object, or 0 if that is not known
	Object    int64  // what it is addressed to, constructs, updates or destroys, or 0
	Character int64  // who received it, or 0
	Request   int    // the record of the receiver's latest request before it, or -1
}

// Shown is the record that stands for the pair: the recorded one, unless the answer is extra.
func (p *Pair) Shown() (side Side, record int) {
	if p.Recorded < 0 {
		return Replayed, p.Replayed
	}
	return Recorded, p.Recorded
}

// Excused reports whether the pair is noise, as a whole or in each field that differs.
func (p *Pair) Excused() bool {
	hasNoExcuse := func(f Field) bool { return f.Excuse == "" }
	return p.Outcome == Equivalent || p.Excuse != "" || len(p.Fields) > 0 && !slices.ContainsFunc(p.Fields, hasNoExcuse)
}

// Fails reports whether the pair fails a gate.
func (p *Pair) Fails() bool { return p.standing() == failing }

// Matched reports whether the pair is no difference.
func (p *Pair) Matched() bool { return p.Outcome == Same || p.Outcome == Equivalent }

// String is the pair in a line, with the fields that differ.
func (p *Pair) String() string {
	switch p.Outcome {
	case Missing:
		return fmt.Sprintf("%s: record %d is missing", p.Name, p.Recorded)
	case Extra:
		return fmt.Sprintf("%s: record %d of the replay is extra", p.Name, p.Replayed)
	default:
	}
	const mostFields = 6
	var sides [2][]string
	for _, field := range p.Fields[:min(len(p.Fields), mostFields)] {
		for side, text := range []string{field.Recorded, field.Replayed} {
			if text != "" {
				sides[side] = append(sides[side], JSON(field.Path)+":"+text)
			}
		}
	}
	return fmt.Sprintf("%s: recorded {%s} / replayed {%s}", p.Name, strings.Join(sides[Recorded], ","), strings.Join(sides[Replayed], ","))
}

// Result is every answer's outcome.
type Result struct {
	Pairs    []Pair // in the recording's order; those that are the Same only after Unfold
	Findings []Finding
	Notes    []string

	// Sides are what Compare was given. Examples take their times, names and values from them.
	Sides [2]*index.Index

	matches matches
	added   int32
}

// Notef adds a note.
func (r *Result) Notef(format string, values ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, values...))
}

// Report is a Result's JSON. Its keys up to "examples" are those of DarkflameServer's capture tool.
type Report struct {
	Expected        int            `json:"expected"`
	Matched         int            `json:"matched"`
	Differing       int            `json:"differing"`
	Missing         int            `json:"missing"`
	Extra           int            `json:"extra"`
	DifferingByName map[string]int `json:"differingByName"`
	MissingByName   map[string]int `json:"missingByName"`
	ExtraByName     map[string]int `json:"extraByName"`
	Examples        []string       `json:"examples"`

	Version       int            `json:"version"`
	Equivalent    int            `json:"equivalent"` // of Matched
	MatchedByName map[string]int `json:"matchedByName"`
	Differences   []Pair         `json:"differences"` // the first MaxListed
	Notes         []string       `json:"notes"`

	Tally
	Causes   []Cause `json:"causes"`
	SetAside []Aside `json:"setAside"`
}

// MaxListed is how many differences a Report spells out.
const MaxListed = 1000

const maxExamples = 20

// Report counts the outcomes and finds their causes.
func (r *Result) Report() Report {
	report := Report{
		Version: 1, Examples: []string{}, Differences: []Pair{}, Notes: append([]string{}, r.Notes...),
		DifferingByName: map[string]int{}, MissingByName: map[string]int{}, ExtraByName: map[string]int{}, MatchedByName: map[string]int{},
	}
	shown := map[string]bool{}
	var repeats []string
	for pair := range r.All() {
		count, byName := &report.Matched, report.MatchedByName
		switch pair.Outcome {
		case Same:
		case Equivalent:
			report.Equivalent++
		case Differing:
			count, byName = &report.Differing, report.DifferingByName
			// Each kind of difference gets an example before any gets a second.
			if kind := pair.Name + pair.Fields[0].Path; !shown[kind] && len(shown) < maxExamples {
				shown[kind], report.Examples = true, append(report.Examples, pair.String())
			} else if len(repeats) < maxExamples {
				repeats = append(repeats, pair.String())
			}
		case Missing:
			count, byName = &report.Missing, report.MissingByName
		case Extra:
			count, byName = &report.Extra, report.ExtraByName
		}
		*count++
		byName[pair.Name]++
		if !pair.Matched() && len(report.Differences) < MaxListed {
			report.Differences = append(report.Differences, *pair)
		}
	}
	var summary Summary
	summary.Add("", r)
	report.Tally, report.Causes, report.SetAside = summary.Tally, summary.Causes(), summary.SetAside()
	report.Examples = append(report.Examples, repeats[:min(len(repeats), maxExamples-len(report.Examples))]...)
	report.Expected = report.Matched + report.Differing + report.Missing
	return report
}
