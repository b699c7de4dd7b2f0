package gamemsg

import "brickshark/decode/wire"

func init() {
	register[FireEventClientSide](1213, wire.ToClient)
	register[FireEventServerSide](770, wire.ToServer)
	register[NotifyClientObject](1042, wire.ToClient)
	register[NotifyClientObject](737, wire.ToClient) // NOTIFY_CLIENT_ZONE_OBJECT
	register[NotifyObject](656, wire.ToClient)
	register[ScriptNetworkVarUpdate](781, wire.ToClient)
	register[NotifyClientFailedPrecondition](1081, wire.ToClient)
	register[TerminateInteraction](357, wire.ToClient)
	register[SetName](72, wire.ToClient)
	register[RequestUse](364, wire.ToServer)
	register[RequestServerObjectInfo](1028, wire.ToServer)
	register[ChangeObjectWorldState](1223, wire.ToClient)
	register[StockChangeObjectWorldState](1223, wire.ToClient)
}

var objectWorldStates = wire.Sequence("INWORLD", "ATTACHED", "INVENTORY")

var interactionEndTypes = wire.Sequence("RANGE", "USER", "FROM_INTERACTION")

// FireEventClientSide raises an event in an object's client script. Scripts can put an object ID into Param1.
type FireEventClientSide struct {
	Args     wire.Text
	ObjectID int64
	Param1   wire.Opt[int64]
	Param2   wire.Opt[int32]
	SenderID int64
}

func (m *FireEventClientSide) Wire(c *wire.Codec) {
	c.Text("args", &m.Args, wide, wire.GameText)
	c.ObjectID("object", &m.ObjectID)
	wire.Default(c, "param1", &m.Param1, 0, c.ObjectID)
	wire.Default(c, "param2", &m.Param2, -1, c.I32)
	c.ObjectID("senderID", &m.SenderID)
}

// FireEventServerSide raises an event in an object's server script.
type FireEventServerSide struct {
	Args     wire.Text
	Param1   wire.Opt[int32]
	Param2   wire.Opt[int32]
	Param3   wire.Opt[int32]
	SenderID int64
}

func (m *FireEventServerSide) Wire(c *wire.Codec) {
	c.Text("args", &m.Args, wide, wire.GameText)
	wire.Default(c, "param1", &m.Param1, -1, c.I32)
	wire.Default(c, "param2", &m.Param2, -1, c.I32)
	wire.Default(c, "param3", &m.Param3, -1, c.I32)
	c.ObjectID("senderID", &m.SenderID)
}

// NotifyClientObject passes a named notice to the client script of an object or of the zone.
type NotifyClientObject struct {
	Name     wire.Text
	Param1   int32
	Param2   int32
	ParamObj int64
	ParamStr wire.Text
}

func (m *NotifyClientObject) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, wide, wire.GameText)
	c.I32("param1", &m.Param1)
	c.I32("param2", &m.Param2)
	c.ObjectID("paramObj", &m.ParamObj)
	c.Text("paramStr", &m.ParamStr, text, wire.Typed)
}

// NotifyObject passes a named notice from one object to another.
type NotifyObject struct {
	SenderID int64
	Name     wire.Text
	Param1   int32
	Param2   int32
}

func (m *NotifyObject) Wire(c *wire.Codec) {
	c.ObjectID("objIDSender", &m.SenderID)
	c.Text("name", &m.Name, wide, wire.GameText)
	c.I32("param1", &m.Param1)
	c.I32("param2", &m.Param2)
}

// ScriptNetworkVarUpdate sets variables that an object's server script shares with its client script.
type ScriptNetworkVarUpdate struct {
	Variables NameValueText
}

func (m *ScriptNetworkVarUpdate) Wire(c *wire.Codec) { m.Variables.Wire(c, "tableOfVars") }

// NotifyClientFailedPrecondition says which requirement the player does not meet.
type NotifyClientFailedPrecondition struct {
	Reason         wire.Text
	PreconditionID int32
}

func (m *NotifyClientFailedPrecondition) Wire(c *wire.Codec) {
	c.Text("failedReason", &m.Reason, wide, wire.GameText)
	c.I32("preconditionID", &m.PreconditionID)
}

// TerminateInteraction ends the player's use of an object.
type TerminateInteraction struct {
	TerminatorID int64
	Type         uint32
}

func (m *TerminateInteraction) Wire(c *wire.Codec) {
	c.ObjectID("terminator", &m.TerminatorID)
	c.Enum(interactionEndTypes).U32("type", &m.Type)
}

// SetName changes the name shown over an object.
type SetName struct {
	Name wire.Text
}

func (m *SetName) Wire(c *wire.Codec) { c.Text("name", &m.Name, wide, wire.Typed) }

// RequestUse is the player interacting with an object.
type RequestUse struct {
	IsMultiInteractUse bool
	MultiInteractID    uint32
	MultiInteractType  int32
	ObjectID           int64
	Secondary          bool
}

func (m *RequestUse) Wire(c *wire.Codec) {
	c.Bit("bIsMultiInteractUse", &m.IsMultiInteractUse)
	c.U32("multiInteractID", &m.MultiInteractID)
	c.I32("multiInteractType", &m.MultiInteractType)
	c.ObjectID("object", &m.ObjectID)
	c.Bit("secondary", &m.Secondary)
}

// RequestServerObjectInfo asks for a developer's report on an object.
type RequestServerObjectInfo struct {
	Verbose  bool
	ClientID int64
	TargetID int64
}

func (m *RequestServerObjectInfo) Wire(c *wire.Codec) {
	c.Bit("bVerbose", &m.Verbose)
	c.ObjectID("clientId", &m.ClientID)
	c.ObjectID("targetForReport", &m.TargetID)
}

// ChangeObjectWorldState says whether an object is in the world, attached to another or in an inventory.
type ChangeObjectWorldState struct {
	State wire.Opt[uint32]
}

func (m *ChangeObjectWorldState) Wire(c *wire.Codec) {
	wire.Default(c.Enum(objectWorldStates), "newState", &m.State, 0, c.U32)
}

// StockChangeObjectWorldState is ChangeObjectWorldState as stock sends it, without the presence bit.
type StockChangeObjectWorldState struct {
	State uint32
}

func (m *StockChangeObjectWorldState) Wire(c *wire.Codec) {
	c.Enum(objectWorldStates).U32("newState", &m.State)
}
