package packet

import (
	"strconv"

	"brickshark/decode/wire"
)

// The packets of logging in.
var (
	IDLoginRequest  = IDOf(Auth, 0)
	IDLoginResponse = IDOf(Client, 0)
	IDValidation    = IDOf(World, 1)
)

func init() {
	register[LoginRequest](Auth, 0, wire.ToServer)
	register[LoginResponse](Client, 0, wire.ToClient)
	register[Validation](World, 1, wire.ToServer)
}

// name33 is the usual field for a name, an account or a key.
var name33 = wire.FixedWide(33)

// LoginRequest gives the auth server an account's password, and describes the player's computer.
type LoginRequest struct {
	Username, Password                    wire.Text
	Locale                                uint16
	OS                                    uint8
	MemoryStats, VideoCard                wire.Text
	Processors, ProcessorType             uint32
	ProcessorLevel, ProcessorRevision     uint16
	OSInfoSize, OSMajor, OSMinor, OSBuild uint32
	Platform                              uint32
}

var (
	locales          = wire.Names{0x0407: "de_DE", 0x0409: "en_US", 0x0809: "en_GB"}
	operatingSystems = wire.Sequence("UNKNOWN", "WINDOWS", "MACOS")
)

func (m *LoginRequest) Wire(c *wire.Codec) {
	c.Text("username", &m.Username, name33, wire.Account)
	c.Text("password", &m.Password, wire.FixedWide(41), wire.Secret)
	c.Enum(locales).U16("localeID", &m.Locale)
	c.As(wire.Hardware).Enum(operatingSystems).U8("clientOS", &m.OS)
	c.Text("memoryStats", &m.MemoryStats, wire.FixedWide(256), wire.Hardware)
	c.Text("videoCard", &m.VideoCard, wire.FixedWide(128), wire.Hardware)
	c.As(wire.Hardware).U32("numberOfProcessors", &m.Processors)
	c.As(wire.Hardware).U32("processorType", &m.ProcessorType)
	c.As(wire.Hardware).U16("processorLevel", &m.ProcessorLevel)
	c.As(wire.Hardware).U16("processorRevision", &m.ProcessorRevision)
	c.As(wire.Hardware).U32("osVersionInfoSize", &m.OSInfoSize)
	c.As(wire.Hardware).U32("majorVersion", &m.OSMajor)
	c.As(wire.Hardware).U32("minorVersion", &m.OSMinor)
	c.As(wire.Hardware).U32("buildNumber", &m.OSBuild)
	c.As(wire.Hardware).U32("platformID", &m.Platform)
}

// LoginResponse accepts or refuses a login. On success it has the session key and the character server's address.
type LoginResponse struct {
	Code                                       uint8
	Events                                     [8]wire.Text
	VersionMajor, VersionCurrent, VersionMinor uint16
	SessionKey, WorldIP, ChatIP                wire.Text
	WorldPort, ChatPort                        uint16
	CDNKey, CDNTicket                          wire.Text
	Language                                   uint32
	Country                                    wire.Text
	JustUpgraded, FreeToPlay                   wire.Bool8
	FreeToPlayTime                             uint64
	Error                                      wire.Text
	Stamps                                     Stamps
}

// Some codes of a LoginResponse.
const (
	LoginFailed        = 0
	LoginSuccess       = 1
	LoginInvalidUser   = 6
	LoginWrongPassword = 8
)

var (
	loginCodes = wire.Sequence(
		"GENERAL_FAILED", "SUCCESS", "BANNED", "", "", "PERMISSIONS_NOT_HIGH_ENOUGH", "INVALID_USER", "ACCOUNT_LOCKED",
		"WRONG_PASS", "ACCOUNT_ACTIVATION_PENDING", "ACCOUNT_DISABLED", "GAME_TIME_EXPIRED", "FREE_TRIAL_ENDED",
		"PLAY_SCHEDULE_TIME_UP", "ACCOUNT_NOT_ACTIVATED",
	)
	languages = wire.Sequence("en_US", "pl_US", "de_DE", "en_GB")
)

func (m *LoginResponse) Wire(c *wire.Codec) {
	c.Enum(loginCodes).U8("responseCode", &m.Code)
	wire.Each(c.Framing(), "events", m.Events[:], c.TextAs(wire.Fixed(33), wire.GameText))
	c.U16("versionMajor", &m.VersionMajor)
	c.U16("versionCurrent", &m.VersionCurrent)
	c.U16("versionMinor", &m.VersionMinor)
	c.Text("userKey", &m.SessionKey, name33, wire.Secret)
	c.Text("worldServerIP", &m.WorldIP, wire.Fixed(33), wire.Address)
	c.Text("chatServerIP", &m.ChatIP, wire.Fixed(33), wire.Address)
	c.As(wire.Address).U16("worldServerPort", &m.WorldPort)
	c.As(wire.Address).U16("chatServerPort", &m.ChatPort)
	c.Text("cdnKey", &m.CDNKey, wire.Fixed(33), wire.Secret)
	c.Text("cdnTicket", &m.CDNTicket, wire.Fixed(37), wire.Account)
	c.Enum(languages).U32("language", &m.Language)
	c.Text("localization", &m.Country, wire.Fixed(3), wire.GameText)
	c.Bool8("justUpgradedFromF2P", &m.JustUpgraded)
	c.Bool8("isFreeToPlay", &m.FreeToPlay)
	c.U64("freeToPlayTimeRemaining", &m.FreeToPlayTime)
	c.Text("errorMessage", &m.Error, wire.WStr16, wire.Typed) // can quote the reason for a ban
	m.Stamps.Wire(c)
}

