package pairing

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// unsteady are the fields that hold a clock, or count who else is logged in.
var unsteady = []string{
	"startTime", "lastTimeDegraded", "lastUsedTime", "timestamp", "stamp", "timeOnline", "allegianceAge", "age", "connections",
}

// The integer properties that go by the clock: when a thing was made, and a character's age.
const creationTime, age = "98", "125"

func mustDiffer(v *diff.Value) bool {
	name := v.Path[strings.LastIndexByte(v.Path, '.')+1:]
	return v.Kind == wire.Clock || v.Kind == wire.Handle || v.Kind == wire.Junk ||
		name == "sequence" || strings.HasSuffix(name, "Sequence") || slices.Contains(unsteady, name)
}

// facts are what a message says, in the recording's IDs and names. key is that of the property that it sets, or "".
func (c *comparison) facts(side diff.Side, i int, record *bundle.Record) (facts []diff.Fact, key string) {
	x := c.runs[side].x
	description := x.Describe(i, record)
	var entry, label string // of a table, which goes by its key and not by its place
	isClock := false
	for _, v := range diff.Values(x.Game(), record.Data, description.Root) {
		fact := diff.Fact{Value: v, Canonical: c.canonical(side, &v)}
		if place, isKey := strings.CutSuffix(v.Path, ".key"); isKey {
			table := place[:max(strings.LastIndexByte(place, '.'), 0)]
			entry, label = place+".", table+"["+strings.Trim(fact.Canonical, `"`)+"]."
			isClock = strings.HasSuffix(table, "intProperties") && (fact.Canonical == creationTime || fact.Canonical == age)
		} else if v.Path == "key" {
			key = fact.Canonical
		} else if v.Path == "value" && key != "" {
			fact.Path = "value[" + key + "]"
		}
		rest, isInEntry := strings.CutPrefix(v.Path, entry)
		if isInEntry && entry != "" {
			fact.Path = label + rest
		}
		if isIgnored := mustDiffer(&v) || isInEntry && isClock; !isIgnored {
			facts = append(facts, fact)
		}
	}
	if description.Status != wire.Exact {
		facts = append(facts, undecoded(record.Data, description.Root))
	}
	return facts, key
}

// undecoded stands for the body of a message that does not read exactly. One with a secret gives only its size.
func undecoded(data []byte, root *wire.Field) diff.Fact {
	start := 0
	if len(root.Children) > 0 {
		start = min(root.Children[0].End/8, len(data))
	}
	text := hex.EncodeToString(data[start:])
	if slices.ContainsFunc(root.Children, func(f *wire.Field) bool { return f.Kind == wire.Secret }) {
		text = strconv.Itoa(len(data)-start) + " bytes"
	}
	return diff.Fact{Value: diff.Value{Path: "bytes", Data: text, Bits: [2]int{8 * start, 8 * len(data)}}, Canonical: text}
}

func (c *comparison) canonical(side diff.Side, v *diff.Value) string {
	switch data := v.Data.(type) {
	case int64:
		if v.Kind.IsID() {
			return strconv.FormatUint(c.recordedID(side, uint32(data)), 10)
		}
	case string:
		if side == replayed && c.names != nil {
			return diff.JSON(c.names.Replace(data))
		}
	}
	return diff.JSON(v.Data)
}

// recordedID sets an object that only the replay has apart from all of the recording's.
func (c *comparison) recordedID(side diff.Side, id uint32) uint64 {
	if side == recorded {
		return uint64(id)
	}
	if other, found := c.objects.Other(replayed, id); found {
		return uint64(other)
	}
	return 1<<32 | uint64(id)
}
