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

func TestJSONEscapesInTheMiddleOfText(t *testing.T) {
	if got := string(wire.AppendString(nil, "a\"b\\c\n\x00~\x7f\xffé d")); got != `"a\"b\\c\n\u0000~\u007f`+"\uFFFD"+`é d"` {
		t.Errorf("%+q", got)
	}
}

func TestJSONGathersFieldsUnderTheirPaths(t *testing.T) {
	root := &wire.Field{Shape: wire.Object, Children: []*wire.Field{
		{Name: "z", Under: "move.local", Value: int64(1)},
		{Name: "next", Shape: wire.Array, Children: []*wire.Field{{Framing: true}, {Value: true}, {Framing: true}, {}}},
		{Name: "y", Under: "move", Value: int64(2)},
		{Name: "count", Under: "hidden", Framing: true},
		{Name: "id", Value: int64(3)},
		{Name: "a", Under: "move.local", Value: int64(4)},
		{Name: "a", Under: "move", Shape: wire.Object},
		{Name: "id", Value: int64(5)},
	}}
	const want = `{"id":3,"id":5,"move":{"a":{},"local":{"a":4,"z":1},"y":2},"next":[true,null]}`
	if got := string(root.AppendJSON(nil)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
