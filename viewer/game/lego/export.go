package lego

import (
	"encoding/binary"
	"io"

	"brickshark/bundle"
	"brickshark/bundle/scrub"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/export"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

var _ interface {
	excerpt.Exporter
	excerpt.Attributor
	clip.Slimmer
	clip.Grouper
	clip.RowCounter
	clip.Animator
} = Game{}

func (Game) Export(out io.Writer, part *excerpt.Part) (scrub.Summary, error) {
	return export.Write(out, part)
}

func (Game) RecordsOf(x *index.Index, character int64) ([]bool, error) {
	return export.RecordsOf(x, character)
}

func (Game) RemoveSave(packet wire.Layout) bool { return export.RemoveSave(packet) }

func (Game) Animate(stays []clip.Stay, metadata bundle.Metadata) ([]bundle.Record, error) {
	return export.Animate(stays, metadata)
}

// SubjectOf is a replica update's network ID.
func (Game) SubjectOf(data []byte) uint64 {
	if len(data) > 2 && replica.Op(data[0]) == replica.Update {
		return uint64(binary.LittleEndian.Uint16(data[1:]))
	}
	return 0
}

func (Game) CountRows(x *index.Index) map[string]int {
	t := reading.Of(x).Tables()
	behaviors := 0
	if rows, _ := t.Behaviors.Rows(); rows != nil {
		behaviors = len(rows.Behaviors)
	}
	return map[string]int{
		"skill behaviors": behaviors, "missions": len(t.Missions.Rows()), "mission names": len(t.MissionNames.Rows()),
		"task texts": len(t.TaskTexts.Rows()), "skill names": len(t.SkillNames.Rows()), "emote names": len(t.EmoteNames.Rows()),
		"component lists": len(t.Components), "object names": len(t.ObjectNames), "object types": len(t.ObjectTypes),
		"zone names": len(t.ZoneNames), "zone file names": len(t.ZoneFiles), "colours": len(t.CharacterColors) + len(t.MaterialColors),
	}
}
