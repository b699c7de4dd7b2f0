package pairing

import (
	"hash/maphash"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// recentClues spares describing an answer once for each player who is sent it.
type recentClues [1024]struct {
	fingerprint uint64
	clues       []value
}

// clues lists the values of an answer that the mapping may learn from. They are valid until the next call.
func (c *comparison) clues(side diff.Side, connection, i int, record *bundle.Record) []value {
	if c.listsAllFacts || packet.Identify(record.Data) == packet.IDCreateCharacter {
		return c.describeClues(side, i, record)
	}
	r := &c.runs[side]
	layout, status := r.x.Decode(i, record)
	if status != wire.Exact {
		return c.describeClues(side, i, record)
	}
	found := survey{mayTeach: true}
	if record.Data[0] != byte(replica.Construction) {
		found = c.glance(side, connection, i, record, layout)
	}
	if !found.mayTeach {
		return nil
	}
	fingerprint := r.fingerprintAsSent(i, record, layout)
	recent := &c.recent[fingerprint%uint64(len(c.recent))]
	if recent.fingerprint != fingerprint {
		if found.hadModel {
			record = rewritten(record, layout)
		}
		recent.fingerprint, recent.clues = fingerprint, slices.Clone(c.describeClues(side, i, record))
	}
	return recent.clues
}

func (c *comparison) describeClues(side diff.Side, i int, record *bundle.Record) []value {
	root := c.runs[side].x.Describe(i, record).Root
	defer root.Release()
	return c.mapping.cluesIn(record.Data, root)
}

// fingerprintAsSent is of an answer with its own IDs. An update's bytes do not say which object it is of.
func (r *run) fingerprintAsSent(i int, record *bundle.Record, layout wire.Layout) uint64 {
	fingerprint := maphash.Bytes(seed, record.Data)
	if p, isReplica := layout.(*replica.Packet); isReplica {
		object, _ := r.x.About(i)
		return fingerprintWith(fingerprint, [2]uint64{r.fingerprintOfObject(i, p), uint64(object)})
	}
	return fingerprint
}

// rewritten is a copy of the record that holds the layout, or the record itself if that cannot be written.
func rewritten(record *bundle.Record, layout wire.Layout) *bundle.Record {
	data, bits, err := wire.Encode(layout)
	if err != nil {
		return record
	}
	changed := *record
	changed.Data, changed.Bits = data, uint32(bits)
	return &changed
}
