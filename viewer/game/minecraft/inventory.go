package minecraft

import (
	"brickshark/decode/minecraft/registry"
	"brickshark/world3d"
)

// Servers tell a client what others wear, but not what it wears itself. That follows from its inventory.

// Places in the player's own window.
const (
	helmetSlot     = 5
	firstStorage   = 9
	firstHotbar    = 36
	inventorySlots = 45
	hotbarSlots    = inventorySlots - firstHotbar
)

type inventory struct {
	slots  [inventorySlots]world3d.Item
	cursor world3d.Item
	held   int // in the hotbar

	window, windowSize int // the latest other one
	shown              [world3d.SlotCount]world3d.Item
}

// itemOf keeps the damage only where it is a variant, so that wear is no change.
func itemOf(id, damage int) world3d.Item {
	if family, number, variant := registry.Split(registry.ItemTemplate(id, damage)); family == registry.Items {
		return world3d.Item{ID: int32(number), Variant: int32(variant)}
	}
	return world3d.Item{}
}

// slot is nil for one that is not the player's. Every other window ends with the player's storage and hotbar.
func (v *inventory) slot(window, number int) *world3d.Item {
	first := 0
	if window != 0 {
		first, number = firstStorage, number-v.windowSize+inventorySlots
	}
	if window != 0 && window != v.window || number < first || number >= inventorySlots {
		return nil
	}
	return &v.slots[number]
}

func (v *inventory) set(window, number int, item world3d.Item) {
	if slot := v.slot(window, number); slot != nil {
		*slot = item
	} else if window == -1 {
		v.cursor = item
	}
}

func (v *inventory) hold(number int) {
	if number >= 0 && number < hotbarSlots {
		v.held = number
	}
}

// click follows left clicks and number keys, whose outcome a server that agrees does not send.
func (v *inventory) click(window, number, mode, button int, clicked world3d.Item) {
	const byMouse, byNumberKey = 0, 2
	slot := v.slot(window, number)
	switch {
	case mode == byMouse && button == 0:
		if slot != nil {
			*slot = v.cursor
		}
		if clicked == v.cursor {
			clicked = world3d.Item{} // the stacks merge
		}
		v.cursor = clicked
	case mode == byNumberKey && slot != nil && button >= 0 && button < hotbarSlots:
		*slot, v.slots[firstHotbar+button] = v.slots[firstHotbar+button], *slot
	}
}

// showGear passes on only what has changed, so that it does not undo what other clients were told meanwhile.
func (m moment) showGear() {
	v := &m.inventory
	for slot := range world3d.SlotCount {
		item := v.slots[firstHotbar+v.held]
		if slot != world3d.InHand {
			item = v.slots[helmetSlot+int(world3d.OnHead-slot)]
		}
		if item != v.shown[slot] {
			v.shown[slot] = item
			m.equip(m.own, slot, item, m.ownWord())
		}
	}
}

func (m moment) equip(e *entity, slot world3d.Slot, item world3d.Item, from witness) {
	if e.isNews(m.time, from, news{what: equipped + topic(slot), number: int64(item.ID)<<32 | int64(item.Variant)}) {
		e.reshape(m.time, func(form *world3d.Form) { form.Gear[slot] = item })
	}
}
