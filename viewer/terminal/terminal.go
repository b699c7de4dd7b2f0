// Package terminal keeps a capture's text from steering the terminal that shows it. It is not public API and may change.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
)

// Obeys reports whether a terminal takes a character as an order: to move the cursor, or to reverse the text.
func Obeys(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Escape writes those characters as \u001b, and bytes that are no UTF-8 as U+FFFD. All else stays, so text that is
// escaped already is not changed.
func Escape(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if !strings.ContainsFunc(text, Obeys) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if Obeys(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
