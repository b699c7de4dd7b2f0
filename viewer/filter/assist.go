package filter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/sorting"
	"brickshark/viewer/index"
)

// packetNames has the commonest first.
func packetNames(x *index.Index) (list []string) {
	for _, kind := range sorting.SortedStableFunc(slices.Values(x.Kinds()), func(a, b index.Kind) int { return b.Count - a.Count }) {
		if name := kind.Name; !kind.Gap && name != "" {
			list = append(list, withoutFamily(name))
			if kind.Listed != "" {
				list = append(list, kind.Listed)
			}
		}
	}
	return list
}

// Completion is text that can take the place of what is being typed.
type Completion struct {
	Text string `json:"text"`
	Help string `json:"help"`
}

const (
	maxCompletions = 50
	mostRoutes     = 10_000 // that are looked at
)

// Complete offers ways to go on from the end of text. They replace it from byte start on.
func Complete(text string, x *index.Index) (start int, offers []Completion) {
	if len(text) > MaxLength {
		return len(text), nil
	}
	tokens := tokenize(text)
	typed, before := tokens[len(tokens)-1], tokens[:len(tokens)-1]
	if n := len(before) - 1; n >= 0 && before[n].end == len(text) && (before[n].kind == word || before[n].kind == unclosed) {
		typed, before = before[n], before[:n]
	} else if n >= 0 && before[n].end == len(text) && before[n].kind == quoted {
		return len(text), nil
	}
	part, candidates := typed.text, []Completion(nil)
	if subject, wantsValue := subjectOf(before); wantsValue {
		candidates = valuesOf(subject, x)
	} else if dot := strings.LastIndexByte(part, '.'); dot >= 0 && strings.HasPrefix(strings.ToLower(strings.TrimPrefix(part, "-")), "fields.") {
		part, typed.start, candidates = part[dot+1:], typed.start+dot+1, offered(fieldsHere(x), "", "")
	} else if dot >= 0 && strings.HasPrefix(strings.ToLower(strings.TrimPrefix(part, "-")), "skill.") {
		part, typed.start, candidates = part[dot+1:], typed.start+dot+1, offered(skillKeys(x.Games()), "", "")
	} else if typed.kind != unclosed {
		if rest, negated := strings.CutPrefix(part, "-"); negated {
			part, typed.start = rest, typed.start+1
		}
		candidates = termStarts(before, part != "", x)
	}
	return typed.start, ranked(candidates, strings.ToLower(part))
}

// subjectOf reports whether a value comes next, and for which name.
func subjectOf(before []token) (subject *name, wantsValue bool) {
	n := len(before) - 1
	for at := n; at >= 0 && before[at].means() != "}"; at-- {
		if before[at].means() == "{" {
			n = at - 1
			break
		}
	}
	if n < 1 || !slices.Contains(comparisons, before[n].means()) {
		return nil, false
	}
	if n > 1 && before[n-1].means() == "not" {
		n--
	}
	return cmp.Or(nameOf(before[n-1].text), nameOf(columnNames[strings.ToLower(before[n-1].text)])), true
}

func offered(texts []string, prefix, help string) (offers []Completion) {
	for _, text := range texts {
		offers = append(offers, Completion{prefix + text, help})
	}
	return offers
}

func valuesOf(n *name, x *index.Index) (offers []Completion) {
	add := func(value any, help string) {
		if text, isText := value.(label); isText && text != "" {
			offers = append(offers, Completion{strconv.Quote(string(text)), help})
		} else if number, isNumber := value.(int64); isNumber {
			offers = append(offers, Completion{strconv.FormatInt(number, 10), help})
		}
	}
	if n != nil && n.form == identity {
		for _, text := range namesHere(n, x) {
			add(label(text), "")
		}
	}
	switch {
	case n == nil:
	case n.form == boolean:
		return offered([]string{"true", "false"}, "", "")
	case n == packetName, n == statusName:
		for _, text := range map[*name][]string{packetName: packetNames(x), statusName: n.choices}[n] {
			add(label(text), "")
		}
	case n == playerName:
		for _, text := range labelsOf(n, x) {
			add(label(text), "")
		}
	case n.ofKind != nil:
		for _, kind := range x.Kinds() {
			add(n.ofKind(&kind), map[string]string{"gameMessage": kind.Name}[n.text])
		}
	case n.ofRoute != nil:
		for _, route := range x.Routes()[:min(len(x.Routes()), mostRoutes)] {
			record, help := route.Record(), ""
			switch n.text {
			case "zone":
				help = x.ZoneName(route.Zone)
			case "character":
				help = x.CharacterName(route.Character)
			}
			add(n.ofRoute(&route, &record), help)
		}
	}
	return offers
}

func fieldsHere(x *index.Index) []string {
	var lists [][]string
	for _, kind := range x.Kinds() {
		lists = append(lists, x.Game().Fields(kind.ID))
	}
	return namesAmong(lists)
}

// termStarts offers what can follow the tokens when that is not a value.
func termStarts(before []token, begun bool, x *index.Index) (offers []Completion) {
	if n := len(before) - 1; n >= 0 {
		head, _, _ := strings.Cut(strings.TrimPrefix(before[n].text, "-"), ".")
		_, isValue := subjectOf(before[:n])
		if known := nameOf(head); known != nil && before[n].kind == word && !isValue && known.form != boolean {
			for _, text := range comparisons {
				if known.allows(operators[text]) {
					offers = append(offers, Completion{Text: text + map[bool]string{false: " ", true: " {"}[text == "in"]})
				}
			}
			return offers
		}
		if means := before[n].means(); !slices.Contains(joints, means) && means != "(" {
			offers = offered([]string{"and ", "or "}, "", "")
			if !begun {
				return offers
			}
		}
	}
	for _, n := range names {
		offers = append(offers, Completion{n.text + map[bool]string{false: " ", true: "."}[n.hasPath()], n.help})
	}
	offers = append(offers, Completion{Text: "not "})
	if begun {
		offers = slices.Concat(offers, offered(packetNames(x), "", "packets with this in their name"), offered(fieldsHere(x), "fields.", "field"))
	}
	return offers
}

// ranked keeps the candidates that hold part, those that start with it first.
func ranked(candidates []Completion, part string) []Completion {
	var starting, holding []Completion
	seen := map[string]bool{}
	for _, candidate := range candidates {
		text := strings.TrimPrefix(strings.ToLower(strings.Trim(candidate.Text, `"`)), "fields.")
		if text == "" {
			text = "fields"
		}
		switch {
		case seen[candidate.Text]:
		case strings.HasPrefix(text, part):
			starting = append(starting, candidate)
		case len(part) > 1 && strings.Contains(text, part):
			holding = append(holding, candidate)
		}
		seen[candidate.Text] = true
	}
	return slices.Concat(starting, holding)[:min(len(starting)+len(holding), maxCompletions)]
}
