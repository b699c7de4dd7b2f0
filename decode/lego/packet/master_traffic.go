package packet

import (
	"fmt"
	"strconv"

	"brickshark/decode/wire"
)

func init() { register[ServerTraffic](Master, 36, wire.EitherWay) }

// MeasuredServer is the server that a measurement is about.
type MeasuredServer struct {
	Type           uint16
	Zone, Instance uint32
}

func (m *MeasuredServer) Wire(c *wire.Codec) {
	c.Enum(masterServerTypes).U16("serverType", &m.Type)
	c.U32("zoneId", &m.Zone)
	c.U32("instanceId", &m.Instance)
}

// ServerTraffic is a server's network and timing figures, sent to the dashboard every few seconds.
type ServerTraffic struct {
	Server      MeasuredServer
	Seconds     []TrafficSecond
	Messages    []TrafficMessage
	Routes      []TrafficRoute
	Link        TrafficLink
	Gauges      []TrafficGauge
	Sections    []uint8 // the marker of each optional section, in the order sent
	Connections []TrafficConnection
	OtherCount  uint32
	Others      TrafficTotals
	Frames      FrameReport
}

// The markers of ServerTraffic's optional sections.
const (
	trafficPeerSection       = 1
	trafficConnectionSection = 2
	trafficFrameSection      = 3
)

func (m *ServerTraffic) Wire(c *wire.Codec) {
	if c.Reading() {
		*m = ServerTraffic{}
	}
	m.Server.Wire(c)
	wire.List(c.Under("report"), "seconds", &m.Seconds, wire.Count16, wire.Struct[TrafficSecond](c))
	seconds := masterLastField(c)
	wire.List(c.Under("report"), "messages", &m.Messages, wire.Count16, wire.Struct[TrafficMessage](c))
	wire.List(c.Under("report"), "routes", &m.Routes, wire.Count16, wire.Struct[TrafficRoute](c))
	c.Under("report").Nested("link", &m.Link)
	wire.List(c.Under("report"), "gauges", &m.Gauges, wire.Count16, func(name string, gauge *TrafficGauge) {
		c.BeginArray(name)
		c.Text("", &gauge.Name, wire.Str16, wire.GameText)
		c.F64("", &gauge.Value)
		c.End()
	})
	sent := m.wireSections(c, seconds)
	c.Under("report").Show("peerSplit", sent[trafficPeerSection])
	c.Under("report").Show("hasConnections", sent[trafficConnectionSection])
	if !sent[trafficConnectionSection] {
		c.Unsent(func() { m.wireConnections(c) })
	}
	if !sent[trafficFrameSection] {
		c.Unsent(func() { m.wireFrames(c, false) })
	}
}

// wireSections stops after a marker that is unknown or repeated, since sections do not give their size.
func (m *ServerTraffic) wireSections(c *wire.Codec, seconds *wire.Field) (sent [trafficFrameSection + 1]bool) {
	for i := 0; ; i++ {
		if more := i < len(m.Sections); !c.More(&more, 8) {
			return sent
		}
		if c.Reading() {
			m.Sections = append(m.Sections, 0)
		}
		c.Framing().U8("section", &m.Sections[i])
		marker := m.Sections[i]
		if marker < trafficPeerSection || marker > trafficFrameSection || sent[marker] {
			return sent
		}
		sent[marker] = true
		switch marker {
		case trafficPeerSection:
			masterAddendum(c, "split", m.Seconds, seconds, func(second *TrafficSecond) { second.Split.Wire(c) })
		case trafficConnectionSection:
			m.wireConnections(c)
		case trafficFrameSection:
			m.wireFrames(c, true)
		}
	}
}

func (m *ServerTraffic) wireConnections(c *wire.Codec) {
	wire.List(c.Under("report"), "connections", &m.Connections, wire.Count8, wire.Struct[TrafficConnection](c))
	c.Under("report").U32("otherConnectionCount", &m.OtherCount)
	c.Under("report").Nested("otherConnections", &m.Others)
}

