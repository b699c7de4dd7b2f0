package gamemsg

import "brickshark/decode/wire"

func init() {
	register[PlayEmote](41, wire.EitherWay)
	register[PlayAnimation](43, wire.ToClient)
	register[PlayFXEffect](154, wire.ToClient)
	register[StopFXEffect](155, wire.ToClient)
	register[PlayEmote](371, wire.ToClient) // EMOTE_PLAYED
	register[SetEmoteLockState](693, wire.ToClient)
	register[PlayEmbeddedEffectOnAllClientsNearObject](713, wire.ToClient)
	register[PlayNDAudioEmitter](821, wire.ToClient)
	register[Play2DAmbientSound](831, wire.ToClient)
	register[Stop2DAmbientSound](832, wire.ToClient)
	register[ChangeIdleFlags](1338, wire.ToClient)
}

var idleAnimationFlags = wire.Sequence(
	"IDLE_NONE", "IDLE_BASIC", "IDLE_SWIM", "IDLE_CARRY", "IDLE_SWORD", "IDLE_HAMMER", "IDLE_SPEAR", "IDLE_PISTOL",
	"IDLE_BOW", "IDLE_COMBAT", "IDLE_JETPACK", "IDLE_HORSE", "IDLE_SG", "IDLE_ORGAN", "IDLE_SKATEBOARD",
	"IDLE_DAREDEVIL", "IDLE_SAMURAI", "IDLE_SUMMONER", "IDLE_BUCCANEER", "IDLE_MISC", "IDLE_NINJA", "IDLE_MISC1",
	"IDLE_MISC2", "IDLE_MISC3", "IDLE_MISC4", "IDLE_MISC5", "IDLE_MISC6", "IDLE_MISC7", "IDLE_MISC8", "IDLE_MISC9",
	"IDLE_MISC10", "IDLE_MISC11", "IDLE_MISC12",
)

// PlayAnimation plays one of an object's animations. The default priority is the client's; stock takes it to be 0.
type PlayAnimation struct {
	AnimationID                                            wire.Text
	ExpectAnimToExist, PlayImmediate, TriggerOnCompleteMsg bool
	Priority, Scale                                        wire.Opt[float32]
}

func (m *PlayAnimation) Wire(c *wire.Codec) {
	c.Text("animationID", &m.AnimationID, wide, wire.GameText)
	c.Bit("bExpectAnimToExist", &m.ExpectAnimToExist)
	c.Bit("bPlayImmediate", &m.PlayImmediate)
	c.Bit("bTriggerOnCompleteMsg", &m.TriggerOnCompleteMsg)
	wire.Default(c, "fPriority", &m.Priority, 0.4, c.F32)
	wire.Default(c, "fScale", &m.Scale, 1, c.F32)
}

// ChangeIdleFlags changes how an object stands when it does nothing.
type ChangeIdleFlags struct {
	Off, On wire.Opt[uint32]
}

func (m *ChangeIdleFlags) Wire(c *wire.Codec) {
	wire.Default(c.Enum(idleAnimationFlags), "flagsOff", &m.Off, 0, c.U32)
	wire.Default(c.Enum(idleAnimationFlags), "flagsOn", &m.On, 0, c.U32)
}

// PlayEmote performs an emote, perhaps at a target. EMOTE_PLAYED, which shows it to others, is laid out the same.
type PlayEmote struct {
	EmoteID  int32
	TargetID int64
}

func (m *PlayEmote) Wire(c *wire.Codec) {
	c.I32("emoteID", &m.EmoteID)
	c.ObjectID("targetID", &m.TargetID)
}

// SetEmoteLockState locks or unlocks an emote for the player.
type SetEmoteLockState struct {
	Lock    bool
	EmoteID int32
}

func (m *SetEmoteLockState) Wire(c *wire.Codec) {
	c.Bit("bLock", &m.Lock)
	c.I32("emoteID", &m.EmoteID)
}

// PlayFXEffect starts an effect on an object, under a name by which it can be stopped.
type PlayFXEffect struct {
	EffectID   wire.Opt[int32]
	EffectType wire.Text
	Scale      wire.Opt[float32]
	Name       wire.Text
	Priority   wire.Opt[float32]
	Secondary  wire.Opt[int64]
	Serialize  bool
}

func (m *PlayFXEffect) Wire(c *wire.Codec) {
	wire.Default(c, "effectID", &m.EffectID, -1, c.I32)
	c.Text("effectType", &m.EffectType, wide, wire.GameText)
	wire.Default(c, "scale", &m.Scale, 1, c.F32)
	c.Text("name", &m.Name, text, wire.GameText)
	wire.Default(c, "priority", &m.Priority, 1, c.F32)
	wire.Default(c, "secondary", &m.Secondary, 0, c.ObjectID)
	c.Bit("serialize", &m.Serialize)
}

// StopFXEffect ends an effect that PlayFXEffect started.
type StopFXEffect struct {
	KillImmediate bool
	Name          wire.Text
}

func (m *StopFXEffect) Wire(c *wire.Codec) {
	c.Bit("killImmediate", &m.KillImmediate)
	c.Text("name", &m.Name, text, wire.GameText)
}

// PlayEmbeddedEffectOnAllClientsNearObject plays an effect, such as a camera shake, for players within a radius.
type PlayEmbeddedEffectOnAllClientsNearObject struct {
	EffectName   wire.Text
	FromObjectID int64
	Radius       float32
}

func (m *PlayEmbeddedEffectOnAllClientsNearObject) Wire(c *wire.Codec) {
	c.Text("effectName", &m.EffectName, wide, wire.GameText)
	c.ObjectID("fromObjectID", &m.FromObjectID)
	c.F32("radius", &m.Radius)
}

// PlayNDAudioEmitter plays a sound that comes from an object.
type PlayNDAudioEmitter struct {
	CallbackData             wire.Opt[int64]
	EmitterID                wire.Opt[uint32]
	EventGUID, MetaEventName wire.Text
	Result                   bool
	CallbackTarget           wire.Opt[int64]
}

func (m *PlayNDAudioEmitter) Wire(c *wire.Codec) {
	wire.Default(c, "NDAudioCallbackMessageData", &m.CallbackData, 0, c.ObjectID)
	wire.Default(c, "NDAudioEmitterID", &m.EmitterID, 0, c.U32)
	c.Text("NDAudioEventGUID", &m.EventGUID, text, wire.GameText)
	c.Text("NDAudioMetaEventName", &m.MetaEventName, text, wire.GameText)
	c.Bit("result", &m.Result)
	wire.Default(c, "targetObjectIDForNDAudioCallbackMessages", &m.CallbackTarget, 0, c.ObjectID)
}

// Play2DAmbientSound starts a sound that has no position.
type Play2DAmbientSound struct {
	AudioGUID wire.Text
	Result    bool
}

func (m *Play2DAmbientSound) Wire(c *wire.Codec) {
	c.Text("audioGUID", &m.AudioGUID, text, wire.GameText)
	c.Bit("result", &m.Result)
}

// Stop2DAmbientSound ends a sound that Play2DAmbientSound started.
type Stop2DAmbientSound struct {
	Force     bool
	AudioGUID wire.Text
	Result    bool
}

func (m *Stop2DAmbientSound) Wire(c *wire.Codec) {
	c.Bit("force", &m.Force)
	c.Text("audioGUID", &m.AudioGUID, text, wire.GameText)
	c.Bit("result", &m.Result)
}
