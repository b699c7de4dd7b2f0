// Package replica decodes the packets that construct, update and destroy a world's objects. It is not public API
// and may change.
//
// The packets do not say which components an object has. That follows from its LOT in the game's
// ComponentsRegistry and from zone settings that are never sent, so a Tracker finds the lists that fit each
// construction and remembers them for the updates.
package replica

import (
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

// Op is a replica packet's first byte.
type Op uint8

// The replica packets.
const (
	Construction Op = 36
	Destruction  Op = 37
	Update       Op = 39
)

// Is reports whether data is a replica packet.
func Is(data []byte) bool {
	return len(data) > 0 && (Op(data[0]) == Construction || Op(data[0]) == Destruction || Op(data[0]) == Update)
}

// Packet is a construction, an update or a destruction. Writing one that was read gives the same bytes.
type Packet struct {
	Op        Op
	NetworkID uint16 // a handle, reused as soon as its object is gone
	Header    Header // constructions only
	Family    Family
	Layout    Layout // which of the components are on the wire
	Components
	Opaque bool // Family and Components were not read, and their bits are in Rest
	Rest   wire.Rest

	markerCleared bool // a construction's first bit, which is always set and never checked, was not
}

// Header says what a constructed object is.
type Header struct {
	ID          int64
	LOT         int32
	Name        wire.Text // a player's; usually empty otherwise
	AgeMs       uint32
	Config      wire.Opt[ldf.Sized]
	Trigger     bool
	Spawner     wire.Opt[int64]
	SpawnerNode wire.Opt[uint32]
	Scale       wire.Opt[float32]
	WorldState  wire.Opt[uint8]
	GMLevel     wire.Opt[uint8]
}

func (h *Header) wireIdentity(c *wire.Codec) {
	c.ObjectID("objectID", &h.ID)
	c.LOT("lot", &h.LOT)
}

func (h *Header) Wire(c *wire.Codec) {
	h.wireIdentity(c)
	nameKind := wire.Typed // pets and models carry names that players gave them
	if h.LOT == PlayerLOT {
		nameKind = wire.PlayerName
	}
	c.Text("name", &h.Name, wire.WStr8, nameKind)
	c.As(wire.Clock).U32("timeSinceCreatedMs", &h.AgeMs)
	wire.Optional(c, "config", &h.Config, ldf.SizedField(c))
	c.Bit("trigger", &h.Trigger)
	wire.Optional(c, "spawner", &h.Spawner, c.StoredID)
	wire.Optional(c, "spawnerNode", &h.SpawnerNode, c.U32)
	wire.Optional(c, "scale", &h.Scale, c.F32)
	wire.Optional(c, "worldState", &h.WorldState, c.U8)
	wire.Optional(c, "gmLevel", &h.GMLevel, c.U8)
}

// Family is an object's parent and children.
type Family struct {
	Changed, HasParent bool
	Parent             int64
	MovesWithParent    bool
	Children           wire.Opt[[]int64]
}

func (f *Family) Wire(c *wire.Codec) {
	if !c.Flag("changed", &f.Changed) {
		return
	}
	if c.Flag("hasParent", &f.HasParent) {
		c.ObjectID("parent", &f.Parent)
		c.Bit("updatePositionWithParent", &f.MovesWithParent)
	}
	wire.Optional(c, "children", &f.Children, wire.ListOf(c, wire.Count16, c.ObjectID))
}

// Wire needs Layout to be set, also when reading.
func (p *Packet) Wire(c *wire.Codec) {
	p.wireStart(c)
	if p.Op != Destruction && !p.Opaque {
		c.Nested("parentChild", &p.Family)
		p.wireComponents(c)
	}
	c.Rest(&p.Rest)
}

// wireStart is the part that reads without knowing the object.
func (p *Packet) wireStart(c *wire.Codec) {
	p.wireAddress(c)
	if p.Op == Construction {
		p.Header.Wire(c)
	}
}

func (p *Packet) wireAddress(c *wire.Codec) {
	c.Framing().U8("raknetID", (*uint8)(&p.Op))
	if p.Op == Construction {
		marker := !p.markerCleared
		p.markerCleared = !c.Flag("marker", &marker)
	}
	c.As(wire.Handle).U16("networkID", &p.NetworkID)
}

// Glance reads only Op and NetworkID and, of a construction, the header's ID and LOT.
func (p *Packet) Glance(c *wire.Codec, data []byte) (ok bool) {
	c.Read(data)
	p.wireAddress(c)
	if p.Op == Construction {
		p.Header.wireIdentity(c)
	}
	return c.OK()
}

// wireComponents returns the bit at which the failed component starts, or else the bit after the last.
func (p *Packet) wireComponents(c *wire.Codec) (stop int) {
	return p.wireEach(c, func(slot Slot) { p.wireTagged(c, slot) })
}

func (p *Packet) wireEach(c *wire.Codec, component func(Slot)) (stop int) {
	c.BeginArray("components")
	stop = c.Pos()
	for rest := p.Layout &^ stockQuirks; rest != 0 && c.OK(); rest &= rest - 1 {
		component(rest.first())
		if c.OK() {
			stop = c.Pos()
		}
	}
	c.End()
	return stop
}

func (p *Packet) wireTagged(c *wire.Codec, slot Slot) {
	if slot == closingBit {
		c.Framing()
	}
	c.BeginTagged("component", slot.String())
	p.wireComponent(c, slot)
	c.End()
}

// Pose is where the packet puts its object, if it says.
func (p *Packet) Pose() (position wire.Vec3, rotation wire.Quat, known bool) {
	var place *Place
	switch has := p.Layout.Has; {
	case has(ControllablePhysics) && p.Controllable.Frame.Sent:
		place = &p.Controllable.Frame.Place
	case has(SimplePhysics) && p.Simple.Place.Sent:
		place = &p.Simple.Place
	case has(RigidBodyPhantomPhysics) && p.RigidBody.Sent:
		place = &p.RigidBody
	case has(VehiclePhysics) && p.Vehicle.Frame.Sent:
		place = &p.Vehicle.Frame.Place
	case has(PhantomPhysics) && p.Phantom.Place.Sent:
		place = &p.Phantom.Place
	default:
		return position, rotation, false
	}
	return place.Position, place.Rotation, true
}
