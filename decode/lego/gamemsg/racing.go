package gamemsg

import "brickshark/decode/wire"

func init() {
	register[None](1132, wire.ToServer) // MODULE_ASSEMBLY_QUERY_DATA
	register[None](1340, wire.ToClient) // VEHICLE_ADD_PASSIVE_BOOST_ACTION
	register[None](1341, wire.ToClient) // VEHICLE_REMOVE_PASSIVE_BOOST_ACTION
	register[None](1342, wire.ToServer) // NOTIFY_SERVER_VEHICLE_ADD_PASSIVE_BOOST_ACTION
	register[None](1343, wire.ToServer) // NOTIFY_SERVER_VEHICLE_REMOVE_PASSIVE_BOOST_ACTION
	register[None](1396, wire.ToClient) // VEHICLE_NOTIFY_FINISHED_RACE
	register[ModuleAssemblyDBDataForClient](1131, wire.ToClient)
	register[ModularAssemblyNIFCompleted](1498, wire.ToServer)
	register[NotifyVehicleOfRacingObject](1276, wire.ToClient)
	register[RacingPlayerLoaded](1392, wire.ToClient)
	register[RacingPlayer](1252, wire.ToClient) // RACING_RESET_PLAYER_TO_LAST_RESET
	register[RacingPlayer](1255, wire.ToServer) // RACING_PLAYER_INFO_RESET_FINISHED
	register[RacingPlayer](1393, wire.ToServer) // RACING_CLIENT_READY
	register[RacingSetPlayerResetInfo](1254, wire.ToClient)
	register[NotifyRacingClient](1390, wire.ToClient)
	register[VehicleUnlockInput](1231, wire.ToClient)
	register[VehicleSetWheelLockState](1273, wire.EitherWay)
	register[VehicleStopBoost](1617, wire.ToClient)
	register[VehicleNotifyHitImaginationServer](1606, wire.ToServer)
}

var racingEvents = wire.Sequence(
	"INVALID", "ACTIVITY_START", "REWARD_PLAYER", "EXIT", "REPLAY", "REMOVE_PLAYER", "LEADERBOARD_UPDATED",
)

// ModuleAssemblyDBDataForClient lists the parts that a car or rocket is made of.
type ModuleAssemblyDBDataForClient struct {
	AssemblyID int64
	Parts      wire.Text
}

func (m *ModuleAssemblyDBDataForClient) Wire(c *wire.Codec) {
	c.StoredID("assemblyID", &m.AssemblyID)
	c.Text("blob", &m.Parts, wide, wire.GameText)
}

// ModularAssemblyNIFCompleted says that the client has put such a model together.
type ModularAssemblyNIFCompleted struct {
	ObjectID int64
}

func (m *ModularAssemblyNIFCompleted) Wire(c *wire.Codec) { c.ObjectID("objectID", &m.ObjectID) }

// NotifyVehicleOfRacingObject tells a car which object runs its race.
type NotifyVehicleOfRacingObject struct {
	RacingObjectID wire.Opt[int64]
}

func (m *NotifyVehicleOfRacingObject) Wire(c *wire.Codec) {
	wire.Default(c, "racingObjectID", &m.RacingObjectID, 0, c.ObjectID)
}

// RacingPlayerLoaded announces a driver and their car.
type RacingPlayerLoaded struct {
	PlayerID  int64
	VehicleID int64
}

func (m *RacingPlayerLoaded) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.ObjectID("vehicleID", &m.VehicleID)
}

// RacingPlayer names the driver who is ready to start, is to be put back on the track, or has been put back.
type RacingPlayer struct {
	PlayerID int64
}

func (m *RacingPlayer) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// RacingSetPlayerResetInfo says where a driver returns to the track after a wreck.
type RacingSetPlayerResetInfo struct {
	CurrentLap         int32
	FurthestResetPlane uint32
	PlayerID           int64
	RespawnPosition    wire.Vec3
	UpcomingPlane      uint32
}

func (m *RacingSetPlayerResetInfo) Wire(c *wire.Codec) {
	c.I32("currentLap", &m.CurrentLap)
	c.U32("furthestResetPlane", &m.FurthestResetPlane)
	c.CharacterID("playerID", &m.PlayerID)
	c.Vec3("respawnPos", &m.RespawnPosition)
	c.U32("upcomingPlane", &m.UpcomingPlane)
}

// NotifyRacingClient announces an event of the race, such as its start.
type NotifyRacingClient struct {
	EventType    wire.Opt[int32]
	Param1       int32
	ParamObj     int64
	ParamStr     wire.Text
	SingleClient int64
}

func (m *NotifyRacingClient) Wire(c *wire.Codec) {
	wire.Default(c.Enum(racingEvents), "eventType", &m.EventType, 0, c.I32)
	c.I32("param1", &m.Param1)
	c.ObjectID("paramObj", &m.ParamObj)
	c.Text("paramStr", &m.ParamStr, wide, wire.Typed)
	c.ObjectID("singleClient", &m.SingleClient)
}

// VehicleUnlockInput gives the driver control of the car.
type VehicleUnlockInput struct {
	LockWheels bool
}

func (m *VehicleUnlockInput) Wire(c *wire.Codec) { c.Bit("bLockWheels", &m.LockWheels) }

// VehicleSetWheelLockState locks or frees a car's wheels.
type VehicleSetWheelLockState struct {
	ExtraFriction bool
	Locked        bool
}

func (m *VehicleSetWheelLockState) Wire(c *wire.Codec) {
	c.Bit("bExtraFriction", &m.ExtraFriction)
	c.Bit("bLocked", &m.Locked)
}

// VehicleStopBoost ends a car's boost.
type VehicleStopBoost struct {
	AffectPassive bool
}

func (m *VehicleStopBoost) Wire(c *wire.Codec) { c.Bit("bAffectPassive", &m.AffectPassive) }

// VehicleNotifyHitImaginationServer claims an imagination pickup that a car ran over.
type VehicleNotifyHitImaginationServer struct {
	PickupID           wire.Opt[int64]
	PickupSpawnerID    wire.Opt[int64]
	PickupSpawnerIndex wire.Opt[int32]
	VehiclePosition    wire.Opt[wire.Vec3]
}

func (m *VehicleNotifyHitImaginationServer) Wire(c *wire.Codec) {
	wire.Default(c, "pickupObjID", &m.PickupID, 0, c.ObjectID)
	wire.Default(c, "pickupSpawnerID", &m.PickupSpawnerID, 0, c.ObjectID)
	wire.Default(c, "pickupSpawnerIndex", &m.PickupSpawnerIndex, -1, c.I32)
	wire.Default(c, "vehiclePosition", &m.VehiclePosition, wire.Vec3{}, c.Vec3)
}
