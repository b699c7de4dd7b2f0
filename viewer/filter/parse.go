package filter

import (
	"slices"
	"strconv"
	"strings"

	"brickshark/viewer/game"
)

type nodeKind uint8

const (
	allOf nodeKind = iota
	anyOf
	negation
	single
)

type node struct {
	kind  nodeKind
	parts []*node
	term  *term
}

// term is one question about a record.
type term struct {
	number    int   // its place in Filter.terms
	at        token // the name with its path, or the word
	name      *name // nil for a word, which is looked for in the packet's name and service
	path      path
	inside    path                // where path ends at a field that holds XML, the steps that go on
	documents game.DocumentReader // for inside
	end       int                 // of a comparison, in the text
	seen      *sightings
	test
}

var (
	comparisons = []string{"==", "!=", "<", "<=", ">", ">=", "contains", "matches", "in"}
	joints      = []string{"and", "or", "not"}
)

type parser struct {
	*Filter
	tokens []token
	end    int // of the last token taken
	depth  int
	plain  bool // the filter is only words, and none of them is an operator
}

func (f *Filter) parse() *SyntaxError {
	if len(f.text) > MaxLength {
		return f.problem(token{}, "", "a filter can be at most %d bytes long", MaxLength)
	}
	tokens := tokenize(f.text)
	onlyWords, operators := true, false
	for _, t := range tokens[:len(tokens)-1] {
		means := t.means()
		onlyWords = onlyWords && (t.kind == word && !strings.Contains(means, ".") && means != "contains" && means != "matches" || means == ",")
		operators = operators || slices.Contains(joints, means) || slices.Contains(comparisons, means)
	}
	err := (&parser{Filter: f, tokens: tokens, plain: onlyWords && !operators}).whole()
	if err != nil && onlyWords && !strings.Contains(err.Problem, "deep") {
		// "not", "in" and "or" are also parts of names, and filters of words are older than the operators.
		err = (&parser{Filter: f, tokens: tokens, plain: true}).whole()
	}
	if err != nil {
		return err
	}
	for _, t := range f.terms {
		t.seen = watch(t)
	}
	return nil
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != theEnd {
		p.tokens, p.end = p.tokens[1:], t.end
	}
	return t
}

func (p *parser) sees(meanings ...string) bool {
	return (!p.plain || p.peek().kind == sign) && slices.Contains(meanings, p.peek().means())
}

func (p *parser) takes(meaning string) bool {
	seen := p.sees(meaning)
	if seen {
		p.next()
	}
	return seen
}

func (p *parser) skipCommas() {
	for p.sees(",") {
		p.next()
	}
}

func (p *parser) whole() (err *SyntaxError) {
	p.root, p.terms = &node{kind: allOf}, nil
	p.skipCommas()
	if p.peek().kind == theEnd {
		return nil
	}
	p.root, err = p.alternatives()
	if err == nil && p.peek().kind != theEnd {
		return p.problem(p.peek(), "", "this ) closes nothing")
	}
	return err
}

func (p *parser) alternatives() (*node, *SyntaxError) {
	either := &node{kind: anyOf}
	for more := true; more; more = p.takes("or") {
		all := &node{kind: allOf}
		for more := true; more; more = p.takes("and") || p.peek().kind != theEnd && !p.sees("or", ")") {
			part, err := p.operand()
			if err != nil {
				return nil, err
			}
			all.parts = append(all.parts, part)
			p.skipCommas()
		}
		either.parts = append(either.parts, all)
	}
	return either, nil
}

func not(n *node) *node { return &node{kind: negation, parts: []*node{n}} }

func (p *parser) operand() (*node, *SyntaxError) {
	first := p.peek()
	p.depth++
	if p.depth > MaxDepth+1 {
		return nil, p.problem(first, "", "a filter can nest at most %d deep", MaxDepth)
	}
	defer func() { p.depth-- }()
	switch {
	case p.takes("not"):
		inner, err := p.operand()
		return not(inner), err
	case p.takes("("):
		inner, err := p.alternatives()
		if err == nil && !p.takes(")") {
			err = p.problem(first, "", "this ( is never closed")
		}
		return inner, err
	case first.kind == theEnd:
		return nil, p.problem(first, "", "a term is missing at the end")
	case first.kind == quoted:
		return nil, p.problem(first, "fields contains "+p.text[first.start:first.end], "text needs a name to be compared with")
	case first.kind == unclosed:
		return nil, p.problem(first, "", "this quote is never closed")
	case p.sees("&", "|"):
		return nil, p.problem(first, first.text+first.text, "%s is not an operator", first.text)
	case first.kind == sign || p.sees("and", "or"):
		return nil, p.problem(first, "", "a name is missing before %s", first.text)
	}
	p.next()
	if rest, negated := strings.CutPrefix(first.text, "-"); negated && rest != "" {
		first.text, first.start = rest, first.start+1
		inner, err := p.term(first)
		return not(inner), err
	}
	return p.term(first)
}

func (p *parser) term(at token) (*node, *SyntaxError) {
	t := &term{number: len(p.terms), at: at}
	p.terms = append(p.terms, t)
	n := &node{kind: single, term: t}
	head, rest, dotted := strings.Cut(at.text, ".")
	known := nameOf(head)
	notIn := p.sees("not") && p.tokens[1].means() == "in"
	compared := notIn || p.sees(comparisons...)
	if !compared && !dotted && !p.sees("[") && (known == nil || !known.standsAlone || p.plain && known.text == "cut") {
		return n, p.checkWord(t, known)
	}
	if known == nil {
		known = nameOf(columnNames[strings.ToLower(head)])
	}
	t.name = known
	if known == nil || dotted && !known.hasPath() {
		return nil, p.unknownName(at)
	}
	if known.hasPath() {
		if err := p.path(t, rest, dotted); err != nil {
			return nil, err
		}
	}
	switch known {
	case fieldsName:
		t.splitAtDocument(p.games)
	case skillName:
		if err := p.checkSkillPath(t); err != nil {
			return nil, err
		}
	}
	notIn = p.sees("not") && p.tokens[1].means() == "in"
	if notIn {
		p.next()
	}
	if !p.sees(comparisons...) {
		return n, p.checkFollower()
	}
	err := p.comparison(t)
	t.negated, t.end = t.negated || notIn, p.end
	if err == nil && known.form == identity {
		err = p.checkIdentity(t)
	}
	return n, err
}

