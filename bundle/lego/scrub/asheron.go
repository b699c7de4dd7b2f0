package scrub

import (
	"bytes"
	"io"
	"maps"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// AsheronPlaceholderBase plus k stands for the k-th character of Asheron's Call to appear. It is in the range of real ones.
const AsheronPlaceholderBase = 0x5FE00000

// asheron rewrites the messages of Asheron's Call.
type asheron struct {
	anonymise  bool
	decoder    message.Decoder
	characters ordered[uint64]
	names      *standIns
	sensitive  bool // the message at hand has a secret or an account
	summary    Summary
}

// ExportAsheron is Export for a capture of Asheron's Call. Nothing replays those, so only anonymising changes IDs.
func ExportAsheron(out io.Writer, metadata bundle.Metadata, records Source, anonymise bool) (Summary, error) {
	a := &asheron{anonymise: anonymise, summary: Summary{Anonymised: anonymise}}
	var names ordered[string]
	noteName := func(kind wire.Kind, text *wire.Text) {
		if anonymise && kind == wire.PlayerName && foldName(text.Value) != "" {
			names.add(foldName(text.Value))
		}
	}
	err := records(func(record *bundle.Record) error {
		if m, status := a.decoder.Decode(record.Data, stream.Direction(record)); status == wire.Exact {
			wire.EachText(m, noteName)
		}
		return nil
	})
	if err != nil {
		return Summary{}, err
	}
	a.names, a.summary.Names = newStandIns(names.members, metadata), len(names.members)
	writer, err := bundle.NewWriter(out, a.metadata(metadata))
	if err != nil {
		return Summary{}, err
	}
	editor := wire.Editor{Integer: a.integer, Text: a.text, Bytes: a.bytes}
	err = records(func(original *bundle.Record) error {
		record := *original
		if !record.IsGap() && !a.rewrite(&record, &editor) {
			a.summary.Dropped++
			return nil
		}
		a.summary.Records++
		if !bytes.Equal(record.Data, original.Data) {
			a.summary.Changed++
		}
		record.Peer, record.Character = 0, 0
		return writer.Write(record)
	})
	a.summary.IDs = len(a.characters.members)
	if err != nil {
		return Summary{}, err
	}
	return a.summary, writer.Flush()
}

func (a *asheron) metadata(base bundle.Metadata) bundle.Metadata {
	metadata := bundle.Metadata{"format": 1, "game": message.Game, "anonymised": true}
	if !a.anonymise {
		metadata = maps.Clone(base)
	}
	metadata["portable"] = true
	return metadata
}

// rewrite reports whether the record is kept. When anonymising, a message that is not exact keeps only its header.
func (a *asheron) rewrite(record *bundle.Record, editor *wire.Editor) (keep bool) {
	m, status := a.decoder.Decode(record.Data, stream.Direction(record))
	if status != wire.Exact && a.anonymise {
		m.Body, m.Rest = nil, wire.Rest{}
	}
	a.sensitive = m.ID.Family() == message.Control
	wire.Edit(m, editor)
	if status != wire.Exact && !a.anonymise {
		if !a.sensitive {
			a.summary.Unread++
		}
		return !a.sensitive
	}
	data, _, err := wire.Encode(m)
	if err != nil {
		return false
	}
	if status != wire.Exact && len(data) < len(record.Data) {
		record.Flags |= bundle.Cut
		a.summary.Cut++
		a.summary.CutBytes += len(record.Data) - len(data)
	} else if status != wire.Exact {
		data = data[:len(record.Data)] // it ends within its header
	}
	record.Data = data
	if record.Flags&bundle.Cut == 0 {
		record.Bits = uint32(8 * len(data))
	}
	return true
}

func (a *asheron) integer(kind wire.Kind, value *uint64) {
	switch {
	case kind == wire.Secret || kind == wire.Account:
		*value, a.sensitive = 0, true
	case !a.anonymise || *value == 0:
	case kind == wire.CharacterID || kind.IsID() && message.IsCharacter(uint32(*value)):
		*value = AsheronPlaceholderBase + uint64(a.characters.add(*value))
	case kind == wire.Address || kind == wire.Junk:
		*value = 0
	}
}

func (a *asheron) text(kind wire.Kind, text *wire.Text) {
	switch {
	case kind == wire.Secret || kind == wire.Account:
		a.sensitive = true
		text.Overwrite(mask(text.Value))
	case !a.anonymise || kind == wire.GameText:
	case kind == wire.PlayerName:
		text.Overwrite(a.names.of(text.Value))
	default:
		text.Overwrite(mask(text.Value))
	}
}

func (a *asheron) bytes(kind wire.Kind, data *[]byte) {
	if kind == wire.Secret {
		*data, a.sensitive = nil, true // its length is the password's
	} else if a.anonymise {
		clear(*data)
	}
}