func (m *ServerTraffic) wireFrames(c *wire.Codec, present bool) {
	c.Begin("frames")
	c.Show("present", present)
	m.Frames.Wire(c)
	c.End()
}

// trafficCount is a 64-bit count that is sent capped to 32 bits. JSON still has it as a string.
func trafficCount(c *wire.Codec, name string, count *uint32) {
	c.U32(name, count)
	if c.Describing() {
		c.Last().Value = strconv.FormatUint(uint64(*count), 10)
	}
}

// TrafficSecond is what a server sent and received in one second.
type TrafficSecond struct {
	Time                                     int64 // Unix seconds
	PacketsIn, PacketsOut, BytesIn, BytesOut uint64
	HTTPRequests                             uint64
	HTTPStatus                               [5]uint64 // 1xx to 5xx
	HTTPBytesOut                             uint64
	HTTPLatency                              TimeHistogram
	Split                                    TrafficSplit // sent in a later section, if at all
}

func (m *TrafficSecond) Wire(c *wire.Codec) {
	c.As(wire.Clock).I64("time", &m.Time)
	c.U64("packetsIn", &m.PacketsIn)
	c.U64("packetsOut", &m.PacketsOut)
	c.U64("bytesIn", &m.BytesIn)
	c.U64("bytesOut", &m.BytesOut)
	c.U64("httpRequests", &m.HTTPRequests)
	wire.Each(c, "httpStatus", m.HTTPStatus[:], c.U64)
	c.U64("httpBytesOut", &m.HTTPBytesOut)
	c.Nested("httpLatency", &m.HTTPLatency)
}

// TrafficSplit divides a second's traffic by who was at the other end.
type TrafficSplit struct {
	Mask  uint8        // which groups are sent: the lowest bits for Peers, the highest for HTTP
	Peers [3][4]uint32 // clients, master, other servers
	HTTP  [4]uint32
}

var (
	trafficPeers    = wire.Sequence("CLIENTS", "MASTER", "SERVERS")
	trafficPeerKeys = [4]string{"packetsIn", "packetsOut", "bytesIn", "bytesOut"}
	trafficHTTPKeys = [4]string{"httpFromServers", "httpFromServersBytesOut", "httpOutRequests", "httpOutBytesIn"}
)

func (m *TrafficSplit) Wire(c *wire.Codec) {
	group := func(bit int, keys [4]string, counts *[4]uint32) {
		fields := func() {
			for i, key := range keys {
				trafficCount(c, key, &counts[i])
			}
		}
		if m.Mask>>bit&1 != 0 {
			fields()
			return
		}
		*counts = [4]uint32{}
		c.Unsent(fields)
	}
	c.Framing().U8("mask", &m.Mask)
	c.BeginArray("peers")
	for peer := range m.Peers {
		c.Begin("")
		group(peer, trafficPeerKeys, &m.Peers[peer])
		c.End()
	}
	c.End()
	group(7, trafficHTTPKeys, &m.HTTP)
}

// TimeHistogram counts durations in buckets that grow geometrically. Empty buckets are not sent.
type TimeHistogram struct {
	Buckets []TimeBucket
	Sum     uint64 // microseconds
}

// TimeBucket is one bucket of a TimeHistogram.
type TimeBucket struct {
	Index uint8
	Count uint32
}

func (m *TimeHistogram) Wire(c *wire.Codec) {
	var total uint64
	wire.List(c, "buckets", &m.Buckets, wire.Count8, func(name string, bucket *TimeBucket) {
		c.BeginArray(name)
		c.U8("", &bucket.Index)
		c.U32("", &bucket.Count)
		c.End()
		total += uint64(bucket.Count)
	})
	c.U64("sumUs", &m.Sum)
	if c.Describing() {
		c.Show("count", strconv.FormatUint(total, 10))
	}
}

// TrafficMessage counts the packets of one type and direction.
type TrafficMessage struct {
	GameMessage  uint16
	Packet       uint32
	Service      uint16 // the top bit is set for outbound, and all the others for RakNet's own
	Count, Bytes uint64
}

