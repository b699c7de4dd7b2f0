package registry

import "sync"

// The game numbers mobs, objects and items each from 1. A template puts them in one range, as a scene needs: a mob's is
// its type, an object's is 1000 more, and an item's is 10000 more than its ID, plus 100000 times its variant.
// Clips store these numbers. 0 is nothing, or not known.
const (
	firstObject = 1000
	firstItem   = 10_000
	perVariant  = 100_000
)

// The templates of entities that have a spawn packet of their own.
const (
	PlayerTemplate int32 = 2000 + iota
	OrbTemplate
	PaintingTemplate
	LightningTemplate
)

// Family is a range of templates.
type Family uint8

// The families.
const (
	Others Family = iota // 0, and the named templates
	Mobs
	Objects
	Items
)

// MobTemplate takes the type in spawn_entity_living.
func MobTemplate(kind int) int32 { return int32(uint8(kind)) }

// ObjectTemplate takes the type in spawn_entity.
func ObjectTemplate(kind int) int32 { return firstObject + int32(uint8(kind)) }

// ItemTemplate is 0 for an empty slot. A tool has one template however worn it is.
func ItemTemplate(id, damage int) int32 {
	if id <= 0 || id >= perVariant-firstItem {
		return 0
	}
	variant, _ := variantOf(id, damage)
	return int32(firstItem + id + variant*perVariant)
}

// Split gives back the game's own numbers.
func Split(template int32) (family Family, number, variant int) {
	switch t := int(template); {
	case t >= firstItem:
		return Items, t%perVariant - firstItem, t / perVariant
	case t <= 0 || template >= PlayerTemplate:
		return Others, t, 0
	case t >= firstObject:
		return Objects, t - firstObject, 0
	default:
		return Mobs, t, 0
	}
}

// IsLiving reports whether an entity has health and a head, and can swing, die and wear things.
func IsLiving(template int32) bool {
	const armorStand = 78
	family, _, _ := Split(template)
	return family == Mobs || template == PlayerTemplate || template == ObjectTemplate(armorStand)
}

// Templates names every template. The caller must not change it.
var Templates = sync.OnceValue(func() map[int32]string {
	names := map[int32]string{PlayerTemplate: "Player", OrbTemplate: "Experience orb", PaintingTemplate: "Painting", LightningTemplate: "Lightning"}
	for kind := range sections()["mobs"] {
		names[MobTemplate(kind)] = Mob(kind)
	}
	for kind := range sections()["objects"] {
		names[ObjectTemplate(kind)] = Object(kind)
	}
	for id, variants := range sections()["items"] {
		for variant := range max(len(variants)-1, 1) {
			if _, has := variantOf(id, variant); has || variant == 0 {
				names[ItemTemplate(id, variant)] = Item(id, variant)
			}
		}
	}
	delete(names, 0)
	return names
})
