package pairing

import (
	"hash/maphash"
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

// facts lists an answer's values but for the volatile ones.
func (c *comparison) facts(side diff.Side, connection, i int, record *bundle.Record) (facts []diff.Fact) {
	x := c.runs[side].x
	if object, _ := x.Subject(i); replica.Is(record.Data) && record.Data[0] != byte(replica.Construction) &&
		(object == replica.NoObject || side == replayed && c.unrecorded[object]) {
		v := diff.Value{Path: "(unread)", Kind: wire.SkillStream, Data: slices.Clone(record.Data[min(3, len(record.Data)):])}
		return []diff.Fact{{Value: v, Canonical: c.canonical(side, connection, &v)}}
	}
	description := x.Describe(i, record)
	values := flatten(record.Data, description.Root)
	if description.Status != wire.Exact {
		decoded, _ := x.Decode(i, record)
		rest := unread(record, decoded, description.Failure != nil)
		if _, isSize := rest.(int64); isSize {
			c.sized[side][i] = true
		}
		values = append(values, value{Value: diff.ValueOf("(unread)", description.Root, wire.SkillStream, rest)})
	}
	canonical := func(v *diff.Value) string { return c.canonical(side, connection, v) }
	saved := savedFacts{canonical: canonical}
	for _, v := range values {
		switch {
		case volatile(v.Kind):
		case v.isInSave():
			facts = saved.append(facts, &v)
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
	mapped := func(id int64) int64 {
		if side == recorded {
			id, _ = c.mapping.Partner(side, connection, id)
		}
		return id
	}
	if id := v.ID(); id != 0 {
		if _, paired := c.mapping.Partner(side, connection, id); !paired {
			return "unpaired " + strconv.FormatInt(id, 10)
		}
		return strconv.FormatInt(mapped(id), 10)
	}
	switch data := v.Data.(type) {
	case []byte:
		if v.Kind == wire.SkillStream {
			data = slices.Clone(data)
			wire.MapIDsInBits(data, 0, mapped)
		}
		return string(data)
	case string:
		switch {
		case c.masked && v.Kind == wire.Typed:
			return strconv.Itoa(len(utf16.Encode([]rune(data))))
		case c.masked && v.Kind == wire.PlayerName:
			return c.maskedName(side, data)
		}
		return wire.MapIDsInText(data, mapped)
	}
	return diff.JSON(v.Data)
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

var seed = maphash.MakeSeed()

// digest does not depend on the order of the facts, since name-value lists have none.
func digest(facts []diff.Fact) (sum uint64) {
	for i := range facts {
		if !facts[i].IsDefault {
			sum += maphash.Comparable(seed, [2]string{facts[i].Identity(), facts[i].Canonical})
		}
	}
	return sum
}

func withoutMotion(facts []diff.Fact) []diff.Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f diff.Fact) bool { return isMotion(f.Path) })
}

// placeAndShape has digests of an update's position, or 0, and of which components it has.
func placeAndShape(facts []diff.Fact) (place, shape uint64) {
	last := ""
	for i := range facts {
		if isPosition(facts[i].Path) {
			place = digest(facts[i : i+1])
		}
		if component := componentOf(facts[i].Path); component != last {
			shape, last = shape+maphash.String(seed, component), component
		}
	}
	return place, shape
}
