package gamemsg

import "brickshark/decode/wire"

func init() {
	register[PlayCinematic](762, wire.ToClient)
	register[EndCinematic](763, wire.ToClient)
	register[CinematicUpdate](764, wire.ToServer)
	register[StartCelebrationEffect](1618, wire.ToClient)
}

var cinematicEndBehaviors = wire.Sequence("RETURN", "WAIT")

var cinematicEvents = wire.Sequence("STARTED", "WAYPOINT", "ENDED")

// PlayCinematic sends the camera along a path.
type PlayCinematic struct {
	AllowGhostUpdates, CloseMultiInteract, SendServerNotify bool
	ListenAtControlledObject                                bool
	EndBehavior                                             wire.Opt[uint32]
	HidePlayer                                              bool
	LeadIn                                                  wire.Opt[float32]
	LeavePlayerLocked, LockPlayer                           bool
	PathName                                                wire.Text
	Result, SkipIfSamePath                                  bool
	StartTimeAdvance                                        float32
}

func (m *PlayCinematic) Wire(c *wire.Codec) {
	c.Bit("allowGhostUpdates", &m.AllowGhostUpdates)
	c.Bit("bCloseMultiInteract", &m.CloseMultiInteract)
	c.Bit("bSendServerNotify", &m.SendServerNotify)
	c.Bit("bUseControlledObjectForAudioListener", &m.ListenAtControlledObject)
	wire.Default(c.Enum(cinematicEndBehaviors), "endBehavior", &m.EndBehavior, 0, c.U32)
	c.Bit("hidePlayerDuringCine", &m.HidePlayer)
	wire.Default(c, "leadIn", &m.LeadIn, -1, c.F32)
	c.Bit("leavePlayerLockedWhenFinished", &m.LeavePlayerLocked)
	c.Bit("lockPlayer", &m.LockPlayer)
	c.Text("pathName", &m.PathName, wide, wire.GameText)
	c.Bit("result", &m.Result)
	c.Bit("skipIfSamePath", &m.SkipIfSamePath)
	c.F32("startTimeAdvance", &m.StartTimeAdvance)
}

// EndCinematic takes the camera off a path.
type EndCinematic struct {
	LeadOut           wire.Opt[float32]
	LeavePlayerLocked bool
	PathName          wire.Text
}

func (m *EndCinematic) Wire(c *wire.Codec) {
	wire.Default(c, "leadOut", &m.LeadOut, -1, c.F32)
	c.Bit("leavePlayerLocked", &m.LeavePlayerLocked)
	c.Text("pathName", &m.PathName, wide, wire.GameText)
}

// CinematicUpdate reports how far the camera has come along a path.
type CinematicUpdate struct {
	Event       wire.Opt[uint32]
	OverallTime wire.Opt[float32]
	PathName    wire.Text
	PathTime    wire.Opt[float32]
	Waypoint    wire.Opt[int32]
}

func (m *CinematicUpdate) Wire(c *wire.Codec) {
	wire.Default(c.Enum(cinematicEvents), "event", &m.Event, 0, c.U32)
	wire.Default(c, "overallTime", &m.OverallTime, -1, c.F32)
	c.Text("pathName", &m.PathName, wide, wire.GameText)
	wire.Default(c, "pathTime", &m.PathTime, -1, c.F32)
	wire.Default(c, "waypoint", &m.Waypoint, -1, c.I32)
}

// StartCelebrationEffect plays the scene that marks a milestone, chosen by its ID or described in full.
type StartCelebrationEffect struct {
	Animation                                                 wire.Text
	BackgroundObject, CameraPathLOT                           wire.Opt[int32]
	LeadIn, LeadOut                                           wire.Opt[float32]
	CelebrationID                                             wire.Opt[int32]
	Duration                                                  float32
	IconID                                                    uint32
	MainText, MixerProgram, MusicCue, PathNodeName, SoundGUID wire.Text
	SubText                                                   wire.Text
}

func (m *StartCelebrationEffect) Wire(c *wire.Codec) {
	c.Text("animation", &m.Animation, wide, wire.GameText)
	wire.Default(c, "backgroundObject", &m.BackgroundObject, 11164, c.LOT)
	wire.Default(c, "cameraPathLOT", &m.CameraPathLOT, 12458, c.LOT)
	wire.Default(c, "celeLeadIn", &m.LeadIn, 1, c.F32)
	wire.Default(c, "celeLeadOut", &m.LeadOut, 0.8, c.F32)
	wire.Default(c, "celebrationID", &m.CelebrationID, -1, c.I32)
	c.F32("duration", &m.Duration)
	c.U32("iconID", &m.IconID)
	c.Text("mainText", &m.MainText, wide, wire.Typed)
	c.Text("mixerProgram", &m.MixerProgram, text, wire.GameText)
	c.Text("musicCue", &m.MusicCue, text, wire.GameText)
	c.Text("pathNodeName", &m.PathNodeName, text, wire.GameText)
	c.Text("soundGUID", &m.SoundGUID, text, wire.GameText)
	c.Text("subText", &m.SubText, wide, wire.Typed)
}
