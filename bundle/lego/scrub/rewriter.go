package scrub

import (
	"bytes"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// rewriter is the second pass.
type rewriter struct {
	Options
	found   *survey
	ids     idMap
	names   *neutral.StandIns
	models  knownModels
	summary Summary

	redactor  Redactor
	stream    *stream.Stream
	editor    wire.Editor
	allowance int // what the packet at hand may still unpack to

	streamIDs    []int // in the packet at hand; see Options.StreamIDs
	streamIsRead bool
}

func newRewriter(found *survey, metadata bundle.Metadata, options Options) *rewriter {
	found.owners.Settle()
	r := &rewriter{
		Options: options, found: found, names: neutral.NewStandIns(found.names.Members, metadata),
		stream: stream.NewStream(options.Registry, *options.Dialect),
	}
	if !options.KeepIDs {
		r.ids = found.placeholders()
	}
	r.stream.Hindsight = found.stream
	r.editor = wire.Editor{Integer: r.integer, Text: r.text, Bytes: r.bytes}
	r.summary = Summary{Anonymised: options.Anonymise, IDs: len(r.ids.placeholders), Names: len(found.names.Members)}
	return r
}

// rewrite reports whether the record is kept. It never changes the bytes that Data points to.
func (r *rewriter) rewrite(record *bundle.Record) (keep bool) {
	original := record.Data
	if r.StreamIDs != nil {
		r.streamIDs, r.streamIsRead = r.StreamIDs(record)
	}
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
	case decoded.Stopped && decoded.Packet.ID == packet.IDCreateCharacter:
		r.cut(record, &decoded) // its numbers are packed, where no search finds them
	default:
		r.port(record, &decoded)
	}
	r.summary.Records++
	if !bytes.Equal(record.Data, original) {
		r.summary.Changed++
	}
	record.Account = r.found.owners.Of(record, decoded.Connection)
	if record.Source == bundle.SourceChat && r.found.captured.Numbers[record.Character] == 0 {
		record.Character = 0
	}
	record.Peer, record.Character = 0, r.ids.of(record.Character)
	return true
}

func restBits(rest *wire.Rest) int { return 8*len(rest.Bytes) + int(rest.Bits) }

// port keeps what did not read. Only there is a character's ID looked for at every bit offset.
func (r *rewriter) port(record *bundle.Record, decoded *stream.Decoded) {
	if decoded.Status != wire.Exact {
		r.summary.Unread++
	}
	unread := 8 * len(record.Data)
	if layout := decoded.Layout(); layout != nil {
		wire.Edit(layout, &r.editor)
		if rewrite(record, layout) == nil {
			unread = restBits(decoded.Rest())
		}
	}
	if unread >= 64 {
		r.portUnread(record, unread)
	}
}

// anonymise writes a packet anew from the fields that were decoded, so nothing else can stay. One that is not exact
// keeps only its header: under a layout that does not fit, text can lie in any field.
func (r *rewriter) anonymise(record *bundle.Record, decoded *stream.Decoded) {
	r.allowance = wire.MaxExpansion
	if decoded.Status == wire.Exact {
		*decoded.Rest() = wire.Rest{}
		wire.Edit(decoded.Layout(), &r.editor)
		if rewrite(record, decoded.Layout()) == nil {
			return
		}
	}
	r.cut(record, decoded)
}

func (r *rewriter) cut(record *bundle.Record, decoded *stream.Decoded) {
	header := r.header(record, decoded)
	if lost := len(record.Data) - len(header); lost > 0 {
		record.Flags |= bundle.Cut
		r.summary.Cut++
		r.summary.CutBytes += lost
		if r.Registry == nil && decoded.Object != replica.NoObject {
			r.summary.NeedDatabase++
		}
	}
	record.Data = header
}

// header is what says which packet this was, and for a construction which object.
func (r *rewriter) header(record *bundle.Record, decoded *stream.Decoded) []byte {
	var bare wire.Layout
	switch {
	case decoded.Packet != nil:
		bare = &packet.Packet{ID: decoded.Packet.ID, Object: r.ids.of(decoded.Packet.Object)}
	case decoded.Replica != nil && decoded.Replica.Opaque:
		decoded.Replica.Rest, bare = wire.Rest{}, decoded.Replica
		wire.Edit(bare, &r.editor)
	default:
		return record.Data[:1]
	}
	data, _, err := wire.Encode(bare)
	if err != nil {
		return record.Data[:1]
	}
	if decoded.Packet != nil {
		return data[:min(len(data), len(record.Data))]
	}
	return data
}
