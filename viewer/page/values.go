package page

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

const allDigits = -1

// formatValue is a field's value for people, with floats rounded to some decimals or allDigits.
func formatValue(value any, decimals int) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		if float64(float32(v)) != v {
			return strconv.FormatFloat(v, 'g', -1, 64)
		}
		return formatFloats(decimals, float32(v))
	case wire.Vec3:
		return formatFloats(decimals, v[:]...)
	case wire.Quat:
		return formatFloats(decimals, v[:]...)
	case []byte:
		const shown = 24
		if len(v) > shown {
			return fmt.Sprintf("%x… (%d bytes)", v[:shown], len(v))
		}
		return hex.EncodeToString(v)
	}
	return fmt.Sprint(value)
}

func formatFloats(decimals int, values ...float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(float64(value), 'g', -1, 32)
		if decimals != allDigits && value < 1e9 && value > -1e9 {
			texts[i] = strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(float64(value), 'f', decimals, 32), "0"), ".")
		}
	}
	return strings.Join(texts, ", ")
}

func shorten(text string, characters int) string {
	for at := range text {
		characters--
		if characters < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
