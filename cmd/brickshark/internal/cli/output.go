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
	encoder := json.NewEncoder(JSONWriter(out))
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// JSONWriter escapes the controls that JSON allows in a string, and that a terminal obeys. Give it whole characters.
func JSONWriter(out io.Writer) io.Writer { return jsonWriter{bufio.NewWriter(out)} }

type jsonWriter struct{ out *bufio.Writer }

func (w jsonWriter) Write(text []byte) (int, error) {
	isControl := func(r rune) bool { return r >= 0x7F && terminal.Obeys(r) }
	rest := text
	for at := bytes.IndexFunc(rest, isControl); at >= 0; at = bytes.IndexFunc(rest, isControl) {
		control, size := utf8.DecodeRune(rest[at:])
		fmt.Fprintf(w.out, `%s\u%04x`, rest[:at], control)
		rest = rest[at+size:]
	}
	_, _ = w.out.Write(rest) // Flush repeats an error
	if err := w.out.Flush(); err != nil {
		return 0, err
	}
	return len(text), nil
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
