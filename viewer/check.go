package viewer

import "brickshark/viewer/rules"

// Severity says whether a problem is a fault.
type Severity string

// The severities.
const (
	Error Severity = "error" // a packet is not what its layout says, or breaks the protocol's rules
	Note  Severity = "note"  // something is odd, or could not be checked
)

// Problem is one finding of Check.
type Problem struct {
	Index    int      `json:"i"`
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Message  string   `json:"message"`
}

// Report is the outcome of Check.
type Report struct {
	Packets   int       `json:"packets"` // gaps are not packets
	Exact     int       `json:"exact"`
	Reencoded int       `json:"reencoded"` // exact, and written back byte for byte
	Problems  []Problem `json:"problems"`
}

// Errors counts the problems of severity Error.
func (r *Report) Errors() (n int) {
	for _, problem := range r.Problems {
		if problem.Severity == Error {
			n++
		}
	}
	return n
}

// Check decodes every packet, encodes it again, and follows each connection through the protocol's states. Notes
// that normal traffic is full of are left out. progress may be nil.
func (c *Capture) Check(progress func(done float64)) (Report, error) {
	checked, err := rules.Check(c.index, false, progress)
	report := Report{checked.Packets, checked.Exact, checked.Reencoded, []Problem{}}
	for _, found := range checked.Shown(false) {
		report.Problems = append(report.Problems, Problem{found.Index, Severity(found.Severity), found.Rule, found.Text()})
	}
	return report, err
}
