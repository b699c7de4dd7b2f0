package packet

import (
	"encoding/binary"
	"strings"

	"brickshark/decode/wire"
)

// NetVersion is the protocol version of the last retail client.
const NetVersion = 171022

// The packets that open and close a connection.
var (
	IDVersionConfirm   = IDOf(Common, 0)
	IDDisconnectNotify = IDOf(Common, 1)
	IDDisconnection    = IDOf(RakNet, 19)
	IDConnectionLost   = IDOf(RakNet, 20)
)

func init() {
	register[ClientHandshake](Common, 0, wire.ToServer)
	register[ServerHandshake](Common, 0, wire.ToClient)
	register[LiveServerHandshake](Common, 0, wire.ToClient)
	register[DisconnectNotify](Common, 1, wire.ToClient)
	register[ConnectionRequest](RakNet, 4, wire.ToServer)
	register[Empty](RakNet, 19, wire.EitherWay)
	register[Empty](RakNet, 20, wire.EitherWay)
	register[Empty](RakNet, 41, wire.ToClient)
}

// ConnectionRequest carries the password that RakNet demands of a peer. Between servers it is the master password.
type ConnectionRequest struct {
	Password []byte
}

func (m *ConnectionRequest) Wire(c *wire.Codec) { c.BytesToEnd("password", &m.Password, wire.Secret) }

// ClientHandshake is the first game packet on every connection.
type ClientHandshake struct {
	NetVersion, Unknown  uint32
	ServiceType, Padding uint16
	ProcessID            uint32
	Port                 uint16
	Unknown2             wire.Text
}

func (m *ClientHandshake) Wire(c *wire.Codec) {
	c.U32("netVersion", &m.NetVersion)
	c.U32("unknown", &m.Unknown)
	c.Enum(serviceNames).U16("serviceType", &m.ServiceType)
	c.As(wire.Junk).U16("padding", &m.Padding)
	c.As(wire.Hardware).U32("processID", &m.ProcessID)
	c.As(wire.Address).U16("port", &m.Port)
	c.Text("unknown2", &m.Unknown2, wire.Fixed(33), wire.Address)
}

// ServerHandshake is DarkflameServer's answer. The client ignores all after ServiceType: stock puts the text
// "0.1.3" there, and the capture branch its version and build.
type ServerHandshake struct {
	NetVersion, Unknown, ServiceType uint32
	Major, Minor, Patch, BuildFlags  uint8
	CommitPrefix                     uint32
	Build                            wire.Opt[wire.Text]
}

func (m *ServerHandshake) Wire(c *wire.Codec) {
	c.U32("netVersion", &m.NetVersion)
	c.U32("unknown", &m.Unknown)
	c.Labelled(serviceNames).U32("serviceType", &m.ServiceType)
	start := c.Pos()
	c.U8("versionMajor", &m.Major)
	c.U8("versionMinor", &m.Minor)
	c.U8("versionPatch", &m.Patch)
	c.Framing().U8("buildFlags", &m.BuildFlags)
	c.Framing().U32("commitPrefix", &m.CommitPrefix)
	if c.Describing() && m.versionText() != "" {
		c.Show("versionText", m.versionText())
		c.Last().Start = start
	}
	if c.More(&m.Build.Set, 16) {
		c.Text("buildString", &m.Build.Value, wire.Str16, wire.GameText)
	} else {
		c.Show("buildString", "")
	}
}

// versionText is the eight bytes after ServiceType if they are a version in digits and dots, and otherwise "".
func (m *ServerHandshake) versionText() string {
	raw := binary.LittleEndian.AppendUint32([]byte{m.Major, m.Minor, m.Patch, m.BuildFlags}, m.CommitPrefix)
	text := strings.TrimRight(string(raw), "\x00")
	if !strings.Contains(text, ".") || strings.Trim(text, "0123456789.") != "" {
		return ""
	}
	return text
}

// LiveServerHandshake is the original servers' answer, which has the shape of the client's greeting.
type LiveServerHandshake struct {
	NetVersion, Unknown, ServiceType, ProcessID uint32
	Port                                        uint16
	Address                                     wire.Text
}

func (m *LiveServerHandshake) Wire(c *wire.Codec) {
	c.U32("netVersion", &m.NetVersion)
	c.U32("unknown", &m.Unknown)
	c.Labelled(serviceNames).U32("serviceType", &m.ServiceType)
	c.As(wire.Hardware).U32("processID", &m.ProcessID)
	c.As(wire.Address).U16("port", &m.Port)
	c.Text("address", &m.Address, wire.Fixed(33), wire.Address)
}

// DisconnectNotify tells the client why it is about to be dropped.
type DisconnectNotify struct {
	Reason  uint32
	Version wire.Opt[uint32] // the version wanted, after the two reasons about versions
}

var disconnectReasons = wire.Sequence(
	"UNKNOWN_SERVER_ERROR", "WRONG_GAME_VERSION", "WRONG_SERVER_VERSION", "CONNECTION_ON_INVALID_PORT",
	"DUPLICATE_LOGIN", "SERVER_SHUTDOWN", "SERVER_MAP_LOAD_FAILURE", "INVALID_SESSION_KEY",
	"ACCOUNT_NOT_IN_PENDING_LIST", "CHARACTER_NOT_FOUND", "CHARACTER_CORRUPTED", "KICK", "SAVE_FAILURE",
	"FREE_TRIAL_EXPIRED", "PLAY_SCHEDULE_TIME_DONE",
)

func (m *DisconnectNotify) Wire(c *wire.Codec) {
	c.Enum(disconnectReasons).U32("disconnectID", &m.Reason)
	if c.More(&m.Version.Set, 32) {
		c.U32("netVersion", &m.Version.Value)
	}
}
