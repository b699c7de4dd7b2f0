package gamemsg

import "brickshark/decode/wire"

func init() {
	register[UpdateChatMode](1395, wire.ToClient)
	register[SetGMLevel](193, wire.ToClient)
	register[ToggleGMInvis](1218, wire.ToClient)
	register[ModifyLEGOScore](1459, wire.ToClient)
	register[SetCurrency](133, wire.ToClient)
	register[PickupCurrency](137, wire.ToServer)
	register[UpdateReputation](746, wire.ToClient)
	register[ModifyPlayerZoneStatistic](1046, wire.EitherWay)
	register[UpdatePlayerStatistic](1481, wire.EitherWay)
	register[SetTooltipFlag](469, wire.ToServer)
	register[Help](475, wire.ToClient)
	register[SetLastCustomBuild](890, wire.ToServer)
	register[ParseChatMessage](850, wire.ToServer)
	register[ReportBug](1198, wire.ToServer)
	register[DisplayGuildCreateBox](626, wire.ToClient)
}

// gmLevels names the moderator ranks, which take one byte.
var gmLevels = wire.Sequence(
	"CIVILIAN", "FORUM_MODERATOR", "JUNIOR_MODERATOR", "MODERATOR", "SENIOR_MODERATOR", "LEAD_MODERATOR",
	"JUNIOR_DEVELOPER", "INACTIVE_DEVELOPER", "DEVELOPER", "OPERATOR",
)

var playerStatistics = wire.Sequence(
	"", "CurrencyCollected", "BricksCollected", "SmashablesSmashed", "QuickBuildsCompleted", "EnemiesSmashed",
	"RocketsUsed", "MissionsCompleted", "PetsTamed", "ImaginationPowerUpsCollected", "LifePowerUpsCollected",
	"ArmorPowerUpsCollected", "MetersTraveled", "TimesSmashed", "TotalDamageTaken", "TotalDamageHealed",
	"TotalArmorRepaired", "TotalImaginationRestored", "TotalImaginationUsed", "DistanceDriven", "TimeAirborneInCar",
	"RacingImaginationPowerUpsCollected", "RacingImaginationCratesSmashed", "RacingCarBoostsActivated",
	"RacingTimesWrecked", "RacingSmashablesSmashed", "RacesFinished", "FirstPlaceRaceFinishes",
)

var helpHints = wire.Names{
	0:  "NONE",
	2:  "UNLOCK_MINIMAP",
	3:  "TOGGLETOOLTIP_OUTOFTIME_REBUILD",
	4:  "TOGGLETOOLTIP_LEAVELOSE_REBUILD",
	6:  "TOGGLECONTROLSTUTORIAL_WALKING",
	7:  "DISPLAYTUTORIAL_PASSPORT_1ST_SMASH",
	8:  "TOOLTIP_1ST_IMAGINATION_PICKUP",
	9:  "UNKNOWN9",
	15: "PETTAMINGMINIGAME_TUTORIAL_01",
	16: "PR_BOUNCER_TUTORIAL_03",
	17: "PR_TOOLTIP_1ST_PET_JUMPED_ON_SWITCH",
	18: "PR_DIG_TUTORIAL_01",
	19: "PR_DIG_TUTORIAL_03",
	20: "PR_BOUNCER_TUTORIAL_01",
	21: "PR_NO_IMAGINATION_HIBERNATE",
	22: "UNKNOWN22",
	26: "TOGGLECONTROLSTUTORIAL_JUMPING",
	27: "TOGGLECONTROLSTUTORIAL_DOUBLEJUMPING",
	28: "TOGGLECONTROLSTUTORIAL_CAMERA",
	30: "TOGGLECONTROLSTUTORIAL_SMASH",
	38: "UNKNOWN38",
	40: "UI_MOD_BUILD_PUT_ON_HAT",
	41: "UI_MOD_BUILD_EQUIP_FIRST_MODULE",
	42: "UNKNOWN42",
	43: "UNKNOWN43",
	44: "UI_MOD_BUILD_GO_LAUNCH_ROCKET",
	45: "UI_MOD_BUILD_TALK_TO_SKYLANE",
	53: "UNKNOWN53",
	69: "PET_DESPAWN_BY_OWNER_HIBERNATE",
	70: "PET_DESPAWN_TAMING_NEW_PET",
	86: "UI_INVENTORY_FULL_CANNOT_PICKUP_ITEM",
}

// UpdateChatMode sets the rank that a player's chat is shown with.
type UpdateChatMode struct {
	Level uint8
}

func (m *UpdateChatMode) Wire(c *wire.Codec) { c.Enum(gmLevels).U8("level", &m.Level) }

// SetGMLevel sets a player's moderator rank.
type SetGMLevel struct {
	Override bool
	Level    uint8
}

func (m *SetGMLevel) Wire(c *wire.Codec) {
	c.Bit("bOverride", &m.Override)
	c.Enum(gmLevels).U8("level", &m.Level)
}

// ToggleGMInvis hides a moderator from other players, or shows them again.
type ToggleGMInvis struct {
	Invisible bool
}

