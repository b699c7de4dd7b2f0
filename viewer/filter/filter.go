// Package filter is the language in which the page and the command line ask for records; docs/filters.md is its
// manual. It is not public API and may change.
//
// Names and values are those of a record's JSON. A Matcher works out once for each kind of packet, and once for each
// route, all that they decide, and reads a record only if the index leaves the answer open.
package filter

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"brickshark/viewer/game"
)

// Limits on a filter.
const (
	MaxLength = 16 << 10 // bytes
	MaxDepth  = 64       // parentheses and negations inside each other
	maxSteps  = 30       // names and indexes after "fields"
)

// Filter is a parsed filter. Goroutines can share one.
type Filter struct {
	text  string
	root  *node
	terms []*term
	zone  *time.Location
	games *game.Set
	// fieldNames lists the names in all games' layouts that a path can spell without brackets.
	fieldNames func() []string
}

// Parse reads a filter, with wall-clock times in the local time zone. An empty one selects everything.
// The error is a *SyntaxError.
func Parse(text string, games *game.Set) (*Filter, error) { return ParseIn(text, games, time.Local) }

// ParseIn is Parse with another time zone.
func ParseIn(text string, games *game.Set, zone *time.Location) (*Filter, error) {
	f := &Filter{text: text, games: games, zone: zone}
	f.fieldNames = sync.OnceValue(func() []string { return namesAmong([][]string{games.FieldNames()}) })
	if err := f.parse(); err != nil {
		return nil, err
	}
	return f, nil
}

// String is the filter as it was written.
func (f *Filter) String() string { return f.text }

// IsEmpty reports whether the filter has no terms.
func (f *Filter) IsEmpty() bool { return len(f.terms) == 0 }

// AsksForPlayers reports whether its answers can change as more is indexed, since a name may come late.
func (f *Filter) AsksForPlayers() bool {
	return slices.ContainsFunc(f.terms, func(t *term) bool { return t.name == playerName || t.asksByName() })
}

// SyntaxError is a mistake in a filter or, as a hint, a likely one.
type SyntaxError struct {
	Text       string // the whole filter
	Start, End int    // bytes of Text
	Problem    string
	Near       string // what may have been meant in that place, or ""
	Unread     bool   // the hint is about what could not be read, and not about a slip
}

func (e *SyntaxError) Error() string {
	text := fmt.Sprintf("filter, at character %d: %s", utf8.RuneCountInString(e.Text[:e.Start])+1, e.Problem)
	if e.Near != "" {
		text += "; did you mean " + e.Near + "?"
	}
	return text
}

// Pointer is two lines for a terminal: the filter around the place, and marks under the place.
func (e *SyntaxError) Pointer() string {
	const around = 60
	before, rest := []rune(e.Text[:e.Start]), []rune(e.Text[e.Start:])
	before, rest = before[max(len(before)-around, 0):], rest[:min(len(rest), around)]
	line := strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7F && r < 0xA0 {
			return ' '
		}
		return r
	}, string(before)+string(rest))
	width := min(max(utf8.RuneCountInString(e.Text[e.Start:e.End]), 1), around)
	return line + "\n" + strings.Repeat(" ", len(before)) + strings.Repeat("^", width)
}

func (f *Filter) problem(at token, near, format string, args ...any) *SyntaxError {
	return &SyntaxError{Text: f.text, Start: at.start, End: at.end, Problem: fmt.Sprintf(format, args...), Near: near}
}
