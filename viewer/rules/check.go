package rules

import (
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/clip"
	"brickshark/viewer/index"
)

// Severity says whether a finding is a fault.
type Severity string

// The severities.
const (
	Error Severity = "error"
	Note  Severity = "note"
)

// Finding is one thing that is wrong or odd.
type Finding struct {
	Index    int      `json:"i"`
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Message  string   `json:"message"`
	Count    int      `json:"count"` // of records that it stands for, from this one on
	Routine  bool     `json:"routine,omitempty"`

	// These are set by the protocol's rules.
	Connection int    `json:"connection,omitempty"`
	State      State  `json:"state,omitempty"` // in which the packet came
	Inferred   bool   `json:"inferred,omitempty"`
	Packet     string `json:"packet,omitempty"`
}

// Checker checks a finished index, a record at a time.
type Checker struct {
	Packets, Exact, Reencoded int // gaps are not packets
	Findings                  []Finding
	Connections               []*Connection

	x                       *index.Index
	exported, inventedTimes bool
	clipped                 bool // records are missing, and nothing shows where
	excerpt                 bool
	failed                  bool
	// Without the database most of a capture cannot be checked, which gets one note.
	needDatabase, databaseNote int

	holes    map[int]bundle.Hole
	start    replica.Packet
	bodiless packet.Packet

	hosts    map[server]*host
	byNumber map[int]*Connection // the index's
	latest   map[endpoint]*Connection
	repeats  map[repeat]int // places in Findings
}

// NewChecker wants every record given to Add in order, and then Finish.
func NewChecker(x *index.Index) *Checker {
	return &Checker{
		x: x, exported: x.Metadata()["portable"] == true, inventedTimes: x.Metadata()["origin"] == bundle.OriginLive,
		clipped: x.Metadata()[clip.NoteKey] != nil, Connections: []*Connection{}, hosts: map[server]*host{}, byNumber: map[int]*Connection{},
		latest: map[endpoint]*Connection{}, repeats: map[repeat]int{}, holes: x.Holes(),
	}
}

// Add checks record i.
func (k *Checker) Add(i int, record *bundle.Record) {
	r := readAlone(k.x, i, record)
	k.judge(i, record, &r)
}

func (k *Checker) judge(i int, record *bundle.Record, r *reading) {
	if hole, follows := k.holes[i]; follows {
		k.note(i, Error, "damaged", index.Sentence(hole.String()+" before this record"))
		for _, h := range k.hosts {
			h.missing = i
		}
	}
	before := len(k.Findings)
	decoded := k.read(i, record, r)
	k.follow(i, record, decoded, len(k.Findings) > before)
}

// Finish adds what only the end shows, and puts the findings in order.
func (k *Checker) Finish() {
	for _, c := range k.Connections {
		if k.excerpt || c.host.missing > c.last {
			c.missed()
		}
		k.noteEnd(c)
		c.conclude(k.x)
	}
	if truncation := k.x.Truncation(); truncation != nil {
		severity := map[bool]Severity{false: Note, true: Error}[truncation.Damaged]
		k.note(k.x.Len(), severity, "truncated", index.Sentence(truncation.String()))
	}
	k.settle()
}

func (k *Checker) settle() {
	if k.needDatabase > 0 {
		k.Findings[k.databaseNote].Message = fmt.Sprintf(
			"%d packets, from this one on, need the game's database: CDServer.sqlite or cdclient.fdb.", k.needDatabase)
	}
	slices.SortStableFunc(k.Findings, func(a, b Finding) int { return a.Index - b.Index })
}

// Shown is the findings, with or without the routine ones.
func (k *Checker) Shown(withRoutine bool) []Finding {
	return slices.DeleteFunc(append([]Finding{}, k.Findings...), func(f Finding) bool { return f.Routine && !withRoutine })
}

// Tally counts the findings of each weight.
func (k *Checker) Tally() (faults, notes, routines int) {
	for _, f := range k.Findings {
		switch {
		case f.Severity == Error:
			faults++
		case f.Routine:
			routines++
		default:
			notes++
		}
	}
	return faults, notes, routines
}

// Text is the message, and how often it applies.
func (f *Finding) Text() string {
	if f.Count > 1 {
		return fmt.Sprintf("%s %d more like it follow.", f.Message, f.Count-1)
	}
	return f.Message
}

func (k *Checker) add(f Finding) {
	f.Count, k.failed = 1, k.failed || f.Severity == Error
	k.Findings = append(k.Findings, f)
}

func (k *Checker) note(i int, severity Severity, rule, message string) {
	k.add(Finding{Index: i, Severity: severity, Rule: rule, Message: message})
}

// read counts a record and notes what is wrong with it. It returns the packet if the rules can rely on it.
func (k *Checker) read(i int, record *bundle.Record, r *reading) wire.Layout {
	if record.IsGap() {
		k.note(i, Note, "gap", fmt.Sprintf("The recording server lost %d packets here.", record.Bits))
		return nil
	}
	k.Packets++
	if record.Flags&bundle.Cut != 0 {
		k.note(i, Note, "cut", fmt.Sprintf("%s: only %d of its %d bytes were recorded.", index.RecordName(record), len(record.Data), record.Bits/8))
		return k.replicaStart(r)
	}
	if r.exact {
		if k.Exact++; r.reencoded {
			k.Reencoded++
		} else {
			k.note(i, Error, "reencode", index.RecordName(record)+": it is not written back as it was read, which is a bug in Brickshark.")
		}
		return k.exactPacket(i, record, r)
	}
	if r.needsDatabase {
		if k.needDatabase++; k.needDatabase > 1 {
			return k.replicaStart(r)
		}
		k.databaseNote = len(k.Findings)
	}
	description, severity := k.x.Describe(i, record), Note
	switch description.Cause {
	case wire.Stopped, wire.LeftOver, wire.NoFit:
		// Clients ignore whatever follows a destruction's network ID.
		if description.Cause != wire.LeftOver || replica.Op(record.Data[0]) != replica.Destruction {
			severity = Error
		}
	default:
	}
	if k.note(i, severity, string(description.Cause), index.RecordName(record)+": "+description.Problem); severity == Error {
		return nil
	}
	return k.replicaStart(r)
}
