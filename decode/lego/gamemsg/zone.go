package gamemsg

import (
	"math"

	"brickshark/decode/wire"
)

func init() {
	register[TransferToZone](516, wire.ToClient)
	register[TransferToZoneCheckedIM](517, wire.ToClient)
	register[ReadyForUpdates](888, wire.ToServer)
	register[None](1468, wire.ToClient) // RESTORE_TO_POST_LOAD_STATS
	register[InvalidZoneTransferList](519, wire.ToClient)
	register[DisplayZoneSummary](1043, wire.ToClient)
	register[ZoneSummaryDismissed](1044, wire.ToServer)
	register[None](1734, wire.ToServer) // NOTIFY_SERVER_LEVEL_PROCESSING_COMPLETE
	register[LocalizedAnnouncementServerToSingleClient](1580, wire.ToClient)
}

// ReadyForUpdates reports that the client has finished loading one object.
type ReadyForUpdates struct {
	ObjectID int64
}

func (m *ReadyForUpdates) Wire(c *wire.Codec) { c.ObjectID("objectID", &m.ObjectID) }

// InvalidZoneTransferList lists the zones that are closed to the player.
type InvalidZoneTransferList struct {
	FeedbackURL               wire.Text
	Zones                     wire.Text
	FeedbackOnExit            bool
	FeedbackOnInvalidTransfer bool
}

func (m *InvalidZoneTransferList) Wire(c *wire.Codec) {
	c.Text("customerFeedbackURL", &m.FeedbackURL, wide, wire.Typed)
	c.Text("invalidMapTransferList", &m.Zones, wide, wire.GameText)
	c.Bit("bCustomerFeedbackOnExit", &m.FeedbackOnExit)
	c.Bit("bCustomerFeedbackOnInvalidMapTransfer", &m.FeedbackOnInvalidTransfer)
}

// DisplayZoneSummary shows the player's progress in a zone, on arriving or leaving.
type DisplayZoneSummary struct {
	IsPropertyMap bool
	IsZoneStart   bool
	SenderID      wire.Opt[int64]
}

func (m *DisplayZoneSummary) Wire(c *wire.Codec) {
	c.Bit("isPropertyMap", &m.IsPropertyMap)
	c.Bit("isZoneStart", &m.IsZoneStart)
	wire.Default(c, "sender", &m.SenderID, 0, c.ObjectID)
}

// ZoneSummaryDismissed reports that the player closed the zone summary.
type ZoneSummaryDismissed struct {
	PlayerID int64
}

func (m *ZoneSummaryDismissed) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// LocalizedAnnouncementServerToSingleClient shows an announcement whose texts the client translates and fills in.
type LocalizedAnnouncementServerToSingleClient struct {
	BodyParams       NameValueText
	ForceOpenChatBox bool
	ShowAnnouncement bool
	ShowInChat       bool
	Body             wire.Text
	Title            wire.Text
	TitleParams      NameValueText
}

func (m *LocalizedAnnouncementServerToSingleClient) Wire(c *wire.Codec) {
	m.BodyParams.Wire(c, "bodyParams")
	c.Bit("bForceOpenChatBox", &m.ForceOpenChatBox)
	c.Bit("bShowAnnouncement", &m.ShowAnnouncement)
	c.Bit("bShowInChat", &m.ShowInChat)
	c.Text("body", &m.Body, wide, wire.Typed)
	c.Text("title", &m.Title, wide, wire.Typed)
	m.TitleParams.Wire(c, "titleParams")
}

// TransferToZone announces that the player is about to leave for another zone.
type TransferToZone struct {
	CheckTransferAllowed bool
	ZoneDestination
}

func (m *TransferToZone) Wire(c *wire.Codec) {
	c.Bit("bCheckTransferAllowed", &m.CheckTransferAllowed)
	m.ZoneDestination.Wire(c)
}

// TransferToZoneCheckedIM follows TransferToZone, and brings up the loading screen unless the zone has a queue.
type TransferToZoneCheckedIM struct {
	HasQueue bool
	ZoneDestination
}

func (m *TransferToZoneCheckedIM) Wire(c *wire.Codec) {
	c.Bit("bIsThereaQueue", &m.HasQueue)
	m.ZoneDestination.Wire(c)
}

// ZoneDestination is where a transfer leads.
type ZoneDestination struct {
	CloneID                wire.Opt[uint32]
	X, Y, Z                wire.Opt[float32]
	RotW, RotX, RotY, RotZ wire.Opt[float32]
	SpawnPoint             wire.Text
	InstanceType           uint8
	MapID                  wire.Opt[uint16]
}

func (m *ZoneDestination) Wire(c *wire.Codec) {
	wire.Default(c, "cloneID", &m.CloneID, 0, c.U32)
	wire.Default(c, "posX", &m.X, math.MaxFloat32, c.F32)
	wire.Default(c, "posY", &m.Y, math.MaxFloat32, c.F32)
	wire.Default(c, "posZ", &m.Z, math.MaxFloat32, c.F32)
	wire.Default(c, "rotW", &m.RotW, 1, c.F32)
	wire.Default(c, "rotX", &m.RotX, 0, c.F32)
	wire.Default(c, "rotY", &m.RotY, 0, c.F32)
	wire.Default(c, "rotZ", &m.RotZ, 0, c.F32)
	c.Rotation("rotX to rotW", wire.Quat{m.RotX.Value, m.RotY.Value, m.RotZ.Value, m.RotW.Value})
	c.Text("spawnPoint", &m.SpawnPoint, wide, wire.GameText)
	c.U8("ucInstanceType", &m.InstanceType)
	wire.Default(c, "zoneID", &m.MapID, 0, c.U16)
}
