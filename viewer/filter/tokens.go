package filter

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	theEnd tokenKind = iota
	word
	quoted
	unclosed // quoted text that runs to the end
	sign
)

type token struct {
	kind       tokenKind
	text       string // of quoted text, what is between the quotes
	start, end int
}

// Longer signs come first.
var signs = []string{"==", "!=", "<=", ">=", "&&", "||", "..", "=", "<", ">", "!", "~", "&", "|", "(", ")", "{", "}", "[", "]", ","}

// Chat programs and word processors curl the quotes of a filter that is pasted through them.
var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

var spellings = map[string]string{
	"&&": "and", "||": "or", "!": "not", "~": "matches", "=": "==",
	"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=",
}

// means is a sign or a word in the one spelling that the parser knows.
func (t token) means() string {
	if t.kind != word && t.kind != sign {
		return ""
	}
	text := strings.ToLower(t.text)
	if usual, found := spellings[text]; found {
		return usual
	}
	return text
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func signAt(text string) string {
	for _, s := range signs {
		if strings.HasPrefix(text, s) {
			return s
		}
	}
	return ""
}

// tokenize always ends its list with theEnd.
func tokenize(text string) (tokens []token) {
	for at := 0; ; {
		rest := strings.TrimLeftFunc(text[at:], isBlank)
		at = len(text) - len(rest)
		first, size := utf8.DecodeRuneInString(rest)
		t := token{start: at}
		switch {
		case rest == "":
			return append(tokens, token{start: at, end: at})
		case closingQuotes[first] != 0:
			t.kind, t.text, t.end = unclosed, rest[size:], len(text)
			if length := quotedLength(t.text, closingQuotes[first]); length >= 0 {
				t.kind, t.text, t.end = quoted, t.text[:length], at+size+length+utf8.RuneLen(closingQuotes[first])
			}
		case signAt(rest) != "":
			t.kind, t.text = sign, signAt(rest)
			t.end = at + len(t.text)
		default:
			t.kind, t.text = word, rest[:wordLength(rest)]
			t.end = at + len(t.text)
		}
		tokens, at = append(tokens, t), t.end
	}
}

func wordLength(text string) int {
	for at, r := range text {
		if isBlank(r) || closingQuotes[r] != 0 || signAt(text[at:]) != "" {
			return at
		}
	}
	return len(text)
}

func quotedLength(text string, closing rune) int {
	escaped := false
	for at, r := range text {
		if r == closing && !escaped {
			return at
		}
		escaped = r == '\\' && !escaped
	}
	return -1
}

// unescaped reads Go's escapes, and keeps a backslash that starts none, as in a Windows path.
func (t token) unescaped() string {
	if t.kind == word {
		return t.text
	}
	var text []byte
	for rest := t.text; rest != ""; {
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case strings.HasPrefix(rest, `\'`):
			text, tail = append(text, '\''), rest[2:]
		case err != nil:
			text, tail = append(text, rest[0]), rest[1:]
		case isRune:
			text = utf8.AppendRune(text, r)
		default:
			text = append(text, byte(r))
		}
		rest = tail
	}
	return string(text)
}