func (m *ToggleGMInvis) Wire(c *wire.Codec) { c.Bit("bStateOut", &m.Invisible) }

// ModifyLEGOScore adds to the player's U-score.
type ModifyLEGOScore struct {
	Score      int64
	SourceType wire.Opt[uint32]
}

func (m *ModifyLEGOScore) Wire(c *wire.Codec) {
	c.I64("score", &m.Score)
	wire.Default(c.Enum(lootSources), "sourceType", &m.SourceType, 0, c.U32)
}

// SetCurrency gives the player's new total of coins, and what changed it.
type SetCurrency struct {
	Currency      int64
	LootType      wire.Opt[int32]
	Position      wire.Vec3
	SourceLOT     wire.Opt[int32]
	SourceID      wire.Opt[int64]
	SourceTradeID wire.Opt[int64]
	SourceType    wire.Opt[uint32]
}

func (m *SetCurrency) Wire(c *wire.Codec) {
	c.I64("currency", &m.Currency)
	wire.Default(c, "lootType", &m.LootType, 0, c.I32)
	c.Vec3("position", &m.Position)
	wire.Default(c, "sourceLOT", &m.SourceLOT, -1, c.LOT)
	wire.Default(c, "sourceID", &m.SourceID, 0, c.ObjectID)
	wire.Default(c, "sourceTradeID", &m.SourceTradeID, 0, c.StoredID)
	wire.Default(c.Enum(lootSources), "sourceType", &m.SourceType, 0, c.U32)
}

// PickupCurrency claims coins that were lying on the ground.
type PickupCurrency struct {
	Currency uint32
	Position wire.Vec3
}

func (m *PickupCurrency) Wire(c *wire.Codec) {
	c.U32("currency", &m.Currency)
	c.Vec3("position", &m.Position)
}

// UpdateReputation gives the player's new reputation.
type UpdateReputation struct {
	Reputation int64
}

func (m *UpdateReputation) Wire(c *wire.Codec) { c.I64("reputation", &m.Reputation) }

// ModifyPlayerZoneStatistic sets or adds to a counter on one zone's page of the passport.
type ModifyPlayerZoneStatistic struct {
	Set       bool
	StatName  wire.Text
	StatValue wire.Opt[int32]
	ZoneID    wire.Opt[uint16]
}

func (m *ModifyPlayerZoneStatistic) Wire(c *wire.Codec) {
	c.Bit("bSet", &m.Set)
	c.Text("statName", &m.StatName, wide, wire.GameText)
	wire.Default(c, "statValue", &m.StatValue, 0, c.I32)
	wire.Default(c, "zoneID", &m.ZoneID, 0xffff, c.U16)
}

// UpdatePlayerStatistic adds to one of the passport's overall counters.
type UpdatePlayerStatistic struct {
	Statistic int32
	Amount    wire.Opt[int64]
}

func (m *UpdatePlayerStatistic) Wire(c *wire.Codec) {
	c.Labelled(playerStatistics).I32("updateID", &m.Statistic)
	wire.Default(c, "updateValue", &m.Amount, 1, c.I64)
}

// SetTooltipFlag has the server remember whether a tooltip was seen.
type SetTooltipFlag struct {
	Flag    bool
	Tooltip int32
}

func (m *SetTooltipFlag) Wire(c *wire.Codec) {
	c.Bit("bFlag", &m.Flag)
	c.I32("iToolTip", &m.Tooltip)
}

// Help shows a tutorial hint.
type Help struct {
	HelpID int32
}

func (m *Help) Wire(c *wire.Codec) { c.Enum(helpHints).I32("helpId", &m.HelpID) }

// SetLastCustomBuild has the server remember the parts of the player's rocket.
type SetLastCustomBuild struct {
	Parts wire.Text
}

func (m *SetLastCustomBuild) Wire(c *wire.Codec) {
	c.Text("tokenizedLOTList", &m.Parts, wide, wire.GameText)
}

// ParseChatMessage carries a slash command that the client does not handle itself.
type ParseChatMessage struct {
	ClientState int32
	Command     wire.Text
}

func (m *ParseChatMessage) Wire(c *wire.Codec) {
	c.I32("iClientState", &m.ClientState)
	TypedLine(c, "wsString", &m.Command, wide, wire.Command)
}

// ReportBug is a report about a bug, or about another player.
type ReportBug struct {
	Body          wire.Text
	ClientVersion wire.Text
	OtherPlayerID wire.Text // in decimal
	Selection     wire.Text
}

func (m *ReportBug) Wire(c *wire.Codec) {
	c.Text("body", &m.Body, wide, wire.Typed)
	c.Text("clientVersion", &m.ClientVersion, text, wire.GameText)
	c.Text("otherPlayerID", &m.OtherPlayerID, text, wire.ObjectID)
	c.Text("selection", &m.Selection, text, wire.Typed)
}

// DisplayGuildCreateBox opens the dialog for founding a guild.
type DisplayGuildCreateBox struct {
	Show bool
}

func (m *DisplayGuildCreateBox) Wire(c *wire.Codec) { c.Bit("bShow", &m.Show) }
