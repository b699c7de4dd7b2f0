package viewer

import (
	"encoding/json"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
)

// Status is how much of a record was understood.
type Status string

// The statuses.
const (
	Exact   Status = "exact"   // read to its end
	Partial Status = "partial" // some fields were read
	Unknown Status = "unknown" // no layout is known
	Gap     Status = "gap"     // not a packet
)

// Record is one record of the timeline. Its packet is decoded when first asked about.
type Record struct {
	bundle.Record
	Index int // its place on the timeline, from 0

	index       *index.Index
	description wire.Description
}

// Each visits the records in timeline order, and stops at the first error. A record is valid only during the call.
func (c *Capture) Each(visit func(*Record) error) error {
	var r Record
	return c.index.Each(0, c.Len(), func(i int, record *bundle.Record) error {
		r = Record{Record: *record, Index: i, index: c.index}
		return visit(&r)
	})
}

// Seconds is the time since the capture's first record.
func (r *Record) Seconds() float64 { return r.index.Seconds(r.Time) }

// Name is the packet's name, or for a gap "(n packets lost)".
func (r *Record) Name() string { return r.index.RecordName(r.Index, &r.Record) }

func (r *Record) describe() *wire.Description {
	if r.description.Root == nil {
		r.description = r.index.Describe(r.Index, &r.Record)
	}
	return &r.description
}

// Status is how much of the record was understood.
func (r *Record) Status() Status {
	switch {
	case r.IsGap():
		return Gap
	case r.description.Root != nil:
		return Status(r.description.Status.String())
	}
	_, status := r.index.Decode(r.Index, &r.Record)
	return Status(status.String())
}

// Fields is the packet's fields as a JSON object, or nil for a gap or an unknown packet. Secrets are left out.
func (r *Record) Fields() json.RawMessage {
	if r.IsGap() || r.describe().Status == wire.Unknown {
		return nil
	}
	return r.description.Root.AppendJSON(nil)
}

// MarshalJSON gives the form of DarkflameServer's dashboard, with "fields" and "status".
func (r *Record) MarshalJSON() ([]byte, error) {
	return recordjson.Append(make([]byte, 0, 1024), r.index, r.Index, &r.Record, nil), nil
}
