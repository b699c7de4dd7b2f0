// Package session turns the packets of Minecraft connections into a bundle's records, for the importers, the recorder
// and the demo alike. It is not public API and may change.
//
// A record's Data is as packet.Store gives it. Its header has:
//   - Source: SourceWorld. Received is to the server.
//   - Account: the connection's number, from 1. Peer is its client, unless that has an IPv6 address.
//   - Instance: the server's number, from 1.
//   - Character: the player's entity ID, and Zone: the dimension. Both are 0 until the server has told them.
//
// A gap has the header of its connection and direction. Its Bits are 0, since TCP does not count packets.
package session

import (
	"net/netip"
	"time"

	"brickshark/bundle"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// The values of a record's Zone.
const (
	Overworld = 1
	Nether    = 2
	End       = 3
)

// ZoneOf is the Zone of a dimension. Those that mods add count as the overworld.
func ZoneOf(dimension int) uint16 {
	switch dimension {
	case -1:
		return Nether
	case 1:
		return End
	}
	return Overworld
}

// DimensionOf is the reverse of ZoneOf.
func DimensionOf(zone uint16) int32 { return map[uint16]int32{Nether: -1, End: 1}[zone] }

// Labeller numbers the connections, servers and records of one capture. It and its connections are for one goroutine
// at a time.
type Labeller struct {
	write       func(bundle.Record)
	servers     map[netip.AddrPort]uint16
	connections uint32
	records     uint32
	decoder     packet.Decoder
}

// NewLabeller gives each record to write, which may not keep its Data.
func NewLabeller(write func(bundle.Record)) *Labeller {
	return &Labeller{write: write, servers: map[netip.AddrPort]uint16{}}
}

// Connection takes either a connection's bytes, with Add and Lose, or its packets, with Packet and Gap.
type Connection struct {
	labeller  *Labeller
	stream    *stream.Connection
	header    bundle.Record
	hasAnswer bool
	secrets   secrets
}

// Open starts a connection. An address that is not known may be zero.
func (l *Labeller) Open(client, server netip.AddrPort) *Connection {
	if l.servers[server] == 0 {
		l.servers[server] = uint16(len(l.servers) + 1)
	}
	l.connections++
	c := &Connection{labeller: l, header: bundle.Record{Source: bundle.SourceWorld, Account: l.connections, Instance: l.servers[server]}}
	if address := client.Addr().Unmap(); address.Is4() {
		c.header.Peer = bundle.NewPeer(address.As4(), client.Port())
	}
	c.stream = stream.New(c)
	return c
}

// Join is Open for a connection whose start is missing. It is taken to be in the overworld until a packet says otherwise.
func (l *Labeller) Join(client, server netip.AddrPort) *Connection {
	c := l.Open(client, server)
	c.stream, c.header.Zone = stream.Join(c), Overworld
	return c
}

// Enter labels the records to come, where no login packet will.
func (c *Connection) Enter(entity int32, zone uint16) {
	c.header.Character, c.header.Zone = int64(entity), zone
}

// Header is what the connection's next record will have, but for its time, number, direction and data.
func (c *Connection) Header() bundle.Record { return c.header }

// Add takes the next bytes of one direction.
func (c *Connection) Add(direction wire.Direction, data []byte, at time.Time) {
	c.stream.Add(direction, data, at.UnixMicro())
}

// Lose tells of bytes that are missing before the next ones.
func (c *Connection) Lose(direction wire.Direction, bytes int, at time.Time) {
	c.stream.Lose(direction, bytes, at.UnixMicro())
}

// Close follows the last bytes.
func (c *Connection) Close() { c.stream.Close() }

// Err says in one sentence why the rest of the bytes cannot be read.
func (c *Connection) Err() error { return c.stream.Err() }

// Packet writes a packet's records, without its secrets. Its Time is in Unix microseconds. One above the protocol's limit is a gap.
func (c *Connection) Packet(p stream.Packet) {
	payload, isSafe := c.secrets.remove(&c.labeller.decoder, p)
	records, err := packet.Store(p.State, p.Direction, payload)
	if err != nil || !isSafe {
		c.Gap(p.Direction, p.Time)
		return
	}
	c.hasAnswer = c.hasAnswer || p.Direction == wire.ToClient
	if p.State == packet.Play && !c.hasAnswer && c.header.Zone == 0 {
		c.header.Zone = Overworld // the capture has only the client's side
	}
	if p.State == packet.Play && p.Direction == wire.ToClient {
		c.follow(p.Data)
	}
	for _, data := range records {
		c.write(p.Direction, bundle.Record{Time: p.Time, Data: data})
	}
}

// Layout is Packet for a pointer to one of package packet's structs.
func (c *Connection) Layout(body wire.Layout, time int64) error {
	payload, err := packet.Marshal(body)
	if err != nil {
		return err
	}
	packetType, _ := packet.TypeOf(body)
	c.Packet(stream.Packet{State: packetType.State, Direction: packetType.Direction, Time: time, Data: payload})
	return nil
}

// follow labels a login or a respawn packet with the world that it leads into.
func (c *Connection) follow(payload []byte) {
	const login, respawn = 0x01, 0x07
	if len(payload) == 0 || payload[0] != login && payload[0] != respawn {
		return
	}
	decoded, _ := c.labeller.decoder.DecodePayload(packet.Play, wire.ToClient, payload)
	if c.labeller.decoder.Failure() != nil {
		return
	}
	switch p := decoded.Body.(type) {
	case *packet.PlayLogin:
		c.Enter(p.EntityID, ZoneOf(int(p.Dimension)))
	case *packet.Respawn:
		c.header.Zone = ZoneOf(int(p.Dimension))
	}
}

// Gap writes a record for one or more lost packets.
func (c *Connection) Gap(direction wire.Direction, time int64) {
	if c.header.Zone == 0 && direction == wire.ToClient && c.stream.State() == packet.Play {
		c.header.Zone = Overworld // the login packet may be among them
	}
	c.write(direction, bundle.Record{Time: time, Flags: bundle.Gap})
}

func (c *Connection) write(direction wire.Direction, content bundle.Record) {
	record := c.header
	record.Time, record.Flags, record.Data, record.Seq = content.Time, content.Flags, content.Data, c.labeller.records
	if direction == wire.ToClient {
		record.Direction = bundle.Sent
	}
	c.labeller.records++
	c.labeller.write(record)
}
