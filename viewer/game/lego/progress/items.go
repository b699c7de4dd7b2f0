package progress

import (
	"fmt"
	"maps"
	"slices"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/progress"
)

// The inventories with rules of their own.
const (
	modelsInBuildMode = 3
	buyback           = 11
	donation          = 13
	proxies           = 15
	sameInventory     = 16 // as a move's destination
)

// A brick-built model that is picked up passes through modelsInBuildMode, and only its arrival is announced.
const pickedUpModelLOT = 6662

var inventoryNames = []string{
	"Items", "Vault items", "Bricks", "Models in build mode", "Temporary items", "Models", "Temporary models", "Behaviors",
	"Property deeds", "Bricks in build mode", "Vendor", "Buyback", "Mission items", "Donation", "Vault models", "Proxy items",
}

func inventoryName(inventory int32) string {
	if inventory < 0 || int(inventory) >= len(inventoryNames) {
		return fmt.Sprint("Inventory ", inventory)
	}
	return inventoryNames[inventory]
}

// isSaved is false for the inventories that a change of world empties.
func isSaved(inventory int32) bool {
	return inventory != modelsInBuildMode && inventory != buyback && inventory != proxies
}

func (m moment) stack(id int64) (_ stack, found bool) {
	f, found := m.stacks[id].latest()
	return f.value, found && !f.value.isGone()
}

func (m moment) changeStack(id int64, s stack) { m.stacks[id] = derived(m.stay, m.stacks[id], m.i, s) }

// addItem ignores the message's total, which stock gives as it was before for an old stack, and after for a new one.
func (m moment) addItem(message *gamemsg.AddItemToInventoryClientSync) {
	count, inventory := int64(message.Count.Value), int32(message.Inventory.Value)
	if message.LOT == pickedUpModelLOT && inventory == modelsInBuildMode {
		return
	}
	s, found := m.stack(message.ItemID)
	if !found {
		s = stack{lot: message.LOT, inventory: inventory, slot: int32(message.Slot)}
		// Otherwise this may top up a stack that the capture has not shown.
		if m.isWhole(m.i + 1) {
			s.count = known(0)
		}
	}
	s.count = s.count.plus(count)
	m.changeStack(message.ItemID, s)
	m.noteItems(source(message.Source.Value), s, count)
}

func (m moment) removeItem(message *gamemsg.RemoveItemFromInventory) {
	id, count := message.ItemID.Value, int64(message.StackCount.Value)
	s, found := m.stack(id)
	if !found {
		m.noteItems(source(message.Source.Value), stack{lot: message.LOT.Value}, -count)
		return
	}
	last, _ := m.stacks[id].latest()
	if isUnsure := !s.count.known || isOutdated(m.stay, last, m.i+1); isUnsure && message.StackRemaining.Set {
		s.count = known(int64(message.StackRemaining.Value))
	} else {
		s.count = s.count.plus(-count)
	}
	m.changeStack(id, s)
	m.noteItems(source(message.Source.Value), s, -count)
}

func (m moment) deleteItem(message *gamemsg.RemoveItemFromInventory) {
	id, count := message.ItemID.Value, int64(message.StackCount.Value)
	s, found := m.stack(id)
	switch {
	case found:
		if s.count.known {
			count = min(count, s.count.number)
		}
		s.count = s.count.plus(-count)
		m.changeStack(id, s)
	case m.isWhole(m.i + 1):
		return
	default:
		s.lot = message.LOT.Value
	}
	m.newDeal(cause{kind: progress.Deleted, lost: "deleted"}).add(s.lot, -count)
}

// moveItem swaps with a stack that is in the way. Equal items do not merge.
func (m moment) moveItem(message *gamemsg.MoveItemInInventory) {
	s, found := m.stack(message.ItemID)
	if !found {
		return
	}
	from := s.inventory
	if message.Destination.Value != sameInventory {
		s.inventory = message.Destination.Value
	}
	for id := range m.stacks {
		if other, found := m.stack(id); found && id != message.ItemID && other.inventory == s.inventory && other.slot == message.Slot {
			other.slot = s.slot
			m.changeStack(id, other)
		}
	}
	s.slot = message.Slot
	m.changeStack(message.ItemID, s)
	if s.inventory != from {
		m.tell(progress.Moved, fmt.Sprintf("moved %s to %s", m.itemName(s.lot), inventoryName(s.inventory)))
	}
}

func (m moment) donate() {
	var gift *deal
	for _, id := range slices.Sorted(maps.Keys(m.stacks)) {
		s, found := m.stack(id)
		if !found || s.inventory != donation {
			continue
		}
		if gift == nil {
			gift = m.newDeal(cause{kind: progress.Used, lost: "donated"})
		}
		gift.add(s.lot, -s.count.number)
		s.count = known(0)
		m.changeStack(id, s)
	}
}

// wear takes the whole of what is equipped.
func (m moment) wear(items []replica.EquippedItem) {
	isOn := map[int64]bool{}
	for _, item := range items {
		isOn[item.ID] = true
		m.worn[item.ID] = restated(m.stay, m.worn[item.ID], m.i, wearing{item.LOT, true})
	}
	for id, h := range m.worn {
		last, _ := h.latest()
		if isOn[id] || !last.value.on {
			continue
		}
		m.worn[id] = h.with(m.i, wearing{last.value.lot, false})
		// The extra pieces of an item go unannounced when it is taken off.
		if s, found := m.stack(id); found && s.inventory == proxies {
			s.count = known(0)
			m.changeStack(id, s)
		}
	}
	m.wornLists = restated(m.stay, m.wornLists, m.i, struct{}{})
}

// itemName also takes the -1 of a removal that does not say.
func (b *Books) itemName(lot int32) string {
	if lot < 0 {
		return "of an unknown item"
	}
	return b.x.TemplateName(lot)
}
