package packet

import "brickshark/decode/wire"

func init() {
	register[InstanceMigrationRequest](Master, 32, wire.EitherWay)
	register[MigratePlayersOrder](Master, 33, wire.EitherWay)
	register[MigrationStatus](Master, 34, wire.EitherWay)
	register[CarriedPlayerState](Master, 35, wire.EitherWay)
	register[MigratePrepare](Master, 38, wire.EitherWay)
	register[LiveUpdateRequest](Master, 39, wire.EitherWay)
	register[LiveUpdateStatus](Master, 40, wire.EitherWay)
	register[Empty](Master, 41, wire.EitherWay)
	register[ChatHandoff](Master, 42, wire.EitherWay)
	register[Empty](Master, 43, wire.EitherWay)
}

// StaffRequester is who asked master for something: a character, or with ID 0 someone on the dashboard.
type StaffRequester struct {
	Character int64
	Name      wire.Text
}

func (m *StaffRequester) Wire(c *wire.Codec) {
	c.CharacterID("requesterId", &m.Character)
	c.Text("requestedBy", &m.Name, wire.Str16, wire.Typed)
}

var (
	migrationKinds  = wire.Sequence("REPLACE", "MERGE")
	migrationStates = wire.Sequence("STARTING_TARGET", "WARNING", "MOVING", "DONE", "FAILED", "PREPARING", "PREPARED")
)

// InstanceMigrationRequest asks master to empty a world into a new or another instance of its zone.
type InstanceMigrationRequest struct {
	RequestID                uint32
	Kind                     uint8
	Zone, Source, Target     uint32
	WarnSeconds              uint16
	ShutdownSource, Seamless wire.Bool8
	Requester                StaffRequester
}

func (m *InstanceMigrationRequest) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("requestId", &m.RequestID)
	c.Enum(migrationKinds).U8("kind", &m.Kind)
	c.U32("zoneId", &m.Zone)
	c.U32("sourceInstance", &m.Source)
	c.U32("targetInstance", &m.Target)
	c.U16("warnSeconds", &m.WarnSeconds)
	c.Bool8("shutdownSource", &m.ShutdownSource)
	c.Bool8("seamless", &m.Seamless)
	m.Requester.Wire(c)
}

// MigratePlayersOrder tells a world where its players must go, and how fast.
type MigratePlayersOrder struct {
	MigrationID                   uint32
	Zone, Instance, Clone         uint32
	IP                            wire.Text
	Port                          uint16
	WarnSeconds, PlayersPerSecond uint16
	MythranShift, Seamless        wire.Bool8
	MaxWaitSeconds                wire.Opt[uint16]
}

func (m *MigratePlayersOrder) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("migrationId", &m.MigrationID)
	c.U32("targetZone", &m.Zone)
	c.U32("targetInstance", &m.Instance)
	c.U32("targetClone", &m.Clone)
	c.Text("targetIp", &m.IP, wire.Str16, wire.Address)
	c.As(wire.Address).U16("targetPort", &m.Port)
	c.U16("warnSeconds", &m.WarnSeconds)
	c.U16("playersPerSecond", &m.PlayersPerSecond)
	c.Bool8("mythranShift", &m.MythranShift)
	c.Bool8("seamless", &m.Seamless)
	masterTail(c, "maxWaitSeconds", &m.MaxWaitSeconds, 16, 15, c.U16)
}

// MigrationStatus says how far a migration has come.
type MigrationStatus struct {
	MigrationID              uint32
	State, Kind              uint8
	Zone, Source, Target     uint32
	Moved, Remaining, Failed uint16
	Requester                int64
	Message                  wire.Text
}

func (m *MigrationStatus) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("migrationId", &m.MigrationID)
	c.Enum(migrationStates).U8("state", &m.State)
	c.Enum(migrationKinds).U8("kind", &m.Kind)
	c.U32("zoneId", &m.Zone)
	c.U32("sourceInstance", &m.Source)
	c.U32("targetInstance", &m.Target)
	c.U16("moved", &m.Moved)
	c.U16("remaining", &m.Remaining)
	c.U16("failed", &m.Failed)
	c.CharacterID("requesterId", &m.Requester)
	c.Text("message", &m.Message, wire.Str16, wire.Typed)
}

// CarriedPlayerState gives a migrating player's next world the things that are not saved with the character.
type CarriedPlayerState struct {
	Zone, Instance     uint32
	Character, PetItem int64
	Seamless           wire.Bool8
	HasPosition        wire.Opt[wire.Bool8]
	Position           wire.Vec3
	Rotation           wire.Quat
}

