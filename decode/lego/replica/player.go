package replica

import (
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

// CharacterData is a player's looks, statistics and standing.
type CharacterData struct {
	ClaimCodes                                    [4]wire.Opt[uint64]
	Look                                          [10]uint32 // in the order of lookNames
	Account, LastLogin, PropertyNoticeTime, Score uint64
	FreeToPlay, Leaving, Landing                  bool
	Statistics                                    [27]uint64
	Rocket                                        wire.Text

	HasStanding, PvP, IsGM, EditorEnabled bool
	GMLevel, EditorLevel                  uint8
	Activity                              wire.Opt[uint32]
	HasSocial, ClubMember                 bool
	Guild                                 int64
	GuildName                             wire.Text
	Country                               int32
}

var (
	lookNames = [...]string{
		"hairColor", "hairStyle", "head", "shirtColor", "pantsColor", "shirtStyle", "headColor", "eyebrows", "eyes", "mouth",
	}
	statisticNames = [...]string{
		"coins", "bricks", "smashables", "quick builds", "enemies", "rockets used", "missions", "pets tamed",
		"imagination power-ups", "life power-ups", "armor power-ups", "metres travelled", "times smashed",
		"damage taken", "damage healed", "armor repaired", "imagination restored", "imagination used",
		"distance driven", "time airborne in a car", "racing imagination power-ups", "racing crates", "boosts",
		"wrecks", "racing smashables", "races finished", "races won",
	}
	activities = wire.Sequence("none", "quick build", "shooting gallery", "racing", "pinball", "pet taming")
)

func (d *CharacterData) wire(c *wire.Codec, constructing bool) {
	if constructing {
		d.wireIdentity(c)
	}
	if c.Flag("hasStanding", &d.HasStanding) {
		c.Bit("pvpEnabled", &d.PvP)
		c.Bit("isGM", &d.IsGM)
		c.U8("gmLevel", &d.GMLevel)
		c.Bit("editorEnabled", &d.EditorEnabled)
		c.U8("editorLevel", &d.EditorLevel)
	}
	wire.Optional(c.Labelled(activities), "currentActivity", &d.Activity, c.U32)
	if c.Flag("hasSocial", &d.HasSocial) {
		c.StoredID("guildID", &d.Guild)
		c.Text("guildName", &d.GuildName, wire.WStr8, wire.Typed)
		c.Bit("legoClubMember", &d.ClubMember)
		c.I32("countryCode", &d.Country)
	}
}

func (d *CharacterData) wireIdentity(c *wire.Codec) {
	wire.Each(c, "claimCodes", d.ClaimCodes[:], func(name string, code *wire.Opt[uint64]) {
		wire.Nullable(c, name, code, c.U64)
	})
	for i, name := range lookNames {
		c.U32(name, &d.Look[i])
	}
	c.As(wire.Account).U64("accountID", &d.Account)
	c.As(wire.Clock).U64("lastLogin", &d.LastLogin)
	c.As(wire.Clock).U64("propModLastDisplayTime", &d.PropertyNoticeTime)
	c.U64("uscore", &d.Score)
	c.Bit("freeToPlay", &d.FreeToPlay)
	c.BeginArray("statistics")
	for i, name := range statisticNames {
		c.U64(name, &d.Statistics[i])
	}
	c.End()
	c.Bit("unknownFlag", &d.Leaving)
	if c.Bit("landing", &d.Landing) {
		c.Text("lastRocketConfig", &d.Rocket, wire.WStr16, wire.GameText)
	}
}

// PossessorData is what a player rides or drives.
type PossessorData struct {
	Changed bool
	Mount   wire.Opt[int64]
	Type    uint8
}

var possessionTypes = wire.Sequence("none", "attached and visible", "detached and visible", "detached and hidden")

func (d *PossessorData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		wire.Optional(c, "possessable", &d.Mount, c.ObjectID)
		c.Labelled(possessionTypes).U8("possessableType", &d.Type)
	}
}

