package replica

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"brickshark/decode/ldf"
)

// The templates whose components the server decides, so they read without the game's database.
const (
	PlayerLOT     = 1
	BrickModelLOT = 14
)

// MaxVariants bounds how many component lists are tried on one construction.
const MaxVariants = 64

// Registry lists the component types of each LOT, as the game's ComponentsRegistry does. Nil means no database.
type Registry map[int32][]int32

func (r Registry) types(lot int32) (types []int32, known bool) {
	types, known = r[lot]
	switch {
	case lot == BrickModelLOT:
		return []int32{2, 3, 11, 42}, true
	case lot == PlayerLOT && !known:
		return []int32{1, 2, 4, 7, 9, 17, 107}, true
	}
	return types, known
}

// traits is all that a construction's header says about its components.
type traits struct {
	lot                              int32
	trigger, onProperty, whitelisted bool
	modelPhysics                     Slot // what the config asks for, or 0
}

func traitsOf(h *Header) traits {
	t := traits{lot: h.LOT, trigger: h.Trigger}
	config := h.Config.Value.Entries
	if len(config) == 0 {
		return t
	}
	isOne := func(key string, valueType ldf.Type) bool {
		entry := config.Find(key)
		return entry != nil && entry.Type == valueType && entry.Int == 1
	}
	t.onProperty = config.Find("propertyObjectID") != nil || isOne("inInventory", ldf.Bool)
	t.whitelisted = isOne("componentWhitelist", ldf.I32)
	if kind := config.Find("modelType"); kind != nil && kind.Type == ldf.I32 && config.Find("modelBehaviors") != nil {
		if t.modelPhysics = SimplePhysics; kind.Int == 0 {
			t.modelPhysics = ControllablePhysics
		}
	}
	return t
}

var whitelist = []int32{1, 2, 3, 7, 10, 11, 24, 42}

// usual is the list that the registry's types give when the zone changes nothing.
func (t traits) usual(types []int32, stock bool) Layout {
	var layout Layout
	for _, registryType := range types {
		if t.whitelisted && !slices.Contains(whitelist, registryType) {
			continue
		}
		for slot := range slotCount {
			if registryType != 0 && slots[slot].registryType == registryType {
				layout |= 1 << slot
			}
		}
		if registryType == 107 {
			layout |= 1 << BBB
		}
	}
	if layout.Has(Destroyable) {
		layout |= 1 << Buff
	}
	if layout.Has(Character) {
		layout |= LayoutOf(Possessor, LevelProgression, PlayerForcedMovement)
	}
	if layout.Has(Pet) {
		layout &^= anyModel | 1<<Item
	}
	if layout.Has(Model) {
		layout = t.asModel(layout, stock)
	}
	if layout&(anyModel|LayoutOf(Collectible, QuickBuild)) != 0 {
		layout |= 1 << destroyablePlace(layout)
	}
	if t.trigger {
		layout |= 1 << Trigger
	}
	if stock {
		return asStock(layout)
	}
	return layout
}

func (t traits) asModel(layout Layout, stock bool) Layout {
	if t.onProperty || stock {
		layout = layout&^anyModel | 1<<MutableModel
	}
	physics := LayoutOf(ControllablePhysics, SimplePhysics)
	if t.modelPhysics != 0 {
		return layout&^physics | 1<<t.modelPhysics
	}
	return layout
}

func asStock(layout Layout) Layout {
	if layout.Has(Character) {
		layout |= LayoutOf(Script, Render)
	}
	if layout.Has(Item) && layout&anyModel != 0 {
		layout ^= LayoutOf(Item, stockModelItem)
	} else if layout.Has(Item) {
		layout ^= LayoutOf(Item, stockItem)
	}
	// The closing bit is an empty BBB block; where that or a trigger is read, it is that block.
	if layout&LayoutOf(BBB, Trigger) == 0 {
		layout |= 1 << closingBit
	}
	return layout | stockQuirks
}

func destroyablePlace(layout Layout) Slot {
	switch {
	case layout&LayoutOf(Buff, Collectible) != 0:
		return Destroyable
	case layout.Has(QuickBuild):
		return quickBuildDestroyable
	}
	return lateDestroyable
}

// variants lists the layouts worth trying, those with the fewest changes from the usual one first. A zone file
// can make an object smashable, put it on a path, add or remove its script, make it a phantom or hide it, in any
// combination.
func (t traits) variants(types []int32, stock bool) []Layout {
	type variant struct {
		layout  Layout
		changes int
	}
	plain := t
	plain.whitelisted, plain.modelPhysics = false, 0 // servers differ in whether they heed these
	var found []variant
	for ignored, usual := range []Layout{t.usual(types, stock), plain.usual(types, stock)} {
		changes := zoneChanges(usual)
		for combination := range uint(1) << len(changes) {
			layout := usual
			for i, change := range changes {
				if combination>>i&1 != 0 {
					layout ^= change
				}
			}
			found = append(found, variant{layout, ignored + bits.OnesCount(combination)})
		}
	}
	slices.SortStableFunc(found, func(a, b variant) int { return cmp.Compare(a.changes, b.changes) })
	var layouts []Layout
	for _, v := range found {
		if len(layouts) < MaxVariants && !slices.Contains(layouts, v.layout) {
			layouts = append(layouts, v.layout)
		}
	}
	return layouts
}

// zoneChanges are the sets of slots that one setting flips.
func zoneChanges(usual Layout) []Layout {
	var changes []Layout
	if place := destroyablePlace(usual); place == lateDestroyable {
		changes = append(changes, 1<<place)
	}
	if !usual.Has(MovingPlatform) {
		changes = append(changes, 1<<MovingPlatform)
	}
	changes = append(changes, 1<<Script)
	if !usual.Has(PhantomPhysics) {
		changes = append(changes, 1<<PhantomPhysics|usual&(1<<SimplePhysics))
	}
	if usual.Has(Render) {
		changes = append(changes, 1<<Render)
	}
	if usual&anyModel != 0 && usual&stockQuirks == 0 {
		changes = append(changes, anyModel)
	}
	if usual&anyModel != 0 && usual&LayoutOf(ControllablePhysics, SimplePhysics) == 0 {
		changes = append(changes, 1<<SimplePhysics)
	}
	return changes
}

// difference says how other differs from l, such as "+SCRIPT -RENDER".
func (l Layout) difference(other Layout) string {
	var words []string
	for changed := (l ^ other) &^ stockQuirks; changed != 0; changed &= changed - 1 {
		if slot := changed.first(); other.Has(slot) {
			words = append(words, "+"+slot.String())
		} else {
			words = append(words, "-"+slot.String())
		}
	}
	return strings.Join(words, " ")
}

// UsualLayout is the layout that a server of the dialect gives an object when its zone changes nothing.
func (r Registry) UsualLayout(header *Header, dialect Dialect) Layout {
	types, _ := r.types(header.LOT)
	return traitsOf(header).usual(types, dialect.Stock)
}
