package replica

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// nearVariants is from how many of the likeliest lists a change is tried. More would find fits by chance.
	nearVariants = 12
	// An empty component is a few zero bits, so many may fit alike.
	namedChanges = 3
)

// nearMiss names the component that a construction which no list fits lacks or has too many, or is "".
// It overwrites the tracker's packet.
func (t *Tracker) nearMiss(object *Object, data []byte, length int) string {
	if !t.begin(data, length, t.dialect.ExactBits) || !t.readFamily() {
		return ""
	}
	variants := t.variants[object.variants].layouts
	usual := variants[0]
	for _, variant := range variants[:min(len(variants), nearVariants)] {
		var without, with []string
		for slot := range Trigger { // the header announces a trigger, and the closing bit is no component
			change := changeOf(variant, slot)
			if change == 0 || (variant^usual)&change != 0 || !t.read(variant^change) {
				continue
			}
			if variant.Has(slot) {
				without = append(without, slot.String())
			} else {
				with = append(with, slot.String())
			}
		}
		var ways []string
		if without != nil {
			ways = append(ways, "without "+anyOf(without)+", which this LOT must have")
		}
		if with != nil {
			ways = append(ways, "with "+anyOf(with)+", which this LOT does not have")
		}
		if ways != nil {
			return "It would read exactly " + strings.Join(ways, ", or ") + "."
		}
	}
	return ""
}

// changeOf is the slots that flip when a component is removed from a layout or added to it, or 0 if that is no
// change of one component.
func changeOf(layout Layout, slot Slot) Layout {
	switch {
	case slot == Destroyable && layout.Has(Buff) == layout.Has(Destroyable) && layout&anyDestroyable&^(1<<slot) == 0:
		return LayoutOf(Buff, Destroyable)
	case layout.Has(slot):
		return 1 << slot
	}
	for other := range slotCount {
		if layout.Has(other) && other.String() == slot.String() {
			return 0 // the same component in another place
		}
	}
	return 1 << slot
}

func anyOf(names []string) string {
	var distinct []string
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	if more := len(distinct) - namedChanges; more > 1 {
		distinct = append(distinct[:namedChanges], fmt.Sprintf("one of %d others", more))
	}
	return strings.Join(distinct, " or ")
}
