package gamemsg

import (
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/wire"
)

func init() {
	register[FetchModelMetadataRequest](638, wire.ToServer)
	register[FetchModelMetadataResponse](639, wire.ToClient)
	register[NotifyClientUGCModelReady](909, wire.ToClient)
	register[RebuildBBBAutosaveMsg](995, wire.ToClient)
	register[SetBBBAutosave](996, wire.ToServer)
	register[UnUseBBBModel](999, wire.ToServer)
	register[BBBLoadItemRequest](1000, wire.ToServer)
	register[BBBSaveRequest](1001, wire.ToServer)
	register[ActivateBrickMode](1438, wire.ToServer)
}

var brickModeBuildTypes = wire.Sequence("NOWHERE", "IN_WORLD", "ON_PROPERTY")

// ActivateBrickMode enters or leaves brick-by-brick building.
type ActivateBrickMode struct {
	BuildObjectID                  wire.Opt[int64]
	BuildType                      wire.Opt[int32]
	EnterBuildFromWorld, EnterFlag bool
}

func (m *ActivateBrickMode) Wire(c *wire.Codec) {
	wire.Default(c, "buildObjectID", &m.BuildObjectID, 0, c.ObjectID)
	wire.Default(c.Labelled(brickModeBuildTypes), "buildType", &m.BuildType, 2, c.I32)
	c.Bit("enterBuildFromWorld", &m.EnterBuildFromWorld)
	c.Bit("enterFlag", &m.EnterFlag)
}

// BBBLoadItemRequest opens one of the player's models for editing.
type BBBLoadItemRequest struct {
	ItemID int64
}

func (m *BBBLoadItemRequest) Wire(c *wire.Codec) { c.StoredID("itemID", &m.ItemID) }

// UnUseBBBModel gives back a model that was opened for editing.
type UnUseBBBModel struct {
	HasWorldTransform bool
	ModelID           int64
	WorldPos          wire.Opt[wire.Vec3]
	WorldRot          wire.Opt[wire.Quat]
}

func (m *UnUseBBBModel) Wire(c *wire.Codec) {
	c.Bit("bHasWorldTransform", &m.HasWorldTransform)
	c.StoredID("modelID", &m.ModelID)
	wire.Default(c, "worldPos", &m.WorldPos, wire.Vec3{}, c.Vec3)
	wire.Default(c, "worldRot", &m.WorldRot, wire.Identity, c.QuatW)
}

// BBBSaveRequest saves a model, sent as LXFML in an sd0 container.
type BBBSaveRequest struct {
	LocalID     int64
	Model       []byte
	TimeTakenMS uint32
}

func (m *BBBSaveRequest) Wire(c *wire.Codec) {
	c.StoredID("localID", &m.LocalID)
	sd0.Model(c, "lxfmlDataCompressed", &m.Model)
	c.U32("timeTakenInMs", &m.TimeTakenMS)
}

// SetBBBAutosave backs up an unfinished model, in the form that BBBSaveRequest uses.
type SetBBBAutosave struct {
	Model []byte
}

func (m *SetBBBAutosave) Wire(c *wire.Codec) {
	sd0.Model(c, "lxfmlDataCompressed", &m.Model)
}

// RebuildBBBAutosaveMsg says how many models the server has recovered from backups.
type RebuildBBBAutosaveMsg struct {
	Count int32
}

func (m *RebuildBBBAutosaveMsg) Wire(c *wire.Codec) { c.I32("count", &m.Count) }

// NotifyClientUGCModelReady makes the client fetch a blueprint's files again.
type NotifyClientUGCModelReady struct {
	BlueprintID int64
}

func (m *NotifyClientUGCModelReady) Wire(c *wire.Codec) { c.StoredID("blueprintID", &m.BlueprintID) }

// FetchModelMetadataRequest asks about a model that a player has made.
type FetchModelMetadataRequest struct {
	Context                     int32
	ObjectID, RequestorID, UGID int64
}

func (m *FetchModelMetadataRequest) Wire(c *wire.Codec) {
	c.I32("context", &m.Context)
	c.ObjectID("objectID", &m.ObjectID)
	c.ObjectID("requestorID", &m.RequestorID)
	c.StoredID("ugID", &m.UGID)
}

// FetchModelMetadataResponse answers a FetchModelMetadataRequest with whichever parts the server has.
type FetchModelMetadataResponse struct {
	UGID, ObjectID, RequestorID int64
	Context                     int32
	Model                       wire.Opt[UGObjectMetadata]
	Blueprint                   wire.Opt[BlueprintMetadata]
}

func (m *FetchModelMetadataResponse) Wire(c *wire.Codec) {
	c.StoredID("ugID", &m.UGID)
	c.ObjectID("objectID", &m.ObjectID)
	c.ObjectID("requestorID", &m.RequestorID)
	c.I32("context", &m.Context)
	c.Bit("bHasUGData", &m.Model.Set)
	c.Bit("bHasBPData", &m.Blueprint.Set)
	modelMetadataPart(c, "ugData", &m.Model)
	modelMetadataPart(c, "bpData", &m.Blueprint)
}

// modelMetadataPart is a part whose presence bit came earlier.
func modelMetadataPart[T any, P wire.LayoutOf[T]](c *wire.Codec, name string, part *wire.Opt[T]) {
	if part.Set {
		c.Nested(name, P(&part.Value))
	} else if c.Reading() {
		*part = wire.Opt[T]{}
	}
}

// UGObjectMetadata is a model's name, owner and behaviors.
type UGObjectMetadata struct {
	ModelID, BlueprintID int64
	Name, Description    wire.Text
	OwnerID, AccountID   int64
	OwnerName            wire.Text
	Behaviors            []int64
}

func (m *UGObjectMetadata) Wire(c *wire.Codec) {
	c.StoredID("userModelID", &m.ModelID)
	c.StoredID("blueprintID", &m.BlueprintID)
	c.Text("userModelName", &m.Name, wide, wire.Typed)
	c.Text("userModelDesc", &m.Description, wide, wire.Typed)
	c.CharacterID("owningPlayerID", &m.OwnerID)
	c.As(wire.Account).I64("accountID", &m.AccountID)
	c.Text("owningPlayerName", &m.OwnerName, wide, wire.PlayerName)
	wire.List(c, "userModelBehaviors", &m.Behaviors, wire.Count8, c.StoredID)
}

// BlueprintMetadata is the size and the bricks of a model.
type BlueprintMetadata struct {
	BlueprintID, Created int64
	Mod                  int32
	BoxMin, BoxMax       wire.Vec3
	Opt, IconReady       bool
	BrickList            wire.Text
	Unknown              bool
	BrickCount           int32
}

func (m *BlueprintMetadata) Wire(c *wire.Codec) {
	c.StoredID("blueprintID", &m.BlueprintID)
	c.As(wire.Clock).I64("blueprintCreationTimestamp", &m.Created)
	c.I32("userModelMod", &m.Mod)
	c.Vec3("modelBoxMins", &m.BoxMin)
	c.Vec3("modelBoxMaxs", &m.BoxMax)
	c.Bit("userModelOpt", &m.Opt)
	c.Bit("ugcIconReady", &m.IconReady)
	c.Text("brickListColonDelim", &m.BrickList, wide, wire.GameText)
	c.Bit("neverFalseIfPresentInCaps", &m.Unknown)
	c.I32("numberOfBricks", &m.BrickCount)
}
