package packet

import (
	"reflect"

	"brickshark/decode/wire"
)

// entry ties a layout to its type.
type entry struct {
	Type
	name   string
	number int // its place in entries
	// renew empties a struct of the layout, or makes one if it is given nil.
	renew func(wire.Layout) wire.Layout
}

const maxLayouts = 128

var (
	entries  []*entry
	byID     [stateBits + 1][wire.ToClient + 1][]*entry
	byGoType = map[reflect.Type]*entry{}
)

func layout[T any, P wire.LayoutOf[T]](id int32, name string) *entry {
	return &entry{Type: Type{ID: id}, name: name, renew: func(used wire.Layout) wire.Layout {
		if used == nil {
			return P(new(T))
		}
		var empty T
		*used.(P) = empty
		return used
	}}
}

// add takes layouts in the order of their IDs.
func add(state State, direction wire.Direction, layouts ...*entry) {
	table := make([]*entry, layouts[len(layouts)-1].ID+1)
	for _, e := range layouts {
		e.State, e.Direction, e.number = state, direction, len(entries)
		entries, table[e.ID], byGoType[reflect.TypeOf(e.renew(nil))] = append(entries, e), e, e
	}
	byID[state][direction] = table
}

func entryFor(t Type) *entry {
	if t.State > stateBits || t.Direction > wire.ToClient {
		return nil
	}
	if table := byID[t.State][t.Direction]; t.ID >= 0 && int(t.ID) < len(table) {
		return table[t.ID]
	}
	return nil
}

// All lists every type of packet.
func All() []Type {
	all := make([]Type, len(entries))
	for i, e := range entries {
		all[i] = e.Type
	}
	return all
}

// TypeOf is the type of a pointer to one of this package's packets.
func TypeOf(body wire.Layout) (Type, bool) {
	if known := byGoType[reflect.TypeOf(body)]; known != nil {
		return known.Type, true
	}
	return Type{}, false
}

