package display_test

import (
	"math"
	"testing"

	"brickshark/decode/wire"
	"brickshark/viewer/page/display"
)

func TestRounded(t *testing.T) {
	for _, test := range []struct {
		value    float64
		decimals int
		want     string
	}{
		{10.02009038207567, 2, "10.02"}, {22, 2, "22"}, {0, 0, "0"}, {100, 0, "100"}, {-0.04, 1, "0"}, {-0.06, 1, "-0.1"},
		{29999999.5, 2, "29999999.5"}, {1e300, 2, "1e+300"}, {math.NaN(), 2, "NaN"},
	} {
		if got := display.Rounded(test.value, test.decimals); got != test.want {
			t.Errorf("%v with %d decimals is %q, want %q", test.value, test.decimals, got, test.want)
		}
	}
}

func TestAFieldThatRoundsToZeroHasNoSign(t *testing.T) {
	negativeZero := math.Copysign(0, -1)
	for want, value := range map[string]any{
		"0": negativeZero, "0, 0, 0": wire.Vec3{0, float32(negativeZero), -0.001}, "0, 0.71, 0, 100": wire.Quat{-1e-9, 0.707, 1e-9, 100},
	} {
		if got := display.Value(value, 2); got != want {
			t.Errorf("%v is %q, want %q", value, got, want)
		}
	}
}
