package clip

import (
	"encoding/json"
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/sceneclip"
)

// preamble is all of a packet clip's metadata.
type preamble struct {
	Note    note            `json:"n"`
	Game    string          `json:"a,omitempty"`
	Origin  string          `json:"o,omitempty"`
	Dialect json.RawMessage `json:"d,omitempty"`
	Rows    json.RawMessage `json:"g,omitempty"`
	Servers json.RawMessage `json:"s,omitempty"`
	Terrain int             `json:"t,omitempty"` // the size of the packed terrain, which follows
}

// The metadata that a preamble has room for, beside the game's key. What is in them is the game's own affair.
const (
	originKey  = "origin"
	dialectKey = "bricksharkDialect"
	rowsKey    = "bricksharkGameData"
	serversKey = "bricksharkServers"
)

const maxPreamble = 1 << 20

// lane is the part of a header that one direction of a connection repeats.
type lane struct {
	source         bundle.Source
	direction      bundle.Direction
	flags          bundle.Flags
	account, clone uint32
	character      int64
	zone, instance uint16
}

// series is packets of one lane, kind, subject and size, which differ in few bytes.
type series struct {
	lane, size int
	bits       uint32
	id         game.ID
	subject    uint64
}

// A series with this many packets is stored a byte position at a time, as differences from the packet before.
const transposedFrom = 4

// packPackets gives a body, and the source's number for each of its records.
func packPackets(selection *excerpt.Selection, progress func(float64) error) ([]byte, []int, error) {
	if selection.Count > MaxRecords {
		return nil, nil, ErrTooLarge
	}
	head, records, err := anonymous(selection, progress)
	if err != nil {
		return nil, nil, err
	}
	g := selection.Index.Game()
	var terrain []byte
	if mason, is := g.(Mason); is {
		terrain, err = terrainAround(selection, records, mason)
		if err != nil {
			return nil, nil, err
		}
	}
	head.Terrain = len(terrain)
	text, err := json.Marshal(head)
	if err != nil {
		return nil, nil, err
	}
	var sources []int
	var lanes, sizes, order, times []byte
	var members [][][]byte
	laneNumbers, seriesNumbers := map[lane]int{}, map[series]int{}
	var last int64
	for _, r := range records {
		sources = append(sources, int(r.Seq))
		l := lane{r.Source, r.Direction, r.Flags, r.Account, r.Clone, r.Character, r.Zone, r.Instance}
		if _, known := laneNumbers[l]; !known {
			laneNumbers[l] = len(laneNumbers)
			lanes = appendUnsigned(lanes, uint64(l.source), uint64(l.direction), uint64(l.flags), uint64(l.account),
				uint64(l.character), uint64(l.zone), uint64(l.instance), uint64(l.clone))
		}
		s := series{lane: laneNumbers[l], size: len(r.Data), bits: r.Bits, id: g.Identify(r.Data)}
		if !r.IsGap() && r.Flags&bundle.Cut == 0 {
			s.bits = uint32(r.DataBits())
		}
		if grouper, is := g.(Grouper); is {
			s.subject = grouper.SubjectOf(r.Data)
		}
		if _, known := seriesNumbers[s]; !known {
			seriesNumbers[s], members = len(members), append(members, nil)
			// Modulo 2^32, this is 0 to 7 for all but gaps and cut packets.
			sizes = appendUnsigned(sizes, uint64(s.lane), uint64(s.size), uint64(8*uint32(s.size)-s.bits))
			order = appendUnsigned(order, 0)
		} else {
			order = appendUnsigned(order, uint64(seriesNumbers[s]+1))
		}
		members[seriesNumbers[s]] = append(members[seriesNumbers[s]], r.Data)
		time := (r.Time - records[0].Time + 500) / 1000
		times, last = appendUnsigned(times, uint64(time-last)), time
	}
	body := appendUnsigned(append(appendText(nil, string(text)), terrain...), uint64(len(laneNumbers)), uint64(len(members)), uint64(len(records)))
	body = slices.Concat(body, lanes, sizes, order, times)
	for _, packets := range members {
		if len(packets) < transposedFrom {
			body = append(body, slices.Concat(packets...)...)
			continue
		}
		for position := range packets[0] {
			var before byte
			for _, data := range packets {
				body, before = append(body, data[position]-before), data[position]
			}
		}
	}
	return body, sources, nil
}

