// Package phrases puts LEGO Universe's packets into the game's words. It is not public API and may change.
package phrases

import (
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/summary"
)

// Book is a summary.Phrasebook.
type Book struct {
	x      *index.Index
	tables *gamedata.Tables
	first  []func(summary.Packet) string
}

// New takes functions that are asked for a summary before the book itself, and answer "" to pass.
func New(x *index.Index, first ...func(summary.Packet) string) *Book {
	return &Book{x: x, tables: reading.Of(x).Tables(), first: first}
}

// Summary is "" for a packet that has no phrase.
func (b *Book) Summary(p summary.Packet) string {
	for _, summarize := range b.first {
		if text := summarize(p); text != "" {
			return text
		}
	}
	return ""
}

// Meaning is "" for a number that the game data has no name for.
func (b *Book) Meaning(_ summary.Packet, field *wire.Field) string {
	number, _ := field.Value.(int64)
	switch field.Name {
	case "missionID":
		return b.tables.MissionNames.Rows()[int32(number)]
	case "skillID":
		return b.tables.SkillNames.Rows()[int32(number)]
	case "emoteID":
		return b.tables.EmoteNames.Rows()[int32(number)]
	}
	return ""
}
