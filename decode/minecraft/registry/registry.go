// Package registry names the numbers in Minecraft 1.8's packets: blocks, items, mobs, objects, effects, enchantments and
// particles. A number without a name gives "". It is not public API and may change.
//
// The names are those of PrismarineJS/minecraft-data (MIT).
package registry

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

// Each line of a section has a number, its name, and the names of its variants from 0 up.
//
//go:embed names.txt
var listing string

var sections = sync.OnceValue(func() map[string]map[int][]string {
	all := map[string]map[int][]string{}
	var section map[int][]string
	for line := range strings.Lines(listing) {
		parts := strings.Split(strings.TrimSpace(line), "|")
		if number, err := strconv.Atoi(parts[0]); err == nil {
			section[number] = parts[1:]
		} else {
			section = map[int][]string{}
			all[strings.Trim(parts[0], "[]")] = section
		}
	}
	return all
})

func name(section string, number int) string {
	if names := sections()[section][number]; names != nil {
		return names[0]
	}
	return ""
}

// variantOf is the damage if that chooses among an item's variants. Otherwise it is wear, and the variant is 0.
func variantOf(id, damage int) (variant int, has bool) {
	names := sections()["items"][id]
	if damage < 0 || damage >= len(names)-1 || names[damage+1] == "" {
		return 0, false
	}
	return damage, true
}

// Item names an item, which may be a block in an inventory.
func Item(id, damage int) string {
	const spawnEgg = 383
	if variant, has := variantOf(id, damage); has {
		return sections()["items"][id][variant+1]
	} else if id == spawnEgg && Mob(damage) != "" {
		return Mob(damage) + " " + name("items", id)
	}
	return name("items", id)
}

// Block names a block in the world, by its ID and its four bits of metadata.
func Block(id, metadata int) string {
	const mostBlocks = 256
	if id >= mostBlocks {
		return ""
	}
	return Item(id, BlockVariant(id, metadata))
}

// BlockVariant is the damage of the item that a block is. It drops the bits that say how the block lies or has grown.
func BlockVariant(id, metadata int) int {
	switch id {
	case 6, 44, 126: // saplings and slabs
		return metadata & 7
	case 17, 18, 161, 162: // wood and leaves
		return metadata & 3
	case 145: // anvil
		return metadata >> 2
	case 155: // quartz, whose pillars lie three ways
		return min(metadata, 2)
	}
	return metadata
}

// Mob names the type in spawn_entity_living.
func Mob(kind int) string { return name("mobs", kind) }

// Object names the type in spawn_entity.
func Object(kind int) string { return name("objects", kind) }

// Effect names a potion's effect.
func Effect(id int) string { return name("effects", id) }

// Enchantment names one in an item's NBT.
func Enchantment(id int) string { return name("enchantments", id) }

// Particle names the particle in world_particles.
func Particle(id int) string { return name("particles", id) }