func (m *CarriedPlayerState) Wire(c *wire.Codec) {
	c.U32("targetZone", &m.Zone)
	c.U32("targetInstance", &m.Instance)
	c.CharacterID("characterId", &m.Character)
	c.StoredID("petItemId", &m.PetItem)
	c.Bool8("seamless", &m.Seamless)
	masterTail(c, "hasPosition", &m.HasPosition, 8, 0, c.Bool8)
	if m.HasPosition.Value != 0 {
		m.wirePlace(c)
		return
	}
	m.Position, m.Rotation = wire.Vec3{}, wire.Identity
	c.Unsent(func() { m.wirePlace(c) })
}

func (m *CarriedPlayerState) wirePlace(c *wire.Codec) {
	c.F32("x", &m.Position[0])
	c.F32("y", &m.Position[1])
	c.F32("z", &m.Position[2])
	c.F32("rotW", &m.Rotation[3])
	c.F32("rotX", &m.Rotation[0])
	c.F32("rotY", &m.Rotation[1])
	c.F32("rotZ", &m.Rotation[2])
}

// MigratePrepare has a property's world save for the last time, before its successor loads.
type MigratePrepare struct {
	MigrationID    uint32
	MaxWaitSeconds uint16
}

func (m *MigratePrepare) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("migrationId", &m.MigrationID)
	c.U16("maxWaitSeconds", &m.MaxWaitSeconds)
}

var (
	liveUpdateActions    = wire.Sequence("START", "CANCEL", "STATUS")
	liveUpdatePhases     = wire.Sequence("IDLE", "RUNNING", "CANCELLING", "DONE", "FAILED", "CANCELLED")
	liveUpdateUnitKinds  = wire.Sequence("DATABASE", "UGC", "AUTH", "CHAT", "WORLD", "DASHBOARD")
	liveUpdateUnitStates = wire.Sequence(
		"PENDING", "PREPARING", "STARTING", "READY", "WAITING", "DRAINING", "STOPPING", "STOPPED", "FAILED", "SKIPPED",
	)
)

// LiveUpdateRequest starts, cancels or asks about a change to a new build while players stay online.
type LiveUpdateRequest struct {
	Action      uint8
	WarnSeconds int32 // -1 for the server's setting
	Requester   StaffRequester
}

func (m *LiveUpdateRequest) Wire(c *wire.Codec) {
	c.Enum(liveUpdateActions).U8("action", &m.Action)
	c.I32("warnSeconds", &m.WarnSeconds)
	m.Requester.Wire(c)
}

// LiveUpdateStatus is the state of a live update and of each of its steps.
type LiveUpdateStatus struct {
	UpdateID          uint32
	Phase             uint8
	Started, Finished int64 // Unix seconds
	Requester         int64
	By, Message       wire.Text
	Units             []LiveUpdateUnit
}

func (m *LiveUpdateStatus) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("updateId", &m.UpdateID)
	c.Enum(liveUpdatePhases).U8("phase", &m.Phase)
	c.As(wire.Clock).I64("startedAt", &m.Started)
	c.As(wire.Clock).I64("finishedAt", &m.Finished)
	c.CharacterID("requesterId", &m.Requester)
	c.Text("by", &m.By, wire.Str16, wire.Typed)
	c.Text("message", &m.Message, wire.Str16, wire.Typed)
	wire.List(c, "units", &m.Units, wire.Count32, wire.Struct[LiveUpdateUnit](c))
}

// LiveUpdateUnit is one step of a live update: a server to replace, or the database.
type LiveUpdateUnit struct {
	Kind, State          uint8
	World                MasterZone
	Replacement, Players uint32
	Moved                uint16
	Private              uint8
	Message              wire.Text
}

func (m *LiveUpdateUnit) Wire(c *wire.Codec) {
	c.Enum(liveUpdateUnitKinds).U8("kind", &m.Kind)
	c.Enum(liveUpdateUnitStates).U8("state", &m.State)
	m.World.Wire(c)
	c.U32("replacement", &m.Replacement)
	c.U32("players", &m.Players)
	c.U16("moved", &m.Moved)
	c.U8("isPrivate", &m.Private)
	c.Text("message", &m.Message, wire.Str16, wire.Typed)
}

// ChatHandoff passes the teams from a chat server to its successor.
type ChatHandoff struct {
	Teams []HandedOffTeam
}

func (m *ChatHandoff) Wire(c *wire.Codec) {
	wire.List(c, "teams", &m.Teams, wire.Count32, wire.Struct[HandedOffTeam](c))
}

// HandedOffTeam is one team in a ChatHandoff.
type HandedOffTeam struct {
	ID, Leader int64
	Members    []int64
	LootFlag   uint8
	Local      wire.Bool8
	World      MasterZone
}

func (m *HandedOffTeam) Wire(c *wire.Codec) {
	c.StoredID("teamId", &m.ID)
	c.CharacterID("leaderId", &m.Leader)
	wire.List(c, "members", &m.Members, wire.Count8, c.CharacterID)
	c.U8("lootFlag", &m.LootFlag)
	c.Bool8("local", &m.Local)
	m.World.Wire(c)
}
