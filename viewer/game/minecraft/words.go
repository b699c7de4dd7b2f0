package minecraft

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/viewer/game"
)

var _ game.Classifier = Game{}

// ClassOf gives the game's own numbers for a template.
func (Game) ClassOf(template int32) string {
	switch family, number, variant := registry.Split(template); {
	case family == registry.Mobs:
		return fmt.Sprint("mob ", number)
	case family == registry.Objects:
		return fmt.Sprint("object ", number)
	case family == registry.Items && variant != 0:
		return fmt.Sprintf("item %d:%d", number, variant)
	case family == registry.Items:
		return fmt.Sprint("item ", number)
	}
	return cmp.Or(strings.ToLower(registry.Templates()[template]), "unknown type")
}

func itemName(id, damage int) string {
	return cmp.Or(registry.Item(id, damage), fmt.Sprintf("item %d:%d", id, damage))
}

// blockName takes a block's ID times 16, plus its metadata.
func blockName(state int) string {
	return cmp.Or(registry.Block(state>>4, state&15), fmt.Sprintf("block %d:%d", state>>4, state&15))
}

func itemText(slot *packet.Slot) string {
	if slot.BlockID <= 0 {
		return "nothing"
	}
	text := itemName(int(slot.BlockID), int(slot.ItemDamage))
	if slot.ItemCount != 1 {
		text = fmt.Sprintf("%d × %s", slot.ItemCount, text)
	}
	if name := slot.NBTData.Get("display", "Name"); name != nil {
		text += " " + game.Quote(chat.WithoutFormatting(name.Text.Value))
	}
	if list := slot.NBTData.Get("ench"); list != nil {
		var enchantments []string
		for i := range list.Items {
			if id, level := list.Items[i].Get("id"), list.Items[i].Get("lvl"); id != nil && level != nil {
				name := cmp.Or(registry.Enchantment(int(id.Number)), fmt.Sprintf("enchantment %d, level", id.Number))
				enchantments = append(enchantments, fmt.Sprint(name, " ", level.Number))
			}
		}
		if enchantments != nil {
			text += " (" + strings.Join(enchantments, ", ") + ")"
		}
	}
	return text
}

func locationText(at packet.Location) string { return fmt.Sprintf("%d, %d, %d", at.X, at.Y, at.Z) }
