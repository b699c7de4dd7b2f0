package playback

import (
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/figures"
)

// Some types of object.
const droppedItem, arrow, fallingBlock, itemFrame, leashKnot, fishingHook = 2, 60, 70, 71, 77, 90

// Some keys of metadata.
const flagsKey, healthKey, skinLayersKey, itemKey = 0, 6, 10, 10

// spawn passes over what the game could not show, such as a mob that it does not have.
func (v *view) spawn(actor *world3d.Actor, p placement) {
	g := &ghost{id: entityID(actor), template: actor.Template, placement: p, stance: actor.StanceAt(v.time)}
	for slot := range g.gear {
		g.gear[slot] = stackOf(world3d.Item{})
	}
	changes := v.detailsOf(actor).metadata.until(v.time)
	x, y, z := p.position[0], p.position[1], p.position[2]
	switch family, kind, _ := registry.Split(actor.Template); {
	case actor.Player != nil || actor.Template == registry.PlayerTemplate:
		const allLayers = 0x7F
		layers := packet.Metadata{{Type: packet.MetadataByte, Key: skinLayersKey, Int: allLayers}}
		g.template, g.profile = registry.PlayerTemplate, v.uuidOf(actor)
		v.list(g.profile, v.x.ActorName(actor))
		v.send(&packet.NamedEntitySpawn{
			EntityID: g.id, PlayerUUID: g.profile, X: x, Y: y, Z: z, Yaw: p.yaw, Pitch: p.pitch,
			Metadata: metadataOf(actor, g.stance, layers, changes),
		})
	case family == registry.Mobs && isSpawnable(kind):
		v.send(&packet.SpawnEntityLiving{
			EntityID: g.id, Type: uint8(kind), X: x, Y: y, Z: z, Yaw: p.yaw, Pitch: p.pitch, HeadPitch: p.head,
			Metadata: metadataOf(actor, g.stance, nil, changes),
		})
	case actor.Template == registry.OrbTemplate:
		g.falls = true
		v.send(&packet.SpawnEntityExperienceOrb{EntityID: g.id, X: x, Y: y, Z: z, Count: 1})
	case family == registry.Objects || family == registry.Items || actor.Template == registry.PaintingTemplate:
		if !v.spawnObject(actor, g, changes) {
			return
		}
	default:
		return
	}
	v.ghosts[actor] = g
	if registry.IsLiving(g.template) {
		v.send(&packet.EntityHeadRotation{EntityID: g.id, HeadYaw: p.head})
		v.dress(actor, g)
	}
}

func (v *view) spawnObject(actor *world3d.Actor, g *ghost, changes history[packet.MetadataEntry]) (shown bool) {
	const longestTitle = 13 // the client disconnects at a longer one
	recorded := v.detailsOf(actor)
	if painting := recorded.painting; painting != nil && len(painting.Title.Value) <= longestTitle {
		g.hangs = true
		v.send(&packet.SpawnEntityPainting{EntityID: g.id, Title: painting.Title, Location: painting.Location, Direction: painting.Direction})
		return true
	}
	family, kind, _ := registry.Split(actor.Template)
	object := packet.SpawnEntity{EntityID: g.id, Type: int8(kind), X: g.position[0], Y: g.position[1], Z: g.position[2], Yaw: g.yaw, Pitch: g.pitch}
	var defaults packet.Metadata
	switch form := actor.FormAt(v.time); {
	case family == registry.Others:
		return false
	case form.Body == figures.Object(fallingBlock):
		object.Type, object.ObjectData = fallingBlock, form.Gear[world3d.InHand].ID|form.Gear[world3d.InHand].Variant<<12
	case form.Body == figures.Object(droppedItem):
		if form.Gear[world3d.InHand].ID == 0 { // the game would show stone
			return false
		}
		object.Type = droppedItem
		defaults = packet.Metadata{{Type: packet.MetadataSlot, Key: itemKey, Item: stackOf(form.Gear[world3d.InHand])}}
	}
	g.hangs = object.Type == itemFrame || object.Type == leashKnot
	g.falls = !g.hangs
	if original := recorded.object; original != nil {
		object.ObjectData = v.objectData(original)
		if g.hangs {
			object.X, object.Y, object.Z = original.X, original.Y, original.Z
		}
	}
	v.send(&object)
	v.send(&packet.EntityMetadata{EntityID: g.id, Metadata: metadataOf(actor, g.stance, defaults, changes)})
	return true
}

// objectData replaces the recorded entity IDs in it.
func (v *view) objectData(original *packet.SpawnEntity) int32 {
	switch original.Type {
	case arrow:
		return 0
	case fishingHook: // it is drawn only with its angler
		if angler := v.reading.Find(v.world.ID, int64(original.ObjectData)); angler != nil {
			return entityID(angler)
		}
		return 0
	}
	return original.ObjectData
}

// isSpawnable leaves out the two kinds that are only the ancestors of others.
func isSpawnable(mob int) bool {
	const firstMob = 50
	return mob >= firstMob && registry.Mob(mob) != ""
}

var stanceFlags = map[world3d.Stance]int32{
	world3d.Burning: 0x01, world3d.Sneaking: 0x02, world3d.Sprinting: 0x08, world3d.Using: 0x10, world3d.Invisible: 0x20,
}

// metadataOf is the last of each key. It always has the flags, since the client fails on a spawn without metadata. They
// come from the scene, which also knows what a player's own client said. So does a player's death.
func metadataOf(actor *world3d.Actor, stance world3d.Stance, defaults packet.Metadata, changes history[packet.MetadataEntry]) packet.Metadata {
	metadata := packet.Metadata{{Type: packet.MetadataByte, Key: flagsKey}}
	for flag, bit := range stanceFlags {
		if stance&flag != 0 {
			metadata[0].Int |= bit
		}
	}
	add := func(entry packet.MetadataEntry) {
		if metadata.Get(entry.Key) == nil && (actor.Player == nil || entry.Key != healthKey) {
			metadata = append(metadata, entry)
		}
	}
	for _, change := range slices.Backward(changes) {
		add(change.value)
	}
	for _, entry := range defaults {
		add(entry)
	}
	return metadata
}

func stackOf(item world3d.Item) packet.Slot {
	if item.ID <= 0 {
		return packet.Slot{BlockID: packet.NoItem}
	}
	return packet.Slot{BlockID: int16(item.ID), ItemCount: 1, ItemDamage: int16(item.Variant)}
}
