// Package figures has the bodies of Minecraft's players, mobs and things. They are boxes of our own design, at the sizes
// of the game.
package figures

// The Body of a world3d.Form is one of these, or comes from Mob or Object.
const (
	Player int32 = 1 + iota
	Orb
	Painting
	Lightning

	firstMob    = 256
	firstObject = 512
)

// Mob is the Body for a type of spawn_entity_living. A form's Variant is a sheep's byte of wool (colour, and 16 if it is
// shorn) or the size of a slime or magma cube.
func Mob(kind uint8) int32 { return firstMob + int32(kind) }

// Object is the Body for a type of spawn_entity. A dropped item and a falling block have theirs InHand, with the damage
// as the item's Variant.
func Object(kind uint8) int32 { return firstObject + int32(kind) }
