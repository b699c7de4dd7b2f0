package game

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// A game implements only those of these interfaces that it needs. Features that need the whole index, such as exports,
// declare theirs in their own package; docs/games.md lists them all.

// Connector is a Game whose packets show where a connection starts. Otherwise each peer of a server is one connection.
type Connector interface {
	ConnectionOf(connections *bundle.Connections, record *bundle.Record) int
}

// DocumentReader is a Game with XML in some of its fields, which filters can look into.
type DocumentReader interface {
	IsDocument(field string) bool
	// EachValue visits the attributes, and the runs of text as attributes without a name, up to any fault.
	EachValue(document string, visit func(element, attribute, text string))
}

// Classifier is a Game whose templates are not numbers of its own.
type Classifier interface {
	// ClassOf says what the game numbers a template, such as "mob 54".
	ClassOf(template int32) string
}

// Unpacker is a Game whose records hold more than their packet, or hold it in another form.
type Unpacker interface {
	// Unpack gives the bytes that the layout of a record that reads exactly must write.
	Unpack(data []byte) []byte
}

// Skimmer is a Decoder that can describe only some fields, which makes filters and JSON quicker.
type Skimmer interface {
	// Skim passes its argument to the Skim of each codec that describes.
	Skim(s *wire.Skim)
}

// GapReader is a Reading that must know where packets were lost, as one that adds up changes does.
type GapReader interface {
	// Lost takes each gap, in its turn among the records.
	Lost(record *bundle.Record, connection int)
}

// ObjectMerger is a Reading whose packets mean nothing without knowing their object.
type ObjectMerger interface {
	// MergeInto stands in for Game.Merge, for the state of one actor.
	MergeInto(actor *world3d.Actor, record *bundle.Record, description *wire.Description, state State)
}

// Reviser is a Reading that has to guess something about the capture at first.
type Reviser interface {
	// Review says whether the guesses are final, and if they were wrong gives a new reading.
	Review(atEnd bool) (instead Reading, final bool)
}

// Noticer is a Reading with something to say about the capture as a whole.
type Noticer interface {
	Notices() []string
}

// DatabaseUser is a Reading that needs the game's database to read some packets.
type DatabaseUser interface {
	HasDatabase() bool
	// NeedsDatabase reports whether packets of a kind have parts that went unread for want of it.
	NeedsDatabase(kind ID) bool
}

// Referee is a Reading that knows what a connection may do. It must have been read to its end.
type Referee interface {
	Rules(capture Capture, ledger *Ledger) Rules
}

// Narrator is a Reading that can tell what happened. It must have been read to its end.
type Narrator interface {
	Teller(capture Capture, story *Story) Teller
}
