package packet

import "brickshark/decode/wire"

func init() {
	register[RequestZoneTransfer](Master, 1, wire.EitherWay)
	register[RequestZoneTransferResponse](Master, 2, wire.EitherWay)
	register[ServerInfo](Master, 3, wire.EitherWay)
	register[WorldInstance](Master, 7, wire.EitherWay)
	register[WorldInstance](Master, 8, wire.EitherWay)
	register[WorldInstance](Master, 11, wire.EitherWay)
	register[WorldReadyInfo](Master, 11, wire.EitherWay)
	register[PrepZone](Master, 12, wire.EitherWay)
	register[Empty](Master, 13, wire.EitherWay)
	register[Empty](Master, 14, wire.EitherWay)
	register[WorldInstance](Master, 14, wire.EitherWay) // as master passes it on to the dashboard
	register[Empty](Master, 15, wire.EitherWay)
	register[Empty](Master, 16, wire.EitherWay)
	register[AffirmTransfer](Master, 17, wire.EitherWay)
	register[AffirmTransfer](Master, 18, wire.EitherWay)
	register[Empty](Master, 20, wire.EitherWay)
	register[ServerListResponse](Master, 21, wire.EitherWay)
	register[Empty](Master, 27, wire.EitherWay)
	register[Empty](Master, 28, wire.EitherWay)
	register[InstanceShutdown](Master, 29, wire.EitherWay)
}

// masterServerTypes are the services, and two more kinds of server that no packet is addressed to.
var masterServerTypes = wire.Sequence("COMMON", "AUTH", "CHAT", "DASHBOARD", "WORLD", "CLIENT", "MASTER", "UNKNOWN", "UGC")

// RequestZoneTransfer asks master for a world to send a player to.
type RequestZoneTransfer struct {
	RequestID    uint64
	MythranShift uint8
	Zone, Clone  uint32
	Stamps       wire.Opt[Stamps]
}

func (m *RequestZoneTransfer) Wire(c *wire.Codec) {
	c.As(wire.Handle).U64("requestID", &m.RequestID)
	c.U8("mythranShift", &m.MythranShift)
	c.U32("zoneID", &m.Zone)
	c.U32("cloneID", &m.Clone)
	zoneTransferStamps(c, &m.Stamps)
}

// RequestZoneTransferResponse names the world that master chose, and its address.
type RequestZoneTransferResponse struct {
	RequestID             uint64
	MythranShift          uint8
	Zone, Instance, Clone uint32
	Port                  uint16
	IP                    wire.Text
	Stamps                wire.Opt[Stamps]
}

func (m *RequestZoneTransferResponse) Wire(c *wire.Codec) {
	c.As(wire.Handle).U64("requestID", &m.RequestID)
	c.U8("mythranShift", &m.MythranShift)
	c.U32("zoneID", &m.Zone)
	c.U32("zoneInstance", &m.Instance)
	c.U32("zoneClone", &m.Clone)
	c.As(wire.Address).U16("serverPort", &m.Port)
	c.Text("serverIP", &m.IP, wire.Fixed(255), wire.Address)
	zoneTransferStamps(c, &m.Stamps)
}

// zoneTransferStamps is a tail that stock does not send.
func zoneTransferStamps(c *wire.Codec, stamps *wire.Opt[Stamps]) {
	if c.More(&stamps.Set, 32) {
		stamps.Value.Wire(c)
		return
	}
	stamps.Value = nil
	c.BeginArray("stamps")
	c.End()
}

// ServerInfo is a server introducing itself to master, or master describing one to the dashboard.
type ServerInfo struct {
	Port, Zone, Instance uint32
	Type                 uint16
	IP                   wire.Text
}

func (m *ServerInfo) Wire(c *wire.Codec) {
	c.As(wire.Address).U32("port", &m.Port)
	c.U32("zoneID", &m.Zone)
	c.U32("instanceID", &m.Instance)
	c.Enum(masterServerTypes).U16("serverType", &m.Type)
	c.Text("ip", &m.IP, wire.Fixed(33), wire.Address)
}

// WorldInstance names the world that gained or lost a player, became ready or shut down.
type WorldInstance struct {
	Zone, Instance uint16
}

func (m *WorldInstance) Wire(c *wire.Codec) {
	c.U16("zoneID", &m.Zone)
	c.U16("instanceID", &m.Instance)
}

// WorldReadyInfo tells the dashboard of a world that now takes players.
type WorldReadyInfo struct {
	WorldInstance
	Clone   uint32
	IP      wire.Text
	Port    uint32
	Private uint8
}

func (m *WorldReadyInfo) Wire(c *wire.Codec) {
	m.WorldInstance.Wire(c)
	c.U32("cloneID", &m.Clone)
	c.Text("ip", &m.IP, wire.Fixed(33), wire.Address)
	c.As(wire.Address).U32("port", &m.Port)
	c.U8("isPrivate", &m.Private)
}