// Stamps trace the steps of a login through the servers.
type Stamps []Stamp

func (s *Stamps) Wire(c *wire.Codec) {
	size := uint32(4 + 16*len(*s))
	c.Framing().U32("stampsSize", &size)
	if size%16 != 4 {
		c.Fail("stamps", "their size is not 4 plus 16 for each")
	}
	wire.Counted(c, "stamps", (*[]Stamp)(s), int(size/16), wire.Struct[Stamp](c))
}

// Stamp is one step of a login.
type Stamp struct {
	Type, Value uint32
	Time        uint64 // Unix seconds
}

var stampTypes = wire.Sequence(
	"PASSPORT_AUTH_START", "PASSPORT_AUTH_BYPASS", "PASSPORT_AUTH_ERROR", "PASSPORT_AUTH_DB_SELECT_START",
	"PASSPORT_AUTH_DB_SELECT_FINISH", "PASSPORT_AUTH_DB_INSERT_START", "PASSPORT_AUTH_DB_INSERT_FINISH",
	"PASSPORT_AUTH_LEGOINT_COMMUNICATION_START", "PASSPORT_AUTH_LEGOINT_RECEIVED",
	"PASSPORT_AUTH_LEGOINT_THREAD_SPAWN", "PASSPORT_AUTH_LEGOINT_WEBSERVICE_START",
	"PASSPORT_AUTH_LEGOINT_WEBSERVICE_FINISH", "PASSPORT_AUTH_LEGOINT_LEGOCLUB_START",
	"PASSPORT_AUTH_LEGOINT_LEGOCLUB_FINISH", "PASSPORT_AUTH_LEGOINT_THREAD_FINISH", "PASSPORT_AUTH_LEGOINT_REPLY",
	"PASSPORT_AUTH_LEGOINT_ERROR", "PASSPORT_AUTH_LEGOINT_COMMUNICATION_END", "PASSPORT_AUTH_LEGOINT_DISCONNECT",
	"PASSPORT_AUTH_WORLD_COMMUNICATION_START", "PASSPORT_AUTH_CLIENT_OS", "PASSPORT_AUTH_WORLD_PACKET_RECEIVED",
	"PASSPORT_AUTH_IM_COMMUNICATION_START", "PASSPORT_AUTH_IM_LOGIN_START",
	"PASSPORT_AUTH_IM_LOGIN_ALREADY_LOGGED_IN", "PASSPORT_AUTH_IM_OTHER_LOGIN_REMOVED",
	"PASSPORT_AUTH_IM_LOGIN_QUEUED", "PASSPORT_AUTH_IM_LOGIN_RESPONSE", "PASSPORT_AUTH_IM_COMMUNICATION_END",
	"PASSPORT_AUTH_WORLD_SESSION_CONFIRM_TO_AUTH", "PASSPORT_AUTH_WORLD_COMMUNICATION_FINISH",
	"PASSPORT_AUTH_WORLD_DISCONNECT", "NO_LEGO_INTERFACE", "DB_ERROR", "GM_REQUIRED", "NO_LEGO_WEBSERVICE_XML",
	"LEGO_WEBSERVICE_TIMEOUT", "LEGO_WEBSERVICE_ERROR", "NO_WORLD_SERVER",
)

func (m *Stamp) Wire(c *wire.Codec) {
	c.U32("type", &m.Type)
	if c.Describing() {
		c.Last().Value = strconv.FormatUint(uint64(m.Type), 10)
		if stampTypes[int64(m.Type)] != "" {
			c.Last().Value = stampTypes[int64(m.Type)]
		}
	}
	c.U32("value", &m.Value)
	c.As(wire.Clock).U64("timestamp", &m.Time)
}

// Validation proves to a world server that the client has logged in.
type Validation struct {
	Username, SessionKey, Checksum wire.Text
	Terminator                     wire.Opt[uint8]
}

func (m *Validation) Wire(c *wire.Codec) {
	c.Text("username", &m.Username, name33, wire.Account)
	c.Text("sessionKey", &m.SessionKey, name33, wire.Secret)
	c.Text("fdbChecksum", &m.Checksum, wire.Fixed(32), wire.GameText)
	if c.More(&m.Terminator.Set, 8) {
		c.Framing().As(wire.Junk).U8("terminator", &m.Terminator.Value)
	}
}
