package packet

import (
	"net/netip"

	"brickshark/decode/wire"
)

func init() {
	register[InternalPing](RakNet, 0, wire.EitherWay)
	register[OfflinePing](RakNet, 1, wire.EitherWay)
	register[OfflinePing](RakNet, 2, wire.EitherWay) // answered only by a peer with room for a connection
	register[ConnectedPong](RakNet, 3, wire.EitherWay)
	register[SecuredConnectionResponse](RakNet, 5, wire.ToClient)
	register[SecuredConnectionConfirmation](RakNet, 6, wire.ToServer)
	register[Empty](RakNet, 8, wire.EitherWay)        // keep-alive
	register[PaddedSignal](RakNet, 9, wire.ToServer)  // open connection request
	register[PaddedSignal](RakNet, 10, wire.ToClient) // open connection reply
	register[OfflineData](RakNet, 13, wire.EitherWay) // out of band
	register[ConnectionRequestAccepted](RakNet, 14, wire.ToClient)
	register[PaddedSignal](RakNet, 15, wire.ToClient) // connection attempt failed
	register[PaddedSignal](RakNet, 16, wire.ToClient) // already connected
	register[NewIncomingConnection](RakNet, 17, wire.ToServer)
	register[PaddedSignal](RakNet, 18, wire.ToClient) // no free connections
	register[Empty](RakNet, 21, wire.ToClient)        // the public key is not the expected one
	register[PaddedSignal](RakNet, 22, wire.ToClient) // banned
	register[Empty](RakNet, 23, wire.ToClient)        // wrong password
	register[Empty](RakNet, 24, wire.EitherWay)       // a datagram failed its checks
	register[Timestamped](RakNet, 25, wire.EitherWay)
	register[OfflinePong](RakNet, 26, wire.EitherWay)
	register[OfflineData](RakNet, 27, wire.EitherWay) // advertise system
	register[DownloadProgress](RakNet, 31, wire.EitherWay)
	register[ScopeChange](RakNet, 38, wire.ToClient)
	register[DownloadStarted](RakNet, 40, wire.ToClient)
}

// InternalPing measures the round trip of a connection. Like all of RakNet's times, it is the sender's milliseconds.
type InternalPing struct {
	SendTime uint32
}

func (m *InternalPing) Wire(c *wire.Codec) { c.As(wire.Clock).U32("sendTime", &m.SendTime) }

// ConnectedPong answers an InternalPing. Some reimplementations leave out the answerer's own time.
type ConnectedPong struct {
	PingSendTime uint32
	SendTime     wire.Opt[uint32]
}

func (m *ConnectedPong) Wire(c *wire.Codec) {
	c.As(wire.Clock).U32("pingSendTime", &m.PingSendTime)
	if c.More(&m.SendTime.Set, 32) {
		c.As(wire.Clock).U32("sendTime", &m.SendTime.Value)
	}
}

// OfflinePing asks whether a peer is there, without connecting.
type OfflinePing struct {
	SendTime uint32
	Marker   []byte // a constant that tells such datagrams from those of a connection
}

func (m *OfflinePing) Wire(c *wire.Codec) {
	c.As(wire.Clock).U32("sendTime", &m.SendTime)
	c.Framing().Bytes("marker", &m.Marker, 16, wire.Plain)
}

// OfflinePong answers an OfflinePing.
type OfflinePong struct {
	PingSendTime uint32
	OfflineData
}

func (m *OfflinePong) Wire(c *wire.Codec) {
	c.As(wire.Clock).U32("pingSendTime", &m.PingSendTime)
	m.OfflineData.Wire(c)
}

// OfflineData is an application's own bytes, sent without a connection. In a datagram they follow OfflinePing's marker.
type OfflineData struct {
	Data []byte
}

func (m *OfflineData) Wire(c *wire.Codec) { c.BytesToEnd("data", &m.Data, wire.Junk) }

// PaddedSignal is a step or refusal of connecting that is only its ID. As a bare datagram it has a byte of padding.
type PaddedSignal struct {
	Padding wire.Opt[uint8]
}

func (m *PaddedSignal) Wire(c *wire.Codec) {
	if c.More(&m.Padding.Set, 8) {
		c.Framing().As(wire.Junk).U8("padding", &m.Padding.Value)
	}
}

