package pairing

import (
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/markup"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// A save's entries come in the order of the server's hash tables, and servers spell them differently. So they pair by
// what identifies them, and compare by what they mean. Their paths still count places, as filters do.

// identifiers has, for each element of a save that is an entry of a list, the attributes that may tell it from the rest.
var identifiers = map[string][]string{
	"i": {"id"}, "p": {"id"}, "m": {"id"}, "f": {"id", "si"}, "e": {"id"}, "l": {"id", "cid"}, "grp": {"id"},
	"in": {"t"}, "b": {"t", "id"}, "s": {"map"}, "type": {"v"}, "st": {"sub"},
}

// deepestEntry is more than any save has. Below it, values pair by their paths.
const deepestEntry = 16

func (v *value) isInSave() bool {
	depth := 0
	for tag := v.tag; tag != nil && depth <= deepestEntry; tag = tag.Parent {
		depth++
	}
	return depth > 0 && depth <= deepestEntry && strings.HasPrefix(v.Path, "xmlData.")
}

// entryKey names an element in the replay's terms.
func entryKey(tag *markup.Tag, canonical func(*diff.Value) string) string {
	if tag.Parent == nil {
		return ""
	}
	if id := tag.Attribute("id"); id != "" && (tag.Name == "i" || tag.Name == "p") {
		// An item is the same in whichever bag.
		return tag.Name + " " + canonical(&diff.Value{Kind: wire.StoredID, Data: id})
	}
	var identity []string
	for _, name := range identifiers[tag.Name] {
		identity = append(identity, tag.Attribute(name))
	}
	if strings.Join(identity, "") == "" {
		identity = []string{"#", strconv.Itoa(tag.Turn)}
	}
	return entryKey(tag.Parent, canonical) + "/" + tag.Name + " " + strings.Join(identity, " ")
}

func appendSaved(facts []diff.Fact, v *value, canonical func(*diff.Value) string) []diff.Fact {
	if v.attribute == insideName {
		return facts // it is listed only where it changes, which depends on the order
	}
	entry := entryKey(v.tag, canonical)
	fact := diff.Fact{Value: v.Value, Key: entry + "." + v.attribute, Canonical: canonical(&v.Value)}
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
		facts = append(facts, diff.Fact{Value: bag, Key: entry + "." + insideName, Canonical: canonical(&bag)})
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
