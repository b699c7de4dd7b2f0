package wire_test

import (
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

func TestJSONEscapesWhatWouldReorderALine(t *testing.T) {
	const text = "é\u061c\u200e\u200f\u202a\u202e\u2066\u2069\u009b世"
	got := wire.AppendString(nil, text)
	if string(got) != `"é\u061c\u200e\u200f\u202a\u202e\u2066\u2069\u009b世"` || fixtures.Parse[string](got) != text {
		t.Errorf("%+q", got)
	}
}
