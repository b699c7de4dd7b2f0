package figures

import (
	"brickshark/world3d"
	"brickshark/world3d/body"
	"brickshark/world3d/minecraft/blocks"
)

// The colours of materials.
const (
	leather, chain, iron, diamond, gold body.Color = 0x96603a, 0x7d858f, 0xd3d8de, 0x54dcd2, 0xf5cb3d
	stone, plainItem                    body.Color = 0x85878a, 0xd9c27a
)

// Items below firstItem are blocks. Armour comes in fives of four pieces from firstArmor on.
const firstItem, firstArmor = 256, 298

var armorMaterials = [...]body.Color{leather, chain, iron, diamond, gold}

// armor fits a person.
var armor = [world3d.SlotCount][]part{
	world3d.OnFeet:  {{leg, 12, -1, 2, 23, 22, 29, coat}},
	world3d.OnLegs:  {{leg, 12, 27, 0, 22, 46, 23, coat}, {trunk, 0, 67, 0, 48, 12, 28, coat}},
	world3d.OnChest: {{trunk, 0, 88, 0, 49, 50, 31, coat}, {arm, 33, 118, 0, 21, 21, 23, coat}},
	world3d.OnHead:  {{head, 0, 169, 0, 48, 13, 46, coat}, {head, 0, 144, -9, 48, 25, 28, coat}},
}

const hand = body.RightArm

// Held things have their grip at the origin, and point ahead.
var (
	grip = point{-32, 78, 0}

	handle  = part{hand, 0, -2, 22, 5, 5, 66, wood}
	sword   = []part{{hand, 0, -2, 0, 5, 5, 24, wood}, {hand, 0, -11, 13, 6, 23, 5, dark}, {hand, 0, -5, 45, 3, 11, 60, coat}}
	pickaxe = []part{handle, {hand, 0, -19, 52, 6, 39, 8, coat}, {hand, 0, -26, 47, 5, 8, 9, coat}, {hand, 0, 19, 47, 5, 8, 9, coat}}
	axe     = []part{handle, {hand, 0, -19, 44, 6, 25, 18, coat}}
	shovel  = []part{handle, {hand, 0, -3, 60, 17, 6, 22, coat}}
	hoe     = []part{handle, {hand, 0, -17, 52, 7, 21, 7, coat}}
	rod     = []part{{hand, 0, -2, 22, 5, 5, 66, coat}}
	bow     = []part{
		{hand, 0, -8, 0, 5, 5, 40, coat}, {hand, 0, -4, 28, 5, 5, 20, coat}, {hand, 0, -4, -28, 5, 5, 20, coat}, {hand, 0, 1, 0, 1, 1, 74, pale},
	}
	heldBlock = []part{{hand, 0, -16, 17, 28, 28, 28, coat}}
	token     = []part{{hand, 0, -10, 17, 7, 22, 22, coat}}
)

// itemLooks has the items that are more than a token of plainItem.
var itemLooks = [...]struct {
	shape *[]part
	color body.Color
	ids   [6]int16
}{
	{&sword, wood, [6]int16{268}}, {&sword, stone, [6]int16{272}}, {&sword, iron, [6]int16{267}}, {&sword, diamond, [6]int16{276}}, {&sword, gold, [6]int16{283}},
	{&shovel, wood, [6]int16{269}}, {&shovel, stone, [6]int16{273}}, {&shovel, iron, [6]int16{256}}, {&shovel, diamond, [6]int16{277}}, {&shovel, gold, [6]int16{284}},
	{&pickaxe, wood, [6]int16{270}}, {&pickaxe, stone, [6]int16{274}}, {&pickaxe, iron, [6]int16{257}}, {&pickaxe, diamond, [6]int16{278}}, {&pickaxe, gold, [6]int16{285}},
	{&axe, wood, [6]int16{271}}, {&axe, stone, [6]int16{275}}, {&axe, iron, [6]int16{258}}, {&axe, diamond, [6]int16{279}}, {&axe, gold, [6]int16{286}},
	{&hoe, wood, [6]int16{290}}, {&hoe, stone, [6]int16{291}}, {&hoe, iron, [6]int16{292}}, {&hoe, diamond, [6]int16{293}}, {&hoe, gold, [6]int16{294}},
	{&bow, wood, [6]int16{261}},
	{&rod, wood, [6]int16{262, 280, 346, 398}},             // arrow, stick and rods
	{&rod, pale, [6]int16{288, 352}},                       // feather and bone
	{&token, diamond, [6]int16{264}},                       // diamond
	{&token, iron, [6]int16{259, 265, 325, 335, 359}},      // flint and steel, ingot, buckets and shears
	{&token, gold, [6]int16{266, 322, 348, 371, 396}},      // ingot, apple, glowstone, nugget and carrot
	{&token, 0x2b2d33, [6]int16{263, 289, 318}},            // coal, gunpowder and flint
	{&token, 0xd4402f, [6]int16{260, 331, 360, 363}},       // apple, redstone, melon and beef
	{&token, 0xe89a9a, [6]int16{319, 365, 411, 423}},       // raw meat
	{&token, leather, [6]int16{320, 334, 364, 366, 367}},   // cooked meat, leather and rotten flesh
	{&token, 0x3fc46a, [6]int16{295, 338, 341, 368, 388}},  // seeds, reeds, slime, pearl and emerald
	{&token, pale, [6]int16{287, 332, 339, 344, 353, 406}}, // string, snowball, paper, egg, sugar and quartz
	{&token, 0x3f76e4, [6]int16{326}},                      // water
	{&token, 0xf07a24, [6]int16{327, 369, 377, 385, 391}},  // lava, blaze, fire and carrot
}

func blockColor(block world3d.Item) body.Color {
	return body.Color(blocks.Palette().Of(uint16(block.ID<<4 | block.Variant&15)).Top.Color)
}

func lookOf(item world3d.Item) ([]part, body.Color) {
	if item.ID < firstItem {
		return heldBlock, blockColor(item)
	}
	if material := int(item.ID-firstArmor) / 4; item.ID >= firstArmor && material < len(armorMaterials) {
		return token, armorMaterials[material]
	}
	for i := range itemLooks {
		for _, id := range itemLooks[i].ids {
			if int32(id) == item.ID {
				return *itemLooks[i].shape, itemLooks[i].color
			}
		}
	}
	return token, plainItem
}

// dress adds what a person holds and wears. Anything that is worn has the shape of armour, be it a pumpkin.
func (b *builder) dress(gear [world3d.SlotCount]world3d.Item) {
	b.gear = true
	for slot, item := range gear {
		if item.ID <= 0 {
			continue
		}
		var parts []part
		parts, b.colors[0] = lookOf(item)
		if world3d.Slot(slot) == world3d.InHand {
			b.origin, b.Holds = grip, true
		} else {
			b.origin, parts = point{}, armor[slot]
		}
		b.add(parts)
	}
}

// loose is an item that lies about, or a block that falls.
func loose(item world3d.Item, falling bool) *body.Body {
	parts, color := lookOf(item)
	b := builder{unit: 0.009, colors: [3]body.Color{color, color}, origin: point{0, 16, -17}}
	b.Gait, b.Height, b.Radius = body.Spinning, 0.25, 0.125
	if falling {
		b.unit, b.origin, parts = 0.0098, point{}, lump.parts[:1]
		b.Gait, b.Height, b.Radius = body.Rigid, 0.98, 0.49
	}
	b.add(parts)
	return &b.Body
}
