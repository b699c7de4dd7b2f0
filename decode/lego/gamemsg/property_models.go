package gamemsg

import (
	"brickshark/decode/lego/amf3"
	"brickshark/decode/wire"
)

// The messages that show what is built on a property.
const (
	IDControlBehaviors      = 48
	IDPlaceModelResponse    = 547
	IDPropertyEditorBegin   = 724
	IDPropertyEditorEnd     = 725
	IDDeleteModelFromClient = 794
	IDGetModelsOnProperty   = 1306
	IDPlayBehaviorSound     = 1536
)

// The responses of a ModelPlacement.
const (
	ModelPlaced   = 14
	ModelTakenOff = 16
)

func init() {
	register[PropertyEditorBegin](IDPropertyEditorBegin, wire.ToServer)
	register[None](IDPropertyEditorEnd, wire.ToServer)
	register[None](1491, wire.ToClient) // REQUERY_PROPERTY_MODELS
	register[PropertyContentsFromClient](1305, wire.ToServer)
	register[GetModelsOnProperty](IDGetModelsOnProperty, wire.ToClient)
	register[PlacePropertyModel](1170, wire.ToServer)
	register[UpdateModelFromClient](793, wire.ToServer)
	register[DeleteModelFromClient](IDDeleteModelFromClient, wire.ToServer)
	register[PlaceModelResponse](IDPlaceModelResponse, wire.ToClient)
	register[ShortPlaceModelResponse](IDPlaceModelResponse, wire.ToClient)
	register[HandleUGCEquipPreCreateBasedOnEditMode](1301, wire.ToClient)
	register[HandleUGCEquipPostDeleteBasedOnEditMode](1300, wire.ToClient)
	register[ZonePropertyModelAction](1370, wire.ToServer) // ZONE_PROPERTY_MODEL_ROTATED
	register[ZonePropertyModelAction](1372, wire.ToServer) // ZONE_PROPERTY_MODEL_EQUIPPED
	register[ReportOffensiveModel](1199, wire.ToServer)
	register[ControlBehaviors](IDControlBehaviors, wire.ToServer)
	register[PlayBehaviorSound](IDPlayBehaviorSound, wire.ToClient)
}

var (
	modelPlacementResponses = wire.Names{ModelPlaced: "placed", ModelTakenOff: "taken off"}
	modelRemovalReasons     = wire.Sequence("picked up", "put away", "broken apart")
)

// PropertyEditorBegin says that the player has started to edit a property.
type PropertyEditorBegin struct {
	DistanceType     wire.Opt[int32]
	PropertyObjectID wire.Opt[int64]
	StartMode        wire.Opt[int32]
	StartPaused      bool
}

func (m *PropertyEditorBegin) Wire(c *wire.Codec) {
	wire.Default(c, "distanceType", &m.DistanceType, 0, c.I32)
	wire.Default(c, "propertyObjectID", &m.PropertyObjectID, 0, c.ObjectID)
	wire.Default(c, "startMode", &m.StartMode, 1, c.I32)
	c.Bit("startPaused", &m.StartPaused)
}

// PropertyContentsFromClient asks which models are on the property.
type PropertyContentsFromClient struct {
	QueryDB bool
}

func (m *PropertyContentsFromClient) Wire(c *wire.Codec) { c.Bit("queryDB", &m.QueryDB) }

// GetModelsOnProperty lists every model on the property.
type GetModelsOnProperty struct {
	Models []PropertyModelIDs
}

func (m *GetModelsOnProperty) Wire(c *wire.Codec) {
	wire.List(c, "models", &m.Models, wire.Count32, func(name string, ids *PropertyModelIDs) { ids.pair(c, name) })
}

// PropertyModelIDs pairs a placed model with the item or spawner behind it.
type PropertyModelIDs struct {
	Model, Item int64
}

func (m *PropertyModelIDs) pair(c *wire.Codec, name string) {
	c.BeginArray(name)
	c.ObjectID("", &m.Model)
	c.ObjectID("", &m.Item)
	c.End()
}

// PlacePropertyModel announces that the player is about to put a model down.
type PlacePropertyModel struct {
	ModelID int64
}

func (m *PlacePropertyModel) Wire(c *wire.Codec) { c.StoredID("modelID", &m.ModelID) }

// UpdateModelFromClient puts a model down.
type UpdateModelFromClient struct {
	ModelID  int64
	Position wire.Vec3
	Rotation wire.Opt[wire.Quat]
}

func (m *UpdateModelFromClient) Wire(c *wire.Codec) {
	c.StoredID("modelID", &m.ModelID)
	c.Vec3("position", &m.Position)
	wire.Default(c, "rotation", &m.Rotation, wire.Identity, c.QuatW)
}

