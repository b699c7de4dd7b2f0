package diff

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
)

// fact is a value in the form in which it is compared.
type fact struct {
	value
	canonical string
}

// facts lists an answer's values but for the volatile ones.
func (c *comparison) facts(side Side, connection, i int, record *bundle.Record) (facts []fact) {
	x := c.runs[side].x
	if object, _ := x.Subject(i); replica.Is(record.Data) && record.Data[0] != byte(replica.Construction) &&
		(object == replica.NoObject || side == Replayed && c.unrecorded[object]) {
		v := value{path: "(unread)", field: &wire.Field{}, kind: wire.SkillStream, data: slices.Clone(record.Data[min(3, len(record.Data)):])}
		return []fact{{v, c.canonical(side, connection, &v)}}
	}
	description := x.Describe(i, record)
	values := flatten(record.Data, description.Root)
	if description.Status != wire.Exact {
		decoded, _ := x.Decode(i, record)
		rest := unread(record, decoded, description.Failure != nil)
		if _, isSize := rest.(int64); isSize {
			c.sized[side][i] = true
		}
		values = append(values, value{path: "(unread)", field: description.Root, kind: wire.SkillStream, data: rest})
	}
	for _, v := range values {
		if !volatile(v.kind) {
			facts = append(facts, fact{v, c.canonical(side, connection, &v)})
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
func (c *comparison) canonical(side Side, connection int, v *value) string {
	mapped := func(id int64) int64 {
		if side == Recorded {
			id, _ = c.mapping.Partner(side, connection, id)
		}
		return id
	}
	if id := v.id(); id != 0 {
		if _, paired := c.mapping.Partner(side, connection, id); !paired {
			return "unpaired " + strconv.FormatInt(id, 10)
		}
		return strconv.FormatInt(mapped(id), 10)
	}
	switch data := v.data.(type) {
	case []byte:
		if v.kind == wire.SkillStream {
			data = slices.Clone(data)
			wire.MapIDsInBits(data, 0, mapped)
		}
		return string(data)
	case string:
		switch {
		case c.masked && v.kind == wire.Typed:
			return strconv.Itoa(len(utf16.Encode([]rune(data))))
		case c.masked && v.kind == wire.PlayerName:
			return c.maskedName(side, data)
		}
		return wire.MapIDsInText(data, mapped)
	}
	return jsonOf(v.data)
}

// maskedName compares played characters by who they are, and any other name by its length.
func (c *comparison) maskedName(side Side, name string) string {
	if replayed, played := c.names[strings.ToLower(name)]; played && side == Recorded {
		return "played " + replayed
	}
	if side == Replayed && c.replayedNames[name] {
		return "played " + name
	}
	return strconv.Itoa(len(utf16.Encode([]rune(name))))
}

var seed = maphash.MakeSeed()

// digest does not depend on the order of the facts, since name-value lists have none.
func digest(facts []fact) (sum uint64) {
	for i := range facts {
		sum += maphash.Comparable(seed, [2]string{facts[i].path, facts[i].canonical})
	}
	return sum
}

func withoutMotion(facts []fact) []fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return isMotion(f.path) })
}

// Field is one value that differs. A side that lacks it has "" and no bits.
type Field struct {
	Path     string    `json:"path"`
	Recorded string    `json:"recorded"` // JSON
	Replayed string    `json:"replayed"`
	Bits     [2][2]int `json:"-"` // start and end, by side
}

const longestValue = 300

func differingFields(a, b []fact) (fields []Field) {
	show := func(side Side, field *Field, f *fact) {
		*[]*string{&field.Recorded, &field.Replayed}[side], field.Bits[side] = jsonOf(f.data), [2]int{f.field.Start, f.field.End}
	}
	others := map[string][]*fact{}
	for i := range b {
		others[b[i].path] = append(others[b[i].path], &b[i])
	}
	for i := range a {
		field := Field{Path: a[i].path}
		if same := others[field.Path]; len(same) > 0 {
			others[field.Path] = same[1:]
			if same[0].canonical == a[i].canonical {
				continue
			}
			show(Replayed, &field, same[0])
		}
		show(Recorded, &field, &a[i])
		fields = append(fields, field)
	}
	for i := range b {
		if slices.Contains(others[b[i].path], &b[i]) {
			field := Field{Path: b[i].path}
			show(Replayed, &field, &b[i])
			fields = append(fields, field)
		}
	}
	for i := range fields {
		fields[i].shorten()
	}
	return fields
}

// shorten keeps the place where long values part, so that they never look alike.
func (f *Field) shorten() {
	const leadIn = 40
	common := 0
	for common < min(len(f.Recorded), len(f.Replayed)) && f.Recorded[common] == f.Replayed[common] {
		common++
	}
	for _, text := range []*string{&f.Recorded, &f.Replayed} {
		if common >= longestValue {
			*text = "…" + strings.ToValidUTF8((*text)[common-leadIn:], "")
		}
		if len(*text) > longestValue {
			*text = strings.ToValidUTF8((*text)[:longestValue], "") + "…"
		}
	}
}
