package replica

import "brickshark/decode/wire"

// ActivityPlayers is who takes part in an activity.
type ActivityPlayers struct {
	Players wire.Opt[[]ActivityPlayer]
}

func (d *ActivityPlayers) wire(c *wire.Codec) {
	wire.Optional(c, "players", &d.Players, wire.ListOf(c, wire.Count32, wire.Struct[ActivityPlayer](c)))
}

// ActivityPlayer is one participant, with scores whose meaning depends on the activity.
type ActivityPlayer struct {
	Player int64
	Values [10]float32
}

func (p *ActivityPlayer) Wire(c *wire.Codec) {
	c.CharacterID("player", &p.Player)
	wire.Each(c, "values", p.Values[:], c.F32)
}

// QuickBuildData is a pile of bricks that a player can build.
type QuickBuildData struct {
	Builders                                      ActivityPlayers
	Changed, Success, Enabled, Choice, Reposition bool
	State, ChoiceSetting                          uint32
	Elapsed, Paused                               float32
	Activator                                     wire.Vec3
}

var quickBuildStates = wire.Sequence("open", "", "completed", "", "resetting", "building", "incomplete")

func (d *QuickBuildData) wire(c *wire.Codec, constructing bool) {
	d.Builders.wire(c)
	if !c.Flag("changed", &d.Changed) {
		return
	}
	c.Labelled(quickBuildStates).U32("state", &d.State)
	c.Bit("success", &d.Success)
	c.Bit("enabled", &d.Enabled)
	c.As(wire.Clock).F32("timeSinceStart", &d.Elapsed)
	c.As(wire.Clock).F32("pausedTime", &d.Paused)
	if !constructing {
		return
	}
	if c.Bit("choiceBuild", &d.Choice) {
		c.U32("choiceBuildSetting", &d.ChoiceSetting)
	}
	c.Vec3("activatorPosition", &d.Activator)
	c.Bit("repositionPlayer", &d.Reposition)
}

// GalleryData is a shooting gallery's cannon.
type GalleryData struct {
	Players                              ActivityPlayers
	Camera, LookAt, BarrelOffset, Facing wire.Vec3
	Changed                              bool
	Velocity, RefireRate, MinDistance    float64
	Angle, Timeout, FieldOfView          float32
	Gunner                               int64
}

func (d *GalleryData) wire(c *wire.Codec, constructing bool) {
	d.Players.wire(c)
	if constructing {
		c.Vec3("cameraPosition", &d.Camera)
		c.Vec3("cameraLookatPosition", &d.LookAt)
	}
	if c.Flag("changed", &d.Changed) {
		c.F64("cannonVelocity", &d.Velocity)
		c.F64("cannonRefireRate", &d.RefireRate)
		c.F64("cannonMinDistance", &d.MinDistance)
		c.Vec3("cameraBarrelOffset", &d.BarrelOffset)
		c.F32("cannonAngle", &d.Angle)
		c.Vec3("facing", &d.Facing)
		c.CharacterID("currentPlayer", &d.Gunner)
		c.F32("cannonTimeout", &d.Timeout)
		c.F32("cannonFOV", &d.FieldOfView)
	}
}

// RaceData is a race's grid, course and results.
type RaceData struct {
	Players   ActivityPlayers
	Expected  wire.Opt[uint16]
	Grid      wire.Opt[[]GridPlace]
	Finishers wire.Opt[[]Finisher]
	HasCourse bool
	Laps      uint16
	Path      wire.Text
	Results   wire.Opt[[]RaceTimes]
}

func (d *RaceData) wire(c *wire.Codec) {
	d.Players.wire(c)
	wire.Optional(c, "expectedPlayers", &d.Expected, c.U16)
	wire.Optional(c, "preRacePlayers", &d.Grid, wire.ChainOf(c, wire.Struct[GridPlace](c)))
	wire.Optional(c, "postRacePlayers", &d.Finishers, wire.ChainOf(c, wire.Struct[Finisher](c)))
	if c.Flag("hasCourse", &d.HasCourse) {
		c.U16("remainingLaps", &d.Laps)
		c.Text("pathName", &d.Path, wire.WStr16, wire.GameText)
	}
	wire.Optional(c, "results", &d.Results, wire.ChainOf(c, wire.Struct[RaceTimes](c)))
}

// GridPlace is a driver before the start.
type GridPlace struct {
	Player, Vehicle int64
	Index           uint32
	Loaded          bool
}

func (g *GridPlace) Wire(c *wire.Codec) {
	c.CharacterID("player", &g.Player)
	c.ObjectID("vehicle", &g.Vehicle)
	c.U32("index", &g.Index)
	c.Bit("loaded", &g.Loaded)
}

// Finisher is a driver's rank.
type Finisher struct {
	Player int64
	Rank   uint32
}

func (f *Finisher) Wire(c *wire.Codec) {
	c.CharacterID("player", &f.Player)
	c.U32("finished", &f.Rank)
}

// RaceTimes is a driver's times, in seconds.
type RaceTimes struct {
	Player         int64
	BestLap, Total float32
}

func (t *RaceTimes) Wire(c *wire.Codec) {
	c.CharacterID("player", &t.Player)
	c.F32("bestLapTime", &t.BestLap)
	c.F32("raceTime", &t.Total)
}
