package scrub

import (
	"io"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
)

// Source visits a capture's records in timeline order, the same each time it is called, and stops at an error.
type Source func(visit func(*bundle.Record) error) error

// Summary says what was written.
type Summary struct {
	Records    int
	Dropped    int // held secrets and did not read
	Unread     int // kept, though not read to their end
	Characters int // in the setup section
}

// Portable writes a bundle that another server can replay: secrets are zeroed, account names masked, peers removed,
// and the captured characters and accounts get placeholders. Names and chat stay. registry may be nil.
//
// IDs are replaced by field kind. Only in bits that have no layout, which are skill streams and whatever did not
// read, is a character's ID looked for at every bit offset.
func Portable(out io.Writer, metadata bundle.Metadata, records Source, registry replica.Registry) (summary Summary, err error) {
	s := newSurvey(registry)
	if err := records(s.add); err != nil {
		return summary, err
	}
	dialect, _ := s.tracker.Verdict()
	p := porter{ids: idMap{s.placeholders()}, accounts: s.accounts, tracker: replica.NewTracker(registry, dialect)}
	p.editor = wire.Editor{Integer: p.integer, Text: p.text, Bytes: p.bytes}
	metadata, summary.Characters = s.metadata(metadata, &p.ids)
	writer, err := bundle.NewWriter(out, metadata)
	if err != nil {
		return summary, err
	}
	err = records(func(original *bundle.Record) error {
		record := *original
		if !p.redactor.Redact(&record) {
			summary.Dropped++
			return nil
		}
		if summary.Records++; !record.IsGap() && !p.rewrite(&record) {
			summary.Unread++
		}
		record.Peer, record.Account, record.Character = 0, p.accounts[record.Account], p.ids.placeholders[record.Character]
		return writer.Write(record)
	})
	if err != nil {
		return summary, err
	}
	return summary, writer.Flush()
}

type porter struct {
	ids      idMap
	accounts map[uint32]uint32
	editor   wire.Editor

	redactor    Redactor
	decoder     packet.Decoder
	connections bundle.Connections
	tracker     *replica.Tracker
}

// rewrite reports whether the packet read exactly.
func (p *porter) rewrite(record *bundle.Record) (exact bool) {
	var layout wire.Layout
	var rest *wire.Rest
	status := wire.Partial
	if connection := p.connections.Of(record); link.Tracked(record) {
		result := p.tracker.Read(link.Of(record, connection), record.Data, record.DataBits())
		if decoded, s := p.tracker.Decode(result.Object, record.Data, record.DataBits()); decoded != nil {
			layout, rest, status = decoded, &decoded.Rest, s
		}
	} else if decoded, s := p.decoder.Decode(record.Data, link.Direction(record)); p.decoder.Failure() == nil {
		layout, rest, status = decoded, &decoded.Rest, s
	}
	unread := 8 * len(record.Data)
	if layout != nil {
		if wire.Edit(layout, &p.editor); rewrite(record, layout) == nil {
			unread = 8*len(rest.Bytes) + int(rest.Bits)
		}
	}
	if unread >= 64 {
		record.Data = slices.Clone(record.Data)
		p.ids.inBits(record.Data, 8*len(record.Data)-unread)
	}
	return status == wire.Exact
}

func (p *porter) integer(kind wire.Kind, value *uint64) {
	switch placeholder := p.ids.placeholders[int64(*value)]; {
	case (kind == wire.ObjectID || kind == wire.CharacterID) && placeholder != 0:
		*value = uint64(placeholder)
	case kind == wire.Account && *value>>32 == 0 && p.accounts[uint32(*value)] != 0:
		*value = uint64(p.accounts[uint32(*value)])
	}
}

func (p *porter) text(kind wire.Kind, text *wire.Text) {
	if kind == wire.Account {
		*text = wire.NewText(strings.Repeat("x", len([]rune(text.Value))))
	} else {
		text.Value = p.ids.inText(text.Value)
	}
}

func (p *porter) bytes(kind wire.Kind, data *[]byte) {
	if kind == wire.SkillStream {
		p.ids.inBits(*data, 0)
	}
}
