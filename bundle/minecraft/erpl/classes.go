package erpl

import (
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// classes has the names that the server v1_8_R3 gives the packets of play, by direction and ID.
var classes = map[wire.Direction][]string{
	wire.ToServer: prefixed("PacketPlayIn", `KeepAlive Chat UseEntity Flying Position Look PositionLook BlockDig
		BlockPlace HeldItemSlot ArmAnimation EntityAction SteerVehicle CloseWindow WindowClick Transaction
		SetCreativeSlot EnchantItem UpdateSign Abilities TabComplete Settings ClientCommand CustomPayload
		Spectate ResourcePackStatus`),
	wire.ToClient: prefixed("PacketPlayOut", `KeepAlive Login Chat UpdateTime EntityEquipment SpawnPosition UpdateHealth Respawn
		Position HeldItemSlot Bed Animation NamedEntitySpawn Collect SpawnEntity SpawnEntityLiving
		SpawnEntityPainting SpawnEntityExperienceOrb EntityVelocity EntityDestroy Entity RelEntityMove EntityLook RelEntityMoveLook
		EntityTeleport EntityHeadRotation EntityStatus AttachEntity EntityMetadata EntityEffect RemoveEntityEffect Experience
		UpdateAttributes MapChunk MultiBlockChange BlockChange BlockAction BlockBreakAnimation MapChunkBulk Explosion
		WorldEvent NamedSoundEffect WorldParticles GameStateChange SpawnEntityWeather OpenWindow CloseWindow SetSlot
		WindowItems WindowData Transaction UpdateSign Map TileEntityData OpenSignEditor Statistic
		PlayerInfo Abilities TabComplete ScoreboardObjective ScoreboardScore ScoreboardDisplayObjective ScoreboardTeam CustomPayload
		KickDisconnect ServerDifficulty CombatEvent Camera WorldBorder Title SetCompression PlayerListHeaderFooter
		ResourcePackSend UpdateEntityNBT`),
}

func prefixed(prefix, names string) (all []string) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, prefix+name)
	}
	return all
}

// idOf takes a class with or without its package and outer class. It is -1 for one that is not known.
func idOf(direction wire.Direction, class string) int {
	return slices.Index(classes[direction], class[strings.LastIndexAny(class, ".$")+1:])
}
