package gamemsg

import "brickshark/decode/wire"

func init() {
	register[NotifyPetTamingMinigame](661, wire.ToClient)
	register[None](662, wire.ToServer) // START_SERVER_PET_MINIGAME_TIMER
	register[None](674, wire.ToClient) // NOTIFY_TAMING_MODEL_LOADED_ON_SERVER
	register[ClientExitTamingMinigame](663, wire.EitherWay)
	register[NotifyPetTamingPuzzleSelected](675, wire.ToClient)
	register[PetTamingTryBuild](1197, wire.ToServer)
	register[PetTamingTryBuildResult](668, wire.ToClient)
	register[NotifyTamingBuildSuccess](673, wire.ToServer)
	register[AddPetToPlayer](681, wire.ToClient)
	register[RegisterPetID](565, wire.ToClient)
	register[RegisterPetDBID](566, wire.ToClient)
	register[CommandPet](640, wire.ToServer)
	register[PetResponse](641, wire.ToClient)
	register[DespawnPet](499, wire.ToServer)
	register[ShowPetActionButton](692, wire.ToClient)
	register[BouncerActiveStatus](942, wire.ToClient)
	register[RequestSetPetName](683, wire.ToServer)
	register[SetPetName](684, wire.ToClient)
	register[SetPetNameModerated](1448, wire.ToClient)
	register[PetNameChanged](686, wire.ToClient)
}

var (
	petTamingStages = wire.Sequence("SUCCESS", "QUIT", "FAILED", "BEGIN", "READY", "NAMINGPET")
	petAbilities    = wire.Sequence("Invalid", "GoToObject", "JumpOnObject", "DigAtPosition")
	petNameStatuses = wire.Sequence("unnamed", "not reviewed", "accepted", "rejected", "needs renaming")
)

// NotifyPetTamingMinigame moves the taming minigame to its next stage, and places the pet and the player.
type NotifyPetTamingMinigame struct {
	PetID            int64
	PlayerTamingID   int64
	ForceTeleport    bool
	NotifyType       uint32
	PetPosition      wire.Vec3
	TeleportPosition wire.Vec3
	TeleportRotation wire.Opt[wire.Quat]
}

func (m *NotifyPetTamingMinigame) Wire(c *wire.Codec) {
	c.ObjectID("PetID", &m.PetID)
	c.CharacterID("PlayerTamingID", &m.PlayerTamingID)
	c.Bit("bForceTeleport", &m.ForceTeleport)
	c.Enum(petTamingStages).U32("notifyType", &m.NotifyType)
	c.Vec3("petsDestPos", &m.PetPosition)
	c.Vec3("telePos", &m.TeleportPosition)
	wire.Default(c, "teleRot", &m.TeleportRotation, wire.Identity, c.QuatW)
}

// ClientExitTamingMinigame says that the player has left the taming minigame.
type ClientExitTamingMinigame struct {
	VoluntaryExit bool
}

func (m *ClientExitTamingMinigame) Wire(c *wire.Codec) { c.Bit("bVoluntaryExit", &m.VoluntaryExit) }

// TamingBrick is one piece of a taming puzzle.
type TamingBrick struct {
	DesignerID uint32
	MaterialID uint32
}

func (m *TamingBrick) Wire(c *wire.Codec) {
	c.U32("designerID", &m.DesignerID)
	c.U32("materialID", &m.MaterialID)
}

// NotifyPetTamingPuzzleSelected lists the bricks of the model that the player has to build.
type NotifyPetTamingPuzzleSelected struct {
	Bricks     []TamingBrick
	HasUnknown bool
	Unknown    uint32 // the client reads it, but DarkflameServer does not send it
}

func (m *NotifyPetTamingPuzzleSelected) Wire(c *wire.Codec) {
	wire.List(c, "bricks", &m.Bricks, wire.Count32, wire.Struct[TamingBrick](c))
	if c.More(&m.HasUnknown, 32) {
		c.Framing().As(wire.Junk).U32("unknown", &m.Unknown)
	}
}

// PetTamingTryBuild hands in the bricks that the player picked.
type PetTamingTryBuild struct {
	Bricks       []TamingBrick
	ClientFailed bool
}

func (m *PetTamingTryBuild) Wire(c *wire.Codec) {
	wire.List(c, "bricks", &m.Bricks, wire.Count32, wire.Struct[TamingBrick](c))
	c.Bit("clientFailed", &m.ClientFailed)
}

// PetTamingTryBuildResult says how many of those bricks were right.
type PetTamingTryBuildResult struct {
	Success    bool
	NumCorrect wire.Opt[int32]
}

func (m *PetTamingTryBuildResult) Wire(c *wire.Codec) {
	c.Bit("bSuccess", &m.Success)
	wire.Default(c, "iNumCorrect", &m.NumCorrect, 0, c.I32)
}

