package replica

import "brickshark/decode/wire"

// Place is a position and rotation behind a presence bit.
type Place struct {
	Sent     bool
	Position wire.Vec3
	Rotation wire.Quat
}

func (p *Place) wire(c *wire.Codec) {
	if c.Flag("hasPlace", &p.Sent) {
		c.Vec3("position", &p.Position)
		c.Quat("rotation", &p.Rotation)
	}
}

// Frame is the motion of something that steers itself.
type Frame struct {
	Place
	OnGround, OnRail          bool
	Velocity, AngularVelocity wire.Opt[wire.Vec3]
	LocalSpace                wire.Opt[LocalSpace]
}

func (f *Frame) wire(c *wire.Codec) (sent bool) {
	f.Place.wire(c)
	if !f.Sent {
		return false
	}
	c.Bit("onGround", &f.OnGround)
	c.Bit("onRail", &f.OnRail)
	wire.Optional(c, "velocity", &f.Velocity, c.Vec3)
	wire.Optional(c, "angularVelocity", &f.AngularVelocity, c.Vec3)
	wire.Optional(c, "localSpace", &f.LocalSpace, wire.Struct[LocalSpace](c))
	return true
}

// LocalSpace is a position relative to the platform that something stands on.
type LocalSpace struct {
	Object   int64
	Position wire.Vec3
	Velocity wire.Opt[wire.Vec3]
}

func (l *LocalSpace) Wire(c *wire.Codec) {
	c.ObjectID("object", &l.Object)
	c.Vec3("position", &l.Position)
	wire.Optional(c, "velocity", &l.Velocity, c.Vec3)
}

// ControllableData moves players, enemies, pets and walking NPCs.
type ControllableData struct {
	InJetpackMode                bool
	JetpackEffect                int32
	JetpackFlying, JetpackBypass bool
	StunImmunities               wire.Opt[[7]int32] // move, jump, turn, attack, use item, equip, interact

	HasCheats                bool
	Gravity, Speed           float32
	HasEquipment             bool
	PickupRadius             float32
	JetpackEquipped          bool
	HasBubble, InBubble      bool
	BubbleType               uint32
	BubbleAnims, Teleporting bool
	Frame                    Frame
}

func (d *ControllableData) wire(c *wire.Codec, constructing bool) {
	if constructing {
		if c.Bit("inJetpackMode", &d.InJetpackMode) {
			c.I32("jetpackEffectID", &d.JetpackEffect)
			c.Bit("jetpackFlying", &d.JetpackFlying)
			c.Bit("jetpackBypassChecks", &d.JetpackBypass)
		}
		wire.Optional(c, "immuneToStunCounts", &d.StunImmunities, func(name string, counts *[7]int32) {
			wire.Each(c, name, counts[:], c.I32)
		})
	}
	if c.Flag("hasCheats", &d.HasCheats) {
		c.F32("gravityScale", &d.Gravity)
		c.F32("speedMultiplier", &d.Speed)
	}
	if c.Flag("hasEquipment", &d.HasEquipment) {
		c.F32("pickupRadius", &d.PickupRadius)
		c.Bit("inJetpackModeEquipped", &d.JetpackEquipped)
	}
	if c.Flag("hasBubble", &d.HasBubble) && c.Bit("inBubble", &d.InBubble) {
		c.U32("bubbleType", &d.BubbleType)
		c.Bit("specialAnims", &d.BubbleAnims)
	}
	if d.Frame.wire(c) && !constructing {
		c.Bit("teleporting", &d.Teleporting)
	}
}

// SimpleData places scenery and models.
type SimpleData struct {
	Climbable, HasVelocity    bool
	ClimbableType             int32
	Velocity, AngularVelocity wire.Vec3
	MotionType                wire.Opt[uint32]
	Place                     Place
}

var (
	climbableTypes = wire.Sequence("none", "ladder", "wall", "sticky wall")
	motionTypes    = wire.Sequence("", "dynamic", "sphere inertia", "box inertia", "keyframed", "fixed", "thin box inertia")
)

func (d *SimpleData) wire(c *wire.Codec, constructing bool) {
	if constructing {
		c.Bit("climbable", &d.Climbable)
		c.Labelled(climbableTypes).I32("climbableType", &d.ClimbableType)
	}
	if c.Flag("hasVelocity", &d.HasVelocity) {
		c.Vec3("velocity", &d.Velocity)
		c.Vec3("angularVelocity", &d.AngularVelocity)
	}
	wire.Optional(c.Labelled(motionTypes), "motionType", &d.MotionType, c.U32)
	d.Place.wire(c)
}

// VehicleData moves race cars.
type VehicleData struct {
	Frame                            Frame
	HasInput, Powersliding, Modified bool
	InputX, InputY, InputPing        float32
	Teleporting, InputLocked         bool
	EndBehavior                      uint8
	WheelLockFriction                wire.Opt[bool]
}

