package scrub

import (
	"io"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Source visits a capture's records in timeline order, the same each time it is called, and stops at an error.
type Source func(visit func(*bundle.Record) error) error

// Summary is the same for every game.
type Summary = neutral.Summary

// Options say how much Export removes.
type Options struct {
	Registry     replica.Registry // may be nil
	Dialect      *replica.Dialect // found from the records if nil
	Anonymise    bool
	KeepCommands bool     // slash commands stay, when anonymising
	Characters   []int64  // further IDs known to be characters', for an excerpt whose own records may not tell
	Names        []string // and their names, which kept commands may hold

	// StreamIDs gives the bits at which object IDs start in the skill stream of the record being visited, and whether
	// they are certain. If they are not, or it is nil, IDs are looked for at every bit.
	StreamIDs func(record *bundle.Record) (bits []int, certain bool)

	// KeepIDs leaves the characters their IDs, in a bundle that is only looked at. It is not for anonymising.
	KeepIDs bool
	// BinaryIDsOnly passes over text and compressed lists in bits without a layout. See liveimport.LinkName.
	BinaryIDsOnly bool
}

// Export writes a bundle that another server can replay: secrets are zeroed, account names masked, peers removed,
// and the captured characters and accounts get placeholders. Anonymising also takes every other character's ID, all
// names, typed text, addresses and hardware details, and whatever was not decoded. docs/privacy.md has the rules.
//
// It walks the records twice: once to learn who is in them, and once to write.
func Export(out io.Writer, metadata bundle.Metadata, records Source, options Options) (Summary, error) {
	if options.Dialect == nil {
		dialect, err := stream.FindDialect(records, options.Registry)
		if err != nil {
			return Summary{}, err
		}
		options.Dialect = &dialect
	}
	found := newSurvey(metadata, options)
	if err := records(found.add); err != nil {
		return Summary{}, err
	}
	for _, name := range options.Names {
		found.noteText(wire.PlayerName, name)
	}
	r := newRewriter(found, metadata, options)
	writer, err := bundle.NewWriter(out, r.metadata(metadata))
	if err != nil {
		return Summary{}, err
	}
	err = records(func(original *bundle.Record) error {
		if record := *original; r.rewrite(&record) {
			return writer.Write(record)
		}
		return nil
	})
	if err != nil {
		return Summary{}, err
	}
	return r.summary, writer.Flush()
}
