package filter

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// sightings is what a field term has met in the packets read so far. No list says which values a field can have, so
// this is all that a misspelt one can be held against. Its methods do nothing on nil.
type sightings struct {
	settled atomic.Bool // nothing is missing any more

	mutex          sync.Mutex
	missing        []*literal // the words and texts that no value has answered
	texts          map[string]bool
	attributes     map[string]bool // of XML, other than the one asked for
	numbers, other bool            // values of these sorts were met
}

const (
	mostSighted    = 1024 // texts, and attributes
	longestSighted = 120
)

// watch gives nil for a term that cannot hold such a slip.
func watch(t *term) *sightings {
	s := &sightings{texts: map[string]bool{}, attributes: map[string]bool{}}
	t.any(func(l *literal) bool {
		if t.op != matches && !l.isNumber && !l.isHex && l.lower != "null" {
			s.missing = append(s.missing, l)
		}
		return false
	})
	if len(t.path) == 0 || len(s.missing) == 0 && len(t.inside) == 0 {
		return nil
	}
	return s
}

func (s *sightings) attribute(name string) {
	if s == nil || s.settled.Load() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	remember(s.attributes, name)
}

func (s *sightings) value(op operator, value any) {
	if s == nil || s.settled.Load() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	text, isText := "", false
	switch v := value.(type) {
	case int64, float64:
		s.numbers = true
	case bool:
		text, isText = strconv.FormatBool(v), true
	case string:
		name, digits := splitEnum(v)
		_, isNumber := parseNumber(digits)
		if isNumber && name != "" && (op == equal || op == contains) {
			text, isText = name, true
		} else {
			text, isText, s.numbers = v, !isNumber, s.numbers || isNumber
		}
	default:
		s.other = true
	}
	if isText {
		s.other = true
		remember(s.texts, text)
	}
	s.missing = slices.DeleteFunc(s.missing, func(l *literal) bool {
		if op == equal || op == contains {
			return (&test{op: op, values: []span{{low: l}}}).passes(value)
		}
		return isText // any two texts have an order
	})
	s.settled.Store(len(s.missing) == 0)
}

func remember(set map[string]bool, text string) {
	if len(set) < mostSighted && len(text) <= longestSighted && !set[text] {
		set[strings.Clone(text)] = true
	}
}

// LateHints lists the likely slips that show only once packets have been read, by any of the filter's matchers.
func (f *Filter) LateHints() (hints []*SyntaxError) {
	for _, t := range f.terms {
		if t.seen != nil && !t.seen.settled.Load() {
			hints = append(hints, f.lateHints(t)...)
		}
	}
	return hints
}

var numberWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}

func (f *Filter) lateHints(t *term) (hints []*SyntaxError) {
	s, field := t.seen, f.text[t.at.start:t.at.end]
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.numbers && !s.other && len(s.attributes) > 0 {
		return []*SyntaxError{f.attributeHint(t)}
	}
	texts := slices.Sorted(maps.Keys(s.texts))
	if t.op == contains {
		texts = phrases(texts)
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return t.any(func(l *literal) bool { return l.text == text }) })
	for _, l := range s.missing {
		if near := veryNear(l.text, texts); near != "" {
			hints = append(hints, f.problem(l.at, writtenLike(l, near), "%s was not found in %s", l.text, field))
		} else if s.numbers && !s.other {
			if n := slices.Index(numberWords, l.lower); n >= 0 {
				near = strconv.Itoa(n)
			}
			hints = append(hints, f.problem(l.at, near, "%s is a number here, and %s is not", field, l.text))
		}
	}
	return hints
}

func (f *Filter) attributeHint(t *term) *SyntaxError {
	var keys []string
	for _, step := range t.inside {
		if !step.indexOnly {
			keys = append(keys, step.key)
		}
	}
	asked, field := strings.Join(keys, "."), f.text[t.at.start:t.at.end]
	near := nearest(asked, phrases(slices.Sorted(maps.Keys(t.seen.attributes))))
	if before, isLast := strings.CutSuffix(field, "."+asked); isLast && near != "" {
		return f.problem(t.at, before+"."+near, "%s was not found in the XML", asked)
	}
	return f.problem(t.at, "", "%s was not found", field)
}

// writtenLike writes a value to take a literal's place, in quotes if that had them or this needs them.
func writtenLike(l *literal, text string) string {
	if l.at.kind == word && isKey(text) && !slices.Contains(joints, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}
