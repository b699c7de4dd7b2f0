package filter

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/viewer/index"
)

// Hints lists the terms that are valid but probably not what was meant, given what the capture holds.
func (m *Matcher) Hints() (hints []*SyntaxError) {
	f, kinds := m.filter, m.x.Kinds()
	for _, t := range f.terms {
		switch t.name {
		case nil:
			if !slices.ContainsFunc(kinds, func(kind index.Kind) bool { return t.ofKind(&kind, unreachable) == yes }) {
				hints = append(hints, f.problem(t.at, nearWord(t.at.text, m.x), "no packet here has %s in its name", t.at.text))
			}
		case fieldsName:
			for _, s := range t.path {
				if near := nearest(s.key, fieldNames()); !s.isAmong(fieldNames()) {
					if near != "" {
						near = strings.Replace(f.text[t.at.start:t.at.end], "."+s.key, "."+near, 1)
					}
					hints = append(hints, f.problem(t.at, near, "no layout has %s, so only LDF and AMF3 keys can match", s.key))
				}
			}
		default:
			for _, values := range t.values {
				hints = append(hints, m.valueHints(t, values.low)...)
			}
		}
	}
	if t := m.termOnUnread(); t != nil {
		hint := f.problem(t.at, "", "matches may be missing without the game's database: CDServer.sqlite or cdclient.fdb")
		hint.Unread, hints = true, append(hints, hint)
	}
	return hints
}

// termOnUnread is a field term that could match in what went unread for want of the game's database, or nil.
func (m *Matcher) termOnUnread() *term {
	m.catchUp()
	for k, kind := range m.x.Kinds() {
		if kind.Gap || !m.x.NeedsDatabase(kind.ID) {
			continue
		}
		fields := m.x.Game().Fields(kind.ID)
		if t := m.byKind[k].find(func(t *term) bool { return t.name == fieldsName && t.path.reachIn(fields) == asField }); t != nil {
			return t
		}
	}
	return nil
}

func (n *node) find(is func(*term) bool) *term {
	if n.kind == single && is(n.term) {
		return n.term
	}
	for _, part := range n.parts {
		if t := part.find(is); t != nil {
			return t
		}
	}
	return nil
}

func nearWord(text string, x *index.Index) string {
	if near := nearest(text, slices.Concat([]string{"toServer", "unreadable"}, packetNames(x))); near != "" {
		return near
	} else if known := nameOf(text); known != nil {
		return known.text + " == "
	}
	return "fields contains " + strconv.Quote(text)
}

func (m *Matcher) valueHints(t *term, l *literal) []*SyntaxError {
	if _, bare := parseNumber(l.text); t.name.form == duration && bare && l.number.asFloat() != 0 {
		return []*SyntaxError{m.filter.problem(l.at, l.text+"s", "t counts milliseconds, as in the JSON")}
	}
	if (t.name.text == "from" || t.name.text == "to") && t.op == equal && m.startsAnEnd(t, l) {
		at, near := m.withContains(t, l, t.name.text)
		return []*SyntaxError{m.filter.problem(at, near, "%s is only the start of some names here, which contains would find", l.text)}
	}
	if t.name == dataName && t.op == contains && isProse(l) {
		at, near := m.withContains(t, l, "fields")
		return []*SyntaxError{m.filter.problem(at, near, "data is searched byte for byte, which misses UTF-16 text")}
	}
	if t.name != packetName || t.op != equal || slices.ContainsFunc(m.x.Kinds(), func(k index.Kind) bool { return t.passes(label(k.Name)) }) {
		return nil
	}
	near := nearest(withoutFamily(l.lower), packetNames(m.x))
	if near != "" {
		near = strconv.Quote(near)
	}
	return []*SyntaxError{m.filter.problem(l.at, near, "no packet here is called %s", l.text)}
}

// withContains is the place of a term that has one value, and the term with another name and contains.
func (m *Matcher) withContains(t *term, l *literal, name string) (at token, near string) {
	text := m.filter.text
	if t.negated || strings.Contains(text[t.at.end:l.at.start], "{") {
		return l.at, ""
	}
	return token{start: t.at.start, end: l.at.end}, name + " contains " + text[l.at.start:l.at.end]
}

// startsAnEnd reports whether a sender's or receiver's name goes on after the literal, as "world 1000:1" does.
func (m *Matcher) startsAnEnd(t *term, l *literal) bool {
	routes := m.x.Routes()
	return slices.ContainsFunc(routes[:min(len(routes), mostRoutes)], func(route index.Route) bool {
		record := route.Record()
		end, _ := t.name.ofRoute(&route, &record).(label)
		return strings.HasPrefix(string(end), l.lower+" ") || strings.HasPrefix(string(end), l.lower+":")
	})
}

func isProse(l *literal) bool {
	return l.at.kind == quoted && len(l.text) > 1 && utf8.ValidString(l.text) && !strings.ContainsFunc(l.text, unicode.IsControl)
}
