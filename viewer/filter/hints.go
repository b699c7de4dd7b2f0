package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/bundle"
	"brickshark/viewer/index"
)

// Hints lists the terms that are valid but probably not what was meant, given what the index holds. Filter.LateHints
// has more once packets have been read.
func (m *Matcher) Hints() (hints []*SyntaxError) {
	add := func(hint *SyntaxError) {
		if hint != nil {
			hints = append(hints, hint)
		}
	}
	for _, t := range m.filter.terms {
		switch t.name {
		case nil:
			add(m.wordHint(t))
		case fieldsName:
			add(m.filter.pathHint(t))
		case skillName:
			add(m.skillHint(t))
		default:
			for _, values := range t.values {
				add(m.valueHint(t, values))
			}
		}
	}
	if t := m.termOnUnread(); t != nil {
		hint := m.filter.problem(t.at, "", "matches may be missing without the game's database: CDServer.sqlite or cdclient.fdb")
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

func (f *Filter) pathHint(t *term) *SyntaxError {
	for _, s := range t.path {
		if s.isAmong(f.fieldNames()) {
			continue
		}
		near := nearest(s.key, f.fieldNames())
		if near != "" {
			near = strings.Replace(f.text[t.at.start:t.at.end], "."+s.key, "."+near, 1)
		}
		return f.problem(t.at, near, "no layout has %s, so only LDF and AMF3 keys can match", s.key)
	}
	return nil
}

func (m *Matcher) valueHint(t *term, values span) *SyntaxError {
	f, l := m.filter, values.low
	_, isBare := parseNumber(l.text)
	switch {
	case t.name.form == duration && isBare && l.number.asFloat() != 0:
		return f.problem(l.at, l.text+"s", "t counts milliseconds, as in the JSON")
	case (t.name.text == "from" || t.name.text == "to") && t.op == equal && m.startsAnEnd(t, l):
		at, near := f.rewritten(t, l, t.name.text+" contains")
		return f.problem(at, near, "%s is only the start of some names here, which contains would find", l.text)
	case t.name == dataName && t.op == contains && isProse(l):
		at, near := f.rewritten(t, l, "fields contains")
		return f.problem(at, near, "data is searched byte for byte, which misses UTF-16 text")
	case t.name.form == identity && t.isName(l):
		return m.nameHint(t, l)
	case t.name.form == text && values.high == nil && (t.op == contains || t.op == equal && t.name.choices == nil):
		return m.labelHint(t, l)
	}
	return nil
}

// labelsOf lists the values that a name whose form is text has in a capture.
func labelsOf(n *name, x *index.Index) (labels []string) {
	add := func(value any) {
		if text, _ := value.(label); text != "" {
			labels = append(labels, string(text))
		}
	}
	switch {
	case n.choices != nil:
		return n.choices
	case n == playerName:
		for _, player := range x.Scene().Players {
			if player.Captured {
				add(label(player.Label()))
			}
		}
	case n.ofKind != nil:
		for _, kind := range x.Kinds() {
			add(n.ofKind(&kind))
			if n == packetName {
				add(label(kind.Listed))
			}
		}
		if n == packetName {
			for _, gap := range x.Gaps() {
				add(label(x.RecordName(gap.Index, &bundle.Record{Flags: bundle.Gap, Bits: gap.Lost})))
			}
		}
	default:
		for _, route := range x.Routes() {
			record := route.Record()
			add(n.ofRoute(&route, &record))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(labels)))
}

func anyPasses(op operator, l *literal, labels []string) bool {
	alone := test{op: op, values: []span{{low: l}}}
	return slices.ContainsFunc(labels, func(text string) bool { return alone.passes(label(text)) })
}

// labelHint is for a value that no record has, as the index knows.
func (m *Matcher) labelHint(t *term, l *literal) *SyntaxError {
	f, here := m.filter, labelsOf(t.name, m.x)
	if anyPasses(t.op, l, here) {
		return nil
	}
	problem := fmt.Sprintf("no %s here is %s", t.name.text, l.text)
	switch {
	case t.op == contains:
		problem = fmt.Sprintf("no %s here contains %s", t.name.text, l.text)
	case t.name == packetName:
		problem = "no packet here is called " + l.text
	}
	at, near := l.at, ""
	switch word := m.nearLabel(t, l, here); {
	case strings.EqualFold(word, withoutFamily(l.text)): // spelt as it should be
	case t.name != playerName && t.name != packetName && anyPasses(equal, l, labelsOf(playerName, m.x)):
		at, near = f.rewritten(t, l, "player ==")
	case word != "" && t.name == packetName && t.op == equal:
		near = Quote(word)
	case word != "":
		near = writtenLike(l, word)
	case t.op == equal && anyPasses(contains, l, here):
		at, near = f.rewritten(t, l, t.name.text+" contains")
	}
	return f.problem(at, near, "%s", problem)
}

func (m *Matcher) nearLabel(t *term, l *literal, here []string) string {
	switch {
	case t.name.text == "peer": // addresses that are alike are not related
		return ""
	case t.op == contains:
		return veryNear(l.text, phrases(here))
	case t.name != packetName:
		return nearest(l.text, here)
	}
	// A packet that this capture lacks is no slip for one that it has.
	names := packetNames(m.x)
	for _, id := range m.x.Game().Known() {
		names = append(names, withoutFamily(m.x.Game().Kind(id).Name))
	}
	return cmp.Or(veryNear(withoutFamily(l.text), names), nearest(withoutFamily(l.text), packetNames(m.x)))
}

// rewritten is the place of a term that has one value, and the term with another name and operator.
func (f *Filter) rewritten(t *term, l *literal, start string) (at token, near string) {
	if t.negated || strings.Contains(f.text[t.at.end:l.at.start], "{") {
		return l.at, ""
	}
	return token{start: t.at.start, end: l.at.end}, start + " " + f.text[l.at.start:l.at.end]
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
