package game

import (
	"fmt"

	"brickshark/bundle"
)

// ClipKey is where a clip's bundle has its note. Records are missing from a clip, and nothing shows where.
const ClipKey = "bricksharkClip"

// Rules follows each connection through its protocol's states, and writes to a Ledger.
type Rules interface {
	// Add takes every record in turn. One that has a finding already should get no second one but an error.
	Add(i int, record *bundle.Record, read Legibility, found bool)
	// Damaged says that the file has lost records before record i.
	Damaged(i int)
	Finish()
}

// Legibility is how far rules can rely on a record.
type Legibility uint8

// The legibilities.
const (
	Broken Legibility = iota // a gap, or a packet that is not what its layout says
	Unread                   // cut, or without a layout
	Whole
)

// Severity says whether a finding is a fault.
type Severity string

// The severities.
const (
	Error       Severity = "error"
	Note        Severity = "note"
	Unexplained Severity = "unexplained" // the audit's
)

// Stage is how far a connection has come.
type Stage string

// Finding is one thing that is wrong or odd.
type Finding struct {
	Index    int      `json:"i"`
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Message  string   `json:"message"`
	Count    int      `json:"count"` // of records that it stands for, from this one on
	Routine  bool     `json:"routine,omitempty"`

	// These are set by the protocol's rules.
	Connection *int   `json:"connection,omitempty"`
	State      Stage  `json:"state,omitempty"` // in which the packet came
	Inferred   bool   `json:"inferred,omitempty"`
	Packet     string `json:"packet,omitempty"`
}

// Text is the message, and how often it applies.
func (f *Finding) Text() string {
	if f.Count > 1 {
		return fmt.Sprintf("%s %d more like it follow.", f.Message, f.Count-1)
	}
	return f.Message
}

// Connection is one client's way through one server's states.
type Connection struct {
	Number  int    `json:"number"` // the index's, at its first record
	Who     string `json:"who"`
	Server  string `json:"server"`
	Outcome string `json:"outcome"` // how far it came and why, as a sentence
	Failed  bool   `json:"failed"`  // it was refused, dropped or left waiting
	Errors  int    `json:"errors"`
	Steps   []Step `json:"steps"`

	// These are known only of some pcaps.
	ClientAddress string `json:"clientAddress,omitempty"`
	ServerAddress string `json:"serverAddress,omitempty"`
	OnlyTried     bool   `json:"-"` // none of the game's packets shows that it connected

	SentTo *Transfer `json:"sentTo,omitempty"`
	Route  *Route    `json:"-"` // its player's, if the game joins connections
}

// Step is a rung of a connection's ladder: a packet that changed its state, or was illegal in it.
type Step struct {
	Index      int     `json:"i"`
	Seconds    float64 `json:"seconds"` // since the capture's first record
	FromClient bool    `json:"fromClient"`
	Packet     string  `json:"packet"`
	State      Stage   `json:"state"` // after it
	Inferred   bool    `json:"inferred"`
	Remark     string  `json:"remark,omitempty"`  // a refusal's reason, or the rule broken
	Meaning    string  `json:"meaning,omitempty"` // of a step that went well, if its packet's name does not tell
}

// StateName says if the state was inferred.
func (s *Step) StateName() string {
	if s.Inferred {
		return string(s.State) + " (inferred)"
	}
	return string(s.State)
}

// Weight is how bad an objection is.
type Weight uint8

// The weights.
const (
	Routine Weight = iota // normal traffic is full of it
	Odd
	Illegal
)

// Objection is what the rules say against a packet. The zero value is none.
type Objection struct {
	Weight    Weight
	Rule, Why string
}

// Ledger is all that a check has found.
type Ledger struct {
	Findings    []Finding
	Connections []*Connection
	Routes      []*Route
	Failed      bool // there is an error among the findings

	repeats map[repeat]int // places in Findings
}

type repeat struct {
	connection   *Connection
	state        Stage
	packet, rule string
}

// Open lists a new connection, under the index's number for it.
func (l *Ledger) Open(c *Connection, number int) {
	l.Connections = append(l.Connections, c)
	c.Number, c.Steps = number, []Step{}
}

// Enter adds a finding.
func (l *Ledger) Enter(f Finding) {
	f.Count, l.Failed = 1, l.Failed || f.Severity == Error
	l.Findings = append(l.Findings, f)
}

// Object enters an objection to a packet that has left the state as it was. One that the connection has had in this
// state about this kind of packet is only counted.
func (l *Ledger) Object(c *Connection, at Step, against Objection) {
	key := repeat{c, at.State, at.Packet, against.Rule}
	if against.Weight == Illegal {
		c.Errors++
	}
	if place, seen := l.repeats[key]; seen {
		l.Findings[place].Count++
		return
	}
	if l.repeats == nil {
		l.repeats = map[repeat]int{}
	}
	l.repeats[key] = len(l.Findings)
	f := Finding{
		Index: at.Index, Severity: Note, Routine: against.Weight == Routine, Rule: against.Rule, Connection: &c.Number,
		State: at.State, Inferred: at.Inferred, Packet: at.Packet,
	}
	if against.Weight == Illegal {
		f.Severity, at.Remark = Error, against.Why
		c.Steps = append(c.Steps, at)
	}
	sender := map[bool]string{false: "server", true: "client"}[at.FromClient]
	f.Message = fmt.Sprintf("%s from the %s in state %s: %s.", f.Packet, sender, at.StateName(), against.Why)
	l.Enter(f)
}
