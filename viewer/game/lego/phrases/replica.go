package phrases

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// componentPhrases are what each component says in an update. In a construction only the place and health do.
var componentPhrases = map[string]func(sentence) string{
	"DESTROYABLE":       sentence.health,
	"INVENTORY":         sentence.equipment,
	"BASE_COMBAT_AI":    template("[combat state {state}][, after {target}]"),
	"QUICK_BUILD":       template("[quick build {state}]"),
	"LEVEL_PROGRESSION": template("[level {level}]"),
	"POSSESSOR":         template("[rides {possessable}]"),
	"CHARACTER":         template("[GM level {gmLevel}]"),
	"PET":               template("[pet of {owner}]"),
}

func template(text string) func(sentence) string {
	return func(s sentence) string { return s.fill(text) }
}

// replica says little of a packet that did not read, since its components are guesses.
func (s sentence) replica(action string) string {
	if action == "DESTRUCTION" {
		return "is gone, or out of view"
	}
	components := s.group.Child("components")
	switch {
	case action == "CONSTRUCTION" && s.packet.Cause == wire.NeedsDatabase:
		return "appears; the rest needs the game's database"
	case s.packet.Status != wire.Exact || components == nil:
		return ""
	}
	var parts []string
	place, hasMore := "", false
	for _, component := range components.Children {
		part := sentence{s.Book, s.packet, component}
		switch phrase := componentPhrases[component.Name]; {
		case strings.HasSuffix(component.Name, "_PHYSICS") && part.field("position") != nil:
			place = cmp.Or(place, part.place())
		case action == "CONSTRUCTION" && component.Name != "DESTROYABLE":
		case phrase != nil && phrase(part) != "":
			parts = append(parts, phrase(part))
		case saysSomething(component):
			hasMore = true
		}
	}
	if action == "CONSTRUCTION" {
		parts = slices.Insert(parts, 0, strings.TrimSpace("appears "+place))
	} else if place != "" {
		parts = append(parts, place)
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, " · ")
	case hasMore:
		return "" // left to its values
	}
	return "no change"
}

func saysSomething(group *wire.Field) (says bool) {
	group.Walk(func(f *wire.Field) {
		says = says || !f.Framing && !f.Defaulted && (f.Value != nil || f.Shape == wire.Array)
	})
	return says
}

// health leaves out what the object cannot have.
func (s sentence) health() string {
	var parts []string
	for _, stat := range [][2]string{{"health", "maxHealth"}, {"armor", "maxArmor"}, {"imagination", "maxImagination"}} {
		now, most := s.word(s.field(stat[0])), s.word(s.field(stat[1]))
		if now != "" && (now != "0" || most != "0") {
			parts = append(parts, stat[0]+" "+now+" of "+most)
		}
	}
	return strings.Join(parts, ", ")
}

func (s sentence) equipment() string {
	if s.field("equipped") == nil {
		return ""
	}
	return "has equipped " + cmp.Or(s.list("equipped", "lot"), "nothing")
}
