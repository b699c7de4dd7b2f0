package filter

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"brickshark/viewer/index"
)

// flagsMeant has the names that stand alone, and what people write for them or for their opposites.
var flagsMeant = map[string]string{
	"toServer": "toServer", "fromClient": "toServer", "fromServer": "not toServer", "toClient": "not toServer",
	"unreadable": "unreadable", "readable": "not unreadable",
}

func nearFlag(word string) string {
	return flagsMeant[veryNear(word, slices.Sorted(maps.Keys(flagsMeant)))]
}

// withSign takes in a "-" before the place, since "-not" would be a word.
func (f *Filter) withSign(at token, near string) (token, string) {
	if flag, isNegated := strings.CutPrefix(near, "not "); isNegated && strings.HasSuffix(f.text[:at.start], "-") {
		at.start--
		return at, flag
	}
	return at, near
}

// wordHint is for a term without an operator, which is what nearly any slip turns into.
func (m *Matcher) wordHint(t *term) *SyntaxError {
	f, word := m.filter, t.at.text
	var names []string
	for _, kind := range m.x.Kinds() {
		names = append(names, withoutFamily(kind.Name), kind.Service)
	}
	words := phrases(names)
	if nearestWithin(0, word, words) != "" {
		return nil
	}
	if near := f.nearOperator(t); near != "" {
		return f.problem(t.at, near, "%s is not an operator, so it is looked for in packets' names", word)
	}
	hasWord := func(kind index.Kind) bool { return t.ofKind(&kind, unreachable) == yes }
	if slices.ContainsFunc(m.x.Kinds(), hasWord) || t.number+1 < len(f.terms) && f.isComparison(f.terms[t.number+1]) {
		return nil
	}
	at, near := f.withSign(t.at, m.nearWord(word, words))
	return f.problem(at, near, "no packet here has %s in its name", word)
}

func (m *Matcher) nearWord(word string, words []string) string {
	if near := nearFlag(word); near != "" {
		return near
	}
	if known := nameOf(word); known != nil {
		return known.text + " == "
	}
	if player := nearestWithin(0, word, labelsOf(playerName, m.x)); player != "" {
		return "player == " + strconv.Quote(player)
	}
	if near := veryNear(word, words); near != "" {
		return near
	}
	if near := nearest(word, packetNames(m.x)); near != "" {
		return near
	}
	return "fields contains " + strconv.Quote(word)
}

// nearOperator is the operator that a word is likely a slip for, given that one could stand there.
func (f *Filter) nearOperator(t *term) string {
	after := tokenize(f.text[t.at.end:])[0]
	if t.name != nil || after.kind != word && after.means() != "(" && after.means() != "not" || after.means() == "and" || after.means() == "or" {
		return ""
	}
	if f.isComparison(t) {
		return veryNear(t.at.text, wordOperators)
	}
	candidates := []string{"not"}
	before := tokenize(f.text[:t.at.start])
	if n := len(before) - 2; n >= 0 && !slices.Contains(joints, before[n].means()) && before[n].means() != "(" {
		candidates = joints
	}
	if len(t.at.text) < 2 {
		return ""
	}
	return nearestWithin(1, t.at.text, candidates)
}

var wordOperators = []string{"contains", "matches"}

// isComparison reports whether a word follows a name, and is nearly an operator: "name contain CHAT".
func (f *Filter) isComparison(t *term) bool {
	if t.name != nil || t.number == 0 {
		return false
	}
	previous := f.terms[t.number-1]
	return (previous.name == fieldsName || nameOf(previous.at.text) != nil) && previous.op == present && veryNear(t.at.text, wordOperators) != ""
}
