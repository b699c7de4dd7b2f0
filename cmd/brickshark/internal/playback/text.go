package playback

import (
	"strings"
	"unicode/utf16"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/wire"
)

// A client disconnects at a longer name, and at a text many times longer.
const longestName, longestText = 16, 2000

// component is plain text for the client, with nothing to click. The colour may be "".
func component(text, color string) wire.Text {
	return wire.NewText((&chat.Component{Text: harmless(text, longestText), Color: color}).JSON())
}

func playerName(name string) string { return harmless(name, longestName) }

// harmless cuts text to a length as Java counts it. It also breaks up "${": the game writes chat to its log, and an
// unpatched Log4j runs what follows those characters.
func harmless(text string, longest int) string {
	units := utf16.Encode([]rune(strings.ReplaceAll(text, "${", "$ {")))
	return string(utf16.Decode(units[:min(len(units), longest)]))
}
