package wire

import (
	"fmt"
	"strconv"
)

// Status is how much of a packet was understood.
type Status uint8

// The outcomes of reading.
const (
	Unknown Status = iota // no layout is known
	Partial               // a layout stopped early or left bits over
	Exact                 // read to the end
)

func (s Status) String() string { return [...]string{"unknown", "partial", "exact"}[s] }

// Cause is why a packet is not exact. `brickshark check` prints these as its rules.
type Cause string

// The causes.
const (
	NoLayout       Cause = "unknown-packet"
	Stopped        Cause = "unreadable"
	LeftOver       Cause = "unread-bits"
	Irregular      Cause = "irregular-encoding"
	NoFit          Cause = "layout-mismatch"
	NoConstruction Cause = "unknown-object"
	UnknownLOT     Cause = "unknown-lot"
	NeedsDatabase  Cause = "needs-database"
)

// Description is everything that can be said about one packet.
type Description struct {
	Root    *Field // never nil; without a layout it holds only framing
	Status  Status
	Failure *Failure // where reading stopped, if it did
	Cause   Cause
	Problem string // why the packet is not exact, as a sentence
}

// NoteFailure records where c stopped, if it did, and shows it among the fields.
func (d *Description) NoteFailure(c *Codec) {
	d.Failure = c.Failure()
	if d.Failure == nil {
		return
	}
	// The path can hold a packet's own keys, which must not reach a terminal as control characters.
	printable := strconv.Quote(d.Failure.Error())
	d.Status, d.Cause, d.Problem = Partial, Stopped, "Reading "+printable[1:len(printable)-1]+"."
	place := &Field{Name: "(stopped at)", Shape: Object}
	place.Note("field", d.Failure.Field)
	place.Note("bit", int64(d.Failure.Bit))
	place.Note("reason", d.Failure.Reason)
	d.Root.Children = append(d.Root.Children, place)
}

// NoteLeftOver records that c read a whole layout, and that bits follow it.
func (d *Description) NoteLeftOver(c *Codec) {
	d.Root.Note("(unread bits)", int64(c.Left()))
	d.Cause, d.Problem = LeftOver, fmt.Sprintf("%d bits follow the last known field, from bit %d.", c.Left(), c.Pos())
}