// NotifyTamingBuildSuccess says where the finished taming model stands.
type NotifyTamingBuildSuccess struct {
	BuildPosition wire.Vec3
}

func (m *NotifyTamingBuildSuccess) Wire(c *wire.Codec) { c.Vec3("buildPosition", &m.BuildPosition) }

// AddPetToPlayer gives the player a newly tamed pet.
type AddPetToPlayer struct {
	ElementalType int32
	Name          wire.Text
	PetDBID       int64
	PetLOT        int32
}

func (m *AddPetToPlayer) Wire(c *wire.Codec) {
	c.I32("iElementalType", &m.ElementalType)
	c.Text("name", &m.Name, wide, wire.Typed)
	c.StoredID("petDBID", &m.PetDBID)
	c.LOT("petLOT", &m.PetLOT)
}

// RegisterPetID names the object that is the player's active pet, or 0 for none.
type RegisterPetID struct {
	PetID int64
}

func (m *RegisterPetID) Wire(c *wire.Codec) { c.ObjectID("objID", &m.PetID) }

// RegisterPetDBID names the saved pet that the active one stands for.
type RegisterPetDBID struct {
	PetDBID int64
}

func (m *RegisterPetDBID) Wire(c *wire.Codec) { c.StoredID("petDBID", &m.PetDBID) }

// CommandPet gives a pet an order.
type CommandPet struct {
	Position     wire.Vec3
	SourceID     int64
	CommandType  int32
	TypeID       int32
	OverrideObey bool
}

func (m *CommandPet) Wire(c *wire.Codec) {
	c.Vec3("GenericPosInfo", &m.Position)
	c.ObjectID("ObjIDSource", &m.SourceID)
	c.I32("iPetCommandType", &m.CommandType)
	c.I32("iTypeID", &m.TypeID)
	c.Bit("overrideObey", &m.OverrideObey)
}

// PetResponse is a pet's reaction to an order.
type PetResponse struct {
	PetID       int64
	CommandType int32
	Response    int32
	TypeID      int32
}

func (m *PetResponse) Wire(c *wire.Codec) {
	c.ObjectID("ObjIDPet", &m.PetID)
	c.I32("iPetCommandType", &m.CommandType)
	c.I32("iResponse", &m.Response)
	c.I32("iTypeID", &m.TypeID)
}

// DespawnPet puts the active pet away, or releases it for good.
type DespawnPet struct {
	DeletePet bool
}

func (m *DespawnPet) Wire(c *wire.Codec) { c.Bit("bDeletePet", &m.DeletePet) }

// ShowPetActionButton shows or hides the button that has a pet use an ability.
type ShowPetActionButton struct {
	ButtonLabel uint32
	Show        bool
}

func (m *ShowPetActionButton) Wire(c *wire.Codec) {
	c.Enum(petAbilities).U32("ButtonLabel", &m.ButtonLabel)
	c.Bit("bShow", &m.Show)
}

// BouncerActiveStatus switches a pet bouncer on or off.
type BouncerActiveStatus struct {
	Active bool
}

func (m *BouncerActiveStatus) Wire(c *wire.Codec) { c.Bit("bActive", &m.Active) }

// RequestSetPetName submits the name that the player typed for a pet.
type RequestSetPetName struct {
	Name wire.Text
}

func (m *RequestSetPetName) Wire(c *wire.Codec) { c.Text("name", &m.Name, wide, wire.Typed) }

// SetPetName tells the owner what a pet is called.
type SetPetName struct {
	Name    wire.Text
	PetDBID wire.Opt[int64]
}

func (m *SetPetName) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, wide, wire.Typed)
	wire.Default(c, "petDBID", &m.PetDBID, 0, c.StoredID)
}

// SetPetNameModerated tells the owner how far the review of a pet's name has got.
type SetPetNameModerated struct {
	PetDBID          wire.Opt[int64]
	ModerationStatus int32
}

func (m *SetPetNameModerated) Wire(c *wire.Codec) {
	wire.Default(c, "PetDBID", &m.PetDBID, 0, c.StoredID)
	c.Labelled(petNameStatuses).I32("nModerationStatus", &m.ModerationStatus)
}

// PetNameChanged updates the names that are shown above a pet.
type PetNameChanged struct {
	ModerationStatus int32
	Name             wire.Text
	OwnerName        wire.Text
}

func (m *PetNameChanged) Wire(c *wire.Codec) {
	c.Labelled(petNameStatuses).I32("moderationStatus", &m.ModerationStatus)
	c.Text("name", &m.Name, wide, wire.Typed)
	c.Text("ownerName", &m.OwnerName, wide, wire.PlayerName)
}
