package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"brickshark/viewer/terminal"
)

// PrintJSON writes a value and a newline, with nothing in it that a terminal would obey.
func PrintJSON(out io.Writer, value any, indent string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON allows these in a string, and a terminal obeys them.
	isControl := func(r rune) bool { return r >= 0x7F && terminal.Obeys(r) }
	buffered, rest := bufio.NewWriter(out), text.Bytes()
	for at := bytes.IndexFunc(rest, isControl); at >= 0; at = bytes.IndexFunc(rest, isControl) {
		control, size := utf8.DecodeRune(rest[at:])
		fmt.Fprintf(buffered, `%s\u%04x`, rest[:at], control)
		rest = rest[at+size:]
	}
	_, _ = buffered.Write(rest) // Flush repeats an error
	return buffered.Flush()
}

// EscapeLines is for errors, which may quote a capture or name somebody else's file.
func EscapeLines(text string) string {
	lines := strings.Split(text, "\n")
	for n, line := range lines {
		lines[n] = terminal.Escape(line)
	}
	return strings.Join(lines, "\n")
}

// Printable quotes text that a terminal would obey.
func Printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
