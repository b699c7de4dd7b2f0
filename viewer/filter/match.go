package filter

import (
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/skills"
)

var always, never = &node{kind: allOf}, &node{kind: anyOf}

// Matcher applies a filter to one index, and keeps up as that grows or starts over. It is not safe for concurrent use.
type Matcher struct {
	filter  *Filter
	x       *index.Index
	edition any
	byKind  []*node    // what is left of the filter once the kind is known
	tables  []tables   // by term
	skim    *wire.Skim // or nil

	record      *bundle.Record
	description wire.Description
	skimmed     wire.Description
	repeats     repeats
	skill       *skills.Skill
	skillRead   bool
	verdicts    []verdict
	places      []int32
	selected    []int32
	cells       []cell
	scratch     [][]verdict // by depth in the filter
}

// On makes a Matcher.
func (f *Filter) On(x *index.Index) *Matcher {
	return &Matcher{filter: f, x: x, skim: f.newSkim()}
}

// Match reports whether the filter selects record i. The error is one of reading the file.
func (m *Matcher) Match(i int) (matched bool, err error) {
	err = m.Select(i, i+1, func(int) { matched = true })
	return matched, err
}

func (m *Matcher) matchRead(i int, record *bundle.Record) bool {
	m.description.Root.Release()
	m.record, m.description.Root, m.skimmed.Root, m.skillRead = record, nil, nil, false
	return m.holds(m.byKind[m.x.KindOf(i)], i)
}

// Select calls found, in order, with each record from from up to but not including to that the filter selects.
// found may use the index. To stream results or to stop early, ask for a few thousand records at a time.
func (m *Matcher) Select(from, to int, found func(i int)) error {
	return m.SelectRuns(from, to, func(run []int32) {
		for _, i := range run {
			found(int(i))
		}
	})
}

// SelectRuns is Select with many records to a call. The slice is valid during the call.
func (m *Matcher) SelectRuns(from, to int, found func(run []int32)) error {
	const atOnce = 2048
	m.catchUp()
	for from, to = max(from, 0), min(to, m.Reach()); from < to; from += atOnce {
		if err := m.judge(from, min(from+atOnce, to)); err != nil {
			return err
		}
		m.places = places(m.places[:0], m.verdicts, yes, from)
		found(m.places)
	}
	return nil
}

// Each is Select with the records. It reads none of them where the index alone rules them all out.
func (m *Matcher) Each(from, to int, visit func(i int, record *bundle.Record) error) error {
	found := m.selected[:0]
	err := m.SelectRuns(from, to, func(run []int32) { found = append(found, run...) })
	m.selected = found
	if err != nil || len(found) == 0 {
		return err
	}
	return m.x.Each(int(found[0]), int(found[len(found)-1])+1, func(i int, record *bundle.Record) error {
		if i != int(found[0]) {
			return nil
		}
		found = found[1:]
		return visit(i, record)
	})
}

func (m *Matcher) catchUp() {
	if m.edition != m.x.Edition() {
		m.edition, m.byKind, m.tables = m.x.Edition(), nil, make([]tables, len(m.filter.terms))
	}
	for kinds := m.x.Kinds(); len(m.byKind) < len(kinds); {
		kind := &kinds[len(m.byKind)]
		for _, t := range m.filter.terms {
			known, reach := &m.tables[t.number], unreachable
			if t.name == fieldsName {
				reach = t.path.reachIn(m.x.Game().Fields(kind.ID))
			} else if t.name == skillName && !kind.Gap && skills.In(m.x, kind.ID) {
				reach = asField
			}
			known.byKind = append(known.byKind, t.ofKind(kind, reach))
			known.kindsDecide = known.kindsDecide || known.byKind[len(m.byKind)] != open
		}
		m.byKind = append(m.byKind, m.narrow(m.filter.root, len(m.byKind)))
	}
}

