package phrases

// templates are phrases by a packet's name; sentence.fill says how they read. What a client sends is only asked for
// or claimed, and its phrase says so.
var templates = map[string]string{
	// RakNet's handshake, which only a pcap shows.
	"RAKNET_9":  "asks to open a connection",
	"RAKNET_10": "answers the call",
	"RAKNET_4":  "asks to be let in",
	"RAKNET_5":  "starts the key exchange",
	"RAKNET_6":  "answers the key exchange",
	"RAKNET_15": "gives up the connection",
	"RAKNET_16": "refuses: this address and port are connected already",
	"RAKNET_18": "refuses: the server is full",
	"RAKNET_22": "refuses: the address is banned",
	"RAKNET_23": "refuses: wrong RakNet password",

	// Connecting.
	"VERSION_CONFIRM":     "version {netVersion}, as {serviceType}",
	"LOGIN_REQUEST":       "asks to log in[ as {username}]",
	"LOGIN_RESPONSE":      "{responseCode}[: {errorMessage}]",
	"VALIDATION":          "shows the session key[ of {username}]",
	"TRANSFER_TO_WORLD":   "go to {serverIP}, port {serverPort}",
	"LOAD_STATIC_ZONE":    "load {mapID}",
	"LEVEL_LOAD_COMPLETE": "has loaded {mapID}",
	"CREATE_CHARACTER":    "the save of {name}",
	"MAKE_GM_RESPONSE":    "GM level {newLevel} {success?granted:refused}",

	"PLAYER_LOADED":                   "reports having loaded",
	"PLAYER_READY":                    "is ready",
	"SERVER_DONE_LOADING_ALL_OBJECTS": "has been sent all objects",
	"READY_FOR_UPDATES":               "is ready for updates of {objectID}",
	"PARSE_CHAT_MESSAGE":              "[types {wsString}]",
	"SET_GM_LEVEL":                    "has GM level {level}",

	// Chat and mail.
	"GENERAL_CHAT_MESSAGE":   "[{senderName}: ][{message}]",
	"STRING_CHECK":           "[asks the chat filter about {message}]",
	"CHAT_MODERATION_STRING": "the chat filter {requestAccepted?allows:refuses} it",

	// Missions.
	"OFFER_MISSION":              "is offered {missionID}[ by {offerer}]",
	"RESPOND_TO_MISSION":         "hands in {missionID}[ to {receiver}][, choosing {rewardItem}]",
	"MISSION_DIALOGUE_OK":        "{responder} confirms {missionID}, which is {iMissionState}",
	"MISSION_DIALOGUE_CANCELLED": "{responder} dismisses {missionID}",
	"REQUEST_LINKED_MISSION":     "{playerID} asks what follows {missionID}",
	"RESET_MISSIONS":             "starts over with {missionID}",
	"CANCEL_MISSION":             "asks to cancel {missionID}",
	"SET_FLAG":                   "asks to {bFlag?set:clear} flag {iFlagID}",
	"NOTIFY_CLIENT_FLAG_CHANGE":  "has flag {iFlagID} {bFlag?set:cleared}",
	"HAS_BEEN_COLLECTED":         "is collected by {playerID}",
	"NOTIFY_LEVEL_REWARDS":       "gets the rewards of level {level}",
	"UPDATE_PLAYER_STATISTIC":    "{updateID} +{updateValue}",

	// Items.
	"SET_INVENTORY_SIZE":            "has {size} slots for {inventoryType}",
	"EQUIP_INVENTORY":               "asks to equip {itemToEquip}",
	"UN_EQUIP_INVENTORY":            "asks to take off {itemToUnequip}",
	"USE_NON_EQUIPMENT_ITEM":        "asks to use {itemToUse}",
	"CLIENT_ITEM_CONSUMED":          "asks to consume {item}",
	"MOVE_ITEM_IN_INVENTORY":        "moves {iObjID} to slot {slot}",
	"MARK_INVENTORY_ITEM_AS_ACTIVE": "has {itemID} {bActive?active:inactive}",
	"PICKUP_ITEM":                   "asks to pick up {lootID}",
	"VENDOR_TRANSACTION_RESULT":     "{iResult}",
	"VENDOR_OPEN_WINDOW":            "opens its shop",

	"MOVE_ITEM_BETWEEN_INVENTORY_TYPES": "asks to move[ {objectID}] from {inventoryTypeA} to {inventoryTypeB}",

	// Skills, and what they do.
	"ADD_SKILL":            "gains {skillID}",
	"REMOVE_SKILL":         "loses {skillID}",
	"SELECT_SKILL":         "selects {skillID}",
	"UNCAST_SKILL":         "stops {skillID}",
	"START_SKILL":          "casts {skillID}[ at {optionalTargetID}]",
	"ECHO_START_SKILL":     "casts {skillID}[ at {optionalTargetID}]",
	"SYNC_SKILL":           "goes on with cast {uiSkillHandle}",
	"ECHO_SYNC_SKILL":      "goes on with cast {uiSkillHandle}",
	"ADD_BUFF":             "gains buff {uiBuffID}[ from {i64AddedBy}]",
	"REMOVE_BUFF":          "loses buff {uiBuffID}",
	"KNOCKBACK":            "is knocked back[ by {Caster}]",
	"REQUEST_DIE":          "asks to be smashed[ by {killerID}]",
	"REQUEST_RESURRECT":    "asks to be rebuilt",
	"RESURRECT":            "is rebuilt",
	"PLAY_EMOTE":           "plays emote {emoteID}[ at {targetID}]",
	"EMOTE_PLAYED":         "plays emote {emoteID}[ at {targetID}]",
	"SET_EMOTE_LOCK_STATE": "has emote {emoteID} {bLock?locked:unlocked}",

	"DO_CLIENT_PROJECTILE_IMPACT": "a projectile[ of {i64OwnerID}] lands[ on {i64TargetID}]",

	// The world.
	"TELEPORT":                  "is teleported to {pos}",
	"SET_JET_PACK_MODE":         "has the jetpack {bUse?on:off}",
	"REQUEST_USE":               "asks to use {object}",
	"TERMINATE_INTERACTION":     "stops interacting[ with {terminator}]",
	"REBUILD_NOTIFY_STATE":      "quick build goes from {prevState} to {state}[, by {player}]",
	"ENABLE_REBUILD":            "quick build {bEnable?starts:ends}[ {bSuccess?in success:}][ {bFail?in failure:}][ for {user}]",
	"PLAY_ANIMATION":            "plays animation {animationID}",
	"PLAY_FX_EFFECT":            "shows effect[ {effectID}][ {effectType}][, as {name}]",
	"UN_SMASH":                  "is put together again[ by {builderID}]",
	"STOP_FX_EFFECT":            "stops effect {name}",
	"PLAY_ND_AUDIO_EMITTER":     "plays sound {NDAudioEventGUID}[ {NDAudioMetaEventName}]",
	"PLATFORM_RESYNC":           "platform is {eState}, between waypoints {iIndex} and {iNextIndex}",
	"CHANGE_OBJECT_WORLD_STATE": "is now {newState}",
	"FIRE_EVENT_SERVER_SIDE":    "sends script event {args}",
	"FIRE_EVENT_CLIENT_SIDE":    "gets script event {args}[ from {senderID}]",

	"PLAYER_REACHED_RESPAWN_CHECKPOINT": "will respawn at {pos}",

	// Properties.
	"DOWNLOAD_PROPERTY_DATA":     "property[ {name}][ of {ownerName}]",
	"UPDATE_PROPERTYMODEL_COUNT": "models: {modelCount}",
}
