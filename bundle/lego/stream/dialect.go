package stream

import (
	"brickshark/bundle"
	"brickshark/decode/lego/replica"
)

// DialectKey is where an excerpt's metadata states its StatedDialect, since a few constructions can vote wrongly.
const DialectKey = "bricksharkDialect"

// StatedDialect is the stored form of a replica.Dialect. One of another version is passed over.
type StatedDialect struct {
	Version   int  `json:"version"`
	Stock     bool `json:"stock"`
	ExactBits bool `json:"exactBits"`
}

// State gives a dialect its stored form.
func State(dialect replica.Dialect) StatedDialect {
	return StatedDialect{Version: 1, Stock: dialect.Stock, ExactBits: dialect.ExactBits}
}

// Dialect is the one that the metadata states, or else the guess.
func Dialect(metadata bundle.Metadata, guess replica.Dialect) (dialect replica.Dialect, isStated bool) {
	var stated StatedDialect
	if metadata.Decode(DialectKey, &stated) != nil || stated.Version != 1 {
		return guess, false
	}
	return replica.Dialect{Stock: stated.Stock, ExactBits: stated.ExactBits}, true
}
