package lego

import (
	"brickshark/bundle"
	"brickshark/viewer/effects"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
	"brickshark/viewer/skills"
	"brickshark/world3d"
)

var (
	_ skills.Reader  = Game{}
	_ effects.Reader = Game{}
)

func (Game) ReadEffects(x *index.Index, world *world3d.World, first, end int) []effects.Report {
	return fights.Effects(x, world, first, end)
}

func (Game) HasSkill(kind game.ID) bool { return fights.Has(kind) }

func (Game) SkillNames() []string { return fights.Names }

func (Game) MissingForSkills(x *index.Index) string { return fights.Missing(x) }

func (Game) Skill(x *index.Index, i int, record *bundle.Record) *skills.Skill {
	if reader := fights.NewReader(x); reader != nil {
		if use := reader.Describe(i, record); use != nil {
			return fights.Show(x, use)
		}
	}
	return nil
}
