package markup

import (
	"strings"

	"brickshark/decode/wire"
)

type place struct{ element, attribute string }

var kinds = map[place]wire.Kind{
	{"char", "acct"}: wire.Account,
	{"char", "gn"}:   wire.Typed, // a guild's name
	{"p", "n"}:       wire.Typed, // a pet's
	{"grp", "n"}:     wire.Typed, // an inventory group's
	{"x", "un"}:      wire.Typed, // a model's
	{"x", "ud"}:      wire.Typed, // and its description

	{"i", "id"}: wire.StoredID,
	{"i", "sk"}: wire.StoredID,
	{"p", "id"}: wire.StoredID,

	{"char", "llog"}: wire.Clock,
	{"char", "time"}: wire.Clock,
	{"m", "cts"}:     wire.Clock,
	{"char", "lzid"}: wire.Handle, // holds an instance's number

	{"char", "tscene"}:      wire.GameText,
	{"grp", "id"}:           wire.GameText,
	{"st", "sub"}:           wire.GameText,
	{"type", "v"}:           wire.GameText,
	{"Application", "name"}: wire.GameText,
	{"Brand", "name"}:       wire.GameText,
	{"Joint", "type"}:       wire.GameText,
}

// kindOf takes an unknown attribute for typed text, unless it is a boolean or numbers.
func kindOf(element, attribute, value string) wire.Kind {
	if kind, known := kinds[place{element, attribute}]; known {
		return kind
	}
	isNumbers := strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789+-.,;: eE") == ""
	if attribute != "name" && (isNumbers || value == "true" || value == "false") {
		return wire.GameText
	}
	return wire.Typed
}

// splitType takes the "type:" off the values of an item's settings, which are LDF.
func splitType(element, value string) (prefix, rest string) {
	if number, rest, found := strings.Cut(value, ":"); found && element == "x" && len(number) <= 2 && strings.Trim(number, "0123456789") == "" {
		return number + ":", rest
	}
	return "", value
}
