package packet

import (
	"strings"

	"brickshark/decode/wire"
)

// The layouts of the state File are not packets. They keep what an EchoReplay file has beside its packets, as rows whose
// fields have kinds.

// IsErpl reports whether a file starts as EchoReplay's do, with its magic as bytes or as a Java string.
func IsErpl(start []byte) bool {
	return strings.HasPrefix(string(start), "ECHO\x00") || strings.HasPrefix(string(start), "\x00\x04ECHO")
}

// ErplPlayer is a player in the header of an .erpl file, laid out as it is there.
type ErplPlayer struct {
	UUID                     UUID
	Name                     wire.Text
	EntityID                 int32
	World                    wire.Text
	X, Y, Z                  float64
	Yaw, Pitch               float32
	Health                   float64
	Inventory, Armour        []wire.Opt[[]byte] // each slot in an encoding that is not known
	SkinValue, SkinSignature wire.Text          // empty if there is none
}

func (p *ErplPlayer) Wire(c *wire.Codec) {
	slot := func(name string, slot *wire.Opt[[]byte]) {
		optional(c, name, slot, func(name string, item *[]byte) { c.Blob(name, item, wire.CountBig32, wire.Typed) })
	}
	uuid(c, "uuid", &p.UUID, wire.UUID)
	c.Text("name", &p.Name, wire.JavaStr, wire.PlayerName)
	c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
	c.Text("world", &p.World, wire.JavaStr, wire.Typed)
	c.BigF64("x", &p.X)
	c.BigF64("y", &p.Y)
	c.BigF64("z", &p.Z)
	c.BigF32("yaw", &p.Yaw)
	c.BigF32("pitch", &p.Pitch)
	c.BigF64("health", &p.Health)
	list(c, "inventory", &p.Inventory, wire.CountBig32, slot)
	list(c, "armour", &p.Armour, wire.CountBig32, slot)
	c.Text("skinValue", &p.SkinValue, wire.JavaStr, wire.Skin)
	c.Text("skinSignature", &p.SkinSignature, wire.JavaStr, wire.Skin)
}

// Dimension goes by the endings that Bukkit gives the names of worlds.
func (p *ErplPlayer) Dimension() int8 {
	switch {
	case strings.HasSuffix(p.World.Value, "_nether"):
		return -1
	case strings.HasSuffix(p.World.Value, "_the_end"):
		return 1
	}
	return 0
}

// Packets are those with which a server would have told the same. Their other fields are zero, and are not facts.
func (p *ErplPlayer) Packets() []wire.Layout {
	entry := PlayerInfoEntry{UUID: p.UUID, Name: wire.NewText(p.Name.Value)}
	if p.SkinValue.Value != "" {
		entry.Properties = []PlayerProperty{{
			Name: wire.NewText("textures"), Value: wire.NewText(p.SkinValue.Value),
			Signature: wire.Opt[wire.Text]{Set: p.SkinSignature.Value != "", Value: wire.NewText(p.SkinSignature.Value)},
		}}
	}
	return []wire.Layout{
		&LoginSuccess{UUID: wire.NewText(p.UUID.String()), Username: entry.Name},
		&PlayLogin{EntityID: p.EntityID, Dimension: p.Dimension()},
		&PlayerInfo{Action: AddPlayer, Data: []PlayerInfoEntry{entry}},
		&Position{X: p.X, Y: p.Y, Z: p.Z, Yaw: p.Yaw, Pitch: p.Pitch},
		&UpdateHealth{Health: float32(p.Health)},
	}
}

// ErplUnlisted is a player who has packets in an .erpl file, but is not in its header.
type ErplUnlisted struct {
	UUID UUID
}

func (p *ErplUnlisted) Wire(c *wire.Codec) {
	uuid(c, "uuid", &p.UUID, wire.UUID)
}

// ErplUnknown is a packet of an .erpl file whose class has no ID in the state Play.
type ErplUnknown struct {
	Class wire.Text
	Data  []byte
}

func (p *ErplUnknown) Wire(c *wire.Codec) {
	c.Text("class", &p.Class, wire.JavaStr, wire.Typed)
	c.Blob("data", &p.Data, wire.CountBig32, wire.Typed)
}

// ClientErplUnknown is an ErplUnknown from the client.
type ClientErplUnknown struct{ ErplUnknown }
