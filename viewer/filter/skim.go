package filter

import (
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// newSkim asks for all that the filter's field terms can look at. It is nil if that may be any value.
func (f *Filter) newSkim() *wire.Skim {
	var skim wire.Skim
	var sought []*literal
	for _, t := range f.terms {
		switch {
		case t.name != fieldsName:
		case len(t.path) == 0 && (t.op == contains || t.op == matches) && !t.negated:
			l := t.values[0].low
			sought = append(sought, l)
			skim.Digits = skim.Digits || l.pattern != nil || strings.Trim(l.lower, "-0123456789") == ""
		case len(t.path) == 0 || t.path[0].indexOnly || t.path[0].isAmong(nil):
			return nil
		default:
			// Whatever a path leads to is inside what its first step does.
			skim.Want(t.path[0].key)
		}
	}
	if sought != nil {
		skim.Text = func(text string) bool {
			return slices.ContainsFunc(sought, func(l *literal) bool { return l.isInText(text) })
		}
	}
	return &skim
}

func (m *Matcher) fieldsHold(t *term, i int) bool {
	known := &m.repeats.verdictsFor(m, i)[t.number]
	if *known == open {
		fields := m.fields(i)
		*known = verdictOf(fields.Status != wire.Unknown && t.holdsIn(fields.Root))
	}
	return *known == yes
}

// fields describes at least what the field terms look at.
func (m *Matcher) fields(i int) *wire.Description {
	if m.skim == nil || m.description.Root != nil {
		return m.describe(i)
	}
	if m.skimmed.Root == nil {
		skimmed, isSure := m.x.Skim(i, m.record, m.skim)
		if !isSure {
			return m.describe(i)
		}
		m.skimmed = skimmed
	}
	return &m.skimmed
}
