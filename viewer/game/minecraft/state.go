package minecraft

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// The groups of an object's state, beside game.Claimed.
const (
	entityGroup     = "Entity"
	playerGroup     = "Player"
	metadataGroup   = "Metadata"
	equipmentGroup  = "Equipment"
	attributesGroup = "Attributes"
	effectsGroup    = "Effects"
)

var _ game.ObjectMerger = (*Reading)(nil)

// Merge knows no entity, so it gives only what tells one key of a packet from another.
func (Game) Merge(record *bundle.Record, _ *wire.Description, state game.State) {
	var d packet.Decoder
	p, status := d.Decode(record.Data)
	if status != wire.Exact {
		return
	}
	to := merger{state: state}
	switch p := p.Body.(type) {
	case *packet.EntityEquipment:
		to.set(equipmentGroup, fmt.Sprint(p.Slot), itemText(&p.Item))
	case *packet.SetSlot:
		to.set(equipmentGroup, fmt.Sprint(p.WindowID, ":", p.Slot), itemText(&p.Item))
	case *packet.ClientSetCreativeSlot:
		to.set(equipmentGroup, fmt.Sprint(p.Slot), itemText(&p.Item))
	case *packet.WindowItems:
		to.set(equipmentGroup, fmt.Sprint(p.WindowID), int64(len(p.Items)))
	default:
		to.mergeValues(p)
	}
}

// MergeInto also gives what only the scene knows: where the moves add up to, and what an inventory puts in the hand.
func (r *Reading) MergeInto(actor *world3d.Actor, record *bundle.Record, description *wire.Description, state game.State) {
	p, status := r.packets.Decode(record.Data)
	if status != wire.Exact {
		return
	}
	e := r.entities[actor.Number]
	to := merger{state, e.spawnedAs}
	to.mergeValues(p.Body)
	switch p := p.Body.(type) {
	case *packet.NamedEntitySpawn, *packet.SpawnEntity, *packet.SpawnEntityLiving, *packet.SpawnEntityPainting, *packet.SpawnEntityExperienceOrb:
		to.place(e, record.Time)
		to.gear(e, record.Time)
		state.Made()
	case *packet.RelEntityMove, *packet.EntityMoveLook, *packet.EntityTeleport, *packet.EntityLook, *packet.EntityHeadRotation, *packet.Position:
		to.place(e, record.Time)
	case *packet.EntityEquipment, *packet.SetSlot, *packet.WindowItems, *packet.ClientSetCreativeSlot, *packet.ClientWindowClick,
		*packet.ClientBlockPlace, *packet.HeldItemSlot, *packet.ClientHeldItemSlot:
		to.gear(e, record.Time)
	case *packet.AttachEntity:
		if mount := e.MountAt(record.Time); mount != nil {
			state.Set(entityGroup, "vehicle", &wire.Field{Value: mount.ID, Kind: wire.ObjectID})
		} else {
			state.Forget(entityGroup, "vehicle")
		}
	case *packet.PlayLogin, *packet.Respawn:
		if uuid, known := r.UUIDOf(actor.Player); known {
			state.Set(playerGroup, "uuid", &wire.Field{Value: uuid.String(), Kind: wire.UUID})
		}
		if mode := cmp.Or(description.Root.Child("gameMode"), description.Root.Child("gamemode")); mode != nil {
			state.Set(playerGroup, "gameMode", mode)
		}
	case *packet.ErplPlayer:
		state.Set(playerGroup, "uuid", description.Root.Child("uuid"))
		to.set(playerGroup, "health", p.Health)
		to.set(entityGroup, "position", wire.Vec3{float32(p.X), float32(p.Y), float32(p.Z)})
	case *packet.ClientPosition:
		to.claim(p.X, p.Y, p.Z, p.OnGround)
	case *packet.ClientPositionLook:
		to.claim(p.X, p.Y, p.Z, p.OnGround)
	}
}

type merger struct {
	state    game.State
	template int32
}

func (to merger) set(group, name string, value any) {
	to.state.Set(group, name, &wire.Field{Value: value})
}

