package pairing

import (
	"hash/maphash"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/reading"
)

// Listing an answer's facts costs many times as much as decoding it, and most answers are the same on both sides. So each
// first gets a fingerprint. Equal fingerprints mean equal facts, and unequal ones mean nothing.

// likeness is what sorting an answer into its stream needs.
type likeness struct {
	fingerprint uint64
	object      identity
	lot         string // of a construction, or ""
}

func (c *comparison) likeness(side diff.Side, connection, i int, record *bundle.Record) (l likeness) {
	r := &c.runs[side]
	if !c.listsAllFacts && !c.isUnread(side, i, record) {
		l.fingerprint = r.plain[i]
		if l.fingerprint == 0 {
			l.fingerprint = c.translator.fingerprint(side, connection, i, record)
		}
	}
	if l.fingerprint == 0 {
		return c.likenessOfFacts(side, connection, i, record)
	}
	if object, known := r.objectOf(i, record); known {
		l.object = c.identify(side, connection, object)
	}
	if record.Data[0] == byte(replica.Construction) {
		l.lot = strconv.Itoa(int(r.lotOf(i)))
	}
	return l
}

// objectOf is what an answer is addressed to, constructs, updates or destroys.
func (r *run) objectOf(i int, record *bundle.Record) (object int64, known bool) {
	if replica.Is(record.Data) {
		return r.x.About(i)
	}
	if _, isMessage := packet.Identify(record.Data).Message(); isMessage {
		return packet.Addressee(record.Data), true
	}
	return 0, false
}

func (r *run) lotOf(i int) int32 {
	number, _ := r.x.Subject(i)
	return reading.Of(r.x).LOTOf(number)
}

// fingerprintOfObject has what the bytes of a replica packet do not say.
func (r *run) fingerprintOfObject(i int, p *replica.Packet) uint64 {
	return fingerprintWith(uint64(p.Layout), r.lotOf(i))
}

func (c *comparison) likenessOfFacts(side diff.Side, connection, i int, record *bundle.Record) (l likeness) {
	facts := c.facts(side, connection, i, record)
	_, isMessage := packet.Identify(record.Data).Message()
	if len(facts) > 0 && (isMessage || replica.Is(record.Data) && facts[0].Path == "objectID") {
		text, _ := facts[0].Data.(string)
		id, _ := strconv.ParseInt(text, 10, 64)
		l.object = c.identify(side, connection, id)
	}
	for i := range facts {
		f := &facts[i]
		if f.Path == "lot" && record.Data[0] == byte(replica.Construction) {
			l.lot = f.Canonical
		}
		l.fingerprint = fingerprintWith(l.fingerprint, [3]string{f.Path, f.Key, f.Canonical})
		l.fingerprint = fingerprintWith(l.fingerprint, f.IsDefault)
	}
	return l
}

// fingerprintWith extends a fingerprint. Unlike a digest, it depends on the order.
func fingerprintWith[T comparable](fingerprint uint64, next T) uint64 {
	return maphash.Comparable(seed, [2]uint64{fingerprint, maphash.Comparable(seed, next)})
}

// translator writes answers again with the replay's IDs.
type translator struct {
	*comparison
	editor   wire.Editor
	rewriter wire.Rewriter

	side       diff.Side
	connection int
	pairedIDs  uint64 // a fingerprint of which have partners
	failed     bool
}

func newTranslator(c *comparison) *translator {
	t := &translator{comparison: c}
	t.editor = wire.Editor{Integer: t.integer, Text: t.text, Bytes: t.bytes}
	return t
}

// fingerprint is 0 if the answer does not read exactly, or has text that does not compare as it stands.
func (t *translator) fingerprint(side diff.Side, connection, i int, record *bundle.Record) (fingerprint uint64) {
	r := &t.runs[side]
	layout, status := r.x.Decode(i, record)
	if status != wire.Exact {
		return 0
	}
	if p, isReplica := layout.(*replica.Packet); isReplica {
		fingerprint = r.fingerprintOfObject(i, p)
	}
	t.side, t.connection, t.pairedIDs, t.failed = side, connection, 0, false
	t.rewriter.Edit(layout, &t.editor)
	if t.failed {
		return 0
	}
	data, _, err := t.rewriter.Encode(layout)
	if err != nil {
		return 0
	}
	return fingerprintWith(fingerprint, [2]uint64{t.pairedIDs, maphash.Bytes(seed, data)})
}

func (t *translator) integer(kind wire.Kind, value *uint64) {
	switch {
	case kind.IsID() && int64(*value) > 0:
		partner, paired := t.mapping.Partner(t.side, t.connection, int64(*value))
		t.pairedIDs = fingerprintWith(t.pairedIDs, paired)
		if t.side == recorded {
			*value = uint64(partner)
		}
	case kind == wire.Handle || kind == wire.Clock:
		*value = min(*value, 1) // a layout may depend on whether it is 0
	}
}

func (t *translator) text(kind wire.Kind, text *wire.Text) {
	isMasked := t.masked && (kind == wire.Typed || kind == wire.PlayerName)
	if text.Value != "" && (isMasked || mayHoldIDs(kind) || t.translateText(t.side, t.connection, text.Value) != text.Value) {
		t.failed = true
	}
}

func (t *translator) bytes(kind wire.Kind, data *[]byte) {
	t.failed = t.failed || kind.IsID()
	if kind == wire.SkillStream {
		*data = slices.Clone(*data)
		t.translateBits(t.side, t.connection, *data)
	}
}
