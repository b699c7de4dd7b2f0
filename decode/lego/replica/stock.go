package replica

import (
	"slices"

	"brickshark/decode/lego/gamedata"
)

// The game's client gives an object a component for each of its rows in ComponentsRegistry. DarkflameServer has rules
// of its own, in Entity::Initialize, and its main branch ("stock") also has its own way of writing the result.

// zoneControlLOT runs the script of every zone that names no other template for that.
const zoneControlLOT = 2365

var (
	// addedWithoutID is what DarkflameServer adds even for a row whose component_id is 0.
	addedWithoutID = LayoutOf(
		SoundTrigger, RacingSoundTrigger, Script, Skill, MovingPlatform, Switch, DonationVendor, AchievementVendor,
		Bouncer, ScriptedActivity, Exhibit, Model, BBB,
	)
	// neverLookedUp comes only with another component.
	neverLookedUp = LayoutOf(Buff, Possessor, LevelProgression, PlayerForcedMovement, MutableModel)
	// ofEveryPlayer needs no row.
	ofEveryPlayer = LayoutOf(Character, Inventory, Script, Skill, Render)
	// rivals are components of which an object gets only the first that it has a row for.
	rivals = [][]Slot{{SoundTrigger, RacingSoundTrigger}, {Vendor, DonationVendor, AchievementVendor}}
)

// chosenByDarkflame is the components that DarkflameServer gives an object whose zone changes nothing.
func (t traits) chosenByDarkflame(rows []int32) Layout {
	var layout Layout
	for _, row := range rows {
		if row > 0 {
			layout |= t.slotOf(row)
		} else {
			layout |= t.slotOf(-row) & addedWithoutID
		}
	}
	layout &^= neverLookedUp
	for _, group := range rivals {
		if first := slices.IndexFunc(group, layout.Has); first >= 0 {
			layout &^= LayoutOf(group[first+1:]...)
		}
	}
	switch t.lot {
	case PlayerLOT:
		layout |= ofEveryPlayer
	case zoneControlLOT:
		layout = layout&^(1<<Render) | 1<<Script
	}
	layout = t.withImplied(layout)
	if layout&anyModel != 0 {
		layout = layout&^anyModel | LayoutOf(Item, MutableModel)
	}
	return layout
}

// withLikelyIDs takes ID 0 for the rows that often have it in the game's database, if the list does not say.
func withLikelyIDs(rows []int32) []int32 {
	if !slices.Contains(rows, gamedata.IDsUnknown) {
		return rows
	}
	likely := LayoutOf(Character, ShootingGallery, RacingControl, MiniGameControl)
	if slices.Contains(rows, slots[Character].registryType) {
		likely |= 1 << Inventory
	}
	rows = slices.Clone(rows)
	for i, row := range rows {
		if (traits{}).slotOf(row)&likely != 0 {
			rows[i] = -row
		}
	}
	return rows
}

// asStock puts components where stock writes them.
func asStock(layout Layout) Layout {
	if layout.Has(Item) && layout&anyModel != 0 {
		layout ^= LayoutOf(Item, stockModelItem)
	} else if layout.Has(Item) {
		layout ^= LayoutOf(Item, stockItem)
	}
	// Stock ends with one 0 bit, which the client takes for a trigger or a BBB block if it expects one.
	if layout.Has(Trigger) {
		layout &^= 1 << BBB
	} else if !layout.Has(BBB) {
		layout |= 1 << closingBit
	}
	return layout | stockQuirks
}
