package filter

import (
	"encoding/hex"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

var isKey = regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString

// Member is the path to a key inside what another path leads to.
func Member(path, key string) string {
	if isKey(key) {
		return path + "." + key
	}
	return path + "[" + strconv.Quote(key) + "]"
}

// Equals writes the term for a path having a field's value. For a value that is too long to be read, or for none,
// it is the term for having the field at all.
func Equals(path string, value any) string {
	const longest = 200
	switch v := value.(type) {
	case bool:
		return path + " == " + strconv.FormatBool(v)
	case int64:
		return path + " == " + strconv.FormatInt(v, 10)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return path + " == null"
		} else if float64(float32(v)) == v {
			return path + " == " + strconv.FormatFloat(v, 'f', -1, 32)
		}
		return path + " == " + strconv.FormatFloat(v, 'g', -1, 64)
	case wire.Vec3:
		return placesEqual(path, v[:])
	case wire.Quat:
		return placesEqual(path, v[:])
	case []byte:
		if 2*len(v) <= longest {
			return path + ` == "` + hex.EncodeToString(v) + `"`
		}
	case string:
		if _, isNumber := parseNumber(v); isNumber && len(v) <= longest {
			return path + " == " + v
		} else if len(v) <= longest {
			return path + " == " + strconv.Quote(v)
		}
	}
	return path
}

func placesEqual(path string, values []float32) string {
	var terms []string
	for i, value := range values {
		terms = append(terms, Equals(path+"."+"xyzw"[i:i+1], float64(value)))
	}
	return strings.Join(terms, " and ")
}

// IsImpersonal reports whether the filter can be shared unasked, since it holds no name, typed text, address, account
// or ID. isPlain is asked about each word, text and unknown key.
func (f *Filter) IsImpersonal(isPlain func(words string) bool) bool {
	for _, t := range f.terms {
		if t.name == nil {
			if !isPlain(t.at.text) {
				return false
			}
			continue
		}
		for _, s := range slices.Concat(t.path, t.inside) {
			if !s.isAmong(f.fieldNames()) {
				return false
			}
		}
		if t.any(func(l *literal) bool { return t.isPersonal(l, isPlain) }) {
			return false
		}
	}
	return true
}

func (t *term) isPersonal(l *literal, isPlain func(string) bool) bool {
	switch name := t.name.text; {
	case l.isNumber && math.Abs(l.number.asFloat()) > 1e14: // past any time, so an ID
		return true
	case t.name.hasPath():
		// Even a small number can be an account, a port or a piece of a message.
		isFlag := l.at.kind == word && (l.lower == "true" || l.lower == "false")
		isSmall := l.isNumber && l.at.kind == word && math.Abs(l.number.asFloat()) < 1<<16 && t.op < contains
		return !isFlag && !isSmall || strings.Contains(strings.ToLower(t.at.text), "account")
	case t.name.form == text && name != "peer" && t.name != playerName:
		return !isPlain(l.text) && t.name.choices == nil && l.lower != "client" && l.lower != "everyone" || t.op != equal && !isPlain(l.text)
	case t.name.form == text || t.name.form == rawBytes:
		return true
	default:
		return name == "account" || name == "character" || name == "about" || name == "object"
	}
}

// Quote writes text as a value in a filter.
func Quote(text string) string { return strconv.Quote(text) }
