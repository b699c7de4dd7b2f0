package minecraft

import (
	"bytes"
	"fmt"
	"net/netip"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/recorder/minecraft/entrystate"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// connection reads the copy of one client's bytes, in a goroutine of its own, and offers the records to the captures.
type connection struct {
	proxy   *Proxy
	backlog *backlog
	tap     *recorder.Tap
	session *session.Connection
	account uint32

	name   string        // the player's
	header bundle.Record // as of the last packet
	entry  entrystate.State

	decoder packet.Decoder
	joiner  packet.Joiner
	parts   []*bundle.Record // of a packet that takes several records
}

func newConnection(p *Proxy, client netip.AddrPort) *connection {
	c := &connection{proxy: p, backlog: newBacklog(p.Now), account: p.accepted.Add(1)}
	// A labeller is for one goroutine, so each connection has its own, and the proxy does the numbering.
	c.session = session.NewLabeller(c.take).Open(client, p.Upstream)
	c.header = c.session.Header()
	c.header.Account = c.account
	c.tap = p.Tap(c)
	return c
}

// read returns once the backlog is closed, or no more can be made of it.
func (c *connection) read() {
	defer c.tap.Close()
	heard := false
	c.backlog.drain(func(p piece) bool {
		switch {
		case len(p.data) > 0:
			heard = true
			c.session.Add(p.direction, p.data, time.UnixMicro(p.time))
		case p.lost > 0:
			c.noteGap(p)
		default:
			now := c.header
			now.Time, now.Seq = p.time, c.proxy.NextSeq()
			c.tap.Offer(c.owner(), &now)
		}
		return c.session.Err() == nil || p.direction != wire.ToServer // the client answers before it encrypts
	})
	c.session.Close()
	if err := c.session.Err(); err != nil && heard {
		c.proxy.Warn("a connection is passed on, but not recorded", "client", c.header.Peer, "reason", err)
	}
}

// owner has the one name for both, as a player has no account on a server in offline mode.
func (c *connection) owner() recorder.Owner {
	return recorder.Owner{Account: c.name, Character: c.name}
}

func (c *connection) noteGap(p piece) {
	c.proxy.Warn("packets came faster than they could be read, and are passed on but not recorded", "client", c.header.Peer, "packets", p.lost)
	gap := c.header
	gap.Time, gap.Flags, gap.Bits, gap.Direction = p.time, bundle.Gap, p.lost, directionOf(p.direction)
	c.take(gap)
}

func directionOf(direction wire.Direction) bundle.Direction {
	if direction == wire.ToClient {
		return bundle.Sent
	}
	return bundle.Received
}

// take is given each record once its secrets are gone.
func (c *connection) take(record bundle.Record) {
	record.Account, record.Seq = c.account, c.proxy.NextSeq()
	if record.IsGap() {
		c.tap.Offer(c.owner(), &record)
		c.entry.NoteGap()
		return
	}
	c.parts = append(c.parts, &record)
	whole := c.joiner.Add(record.Data)
	if whole == nil {
		record.Data = bytes.Clone(record.Data)
		return
	}
	p, status := c.decoder.Decode(whole)
	if p.State == packet.Login && status == wire.Exact {
		c.followLogin(p.Body)
	}
	c.tap.Offer(c.owner(), c.parts...)
	clear(c.parts)
	c.parts, c.header.Character, c.header.Zone = c.parts[:0], record.Character, record.Zone
	if status == wire.Exact {
		c.entry.Note(p, whole)
	} else if status == wire.Partial && p.Direction == wire.ToClient {
		c.entry.NoteGap()
	}
}

func (c *connection) followLogin(body wire.Layout) {
	switch body := body.(type) {
	case *packet.LoginStart:
		c.name = body.Username.Value
	case *packet.LoginSuccess:
		c.name = body.Username.Value
		c.proxy.Log.Info("a login was accepted", "client", c.header.Peer, "player", c.name)
		c.proxy.NoteNearMiss(c.owner())
	case *packet.LoginDisconnect:
		const format = "%.200s" // the name is a stranger's
		c.proxy.Warn("a login was refused", "client", c.header.Peer, "reason", fmt.Sprintf(format, chat.Plain(body.Reason.Value)), "player", fmt.Sprintf(format, c.name))
	}
}

// CatchUp implements recorder.Connection. The capture starts once the packets that came before now are read.
func (c *connection) CatchUp() { c.backlog.markMoment() }

// EntryState implements recorder.Connection. The header is not that of next, which may lead to another dimension.
func (c *connection) EntryState(next *bundle.Record, add func(*bundle.Record)) {
	header := c.header
	header.Time, header.Seq, header.Mask = next.Time, next.Seq, next.Mask
	for _, data := range c.entry.Records() {
		record, packetType := header, packet.Identify(data)
		record.Data, record.Direction = data, directionOf(packetType.Direction)
		if packetType.State != packet.Play {
			record.Character, record.Zone = 0, 0
		}
		add(&record)
	}
	if c.entry.IsIncomplete() {
		header.Flags, header.Direction = bundle.Gap, bundle.Sent
		add(&header)
	}
}
