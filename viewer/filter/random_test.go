package filter_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
)

// The plain scan below knows only the JSON that `decode --json` prints, and shares no code with the filter.

type object = map[string]any

var (
	enumText    = regexp.MustCompile(`(?s)^(.+) \((-?\d+)\)$`)
	decimalText = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
	settingText = regexp.MustCompile(`(?s)^([^=]*)=\d+:(.*)$`)
)

// walk visits everything in a JSON value, with the keys on the way to it.
func walk(value any, keys []string, visit func(keys []string, value any)) {
	visit(keys, value)
	switch v := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			way := slices.Clip(keys)
			if component, tagged := v["component"].(string); tagged && key == "fields" {
				way = append(way, component)
			}
			walk(v[key], append(way, key), visit)
		}
	case []any:
		for _, entry := range v {
			walk(entry, keys, visit)
			if text, _ := entry.(string); settingText.MatchString(text) {
				parts := settingText.FindStringSubmatch(text)
				visit(append(slices.Clip(keys), parts[1]), parts[2])
			}
		}
	}
}

type place struct {
	keys   []string
	value  any
	number *big.Rat
}

type jsonRecord struct {
	header object
	fields []place
}

func placeOf(keys []string, value any) place {
	text := fmt.Sprint(value)
	if parts := enumText.FindStringSubmatch(text); parts != nil {
		text = parts[2]
	}
	p := place{keys: keys, value: value}
	if flag, isFlag := value.(bool); isFlag {
		text = map[bool]string{false: "0", true: "1"}[flag]
	}
	if decimalText.MatchString(text) && (len(keys) == 0 || keys[len(keys)-1] != "hex") {
		p.number, _ = new(big.Rat).SetString(text)
	}
	return p
}

func readJSON(line []byte) jsonRecord {
	r := jsonRecord{header: fixtures.Parse[object](line)}
	if fields, has := r.header["fields"]; has {
		walk(fields, nil, func(keys []string, value any) {
			if isGroup(value) {
				r.fields = append(r.fields, place{keys: keys, value: value})
			} else {
				r.fields = append(r.fields, placeOf(keys, value))
			}
		})
	}
	if id, isMessage := r.header["object"]; isMessage {
		r.header["about"] = id
	} else if fields, _ := r.header["fields"].(object); strings.HasPrefix(r.header["name"].(string), "ID_REPLICA") && fields["objectID"] != nil {
		r.header["about"] = fields["objectID"]
	}
	return r
}

func isGroup(value any) bool {
	_, isObject := value.(object)
	_, isList := value.([]any)
	return isObject || isList
}

func (r *jsonRecord) under(path []string) (places []place) {
	for _, p := range r.fields {
		met := 0
		for _, key := range p.keys {
			if met < len(path) && strings.EqualFold(key, path[met]) {
				met++
			}
		}
		if met == len(path) {
			places = append(places, p)
		}
	}
	return places
}

// question is a filter, and what it means.
type question struct {
	text    string
	selects func(*jsonRecord) bool
}

type asker struct {
	*rand.Rand
	byName [][]*jsonRecord // so that rare packets are asked about as often as common ones
}

func pick[T any](a asker, list ...T) T { return list[a.IntN(len(list))] }

func (a asker) question(depth int) question {
	if depth == 0 {
		return a.term()
	}
	p, q := a.question(depth-1), a.question(a.IntN(depth))
	switch a.IntN(3) {
	case 0:
		return question{pick(a, "not ", "!") + "(" + p.text + ")", func(r *jsonRecord) bool { return !p.selects(r) }}
	case 1:
		return question{"(" + p.text + ")" + pick(a, " and ", "&&", " ") + "(" + q.text + ")", func(r *jsonRecord) bool { return p.selects(r) && q.selects(r) }}
	}
	return question{p.text + pick(a, " or ", " || ", " OR ") + q.text, func(r *jsonRecord) bool { return p.selects(r) || q.selects(r) }}
}

func (a asker) term() question {
	sample := pick(a, pick(a, a.byName...)...)
	if len(sample.fields) < 2 || a.IntN(3) == 0 {
		key := pick(a, slices.DeleteFunc(slices.Sorted(maps.Keys(sample.header)), func(key string) bool { return key == "fields" })...)
		return a.about(key, placeOf(nil, sample.header[key]), func(r *jsonRecord) []place {
			if value, has := r.header[key]; has {
				return []place{placeOf(nil, value)}
			}
			return nil
		})
	}
	p, name := pick(a, sample.fields[1:]...), "fields"
	var path []string
	for n, key := range p.keys {
		// After another key, x to w are also places in a list, which TestExamples covers.
		if key != "hex" && (len(key) > 1 || path == nil) && (n == len(p.keys)-1 || a.IntN(3) == 0) {
			path, name = append(path, key), filter.Member(name, key)
		}
	}
	find := func(r *jsonRecord) []place { return r.under(path) }
	if isGroup(p.value) || p.value == nil || slices.Contains(p.keys, "hex") || a.IntN(8) == 0 {
		return question{"(" + name + ")", func(r *jsonRecord) bool {
			return slices.ContainsFunc(find(r), func(p place) bool { return p.value != nil && p.value != false })
		}}
	}
	return a.about(name, p, find)
}