// Sizes in the key exchange, in bytes.
const (
	rakNetCookieSize  = 20
	rakNetModulusSize = 32
)

// SecuredConnectionResponse starts the key exchange with the server's RSA key. The cookie is one half of the AES key.
type SecuredConnectionResponse struct {
	Cookie   []byte
	Exponent uint32
	Modulus  []byte
}

func (m *SecuredConnectionResponse) Wire(c *wire.Codec) {
	c.Bytes("cookie", &m.Cookie, rakNetCookieSize, wire.Secret)
	c.U32("exponent", &m.Exponent)
	c.Bytes("modulus", &m.Modulus, rakNetModulusSize, wire.Plain)
}

// SecuredConnectionConfirmation carries the other half of the AES key, under an RSA key too short to protect it.
type SecuredConnectionConfirmation struct {
	Cookie, EncryptedRandom []byte
}

func (m *SecuredConnectionConfirmation) Wire(c *wire.Codec) {
	c.Bytes("cookie", &m.Cookie, rakNetCookieSize, wire.Secret)
	c.Bytes("encryptedRandom", &m.EncryptedRandom, rakNetModulusSize, wire.Secret)
}

// SystemAddress is one end of a connection.
type SystemAddress struct {
	IP   []byte // four bytes, in the order they are written in dotted text
	Port uint16
}

func (m *SystemAddress) Wire(c *wire.Codec) {
	c.Bytes("ip", &m.IP, 4, wire.Address)
	if c.Describing() {
		ip, _ := netip.AddrFromSlice(m.IP)
		c.Last().Value = ip.String()
	}
	c.As(wire.Address).U16("port", &m.Port)
}

// ConnectionRequestAccepted lets a client in, and tells it the address that the server sees it at.
type ConnectionRequestAccepted struct {
	Peer  SystemAddress
	Index uint16 // the client's place in the server's table of connections
	Local SystemAddress
}

func (m *ConnectionRequestAccepted) Wire(c *wire.Codec) {
	c.Nested("peerAddr", &m.Peer)
	c.As(wire.Handle).U16("systemIndex", &m.Index)
	c.Nested("localAddr", &m.Local)
}

// NewIncomingConnection is the client's last step of connecting, with the server's address and its own.
type NewIncomingConnection struct {
	Peer, Local SystemAddress
}

func (m *NewIncomingConnection) Wire(c *wire.Codec) {
	c.Nested("peerAddr", &m.Peer)
	c.Nested("localAddr", &m.Local)
}

// Timestamped puts a time in front of another message, which is not decoded and so may hide a password.
type Timestamped struct {
	Time      uint32
	MessageID uint8
	Message   []byte
}

func (m *Timestamped) Wire(c *wire.Codec) {
	c.As(wire.Clock).U32("time", &m.Time)
	c.U8("messageID", &m.MessageID)
	c.BytesToEnd("message", &m.Message, wire.Secret)
}

// DownloadProgress tells the application how much of a split message has come, with a copy of its first part.
type DownloadProgress struct {
	Received, Total uint32
	FirstPart       []byte
}

func (m *DownloadProgress) Wire(c *wire.Codec) {
	c.U32("partsReceived", &m.Received)
	c.U32("partsTotal", &m.Total)
	c.Blob("firstPart", &m.FirstPart, wire.Count32, wire.Secret)
}

// ScopeChange starts or stops the updates of a replica. The application decides what follows the ID.
type ScopeChange struct {
	NetworkID uint16
	Data      []byte
}

func (m *ScopeChange) Wire(c *wire.Codec) {
	c.As(wire.Handle).U16("networkID", &m.NetworkID)
	c.BytesToEnd("data", &m.Data, wire.Junk)
}

// DownloadStarted comes before the first replicas of a connection. The application decides what follows the type.
type DownloadStarted struct {
	Type wire.Opt[uint8]
	Data []byte
}

func (m *DownloadStarted) Wire(c *wire.Codec) {
	if c.More(&m.Type.Set, 8) {
		c.U8("serializationType", &m.Type.Value)
	}
	c.BytesToEnd("data", &m.Data, wire.Junk)
}
