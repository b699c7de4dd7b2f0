package pairing

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/markup"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// A save's entries come in the order of the server's hash tables, and servers spell them differently. So they pair by
// what identifies them, and compare by what they mean. Their paths still count places, as filters do.

// identifiers has, for each element of a save that is an entry of a list, the one or two attributes that tell it from the rest.
var identifiers = map[string][]string{
	"i": {"id"}, "p": {"id"}, "m": {"id"}, "f": {"id", "si"}, "e": {"id"}, "l": {"id", "cid"}, "grp": {"id"},
	"in": {"t"}, "b": {"t", "id"}, "s": {"map"}, "type": {"v"}, "st": {"sub"},
}

func (v *value) isInSave() bool { return v.tag != nil && strings.HasPrefix(v.Path, "xmlData.") }

// savedFacts turns the values of one packet's save into facts.
type savedFacts struct {
	canonical func(*diff.Value) string
	keys      map[*markup.Tag]string
}

// key names an element in the replay's terms. It is a digest, so that it does not grow with the depth.
func (s *savedFacts) key(tag *markup.Tag, climbed int) string {
	const deepest = 64 // far more than any save has
	if key, known := s.keys[tag]; known || tag.Parent == nil || climbed == deepest {
		return key
	}
	var identity [2]string
	for n, name := range identifiers[tag.Name] {
		identity[n] = tag.Attribute(name)
	}
	parent := s.key(tag.Parent, climbed+1)
	switch {
	case identity == [2]string{}:
		identity = [2]string{"#", strconv.Itoa(tag.Turn)}
	case tag.Name == "i" || tag.Name == "p":
		// An item is the same in whichever bag.
		parent, identity[0] = "", s.canonical(&diff.Value{Kind: wire.StoredID, Data: identity[0]})
	}
	if s.keys == nil {
		s.keys = map[*markup.Tag]string{}
	}
	s.keys[tag] = strconv.FormatUint(maphash.Comparable(seed, [4]string{parent, tag.Name, identity[0], identity[1]}), 36)
	return s.keys[tag]
}

func (s *savedFacts) append(facts []diff.Fact, v *value) []diff.Fact {
	if v.attribute == insideName {
		return facts // it is listed only where it changes, which depends on the order
	}
	entry := s.key(v.tag, 0)
	fact := diff.Fact{Value: v.Value, Key: entry + "." + v.attribute, Canonical: s.canonical(&v.Value)}
	if v.Kind != wire.Typed {
		fact.Canonical = plainSpelling(fact.Canonical)
	}
	isItem := v.tag.Name == "i"
	if isItem && v.attribute == "c" {
		fact.IsDefault = fact.Canonical == "1"
	} else {
		fact.IsDefault = (fact.Canonical == "0" || v.Data == "") && !slices.Contains(identifiers[v.tag.Name], v.attribute)
	}
	facts = append(facts, fact)
	if isItem && v.attribute == "l" {
		bag := diff.Value{Path: strings.TrimSuffix(v.Path, "l") + insideName, Kind: wire.GameText, Bits: v.Bits}
		bag.Data = v.tag.Parent.Name + " " + v.tag.Parent.Attribute("t")
		facts = append(facts, diff.Fact{Value: bag, Key: entry + "." + insideName, Canonical: s.canonical(&bag)})
	}
	return facts
}

// plainSpelling writes truths as 1 and 0, and fractions as the game's 32-bit floats.
func plainSpelling(text string) string {
	switch text {
	case "true":
		return "1"
	case "false":
		return "0"
	}
	if number, err := strconv.ParseFloat(text, 32); err == nil && strings.ContainsAny(text, ".eE") {
		return strconv.FormatFloat(number, 'f', -1, 32)
	}
	return text
}
