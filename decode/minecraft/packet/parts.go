package packet

import (
	"hash/crc32"
	"slices"

	"brickshark/decode/wire"
)

// Part is the body of a record that holds a piece of its packet. A Joiner puts the pieces together.
type Part struct {
	Index    uint8 // from 0
	Count    uint8
	Checksum uint32 // CRC-32 of the data of all parts, which also tells whose part this is
	Data     []byte // can hold any kind of field, which no editor sees until the parts are joined
}

func (p *Part) Wire(c *wire.Codec) {
	c.U8("part", &p.Index)
	c.U8("parts", &p.Count)
	c.Framing().U32("checksum", &p.Checksum)
	if c.Reading() && (p.Index >= p.Count || p.Count > maxParts) {
		c.Fail("parts", "no packet has such a part")
	}
	bulkBytes(c, "data", &p.Data, sizeToEnd(c, p.Data), wire.Document)
}

// maxUnfinished is how many packets a Joiner collects at once. Their parts mix only where captures are merged.
const maxUnfinished = 8

// Joiner puts together the packets that are spread over several records. One serves any number of connections. The zero
// value is ready.
type Joiner struct {
	unfinished []*joining
}

type joining struct {
	header []byte
	next   Part // with the data so far
}

// Add takes the data of each record in order, and gives data that holds a whole packet, for Decode or Load. That is data
// itself unless it is a part. Of a packet's parts, the last gives the packet and the others give nil, as all do if one is
// missing or damaged.
func (j *Joiner) Add(data []byte) []byte {
	_, form, bodyAt := readHeader(data)
	if form != Spread {
		return data
	}
	var c wire.Codec
	var part Part
	c.Read(data[bodyAt:])
	part.Wire(&c)
	if !c.OK() {
		return nil
	}
	if part.Index == 0 {
		j.begin(data[:bodyAt], part)
	}
	at := slices.IndexFunc(j.unfinished, func(u *joining) bool {
		return u.next.Checksum == part.Checksum && u.next.Index == part.Index && u.next.Count == part.Count
	})
	if at < 0 {
		return nil
	}
	packet := j.unfinished[at]
	packet.next.Data = append(packet.next.Data, part.Data...)
	packet.next.Index++
	if packet.next.Index < part.Count {
		return nil
	}
	j.unfinished = slices.Delete(j.unfinished, at, at+1)
	if crc32.ChecksumIEEE(packet.next.Data) != part.Checksum {
		return nil
	}
	return append(packet.header, packet.next.Data...)
}

func (j *Joiner) begin(header []byte, first Part) {
	if len(j.unfinished) == maxUnfinished {
		j.unfinished = slices.Delete(j.unfinished, 0, 1)
	}
	header, first.Data = slices.Clone(header), nil
	header[0] = header[0]&(1<<formShift-1) | byte(Deflated)<<formShift
	j.unfinished = append(j.unfinished, &joining{header: header, next: first})
}
