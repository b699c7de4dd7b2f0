package lego

import (
	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
	"brickshark/viewer/skills"
)

var _ skills.Reader = Game{}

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