func (a asker) about(name string, sample place, find func(*jsonRecord) []place) question {
	inFields := strings.HasPrefix(name, "fields")
	text, _ := sample.value.(string)
	flag, isFlag := sample.value.(bool)
	operator, literal := pick(a, "==", "!="), ""
	var passes func(place) bool
	switch {
	case isFlag:
		literal, passes = strconv.FormatBool(flag), func(p place) bool { return p.value == flag || p.value == strconv.FormatBool(flag) }
	case sample.number != nil && (inFields || text == "" || slices.Contains([]string{"object", "about", "character"}, name)):
		operator, literal, passes = a.numeric(sample)
	default:
		if runes := []rune(text); len(runes) > 3 && a.IntN(2) == 0 {
			from := a.IntN(len(runes) - 3)
			part := string(runes[from : from+4])
			operator, literal = "contains", strconv.Quote(strings.ToUpper(part))
			if a.IntN(2) == 0 && literal == `"`+strings.ToUpper(part)+`"` {
				operator, literal = "matches", `"`+regexp.QuoteMeta(part)+`"`
			}
			passes = func(p place) bool {
				text, isText := p.value.(string)
				if slices.Contains(p.keys, "hex") {
					return false
				}
				return isText && strings.Contains(strings.ToLower(text), strings.ToLower(part))
			}
		} else if parts := enumText.FindStringSubmatch(text); parts != nil && inFields {
			literal, passes = strconv.Quote(parts[1]), func(p place) bool {
				return p.value == parts[1] || strings.HasPrefix(strings.ToUpper(fmt.Sprint(p.value)), strings.ToUpper(parts[1])+" (") && p.number != nil
			}
		} else {
			text = text[:min(len(text), 1000)]
			literal, passes = strconv.Quote(text), func(p place) bool {
				return p.value == text || name == "name" && p.value == "GAME_MSG "+text
			}
		}
	}
	return question{name + " " + operator + " " + literal, func(r *jsonRecord) bool {
		places := find(r)
		return places != nil && slices.ContainsFunc(places, passes) != (operator == "!=")
	}}
}

func (a asker) numeric(sample place) (operator, literal string, passes func(place) bool) {
	wanted, literal := sample.number, sample.number.Num().String()
	if written, isNumber := sample.value.(json.Number); isNumber {
		literal = string(written)
	} else if !wanted.IsInt() {
		literal = sample.value.(string)
	}
	operator = pick(a, "==", "!=", "<", "<=", ">", ">=", "in")
	sides := map[string][]int{"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}[operator]
	if sides == nil {
		sides = []int{0}
	}
	inRange := func(place) bool { return false }
	if operator == "in" {
		literal = "{" + literal + ", 2..5}"
		inRange = func(p place) bool { return p.number.Cmp(big.NewRat(2, 1)) >= 0 && p.number.Cmp(big.NewRat(5, 1)) <= 0 }
	}
	return operator, literal, func(p place) bool {
		return p.number != nil && (slices.Contains(sides, p.number.Cmp(wanted)) || inRange(p))
	}
}

func TestRandomFiltersSelectWhatAScanOfTheJSONDoes(t *testing.T) {
	asked, telling := 0, 0
	for seed, c := range captures(t) {
		groups, records := map[string][]*jsonRecord{}, []*jsonRecord{}
		for _, line := range c.lines {
			r := readJSON(line)
			records, groups[r.header["name"].(string)] = append(records, &r), append(groups[r.header["name"].(string)], &r)
		}
		a := asker{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			a.byName = append(a.byName, groups[name])
		}
		for range min(300, 120_000/len(records)) {
			q := a.question(a.IntN(3))
			var want []int
			for i, r := range records {
				if q.selects(r) {
					want = append(want, i)
				}
			}
			if got := selected(t, c.x, q.text); !slices.Equal(got, want) {
				t.Errorf("%s: %s\nselects %d records, and the JSON %d", c.name, q.text, len(got), len(want))
			}
			asked++
			if len(want) > 0 && len(want) < len(records) {
				telling++
			}
		}
	}
	t.Logf("%d filters, of which %d select some records and not all", asked, telling)
	if telling < asked/2 {
		t.Error("too few of the filters tell records apart")
	}
}
