package onepacket

import (
	"errors"
	"fmt"

	"brickshark/decode/wire"
	"brickshark/viewer/hextext"
)

// Step leads from a group to one of its fields. Names can repeat, so Nth counts the earlier ones.
type Step struct {
	Name string
	Nth  int
}

// Copy writes a field, or with no path the packet, as "hex", "json" or "c". A field that is not on a byte boundary
// is shifted onto one.
func (p *Packet) Copy(format string, path []Step) (string, error) {
	object, name, data := p.object, p.Name, p.Data
	if len(path) > 0 {
		field := p.find(path)
		if field == nil {
			return "", errors.New("that line is not a field of the packet")
		}
		object, name, data = field.AppendJSON(nil), field.Name, bitsOf(p.Data, field.Start, field.End)
	}
	switch {
	case format == "json":
		return string(object), nil
	case format != "hex" && format != "c":
		return "", fmt.Errorf("there is no format %q: use hex, json or c", format)
	case len(data) == 0:
		return "", errors.New("it takes no bytes of the packet, so it can only be copied as JSON")
	case format == "c":
		return hextext.CArray(name, data), nil
	}
	return fmt.Sprintf("% x", data), nil
}

func (p *Packet) find(path []Step) *wire.Field {
	field := p.Root
	if p.skill != nil && path[0].Name == p.skill.Name {
		field = &wire.Field{Children: []*wire.Field{p.skill}}
	}
	for _, step := range path {
		var named []*wire.Field
		for _, child := range field.Children {
			if child.Name == step.Name {
				named = append(named, child)
			}
		}
		if step.Nth < 0 || step.Nth >= len(named) {
			return nil
		}
		field = named[step.Nth]
	}
	return field
}

func bitsOf(data []byte, start, end int) []byte {
	shifted := make([]byte, (end-start+7)/8)
	for at := range end - start {
		from := start + at
		shifted[at/8] |= data[from/8] >> (7 - from%8) & 1 << (7 - at%8)
	}
	return shifted
}
