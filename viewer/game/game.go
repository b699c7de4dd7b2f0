// Package game is the seam between the viewer and a game: how its records are named and decoded, what they do to the
// scene, and what a connection may do. docs/games.md says how to add one. It is not public API and may change.
package game

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/names"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// MetadataKey is where a bundle has its game's Terms.Key. LEGO Universe's have none.
const MetadataKey = "game"

// Game is what holds for all captures of one game. It may also implement the interfaces of optional.go.
type Game interface {
	Terms() Terms
	// Identify takes any bytes. No two games share an ID.
	Identify(data []byte) ID
	Kind(id ID) Kind
	// Known lists the IDs that may have a name or a layout.
	Known() []ID
	// Fields lists every name that a field of such a packet can have, and perhaps AnyField or AnySetting.
	Fields(id ID) []string
	// Merge tells an object's state what a record of a Stateful kind says of it.
	Merge(record *bundle.Record, description *wire.Description, state State)
	// Read starts on a capture. Of the data, later entries win over earlier ones.
	Read(metadata bundle.Metadata, data []Data) Reading
}

// Data is one of the user's game files, in the form that its game has given it. Other games pass it over.
type Data any

// RosterOnly is Data that lets a game leave out of the scene all but who played, and where. Packets decode as ever.
type RosterOnly struct{}

// Terms is what the viewer says differently for each game.
type Terms struct {
	Key, Title string
	Template   string // what an object's class is called
	Loss       string // a sentence about a gap, with %d for its size
}

// LossOf is the sentence about a gap. Its size is 0 if that is not known.
func (t Terms) LossOf(size uint32) string {
	if size == 0 {
		return "One or more packets are missing here."
	}
	return fmt.Sprintf(t.Loss, size)
}

// ID tells kinds of packet apart.
type ID uint64

// Kind is the packets with one ID.
type Kind struct {
	ID            ID
	Name, Service string
	Listed        string // what the page's list calls it, if that is not Name
	IsMessage     bool   // its JSON has a "gameMessage", which is Message, and an "object"
	Message       int64
	Stateful      bool // it changes the state of the object that it is about
	Keyed         bool // it sets or removes one value of many, so that the latest does not stand for those before
	Fleeting      bool // it means nothing apart from its moment, as a swing or a relative move does, so no excerpt brings it along
	Claims        bool // in it a client says where its own figure is, without naming that
	OpenEnded     bool // its receiver ignores whatever follows its last field
	Unflagged     bool // its JSON never says "unreadable"
}

// Marks among a kind's Fields.
const (
	AnyField   = "*" // names come from the packet, or it holds another packet
	AnySetting = "=" // it has a name-value list
)

// None is no object, or no actor.
const None = -1

// Entry is what the index keeps of a record.
type Entry struct {
	About   int64 // the ID of an object
	IsAbout bool
	Object  int32 // what the decoder must know to read the record alone: a number for About, counted from 0, or None
	Actor   int32 // what it places or changes in the scene, or None
}

// Decoder reads any record alone, given its Entry's Object. It must not be a gap.
type Decoder interface {
	// Decode gives values that write the same bytes again if they are exact. They are valid until the next call.
	Decode(object int32, record *bundle.Record) (wire.Layout, wire.Status)
	Describe(object int32, record *bundle.Record) wire.Description
}

// Reading is one walk along a capture's timeline. It may also implement the interfaces of optional.go.
type Reading interface {
	// Add takes each record but the gaps in turn. Connections and kinds are numbered from 0 as they appear.
	Add(i int, record *bundle.Record, connection, kind int) Entry

	Decoder
	// Fork gives a decoder for another goroutine. While it is in use, nothing may be added.
	Fork() Decoder

	Scene() *world3d.Scene
	Names() names.Names
	Find(world world3d.WorldID, object int64) *world3d.Actor
	PlayerOn(connection int, time int64) *world3d.Player
}

// Capture is the finished index, as rules and tellers see it.
type Capture interface {
	Metadata() bundle.Metadata
	Time(i int) int64
	End() int64
	Seconds(time int64) float64
	// LastLoss is the latest record before which some are known to be missing, or -1.
	LastLoss() int
	Connection(i int) int
	KindAt(i int) *Kind
	Decode(i int, record *bundle.Record) (wire.Layout, wire.Status)
	Describe(i int, record *bundle.Record) wire.Description
	PlayerOf(i int) *world3d.Player
	ActorName(actor *world3d.Actor) string
	TemplateName(template int32) string
	ZoneName(zone uint16) string
}

// Claimed is the group of what a player's own client said, which is never merged with what the server said.
const Claimed = "Claimed"

// State is one object's values, in groups.
type State interface {
	// Set takes a field whole, so that a list which comes back shorter loses its tail.
	Set(group, name string, f *wire.Field)
	// Forget unsets a value, unless this record has set it.
	Forget(group, name string)
	// Moved says that the record has set the group's "position".
	Moved(group string)
	// Made says that the record is the whole object. If that has just come back into view, all else is forgotten.
	Made()
}

// WorldOf is the world that recorded a packet.
func WorldOf(record *bundle.Record) world3d.WorldID {
	return world3d.WorldID{Zone: record.Zone, Instance: record.Instance, Clone: record.Clone}
}

// DirectionOf says which of a packet's layouts to try first.
func DirectionOf(record *bundle.Record) wire.Direction {
	if record.Direction == bundle.Received {
		return wire.ToServer
	}
	return wire.ToClient
}
