package gamemsg

import "brickshark/decode/wire"

func init() {
	register[StartBuildingWithItem](1057, wire.ToServer)
	register[StartArrangingWithItem](1061, wire.ToClient)
	register[FinishArrangingWithItem](1062, wire.ToClient)
	register[DoneArrangingWithItem](1063, wire.ToServer)
	register[SetBuildMode](1068, wire.ToServer)
	register[SetBuildMode](1069, wire.ToServer) // BUILD_MODE_SET
	register[SetBuildModeConfirmed](1073, wire.ToClient)
	register[SetModelToBuild](1077, wire.ToClient)
	register[SpawnModelBricks](1078, wire.ToClient)
	register[None](1095, wire.ToClient) // MODULAR_BUILD_END
	register[ModularBuildMoveAndEquip](1096, wire.ToServer)
	register[ModularBuildFinish](1097, wire.ToServer)
	register[ModularBuildConvertModel](1155, wire.ToServer)
}

// SetBuildMode asks to enter or leave build mode. BUILD_MODE_SET, which reports the change, is laid out the same.
type SetBuildMode struct {
	Start        bool
	DistanceType wire.Opt[int32]
	ModePaused   bool
	ModeValue    wire.Opt[int32]
	PlayerID     int64
	StartPos     wire.Opt[wire.Vec3]
}

func (m *SetBuildMode) Wire(c *wire.Codec) {
	c.Bit("start", &m.Start)
	wire.Default(c, "distanceType", &m.DistanceType, -1, c.I32)
	c.Bit("modePaused", &m.ModePaused)
	wire.Default(c, "modeValue", &m.ModeValue, 1, c.I32)
	c.CharacterID("playerId", &m.PlayerID)
	wire.Default(c, "startPos", &m.StartPos, wire.Vec3{}, c.Vec3)
}

// SetBuildModeConfirmed answers a SetBuildMode.
type SetBuildModeConfirmed struct {
	Start, WarnVisitors, ModePaused bool
	ModeValue                       wire.Opt[int32]
	PlayerID                        int64
	StartPos                        wire.Opt[wire.Vec3]
}

func (m *SetBuildModeConfirmed) Wire(c *wire.Codec) {
	c.Bit("start", &m.Start)
	c.Bit("warnVisitors", &m.WarnVisitors)
	c.Bit("modePaused", &m.ModePaused)
	wire.Default(c, "modeValue", &m.ModeValue, 1, c.I32)
	c.CharacterID("playerId", &m.PlayerID)
	wire.Default(c, "startPos", &m.StartPos, wire.Vec3{}, c.Vec3)
}

// StartBuildingWithItem names the item that the player has chosen to build with.
type StartBuildingWithItem struct {
	FirstTime, Success    bool
	SourceBag             int32
	SourceID              int64
	SourceLOT, SourceType int32
	TargetID              int64
	TargetLOT             int32
	TargetPos             wire.Vec3
	TargetType            int32
}

func (m *StartBuildingWithItem) Wire(c *wire.Codec) {
	c.Bit("firstTime", &m.FirstTime)
	c.Bit("success", &m.Success)
	c.Labelled(inventoryTypes).I32("sourceBag", &m.SourceBag)
	c.ObjectID("sourceId", &m.SourceID)
	c.LOT("sourceLot", &m.SourceLOT)
	c.I32("sourceType", &m.SourceType)
	c.ObjectID("targetId", &m.TargetID)
	c.LOT("targetLot", &m.TargetLOT)
	c.Vec3("targetPos", &m.TargetPos)
	c.I32("targetType", &m.TargetType)
}

// StartArrangingWithItem lets the player begin to place things in a build area.
type StartArrangingWithItem struct {
	FirstTime             bool
	BuildAreaID           wire.Opt[int64]
	BuildStartPos         wire.Vec3
	SourceBag             int32
	SourceID              int64
	SourceLOT, SourceType int32
	TargetID              int64
	TargetLOT             int32
	TargetPos             wire.Vec3
	TargetType            int32
}

