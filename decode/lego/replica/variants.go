package replica

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/sorting"
)

// The templates whose components the server decides, so they read without the game's database.
const (
	PlayerLOT     = 1
	BrickModelLOT = 14
)

// MaxVariants bounds how many component lists are tried on one construction.
const MaxVariants = 64

// Registry lists each LOT's rows of the game's ComponentsRegistry, as gamedata.Tables does. Nil means no database.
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
		t.modelPhysics = SimplePhysics
		if kind.Int == 0 {
			t.modelPhysics = ControllablePhysics
		}
	}
	return t
}

// ignoringConfig is the object as a server sees it that heeds neither a whitelist nor a model's type, such as stock.
func (t traits) ignoringConfig() traits {
	t.whitelisted, t.modelPhysics = false, 0
	return t
}

var whitelist = []int32{1, 2, 3, 7, 10, 11, 24, 42}

// slotOf is the slot that a component type fills, or none.
func (t traits) slotOf(registryType int32) Layout {
	if registryType == 0 || t.whitelisted && !slices.Contains(whitelist, registryType) {
		return 0
	}
	if registryType == 107 {
		return 1 << BBB
	}
	for slot := range slotCount {
		if slots[slot].registryType == registryType {
			return 1 << slot
		}
	}
	return 0
}

// expectedByClient is the components that the registry's rows give when the zone changes nothing.
func (t traits) expectedByClient(rows []int32) Layout {
	var layout Layout
	for _, row := range rows {
		layout |= t.slotOf(gamedata.TypeOf(row))
	}
	return t.withImplied(layout)
}

// withImplied adds and removes what follows from the components that have rows, and from the header.
func (t traits) withImplied(layout Layout) Layout {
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
		layout = t.asModel(layout)
	}
	if layout&(anyModel|LayoutOf(Collectible, QuickBuild)) != 0 {
		layout |= 1 << destroyablePlace(layout)
	}
	if t.trigger {
		layout |= 1 << Trigger
	}
	return layout
}

func (t traits) asModel(layout Layout) Layout {
	if t.onProperty {
		layout = layout&^anyModel | 1<<MutableModel
	}
	physics := LayoutOf(ControllablePhysics, SimplePhysics)
	if t.modelPhysics != 0 {
		return layout&^physics | 1<<t.modelPhysics
	}
	return layout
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

// guess is a layout, or a change to one, with how unlikely it is.
type guess struct {
	layout Layout
	cost   int
}

// Most guesses cost 1. These are for a server that writes as stock does.
const (
	// Stock's destroyable is never empty, so three zero bits are rather a script and a platform.
	costOfSmashable = 3
	// A row whose ID is not known, and likely 0.
	costOfDoubtfulRow = 7
	// What stock never does comes after all that it can, for the sake of its forks.
	costOfNotStock = 16
)

// variants lists the layouts worth trying, the likeliest first. A zone file can make an object smashable, put it on a
// path, add or remove its script, make it a phantom or hide it, in any combination.
func (t traits) variants(rows []int32, stock bool) []Layout {
	var found []guess
	for _, base := range t.unchangedLayouts(rows, stock) {
		changes := zoneChanges(base.layout)
		for combination := range uint(1) << len(changes) {
			variant := base
			for i, change := range changes {
				if combination>>i&1 != 0 {
					variant = guess{variant.layout ^ change.layout, variant.cost + change.cost}
				}
			}
			found = append(found, variant)
		}
	}
	sorting.SortStableFunc(found, func(a, b guess) int { return cmp.Compare(a.cost, b.cost) })
	var layouts []Layout
	for _, variant := range found {
		if len(layouts) < MaxVariants && !slices.Contains(layouts, variant.layout) {
			layouts = append(layouts, variant.layout)
		}
	}
	return layouts
}

// unchangedLayouts is what the servers of a dialect may send when the zone changes nothing.
func (t traits) unchangedLayouts(rows []int32, stock bool) []guess {
	plain, likelyRows := t.ignoringConfig(), withLikelyIDs(rows)
	if !stock { // the original servers, or DarkflameServer's capture branch
		return []guess{
			{t.expectedByClient(rows), 0},
			{plain.expectedByClient(rows), 1},
			{plain.chosenByDarkflame(rows), 1},
			{plain.chosenByDarkflame(likelyRows), 1},
		}
	}
	// Stock never writes the doubtful components empty, so where a packet reads without them, they are not there.
	guesses := []guess{
		{asStock(plain.chosenByDarkflame(likelyRows)), 0},
		{asStock(plain.chosenByDarkflame(rows)), costOfDoubtfulRow},
		{asStock(t.chosenByDarkflame(rows)), costOfNotStock},
	}
	if t.lot == PlayerLOT { // spawned by a command, it is an object like any other
		plain.lot = 0
		guesses = append(guesses, guess{asStock(plain.chosenByDarkflame(likelyRows)), 1})
	}
	return guesses
}

// zoneChanges are the sets of slots that one setting flips.
func zoneChanges(usual Layout) (changes []guess) {
	stock := usual&stockQuirks != 0
	flip := func(flipped Layout, costForStock int) {
		if stock {
			changes = append(changes, guess{flipped, costForStock})
		} else {
			changes = append(changes, guess{flipped, 1})
		}
	}
	addOrRemove := func(slot Slot, costOfAdding int) {
		if usual.Has(slot) {
			flip(1<<slot, costOfNotStock)
		} else {
			flip(1<<slot, costOfAdding)
		}
	}
	if destroyablePlace(usual) == lateDestroyable {
		addOrRemove(lateDestroyable, costOfSmashable)
	}
	// Stock also drops a LOT's platform on a path of another type. No client can read that, so it stays an error.
	if !usual.Has(MovingPlatform) {
		flip(1<<MovingPlatform, 1)
	}
	addOrRemove(Script, 1)
	if phantom := 1<<PhantomPhysics&^usual | 1<<SimplePhysics&usual; phantom != 0 {
		flip(phantom, 1)
	}
	if usual.Has(Render) {
		flip(1<<Render, costOfNotStock)
	}
	if usual&anyModel != 0 && !stock {
		flip(anyModel, costOfNotStock)
	}
	if usual&anyModel != 0 && usual&LayoutOf(ControllablePhysics, SimplePhysics) == 0 {
		flip(1<<SimplePhysics, costOfNotStock)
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
	rows, _ := r.types(header.LOT)
	if dialect.Stock {
		return asStock(traitsOf(header).ignoringConfig().chosenByDarkflame(withLikelyIDs(rows)))
	}
	return traitsOf(header).expectedByClient(rows)
}
