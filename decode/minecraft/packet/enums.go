package packet

import (
	"strings"

	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
)

// label names the integer that was just described, for the numbers that package registry knows. JSON keeps the number.
func label(c *wire.Codec, nameOf func(number int) string) {
	if c.Detailing() {
		number, _ := c.Last().Value.(int64)
		c.Last().Label = nameOf(int(number))
	}
}

func blockName(id int) string { return registry.Block(id, 0) }

func blockStateName(state int) string { return registry.Block(state>>4, state&15) }

func itemNameOf(id int) string { return registry.Item(id, 0) }

// counting names the values from first up. A dash leaves a value out.
func counting(first int64, names string) wire.Names {
	enum := wire.Names{}
	for i, name := range strings.Fields(names) {
		if name != "-" {
			enum[first+int64(i)] = name
		}
	}
	return enum
}

var (
	nextStates          = counting(1, "status login")
	chatModes           = counting(0, "shown commands_only hidden")
	chatPositions       = counting(0, "chat system action_bar")
	resourcePackResults = counting(0, "loaded declined failed accepted")
	dimensions          = counting(-1, "nether overworld end")
	difficulties        = counting(0, "peaceful easy normal hard")
	gameModes           = counting(0, `survival creative adventure spectator - - - -
		hardcore_survival hardcore_creative hardcore_adventure hardcore_spectator`)
	gameStates = counting(0, `no_respawn_block_available start_raining stop_raining change_game_mode win_game demo_event
		play_arrow_hit_sound rain_level_change thunder_level_change - guardian_elder_effect`)

	combatEvents   = counting(0, "enter_combat end_combat entity_dead")
	mouseActions   = counting(0, "interact attack interact_at")
	digStatuses    = counting(0, "start_digging cancel_digging finish_digging drop_stack drop_item release_item")
	faces          = counting(-1, "none down up north south west east")
	clientCommands = counting(0, "perform_respawn request_stats open_inventory_achievement")
	clickModes     = counting(0, "click shift_click number_key middle_click drop drag double_click")
	entityActions  = counting(0, `start_sneaking stop_sneaking stop_sleeping start_sprinting stop_sprinting
		start_riding_jump open_inventory`)

	paintingDirections = counting(0, "south west north east")
	equipmentSlots     = counting(0, "hand feet legs chest head")
	animations         = counting(0, "swing_arm hurt leave_bed eat critical_hit magic_critical_hit")
	modifierOperations = counting(0, "add multiply_base multiply_total")
	entityStatuses     = counting(1, `spawner_reset hurt dead golem_attack - taming_failed tamed wolf_shake finished_using_item
		graze_or_ignite golem_offers_flower villager_in_love villager_angry villager_happy witch_magic zombie_curing
		firework_burst in_love squid_reset spawn_particles guardian_sound reduced_debug_on reduced_debug_off`)

	tileEntities  = counting(1, "spawner command_block beacon skull flower_pot banner")
	borderActions = counting(0, "set_size lerp_size set_center initialize set_warning_time set_warning_blocks")
	worldEvents   = wire.Names{
		1000: "click", 1001: "click_failed", 1002: "bow", 1003: "door", 1004: "fizz", 1005: "record", 1007: "ghast_charge",
		1008: "ghast_fireball", 1009: "blaze_fireball", 1010: "zombie_hits_wood", 1011: "zombie_hits_metal",
		1012: "zombie_breaks_door", 1013: "wither_spawn", 1014: "wither_shoot", 1015: "bat_takeoff", 1016: "zombie_infect",
		1017: "zombie_cured", 1018: "dragon_death", 1020: "anvil_break", 1021: "anvil_use", 1022: "anvil_land",
		2000: "smoke", 2001: "block_break", 2002: "splash_potion", 2003: "eye_of_ender", 2004: "spawner_flames",
		2005: "bone_meal",
	}

	titleActions        = counting(0, "set_title set_subtitle set_times hide reset")
	playerInfoActions   = counting(0, "add_player update_game_mode update_latency update_display_name remove_player")
	scoreboardActions   = counting(0, "create remove update add_players remove_players")
	scoreActions        = counting(0, "set remove")
	scoreboardPositions = counting(0, "list sidebar below_name")
	colors              = counting(-1, `none black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue
		green aqua red light_purple yellow white`)
)
