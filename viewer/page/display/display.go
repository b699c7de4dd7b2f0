// Package display writes values for people to read. It is not public API and may change.
package display

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

// AllDigits in place of a number of decimals turns rounding off.
const AllDigits = -1

// Value is a field's value for people, with floats rounded to some decimals or AllDigits.
func Value(value any, decimals int) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		if float64(float32(v)) != v {
			return strconv.FormatFloat(v, 'g', -1, 64)
		}
		return Floats(decimals, float32(v))
	case wire.Vec3:
		return Floats(decimals, v[:]...)
	case wire.Quat:
		return Floats(decimals, v[:]...)
	case []byte:
		const shown = 24
		if len(v) > shown {
			return fmt.Sprintf("%x… (%d bytes)", v[:shown], len(v))
		}
		return hex.EncodeToString(v)
	}
	return fmt.Sprint(value)
}

// Floats is a list of numbers, rounded to some decimals.
func Floats(decimals int, values ...float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(float64(value), 'g', -1, 32)
		if decimals != AllDigits && value < 1e9 && value > -1e9 {
			texts[i] = Rounded(float64(value), decimals)
		}
	}
	return strings.Join(texts, ", ")
}

// Rounded is a number with at most some decimals. Value leaves a float64 unrounded if it needs all its bits.
func Rounded(value float64, decimals int) string {
	if math.Abs(value) >= 1e15 {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "-0" {
		return "0"
	}
	return text
}

// Shorten cuts a text after some characters, and marks the cut.
func Shorten(text string, characters int) string {
	for at := range text {
		characters--
		if characters < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
