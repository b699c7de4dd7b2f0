package minecraft

import (
	"strconv"
	"strings"
	"sync"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/world3d"
)

// meaning is what a key of an entity's metadata stands for.
type meaning struct {
	name string
	of   packet.MetadataType
	bits []string // of flags, from bit 0
}

// Each entry is a key, a letter of typeLetters, a name, and perhaps the names of its bits.
const (
	typeLetters = "bsiftmpr" // in the order of packet.MetadataType; t is text, and m an item

	anyKeys      = "0b:flags:onFire,sneaking,riding,sprinting,usingItem,invisible 1s:air 2t:nameTag 3b:showsNameTag 4b:silent "
	livingKeys   = "6f:health 7i:potionColour 8b:potionIsAmbient 9b:arrowsStuck "
	mobKeys      = "15b:noAI "
	animalKeys   = "12b:age "
	zombieKeys   = "12b:child 13b:villager 14b:converting"
	tameKeys     = "16b:petFlags:sitting,angry,tame 17t:owner "
	vehicleKeys  = "17i:ticksSinceHit 18i:shakeDirection 19f:damageTaken "
	minecartKeys = vehicleKeys + "16b:powered 20i:block 21i:blockOffset 22b:showsBlock 23t:command 24t:commandOutput"
)

var keysOfMobs = map[int]string{
	50: "16b:fuse 17b:charged 18b:ignited", 51: "13b:witherSkeleton", 52: "16b:climbing", 54: zombieKeys, 55: "16b:size",
	56: "16b:attacking", 57: zombieKeys, 58: "16s:carriedBlock 17b:carriedBlockData 18b:screaming", 59: "16b:climbing",
	61: "16b:aflame", 62: "16b:size", 64: "17i:target 18i:leftTarget 19i:rightTarget 20i:invulnerableTicks", 65: "16b:hanging",
	66: "21b:drinking", 68: "16i:guardianFlags:,swimming,elder 17i:target",
	90: animalKeys + "16b:saddled", 91: animalKeys + "16b:wool", 92: animalKeys, 93: animalKeys,
	95: animalKeys + tameKeys + "18f:wolfHealth 19b:begging 20b:collar", 96: animalKeys, 98: animalKeys + tameKeys + "18b:coat",
	99:  "16b:builtByPlayer",
	100: animalKeys + "16i:horseFlags:,tame,saddled,hasChest,bred,eating,rearing,mouthOpen 19b:breed 20i:coat 21t:owner 22i:armour",
	101: animalKeys + "18b:coat", 120: animalKeys + "16i:profession",
}

var keysOfObjects = map[int]string{
	boat: vehicleKeys, droppedItem: "10m:item", minecart: minecartKeys, 51: "8i:crystalHealth", 60: "16b:critical",
	66: "10b:invulnerable", itemFrame: "8m:item 9b:itemRotation", 76: "8m:firework",
	armorStand: "10b:standFlags:small,floats,hasArms,noBasePlate,marker 11r:head 12r:body 13r:leftArm 14r:rightArm 15r:leftLeg 16r:rightLeg",
}

const playerKeys = "10b:skinParts 17f:absorption 18i:score"

var meanings = sync.OnceValue(func() map[int32]*[32]meaning {
	all := map[int32]*[32]meaning{0: parseKeys(anyKeys), registry.PlayerTemplate: parseKeys(anyKeys + livingKeys + playerKeys)}
	for mob := range 256 {
		if registry.Mob(mob) != "" {
			all[registry.MobTemplate(mob)] = parseKeys(anyKeys + livingKeys + mobKeys + keysOfMobs[mob])
		}
	}
	for object, keys := range keysOfObjects {
		if object == armorStand {
			keys = livingKeys + keys
		}
		all[registry.ObjectTemplate(object)] = parseKeys(anyKeys + keys)
	}
	return all
})

func parseKeys(keys string) *[32]meaning {
	var table [32]meaning
	for entry := range strings.FieldsSeq(keys) {
		parts := strings.Split(entry, ":")
		letter := len(parts[0]) - 1
		key, _ := strconv.Atoi(parts[0][:letter])
		table[key] = meaning{name: parts[1], of: packet.MetadataType(strings.IndexByte(typeLetters, parts[0][letter]))}
		if len(parts) > 2 {
			table[key].bits = strings.Split(parts[2], ",")
		}
	}
	return &table
}

// meaningOf takes the template that an entity was spawned as. It has no name for a value of the wrong type.
func meaningOf(template int32, entry *packet.MetadataEntry) meaning {
	table := meanings()[template]
	if table == nil {
		table = meanings()[0]
	}
	if known := table[entry.Key&31]; known.of == entry.Type {
		return known
	}
	return meaning{}
}

// HasMetadata reports whether an actor's kind of entity has a property with the entry's key and type.
func (r *Reading) HasMetadata(actor *world3d.Actor, entry *packet.MetadataEntry) bool {
	return meaningOf(r.entities[actor.Number].spawnedAs, entry).name != ""
}
