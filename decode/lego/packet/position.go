package packet

import "brickshark/decode/wire"

// IDPositionUpdate is the client's claim of where its character is.
var IDPositionUpdate = IDOf(World, 22)

func init() { register[PositionUpdate](World, 22, wire.ToServer) }

// PositionUpdate is the client's claim of where its character is. It may end in place of any of its last three
// presence bits.
type PositionUpdate struct {
	Position                  wire.Vec3
	Rotation                  wire.Quat
	OnGround, OnRail          bool
	Velocity, AngularVelocity wire.Opt[wire.Vec3]

	OnPlatform       bool
	Platform         int64
	PlatformPosition wire.Vec3
	PlatformVelocity wire.Opt[wire.Vec3]

	Driving                bool
	InputX, InputY         float32
	Powersliding, Modified bool

	missingFlags int // how many presence bits the packet ended without
}

// The JSON has the flags at the top and the values nested, with zeros for the parts not sent.
const (
	update      = "update"
	localSpace  = "update.localSpaceInfo"
	remoteInput = "update.remoteInputInfo"
)

func (m *PositionUpdate) Wire(c *wire.Codec) {
	if c.Reading() {
		*m = PositionUpdate{}
	}
	// part is a flag and its fields; place counts the flags from the end.
	part := func(place int, name string, set *bool, fields func()) {
		if c.Reading() && c.Left() == 0 && place <= 3 {
			m.missingFlags = max(m.missingFlags, place)
		}
		if place <= m.missingFlags && !*set {
			c.Unsent(func() { c.Bit(name, set) })
		} else if c.Bit(name, set) {
			fields()
			return
		}
		c.Unsent(fields)
	}
	c.Under(update).Vec3("position", &m.Position)
	c.Under(update).Quat("rotation", &m.Rotation)
	c.Under(update).Bit("onGround", &m.OnGround)
	c.Under(update).Bit("onRail", &m.OnRail)
	part(4, "hasVelocity", &m.Velocity.Set, func() { c.Under(update).Vec3("velocity", &m.Velocity.Value) })
	part(3, "hasAngularVelocity", &m.AngularVelocity.Set, func() {
		c.Under(update).Vec3("angularVelocity", &m.AngularVelocity.Value)
	})
	part(2, "hasLocalSpaceInfo", &m.OnPlatform, func() {
		c.Under(localSpace).ObjectID("objectId", &m.Platform)
		c.Under(localSpace).Vec3("position", &m.PlatformPosition)
		if velocity := &m.PlatformVelocity; c.Bit("hasLinearVelocity", &velocity.Set) {
			c.Under(localSpace).Vec3("linearVelocity", &velocity.Value)
		} else {
			c.Unsent(func() { c.Under(localSpace).Vec3("linearVelocity", &velocity.Value) })
		}
	})
	part(1, "hasRemoteInputInfo", &m.Driving, func() {
		c.Under(remoteInput).F32("m_RemoteInputX", &m.InputX)
		c.Under(remoteInput).F32("m_RemoteInputY", &m.InputY)
		c.Under(remoteInput).Bit("m_IsPowersliding", &m.Powersliding)
		c.Under(remoteInput).Bit("m_IsModified", &m.Modified)
	})
}
