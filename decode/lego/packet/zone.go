package packet

import "brickshark/decode/wire"

// The packets of changing world.
var (
	IDTransferToWorld   = IDOf(Client, 14)
	IDLoadStaticZone    = IDOf(Client, 2)
	IDLevelLoadComplete = IDOf(World, 19)
	IDServerStates      = IDOf(Client, 62)
)

func init() {
	register[TransferToWorld](Client, 14, wire.ToClient)
	register[LoadStaticZone](Client, 2, wire.ToClient)
	register[ZoneID](World, 19, wire.ToServer)
	register[ServerStates](Client, 62, wire.ToClient)
}

// ZoneID names one running world. On its own it is the client's LEVEL_LOAD_COMPLETE.
type ZoneID struct {
	Map, Instance uint16
	Clone         uint32 // which player's copy of a property
}

func (m *ZoneID) Wire(c *wire.Codec) {
	c.U16("mapID", &m.Map)
	c.As(wire.Handle).U16("instanceID", &m.Instance)
	c.U32("cloneID", &m.Clone)
}

// TransferToWorld sends the client to another world server.
type TransferToWorld struct {
	IP           wire.Text
	Port         uint16
	MythranShift wire.Bool8 // shows the "dimensional shift" notice
}

func (m *TransferToWorld) Wire(c *wire.Codec) {
	c.Text("serverIP", &m.IP, wire.Fixed(33), wire.Address)
	c.As(wire.Address).U16("serverPort", &m.Port)
	c.Bool8("mythranShift", &m.MythranShift)
}

// LoadStaticZone has the client load a level. Stock always says clone 0.
type LoadStaticZone struct {
	Zone          ZoneID
	Checksum      uint32
	EditorEnabled wire.Bool8
	EditorLevel   uint8
	Position      wire.Vec3
	InstanceType  uint32
}

func (m *LoadStaticZone) Wire(c *wire.Codec) {
	m.Zone.Wire(c)
	c.U32("mapChecksum", &m.Checksum)
	c.Bool8("editorEnabled", &m.EditorEnabled)
	c.U8("editorLevel", &m.EditorLevel)
	c.Vec3("playerPosition", &m.Position)
	c.U32("instanceType", &m.InstanceType)
}

// ServerStates follows CreateCharacter; 1 means ready.
type ServerStates struct {
	State uint8
}

func (m *ServerStates) Wire(c *wire.Codec) { c.U8("serverState", &m.State) }
