package viewlink

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"brickshark/decode/packet"
	"brickshark/decode/wire"
)

// IsPlainFilter reports whether a filter is made only of whole words from packet names and of numbers below 65,536,
// and names none of the given people. Any other could hold a name, typed text or a character's ID.
func IsPlainFilter(filter string, names []string) bool {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	for term := range strings.FieldsFuncSeq(filter, isSeparator) {
		term = strings.TrimPrefix(term, "-")
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, term) }) {
			return false
		}
		_, notSmall := strconv.ParseUint(term, 10, 16)
		if notSmall != nil && !strings.Contains(vocabulary(), "_"+strings.ToUpper(strings.Trim(term, "_"))+"_") {
			return false
		}
	}
	return len(filter) <= MaxFilter
}

// vocabulary has every name between underscores, with spaces between the names.
var vocabulary = sync.OnceValue(func() string {
	const pastAllNames = 2048
	var text strings.Builder
	add := func(name string) {
		if name != "" && !unicode.IsDigit(rune(name[0])) {
			text.WriteString("_" + name + "_ ")
		}
	}
	for _, word := range []string{"GAP", "PACKETS", "LOST", "GAME_MSG"} {
		add(word)
	}
	for _, service := range []packet.Service{packet.Common, packet.Auth, packet.Chat, packet.World, packet.Client, packet.Master, packet.RakNet} {
		add(service.String())
		for number := range uint32(256) {
			add(packet.IDOf(service, number).Name())
		}
	}
	for number := range uint16(pastAllNames) {
		add(strings.TrimPrefix(packet.MessageID(wire.ToClient, number).Name(), "GAME_MSG "))
	}
	return text.String()
})
