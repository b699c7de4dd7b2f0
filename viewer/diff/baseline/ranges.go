package baseline

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// span is the least and the most of some numbers.
type span struct{ least, most float64 }

func (s span) join(other span) span { return span{min(s.least, other.least), max(s.most, other.most)} }

func (s span) holds(number float64) bool { return s.least <= number && number <= s.most }

func (s span) String() string {
	if least, most := short(s.least), short(s.most); least != most {
		return least + " to " + most
	}
	return short(s.least)
}

func short(number float64) string {
	return strconv.FormatFloat(math.Round(100*number)/100+0, 'f', -1, 64)
}

// seenValues is what one field has held.
type seenValues struct {
	numbers []span         // by place, in a vector or a list
	texts   map[string]int // in how many runs
	isFree  bool           // it has held more texts than are kept
}

const mostTexts = 16

// numbersIn reads a number, a vector, or a save's list of numbers. Anything else gives nil.
func numbersIn(data any) (numbers []float64) {
	switch data := data.(type) {
	case int64:
		return []float64{float64(data)}
	case float32:
		return []float64{float64(data)}
	case float64:
		return []float64{data}
	case wire.Vec3:
		return []float64{float64(data[0]), float64(data[1]), float64(data[2])}
	case string:
		for part := range strings.SplitSeq(strings.TrimSuffix(data, ";"), ";") {
			number, err := strconv.ParseFloat(part, 64)
			if err != nil {
				return nil
			}
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func textIn(data any) (text string, isText bool) {
	if flag, isFlag := data.(bool); isFlag {
		return strconv.FormatBool(flag), true
	}
	text, isText = data.(string)
	return text, isText
}

func (s *seenValues) addSpan(place int, more span) {
	if place == len(s.numbers) {
		s.numbers = append(s.numbers, more)
	}
	s.numbers[place] = s.numbers[place].join(more)
}

func (r *run) noteValues(answer *Answer) {
	for _, v := range answer.Values {
		key := subject{v.Topic, answer.LOT}
		if r.values[key] == nil {
			r.values[key] = &seenValues{texts: map[string]int{}}
		}
		seen, numbers := r.values[key], numbersIn(v.Data)
		for place, number := range numbers {
			seen.addSpan(place, span{number, number})
		}
		if text, isText := textIn(v.Data); isText && numbers == nil && !seen.isFree {
			seen.texts[text] = 1
			seen.isFree = len(seen.texts) > mostTexts
		}
	}
}

// valueBounds are for the fields whose differences may be excused. All others are compared exactly.
type valueBounds map[subject]*seenValues

func (b *Baseline) valueBounds(n *noise) valueBounds {
	bounds := valueBounds{}
	for _, r := range b.runs {
		for key, seen := range r.values {
			if !n.mayDiffer(key) {
				continue
			}
			if bounds[key] == nil {
				bounds[key] = &seenValues{texts: map[string]int{}}
			}
			all := bounds[key]
			for place, more := range seen.numbers {
				all.addSpan(place, more)
			}
			for text := range seen.texts {
				all.texts[text]++
			}
			all.isFree = all.isFree || seen.isFree
		}
	}
	for _, all := range bounds {
		for _, runs := range all.texts {
			all.isFree = all.isFree || runs == 1 // so the next run may well draw a new one
		}
	}
	return bounds
}

// allowed widens what was seen by its own width. A place may stray that far along each axis.
func (s *seenValues) allowed(place int, isVector bool) span {
	seen := s.numbers[place]
	margin := seen.most - seen.least
	for _, axis := range s.numbers {
		if isVector {
			margin = max(margin, axis.most-axis.least)
		}
	}
	return span{seen.least - margin, seen.most + margin}
}

// check looks at the values that could otherwise pass as noise: those that differ, and the random ones of an extra answer.
func (bounds valueBounds) check(answer *Answer, n *noise, out *findings) {
	pair := out.byRecord[answer.Record]
	if pair == nil || !pair.Fails() {
		return
	}
	differing := map[diff.Topic]bool{}
	pair.EachTopic(func(topic diff.Topic, _ *diff.Field) { differing[topic] = true })
	for _, v := range answer.Values {
		key := subject{v.Topic, answer.LOT}
		if seen := bounds[key]; seen != nil && (differing[v.Topic] || pair.Outcome == diff.Extra && n.subjects[key]) {
			if known := seen.contradict(v.Data); known != "" {
				shown := strings.Trim(diff.JSON(v.Data), `"`)
				out.add(diff.Range, key, answer.Record, 1, fmt.Sprintf("%s %.80s, and unchanged runs have %s", v.Field, shown, known))
			}
		}
	}
}

// contradict says what was seen, if a value is too far from that.
func (s *seenValues) contradict(data any) string {
	numbers := numbersIn(data)
	_, isVector := data.(wire.Vec3)
	for place, number := range numbers[:min(len(numbers), len(s.numbers))] {
		switch {
		case s.allowed(place, isVector).holds(number):
		case len(numbers) > 1:
			return fmt.Sprintf("%v in place %d", s.numbers[place], place+1)
		default:
			return s.numbers[place].String()
		}
	}
	if text, isText := textIn(data); isText && numbers == nil && !s.isFree && len(s.texts) > 0 && s.texts[text] == 0 {
		return fmt.Sprintf("only %d other value(s)", len(s.texts))
	}
	return ""
}

// measureKey is the same for one measure in all runs.
type measureKey struct {
	subject
	label string
}

func (m *Measure) key() measureKey { return measureKey{subject{m.Topic, m.LOT}, m.Label} }

func (b *Baseline) checkMeasures(measures []Measure, out *findings) {
	const plenty = 300 // answers: so many do not fail to come by chance
	seen, allowed, runsWithPlenty := map[measureKey]span{}, map[measureKey]span{}, map[measureKey]int{}
	for _, r := range b.runs {
		for _, m := range r.measures {
			k, exact, wide := m.key(), span{m.Value, m.Value}, span{m.Least, m.Most}
			if _, known := seen[k]; known {
				exact, wide = exact.join(seen[k]), wide.join(allowed[k])
			}
			seen[k], allowed[k] = exact, wide
			if m.Count >= plenty {
				runsWithPlenty[k]++
			}
		}
	}
	for _, m := range measures {
		k := m.key()
		delete(runsWithPlenty, k)
		if bounds, known := allowed[k]; known && !bounds.holds(m.Value) {
			out.add(diff.Range, k.subject, m.Record, m.Count, fmt.Sprintf("%s %s, and unchanged runs have %v", m.Label, short(m.Value), seen[k]))
		}
	}
	for _, m := range b.runs[0].measures {
		if k := m.key(); runsWithPlenty[k] == len(b.runs) && !out.has(diff.Range, k.subject) {
			out.add(diff.Range, k.subject, noRecord, m.Count, fmt.Sprintf("no %s, and unchanged runs have %v", m.Label, seen[k]))
		}
	}
}
