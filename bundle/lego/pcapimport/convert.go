package pcapimport

import (
	"bytes"
	"cmp"
	"net/netip"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/raknet"
)

// mostHeld is the bytes that one direction may have in unfinished and early messages.
const mostHeld = 64 << 20

// converter makes records of the links' datagrams, and counts them.
type converter struct {
	write   func(bundle.Record) error
	failure error // the first of write
	summary Summary

	opener   opener
	redactor scrub.Redactor
	accounts map[string]*account
	worlds   map[netip.AddrPort]hosted // by server; it lasts from pass to pass
	counters map[server]uint32
	attempts uint32
}

// server is what counts its own records.
type server struct {
	source bundle.Source
	world
}

// connection is a link of the game, during one pass.
type connection struct {
	*link
	Connection
	identity
	now     int64 // never runs backwards, which keeps the records in order
	started bool
	ways    [2]*raknet.Reassembler // by sender
}

func convert(frames format.Frames, links []*link, worlds map[netip.AddrPort]hosted, write func(bundle.Record) error) (Summary, error) {
	k := &converter{
		write: write, worlds: worlds, accounts: map[string]*account{}, counters: map[server]uint32{},
		summary: Summary{Version: summaryVersion},
	}
	var routes router
	connections := make([]*connection, len(links))
	_, _, err := eachDatagram(frames, func(now int64, d format.Datagram) error {
		number, _, sender, found := routes.find(now, d)
		if !found || number >= len(links) || !links[number].isGame {
			return nil
		}
		if connections[number] == nil {
			connections[number] = k.begin(links[number])
		}
		c := connections[number]
		c.now = max(c.now, now)
		k.addDatagram(c, sender, d)
		return k.failure
	})
	for _, c := range connections {
		if c != nil {
			k.end(c)
		}
	}
	return k.summary, cmp.Or(err, k.failure)
}

func (k *converter) begin(l *link) *connection {
	client, at := l.ends[1-l.server], l.ends[l.server]
	c := &connection{link: l, Connection: Connection{ClientPort: client.Port(), Server: at.String(), Late: !l.fromStart}}
	c.header = bundle.Record{Source: l.source, Peer: bundle.NewPeer(client.Addr().As4(), client.Port())}
	if l.hasPackets {
		c.holding = true
		if known := k.worlds[at]; c.Late && !known.changed {
			c.setWorld(known.world)
		}
	} else {
		k.attempts++
		c.Attempt, c.header.Clone, c.NeedsKey = k.attempts, k.attempts, l.cipher == nil && l.sealed > 0
	}
	return c
}

func (k *converter) end(c *connection) {
	for sender := range c.arrived {
		k.addGap(c, sender, uint32(c.arrived[sender].unfinished()))
	}
	k.release(c)
	if c.started {
		k.summary.Connections = append(k.summary.Connections, c.Connection)
	}
}

func (k *converter) addDatagram(c *connection, sender int, d format.Datagram) {
	k.summary.Datagrams++
	if _, isBare := bareID(d.Payload); isBare {
		if !c.hasPackets {
			k.add(c, sender, bundle.Record{Data: bytes.Clone(d.Payload)})
		}
		return
	}
	switch came := k.opener.open(c.link, d); {
	case came == sealed && c.NeedsKey:
		k.add(c, sender, bundle.Record{Data: packet.EncryptedOfSize(d.Size)})
	case came == sealed || came == malformed:
		k.summary.Malformed++
	default:
		for _, f := range k.opener.Frames {
			k.addFrame(c, sender, f)
		}
	}
}

func (k *converter) addFrame(c *connection, sender int, f raknet.Frame) {
	way := c.ways[sender]
	if way == nil {
		way = &raknet.Reassembler{Limit: mostHeld}
		way.StartAt(f.Number)
		c.ways[sender] = way
	}
	messages, err := way.Add(nil, f)
	if err != nil {
		k.summary.Malformed++
	}
	for {
		for _, m := range messages {
			k.addMessage(c, sender, m)
		}
		expected := way.Expected(f.Channel)
		next, found := c.arrived[sender].next(f.Channel, expected)
		if !found || next == expected || !way.Holds(f.Channel, next) {
			return
		}
		if c.fromStart || expected > 0 {
			k.addGap(c, sender, next-expected)
		}
		messages = way.SkipTo(nil, f.Channel, next)
	}
}

func (k *converter) addGap(c *connection, sender int, lost uint32) {
	if lost > 0 && c.hasPackets {
		k.summary.LostMessages += int(lost)
		k.add(c, sender, bundle.Record{Flags: bundle.Gap, Bits: lost})
	}
}

func (k *converter) addMessage(c *connection, sender int, m raknet.Message) {
	id, record := m.Data[0], bundle.Record{Data: m.Data, Bits: uint32(m.Bits)}
	if id == raknet.IDGoodbye && c.ClosedBy == "" {
		c.ClosedBy, c.ClosedAt = "client", c.now
		if sender == c.server {
			c.ClosedBy = "server"
		}
	}
	switch {
	case c.hasPackets && id >= raknet.IDFirstApplication:
		k.add(c, sender, record)
	case !c.hasPackets && (isSetup(id) || id == raknet.IDGoodbye):
		if id == raknet.IDKeyOffer || id == raknet.IDKeyAnswer {
			clear(record.Data[1:])
		}
		k.add(c, sender, record)
	}
}

// add holds a connection's records back until their header is known.
func (k *converter) add(c *connection, sender int, record bundle.Record) {
	record.Time, record.Source = c.now, c.source
	if sender == c.server {
		record.Direction = bundle.Sent
	}
	if c.Attempt != 0 {
		c.reach(&record)
	}
	settled := k.follow(c, &record)
	if !k.redactor.Redact(&record) {
		k.summary.Withheld++
		return
	}
	if !c.started && !record.IsGap() {
		c.started, c.Start = true, record.Time
	}
	const largestHold, recordCost = 256 << 10, 64
	c.held, c.heldBytes = append(c.held, record), c.heldBytes+len(record.Data)+recordCost
	if !c.holding || settled || c.heldBytes > largestHold {
		k.release(c)
	}
}

func (k *converter) release(c *connection) {
	for _, record := range c.held {
		h := &c.header
		record.Peer, record.Account, record.Character = h.Peer, h.Account, h.Character
		record.Zone, record.Instance, record.Clone = h.Zone, h.Instance, h.Clone
		by := server{c.source, world{h.Zone, h.Instance, h.Clone}}
		k.counters[by]++
		record.Seq = k.counters[by]
		if k.failure == nil {
			k.failure = k.write(record)
		}
	}
	clear(c.held)
	c.held, c.heldBytes, c.holding = c.held[:0], 0, false
}
