package scene

import (
	"maps"
	"slices"
)

// Characters lists every character that was seen or named, in no order and perhaps twice.
func (b *Builder) Characters() []int64 {
	return slices.AppendSeq(slices.Collect(maps.Keys(b.players)), maps.Keys(b.names))
}