func (m *TrafficMessage) Wire(c *wire.Codec) {
	const outbound, rakNet = 0x8000, 0x7FFF
	c.Begin("key")
	c.U16("gameMessage", &m.GameMessage)
	c.U32("packet", &m.Packet)
	c.U16("service", &m.Service)
	if c.Describing() {
		service := m.Service &^ outbound
		if service == rakNet {
			service = 0xFFFF
		}
		c.Last().Value = int64(service)
		c.Show("outbound", m.Service&outbound != 0)
	}
	c.End()
	c.U64("count", &m.Count)
	c.U64("bytes", &m.Bytes)
}

// TrafficRoute counts the requests to one route of a web server.
type TrafficRoute struct {
	Route    wire.Text
	Count    uint64
	Status   [5]uint64 // 1xx to 5xx
	BytesOut uint64
	Latency  TimeHistogram
}

func (m *TrafficRoute) Wire(c *wire.Codec) {
	c.Text("route", &m.Route, wire.Str16, wire.Typed)
	c.U64("count", &m.Count)
	wire.Each(c, "status", m.Status[:], c.U64)
	c.U64("bytesOut", &m.BytesOut)
	c.Nested("latency", &m.Latency)
}

// TrafficLink is RakNet's own figures for all of a server's connections.
type TrafficLink struct {
	Connections                       uint32
	DatagramsSent, DatagramsReceived  uint64
	BytesSent, BytesReceived, Resends uint64
	ResendQueue, AveragePing          uint32
}

func (m *TrafficLink) Wire(c *wire.Codec) {
	c.U32("connections", &m.Connections)
	c.U64("datagramsSent", &m.DatagramsSent)
	c.U64("datagramsReceived", &m.DatagramsReceived)
	c.U64("bytesSent", &m.BytesSent)
	c.U64("bytesReceived", &m.BytesReceived)
	c.U64("resends", &m.Resends)
	c.U32("resendQueue", &m.ResendQueue)
	c.U32("averagePingMs", &m.AveragePing)
}

// TrafficGauge is a named reading, such as the number of busy workers.
type TrafficGauge struct {
	Name  wire.Text
	Value float64
}

// TrafficTotals is the traffic of one connection, or of several together.
type TrafficTotals struct {
	PacketsIn, PacketsOut uint32
	BytesIn, BytesOut     uint64
	Resends               uint32
}

func (m *TrafficTotals) Wire(c *wire.Codec) {
	trafficCount(c, "packetsIn", &m.PacketsIn)
	trafficCount(c, "packetsOut", &m.PacketsOut)
	c.U64("bytesIn", &m.BytesIn)
	c.U64("bytesOut", &m.BytesOut)
	c.U32("resends", &m.Resends)
}

// TrafficConnection is one of a server's busiest peers, with the player behind it if there is one.
type TrafficConnection struct {
	Address                    wire.Text
	Port                       uint16
	Flags                      uint8 // the kind of peer; the top bit is set for HTTP
	Totals                     TrafficTotals
	Ping, Account              uint32
	Character                  int64
	AccountName, CharacterName wire.Text
}

func (m *TrafficConnection) Wire(c *wire.Codec) {
	const http = 0x80
	c.Text("address", &m.Address, wire.Str16, wire.Address)
	c.As(wire.Address).U16("port", &m.Port)
	c.U8("peer", &m.Flags)
	if c.Describing() {
		peer := int64(m.Flags &^ http)
		c.Last().Value = peer
		if trafficPeers[peer] != "" {
			c.Last().Value = fmt.Sprintf("%s (%d)", trafficPeers[peer], peer)
		}
		c.Show("http", m.Flags&http != 0)
	}
	m.Totals.Wire(c)
	c.U32("pingMs", &m.Ping)
	c.As(wire.Account).U32("accountId", &m.Account)
	c.CharacterID("characterId", &m.Character)
	c.Text("account", &m.AccountName, wire.Str16, wire.Account)
	c.Text("character", &m.CharacterName, wire.Str16, wire.PlayerName)
}