// PossessableData is who rides or drives an object.
type PossessableData struct {
	Changed, Dismount bool
	Rider             wire.Opt[int64]
	Animation         wire.Opt[uint32]
}

func (d *PossessableData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		wire.Optional(c, "possessor", &d.Rider, c.ObjectID)
		wire.Optional(c, "animationFlag", &d.Animation, c.U32)
		c.Bit("immediatelyDepossess", &d.Dismount)
	}
}

// ForcedMovementData says whether a player is on a rail.
type ForcedMovementData struct {
	Changed, OnRail, ShowBillboard bool
}

func (d *ForcedMovementData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		c.Bit("onRail", &d.OnRail)
		c.Bit("showBillboard", &d.ShowBillboard)
	}
}

// InventoryData is what is worn and held.
type InventoryData struct {
	Equipped   wire.Opt[[]EquippedItem]
	Transforms wire.Opt[[]ModelTransform]
}

func (d *InventoryData) wire(c *wire.Codec) {
	wire.Optional(c, "equipped", &d.Equipped, wire.ListOf(c, wire.Count32, wire.Struct[EquippedItem](c)))
	wire.Optional(c, "equippedModelTransforms", &d.Transforms, wire.ListOf(c, wire.Count32, wire.Struct[ModelTransform](c)))
	// DarkflameServer's JSON has only the count under that key.
	if !d.Transforms.Set {
		return
	}
	count := len(d.Transforms.Value)
	if c.Detailing() || count > 0 && c.Describing() {
		c.Last().Name = "modelTransforms"
	}
	if count == 0 {
		c.Hide()
	}
	c.Show("equippedModelTransforms", int64(count))
}

// EquippedItem is one thing worn or held.
type EquippedItem struct {
	ID               int64
	LOT              int32
	Subkey           wire.Opt[int64]
	Count, Inventory wire.Opt[uint32]
	Slot             wire.Opt[uint16]
	Config           wire.Opt[ldf.Sized]
	Bound            bool
}

func (i *EquippedItem) Wire(c *wire.Codec) {
	c.StoredID("id", &i.ID)
	c.LOT("lot", &i.LOT)
	wire.Optional(c, "subkey", &i.Subkey, c.StoredID)
	wire.Optional(c, "count", &i.Count, c.U32)
	wire.Optional(c, "slot", &i.Slot, c.U16)
	wire.Optional(c, "inventoryType", &i.Inventory, c.U32)
	wire.Optional(c, "config", &i.Config, ldf.SizedField(c))
	c.Bit("bound", &i.Bound)
}

// ModelTransform is how a carried model is held.
type ModelTransform struct {
	Model    int64
	Position wire.Vec3
	Rotation wire.Quat
}

func (t *ModelTransform) Wire(c *wire.Codec) {
	c.StoredID("model", &t.Model)
	c.Vec3("position", &t.Position)
	c.Quat("rotation", &t.Rotation)
}

// PetData is a pet's state and owner.
type PetData struct {
	Changed, HasNames           bool
	Status, Ability, Moderation uint32
	Interaction, Owner          wire.Opt[int64]
	Name, OwnerName             wire.Text
}

var petAbilities = wire.Sequence("invalid", "go to object", "jump on object", "dig")

// Stock's updates end before the names' presence bit.
func (d *PetData) wire(c *wire.Codec, withNames bool) {
	if !c.Flag("changed", &d.Changed) {
		return
	}
	c.U32("status", &d.Status)
	c.Labelled(petAbilities).U32("ability", &d.Ability)
	wire.Optional(c, "interaction", &d.Interaction, c.ObjectID)
	wire.Optional(c, "owner", &d.Owner, c.CharacterID)
	if withNames && c.Flag("hasNames", &d.HasNames) {
		c.U32("moderationStatus", &d.Moderation)
		c.Text("name", &d.Name, wire.WStr8, wire.Typed)
		c.Text("ownerName", &d.OwnerName, wire.WStr8, wire.PlayerName)
	}
}
