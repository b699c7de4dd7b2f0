package packet

import "brickshark/decode/wire"

func init() {
	register[ProfileRequest](Master, 44, wire.EitherWay)
	register[ProfileResult](Master, 45, wire.EitherWay)
}

// ProfileRequest has a server time its main loop for a while, or stop doing so.
type ProfileRequest struct {
	SessionID uint32
	Server    MeasuredServer
	Duration  uint32
	Stop      wire.Bool8
}

func (m *ProfileRequest) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("sessionId", &m.SessionID)
	m.Server.Wire(c)
	c.U32("durationMs", &m.Duration)
	c.Bool8("stop", &m.Stop)
}

// ProfileResult answers a ProfileRequest: once when the timing begins, and again with the figures.
type ProfileResult struct {
	SessionID        uint32
	Server           MeasuredServer
	Status           uint8
	Error            wire.Text
	Duration, Frames uint32
	Total            uint64
	Truncated        wire.Bool8
	Scopes           []ProfileScope
}

var profileStatuses = wire.Sequence("STARTED", "DONE", "FAILED")

func (m *ProfileResult) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("sessionId", &m.SessionID)
	m.Server.Wire(c)
	c.Enum(profileStatuses).U8("status", &m.Status)
	c.Text("error", &m.Error, wire.Str16, wire.Typed)
	c.Begin("profile")
	c.Show("id", int64(m.SessionID))
	c.U32("durationMs", &m.Duration)
	c.U32("frames", &m.Frames)
	c.U64("totalUs", &m.Total)
	c.Bool8("truncated", &m.Truncated)
	wire.List(c, "nodes", &m.Scopes, wire.Count32, wire.Struct[ProfileScope](c))
	c.End()
}

// ProfileScope is one timed part of a server's code. A list of them is a tree, each parent before its children.
type ProfileScope struct {
	Name     wire.Text
	Argument uint64
	Depth    uint8
	Count    uint32
	Total    uint64
	Start    uint32
}

func (m *ProfileScope) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, wire.Str16, wire.Typed)
	c.U64("arg", &m.Argument)
	c.U8("depth", &m.Depth)
	c.U32("count", &m.Count)
	c.U64("totalUs", &m.Total)
	c.U32("startUs", &m.Start)
}

// FrameReport is the section of ServerTraffic about the speed of the main loop.
type FrameReport struct {
	SlowThreshold uint32
	Seconds       []FrameSecond
	Messages      []HandlingTime
	Worst, Slow   []TimedFrame
}

func (m *FrameReport) Wire(c *wire.Codec) {
	c.U32("slowThresholdMs", &m.SlowThreshold)
	wire.List(c, "seconds", &m.Seconds, wire.Count16, wire.Struct[FrameSecond](c))
	wire.List(c, "messages", &m.Messages, wire.Count8, wire.Struct[HandlingTime](c))
	wire.List(c, "worst", &m.Worst, wire.Count8, wire.Struct[TimedFrame](c))
	wire.List(c, "slow", &m.Slow, wire.Count8, wire.Struct[TimedFrame](c))
}

// FrameSecond sums up the frames of one second.
type FrameSecond struct {
	Time    int64 // Unix seconds
	Ticks   uint32
	Total   uint64
	Longest uint32
	Frames  TimeHistogram
	Phases  []uint32
}

func (m *FrameSecond) Wire(c *wire.Codec) {
	c.As(wire.Clock).I64("time", &m.Time)
	c.U32("ticks", &m.Ticks)
	c.U64("totalUs", &m.Total)
	c.U32("maxUs", &m.Longest)
	c.Nested("frames", &m.Frames)
	wire.List(c, "phaseUs", &m.Phases, wire.Count8, func(name string, time *uint32) { trafficCount(c, name, time) })
}

// HandlingTime is the time that a server spent on one type of packet.
type HandlingTime struct {
	Key     uint64 // the first three fields of a TrafficMessage
	Count   uint32
	Total   uint64
	Longest uint32
}

func (m *HandlingTime) Wire(c *wire.Codec) {
	c.U64("key", &m.Key)
	c.U32("count", &m.Count)
	c.U64("totalUs", &m.Total)
	c.U32("maxUs", &m.Longest)
}

// TimedFrame is one long pass of the main loop, or with Implicit set, long work between two passes.
type TimedFrame struct {
	Time     int64 // Unix milliseconds
	Duration uint32
	Implicit wire.Bool8
	Phases   []uint32
	Scopes   []ProfileScope
}

func (m *TimedFrame) Wire(c *wire.Codec) {
	c.As(wire.Clock).I64("timeMs", &m.Time)
	c.U32("durationUs", &m.Duration)
	c.Bool8("implicit", &m.Implicit)
	wire.List(c, "phaseUs", &m.Phases, wire.Count8, c.U32)
	wire.List(c, "scopes", &m.Scopes, wire.Count32, wire.Struct[ProfileScope](c))
}
