package message

// What marks a bundle of this game.
const (
	Game         = "asherons-call" // the metadata's "game"
	TransportKey = "transport"     // of the metadata's counts of packets
	Dereth       = 1               // every record's zone
)

// IsCharacter reports whether an object ID is in the range that servers keep for players' characters.
func IsCharacter(object uint32) bool { return object>>28 == 5 }

// Control sections.
const (
	IDServerSwitch       = control | 0x100
	IDLogonServerAddress = control | 0x200
	IDReferral           = control | 0x800
	IDDisconnect         = control | 0x8000
	IDLoginRequest       = control | 0x10000
	IDWorldLoginRequest  = control | 0x20000
	IDConnectRequest     = control | 0x40000
	IDConnectResponse    = control | 0x80000
	IDNetError           = control | 0x100000
	IDNetErrorDisconnect = control | 0x200000
)

// Choosing a character, entering the world and leaving it.
const (
	IDCharacterCreateResponse ID = 0xF643
	IDLogOff                  ID = 0xF653
	IDCharacterDelete         ID = 0xF655
	IDCharacterCreate         ID = 0xF656
	IDEnterWorld              ID = 0xF657
	IDCharacterList           ID = 0xF658
	IDCharacterError          ID = 0xF659
	IDAccountBanned           ID = 0xF7C1
	IDEnterWorldRequest       ID = 0xF7C8
	IDCharacterRestore        ID = 0xF7D9
	IDAccountBoot             ID = 0xF7DC
	IDEnterWorldReady         ID = 0xF7DF
	IDServerName              ID = 0xF7E1
	IDPlayerDescription          = event | 0x0013
	IDLoginComplete              = action | 0x00A1
)

// Patching the client's data files.
const (
	IDDDDData                  ID = 0xF7E2
	IDDDDRequestData           ID = 0xF7E3
	IDDDDError                 ID = 0xF7E4
	IDDDDInterrogation         ID = 0xF7E5
	IDDDDInterrogationResponse ID = 0xF7E6
	IDDDDBegin                 ID = 0xF7E7
	IDDDDEnd                   ID = 0xF7EA
)

// What a client in the world sends beside game actions and global chat.
const (
	IDForceObjectDescription ID = 0xF6EA
	IDGetServerVersion       ID = 0xF7CC
	IDFriendsCommand         ID = 0xF7CD
)

// Objects and their movement.
const (
	IDInventoryRemoveObject ID = 0x0024
	IDPlayerKilled          ID = 0x019E
	IDPositionAndMovement   ID = 0xF619
	IDCreateObject          ID = 0xF745
	IDPlayerCreate          ID = 0xF746
	IDDeleteObject          ID = 0xF747
	IDUpdatePosition        ID = 0xF748
	IDParentEvent           ID = 0xF749
	IDPickupEvent           ID = 0xF74A
	IDMotion                ID = 0xF74C
	IDVectorUpdate          ID = 0xF74E
	IDPlayerTeleport        ID = 0xF751
	IDUpdateObject          ID = 0xF7DB
	IDJump                     = action | 0xF61B
	IDMoveToState              = action | 0xF61C
	IDAutonomousPosition       = action | 0xF753
)

// Chat. Each has a Chat for its body, but for IDTurbineChat.
const (
	IDHearEmote        ID = 0x01E0
	IDHearSoulEmote    ID = 0x01E2
	IDHearSpeech       ID = 0x02BB
	IDHearRangedSpeech ID = 0x02BC
	IDTurbineChat      ID = 0xF7DE
	IDServerMessage    ID = 0xF7E0
	IDHearChannel         = event | 0x0147
	IDHearTell            = event | 0x02BD
	IDTalk                = action | 0x0015
	IDTalkDirect          = action | 0x0032
	IDTell                = action | 0x005D
	IDChatChannel         = action | 0x0147
	IDEmote               = action | 0x01DF
	IDSoulEmote           = action | 0x01E1
)
