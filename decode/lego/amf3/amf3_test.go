package amf3_test

import (
	"bytes"
	"strings"
	"testing"

	"brickshark/decode/lego/amf3"
	"brickshark/decode/wire"
)

type top struct{ amf3.Value }

func (v *top) Wire(c *wire.Codec) { v.Value.Wire(c, "v") }

func read(data string) (value *top, json string, c wire.Codec) {
	value = new(top)
	root := c.Describe([]byte(data))
	value.Wire(&c)
	return value, string(root.AppendJSON(nil)), c
}

// The bytes are put together by hand from Adobe's specification.
var cases = map[string]string{
	"\x00":                                 `null`,
	"\x03":                                 `true`,
	"\x04\x7f":                             `127`,
	"\x04\x81\x00":                         `128`,
	"\x04\x80\x05":                         `5`,
	"\x04\xff\xff\x7f":                     `2097151`,
	"\x04\x80\xc0\x80\x00":                 `2097152`,
	"\x04\xff\xff\xff\xff":                 `536870911`,
	"\x05\x00\x00\x00\x00\x00\x00\xf8\x3f": `1.5`,
	"\x06\x01":                             `""`,
	"\x09\x03\x03b\x06\x05hi\x03a\x06\x02\x01\x06\x00": `{"[]":["b"],"a":"hi","b":"hi"}`,
	// Both the count and the length take two bytes.
	"\x09\x82\x03\x01" + strings.Repeat("\x02", 128) + "\x06\x83\x11" + strings.Repeat("s", 200): `{"[]":[` +
		strings.Repeat("false,", 128) + `"` + strings.Repeat("s", 200) + `"]}`,
}

func TestValuesReadAndAreWrittenAsTheyCame(t *testing.T) {
	for data, want := range cases {
		value, json, c := read(data)
		if again, _, _ := wire.Encode(value); json != `{"v":`+want+`}` || !c.OK() || c.Left() != 0 || string(again) != data {
			t.Errorf("%.40x gives %.80s, %v, and is written as %.40x", data, json, c.Failure(), again)
		}
	}
}

func TestAReferenceGivesWayWhenItsStringChanges(t *testing.T) {
	value, _, _ := read("\x09\x01\x11objectID\x06\x0542\x03b\x06\x02\x01")
	wire.Edit(value, &wire.Editor{Integer: func(wire.Kind, *uint64) {}, Text: func(kind wire.Kind, text *wire.Text) {
		if kind == wire.ObjectID {
			text.Value = "7"
		}
	}})
	data, _, _ := wire.Encode(value)
	if _, json, _ := read(string(data)); json != `{"v":{"b":"42","objectID":"7"}}` {
		t.Errorf("got %s", json)
	}
}

func TestBadValues(t *testing.T) {
	for data, want := range map[string]string{
		"\x0a":                                 "not one of",
		"\x06\x00":                             "has not been sent",
		"\x06\xff\xff\xff\xff":                 "ends here",
		"\x09\xff\xff\xff\xff":                 "more than the packet can hold",
		strings.Repeat("\x09\x03\x01", 10_000): "64 deep",
		"\x09\x81\x80\x01\x01\x06\x81\x80\x01" + strings.Repeat("s", 8192) + strings.Repeat("\x06\x00", 8191): "16 MiB",
	} {
		if _, _, c := read(data); c.OK() || !strings.Contains(c.Failure().Reason, want) {
			t.Errorf("%.20x gives %v, want %q", data, c.Failure(), want)
		}
	}
}

func FuzzAMF3(f *testing.F) {
	for data := range cases {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if value, _, c := read(string(data)); c.OK() {
			if again, _, err := wire.Encode(value); !bytes.Equal(again, data[:c.Pos()/8]) {
				t.Fatalf("written back as %x, %v", again, err)
			}
		}
	})
}
