package recordjson

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// Fields is what reading a packet gave. A gap has the zero value.
type Fields struct {
	JSON    []byte // empty if the layout is not known
	Status  wire.Status
	stopped bool
}

// FieldsOf is for a caller that needs a packet's whole tree anyway.
func FieldsOf(description wire.Description) (f Fields) {
	f.set(description)
	return f
}

func (f *Fields) set(description wire.Description) {
	f.JSON, f.Status, f.stopped = f.JSON[:0], description.Status, description.Failure != nil
	if description.Status != wire.Unknown {
		f.JSON = description.Root.AppendJSON(f.JSON)
	}
}

func (f *Fields) fromTree(x *index.Index, i int, r *bundle.Record) {
	description := x.Describe(i, r)
	defer description.Root.Release()
	f.set(description)
}

// Describer gives the Fields of many records of one index, which must not step meanwhile. A server sends the same packet
// to each player in turn, and a Describer reads it only once. The zero value is ready.
type Describer struct {
	last       bundle.Record // the packet that was read last, with its own copy of the data
	lastIndex  int
	fields     Fields
	transcript wire.Transcript
}

// Fields reads record i. The JSON is valid until the next call.
func (d *Describer) Fields(x *index.Index, i int, r *bundle.Record) Fields {
	if r.IsGap() {
		return Fields{}
	}
	if len(d.last.Data) > 0 && x.Repeats(i, r, d.lastIndex, &d.last) {
		return d.fields
	}
	// A game may take fields out of the tree of a packet that is not exact, to hide a secret.
	if description, isSure := x.Skim(i, r, d.transcript.Skim()); isSure && description.Status == wire.Exact {
		d.fields = Fields{JSON: d.transcript.AppendJSON(d.fields.JSON[:0]), Status: wire.Exact}
	} else {
		d.fields.fromTree(x, i, r)
	}
	data := append(d.last.Data[:0], r.Data...)
	d.last, d.lastIndex = *r, i
	d.last.Data = data
	return d.fields
}
