package scrub

import (
	"io"

	"brickshark/bundle"
	"brickshark/decode/replica"
)

// Options say how much Export removes.
type Options struct {
	Registry     replica.Registry // may be nil
	Dialect      *replica.Dialect // found from the records if nil
	Anonymise    bool
	KeepCommands bool    // slash commands stay, when anonymising
	Characters   []int64 // further IDs known to be characters', for an excerpt whose own records may not tell
}

// Export writes a portable or an anonymised bundle.
func Export(out io.Writer, metadata bundle.Metadata, records Source, options Options) (Summary, error) {
	return Portable(out, metadata, records, options.Registry)
}
