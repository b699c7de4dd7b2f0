package filter

import (
	"bytes"
	"encoding/hex"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

type operator uint8

const (
	present operator = iota // and neither false nor null
	equal
	less
	lessOrEqual
	more
	moreOrEqual
	contains
	matches
)

var operators = map[string]operator{
	"==": equal, "!=": equal, "in": equal, "<": less, "<=": lessOrEqual, ">": more, ">=": moreOrEqual,
	"contains": contains, "matches": matches,
}

// span is one value or, with high, all from low to high.
type span struct{ low, high *literal }

// test holds for a name if one of its values passes. A negated one holds if it has values and none passes.
type test struct {
	op      operator
	negated bool
	values  []span
}

// label is a value from a fixed list of names, in which case does not count.
type label string

// passes takes a value of a wire.Field other than a vector, or a label.
func (t *test) passes(value any) bool {
	if f, isFloat := value.(float64); isFloat && (math.IsNaN(f) || math.IsInf(f, 0)) {
		value = nil
	}
	switch t.op {
	case present:
		return value != nil && value != false
	case contains, matches:
		return t.values[0].low.isIn(value)
	}
	return t.ordered(func(l *literal) (int, bool) { return l.order(value) })
}

// passesText is passes for a string.
func (t *test) passesText(text string) bool {
	if t.op == contains || t.op == matches {
		return t.values[0].low.isInText(text)
	}
	return t.ordered(func(l *literal) (int, bool) { return l.orderString(text) })
}

// ordered takes a function that says which side of a literal the value is on, if the two can be compared.
func (t *test) ordered(side func(*literal) (int, bool)) bool {
	for _, s := range t.values {
		order, comparable := side(s.low)
		switch {
		case !comparable:
		case s.high == nil:
			if order < 0 && (t.op == less || t.op == lessOrEqual) || order > 0 && (t.op == more || t.op == moreOrEqual) ||
				order == 0 && t.op != less && t.op != more {
				return true
			}
		case order >= 0:
			order, comparable = side(s.high)
			if comparable && order <= 0 {
				return true
			}
		}
	}
	return false
}

func (l *literal) order(value any) (order int, comparable bool) {
	switch v := value.(type) {
	case nil:
		return 0, l.lower == "null" && l.at.kind == word
	case bool:
		if v {
			return l.orderText("true", 1)
		}
		return l.orderText("false", 0)
	case int64:
		n := integer(v)
		return n.compare(&l.number), l.isNumber
	case float64:
		// Most floats were sent in 32 bits, where 0.1 is not quite 0.1.
		if n := fraction(v); v != float64(float32(l.number.asFloat())) {
			return n.compare(&l.number), l.isNumber
		}
		return 0, l.isNumber
	case label:
		lower := strings.ToLower(string(v))
		if l.anyPort {
			lower, _, _ = strings.Cut(lower, ":")
		}
		if withoutFamily(lower) == l.lower {
			return 0, true
		}
		return strings.Compare(lower, l.lower), true
	case []byte:
		if !l.isHex && hex.EncodedLen(len(v)) == len(l.text) && hex.EncodeToString(v) == l.lower {
			return 0, true
		}
		return bytes.Compare(v, l.bytes), l.isHex || !l.isNumber
	case string:
		return l.orderString(v)
	}
	return 0, false
}

// withoutFamily takes a first word such as GAME_MSG off a packet's name. Other labels have no underscore there.
func withoutFamily(name string) string {
	if family, rest, has := strings.Cut(name, " "); has && strings.Contains(family, "_") {
		return rest
	}
	return name
}

func (l *literal) orderText(text string, asNumber int64) (order int, comparable bool) {
	if l.isNumber {
		return l.order(asNumber)
	}
	return 0, l.lower == text
}

// orderString sees the number in a 64-bit integer's digits, and both the name and the number in "NAME (n)".
func (l *literal) orderString(v string) (order int, comparable bool) {
	name, digits := splitEnum(v)
	if l.isNumber {
		n, isNumber := parseNumber(digits)
		return n.compare(&l.number), isNumber
	}
	if name != "" && strings.EqualFold(name, l.text) {
		if _, isEnum := parseNumber(digits); isEnum {
			return 0, true
		}
	}
	return strings.Compare(v, l.text), true
}

// splitEnum takes "NAME (n)" apart. Other text comes back as the digits.
func splitEnum(text string) (name, digits string) {
	if rest, isClosed := strings.CutSuffix(text, ")"); isClosed {
		if open := strings.LastIndex(rest, " ("); open > 0 {
			return rest[:open], rest[open+2:]
		}
	}
	return "", text
}

func (l *literal) isIn(value any) bool {
	switch v := value.(type) {
	case label:
		return l.isIn(string(v))
	case string:
		return l.isInText(v)
	case []byte:
		if l.bytePattern != nil {
			return matchBytes(l.bytePattern, v)
		} else if l.pattern != nil {
			return l.pattern.Match(v)
		}
		return bytes.Contains(v, l.bytes)
	}
	return false
}

func (l *literal) isInText(text string) bool {
	if l.pattern != nil {
		return l.pattern.MatchString(text)
	}
	return mayContain(text, l.lower) && strings.Contains(strings.ToLower(text), l.lower)
}

// mayContain rules out most ASCII text by the first two letters that are sought, which spares lowering it.
func mayContain(text, lower string) bool {
	if len(lower) < 2 {
		return true
	}
	const anyCase = 'a' - 'A'
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return true
		}
		if i > 0 && text[i-1]|anyCase == lower[0]|anyCase && text[i]|anyCase == lower[1]|anyCase {
			return true
		}
	}
	return false
}

func (t *test) holds(value any) bool { return t.passes(value) != t.negated }

// passesListed asks about the other name that the page's list has for some packets. A part of it counts only from its
// start, so that no other text comes to select what the JSON does not hold.
func (t *test) passesListed(listed string) bool {
	if listed == "" || t.op != equal && t.op != contains {
		return false
	}
	return t.passes(label(listed)) && (t.op == equal || strings.HasPrefix(strings.ToLower(listed), t.values[0].low.lower))
}

func (t *test) any(is func(*literal) bool) bool {
	return slices.ContainsFunc(t.values, func(s span) bool { return is(s.low) || s.high != nil && is(s.high) })
}
