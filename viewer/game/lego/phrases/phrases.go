// Package phrases puts LEGO Universe's packets into the game's words. A phrase leaves out its subject where that is
// the object which the packet is about, since rows name it already. It is not public API and may change.
package phrases

import (
	"strings"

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
	items  itemFinder
}

// New takes functions that are asked for a summary before the book itself, and answer "" to pass.
func New(x *index.Index, first ...func(summary.Packet) string) *Book {
	return &Book{x: x, tables: reading.Of(x).Tables(), first: first, items: itemFinder{x: x}}
}

// Summary is "" for a packet that has no phrase.
func (b *Book) Summary(p summary.Packet) string {
	for _, summarize := range b.first {
		if text := summarize(p); text != "" {
			return text
		}
	}
	s, name := sentence{b, p, p.Root}, strings.TrimPrefix(b.x.KindAt(p.Index).Name, "GAME_MSG ")
	if action, isReplica := strings.CutPrefix(name, "ID_REPLICA_MANAGER_"); isReplica {
		return s.replica(action)
	}
	if p.Status != wire.Exact {
		return "" // what did not read may have been misread
	}
	if write := writers[name]; write != nil {
		return write(s)
	}
	return s.fill(templates[name])
}

// Meaning is "" for a number that neither the game data nor the capture has a name for.
func (b *Book) Meaning(p summary.Packet, field *wire.Field) string {
	s, id := sentence{b, p, p.Root}, int32(numberOf(field))
	switch {
	case field.Value == nil:
	case field.Name == "missionID":
		if _, known := b.tables.Mission(id); known && b.tables.MissionNames.Rows()[id] == "" {
			return b.tables.MissionName(id)
		} else if known {
			return b.tables.MissionNoun(id) + " “" + b.tables.MissionName(id) + "”"
		}
		return b.tables.MissionNames.Rows()[id]
	case field.Name == "taskMask":
		if n, isOne := taskOf(numberOf(field)); isOne {
			return b.tables.TaskText(int32(s.number("missionID")), n)
		}
	case field.Name == "skillID":
		return b.tables.SkillNames.Rows()[id]
	case field.Name == "emoteID":
		return b.tables.EmoteNames.Rows()[id]
	case isItem(field):
		if lot, found := b.items.find(p.Index, numberOf(field)); found {
			return b.x.TemplateName(lot)
		}
	case field.Kind == wire.LOT:
		return b.tables.ObjectNames[id]
	case field.Kind.IsID() && field.Label == "" && numberOf(field) != 0:
		return s.object(numberOf(field))
	}
	return ""
}

func isItem(field *wire.Field) bool { return field.Kind == wire.StoredID || field.Name == "lootID" }
