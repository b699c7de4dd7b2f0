package viewer

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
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
func (r *Record) Name() string { return index.RecordName(&r.Record) }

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
	object := wire.Field{Shape: wire.Object}
	add := object.Note
	add("i", int64(r.Index))
	add("t", (float64(r.Time)-float64(r.index.Start()))/1000)
	add("time", int64(math.Floor(float64(r.Time)/1000)))
	add("source", r.Source.String())
	add("seq", int64(r.Seq))
	add("zone", int64(r.Zone))
	add("instance", int64(r.Instance))
	add("clone", int64(r.Clone))
	add("account", int64(r.Account))
	add("bits", int64(r.Bits))
	add("character", strconv.FormatInt(r.Character, 10))
	add("peer", r.Peer.String())
	add("bytes", int64(len(r.Data)))
	add("cut", r.Flags&bundle.Cut != 0)
	add("name", r.Name())
	if r.IsGap() {
		add("gap", int64(r.Bits))
	} else {
		r.addPacket(&object)
	}
	add("status", string(r.Status()))
	return object.AppendJSON(slices.Grow([]byte(nil), 1024)), nil
}

func (r *Record) addPacket(object *wire.Field) {
	id, description := packet.Identify(r.Data), r.describe()
	from, to := r.Ends()
	object.Note("from", from)
	object.Note("to", to)
	object.Note("toServer", r.FromClient())
	object.Note("service", id.Service().String())
	message, isMessage := id.Message()
	if isMessage {
		object.Note("gameMessage", int64(message))
		object.Note("object", strconv.FormatInt(packet.Addressee(r.Data), 10))
	}
	// DarkflameServer does not flag game messages and replica packets; "status" covers them.
	if description.Failure != nil && !isMessage && !replica.Is(r.Data) {
		object.Note("unreadable", true)
	}
	if description.Status != wire.Unknown {
		description.Root.Name = "fields"
		object.Children = append(object.Children, description.Root)
	}
}
