package packet

import "brickshark/decode/wire"

// The client's own level editor, which DarkflameServer's capture branch answers.

func init() {
	register[EditorMode](World, 8, wire.ToServer)
	register[Empty](World, 9, wire.ToServer)
	register[MapPart](World, 10, wire.ToServer)
	register[MapFiles](World, 11, wire.ToServer)
	register[MapPart](World, 12, wire.ToServer)
	register[MapLockRequest](World, 13, wire.ToServer)
	register[Empty](Client, 15, wire.ToClient)
	register[MapPushResponse](Client, 18, wire.ToClient)
	register[MapFiles](Client, 19, wire.ToClient)
	register[MapLockResponse](Client, 20, wire.ToClient)
}

// EditorMode says that the client has entered or left its editor.
type EditorMode struct {
	On wire.Bool8
}

func (m *EditorMode) Wire(c *wire.Codec) { c.Bool8("on", &m.On) }

// MapPart names files of a zone. On its own it asks to fetch them, or for leave to send them.
type MapPart struct {
	Type  uint8
	Scene int32 // for a scene or its triggers
}

const wholeMap = 0

var mapFileTypes = wire.Sequence("WHOLE_MAP", "SCENE", "TERRAIN", "ZONE", "TRIGGERS")

func (m *MapPart) Wire(c *wire.Codec) {
	c.Enum(mapFileTypes).U8("fileType", &m.Type)
	c.I32("levelFileId", &m.Scene)
}

// MapFiles carries a zone's files, either way.
type MapFiles struct {
	MapPart
	File             MapFile // unless it is the whole map
	Zone, Terrain    MapFile
	Scenes, Triggers []MapFile
}

func (m *MapFiles) Wire(c *wire.Codec) {
	m.MapPart.Wire(c)
	if m.Type != wholeMap {
		c.Nested("file", &m.File)
		return
	}
	c.Nested("zone", &m.Zone)
	c.Nested("terrain", &m.Terrain)
	wire.List(c, "scenes", &m.Scenes, wire.Count16, wire.Struct[MapFile](c))
	wire.List(c, "triggers", &m.Triggers, wire.Count16, wire.Struct[MapFile](c))
}

// MapFile is one file, compressed as sd0.
type MapFile struct {
	Name wire.Text // can be a whole path on the editor's computer
	Data []byte

	nameSize uint32 // in bytes, with the terminator
}

func (m *MapFile) Wire(c *wire.Codec) {
	dataSize := uint32(len(m.Data))
	if !c.Reading() && 2*wire.WStr32.Units(&m.Name) > int(m.nameSize) {
		m.nameSize = uint32(2*wire.WStr32.Units(&m.Name) + 2)
	}
	c.Framing().U32("nameBytes", &m.nameSize)
	c.Framing().U32("dataBytes", &dataSize)
	if m.nameSize%2 != 0 {
		c.Fail("name", "its size is no whole number of UTF-16 units")
	}
	c.Text("name", &m.Name, wire.FixedWide(int(m.nameSize/2)), wire.Typed)
	c.Bytes("data", &m.Data, int(dataSize), wire.Document)
}

var mapEditResults = wire.Sequence("OK", "LEVEL_TOO_LOW", "NOT_ASSIGNED", "LOCKED_BY_OTHER", "NO_CHANGE")

// MapPushResponse says whether the client may send the files.
type MapPushResponse struct {
	Result   uint8
	Part     MapPart
	LockedBy wire.Text
}

func (m *MapPushResponse) Wire(c *wire.Codec) {
	c.Enum(mapEditResults).U8("result", &m.Result)
	m.Part.Wire(c)
	c.Text("lockedBy", &m.LockedBy, wire.WideToEnd, wire.Account)
}

// MapLockRequest takes or gives up the sole right to change a zone.
type MapLockRequest struct {
	Lock wire.Bool8
}

func (m *MapLockRequest) Wire(c *wire.Codec) { c.Bool8("lock", &m.Lock) }

// MapLockResponse answers a MapLockRequest.
type MapLockResponse struct {
	Result   uint8
	LockedBy wire.Text
	Locked   wire.Bool8 // the client now holds the lock
}

func (m *MapLockResponse) Wire(c *wire.Codec) {
	c.Enum(mapEditResults).U8("result", &m.Result)
	c.Text("lockedBy", &m.LockedBy, name33, wire.Account)
	c.Bool8("locked", &m.Locked)
}
