package scrub

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"brickshark/bundle"
)

// StandIns replaces names. A stand-in depends only on a name's length and on when it first appeared.
type StandIns struct {
	given map[string]string // by folded name
	taken map[string]bool   // real names and stand-ins, folded
	short map[int]int       // how many names of each length had no room for their number
}

// numberedForm is what numbered gives, folded.
var numberedForm = regexp.MustCompile(`^(a|an|ano|anon)\d+$`)

// NewStandIns takes folded names. In a capture that was anonymised before, those that are stand-ins stay.
func NewStandIns(names []string, source bundle.Metadata) *StandIns {
	s := &StandIns{given: map[string]string{}, taken: map[string]bool{}, short: map[int]int{}}
	for _, name := range names {
		s.taken[name] = true
		if source["anonymised"] == true && numberedForm.MatchString(name) {
			s.given[name] = "A" + name[1:]
		}
	}
	for _, name := range names {
		s.Of(name)
	}
	return s
}

// FoldName is a name as servers compare them.
func FoldName(name string) string { return strings.ToLower(BeforeNUL(name)) }

// Of is the stand-in for a name, or "" for none.
func (s *StandIns) Of(name string) string {
	folded := FoldName(name)
	if folded == "" || s.given[folded] != "" {
		return s.given[folded]
	}
	length := Units(BeforeNUL(name))
	standIn := numbered(len(s.given)+1, length)
	for number := len(s.given) + 2; s.taken[strings.ToLower(standIn)]; number++ {
		standIn = numbered(number, length)
	}
	for standIn == "" || s.taken[strings.ToLower(standIn)] {
		s.short[length]++
		standIn = dense(s.short[length], length)
	}
	s.given[folded], s.taken[strings.ToLower(standIn)] = standIn, true
	return standIn
}

// numbered is such as "Anon02" or "An2", or "" if there is no room.
func numbered(number, length int) string {
	prefix := min(length-len(strconv.Itoa(number)), len("Anon"))
	if prefix < 1 {
		return ""
	}
	return fmt.Sprintf("%s%0*d", "Anon"[:prefix], length-prefix, number)
}

// dense counts in base 36, and goes on with Chinese characters when even that has no room.
func dense(number, length int) string {
	digits := strings.ToUpper(strconv.FormatInt(int64(number), 36))
	if len(digits) > length {
		digits = string(rune(0x4E00 + number))
	}
	return strings.Repeat("Z", max(length-Units(digits), 0)) + digits
}

var word, letters = regexp.MustCompile(`[^\s,"']+`), regexp.MustCompile(`[\pL\pN]+`)

// InWords replaces the known names among the words, whether punctuation is part of them or stands beside them.
func (s *StandIns) InWords(text string) string {
	return word.ReplaceAllStringFunc(text, func(candidate string) string {
		if standIn := s.given[FoldName(candidate)]; standIn != "" {
			return standIn
		}
		return letters.ReplaceAllStringFunc(candidate, func(part string) string { return cmp.Or(s.given[FoldName(part)], part) })
	})
}

// BeforeNUL is a text up to its terminator.
func BeforeNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// Units is the length of a text in UTF-16, or in bytes if it is not Unicode.
func Units(text string) (n int) {
	if !utf8.ValidString(text) {
		return len(text)
	}
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Mask is as many x as the text is long.
func Mask(text string) string { return strings.Repeat("x", Units(text)) }