// checkWord catches a name whose operator was left out or mistyped, which would otherwise pass for a word.
func (p *parser) checkWord(t *term, known *name) *SyntaxError {
	if known == nil || p.plain || known == skillName { // the word is older than the name
		return nil
	}
	return p.checkFollower()
}

func (p *parser) checkFollower() *SyntaxError {
	next := p.peek()
	if next.kind == quoted {
		return p.problem(next, "== "+p.text[next.start:next.end], "an operator is missing before this text")
	}
	if next.kind == word && !p.sees(joints...) && p.tokens[1].kind == quoted {
		return p.problem(next, nearest(next.text, []string{"contains", "matches"}), "%s is not an operator", next.text)
	}
	return nil
}

func (p *parser) unknownName(at token) *SyntaxError {
	head, rest, dotted := strings.Cut(at.text, ".")
	if near := nearFlag(at.text); near != "" {
		at, near = p.withSign(at, near)
		return p.problem(at, near, "nothing is called %s", head)
	}
	near := nearest(head, nameTexts)
	switch field := nearest(at.text, p.fieldNames()); {
	case dotted && (near == fieldsName.text || near == skillName.text):
		near += "." + rest
	case dotted:
		near = "fields." + at.text
	case strings.EqualFold(field, at.text) || near == "" && field != "":
		near = "fields." + field
	}
	return p.problem(at, near, "nothing is called %s", at.text)
}

// path reads what follows "fields": names after dots, and indexes or quoted names in brackets.
func (p *parser) path(t *term, keys string, dotted bool) *SyntaxError {
	for {
		// A table's path has the key "[]", AMF3's for its numbered entries, without quotes.
		bareBrackets := dotted && strings.HasSuffix("."+keys, ".") && p.sees("[") && p.tokens[1].means() == "]"
		if bareBrackets {
			keys += "[]"
		}
		for key := range strings.SplitSeq(keys, ".") {
			if dotted && key == "" {
				return p.problem(t.at, "", "a field's name is missing after the dot")
			} else if dotted {
				t.path = append(t.path, keyStep(key, len(t.path) > 0))
			}
		}
		if len(t.path) > maxSteps {
			return p.problem(t.at, "", "a field's path can have at most %d parts", maxSteps)
		}
		open := p.peek()
		if !p.takes("[") {
			return nil
		}
		if !bareBrackets {
			if err := p.bracketed(t); err != nil {
				return err
			}
		}
		t.at.end = p.peek().end
		if !p.takes("]") {
			return p.problem(open, "", "this [ is never closed")
		}
		keys, dotted = "", false
		if p.peek().kind == word && p.peek().start == t.at.end && p.peek().text[0] == '.' {
			t.at.end = p.peek().end
			keys, dotted = p.next().text[1:], true
		}
	}
}

func (p *parser) bracketed(t *term) *SyntaxError {
	inside := p.next()
	if index, err := strconv.ParseUint(inside.text, 10, 31); inside.kind == word && err == nil {
		t.path = append(t.path, step{index: int(index), indexOnly: true})
	} else if inside.kind == quoted {
		t.path = append(t.path, step{key: inside.unescaped(), index: -1})
	} else {
		return p.problem(inside, "", "brackets hold a position from 0, or a name in quotes")
	}
	return nil
}

func (p *parser) comparison(t *term) *SyntaxError {
	operator := p.next()
	t.op = operators[operator.means()]
	t.negated = operator.means() == "!="
	if !t.name.allows(t.op) {
		return p.problem(operator, "", "%s does not apply to %s: %s", operator.text, t.name.text, t.name.help)
	}
	if operator.means() != "in" {
		value, err := p.value(t)
		t.values = []span{{low: value}}
		return err
	}
	open := p.peek()
	if !p.takes("{") {
		return p.problem(open, "", "in takes a set, such as {1, 2, 5..9}")
	}
	for p.skipCommas(); len(t.values) == 0 || !p.takes("}"); p.skipCommas() {
		if p.peek().kind == theEnd {
			return p.problem(open, "", "this { is never closed")
		}
		var values span
		var err *SyntaxError
		values.low, err = p.value(t)
		if err == nil && p.takes("..") {
			values.high, err = p.value(t)
		}
		if err != nil {
			return err
		}
		if values.mixesZones() {
			return p.problem(values.high.at, "", "both ends of a range need the same offset from UTC")
		}
		t.values = append(t.values, values.splitAtMidnight()...)
	}
	return nil
}

func (p *parser) value(t *term) (*literal, *SyntaxError) {
	at := p.next()
	switch {
	case at.kind == unclosed:
		return nil, p.problem(at, "", "this quote is never closed")
	case at.kind != quoted && (at.kind != word || slices.Contains(joints, at.means())):
		return nil, p.problem(at, "", "a value is missing here")
	}
	for t.name.form == wallClock && continuesTime(p.peek()) {
		more := p.next()
		at.text, at.end = at.text+" "+more.text, more.end
	}
	return p.literal(t, at)
}
