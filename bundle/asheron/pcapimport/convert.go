package pcapimport

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net/netip"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

// converter makes records of frames, and counts them.
type converter struct {
	flows    *flows
	sessions sessions
	write    func(bundle.Record) error
	failure  error // the first of write
	summary  Summary
	obstacle error // why a frame could not have been read, whatever it held
	now      time.Time
	records  uint32

	packet transport.Packet
	result transport.Result
}

func newConverter(known *flows, write func(bundle.Record) error) *converter {
	c := &converter{flows: known, write: write, summary: Summary{Version: summaryVersion}, now: time.Unix(0, 0)}
	c.sessions = sessions{byRoute: map[route]*session{}, byClient: map[netip.AddrPort][]*session{}, onClose: func(s *session) {
		c.writeGaps(s, transport.Client, s.Flush(transport.Client))
		c.writeGaps(s, transport.Server, s.Flush(transport.Server))
		c.summary.addTroubles(s)
		c.summary.servers.add(s)
	}}
	return c
}

// convert is one pass over the capture.
func convert(frames format.Frames, progress func(float64) error, known *flows, write func(bundle.Record) error) (Summary, error) {
	c := newConverter(known, write)
	cutShort, err := frames(progress, func(f *format.Frame) error {
		c.addFrame(f)
		return c.failure
	})
	c.summary.CutShort = cutShort
	c.sessions.closeBeyond(0)
	if cutShort && c.summary.OtherTraffic == 0 {
		c.obstacle = fmt.Errorf("%w: it is cut short or damaged in its first packet", format.ErrNotPcap)
	}
	if c.summary.Packets > 0 {
		c.obstacle = nil
	}
	return c.summary, cmp.Or(err, c.failure, c.obstacle)
}

func (c *converter) addFrame(f *format.Frame) {
	if !f.Time.IsZero() {
		c.now = f.Time
	}
	c.obstacle = f.Obstacle
	if !f.IsUDP {
		c.summary.OtherTraffic++
		return
	}
	d, p := f.Datagram, &c.packet
	if p.Parse(d.Payload) != nil {
		p = nil
	}
	switch sender, isGame := c.flows.sender(d, p); {
	case !isGame:
		c.summary.OtherTraffic++
	case p == nil:
		c.summary.Malformed++
		if d.Size > len(d.Payload) {
			c.summary.Snapped, c.summary.SnapLength = c.summary.Snapped+1, max(c.summary.SnapLength, f.SnapLength)
		}
		c.measure(d, sender)
	default:
		c.addPacket(c.sessions.find(d, p, sender), p, sender)
		c.measure(d, sender)
	}
}

func (c *converter) addPacket(s *session, p *transport.Packet, sender transport.Side) {
	s.Add(&c.result, p, sender, c.now)
	s.heard[sender] = true
	c.summary.count(p, sender, &c.result)
	c.writeGaps(s, sender, c.result.Losses)
	if sender == transport.Client && !c.result.Repeat && c.result.Verdict != transport.Bad {
		c.tellOtherServers(s, p)
	}
	for _, control := range c.result.Controls {
		c.writeRecord(s, sender, c.now, bundle.Record{Mask: uint8(c.result.Verdict), Data: controlData(control, p.Flags)})
	}
	for _, m := range c.result.Messages {
		if opcode(m.Data) == 0 {
			c.summary.Malformed++
			continue
		}
		c.summary.Messages++
		c.writeRecord(s, sender, c.now, bundle.Record{Mask: uint8(m.Verdict), Data: message.WithoutPassword(m.Data)})
	}
}

func (c *converter) tellOtherServers(s *session, p *transport.Packet) {
	for _, other := range c.sessions.byClient[s.client] {
		if other != s {
			c.writeGaps(other, transport.Client, other.SentElsewhere(p, c.now))
		}
	}
}

func controlData(control transport.Control, all transport.Flags) []byte {
	data := append(binary.LittleEndian.AppendUint32(make([]byte, 4), uint32(control.Flag)), control.Data...)
	transport.Redact(control.Flag, all, data[8:])
	return data
}

func (c *converter) writeGaps(s *session, sender transport.Side, losses []transport.Loss) {
	for _, loss := range losses {
		c.summary.LostMessages += loss.Messages
		// On the timeline it comes before the message that showed the loss.
		c.writeRecord(s, sender, loss.Time.Add(-time.Microsecond), bundle.Record{Flags: bundle.Gap, Bits: uint32(loss.Messages)})
	}
}

func (c *converter) writeRecord(s *session, sender transport.Side, at time.Time, record bundle.Record) {
	record.Time, record.Seq, record.Source = at.UnixMicro(), c.records, bundle.SourceWorld
	record.Account, record.Zone, record.Instance = s.number, message.Dereth, uint16(s.number)
	record.Clone = s.number >> 16
	if sender == transport.Server {
		record.Direction = bundle.Sent
	}
	if address := s.client.Addr(); address.Is4() {
		record.Peer = bundle.NewPeer(address.As4(), s.client.Port())
	}
	c.records++
	if c.failure == nil {
		c.failure = c.write(record)
	}
}
