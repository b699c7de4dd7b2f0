package filter

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// RE2 reads UTF-8, where a byte above 0x7F is no character. For a pattern that names such a byte, both it and the
// bytes get private characters in their place, which have no other case.
const privateBytes = 0xE000

var escapes = regexp.MustCompile(`\\(?:x[89a-fA-F][0-9a-fA-F]|.)`)

// forBytes is the pattern that matchBytes takes. It is unchanged if it names no byte above 0x7F.
func forBytes(pattern string) string {
	return escapes.ReplaceAllStringFunc(pattern, func(escape string) string {
		if digits, isByte := strings.CutPrefix(escape, `\x`); isByte && digits != "" {
			return `\x{e0` + digits + "}"
		}
		return escape
	})
}

func matchBytes(pattern *regexp.Regexp, data []byte) bool {
	text := make([]byte, 0, 2*len(data))
	for _, b := range data {
		if b < utf8.RuneSelf {
			text = append(text, b)
		} else {
			text = utf8.AppendRune(text, privateBytes+rune(b))
		}
	}
	return pattern.Match(text)
}

func (f *Filter) readPattern(t *term, l *literal) *SyntaxError {
	written := l.at.text
	_, err := regexp.Compile(written)
	if err == nil {
		l.pattern, err = regexp.Compile("(?i)" + written)
	}
	if bytewise := forBytes(written); err == nil && bytewise != written {
		if t.name == dataName && utf8.RuneCountInString(written) != len(written) {
			return f.problem(l.at, "", `beside bytes above \x7f, write other characters than ASCII as bytes too`)
		}
		l.bytePattern, err = regexp.Compile("(?i)" + bytewise)
	}
	if err != nil {
		return f.problem(l.at, "", "%s", strings.Replace(err.Error(), "error parsing regexp", "bad regular expression", 1))
	}
	return nil
}
