// Package hextext reads bytes from text as people copy it out of logs, source code and hex dumps, and writes them
// back. It is not public API and may change.
package hextext

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"brickshark/bundle"
)

// MaxText is the longest text read, in bytes: room for the wordiest dump of the largest packet.
const MaxText = 4 << 20

var errTooLarge = errors.New("it is more than a packet: the limits are 256 KiB, and 4 MiB of text")

var (
	comment  = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	literal  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`)
	escape   = regexp.MustCompile(`\\[x0-7]`)
	octal    = regexp.MustCompile(`^\\[0-7]{1,3}`)
	cleaning = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\t", "  ")
	prefixes = strings.NewReplacer("0x", " x", "0X", " x", `\x`, " x")
)

// Parse reads one run of bytes. Errors never quote the text, which may hold a password.
func Parse(text string) (data []byte, err error) {
	if len(text) > MaxText {
		return nil, errTooLarge
	}
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("it is binary or UTF-16, and hex must be plain text")
	}
	text = strings.TrimSpace(cleaning.Replace(text))
	if fenced, isFenced := strings.CutPrefix(text, "```"); isFenced && strings.Contains(fenced, "\n") {
		_, text, _ = strings.Cut(fenced, "\n")
		text = strings.TrimSpace(strings.TrimSuffix(text, "```"))
	}
	switch {
	case isDump(text):
		data, err = parseDump(text)
	case escape.MatchString(text) && literal.MatchString(text):
		data, err = parseLiterals(text)
	default:
		data, err = parseList(comment.ReplaceAllString(text, " "))
	}
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("there are no bytes in it")
	case len(data) > bundle.MaxPacketSize:
		return nil, errTooLarge
	}
	return data, nil
}

// parseLiterals joins the quoted strings of C or Python, where printable bytes may stand for themselves.
func parseLiterals(text string) (data []byte, err error) {
	for _, quoted := range literal.FindAllString(text, -1) {
		for rest := quoted[1 : len(quoted)-1]; rest != ""; {
			var char rune
			if char, rest, err = firstChar(rest, quoted[0]); err != nil || char > 0xFF {
				return nil, fmt.Errorf(`after %d bytes, the string has something other than a character or \xNN`, len(data))
			}
			data = append(data, byte(char))
		}
	}
	return data, nil
}

// firstChar also reads octal escapes of fewer than the three digits that Go demands.
func firstChar(text string, quote byte) (char rune, rest string, err error) {
	if found := octal.FindString(text); found != "" {
		value, err := strconv.ParseUint(found[1:], 8, 8)
		return rune(value), text[len(found):], err
	}
	char, _, rest, err = strconv.UnquoteChar(text, quote)
	return char, rest, err
}

func parseList(text string) (data []byte, err error) {
	if _, inside, isArray := strings.Cut(text, "{"); isArray {
		var after string
		text, after, _ = strings.Cut(inside, "}")
		if strings.Contains(after, "{") {
			return nil, errors.New("there are several arrays in it; give one packet at a time")
		}
	}
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:-[]()\"'`", r) }
	for word := range strings.FieldsFuncSeq(prefixes.Replace(text), isSeparator) {
		digits, prefixed := strings.CutPrefix(word, "x")
		if prefixed && len(digits) == 1 {
			digits = "0" + digits
		}
		if data, err = hex.AppendDecode(data, []byte(digits)); errors.Is(err, hex.ErrLength) {
			return nil, fmt.Errorf("after %d bytes, a hex digit lacks its pair", len(data))
		} else if err != nil || digits == "" {
			return nil, fmt.Errorf("after %d bytes comes something that is not hex", len(data))
		}
	}
	return data, nil
}

// CArray is a declaration of the bytes. What a C name cannot hold becomes "_".
func CArray(name string, data []byte) string {
	const perLine = 12
	name = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return '_'
		}
		return r
	}, name)
	// The prefix keeps it from being a keyword or a number.
	text := fmt.Appendf(nil, "const unsigned char bytes_%s[%d] = {", name, len(data))
	for i, b := range data {
		if i%perLine == 0 {
			text = append(text, "\n   "...)
		}
		text = fmt.Appendf(text, " 0x%02x,", b)
	}
	return string(text) + "\n};\n"
}
