// Package carry finds the earlier records that a part of a Minecraft capture needs to stand alone. It is not public API
// and may change.
//
// It makes up no packet. So an entity comes with its spawn, its last teleport and each relative move since, and a column
// with its chunk and the later changes.
package carry

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
)

// longestSilence is how long a client that is still connected may go without a record, in microseconds.
const longestSilence = 30_000_000

// client is what one connection has been told, as the records that told it.
type client struct {
	memories  map[subject]*memory
	zone      uint16
	isCarried bool  // as it was at some time in this dimension
	wasPlaced bool  // by the server, and has yet to confirm that
	parts     []int // of a packet that is not yet whole
}

type carrier struct {
	part    *excerpt.Part
	clients map[int]*client
	carried map[int]bool
	joiner  packet.Joiner
	decoder packet.Decoder

	// Of the packet at hand.
	*client
	current        records
	packetType     packet.Type
	isChosen       bool
	isInLeadIn     bool
	hasChangedZone bool
}

// Into gives a part the unselected records that it needs. Each connection comes as it was at the start of a range,
// or at its first picked record. Later picks bring what they mention up to date. A clip gets no terrain.
func Into(p *excerpt.Part) error {
	c, end := &carrier{part: p, clients: map[int]*client{}, carried: map[int]bool{}}, p.To
	for x := p.Index; end < x.Len() && x.Time(end) == x.Time(p.To-1); { // the rest of a packet that has several records
		end++
	}
	err := p.Scan(0, end, func(i int, record *bundle.Record) error {
		if i == p.From && len(p.Picked) == 0 {
			c.carryThosePresent()
		}
		if p.Allows(i) {
			c.add(i, record)
		}
		return nil
	})
	if err != nil {
		return err
	}
	p.Carried, p.To = slices.DeleteFunc(slices.Sorted(maps.Keys(c.carried)), p.Has), end
	return nil
}

func (c *carrier) carryThosePresent() {
	x := c.part.Index
	for i := c.part.From; i < x.Len() && x.Time(i) <= c.part.End+longestSilence; i++ {
		if c.client = c.clients[x.Connection(i)]; c.client != nil {
			c.carryClient()
		}
	}
}

func (c *carrier) carryClient() {
	if c.isCarried {
		return
	}
	c.isCarried = true
	for s, m := range c.memories {
		if !m.isGone {
			c.carrySubject(s)
		}
	}
}

func (c *carrier) add(i int, record *bundle.Record) {
	connection := c.part.Index.Connection(i)
	if c.clients[connection] == nil {
		c.clients[connection] = &client{memories: map[subject]*memory{}}
	}
	c.client, c.current, c.isChosen = c.clients[connection], records{i}, c.part.Has(i)
	c.hasChangedZone, c.zone = record.Zone != c.zone, record.Zone
	c.isInLeadIn = len(c.part.Picked) == 0 && record.Time >= c.part.Start-excerpt.LeadIn
	if c.isChosen {
		c.carryClient()
		c.carrySubject(session)
		c.carrySubject(body)
	}
	if record.IsGap() {
		c.cumulate(session) // or moves from both sides of the loss would be added up as if none were missing
		return
	}
	data := c.whole(i, record.Data)
	if data == nil {
		return
	}
	decoded, _ := c.decoder.Decode(data)
	if decoded.Body == nil || c.decoder.Failure() != nil {
		return
	}
	if c.isChosen && len(c.part.Picked) > 0 {
		c.carryMentioned(decoded.Body)
	}
	c.packetType = decoded.Type
	c.learn(decoded.Body)
}

// whole gives a packet's data once its last record has come. If any of its records is chosen, all are carried.
func (c *carrier) whole(i int, data []byte) []byte {
	if packet.FormOf(data) != packet.Spread {
		return data
	}
	c.parts = append(c.parts, i)
	data = c.joiner.Add(data)
	if data != nil {
		c.current, c.parts = c.parts, nil
		c.isChosen = slices.ContainsFunc(c.current, c.part.Has)
	}
	if c.isChosen {
		c.carry(c.current)
	}
	return data
}

func (c *carrier) carryMentioned(layout wire.Layout) {
	wire.Edit(layout, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind.IsID() {
				c.carrySubject(entity(int32(*value)))
			}
		},
		Text:  func(wire.Kind, *wire.Text) {},
		Bytes: func(wire.Kind, *[]byte) {},
	})
}