// DeleteModelFromClient takes a model off the property.
type DeleteModelFromClient struct {
	ModelID wire.Opt[int64]
	Reason  wire.Opt[int32]
}

func (m *DeleteModelFromClient) Wire(c *wire.Codec) {
	wire.Default(c, "modelID", &m.ModelID, 0, c.StoredID)
	wire.Default(c.Labelled(modelRemovalReasons), "reason", &m.Reason, 0, c.I32)
}

// ModelPlacement is how both forms of PLACE_MODEL_RESPONSE begin.
type ModelPlacement struct {
	Position wire.Opt[wire.Vec3]
	PlaqueID wire.Opt[int64]
	Response wire.Opt[int32]
}

func (m *ModelPlacement) Wire(c *wire.Codec) {
	wire.Default(c, "position", &m.Position, wire.Vec3{}, c.Vec3)
	wire.Default(c, "propertyPlaqueID", &m.PlaqueID, 0, c.ObjectID)
	wire.Default(c.Labelled(modelPlacementResponses), "response", &m.Response, 0, c.I32)
}

// PlaceModelResponse confirms that a model was put down or taken off.
type PlaceModelResponse struct {
	ModelPlacement
	Rotation wire.Opt[wire.Quat]
}

func (m *PlaceModelResponse) Wire(c *wire.Codec) {
	m.ModelPlacement.Wire(c)
	wire.Default(c, "rotation", &m.Rotation, wire.Identity, c.QuatW)
}

// ShortPlaceModelResponse is stock's form for a turned model. It has the response again where the rotation belongs,
// so the rotation is unknown.
type ShortPlaceModelResponse struct {
	ModelPlacement
	Repeated wire.Opt[int32]
}

func (m *ShortPlaceModelResponse) Wire(c *wire.Codec) {
	m.ModelPlacement.Wire(c)
	wire.Optional(c.Framing(), "repeatedResponse", &m.Repeated, c.I32)
	if c.Reading() && m.Repeated.Set && m.Repeated.Value != m.Response.Value {
		c.Fail("repeatedResponse", "it differs from the response")
	}
}

// HandleUGCEquipPreCreateBasedOnEditMode names the model that the player is about to carry.
type HandleUGCEquipPreCreateBasedOnEditMode struct {
	ModelCount int32
	ModelID    int64
}

func (m *HandleUGCEquipPreCreateBasedOnEditMode) Wire(c *wire.Codec) {
	c.I32("modelCount", &m.ModelCount)
	c.StoredID("modelID", &m.ModelID)
}

// HandleUGCEquipPostDeleteBasedOnEditMode names the item that a model became when it was picked up.
type HandleUGCEquipPostDeleteBasedOnEditMode struct {
	ItemID     int64
	ItemsTotal wire.Opt[int32]
}

func (m *HandleUGCEquipPostDeleteBasedOnEditMode) Wire(c *wire.Codec) {
	c.StoredID("invItem", &m.ItemID)
	wire.Default(c, "itemsTotal", &m.ItemsTotal, 0, c.I32)
}

// ZonePropertyModelAction tells the zone's script that a player turned or took up a model.
type ZonePropertyModelAction struct {
	PlayerID   wire.Opt[int64]
	PropertyID wire.Opt[int64]
}

func (m *ZonePropertyModelAction) Wire(c *wire.Codec) {
	wire.Default(c, "playerID", &m.PlayerID, 0, c.CharacterID)
	wire.Default(c, "propertyID", &m.PropertyID, 0, c.StoredID)
}

// ReportOffensiveModel reports a model to the moderators.
type ReportOffensiveModel struct {
	Description wire.Text
	ModelID     int64
}

func (m *ReportOffensiveModel) Wire(c *wire.Codec) {
	c.Text("description", &m.Description, wide, wire.Typed)
	c.ObjectID("offensiveObjectID", &m.ModelID)
}

// ControlBehaviors is one command of the editor for a model's behaviors.
type ControlBehaviors struct {
	Args    amf3.Value
	Command wire.Text
}

func (m *ControlBehaviors) Wire(c *wire.Codec) {
	m.Args.Wire(c, "args")
	c.Text("command", &m.Command, text, wire.GameText)
}

// PlayBehaviorSound plays the sound that a model's behavior calls for.
type PlayBehaviorSound struct {
	SoundID wire.Opt[int32]
}

func (m *PlayBehaviorSound) Wire(c *wire.Codec) {
	wire.Default(c, "soundID", &m.SoundID, -1, c.I32)
}
