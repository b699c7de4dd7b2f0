package filter

import (
	"slices"
	"strings"

	"brickshark/viewer/game"
	"brickshark/viewer/skills"
)

var skillName = &name{text: "skill", help: "what a cast, sync or impact did, such as skill.attacks.health", form: anything}

// hasPath reports whether the name is of a JSON object, whose values a path leads to.
func (n *name) hasPath() bool { return n == fieldsName || n == skillName }

func (m *Matcher) skillHolds(t *term, i int) bool {
	if !m.skillRead {
		m.skill, m.skillRead = skills.Of(m.x, i, m.record), true
	}
	return m.skill != nil && t.holdsIn(m.skill.JSON)
}

// skillKeys lists what can follow "skill.".
func skillKeys(games *game.Set) []string {
	if reader, found := game.First[skills.Reader](games); found {
		return reader.SkillNames()
	}
	return nil
}

// checkSkillPath refuses a key that no skill has.
func (p *parser) checkSkillPath(t *term) *SyntaxError {
	keys := skillKeys(p.games)
	for _, s := range t.path {
		if s.index >= 0 || slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, s.key) }) {
			continue
		}
		near := nearest(s.key, keys)
		if near != "" {
			near = strings.Replace(p.text[t.at.start:t.at.end], "."+s.key, "."+near, 1)
		}
		return p.problem(t.at, near, "a skill has no %s", s.key)
	}
	return nil
}

func (m *Matcher) skillHint(t *term) *SyntaxError {
	missing := skills.Missing(m.x)
	if missing == "" {
		return nil
	}
	hint := m.filter.problem(t.at, "", "%s", strings.ToLower(missing[:1])+strings.TrimSuffix(missing[1:], "."))
	hint.Unread = true
	return hint
}
