package filter

import (
	"math"
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// newSkim asks for all that the filter's field terms can look at. It is nil if a pruned tree cannot tell.
func (f *Filter) newSkim() *wire.Skim {
	var skim wire.Skim
	var nameless []*term
	for _, t := range f.terms {
		switch {
		case t.name != fieldsName:
		case len(t.path) == 0 && t.op != present && !t.any((*literal).isConstant):
			nameless = append(nameless, t)
			t.wantValues(&skim.Wanted)
		case len(t.path) == 0 || t.path[0].indexOnly || t.path[0].isAmong(nil):
			return nil
		default:
			// Whatever a path leads to is inside what its first step does.
			skim.Want(t.path[0].key)
		}
	}
	if nameless != nil {
		skim.Text = func(text string) bool {
			return slices.ContainsFunc(nameless, func(t *term) bool { return t.passesText(text) })
		}
	}
	return &skim
}

func (l *literal) isConstant() bool {
	return l.lower == "true" || l.lower == "false" || l.lower == "null"
}

// wantValues asks for the numbers that may pass, in a field of any name.
func (t *test) wantValues(wanted *wire.Wanted) {
	t.any(func(l *literal) bool {
		switch {
		case t.op == contains || t.op == matches:
			wanted.Digits = wanted.Digits || l.pattern != nil || strings.Trim(l.lower, "-0123456789") == ""
		case l.isNumber:
			exact := l.number.asFloat()
			least, most := min(exact, float64(float32(exact))), max(exact, float64(float32(exact)))
			switch t.op {
			case less, lessOrEqual:
				least = math.Inf(-1)
			case more, moreOrEqual:
				most = math.Inf(1)
			}
			wanted.WantNumbers(least, most)
		default:
			wanted.Digits = true // they have an order as text
		}
		return false
	})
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
