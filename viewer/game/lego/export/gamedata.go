package export

import (
	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d/lego/scene"
)

// gameData is the rows that decode, name and colour what the part holds.
func gameData(p *excerpt.Part) (*gamedata.Tables, error) {
	all, rows, blueprints := reading.Of(p.Index).Tables(), gamedata.New(), map[int64]bool{}
	skills, named := skillReader{x: p.Index, used: gamedata.NewBehaviorRows()}, namedRows{all: all}
	err := p.Each(func(i int, record *bundle.Record) error {
		copyRow(&rows.ZoneNames, all.ZoneNames, int32(record.Zone))
		copyRow(&rows.ZoneFiles, all.ZoneFiles, int32(record.Zone))
		if record.IsGap() || idOf(p.Index, i) == packet.IDPositionUpdate {
			return nil
		}
		if use := skills.read(i, record); use != nil {
			rows.Behaviors = gamedata.BehaviorsOf(skills.used)
			copyRow(&named.skills, all.SkillNames.Rows(), use.Skill)
		}
		named.add(p.Index, i, record)
		eachInteger(p.Index, i, record, func(kind wire.Kind, value uint64) {
			if kind == wire.LOT {
				copyRow(&rows.ObjectNames, all.ObjectNames, int32(value))
			}
		})
		if _, actor := p.Index.Subject(i); actor != scene.NoActor && idOf(p.Index, i) == idConstruction {
			a := p.Index.Scene().Actors[actor]
			// Without any row, templates that the database lacks would not be tried at all.
			copyRow(&rows.Components, all.Components, replica.PlayerLOT)
			copyRow(&rows.Components, all.Components, a.Template)
			copyRow(&rows.ObjectTypes, all.ObjectTypes, a.Template)
			blueprints[a.Blueprint] = true
			if a.Dress != nil {
				copyRow(&rows.CharacterColors, all.CharacterColors, int32(a.Dress.Shirt))
				copyRow(&rows.CharacterColors, all.CharacterColors, int32(a.Dress.Trousers))
			}
		}
		return nil
	})
	named.putInto(rows)
	for blueprint := range blueprints {
		for _, material := range materialsOf(p.Index, blueprint) {
			copyRow(&rows.MaterialColors, all.MaterialColors, material)
		}
	}
	return rows, err
}

func copyRow[V any](to *map[int32]V, from map[int32]V, key int32) {
	if row, found := from[key]; found {
		if *to == nil {
			*to = map[int32]V{}
		}
		(*to)[key] = row
	}
}

// eachInteger visits the integers of record i that have a kind.
func eachInteger(x *index.Index, i int, record *bundle.Record, visit func(kind wire.Kind, value uint64)) {
	layout, _ := x.Decode(i, record)
	if p, isReplica := layout.(*replica.Packet); isReplica && p == nil {
		return
	}
	wire.Edit(layout, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) { visit(kind, *value) },
		Text:    func(wire.Kind, *wire.Text) {},
		Bytes:   func(wire.Kind, *[]byte) {},
	})
}
