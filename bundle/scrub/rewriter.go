package scrub

import (
	"bytes"
	"errors"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
)

// rewriter is the second pass.
type rewriter struct {
	Options
	found   *survey
	ids     idMap
	names   *standIns
	summary Summary

	redactor  Redactor
	stream    *link.Stream
	editor    wire.Editor
	allowance int // what the packet at hand may still unpack to
}

func newRewriter(found *survey, options Options) *rewriter {
	found.owners.settle()
	r := &rewriter{
		Options: options, found: found, ids: found.placeholders(), names: newStandIns(found.names.members),
		stream: link.NewStream(options.Registry, *options.Dialect),
	}
	r.stream.Hindsight = found.stream
	r.editor = wire.Editor{Integer: r.integer, Text: r.text, Bytes: r.bytes}
	r.summary = Summary{Anonymised: options.Anonymise, IDs: len(r.ids.placeholders), Names: len(found.names.members)}
	return r
}

// rewrite reports whether the record is kept. It never changes the bytes that Data points to.
func (r *rewriter) rewrite(record *bundle.Record) (keep bool) {
	original := record.Data
	keep = r.redactor.Redact(record)
	decoded := r.stream.Read(record)
	switch {
	case !keep:
		r.summary.Dropped++
		return false
	case record.IsGap():
		record.Data = nil
	case r.Anonymise:
		r.anonymise(record, &decoded)
	default:
		r.port(record, &decoded)
	}
	if r.summary.Records++; !bytes.Equal(record.Data, original) {
		r.summary.Changed++
	}
	record.Account = r.found.owners.of(record, decoded.Connection)
	record.Peer, record.Character = 0, r.ids.of(record.Character)
	return true
}

func restBits(rest *wire.Rest) int { return 8*len(rest.Bytes) + int(rest.Bits) }

// port keeps what did not read. Only there is a character's ID looked for at every bit offset.
func (r *rewriter) port(record *bundle.Record, decoded *link.Decoded) {
	if decoded.Status != wire.Exact {
		r.summary.Unread++
	}
	unread := 8 * len(record.Data)
	if layout := decoded.Layout(); layout != nil {
		if wire.Edit(layout, &r.editor); rewrite(record, layout) == nil {
			unread = restBits(decoded.Rest())
		}
	}
	if unread >= 64 {
		record.Data = slices.Clone(record.Data)
		r.ids.inBits(record.Data, 8*len(record.Data)-unread)
	}
}

// anonymise writes a packet anew from the fields that were decoded, so nothing else can stay.
func (r *rewriter) anonymise(record *bundle.Record, decoded *link.Decoded) {
	r.allowance = wire.MaxExpansion
	whole := decoded.Status == wire.Exact
	var data []byte
	err := errUnread
	if layout := decoded.Layout(); layout != nil {
		lost := restBits(decoded.Rest()) / 8
		*decoded.Rest() = wire.Rest{}
		wire.Edit(layout, &r.editor)
		if data, _, err = wire.Encode(layout); err == nil {
			r.summary.CutBytes += lost
		}
	}
	if err != nil {
		data, whole = r.header(record, decoded), false
		r.summary.CutBytes += len(record.Data) - len(data)
	}
	switch {
	case whole:
		record.Bits = resized(record, data)
	case err == nil && hasAllFields(decoded):
		record.Bits = uint32(8 * len(data))
	case len(data) < len(record.Data) || decoded.Replica != nil:
		record.Flags |= bundle.Cut
	}
	if record.Data = data; !whole {
		r.summary.Cut++
	}
	if decoded.Object != replica.NoObject && r.stream.Tracker().Layout(decoded.Object) == 0 && r.Registry == nil && !whole {
		r.summary.NeedDatabase++
	}
}

// hasAllFields reports whether a packet that is not exact only had bytes after its last field.
func hasAllFields(decoded *link.Decoded) bool {
	if decoded.Replica != nil {
		return decoded.Replica.Op == replica.Destruction
	}
	return decoded.Status == wire.Partial
}

// header is what says which packet this was.
func (r *rewriter) header(record *bundle.Record, decoded *link.Decoded) []byte {
	if decoded.Packet == nil {
		return record.Data[:1]
	}
	bare := packet.Packet{ID: decoded.Packet.ID, Object: r.ids.of(decoded.Packet.Object)}
	data, _, _ := wire.Encode(&bare) // a header always encodes
	return data[:min(len(data), len(record.Data))]
}

var errUnread = errors.New("the packet does not read")
