package packet

import "brickshark/decode/wire"

func init() {
	register[PlayerActionRequest](Master, 22, wire.EitherWay)
	register[PlayerActionResult](Master, 23, wire.EitherWay)
	register[DataChanged](Master, 24, wire.EitherWay)
	register[PlayerPositions](Master, 25, wire.EitherWay)
	register[DashboardAnnouncement](Master, 26, wire.EitherWay)
	register[MessageCaptureControl](Master, 30, wire.EitherWay)
	register[MessageCaptureData](Master, 31, wire.EitherWay)
	register[UGCModelsMade](Master, 37, wire.EitherWay)
}

// MasterZone names one running world in the packets that give each of its numbers 32 bits.
type MasterZone struct {
	Zone, Instance, Clone uint32
}

func (m *MasterZone) Wire(c *wire.Codec) {
	c.U32("zoneId", &m.Zone)
	c.U32("instanceId", &m.Instance)
	c.U32("cloneId", &m.Clone)
}

var dashboardPlayerActions = wire.Sequence(
	"KICK_ACCOUNT", "REFRESH_ACCOUNT", "REFRESH_CHARACTER", "RESCUE_CHARACTER", "NAME_MODERATED", "PET_NAME_MODERATED",
	"PROPERTY_MODERATED", "TELEPORT_TO_PLAYER", "WARN_ACCOUNT", "RELOAD_VANITY", "CHAT_MESSAGE", "RELOAD_CHAT_FILTER",
	"MISSION_COMPLETE", "MISSION_RESET", "MISSION_ACCEPT", "RELOAD_LIVE_OPS", "RELOAD_CONTRABAND",
)

// PlayerActionRequest has the worlds carry out a staff action. The action decides which fields count.
type PlayerActionRequest struct {
	RequestID        uint32
	Action           uint8
	Account          uint32
	Character        int64
	Zone             uint16
	DisconnectReason uint32
	Target           int64 // a pet, property, character or mission
	Approved         wire.Bool8
	Text, Name       wire.Text
	Instance         int32 // -1 for all
}

func (m *PlayerActionRequest) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("requestId", &m.RequestID)
	c.Enum(dashboardPlayerActions).U8("action", &m.Action)
	c.As(wire.Account).U32("accountId", &m.Account)
	c.CharacterID("characterId", &m.Character)
	c.U16("zoneId", &m.Zone)
	c.Labelled(disconnectReasons).U32("disconnectReason", &m.DisconnectReason)
	c.ObjectID("targetId", &m.Target)
	c.Bool8("approved", &m.Approved)
	c.Text("text", &m.Text, wire.Str16, wire.Typed)
	c.Text("name", &m.Name, wire.Str16, wire.Typed)
	c.I32("instanceId", &m.Instance)
}

// PlayerActionResult says how many players a staff action reached, in one world or summed by master.
type PlayerActionResult struct {
	RequestID uint32
	Action    uint8
	Affected  uint32
	TimedOut  wire.Bool8
}

func (m *PlayerActionResult) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("requestId", &m.RequestID)
	c.Enum(dashboardPlayerActions).U8("action", &m.Action)
	c.U32("affected", &m.Affected)
	c.Bool8("timedOut", &m.TimedOut)
}

// DataChanged lists database rows that were just written, so that the dashboard can show them.
type DataChanged struct {
	Entries []ChangedRow
}

func (m *DataChanged) Wire(c *wire.Codec) {
	wire.List(c, "entries", &m.Entries, wire.Count16, wire.Struct[ChangedRow](c))
}

// ChangedRow is one row of a table, or with ID 0 any of them.
type ChangedRow struct {
	Table wire.Text
	ID    int64
}

func (m *ChangedRow) Wire(c *wire.Codec) {
	kind := wire.ObjectID
	c.Text("table", &m.Table, wire.Str8, wire.GameText)
	if m.Table.Value == "accounts" {
		kind = wire.Account
	}
	c.As(kind).I64("id", &m.ID)
}

// PlayerPositions feeds the dashboard's map with everyone in one world, once a second.
type PlayerPositions struct {
	World   MasterZone
	Players []MappedPlayer
}

func (m *PlayerPositions) Wire(c *wire.Codec) {
	m.World.Wire(c)
	wire.List(c, "players", &m.Players, wire.Count16, wire.Struct[MappedPlayer](c))
}

// MappedPlayer is one player in PlayerPositions.
type MappedPlayer struct {
	Character int64
	X, Y, Z   float32
}

func (m *MappedPlayer) Wire(c *wire.Codec) {
	c.CharacterID("characterId", &m.Character)
	c.F32("x", &m.X)
	c.F32("y", &m.Y)
	c.F32("z", &m.Z)
}

// DashboardAnnouncement is a notice from staff for the players of some zones, or of all if it lists none.
type DashboardAnnouncement struct {
	Title, Message wire.Text
	Zones          []uint32
}

