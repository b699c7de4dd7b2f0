package filter

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"brickshark/decode/packet"
	"brickshark/decode/wire"
)

// A line is a layout's type and every name that its code can give a field. TestLayoutNames writes the file from the
// layouts' source, and fails when the two differ.
//
//go:embed layouts.txt
var layoutsFile string

const (
	replicaLayout = "replica.Tracker"
	anyName       = "*" // names come from the packet, as in AMF3, or it holds another packet
	anySetting    = "=" // it has a name-value list (LDF)
)

// What the codec and the JSON add to the fields of any layout.
var commonNames = []string{
	"(stopped at)", "field", "bit", "reason", "(unread bits)", "(did not read)", "hex", "fields",
}

var layoutNames = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(layoutsFile) {
		parts := strings.Split(strings.TrimSpace(line), ",")
		table[parts[0]] = parts[1:]
	}
	return table
})

func layoutOf(layout wire.Layout) string {
	name, _, _ := strings.Cut(fmt.Sprintf("%T", layout), "[")
	return strings.TrimPrefix(name, "*")
}

// eitherWay is one ID for both directions of a game message, whose layouts stand in for each other.
func eitherWay(id packet.ID) packet.ID {
	if message, isMessage := id.Message(); isMessage {
		return packet.MessageID(wire.ToServer, message)
	}
	return id
}

var namesByID = sync.OnceValue(func() map[packet.ID][]string {
	table := map[packet.ID][]string{}
	for _, registration := range packet.All() {
		names, listed := layoutNames()[layoutOf(registration.New())]
		if !listed {
			names = []string{anyName}
		}
		table[eitherWay(registration.ID)] = append(table[eitherWay(registration.ID)], names...)
	}
	return table
})

func namesIn(id packet.ID) []string {
	if isReplica(id) {
		return layoutNames()[replicaLayout]
	}
	return namesByID()[eitherWay(id)]
}

func (s *step) isAmong(names []string) bool {
	isKey := func(name string) bool { return strings.EqualFold(name, s.key) }
	return s.index >= 0 || slices.ContainsFunc(names, isKey) || slices.ContainsFunc(commonNames, isKey)
}

// reach is how a kind of packet can have a field.
type reach uint8

const (
	unreachable reach = iota
	asSetting         // only as a key in a name-value list
	asField
)

func (p path) reachIn(id packet.ID) reach {
	names := namesIn(id)
	switch missing := slices.IndexFunc(p, func(s step) bool { return !s.isAmong(names) }); {
	case missing < 0 || slices.Contains(names, anyName):
		return asField
	case missing == len(p)-1 && slices.Contains(names, anySetting):
		return asSetting
	}
	return unreachable
}

// fieldNames lists the names in all layouts.
var fieldNames = sync.OnceValue(func() []string {
	return namesAmong(slices.Collect(maps.Values(layoutNames())))
})

func namesAmong(lists [][]string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...)))), func(name string) bool { return !isKey(name) })
}
