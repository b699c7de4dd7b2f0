package diff

// The kinds of Finding.
const (
	Crash  Outcome = "crash"  // the server crashed
	Volume Outcome = "volume" // a kind of answer grew too large
	Range  Outcome = "range"  // a value is out of its range
	State  Outcome = "state"  // what the server had stored at the end differs
)

// Finding is a difference that is not one pair of answers. Those of one Kind and Name make one cause.
type Finding struct {
	Kind    Outcome
	Name    string   // what one would fix: a message, a component, a table or a server
	Fields  []string // the paths that it is about, if any
	LOT     int32    // or 0
	Count   int      // how many cases it stands for; 0 counts as 1
	Text    string   // what was seen, in a line: "speed 31.2, and unchanged runs reach 8.1"
	Details string   // more lines, such as a backtrace; no secrets

	// At is an answer that shows it, or nil. The example says when, who, which object and after which request from it.
	At *Pair

	Accepted bool
}

func (f *Finding) cases() int { return max(f.Count, 1) }

// Add adds findings. Each fails a gate unless it is accepted, which a Crash never is.
func (r *Result) Add(findings ...Finding) { r.Findings = append(r.Findings, findings...) }