func (m *DashboardAnnouncement) Wire(c *wire.Codec) {
	c.Text("title", &m.Title, wire.Str16, wire.Typed)
	c.Text("message", &m.Message, wire.Str16, wire.Typed)
	wire.List(c, "zones", &m.Zones, wire.Count16, c.U32)
}

// UGCModelsMade tells the worlds which players' models have a new mesh.
type UGCModelsMade struct {
	Blueprints []int64
}

func (m *UGCModelsMade) Wire(c *wire.Codec) {
	wire.List(c, "blueprintIds", &m.Blueprints, wire.Count16, c.StoredID)
}

var (
	messageCaptureActions    = wire.Sequence("START", "STOP", "ARM", "DISARM")
	messageCaptureTargets    = wire.Sequence("CHARACTER", "ACCOUNT", "EVERYTHING")
	messageCaptureStatuses   = wire.Sequence("STARTED", "ENTRIES", "ENDED", "PACKETS")
	messageCaptureEnds       = wire.Sequence("STOPPED", "TIME_LIMIT", "PLAYER_LEFT")
	messageCaptureSources    = wire.Sequence("UNKNOWN", "AUTH", "CHAT", "WORLD", "MASTER")
	messageCaptureDirections = wire.Sequence("TO_SERVER", "TO_CLIENT")
)

// MessageCaptureControl begins or ends a recording: of one player's game messages, or from Slot on, of whole packets.
type MessageCaptureControl struct {
	CaptureID          uint32
	Action             uint8
	Character          int64
	Seconds            uint32
	ToServer, ToClient wire.Bool8
	Only, Skip         []uint16 // game message IDs
	Slot, Target       uint8
	Account            uint32
	AccountName        wire.Text
	Characters         []int64
}

func (m *MessageCaptureControl) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("captureId", &m.CaptureID)
	c.Enum(messageCaptureActions).U8("action", &m.Action)
	c.CharacterID("characterId", &m.Character)
	c.U32("seconds", &m.Seconds)
	c.Bool8("toServer", &m.ToServer)
	c.Bool8("toClient", &m.ToClient)
	wire.List(c, "only", &m.Only, wire.Count16, c.U16)
	wire.List(c, "skip", &m.Skip, wire.Count16, c.U16)
	c.U8("slot", &m.Slot)
	c.Enum(messageCaptureTargets).U8("target", &m.Target)
	c.As(wire.Account).U32("accountId", &m.Account)
	c.Text("accountName", &m.AccountName, wire.Str16, wire.Account)
	wire.List(c, "characterIds", &m.Characters, wire.Count16, c.CharacterID)
}

// MessageCaptureData brings a recording's state and content to the dashboard. The content may hold passwords.
type MessageCaptureData struct {
	CaptureID                   uint32
	Status                      uint8
	Character                   int64
	Zone, Instance              uint32
	Reason                      uint8
	Dropped                     uint32
	Entries                     []CapturedMessage
	Clone                       uint32
	Source                      uint8
	Slots                       [8]uint32 // the capture that each bit of a record's mask stands for
	PacketCount, PacketsDropped uint32
	Packets                     []byte // records, as in a bundle
}

func (m *MessageCaptureData) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("captureId", &m.CaptureID)
	c.Enum(messageCaptureStatuses).U8("status", &m.Status)
	c.CharacterID("characterId", &m.Character)
	c.U32("zoneId", &m.Zone)
	c.U32("instanceId", &m.Instance)
	c.Enum(messageCaptureEnds).U8("reason", &m.Reason)
	c.U32("dropped", &m.Dropped)
	wire.List(c, "entries", &m.Entries, wire.Count16, wire.Struct[CapturedMessage](c))
	c.U32("cloneId", &m.Clone)
	c.Labelled(messageCaptureSources).U8("source", &m.Source)
	wire.Each(c, "slots", m.Slots[:], func(name string, id *uint32) { c.As(wire.Handle).U32(name, id) })
	c.U32("packetCount", &m.PacketCount)
	c.U32("packetsDropped", &m.PacketsDropped)
	c.Blob("packets", &m.Packets, wire.Count32, wire.Secret)
}

// CapturedMessage is one recorded game message, as bytes and as the server's JSON of them.
type CapturedMessage struct {
	Sequence         uint32
	Time             int64 // Unix milliseconds
	Direction        uint8
	MessageID        uint16
	Object           int64
	Bits             uint32 // before Payload was cut to its limit
	Payload, Decoded []byte
}

func (m *CapturedMessage) Wire(c *wire.Codec) {
	c.U32("sequence", &m.Sequence)
	c.As(wire.Clock).I64("timeMs", &m.Time)
	c.Enum(messageCaptureDirections).U8("direction", &m.Direction)
	c.U16("messageId", &m.MessageID)
	c.ObjectID("objectId", &m.Object)
	c.U32("bits", &m.Bits)
	c.Blob("payload", &m.Payload, wire.Count16, wire.Secret)
	c.Blob("decoded", &m.Decoded, wire.Count16, wire.Secret)
}