func unpackPackets(body []byte) ([]byte, error) {
	c := &cursor{rest: body}
	var head preamble
	if err := json.Unmarshal([]byte(c.text("metadata", maxPreamble)), &head); err != nil || head.Terrain < 0 {
		c.fail(damaged("its metadata does not read"))
		return nil, c.err
	}
	terrain := c.bytes(head.Terrain)
	lanes := make([]bundle.Record, c.count("connections", MaxRecords))
	headers := make([]bundle.Record, c.count("kinds of packet", MaxRecords))
	records := make([]bundle.Record, c.count("packets", MaxRecords))
	if len(lanes) == 0 || len(headers) == 0 || len(records) == 0 {
		c.fail(damaged("it holds no packet"))
		return nil, c.err
	}
	for i := range lanes {
		field := func(limit uint64) uint64 { return c.unsigned("header", limit) }
		lanes[i] = bundle.Record{
			Source: bundle.Source(field(math.MaxUint8)), Direction: bundle.Direction(field(math.MaxUint8)),
			Flags: bundle.Flags(field(math.MaxUint8)), Account: uint32(field(math.MaxUint32)), Character: int64(field(math.MaxUint64)),
			Zone: uint16(field(math.MaxUint16)), Instance: uint16(field(math.MaxUint16)), Clone: uint32(field(math.MaxUint32)),
		}
	}
	sizes, members := make([]int, len(headers)), make([][]*bundle.Record, len(headers))
	for i := range headers {
		headers[i] = lanes[c.unsigned("connection", uint64(len(lanes)-1))]
		sizes[i] = int(c.unsigned("size of packet", bundle.MaxPacketSize))
		headers[i].Bits = 8*uint32(sizes[i]) - uint32(c.unsigned("size of packet", math.MaxUint32))
	}
	begun := 0
	for i := range records {
		number := int(c.unsigned("kind of packet", uint64(begun))) - 1
		if number < 0 {
			number, begun = begun, begun+1
		}
		if number >= len(headers) {
			c.fail(damaged("it has an impossible kind of packet"))
			return nil, c.err
		}
		records[i], members[number] = headers[number], append(members[number], &records[i])
	}
	var time uint64
	for i := range records {
		time += c.unsigned("time", longestClip-time)
		records[i].Time = epoch + 1000*int64(time)
	}
	for number, packets := range members {
		size := sizes[number]
		stored := c.bytes(size * len(packets))
		if c.err != nil {
			return nil, c.err
		}
		if len(packets) >= transposedFrom {
			stored = untranspose(stored, len(packets))
		}
		for i, record := range packets {
			record.Data = stored[i*size:][:size]
		}
	}
	if err := c.end(); err != nil {
		return nil, err
	}
	metadata := newMetadata(head.Note)
	if head.Game != "" {
		metadata[game.MetadataKey] = head.Game
	}
	if head.Origin != "" {
		metadata[originKey] = head.Origin
	}
	if head.Dialect != nil {
		metadata[dialectKey] = head.Dialect
	}
	if head.Rows != nil {
		metadata[rowsKey] = head.Rows
	}
	if head.Servers != nil {
		metadata[serversKey] = head.Servers
	}
	if head.Terrain > 0 {
		if _, err := sceneclip.UnpackTerrain(terrain); err != nil {
			return nil, refusal(err)
		}
		metadata[sceneclip.TerrainKey] = terrain
	}
	return write(metadata, records)
}

func untranspose(stored []byte, count int) []byte {
	data, size := make([]byte, len(stored)), len(stored)/count
	for position := range size {
		var value byte
		for i, difference := range stored[position*count:][:count] {
			value += difference
			data[i*size+position] = value
		}
	}
	return data
}
