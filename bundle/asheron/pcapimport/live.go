package pcapimport

import (
	"net/netip"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

// Live makes records of datagrams as they cross a socket, where it is known who sent each.
type Live struct{ converter *converter }

// NewLive gives each record to write, which must not keep its bytes.
func NewLive(write func(bundle.Record)) Live {
	return Live{newConverter(nil, func(record bundle.Record) error {
		write(record)
		return nil
	})}
}

// LiveMetadata is that of a bundle of such records, all of one server. It has no counts, since it is written first.
func LiveMetadata(origin string) bundle.Metadata {
	servers := message.Servers{Version: message.ServersVersion, One: true}
	return bundle.Metadata{"game": message.Game, "origin": origin, message.ServersKey: servers}
}

// Add passes over a datagram that does not parse.
func (l Live) Add(at time.Time, client, server netip.AddrPort, sender transport.Side, data []byte) {
	c := l.converter
	if c.packet.Parse(data) != nil {
		return
	}
	d := format.Datagram{From: client, To: server, Payload: data, Size: len(data)}
	if sender == transport.Server {
		d.From, d.To = server, client
	}
	c.now = at
	c.addPacket(c.sessions.find(d, &c.packet, sender), &c.packet, sender)
}

// Close writes a gap for each message that never came whole.
func (l Live) Close() { l.converter.sessions.closeBeyond(0) }
