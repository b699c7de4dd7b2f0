package packet

import "brickshark/decode/wire"

func init() {
	register[CDClientReload](Master, 46, wire.EitherWay)
	register[WorldFilesReport](Master, 47, wire.EitherWay)
	register[WorldReloadRequest](Master, 48, wire.EitherWay)
	register[WorldFilesStatus](Master, 49, wire.EitherWay)
	register[UpdateStatus](Master, 50, wire.EitherWay)
}

// UpdateStatus is the dashboard telling master whether a newer build of the server is out.
type UpdateStatus struct {
	State   uint8
	Summary wire.Text
}

var updateStates = wire.Sequence("NOT_CHECKED", "UP_TO_DATE", "UPDATE_AVAILABLE", "CHECK_FAILED")

func (m *UpdateStatus) Wire(c *wire.Codec) {
	c.Enum(updateStates).U8("state", &m.State)
	c.Text("summary", &m.Summary, wire.Str16, wire.Typed)
}

// CDClientReload names new copies of the game's database, or without names asks master to look for a change.
type CDClientReload struct {
	Requester   int64
	FDB, SQLite wire.Text
}

func (m *CDClientReload) Wire(c *wire.Codec) {
	c.CharacterID("requesterId", &m.Requester)
	c.Text("fdb", &m.FDB, wire.Str16, wire.GameText)
	c.Text("sqlite", &m.SQLite, wire.Str16, wire.GameText)
}

// WorldFilesReport lists the level files that a world read, for master to watch.
type WorldFilesReport struct {
	World MasterZone
	Files []WorldFile
}

func (m *WorldFilesReport) Wire(c *wire.Codec) {
	m.World.Wire(c)
	wire.List(c, "files", &m.Files, wire.Count16, wire.Struct[WorldFile](c))
}

// WorldFile is one version of a level file.
type WorldFile struct {
	Kind       uint8
	Packed     wire.Bool8
	Size, Hash uint64
	Path       wire.Text // absolute unless packed, so it can name the server's user
}

var worldFileKinds = wire.Sequence("ZONE", "SCENE", "TRIGGERS", "TERRAIN", "NAVMESH", "OTHER")

func (m *WorldFile) Wire(c *wire.Codec) {
	c.Enum(worldFileKinds).U8("kind", &m.Kind)
	c.Bool8("packed", &m.Packed)
	c.U64("size", &m.Size)
	c.U64("hash", &m.Hash)
	c.Text("path", &m.Path, wire.Str16, wire.Typed)
}

// WorldReloadRequest asks master to restart a zone's worlds, so that they read its files again.
type WorldReloadRequest struct {
	Zone        uint32
	WarnSeconds uint16
	Requester   StaffRequester
}

func (m *WorldReloadRequest) Wire(c *wire.Codec) {
	c.U32("zoneId", &m.Zone)
	c.U16("warnSeconds", &m.WarnSeconds)
	m.Requester.Wire(c)
}

// WorldFilesStatus tells the dashboard which worlds run on files that have changed since.
type WorldFilesStatus struct {
	Watching     wire.Bool8
	WatchSeconds uint16
	Seamless     wire.Bool8
	Zones        []WatchedZone
}

func (m *WorldFilesStatus) Wire(c *wire.Codec) {
	c.Bool8("watching", &m.Watching)
	c.U16("watchSeconds", &m.WatchSeconds)
	c.Bool8("seamless", &m.Seamless)
	wire.List(c, "zones", &m.Zones, wire.Count16, wire.Struct[WatchedZone](c))
}

// WatchedZone is one zone in a WorldFilesStatus.
type WatchedZone struct {
	Zone      uint32
	Files     []WatchedFile
	Instances []WatchedInstance
	Message   wire.Text
}

func (m *WatchedZone) Wire(c *wire.Codec) {
	c.U32("zoneId", &m.Zone)
	wire.List(c, "files", &m.Files, wire.Count16, wire.Struct[WatchedFile](c))
	wire.List(c, "instances", &m.Instances, wire.Count16, wire.Struct[WatchedInstance](c))
	c.Text("message", &m.Message, wire.Str16, wire.Typed)
}

// WatchedFile is a level file as master sees it.
type WatchedFile struct {
	Disk  WorldFile
	Flags uint8
}

func (m *WatchedFile) Wire(c *wire.Codec) {
	c.Nested("disk", &m.Disk)
	watchedFlags(c, &m.Flags, "hashed", "missing", "changed")
}

// WatchedInstance is one running world of a WatchedZone.
type WatchedInstance struct {
	Instance, Clone uint32
	Players         int32
	Flags           uint8
}

func (m *WatchedInstance) Wire(c *wire.Codec) {
	c.U32("instanceId", &m.Instance)
	c.U32("cloneId", &m.Clone)
	c.I32("players", &m.Players)
	watchedFlags(c, &m.Flags, "stale", "reloading")
}

// watchedFlags is a byte of booleans, named from its lowest bit up.
func watchedFlags(c *wire.Codec, flags *uint8, names ...string) {
	c.Framing().U8("flags", flags)
	for bit, name := range names {
		c.Show(name, *flags>>bit&1 != 0)
	}
}
