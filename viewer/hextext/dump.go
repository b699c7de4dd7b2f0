package hextext

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"brickshark/bundle"
)

// A dump's lines are an offset, groups of digits, and perhaps the same bytes as text. A line of "*" repeats the one
// above until the next offset.
var (
	dumpStart = regexp.MustCompile(`^(?i)(?:(?:0x)?[0-9a-f]{4,16}: +[0-9a-f]{2}|0[0-9a-f]{3,15} +[0-9a-f]{2}(?:\s|$)|0{7} |0{6} [0-9a-f]{4}\s)`)
	// What hexdump and od print without options, or with -x: 16-bit words in the machine's byte order.
	wordDump = regexp.MustCompile(`^0{6,7} [0-9a-f]{4}`)
)

// widestLine is the most bytes that a line with a text column has.
const widestLine = 256

func isDump(text string) bool { return dumpStart.MatchString(text[:min(len(text), 64)]) }

func parseDump(text string) ([]byte, error) {
	if wordDump.MatchString(text) {
		return nil, errors.New("this dump shows 16-bit words, whose bytes are swapped; use hexdump -C or xxd")
	}
	if !strings.HasPrefix(text, "0000000 ") {
		return dumpLines(text, 16)
	}
	// od's offsets have seven digits, and are octal unless it is told otherwise.
	data, err := dumpLines(text, 8)
	if err != nil {
		if data, hexErr := dumpLines(text, 16); hexErr == nil {
			return data, nil
		}
	}
	return data, err
}

// dumpLines takes the base of the offsets.
func dumpLines(text string, base int) (data []byte, err error) {
	var above []byte
	var first uint64
	number, repeating := 0, false
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line == "*" {
			repeating = repeating || line == "*"
			continue
		}
		label, rest, _ := strings.Cut(line, " ")
		offset, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSuffix(label, ":"), "0x"), base, 63)
		if err != nil {
			return nil, fmt.Errorf("line %d of the dump does not start with an offset", number)
		}
		if data == nil {
			first = offset
		}
		if offset > first+bundle.MaxPacketSize {
			return nil, errTooLarge
		}
		for repeating && len(above) > 0 && first+uint64(len(data)) < offset {
			data = append(data, above...)
		}
		if want := first + uint64(len(data)); offset != want {
			wanted := map[int]string{8: "0", 16: "0x"}[base] + strconv.FormatUint(want, base)
			return nil, fmt.Errorf("line %d of the dump should have the offset %s; is a line missing, or is this a second packet?", number, wanted)
		}
		var whole bool
		above, whole = dumpLine(rest)
		if !whole {
			return nil, fmt.Errorf("on line %d of the dump, after %d bytes, comes something that is not hex", number, len(above))
		}
		data, repeating = append(data, above...), false
	}
	return data, nil
}

// dumpLine reads groups up to the text column, which can look like more of them.
func dumpLine(rest string) (data []byte, whole bool) {
	for rest != "" {
		trimmed := strings.TrimLeft(rest, " ")
		apart := len(rest)-len(trimmed) >= 2 && len(data) > 0
		group, _, _ := strings.Cut(trimmed, " ")
		bytes, err := hex.DecodeString(group)
		// Only a chat or a web page leaves one space before the text, and there it must not be all digits.
		if len(data) <= widestLine && isTextOf(data, trimmed) && (apart || strings.Trim(trimmed, "0123456789abcdefABCDEF ") != "") {
			return data, true
		}
		if err != nil {
			return data, apart && utf8.RuneCountInString(trimmed) <= len(data)+3
		}
		data, rest = append(data, bytes...), trimmed[len(group):]
	}
	return data, true
}

// isTextOf ignores spaces, which tools add and editors trim.
func isTextOf(data []byte, column string) bool {
	shown := func(text string) bool {
		for _, b := range data {
			if b == ' ' {
				continue
			}
			text = strings.TrimLeft(text, " ")
			char, size := utf8.DecodeRuneInString(text)
			isStandIn := (b < ' ' || b > '~') && (char == '.' || char > '~')
			if size == 0 || char != rune(b) && !isStandIn {
				return false
			}
			text = text[size:]
		}
		return strings.TrimLeft(text, " ") == ""
	}
	framed := len(column) >= 2 && (column[0] == '|' || column[0] == '>')
	return shown(column) || framed && shown(column[1:len(column)-1])
}
