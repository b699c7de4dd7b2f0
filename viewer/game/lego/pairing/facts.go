package pairing

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// isUnread reports whether an answer is about an object whose construction the recording lacks.
func (c *comparison) isUnread(side diff.Side, i int, record *bundle.Record) bool {
	object, _ := c.runs[side].x.Subject(i)
	return replica.Is(record.Data) && record.Data[0] != byte(replica.Construction) &&
		(object == replica.NoObject || side == replayed && c.unrecorded[object])
}

func (c *comparison) read(side diff.Side, connection, i int) ([]diff.Fact, error) {
	record, err := c.runs[side].x.At(i)
	if err != nil {
		return nil, err
	}
	return c.facts(side, connection, i, &record), nil
}

// facts lists an answer's values but for the volatile ones.
func (c *comparison) facts(side diff.Side, connection, i int, record *bundle.Record) []diff.Fact {
	x := c.runs[side].x
	if c.isUnread(side, i, record) {
		v := diff.Value{Path: "(unread)", Kind: wire.SkillStream, Data: slices.Clone(record.Data[min(3, len(record.Data)):])}
		return []diff.Fact{{Value: v, Canonical: c.canonical(side, connection, &v)}}
	}
	description := x.Describe(i, record)
	defer description.Root.Release()
	values := c.lister.list(record.Data, description.Root)
	if description.Status != wire.Exact {
		decoded, _ := x.Decode(i, record)
		rest := unread(record, decoded, description.Failure != nil)
		if _, isSize := rest.(int64); isSize {
			c.sized[side][i] = true
		}
		values = append(values, value{Value: diff.ValueOf("(unread)", description.Root, wire.SkillStream, rest)})
	}
	canonical := func(v *diff.Value) string { return c.canonical(side, connection, v) }
	saved, facts := savedFacts{canonical: canonical}, make([]diff.Fact, 0, len(values))
	for n := range values {
		switch v := &values[n]; {
		case volatile(v.Kind):
		case v.isInSave():
			facts = saved.append(facts, v)
		default:
			facts = append(facts, diff.Fact{Value: v.Value, Canonical: canonical(&v.Value)})
		}
	}
	return facts
}

// unread is the bytes that have no layout. Of a packet that stopped and may hold a secret, it is only the size.
func unread(record *bundle.Record, decoded wire.Layout, stopped bool) any {
	if p, _ := decoded.(*replica.Packet); p != nil {
		return append(slices.Clone(p.Rest.Bytes), p.Rest.Tail<<(8-p.Rest.Bits))
	}
	if p, _ := decoded.(*packet.Packet); p != nil && !stopped {
		return slices.Clone(p.Rest.Bytes)
	}
	if redacted := *record; new(scrub.Redactor).Redact(&redacted) {
		return slices.Clone(redacted.Data)
	}
	return int64(len(record.Data))
}

// canonical writes a value in the replay's terms.
func (c *comparison) canonical(side diff.Side, connection int, v *diff.Value) string {
	if id := v.ID(); id != 0 {
		return c.identify(side, connection, id).String()
	}
	switch data := v.Data.(type) {
	case []byte:
		if v.Kind == wire.SkillStream {
			data = slices.Clone(data)
			c.translateBits(side, connection, data)
		}
		return string(data)
	case string:
		switch {
		case c.masked && v.Kind == wire.Typed:
			return strconv.Itoa(len(utf16.Encode([]rune(data))))
		case c.masked && v.Kind == wire.PlayerName:
			return c.maskedName(side, data)
		}
		return c.translateText(side, connection, data)
	}
	return diff.JSON(v.Data)
}

// identity is an ID in the replay's terms. The zero value stands for no object.
type identity struct {
	id                  int64
	isKnown, isUnpaired bool
}

func (i identity) String() string {
	if i.isUnpaired {
		return "unpaired " + strconv.FormatInt(i.id, 10)
	}
	return strconv.FormatInt(i.id, 10)
}

func (c *comparison) identify(side diff.Side, connection int, id int64) identity {
	partner, paired := c.mapping.Partner(side, connection, id)
	if side == replayed {
		partner = id
	}
	return identity{id: partner, isKnown: true, isUnpaired: id > 0 && !paired}
}

// translateText puts the replay's IDs in place of recorded ones.
func (c *comparison) translateText(side diff.Side, connection int, text string) string {
	if side == replayed || c.renamed == nil {
		return text
	}
	return wire.MapIDsInText(text, c.partnerOn(connection))
}

// translateBits is translateText for bits without a layout, in place.
func (c *comparison) translateBits(side diff.Side, connection int, data []byte) {
	if side == recorded && c.renamed != nil {
		wire.MapIDsInBits(data, 0, c.partnerOn(connection))
	}
}

func (c *comparison) partnerOn(connection int) func(id int64) int64 {
	return func(id int64) int64 {
		if c.renamed.mayHave(id) {
			id, _ = c.mapping.Partner(recorded, connection, id)
		}
		return id
	}
}

// maskedName compares played characters by who they are, and any other name by its length.
func (c *comparison) maskedName(side diff.Side, name string) string {
	if renamed, played := c.names[strings.ToLower(name)]; played && side == recorded {
		return "played " + renamed
	}
	if side == replayed && c.replayedNames[name] {
		return "played " + name
	}
	return strconv.Itoa(len(utf16.Encode([]rune(name))))
}

func withoutMotion(facts []diff.Fact) []diff.Fact {
	return slices.DeleteFunc(facts, func(f diff.Fact) bool { return isMotion(f.Path) })
}