func (m *StartArrangingWithItem) Wire(c *wire.Codec) {
	c.Bit("firstTime", &m.FirstTime)
	wire.Default(c, "buildAreaID", &m.BuildAreaID, 0, c.ObjectID)
	c.Vec3("buildStartPos", &m.BuildStartPos)
	c.Labelled(inventoryTypes).I32("sourceBag", &m.SourceBag)
	c.ObjectID("sourceID", &m.SourceID)
	c.LOT("sourceLot", &m.SourceLOT)
	c.I32("sourceType", &m.SourceType)
	c.ObjectID("targetID", &m.TargetID)
	c.LOT("targetLot", &m.TargetLOT)
	c.Vec3("targetPos", &m.TargetPos)
	c.I32("targetType", &m.TargetType)
}

// ArrangingChange is the item that the player is done arranging, and the one that comes next, if any.
type ArrangingChange struct {
	NewSourceID, NewTargetID, OldItemID       int64
	NewSourceLOT, NewTargetLOT, OldItemLOT    int32
	NewSourceType, NewTargetType, OldItemType int32
	NewSourceBag, OldItemBag                  int32
	NewTargetPos                              wire.Vec3
}

func (m *ArrangingChange) wireChange(c *wire.Codec, positionKey string) {
	c.Labelled(inventoryTypes).I32("newSourceBag", &m.NewSourceBag)
	c.ObjectID("newSourceID", &m.NewSourceID)
	c.LOT("newSourceLot", &m.NewSourceLOT)
	c.I32("newSourceType", &m.NewSourceType)
	c.ObjectID("newTargetID", &m.NewTargetID)
	c.LOT("newTargetLot", &m.NewTargetLOT)
	c.I32("newTargetType", &m.NewTargetType)
	c.Vec3(positionKey, &m.NewTargetPos)
	c.Labelled(inventoryTypes).I32("oldItemBag", &m.OldItemBag)
	c.StoredID("oldItemID", &m.OldItemID)
	c.LOT("oldItemLot", &m.OldItemLOT)
	c.I32("oldItemType", &m.OldItemType)
}

// FinishArrangingWithItem makes the client stop arranging.
type FinishArrangingWithItem struct {
	BuildAreaID wire.Opt[int64]
	ArrangingChange
}

func (m *FinishArrangingWithItem) Wire(c *wire.Codec) {
	wire.Default(c, "buildAreaID", &m.BuildAreaID, 0, c.ObjectID)
	m.wireChange(c, "newTargetPos")
}

// DoneArrangingWithItem says that the client has stopped arranging.
type DoneArrangingWithItem struct {
	ArrangingChange
}

func (m *DoneArrangingWithItem) Wire(c *wire.Codec) { m.wireChange(c, "newTargetPosition") }

// ModularBuildMoveAndEquip takes a part of a rocket or car back into the player's hands.
type ModularBuildMoveAndEquip struct {
	TemplateID int32
}

func (m *ModularBuildMoveAndEquip) Wire(c *wire.Codec) { c.LOT("templateID", &m.TemplateID) }

// ModularBuildFinish lists the parts of a finished rocket or car.
type ModularBuildFinish struct {
	Modules []int32
}

func (m *ModularBuildFinish) Wire(c *wire.Codec) {
	wire.List(c, "modules", &m.Modules, wire.Count8, c.LOT)
}

// ModularBuildConvertModel breaks a rocket or car up into its parts.
type ModularBuildConvertModel struct {
	ModelID int64
}

func (m *ModularBuildConvertModel) Wire(c *wire.Codec) { c.StoredID("modelID", &m.ModelID) }

// SetModelToBuild names the model that is to be built.
type SetModelToBuild struct {
	ModelLOT wire.Opt[int32]
}

func (m *SetModelToBuild) Wire(c *wire.Codec) { wire.Default(c, "modelLot", &m.ModelLOT, -1, c.LOT) }

// SpawnModelBricks makes loose bricks of the model to be built appear.
type SpawnModelBricks struct {
	Amount   wire.Opt[float32]
	Position wire.Opt[wire.Vec3]
}

func (m *SpawnModelBricks) Wire(c *wire.Codec) {
	wire.Default(c, "amount", &m.Amount, 0, c.F32)
	wire.Default(c, "position", &m.Position, wire.Vec3{}, c.Vec3)
}