// mergeValues takes what a packet says outright.
func (to merger) mergeValues(body wire.Layout) {
	switch p := body.(type) {
	case *packet.NamedEntitySpawn:
		to.state.Set(playerGroup, "uuid", &wire.Field{Value: p.PlayerUUID.String(), Kind: wire.UUID})
		to.mergeMetadata(p.Metadata)
	case *packet.SpawnEntityLiving:
		to.mergeMetadata(p.Metadata)
	case *packet.EntityMetadata:
		to.mergeMetadata(p.Metadata)
	case *packet.SpawnEntityExperienceOrb:
		to.set(entityGroup, "experience", int64(p.Count))
	case *packet.UpdateAttributes:
		for i := range p.Properties {
			to.set(attributesGroup, strings.TrimPrefix(p.Properties[i].Key.Value, "generic."), total(&p.Properties[i]))
		}
	case *packet.EntityEffect:
		to.set(effectsGroup, effectName(p.EffectID), fmt.Sprintf("level %d, for %g s", int(p.Amplifier)+1, float64(p.Duration)/20))
	case *packet.RemoveEntityEffect:
		to.state.Forget(effectsGroup, effectName(p.EffectID))
	case *packet.UpdateHealth:
		to.set(playerGroup, "health", float64(p.Health))
		to.set(playerGroup, "food", int64(p.Food))
		to.set(playerGroup, "saturation", float64(p.FoodSaturation))
	case *packet.Experience:
		to.set(playerGroup, "level", int64(p.Level))
		to.set(playerGroup, "experience", int64(p.TotalExperience))
	case *packet.GameStateChange:
		if modes := []string{"survival", "creative", "adventure", "spectator"}; p.Reason == changeOfGameMode && p.GameMode >= 0 && p.GameMode < 4 {
			to.set(playerGroup, "gameMode", fmt.Sprintf("%s (%d)", modes[int(p.GameMode)], int(p.GameMode)))
		}
	case *packet.ClientEntityAction:
		if which, starts := ownAction(p.ActionID); which == world3d.Sneaking {
			to.set(game.Claimed, "sneaking", starts)
		} else if which == world3d.Sprinting {
			to.set(game.Claimed, "sprinting", starts)
		}
	case *packet.ClientHeldItemSlot:
		to.set(game.Claimed, "hotbarSlot", int64(p.SlotID))
	case *packet.ClientLook:
		to.look(p.Yaw, p.Pitch)
	case *packet.ClientPositionLook:
		to.look(p.Yaw, p.Pitch)
	}
}

func effectName(id int8) string { return cmp.Or(registry.Effect(int(id)), fmt.Sprint("effect ", id)) }

func (to merger) look(yaw, pitch float32) {
	to.set(game.Claimed, "yaw", float64(yaw))
	to.set(game.Claimed, "pitch", float64(pitch))
}

func (to merger) claim(x, y, z float64, onGround bool) {
	if y == ridingHeight {
		return
	}
	to.set(game.Claimed, "position", wire.Vec3{float32(x), float32(y), float32(z)})
	to.set(game.Claimed, "onGround", onGround)
	to.state.Moved(game.Claimed)
	to.state.Forget(entityGroup, "position")
}

// place is the server's word, which the track has only while the player is not speaking for itself.
func (to merger) place(e *entity, time int64) {
	samples := e.Track[:e.Track.Search(time)]
	if len(samples) == 0 || e.walks && samples[len(samples)-1].Time != time || samples[len(samples)-1].Claimed {
		return
	}
	to.set(entityGroup, "position", wire.Vec3(samples[len(samples)-1].Position))
	to.state.Moved(entityGroup)
	if e.walks {
		return
	}
	for _, gaze := range e.GazesBetween(time, time) {
		degrees := func(radians float32) float64 { return 0 - math.Round(float64(radians)*1800/math.Pi)/10 }
		to.set(entityGroup, "headYaw", degrees(gaze.Yaw))
		to.set(entityGroup, "pitch", degrees(gaze.Pitch))
	}
}

func (to merger) gear(e *entity, time int64) {
	if e.spawnedAs != 0 && !e.isLiving() {
		return
	}
	gear := e.FormAt(time).Gear
	for slot, name := range []string{"hand", "feet", "legs", "chest", "head"} {
		if item := gear[slot]; item.ID == 0 {
			to.state.Forget(equipmentGroup, name)
		} else {
			to.set(equipmentGroup, name, itemName(int(item.ID), int(item.Variant)))
		}
	}
}

func (to merger) mergeMetadata(metadata packet.Metadata) {
	for i := range metadata {
		eachMeaning(to.template, &metadata[i], func(name string, value any) { to.set(metadataGroup, name, value) })
	}
}

// eachMeaning visits an entry's value under its name, or each of its flags.
func eachMeaning(template int32, entry *packet.MetadataEntry, visit func(name string, value any)) {
	known := meaningOf(template, entry)
	for bit, name := range known.bits {
		if name != "" {
			visit(name, entry.Int&(1<<bit) != 0)
		}
	}
	if known.bits != nil {
		return
	}
	var value any = int64(entry.Int)
	switch entry.Type {
	case packet.MetadataFloat:
		value = float64(entry.Float)
	case packet.MetadataString:
		value = entry.Text.Value
	case packet.MetadataSlot:
		value = itemText(&entry.Item)
	case packet.MetadataPosition:
		value = locationText(entry.Position)
	case packet.MetadataRotation:
		value = entry.Rotation
	}
	visit(cmp.Or(known.name, fmt.Sprint("key", entry.Key)), value)
}
