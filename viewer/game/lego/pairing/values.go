package pairing

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// value is a field with what Mapping needs to tell where an ID turned up.
type value struct {
	diff.Value
	group string // the path without places in lists

	tag       *markup.Tag // in XML
	attribute string
}

// Values lists what a packet says, in wire order: also inside components, name-value lists and saves.
func Values(data []byte, root *wire.Field) (values []diff.Value) {
	for _, v := range new(lister).list(data, root) {
		values = append(values, v.Value)
	}
	return values
}

// lister turns field trees into lists of values. The zero value is ready.
type lister struct {
	wants  func(name string, leaf *wire.Field) bool // nil for all; with it, a document gives only its IDs
	values []value
}

// list is valid until the next call.
func (l *lister) list(data []byte, root *wire.Field) []value {
	values := l.values[:0]
	if _, isMessage := packet.Identify(data).Message(); isMessage {
		addressee := &wire.Field{Start: 64, End: 128}
		values = append(values, value{Value: diff.ValueOf("object", addressee, wire.ObjectID, strconv.FormatInt(packet.Addressee(data), 10)), group: "object"})
	}
	l.values = l.appendChildren(values, "", "", root)
	return l.values
}

func join(path, name string) string {
	if path == "" || name == "components" {
		return name
	}
	return path + "." + name
}

// modelText is the field with a brick model's XML. Clients write those, and they have no IDs.
const modelText = "lxfml"

func (l *lister) appendChildren(values []value, path, group string, parent *wire.Field) []value {
	hasText := parent.Child(modelText) != nil
	for _, f := range parent.Children {
		_, isBytes := f.Value.([]byte)
		// Compressed bytes say nothing that their text does not, and a marker nothing that the bytes do not.
		if f.Framing && !isGameTexts(f) || diff.IsRemark(f) || hasText && isBytes && f.Kind == wire.Document || f.Name == "routedData" {
			continue
		}
		name, groupName := f.Name, f.Name
		if key, held := f.Child("key"), f.Child("value"); parent.Shape == wire.Array && key != nil && held != nil && f.Child("keySize") != nil {
			name, _ = key.Value.(string)
			groupName, f = name, held
		} else if parent.Shape == wire.Array && name != "" && strings.Trim(name, "0123456789") == "" {
			groupName = "#"
		}
		if f.Shape == wire.Leaf && l.wants != nil && !l.wants(name, f) {
			continue
		}
		childPath := join(path, name)
		childGroup := childPath
		if group != path || groupName != name {
			childGroup = join(group, groupName)
		}
		values = l.appendField(values, childPath, childGroup, f)
	}
	return values
}

// isGameTexts finds a login's events, which are framing only to keep them out of the JSON.
func isGameTexts(f *wire.Field) bool {
	return f.Shape == wire.Array && len(f.Children) > 0 && f.Children[0].Kind == wire.GameText
}

func (l *lister) appendField(values []value, path, group string, f *wire.Field) []value {
	text, isText := f.Value.(string)
	switch {
	case path == "components":
		return l.appendChildren(values, "", "", f)
	case f.Child("entries") != nil && f.Child("zlib") != nil:
		return l.appendChildren(values, path, group, f.Child("entries"))
	case diff.IsEmptyList(f):
		return append(values, value{Value: diff.ValueOf(path, f, wire.Plain, "[]"), group: group})
	case f.Shape == wire.Array && f.Kind == wire.Chance:
		sorted := wire.Field{Shape: wire.Array}
		for n, entry := range slices.SortedFunc(slices.Values(f.Children), func(a, b *wire.Field) int { return bytes.Compare(a.AppendJSON(nil), b.AppendJSON(nil)) }) {
			placed := *entry
			placed.Name, sorted.Children = strconv.Itoa(n), append(sorted.Children, &placed)
		}
		return l.appendChildren(values, path, group, &sorted)
	case f.Shape != wire.Leaf:
		return l.appendChildren(values, path, group, f)
	case f.Kind == wire.Document && isText:
		if expanded, err := l.appendDocument(values, path, f, text); err == nil {
			return expanded
		}
	case isText && f.Kind != wire.Typed && f.Start == f.End || isText && f.Kind.IsID():
		// The text forms of a name-value list show "key=type:value".
		if key, typed, isEntry := strings.Cut(text, "="); isEntry && !strings.Contains(key, ":") {
			if _, held, isTyped := strings.Cut(typed, ":"); isTyped {
				return append(values, value{Value: diff.ValueOf(path, f, f.Kind, held), group: join(group, key)})
			}
		}
	}
	return append(values, value{Value: diff.ValueOf(path, f, f.Kind, f.Value), group: group})
}

const insideName = "(inside)"

func (l *lister) appendDocument(values []value, path string, f *wire.Field, document string) ([]value, error) {
	counts, inside := map[string]int{}, map[string]string{}
	_, err := markup.Edit(document, func(v markup.Value) string {
		if l.wants != nil && !v.Kind.IsID() {
			return v.Text
		}
		element := path + "." + v.Element
		group := element + "." + v.Attribute
		counts[group]++
		if counts[group] > 1 {
			element += "[" + strconv.Itoa(counts[group]) + "]"
		}
		// An item can change bags, and a mission lists, without any attribute changing.
		if (v.Element == "i" || v.Element == "m") && inside[v.Element] != v.Inside {
			values = append(values, value{diff.ValueOf(element+"."+insideName, f, wire.GameText, v.Inside), group, v.Tag, insideName})
			inside[v.Element] = v.Inside
		}
		values = append(values, value{diff.ValueOf(element+"."+v.Attribute, f, v.Kind, v.Text), group, v.Tag, v.Attribute})
		return v.Text
	})
	return values, err
}

// volatile reports whether a kind differs from one run to the next whatever the server's code does.
func volatile(kind wire.Kind) bool {
	switch kind {
	case wire.Secret, wire.Account, wire.Address, wire.Hardware, wire.Handle, wire.Clock, wire.Chance, wire.Junk:
		return true
	default:
		return false
	}
}

// The components of objects that wander.
const (
	mind = "BASE_COMBAT_AI"
	pet  = "PET"
)

var motionNames = []string{"position", "rotation", "velocity", "angularVelocity", "onGround", "onRail", "teleporting"}

// isMotion reports whether a path is where an object is, how it moves, or what it is after.
func isMotion(path string) bool {
	component, name, _ := strings.Cut(path, ".")
	return component == mind || strings.HasSuffix(component, "_PHYSICS") && slices.Contains(motionNames, name)
}

func isPosition(path string) bool { return strings.HasSuffix(path, "_PHYSICS.position") }

func find(values []value, path string) any {
	if at := slices.IndexFunc(values, func(v value) bool { return v.Path == path }); at >= 0 {
		return values[at].Data
	}
	return nil
}
