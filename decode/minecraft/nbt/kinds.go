package nbt

import (
	"strings"

	"brickshark/decode/wire"
)

// place is where a tag lies, which is all that tells what it holds.
type place struct {
	name    string // of the tag, or of the list that it is in
	parent  string // of the compound around it
	depth   int
	inArray bool
}

func (p place) inside(name string) place {
	return place{name: name, parent: p.name, depth: p.depth + 1}
}

// kinds has the tags that the game gives items, blocks and entities. Those that hold no text are Plain.
var kinds = func() map[string]wire.Kind {
	byName := map[string]wire.Kind{"": wire.Plain}
	for kind, names := range map[wire.Kind]string{
		wire.PlayerName: "author SkullOwner ExtraType Owner Thrower ownerName",
		wire.UUID:       "Id UUID OwnerUUID UUIDMost UUIDLeast",
		wire.Skin:       "Value Signature",
		wire.Command:    "Command",
		wire.Document:   "pages Text1 Text2 Text3 Text4 LastOutput",
		wire.GameText:   "id EntityId Item Pattern AttributeName CanDestroy CanPlaceOn Motive",
		wire.Plain: `x y z tag Count Damage Slot display Name Lore color title generation resolved ench StoredEnchantments lvl
			RepairCost Unbreakable HideFlags AttributeModifiers Amount Operation CustomPotionEffects Amplifier Duration Ambient
			ShowParticles Fireworks Flight Explosion Explosions Flicker Trail Type Colors FadeColors map_is_scaling Decorations
			type rot BlockEntityTag EntityTag Items Lock CustomName CustomNameVisible Base Patterns Color Data SkullType Rot
			Properties textures Levels Primary Secondary SuccessCount TrackOutput CommandStats Delay MinSpawnDelay MaxSpawnDelay
			SpawnCount SpawnRange MaxNearbyEntities RequiredPlayerRange SpawnData SpawnPotentials Weight Pos Motion Rotation
			Health Air Fire OnGround NoAI Silent Equipment Attributes Modifiers Riding`,
	} {
		for _, name := range strings.Fields(names) {
			byName[name] = kind
		}
	}
	return byName
}()

// isKnown reports whether a name is the game's. A plugin or a player in creative mode can make up any other.
func isKnown(name string) bool {
	_, known := kinds[name]
	return known
}

func kindOfName(name string) wire.Kind {
	if isKnown(name) {
		return wire.GameText
	}
	return wire.Typed
}

func (p place) kindOfText(text string) wire.Kind {
	switch kind := kinds[p.name]; {
	case p.name == "Name" && (p.parent == "SkullOwner" || p.parent == "Owner"):
		return wire.PlayerName
	case kind == wire.GameText && !isKnown(p.parent): // a plugin's own "id" can be a player's name
		return wire.Typed
	case kind == wire.Document && !looksLikeJSON(text), kind == wire.GameText && !looksLikeID(text), kind == wire.Plain:
		return wire.Typed
	default:
		return kind
	}
}

// looksLikeJSON tells a signed book's page from one that is still being written.
func looksLikeJSON(text string) bool { return text != "" && strings.IndexByte(`{["`, text[0]) >= 0 }

// looksLikeID is true of "minecraft:stone", "generic.maxHealth" and "CaveSpider", but not of a UUID or a sentence.
func looksLikeID(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '_' && r != ':' && r != '.'
	})
}

// kindOfNumber is for longs and the entries of int arrays, in which plugins keep UUIDs under names of their own.
func (p place) kindOfNumber() wire.Kind {
	switch {
	case kinds[p.name] == wire.UUID:
		return wire.UUID
	case isKnown(p.name):
		return wire.Plain
	}
	return wire.Junk
}
