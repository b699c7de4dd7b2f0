package page

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/filter"
	"brickshark/viewer/page/display"
	"brickshark/viewer/summary"
)

// Past these the tree says that there is more; `brickshark decode` prints everything.
const (
	maxChildren  = 1000
	maxValueText = 64 << 10
)

type detailRequest struct{ Index int }

// Detail is one record, whole.
type Detail struct {
	Row
	Actor   int     `json:"actor"` // what it is about, or -1
	Problem string  `json:"problem"`
	Fields  []*Node `json:"fields"`
	Hex     string  `json:"hex"` // two characters a byte; "**" for the bytes of a secret
}

// Node is one line of the field tree.
type Node struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	Note     string  `json:"note,omitempty"` // what the value means
	Kind     string  `json:"kind,omitempty"`
	Start    int     `json:"start"` // bits
	End      int     `json:"end"`
	Quiet    bool    `json:"quiet,omitempty"` // framing, or a default
	Failed   bool    `json:"failed,omitempty"`
	Filter   string  `json:"filter,omitempty"` // selects the packets with this value
	Object   string  `json:"object,omitempty"` // the ID, if it is an object's
	Children []*Node `json:"children,omitempty"`
}

func (c *capture) detail(request detailRequest) (Detail, error) {
	i := request.Index
	if i < 0 || i >= c.Listed() {
		return Detail{}, fmt.Errorf("there is no record %d", i)
	}
	record, err := c.At(i)
	if err != nil {
		return Detail{}, err
	}
	detail := Detail{Row: c.row(i, &record), Actor: -1, Fields: []*Node{c.recordNode(i, &record)}}
	if record.IsGap() {
		detail.Problem = c.Game().Terms().LossOf(record.Bits)
		return detail, nil
	}
	if detail.Status == unreadStatus { // not even its bytes, since only its fields tell which of them are secret
		detail.Problem = "This packet is still being read."
		return detail, nil
	}
	if actor := c.ActorOf(i, &record); actor != nil {
		detail.Actor = int(actor.Number)
	}
	description := c.Describe(i, &record)
	detail.Problem = description.Problem
	if record.Flags&bundle.Cut != 0 {
		detail.Problem = fmt.Sprintf("Only the first %d of its %d bytes were recorded. %s", len(record.Data), record.Bits/8, detail.Problem)
	}
	packet := summary.Packet{Index: i, Record: &record, Description: description}
	detail.Fields = append(c.nodes(packet, description.Root, "fields"), detail.Fields...)
	c.addSkill(&detail, packet)
	text := hex.AppendEncode(nil, record.Data)
	description.Root.Walk(func(f *wire.Field) {
		for at := f.Start / 8 * 2; f.Kind == wire.Secret && at < (f.End+7)/8*2; at++ {
			text[at] = '*'
		}
	})
	detail.Hex = string(text)
	return detail, nil
}

func (c *capture) recordNode(i int, record *bundle.Record) *Node {
	from, to := record.Ends()
	node := &Node{Name: "record", Value: from + " → " + to, Quiet: true}
	node.Filter = filter.Equals("from", from) + " and " + filter.Equals("to", to)
	for _, fact := range []struct {
		name  string
		value any
	}{
		{"name", c.RecordName(i, record)}, {"connection", c.Connection(i)},
		{"service", c.KindAt(i).Service}, {"peer", record.Peer}, {"account", record.Account},
		{"character", record.Character}, {"zone", record.Zone}, {"instance", record.Instance}, {"clone", record.Clone},
		{"seq", record.Seq}, {"bits", record.Bits},
	} {
		text := fmt.Sprint(fact.value)
		node.Children = append(node.Children, &Node{Name: fact.name, Value: text, Filter: filter.Equals(fact.name, text)})
	}
	return node
}

// nodes takes the filter's path to the parent, which is "" where JSON does not show its children.
func (c *capture) nodes(packet summary.Packet, parent *wire.Field, parentPath string) (nodes []*Node) {
	fields := parent.Children
	for i, f := range fields {
		if i == maxChildren {
			more := fmt.Sprintf("%d more", len(fields)-i)
			return append(nodes, &Node{Name: "…", Value: more, Start: f.Start, End: fields[len(fields)-1].End, Quiet: true})
		}
		if f.Kind == wire.Secret || f.Name == "(stopped at)" {
			continue
		}
		path, term := filterFor(parent, parentPath, f)
		node := &Node{
			Name: f.Name, Value: display.Shorten(display.Value(f.Value, display.AllDigits), maxValueText),
			Note: cmp.Or(c.summaries().Meaning(packet, f), c.meaning(packet.Record, f)),
			Kind: f.Kind.String(), Start: f.Start, End: f.End, Quiet: f.Framing || f.Defaulted, Failed: f.Failed,
			Filter: term, Children: c.nodes(packet, f, path),
		}
		if (f.Kind == wire.ObjectID || f.Kind == wire.CharacterID) && f.Shape == wire.Leaf && node.Value != "0" {
			node.Object = node.Value
		}
		// A component with nothing to say is only presence bits.
		if f.Shape == wire.Object && !slices.ContainsFunc(node.Children, func(n *Node) bool { return !n.Quiet }) {
			node.Quiet = true
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// filterFor gives the path for a field's children and the term for its value. A named value goes by its name alone,
// so that the term finds it in other packets too.
func filterFor(parent *wire.Field, parentPath string, f *wire.Field) (path, term string) {
	text, _ := f.Value.(string)
	key, setting, isSetting := filter.Setting(text)
	_, isVector := f.Value.(wire.Vec3)
	switch {
	case f.Name == "object" && parent.Name == "header" && parent.Framing && parent.Start == 0:
		return "", filter.Equals("about", f.Value)
	case f.Framing || parentPath == "":
		return "", ""
	case f.Tag != "" || parent.Shape != wire.Array:
		path = filter.Member("fields", f.Name)
	case isSetting:
		return "", filter.Equals(filter.Member(parentPath, key), setting)
	case isVector:
		path = parentPath + "[" + f.Name + "]"
	default:
		path = parentPath
	}
	if f.Value != nil {
		return "", filter.Equals(path, f.Value)
	} else if f.Shape == wire.Leaf {
		return "", path + " == null"
	}
	return path, path
}

func (c *capture) meaning(record *bundle.Record, f *wire.Field) string {
	number, _ := f.Value.(int64)
	text, _ := f.Value.(string)
	switch {
	case f.Failed && f.Shape == wire.Leaf:
		return "reading stopped here"
	case f.Defaulted:
		return "not sent"
	case f.Framing && f.Value == false:
		return "absent"
	case f.Shape == wire.Array && len(f.Children) == 0:
		return "empty"
	case f.Kind == wire.LOT:
		return c.Names().Templates[int32(number)]
	case slices.Contains(c.notableFields().Zones, f.Name):
		return c.ZoneName(uint16(number))
	case f.Kind.IsID():
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			id = number // of fewer than 64 bits
		}
		name := c.CharacterName(id)
		if actor := c.ActorNamed(record, id); actor != nil && id != 0 {
			name = c.ActorName(actor)
		}
		return strings.TrimSpace(f.Label + " " + name)
	}
	return f.Label
}
