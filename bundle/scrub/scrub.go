// Package scrub removes secrets, and if asked all that is personal, from a capture of any game. It goes by the kinds
// of a packet's fields, and keeps nothing that it cannot read unless the game's Rules allow it. It is not public API
// and may change.
package scrub

import (
	"bytes"
	"io"
	"maps"

	"brickshark/bundle"
	"brickshark/decode/wire"
)

// PlaceholderBase plus k stands for the k-th character to appear. It fits an ID of 32 bits.
const PlaceholderBase = 0x5FE00000

// Packets visits a capture's records in timeline order, the same each time it is called, and stops at an error.
// Each comes with its decoded packet, which may be changed. That of a gap is nil.
type Packets func(visit func(record *bundle.Record, packet wire.Layout, status wire.Status) error) error

// Rules are what a game knows beyond the kinds of its fields. Each function may be nil.
type Rules struct {
	// IsCharacter tells a character's ID from an object's. Without it, those are characters that a CharacterID
	// field or Options.Characters names.
	IsCharacter func(id uint64) bool
	// CutToHeader leaves of a packet that is not exact only what says which it was. Without it, anonymising drops it.
	CutToHeader func(packet wire.Layout)
	// IsHarmless reports whether a packet that is not exact has no secret beyond those in its layout. Without it,
	// an export that does not anonymise drops it.
	IsHarmless func(packet wire.Layout) bool
	// KeepAccounts says that the headers' account numbers are made up already, and tell the connections apart.
	KeepAccounts bool
	// KeepMetadata adds to the metadata of an anonymised export what it needs of the source's.
	KeepMetadata func(source, kept bundle.Metadata)
}

// Options say how much Export removes.
type Options struct {
	Rules
	Anonymise  bool
	Characters []int64 // IDs known to be characters', for an excerpt whose own packets may not tell
}

type rewriter struct {
	Options
	editor       wire.Editor
	characters   map[uint64]bool
	placeholders Ordered[uint64]
	clients      Ordered[client]
	names        *StandIns
	summary      Summary
}

// client is an account, or failing that an address.
type client struct {
	account uint32
	peer    bundle.Peer
}

// Export writes a bundle without secrets, accounts and peers. Anonymising also takes the characters' IDs, names, typed
// text, addresses and hardware details. It walks the packets twice: once to learn who is in them, and once to write.
func Export(out io.Writer, metadata bundle.Metadata, packets Packets, options Options) (Summary, error) {
	r := &rewriter{Options: options, characters: map[uint64]bool{}, summary: Summary{Anonymised: options.Anonymise}}
	r.editor = wire.Editor{Integer: r.integer, Text: r.text, Bytes: r.bytes}
	if err := r.survey(metadata, packets); err != nil {
		return Summary{}, err
	}
	writer, err := bundle.NewWriter(out, r.metadata(metadata))
	if err != nil {
		return Summary{}, err
	}
	err = packets(func(original *bundle.Record, packet wire.Layout, status wire.Status) error {
		record := *original
		if record.IsGap() {
			record.Data = nil
		} else if !r.rewrite(&record, packet, status == wire.Exact) {
			r.summary.Dropped++
			return nil
		}
		r.summary.Records++
		if !bytes.Equal(record.Data, original.Data) {
			r.summary.Changed++
		}
		r.rewriteHeader(&record)
		return writer.Write(record)
	})
	if err != nil {
		return Summary{}, err
	}
	r.summary.IDs = len(r.placeholders.Members)
	return r.summary, writer.Flush()
}

