package filter

import (
	"encoding/hex"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// literal is a value in a filter, in every form that it can be compared in.
type literal struct {
	at          token
	text, lower string
	number      number
	isNumber    bool
	bytes       []byte // those written in hex, or else the text's
	isHex       bool
	pattern     *regexp.Regexp
	bytePattern *regexp.Regexp // for bytes, if the pattern names one above 0x7F
	zone        *time.Location // of the clock that a time is read from; nil for an instant
	timeOfDay   bool           // number counts from midnight
	further     int64          // the milliseconds after number that a time also stands for
	anyPort     bool           // it is an address without one
}

func (f *Filter) literal(t *term, at token) (*literal, *SyntaxError) {
	text := at.unescaped()
	l := &literal{at: at, text: text, lower: strings.ToLower(text), bytes: []byte(text)}
	if t.op == matches {
		return l, f.readPattern(t, l)
	}
	l.number, l.isNumber = parseNumber(text)
	l.anyPort = t.name.text == "peer" && !strings.Contains(text, ":")
	if at.kind == word {
		l.readWord(t.name.form == rawBytes)
	}
	zone := f.zone
	if t.name == utcName {
		zone = time.UTC
	}
	switch form := t.name.form; {
	case form == duration && !l.isNumber && !l.readDuration():
		return nil, f.problem(at, "", "t takes a time since the start, such as 90s, 1:30 or 1500ms")
	case form == wallClock && !l.isNumber && !l.readWallClock(zone):
		return nil, f.problem(at, "", `%s takes Unix milliseconds, a time of day such as 14:30:05 or 2:30 PM, or "2026-01-31 14:30"`, t.name.text)
	case form == whole && !l.isNumber:
		return nil, f.problem(at, "", "%s takes a number", t.name.text)
	case form == boolean && l.lower != "true" && l.lower != "false" && !l.isNumber:
		return nil, f.problem(at, nearest(text, []string{"true", "false"}), "%s is true or false", t.name.text)
	case form == rawBytes && at.kind == word && !l.isHex:
		return nil, f.problem(at, "", "%s takes bytes such as 53:05:00, or text in quotes", t.name.text)
	case t.op == equal && t.name.choices != nil && !l.isNumber && !slices.Contains(t.name.choices, l.lower):
		return nil, f.problem(at, nearest(text, t.name.choices), "%s is one of %s", t.name.text, strings.Join(t.name.choices, ", "))
	}
	if t.op == more && l.further < time.Hour.Milliseconds() {
		l.further = 0 // 14:30:20 is after 14:30, though noon is not after today
	}
	return l, nil
}

var hexPairs = regexp.MustCompile(`^[0-9a-f]{2}(:[0-9a-f]{2})+$`)

func (l *literal) readWord(onlyBytes bool) {
	if digits, isHex := strings.CutPrefix(l.lower, "0x"); isHex {
		size, err := strconv.ParseUint(digits, 16, 64)
		l.number, l.isNumber = number{size: size}, err == nil
	}
	if onlyBytes || hexPairs.MatchString(l.lower) {
		if bytes, err := hex.DecodeString(strings.ReplaceAll(strings.TrimPrefix(l.lower, "0x"), ":", "")); err == nil {
			l.bytes, l.isHex = bytes, true
		}
	}
}

var clockDuration = regexp.MustCompile(`^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$`)

func (l *literal) readDuration() bool {
	d, err := time.ParseDuration(clockDuration.ReplaceAllString(l.lower, "0${1}h${2}m${3}s"))
	l.number, l.isNumber = fraction(float64(d.Microseconds())/1000), true
	return err == nil
}

// number is exact for every signed and unsigned 64-bit integer.
type number struct {
	size     uint64
	float    float64
	negative bool
	isFloat  bool
}

func integer(n int64) number {
	if n < 0 {
		return number{size: -uint64(n), negative: true}
	}
	return number{size: uint64(n)}
}

func fraction(f float64) number { return number{float: f, isFloat: true} }

// parseNumber reads decimal only, since it is also given the text of fields.
func parseNumber(text string) (number, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || digits[0] > '9' || strings.Trim(digits, "0123456789.eE+-") != "" {
		return number{}, false
	}
	if size, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return number{size: size, negative: negative && size != 0}, true
	}
	f, err := strconv.ParseFloat(text, 64)
	return fraction(f), err == nil && !math.IsNaN(f)
}

func (n *number) asFloat() float64 {
	switch {
	case n.isFloat:
		return n.float
	case n.negative:
		return -float64(n.size)
	}
	return float64(n.size)
}

func (n *number) compare(other *number) int {
	less, more := n.size < other.size, n.size > other.size
	switch {
	case n.isFloat || other.isFloat:
		a, b := n.asFloat(), other.asFloat()
		less, more = a < b, a > b
	case n.negative != other.negative:
		less, more = n.negative, other.negative
	case n.negative:
		less, more = more, less
	}
	if less {
		return -1
	} else if more {
		return 1
	}
	return 0
}
