// Package skills is the seam for games whose packets hold a skill's outcome, in bits that only the game's database
// and earlier packets explain. It is not public API and may change.
package skills

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Reader is a game.Game with such packets. Any can be asked about alone, also from a fork of the index.
type Reader interface {
	HasSkill(kind game.ID) bool
	// SkillNames lists the keys that a Skill's JSON can have, at any depth.
	SkillNames() []string
	// MissingForSkills says what keeps all skills from being read and what would add it, or is "".
	MissingForSkills(x *index.Index) string
	// Skill is nil if something is missing, or if the packet itself does not read.
	Skill(x *index.Index, i int, record *bundle.Record) *Skill
}

// Skill is the outcome in one packet.
type Skill struct {
	JSON    *wire.Field
	Tree    *wire.Field // as the detail shows it; its bits count from the start of the packet's wire.SkillStream
	Problem string      // why it is not exact or not certain, as a sentence
}

// TreeIn moves the tree onto the bits of the packet with those fields. It must be called only once.
func (s *Skill) TreeIn(packet *wire.Field) *wire.Field {
	var start int
	packet.Walk(func(f *wire.Field) {
		if stream, isBytes := f.Value.([]byte); isBytes && f.Kind == wire.SkillStream {
			start = f.End - 8*len(stream)
		}
	})
	s.Tree.Walk(func(f *wire.Field) { f.Start, f.End = start+f.Start, start+f.End })
	return s.Tree
}

// In reports whether packets of a kind hold a skill.
func In(x *index.Index, kind game.ID) bool {
	reader, is := x.Game().(Reader)
	return is && reader.HasSkill(kind)
}

// Of is the skill in record i, or nil.
func Of(x *index.Index, i int, record *bundle.Record) *Skill {
	if record.IsGap() || !In(x, x.KindAt(i).ID) {
		return nil
	}
	return x.Game().(Reader).Skill(x, i, record)
}

// Missing is Reader.MissingForSkills, for a capture that has skills.
func Missing(x *index.Index) string {
	for _, kind := range x.Kinds() {
		if !kind.Gap && In(x, kind.ID) {
			return x.Game().(Reader).MissingForSkills(x)
		}
	}
	return ""
}