// survey learns the names and the characters.
func (r *rewriter) survey(metadata bundle.Metadata, packets Packets) error {
	for _, id := range r.Characters {
		r.characters[uint64(id)] = true
	}
	var names Ordered[string]
	notes := wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind == wire.CharacterID {
				r.characters[*value] = true
			}
		},
		Text: func(kind wire.Kind, text *wire.Text) {
			if kind == wire.PlayerName && FoldName(text.Value) != "" {
				names.Add(FoldName(text.Value))
			}
		},
		Bytes: func(wire.Kind, *[]byte) {},
	}
	err := packets(func(_ *bundle.Record, packet wire.Layout, status wire.Status) error {
		if r.Anonymise && status == wire.Exact {
			wire.Edit(packet, &notes)
		}
		return nil
	})
	if r.IsCharacter == nil {
		r.IsCharacter = func(id uint64) bool { return r.characters[id] }
	}
	r.names, r.summary.Names = NewStandIns(names.Members, metadata), len(names.Members)
	return err
}

func (r *rewriter) metadata(base bundle.Metadata) bundle.Metadata {
	metadata := bundle.Metadata{"format": 1, "game": base["game"], "anonymised": true}
	if !r.Anonymise {
		metadata = maps.Clone(base)
	} else if r.KeepMetadata != nil {
		r.KeepMetadata(base, metadata)
	}
	metadata["portable"] = true
	return metadata
}

// rewriteHeader numbers the clients from 1, since without peers their accounts are all that tells them apart.
func (r *rewriter) rewriteHeader(record *bundle.Record) {
	switch {
	case r.KeepAccounts:
	case record.Account != 0:
		record.Account = uint32(r.clients.Add(client{account: record.Account}))
	case record.Peer != 0:
		record.Account = uint32(r.clients.Add(client{peer: record.Peer}))
	}
	record.Peer, record.Character = 0, 0
}

// rewrite reports whether the record is kept. Under a layout that does not fit, text can lie in any field, so none
// of such a packet's body is anonymous.
func (r *rewriter) rewrite(record *bundle.Record, packet wire.Layout, isExact bool) (keep bool) {
	switch {
	case isExact:
	case !r.Anonymise:
		keep = r.IsHarmless != nil && r.IsHarmless(packet) && !wire.HasKind(packet, wire.Secret, wire.Account)
		if keep {
			r.summary.Unread++
		}
		return keep
	case r.CutToHeader == nil:
		return false
	default:
		r.CutToHeader(packet)
	}
	wire.Edit(packet, &r.editor)
	data, bits, err := wire.Encode(packet)
	switch {
	case err != nil:
		return false
	case isExact:
	case len(data) < len(record.Data):
		record.Flags |= bundle.Cut
		r.summary.Cut++
		r.summary.CutBytes += len(record.Data) - len(data)
	default: // it ends within its header
		data, bits = data[:len(record.Data)], 8*len(record.Data)
	}
	record.Data = data
	if record.Flags&bundle.Cut == 0 {
		record.Bits = uint32(bits)
	}
	return true
}

func (r *rewriter) integer(kind wire.Kind, value *uint64) {
	switch {
	case kind == wire.Secret || kind == wire.Account:
		*value = 0
	case !r.Anonymise || *value == 0:
	case kind == wire.CharacterID || kind.IsID() && r.IsCharacter(*value):
		*value = PlaceholderBase + uint64(r.placeholders.Add(*value))
	case kind == wire.PlayerName, kind == wire.Typed, kind == wire.Address, kind == wire.Hardware, kind == wire.Junk:
		*value = 0
	}
}

func (r *rewriter) text(kind wire.Kind, text *wire.Text) {
	switch {
	case kind == wire.Secret || kind == wire.Account:
		text.Overwrite(Mask(text.Value))
	case !r.Anonymise || kind == wire.GameText:
	case kind == wire.PlayerName:
		text.Overwrite(r.names.Of(text.Value))
	default:
		text.Overwrite(Mask(text.Value))
	}
}

func (r *rewriter) bytes(kind wire.Kind, data *[]byte) {
	if kind == wire.Secret {
		*data = nil // its length is the password's
	} else if r.Anonymise || kind == wire.Account {
		clear(*data)
	}
}