func init() {
	add(Handshaking, wire.ToServer,
		layout[SetProtocol](0x00, "set_protocol"),
		layout[LegacyServerListPing](0xFE, "legacy_server_list_ping"),
	)
	add(Handshaking, wire.ToClient,
		layout[LegacyKick](0xFF, "legacy_kick"),
	)
	add(Status, wire.ToServer,
		layout[StatusPingStart](0x00, "ping_start"),
		layout[StatusClientPing](0x01, "ping"),
	)
	add(Status, wire.ToClient,
		layout[StatusServerInfo](0x00, "server_info"),
		layout[StatusPing](0x01, "ping"),
	)
	add(Login, wire.ToServer,
		layout[LoginStart](0x00, "login_start"),
		layout[LoginClientEncryptionBegin](0x01, "encryption_begin"),
	)
	add(Login, wire.ToClient,
		layout[LoginDisconnect](0x00, "disconnect"),
		layout[LoginEncryptionBegin](0x01, "encryption_begin"),
		layout[LoginSuccess](0x02, "success"),
		layout[LoginCompress](0x03, "compress"),
	)
	add(Play, wire.ToServer,
		layout[ClientKeepAlive](0x00, "keep_alive"),
		layout[ClientChat](0x01, "chat"),
		layout[ClientUseEntity](0x02, "use_entity"),
		layout[ClientFlying](0x03, "flying"),
		layout[ClientPosition](0x04, "position"),
		layout[ClientLook](0x05, "look"),
		layout[ClientPositionLook](0x06, "position_look"),
		layout[ClientBlockDig](0x07, "block_dig"),
		layout[ClientBlockPlace](0x08, "block_place"),
		layout[ClientHeldItemSlot](0x09, "held_item_slot"),
		layout[ClientArmAnimation](0x0A, "arm_animation"),
		layout[ClientEntityAction](0x0B, "entity_action"),
		layout[ClientSteerVehicle](0x0C, "steer_vehicle"),
		layout[ClientCloseWindow](0x0D, "close_window"),
		layout[ClientWindowClick](0x0E, "window_click"),
		layout[ClientTransaction](0x0F, "transaction"),
		layout[ClientSetCreativeSlot](0x10, "set_creative_slot"),
		layout[ClientEnchantItem](0x11, "enchant_item"),
		layout[ClientUpdateSign](0x12, "update_sign"),
		layout[ClientAbilities](0x13, "abilities"),
		layout[ClientTabComplete](0x14, "tab_complete"),
		layout[ClientSettings](0x15, "settings"),
		layout[ClientClientCommand](0x16, "client_command"),
		layout[ClientCustomPayload](0x17, "custom_payload"),
		layout[ClientSpectate](0x18, "spectate"),
		layout[ClientResourcePackReceive](0x19, "resource_pack_receive"),
	)
	add(Play, wire.ToClient,
		layout[KeepAlive](0x00, "keep_alive"),
		layout[PlayLogin](0x01, "login"),
		layout[Chat](0x02, "chat"),
		layout[UpdateTime](0x03, "update_time"),
		layout[EntityEquipment](0x04, "entity_equipment"),
		layout[SpawnPosition](0x05, "spawn_position"),
		layout[UpdateHealth](0x06, "update_health"),
		layout[Respawn](0x07, "respawn"),
		layout[Position](0x08, "position"),
		layout[HeldItemSlot](0x09, "held_item_slot"),
		layout[Bed](0x0A, "bed"),
		layout[Animation](0x0B, "animation"),
		layout[NamedEntitySpawn](0x0C, "named_entity_spawn"),
		layout[Collect](0x0D, "collect"),
		layout[SpawnEntity](0x0E, "spawn_entity"),
		layout[SpawnEntityLiving](0x0F, "spawn_entity_living"),
		layout[SpawnEntityPainting](0x10, "spawn_entity_painting"),
		layout[SpawnEntityExperienceOrb](0x11, "spawn_entity_experience_orb"),
		layout[EntityVelocity](0x12, "entity_velocity"),
		layout[EntityDestroy](0x13, "entity_destroy"),
		layout[Entity](0x14, "entity"),
		layout[RelEntityMove](0x15, "rel_entity_move"),
		layout[EntityLook](0x16, "entity_look"),
		layout[EntityMoveLook](0x17, "entity_move_look"),
		layout[EntityTeleport](0x18, "entity_teleport"),
		layout[EntityHeadRotation](0x19, "entity_head_rotation"),
		layout[EntityStatus](0x1A, "entity_status"),
		layout[AttachEntity](0x1B, "attach_entity"),
		layout[EntityMetadata](0x1C, "entity_metadata"),
		layout[EntityEffect](0x1D, "entity_effect"),
		layout[RemoveEntityEffect](0x1E, "remove_entity_effect"),
		layout[Experience](0x1F, "experience"),
		layout[UpdateAttributes](0x20, "update_attributes"),
		layout[MapChunk](0x21, "map_chunk"),
		layout[MultiBlockChange](0x22, "multi_block_change"),
		layout[BlockChange](0x23, "block_change"),
		layout[BlockAction](0x24, "block_action"),
		layout[BlockBreakAnimation](0x25, "block_break_animation"),
		layout[MapChunkBulk](0x26, "map_chunk_bulk"),
		layout[Explosion](0x27, "explosion"),
		layout[WorldEvent](0x28, "world_event"),
		layout[NamedSoundEffect](0x29, "named_sound_effect"),
		layout[WorldParticles](0x2A, "world_particles"),
		layout[GameStateChange](0x2B, "game_state_change"),
		layout[SpawnEntityWeather](0x2C, "spawn_entity_weather"),
		layout[OpenWindow](0x2D, "open_window"),
		layout[CloseWindow](0x2E, "close_window"),
		layout[SetSlot](0x2F, "set_slot"),
		layout[WindowItems](0x30, "window_items"),
		layout[CraftProgressBar](0x31, "craft_progress_bar"),
		layout[Transaction](0x32, "transaction"),
		layout[UpdateSign](0x33, "update_sign"),
		layout[Map](0x34, "map"),
		layout[TileEntityData](0x35, "tile_entity_data"),
		layout[OpenSignEntity](0x36, "open_sign_entity"),
		layout[Statistics](0x37, "statistics"),
		layout[PlayerInfo](0x38, "player_info"),
		layout[Abilities](0x39, "abilities"),
		layout[TabComplete](0x3A, "tab_complete"),
		layout[ScoreboardObjective](0x3B, "scoreboard_objective"),
		layout[ScoreboardScore](0x3C, "scoreboard_score"),
		layout[ScoreboardDisplayObjective](0x3D, "scoreboard_display_objective"),
		layout[ScoreboardTeam](0x3E, "scoreboard_team"),
		layout[CustomPayload](0x3F, "custom_payload"),
		layout[KickDisconnect](0x40, "kick_disconnect"),
		layout[Difficulty](0x41, "difficulty"),
		layout[CombatEvent](0x42, "combat_event"),
		layout[Camera](0x43, "camera"),
		layout[WorldBorder](0x44, "world_border"),
		layout[Title](0x45, "title"),
		layout[SetCompression](0x46, "set_compression"),
		layout[PlayerlistHeader](0x47, "playerlist_header"),
		layout[ResourcePackSend](0x48, "resource_pack_send"),
		layout[UpdateEntityNBT](0x49, "update_entity_nbt"),
	)
	add(File, wire.ToServer,
		layout[ClientErplUnknown](0x00, "erpl_unknown"),
	)
	add(File, wire.ToClient,
		layout[ErplUnknown](0x00, "erpl_unknown"),
		layout[ErplPlayer](0x01, "erpl_player"),
		layout[ErplUnlisted](0x02, "erpl_unlisted"),
	)
}