func (d *VehicleData) wire(c *wire.Codec, constructing bool) {
	if d.Frame.wire(c) {
		if c.Flag("hasInput", &d.HasInput) {
			c.F32("remoteInputX", &d.InputX)
			c.F32("remoteInputY", &d.InputY)
			c.Bit("powersliding", &d.Powersliding)
			c.Bit("modified", &d.Modified)
		}
		c.F32("remoteInputPing", &d.InputPing)
		if !constructing {
			c.Bit("teleporting", &d.Teleporting)
		}
	}
	if constructing {
		c.U8("endBehavior", &d.EndBehavior)
		c.Bit("inputLocked", &d.InputLocked)
	}
	wire.Optional(c, "wheelLockExtraFriction", &d.WheelLockFriction, c.Boolean)
}

// PhantomData places a volume that things pass through, and may push them.
type PhantomData struct {
	Place                                    Place
	HasEffect, Active, HasRange, Directional bool
	Effect                                   uint32
	Multiplier, MinDistance, MaxDistance     float32
	Direction                                wire.Vec3
}

var physicsEffects = wire.Sequence("push", "attract", "repulse", "gravity scale", "friction")

func (d *PhantomData) wire(c *wire.Codec) {
	d.Place.wire(c)
	if !c.Flag("hasEffect", &d.HasEffect) || !c.Bit("effectActive", &d.Active) {
		return
	}
	c.Labelled(physicsEffects).U32("effectType", &d.Effect)
	c.F32("directionalMultiplier", &d.Multiplier)
	if c.Flag("hasRange", &d.HasRange) {
		c.F32("minDistance", &d.MinDistance)
		c.F32("maxDistance", &d.MaxDistance)
	}
	if c.Bit("directional", &d.Directional) {
		c.Vec3("direction", &d.Direction)
	}
}

// PlatformData is a moving platform's path and progress.
type PlatformData struct {
	HasMovers, PathChanged, HasPath, Reverse bool
	Path                                     wire.Text
	StartingWaypoint                         uint32
	Movers                                   []Mover
}

func (d *PlatformData) wire(c *wire.Codec, stock bool) {
	c.Flag("hasSubcomponents", &d.HasMovers)
	if c.Flag("pathChanged", &d.PathChanged) && c.Flag("hasPath", &d.HasPath) {
		c.Text("pathName", &d.Path, wire.WStr16, wire.GameText)
		c.U32("startingWaypoint", &d.StartingWaypoint)
		c.Bit("reverse", &d.Reverse)
	}
	switch {
	case !d.HasMovers:
	case stock: // exactly one, with no bit to end the list, and no body for a simple mover
		wire.Counted(c, "subcomponents", &d.Movers, 1, func(name string, m *Mover) {
			c.Begin(name)
			if follows := true; !c.Flag("follows", &follows) {
				c.Fail("type", "no subcomponent follows")
			}
			m.wireType(c)
			if m.Type != simpleMover {
				m.wireBody(c)
			}
			c.End()
		})
	default:
		wire.Chain(c, "subcomponents", &d.Movers, wire.Struct[Mover](c))
	}
}

// Mover drives a platform along its path (type 4), or to and fro from where it starts (type 5).
type Mover struct {
	Type                            uint32
	Changed, StartChanged, HasStart bool
	State, Current, Next            uint32
	Desired                         int32
	StopAtDesired, Reverse          bool
	Progress, IdleTime, MoveTime    float32
	Position                        wire.Vec3
	Rotation                        wire.Quat
}

const (
	pathMover   = 4
	simpleMover = 5
)

var moverTypes = wire.Names{pathMover: "mover", simpleMover: "simple mover"}

func (m *Mover) Wire(c *wire.Codec) {
	m.wireType(c)
	m.wireBody(c)
}

func (m *Mover) wireType(c *wire.Codec) { c.Labelled(moverTypes).U32("type", &m.Type) }

func (m *Mover) wireBody(c *wire.Codec) {
	switch m.Type {
	case pathMover:
		if c.Flag("changed", &m.Changed) {
			c.U32("state", &m.State)
			c.I32("desiredWaypoint", &m.Desired)
			c.Bit("stopAtDesiredWaypoint", &m.StopAtDesired)
			c.Bit("reverse", &m.Reverse)
			c.F32("percentBetweenPoints", &m.Progress)
			c.Vec3("position", &m.Position)
			c.U32("currentWaypoint", &m.Current)
			c.U32("nextWaypoint", &m.Next)
			c.As(wire.Clock).F32("idleTimeElapsed", &m.IdleTime)
			c.As(wire.Clock).F32("moveTimeElapsed", &m.MoveTime)
		}
	case simpleMover:
		if c.Flag("startChanged", &m.StartChanged) && c.Flag("hasStart", &m.HasStart) {
			c.Vec3("startPosition", &m.Position)
			c.Quat("startRotation", &m.Rotation)
		}
		if c.Flag("changed", &m.Changed) {
			c.U32("state", &m.State)
			c.U32("currentWaypoint", &m.Current)
			c.Bit("reverse", &m.Reverse)
		}
	default:
		c.Fail("type", "no layout is known for this type of subcomponent")
	}
}
