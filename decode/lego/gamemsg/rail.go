package gamemsg

import "brickshark/decode/wire"

func init() {
	register[SetRailMovement](1471, wire.ToClient)
	register[StartRailMovement](1472, wire.ToClient)
	register[None](1476, wire.ToServer) // CLIENT_RAIL_MOVEMENT_READY
	register[CancelRailMovement](1474, wire.ToServer)
	register[None](1479, wire.ToServer) // REQUEST_RAIL_ACTIVATOR_STATE
	register[NotifyRailActivatorStateChange](1478, wire.ToClient)
	register[PlayerRailArrivedNotification](1477, wire.ToServer)
}

// SetRailMovement sets the player moving along a rail, once the client is ready.
type SetRailMovement struct {
	Forward              bool
	PathName             wire.Text
	PathStart            uint32
	ActivatorComponentID wire.Opt[int32]
	ActivatorID          wire.Opt[int64]
}

func (m *SetRailMovement) Wire(c *wire.Codec) {
	c.Bit("pathGoForward", &m.Forward)
	c.Text("pathName", &m.PathName, wide, wire.GameText)
	c.U32("pathStart", &m.PathStart)
	wire.Default(c, "railActivatorComponentID", &m.ActivatorComponentID, -1, c.I32)
	wire.Default(c, "railActivatorObjectID", &m.ActivatorID, 0, c.ObjectID)
}

// StartRailMovement has the client prepare for a ride on a rail.
type StartRailMovement struct {
	DamageImmune         bool
	NoAggro              bool
	NotifyActor          bool
	ShowNameBillboard    bool
	CameraLocked         bool
	CollisionEnabled     bool
	LoopSound            wire.Text
	Forward              bool
	PathName             wire.Text
	PathStart            wire.Opt[uint32]
	ActivatorComponentID wire.Opt[int32]
	ActivatorID          wire.Opt[int64]
	StartSound           wire.Text
	StopSound            wire.Text
	UseDB                bool
}

func (m *StartRailMovement) Wire(c *wire.Codec) {
	c.Bit("bDamageImmune", &m.DamageImmune)
	c.Bit("bNoAggro", &m.NoAggro)
	c.Bit("bNotifyActor", &m.NotifyActor)
	c.Bit("bShowNameBillboard", &m.ShowNameBillboard)
	c.Bit("bCameraLocked", &m.CameraLocked)
	c.Bit("bCollisionEnabled", &m.CollisionEnabled)
	c.Text("loopSound", &m.LoopSound, wide, wire.GameText)
	c.Bit("goForward", &m.Forward)
	c.Text("pathName", &m.PathName, wide, wire.GameText)
	wire.Default(c, "pathStart", &m.PathStart, 0, c.U32)
	wire.Default(c, "railActivatorComponentID", &m.ActivatorComponentID, -1, c.I32)
	wire.Default(c, "railActivatorObjectID", &m.ActivatorID, 0, c.ObjectID)
	c.Text("startSound", &m.StartSound, wide, wire.GameText)
	c.Text("stopSound", &m.StopSound, wide, wire.GameText)
	c.Bit("bUseDB", &m.UseDB)
}

// CancelRailMovement ends a ride on a rail.
type CancelRailMovement struct {
	Immediate bool
}

func (m *CancelRailMovement) Wire(c *wire.Codec) { c.Bit("bImmediate", &m.Immediate) }

// NotifyRailActivatorStateChange says whether a rail can be used.
type NotifyRailActivatorStateChange struct {
	Active bool
}

func (m *NotifyRailActivatorStateChange) Wire(c *wire.Codec) { c.Bit("bActive", &m.Active) }

// PlayerRailArrivedNotification reports that the player has reached a waypoint of a rail.
type PlayerRailArrivedNotification struct {
	PathName wire.Text
	Waypoint int32
}

func (m *PlayerRailArrivedNotification) Wire(c *wire.Codec) {
	c.Text("pathName", &m.PathName, wide, wire.GameText)
	c.I32("waypointNumber", &m.Waypoint)
}
