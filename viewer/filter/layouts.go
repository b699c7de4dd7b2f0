package filter

import (
	"slices"
	"strings"

	"brickshark/viewer/game"
)

// What the codec and the JSON add to the fields of any layout.
var commonNames = []string{
	"(stopped at)", "field", "bit", "reason", "(unread bits)", "(did not read)", "hex", "fields",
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

func (p path) reachIn(names []string) reach {
	switch missing := slices.IndexFunc(p, func(s step) bool { return !s.isAmong(names) }); {
	case missing < 0 || slices.Contains(names, game.AnyField):
		return asField
	case missing == len(p)-1 && slices.Contains(names, game.AnySetting):
		return asSetting
	}
	return unreachable
}

func namesAmong(lists [][]string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...)))), func(name string) bool { return !isKey(name) })
}