// PrepZone has master start a world ahead of the request for it, as a rocket takes off.
type PrepZone struct {
	Zone  int32
	Clone wire.Opt[uint32]
}

func (m *PrepZone) Wire(c *wire.Codec) {
	c.I32("zoneID", &m.Zone)
	masterTail(c, "cloneID", &m.Clone, 32, 0, c.U32)
}

// masterTail is a last field that a sender may leave out. It then has the given value, and shows it.
func masterTail[T any](c *wire.Codec, name string, o *wire.Opt[T], bits int, value T, field func(string, *T)) {
	if c.More(&o.Set, bits) {
		field(name, &o.Value)
		return
	}
	o.Value = value
	c.Unsent(func() { field(name, &o.Value) })
}

// AffirmTransfer is master checking that a world still answers before it sends a player there, and the answer.
type AffirmTransfer struct {
	RequestID uint64
}

func (m *AffirmTransfer) Wire(c *wire.Codec) { c.As(wire.Handle).U64("requestID", &m.RequestID) }

// InstanceShutdown is the dashboard asking master to stop one world.
type InstanceShutdown struct {
	Zone, Instance uint32
}

func (m *InstanceShutdown) Wire(c *wire.Codec) {
	c.U32("zoneID", &m.Zone)
	c.U32("instanceID", &m.Instance)
}

// ServerListResponse tells the dashboard which servers run.
type ServerListResponse struct {
	AuthOnline, ChatOnline uint8
	Instances              []ListedInstance
	UGCEnabled, UGCOnline  uint8
	UGCProcess             uint32
	Endpoints              wire.Opt[[]ServerEndpoint]
}

var listedInstanceStates = wire.Sequence("READY", "STARTING", "STOPPING", "DRAINING")

func (m *ServerListResponse) Wire(c *wire.Codec) {
	c.U8("authOnline", &m.AuthOnline)
	c.U8("chatOnline", &m.ChatOnline)
	wire.List(c, "instances", &m.Instances, wire.Count32, wire.Struct[ListedInstance](c))
	instances := masterLastField(c)
	c.U8("ugcEnabled", &m.UGCEnabled)
	c.U8("ugcOnline", &m.UGCOnline)
	c.As(wire.Hardware).U32("ugcPid", &m.UGCProcess)
	masterAddendum(c, "states", m.Instances, instances, func(instance *ListedInstance) {
		c.Enum(listedInstanceStates).U8("state", &instance.State)
	})
	masterTail(c, "endpoints", &m.Endpoints, 32, nil, wire.ListOf(c, wire.Count32, wire.Struct[ServerEndpoint](c)))
}

// masterLastField is the field that was just described, or nil.
func masterLastField(c *wire.Codec) *wire.Field {
	if !c.Describing() {
		return nil
	}
	return c.Last()
}

// masterAddendum is more fields for each entry of a list that came earlier. JSON shows them inside those entries.
func masterAddendum[T any](c *wire.Codec, name string, list []T, described *wire.Field, fields func(*T)) {
	wire.Each(c.Framing(), name, list, func(_ string, entry *T) {
		c.Begin("")
		fields(entry)
		c.End()
	})
	if c.Describing() {
		for i, entry := range c.Last().Children {
			masterCopyValues(described.Children[i], entry)
		}
	}
}

// masterCopyValues adds the children of one group to another, as values that take no bits.
func masterCopyValues(to, from *wire.Field) {
	for _, child := range from.Children {
		if !child.Framing {
			value := &wire.Field{Name: child.Name, Kind: child.Kind, Shape: child.Shape, Value: child.Value}
			masterCopyValues(value, child)
			to.Children = append(to.Children, value)
		}
	}
}

// ListedInstance is one world in a ServerListResponse.
type ListedInstance struct {
	Zone    ZoneID
	Players uint32
	IP      wire.Text
	Port    uint32
	Private uint8
	State   uint8 // sent later in the packet
}

func (m *ListedInstance) Wire(c *wire.Codec) {
	m.Zone.Wire(c)
	c.U32("players", &m.Players)
	c.Text("ip", &m.IP, wire.Fixed(33), wire.Address)
	c.As(wire.Address).U32("port", &m.Port)
	c.U8("isPrivate", &m.Private)
}

// ServerEndpoint is the address that a server announces, and the host that it reached master from.
type ServerEndpoint struct {
	Type           uint16
	Zone, Instance uint32
	IP             wire.Text
	Port           uint32
	Host           wire.Text
}

func (m *ServerEndpoint) Wire(c *wire.Codec) {
	c.Enum(masterServerTypes).U16("type", &m.Type)
	c.U32("zoneID", &m.Zone)
	c.U32("instanceID", &m.Instance)
	c.Text("ip", &m.IP, wire.Fixed(33), wire.Address)
	c.As(wire.Address).U32("port", &m.Port)
	c.Text("host", &m.Host, wire.Fixed(33), wire.Address)
}