func (m *Matcher) judge(from, to int) error {
	m.verdicts = resized(m.verdicts, to-from)
	m.ask(m.filter.root, from, m.verdicts, 0)
	m.places = places(m.places[:0], m.verdicts, open, from)
	settle := func(i int, record *bundle.Record) error {
		if m.verdicts[i-from] == open {
			m.verdicts[i-from] = verdictOf(m.matchRead(i, record))
		}
		return nil
	}
	// Each reads whole blocks of the file, which a few records do not pay for.
	if opened := len(m.places); opened > 4 && to <= m.x.Len() {
		return m.x.Each(int(m.places[0]), int(m.places[opened-1])+1, settle)
	}
	for _, i := range m.places {
		record, err := m.x.At(int(i))
		if err != nil {
			return err
		}
		_ = settle(int(i), &record)
	}
	return nil
}

// narrow answers the terms that a kind of record decides, and drops what no longer counts.
func (m *Matcher) narrow(n *node, kind int) *node {
	switch n.kind {
	case single:
		return [...]*node{open: n, no: never, yes: always}[m.tables[n.term.number].byKind[kind]]
	case negation:
		switch inner := m.narrow(n.parts[0], kind); inner {
		case always:
			return never
		case never:
			return always
		default:
			return not(inner)
		}
	}
	neutral, decisive := always, never
	if n.kind == anyOf {
		neutral, decisive = never, always
	}
	left := &node{kind: n.kind}
	for _, part := range n.parts {
		part = m.narrow(part, kind)
		if part == decisive {
			return decisive
		} else if part != neutral {
			left.parts = append(left.parts, part)
		}
	}
	switch len(left.parts) {
	case 0:
		return neutral
	case 1:
		return left.parts[0]
	}
	return left
}

func (t *term) ofKind(kind *index.Kind, reach reach) verdict {
	switch n := t.name; {
	case n == nil:
		return verdictOf(t.at.text == "-" || strings.Contains(wordsOf(kind), strings.ToUpper(t.at.text)))
	case kind.Gap && n == packetName:
		return open
	case kind.Gap && n == statusName:
		return verdictOf(t.holds(label("gap")))
	case kind.Gap && (n == fieldsName || n == unreadableName || n.ofKind != nil),
		!kind.Gap && n == gapName,
		n == objectName && !kind.IsMessage,
		n == unreadableName && kind.Unflagged,
		n.hasPath() && reach == unreachable:
		return no
	case n == packetName && t.passesListed(kind.Listed):
		return verdictOf(!t.negated)
	case n.ofKind != nil:
		value := n.ofKind(kind)
		return verdictOf(value != nil && t.holds(value))
	}
	return open
}

// holds answers for the record that has been read.
func (m *Matcher) holds(n *node, i int) bool {
	switch n.kind {
	case single:
		if n.term.name == fieldsName {
			return m.fieldsHold(n.term, i)
		}
		var v [1]verdict
		m.askTerm(n.term, i, v[:])
		if v[0] == open {
			return m.read(n.term, i)
		}
		return v[0] == yes
	case negation:
		return !m.holds(n.parts[0], i)
	}
	decisive := n.kind == anyOf
	for _, part := range n.parts {
		if m.holds(part, i) == decisive {
			return decisive
		}
	}
	return !decisive
}

func (m *Matcher) describe(i int) *wire.Description {
	if m.description.Root == nil {
		m.description = m.x.Describe(i, m.record)
	}
	return &m.description
}

// read answers a term from the record itself.
func (m *Matcher) read(t *term, i int) bool {
	switch t.name {
	case packetName:
		return t.holds(label(m.x.RecordName(i, m.record)))
	case gapName, bitsName:
		return t.holds(int64(m.record.Bits))
	case statusName:
		_, status := m.x.Decode(i, m.record)
		return t.holds(label(status.String()))
	case unreadableName:
		_, status := m.x.Decode(i, m.record)
		return status == wire.Partial && m.describe(i).Failure != nil && t.holds(true)
	case skillName:
		return m.skillHolds(t, i)
	default: // dataName
		return (t.passes(m.record.Data) && t.passes(m.withoutSecrets(i))) != t.negated
	}
}

// withoutSecrets is the packet with zeros for its passwords and keys, so that a filter cannot spell them out.
func (m *Matcher) withoutSecrets(i int) []byte {
	data := slices.Clone(m.record.Data)
	if !m.record.IsGap() {
		m.describe(i).Root.Walk(func(f *wire.Field) {
			if f.Kind == wire.Secret {
				clear(data[f.Start/8 : (f.End+7)/8])
			}
		})
	}
	return data
}
