package replica

import "brickshark/decode/wire"

// ItemData ties an object to the player-made content that it shows.
type ItemData struct {
	Changed     bool
	Blueprint   int64
	Moderation  uint32
	Description wire.Opt[wire.Text]
}

var moderationStates = wire.Sequence("none", "approved", "rejected")

func (d *ItemData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		c.StoredID("ugID", &d.Blueprint)
		c.Labelled(moderationStates).U32("ugModerationStatus", &d.Moderation)
		wire.Optional(c, "ugDescription", &d.Description, c.TextAs(wire.WStr32, wire.Typed))
	}
}

// ModelData is a model, and on a property its behaviors.
type ModelData struct {
	Changed, Pickable bool
	Type              uint32
	Position          wire.Vec3
	Rotation          wire.Quat

	HasBehaviors, Paused, Editing bool
	Behaviors                     uint32
	OldID, Editor                 int64
}

var modelTypes = wire.Sequence("ground", "flying", "standard", "dynamic")

func (d *ModelData) wireBase(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		c.Bit("pickable", &d.Pickable)
		c.Labelled(modelTypes).U32("modelType", &d.Type)
		c.Vec3("originalPosition", &d.Position)
		c.QuatW("originalRotation", &d.Rotation)
	}
}

func (d *ModelData) wireMutable(c *wire.Codec, constructing bool) {
	d.wireBase(c)
	if c.Flag("hasBehaviors", &d.HasBehaviors) {
		c.U32("behaviors", &d.Behaviors)
		c.Bit("paused", &d.Paused)
	}
	if constructing && c.Flag("editing", &d.Editing) {
		c.StoredID("oldObjectID", &d.OldID)
		c.CharacterID("editor", &d.Editor)
	}
}

// ModuleAssemblyData is the parts of a car or rocket.
type ModuleAssemblyData struct {
	Sent, OptionalParts bool
	Subkey              wire.Opt[int64]
	Parts               wire.Text
}

func (d *ModuleAssemblyData) wire(c *wire.Codec) {
	if c.Flag("sent", &d.Sent) {
		wire.Optional(c, "subKey", &d.Subkey, c.StoredID)
		c.Bit("useOptionalParts", &d.OptionalParts)
		c.Text("assemblyPartLOTs", &d.Parts, wire.WStr16, wire.GameText)
	}
}
