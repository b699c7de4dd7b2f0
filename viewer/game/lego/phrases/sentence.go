package phrases

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/words"
	"brickshark/viewer/page/display"
	"brickshark/viewer/summary"
)

// sentence words the fields of a packet, or of one of its groups.
type sentence struct {
	*Book
	packet summary.Packet
	group  *wire.Field
}

// field is the first of a name at any depth, or nil.
func (s sentence) field(name string) *wire.Field { return find(s.group, name) }

func find(group *wire.Field, name string) *wire.Field {
	for _, child := range group.Children {
		if child.Name == name && !child.Framing && !child.Failed {
			return child
		}
	}
	for _, child := range group.Children {
		if child.Shape != wire.Leaf {
			if found := find(child, name); found != nil {
				return found
			}
		}
	}
	return nil
}

func (s sentence) number(name string) int64 { return numberOf(s.field(name)) }

// numberOf also reads 64-bit integers and enums, which are described as text. Anything else is 0.
func numberOf(field *wire.Field) int64 {
	if field == nil {
		return 0
	}
	switch value := field.Value.(type) {
	case int64:
		return value
	case string:
		number, _ := strconv.ParseInt(strings.TrimSuffix(value[strings.LastIndex(value, "(")+1:], ")"), 10, 64)
		return number
	}
	return 0
}

func (s sentence) is(name string) bool {
	field := s.field(name)
	return field != nil && field.Value == true
}

// fill writes a template. {field} is that field in words, and {field?yes:no} chooses by a flag. A part in [brackets]
// is left out if one of its fields says nothing.
func (s sentence) fill(template string) string {
	var text strings.Builder
	for template != "" {
		before, rest, _ := strings.Cut(template, "[")
		optional, after, _ := strings.Cut(rest, "]")
		filled, _ := s.fillFields(before)
		text.WriteString(filled)
		if filled, complete := s.fillFields(optional); complete {
			text.WriteString(filled)
		}
		template = after
	}
	return strings.TrimSpace(text.String())
}

func (s sentence) fillFields(template string) (text string, complete bool) {
	complete = true
	for template != "" {
		before, rest, hasField := strings.Cut(template, "{")
		text += before
		if !hasField {
			break
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		word := s.choose(name)
		text, complete = text+word, complete && word != ""
	}
	return text, complete
}

func (s sentence) choose(placeholder string) string {
	name, choices, isChoice := strings.Cut(placeholder, "?")
	if !isChoice {
		return s.word(s.field(name))
	}
	yes, no, _ := strings.Cut(choices, ":")
	if s.is(name) {
		return yes
	}
	return no
}

// word is "" for a field that is absent or empty, or an ID of nothing.
func (s sentence) word(field *wire.Field) string {
	if field == nil || field.Value == nil || field.Value == "" {
		return ""
	}
	number := numberOf(field)
	text, isText := field.Value.(string)
	switch {
	case field.Name == "missionID":
		return words.Mission(s.tables, int32(number))
	case field.Name == "skillID":
		return s.tables.SkillName(int32(number))
	case field.Name == "emoteID" && s.tables.EmoteNames.Rows()[int32(number)] != "":
		return "“" + s.tables.EmoteName(int32(number)) + "”"
	case field.Name == "mapID":
		return s.x.ZoneLabel(uint16(number))
	case field.Kind == wire.LOT && number <= 0, field.Kind.IsID() && number == 0, field.Defaulted && number == -1:
		return ""
	case field.Kind == wire.LOT:
		return s.x.TemplateName(int32(number))
	case isItem(field):
		return cmp.Or(s.Meaning(s.packet, field), fmt.Sprint("item ", number))
	case field.Kind.IsID():
		return cmp.Or(s.object(number), fmt.Sprint("object ", number))
	case field.Kind == wire.Typed || field.Kind == wire.Command:
		return game.Quote(text)
	case field.Label != "":
		return plainly(field.Label)
	case isText && field.Kind == wire.Plain:
		return plainly(text)
	}
	return display.Value(field.Value, 1)
}

// object is "" for one that the capture does not name.
func (s sentence) object(id int64) string {
	if actor := s.x.FindActor(game.WorldOf(s.packet.Record), id); actor != nil {
		return s.x.ActorName(actor)
	}
	return s.x.CharacterName(id)
}

// plainly turns an enum's "VAULT_MODELS (14)" or "MetersTraveled" into lower-case words.
func plainly(label string) string {
	label, _, _ = strings.Cut(label, " (")
	var text strings.Builder
	for at, r := range label {
		if at > 0 && 'A' <= r && r <= 'Z' && 'a' <= label[at-1] && label[at-1] <= 'z' {
			text.WriteByte(' ')
		}
		text.WriteRune(r)
	}
	return strings.ToLower(strings.ReplaceAll(text.String(), "_", " "))
}
