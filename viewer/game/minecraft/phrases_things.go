package minecraft

import (
	"cmp"
	"fmt"
	"math/bits"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/page/display"
)

func (f phrase) ofBlocks(body wire.Layout) string {
	switch p := body.(type) {
	case *packet.BlockChange:
		return blockName(int(p.Type)) + " at " + locationText(p.Location)
	case *packet.MultiBlockChange:
		blocks := listText(len(p.Records), func(i int) string { return blockName(int(p.Records[i].BlockID)) })
		return parts(fmt.Sprintf("column %d, %d", p.ChunkX, p.ChunkZ), blocks)
	case *packet.BlockAction:
		return blockName(int(p.BlockID)<<4) + " at " + locationText(p.Location)
	case *packet.BlockBreakAnimation:
		stage := cmp.Or(when(p.DestroyStage >= 0 && p.DestroyStage <= 9, fmt.Sprintf("stage %d of 9", p.DestroyStage)), "cracks gone")
		return parts(stage+" at "+locationText(p.Location), f.nameOf(int64(p.EntityID)))
	case *packet.ClientBlockDig:
		const lastOnABlock = 2
		return f.word("status") + when(p.Status <= lastOnABlock, " at "+locationText(p.Location))
	case *packet.ClientBlockPlace:
		if p.Direction == -1 {
			return "uses " + itemText(&p.HeldItem)
		}
		return fmt.Sprintf("%s on %s, face %s", itemText(&p.HeldItem), locationText(p.Location), f.word("direction"))
	case *packet.MapChunk:
		return parts(fmt.Sprintf("column %d, %d", p.X, p.Z), cmp.Or(when(p.Unloads(), "unloaded"), counted(bits.OnesCount16(p.BitMap), "section")))
	case *packet.MapChunkBulk:
		return counted(len(p.Meta), "column")
	case *packet.Part:
		return fmt.Sprintf("part %d of %d of a packet too large for one record", p.Index+1, p.Count)
	case *packet.SpawnPosition:
		return locationText(p.Location)
	case *packet.Explosion:
		return parts("at "+placeText(float64(p.X), float64(p.Y), float64(p.Z)), counted(len(p.AffectedBlockOffsets), "block"))
	case *packet.WorldEvent:
		const blockBreaks = 2001
		block := when(p.EffectID == blockBreaks, blockName(int(p.Data&0xFFF<<4|p.Data>>12&15)))
		return parts(f.word("effectId")+" at "+locationText(p.Location), block)
	case *packet.NamedSoundEffect:
		return p.SoundName.Value + " at " + placeText(float64(p.X)/8, float64(p.Y)/8, float64(p.Z)/8)
	case *packet.WorldParticles:
		return f.word("particleId") + " at " + placeText(float64(p.X), float64(p.Y), float64(p.Z))
	case *packet.UpdateTime:
		// A day has 24000 ticks, and begins at six.
		ticks := (max(p.Time%24000, -(p.Time%24000)) + 6000) % 24000
		return parts(fmt.Sprintf("%02d:%02d in the game", ticks/1000, ticks%1000*60/1000), when(p.Time < 0, "the sun stands still"))
	case *packet.GameStateChange:
		return f.word("reason") + " " + display.Rounded(float64(p.GameMode), 2)
	}
	return ""
}

func counted(count int, noun string) string {
	return fmt.Sprint(count, " ", noun, when(count != 1, "s"))
}

func slotText(window, slot int) string {
	switch {
	case window == -1:
		return "cursor"
	case window != 0:
		return fmt.Sprintf("window %d, slot %d", window, slot)
	case slot >= firstHotbar && slot < inventorySlots:
		return fmt.Sprint("hotbar ", slot-firstHotbar+1)
	case slot >= helmetSlot && slot < firstStorage:
		return [...]string{"head", "chest", "legs", "feet"}[slot-helmetSlot]
	}
	return fmt.Sprint("slot ", slot)
}

func (f phrase) ofItems(body wire.Layout) string {
	switch p := body.(type) {
	case *packet.SetSlot:
		return slotText(int(p.WindowID), int(p.Slot)) + ": " + itemText(&p.Item)
	case *packet.ClientSetCreativeSlot:
		return cmp.Or(when(p.Slot == -1, "drops"), slotText(0, int(p.Slot))+":") + " " + itemText(&p.Item)
	case *packet.ClientWindowClick:
		return parts(f.word("mode")+" on "+slotText(int(p.WindowID), int(p.Slot)), when(p.Item.BlockID > 0, itemText(&p.Item)))
	case *packet.HeldItemSlot:
		return slotText(0, firstHotbar+int(p.Slot))
	case *packet.ClientHeldItemSlot:
		return slotText(0, firstHotbar+int(p.SlotID))
	case *packet.OpenWindow:
		return parts(fmt.Sprint("window ", p.WindowID), p.InventoryType.Value, shown(&p.WindowTitle))
	case *packet.WindowItems:
		var filled []*packet.Slot
		for i := range p.Items {
			if p.Items[i].BlockID > 0 {
				filled = append(filled, &p.Items[i])
			}
		}
		items := listText(len(filled), func(i int) string { return itemText(filled[i]) })
		return cmp.Or(when(p.WindowID == 0, "inventory"), fmt.Sprint("window ", p.WindowID)) + ": " + cmp.Or(items, "empty")
	}
	return ""
}
