package rules

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// oddField is a field of a kind of packet.
type oddField struct {
	kind game.ID
	name string
}

// noteOddity notes a value that cannot be right. Later ones in the same field are only counted.
func (k *Checker) noteOddity(i int, record *bundle.Record, oddity *wire.Oddity) {
	kind := k.x.KindAt(i)
	key := oddField{kind.ID, oddity.Field}
	if place, seen := k.oddFields[key]; seen {
		k.Findings[place].Count++
		return
	}
	k.oddFields[key] = len(k.Findings)
	path := cmp.Or(pathTo(k.x.Describe(i, record).Root, oddity), oddity.Field)
	k.note(i, game.Note, "impossible-value", fmt.Sprintf(
		"%s: %s %s. The sender's layout is probably off at or before it, or it sent a value that it never set.",
		kind.Name, game.Printable(path), oddity.Fault))
}

// pathTo names the field with the groups that it is in, or is "".
func pathTo(group *wire.Field, oddity *wire.Oddity) string {
	for _, f := range group.Children {
		if oddity.Bit < f.Start || oddity.Bit >= f.End {
			continue
		}
		if f.Name == oddity.Field {
			return f.Name
		}
		if rest := pathTo(f, oddity); rest != "" {
			return strings.TrimPrefix(f.Name+"."+rest, ".")
		}
	}
	return ""
}
