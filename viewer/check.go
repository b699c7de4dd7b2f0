package viewer

import (
	"bytes"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// Severity says whether a problem is a fault.
type Severity string

// The severities.
const (
	Error Severity = "error" // a packet is not what its layout says
	Note  Severity = "note"  // something could not be checked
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

// Check decodes every packet and encodes it again. progress may be nil.
func (c *Capture) Check(progress func(done float64)) (Report, error) {
	k := checker{index: c.index, report: Report{Problems: []Problem{}}}
	err := c.index.Each(0, c.Len(), func(i int, record *bundle.Record) error {
		if k.check(i, record); progress != nil && i%4096 == 0 {
			progress(float64(i) / float64(c.Len()))
		}
		return nil
	})
	if k.needDatabase > 0 {
		k.report.Problems[k.databaseNote].Message = fmt.Sprintf(
			"%d packets, from this one on, need the game's database: CDServer.sqlite or cdclient.fdb.", k.needDatabase)
	}
	if truncation := c.index.Truncation(); truncation != nil {
		severity := map[bool]Severity{false: Note, true: Error}[truncation.Damaged]
		k.add(c.Len(), severity, "truncated", index.Sentence(truncation.String()))
	}
	return k.report, err
}

type checker struct {
	index  *index.Index
	report Report
	// Without the database most of a capture cannot be checked, which gets one note.
	needDatabase, databaseNote int
}

func (k *checker) add(i int, severity Severity, rule, message string) {
	k.report.Problems = append(k.report.Problems, Problem{i, severity, rule, message})
}

func (k *checker) check(i int, record *bundle.Record) {
	if record.IsGap() {
		k.add(i, Note, "gap", fmt.Sprintf("The recording server lost %d packets here.", record.Bits))
		return
	}
	k.report.Packets++
	if record.Flags&bundle.Cut != 0 {
		k.add(i, Note, "cut", fmt.Sprintf("%s: only %d of its %d bytes were recorded.", index.RecordName(record), len(record.Data), record.Bits/8))
		return
	}
	if decoded, status := k.index.Decode(i, record); status == wire.Exact {
		k.report.Exact++
		if again, _, err := wire.Encode(decoded); err == nil && bytes.Equal(again, record.Data) {
			k.report.Reencoded++
		} else {
			k.add(i, Error, "reencode", index.RecordName(record)+": it is not written back as it was read, which is a bug in Brickshark.")
		}
		return
	}
	description, severity := k.index.Describe(i, record), Note
	switch description.Cause {
	case wire.NeedsDatabase:
		if k.needDatabase++; k.needDatabase > 1 {
			return
		}
		k.databaseNote = len(k.report.Problems)
	case wire.Stopped, wire.LeftOver, wire.NoFit:
		// Clients ignore whatever follows a destruction's network ID.
		if description.Cause != wire.LeftOver || replica.Op(record.Data[0]) != replica.Destruction {
			severity = Error
		}
	default:
	}
	k.add(i, severity, string(description.Cause), index.RecordName(record)+": "+description.Problem)
}
