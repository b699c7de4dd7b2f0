package wire_test

import (
	"encoding/binary"
	"math"
	"testing"

	"brickshark/decode/wire"
)

func TestVarLongAgreesWithTheStandardLibrary(t *testing.T) {
	for _, value := range []int64{0, 127, 128, 1 << 40, -1, math.MinInt64, math.MaxInt64} {
		want := binary.AppendUvarint(nil, uint64(value))
		written, _, _ := wire.Encode(layoutFunc(func(c *wire.Codec) { c.VarLong("v", &value) }))
		var c wire.Codec
		var read int64
		c.Read(want)
		c.VarLong("v", &read)
		if string(written) != string(want) || read != value || c.Irregularity() != nil {
			t.Errorf("%d is written as %x, and %x is read as %d", value, written, want, read)
		}
	}
}

func TestBigEndianValuesNeedNoByteBoundary(t *testing.T) {
	bit, small, large := true, int32(0x01020304), int32(300)
	layout := layoutFunc(func(c *wire.Codec) {
		c.Bit("bit", &bit)
		c.BigI32("small", &small)
		c.VarInt("large", &large)
	})
	data, _, _ := wire.Encode(layout)
	small, large = 0, 0
	var c wire.Codec
	c.Read(data)
	layout.Wire(&c)
	if string(data) != "\x80\x81\x01\x82\x56\x01\x00" || small != 0x01020304 || large != 300 {
		t.Errorf("%x is read as %x and %d", data, small, large)
	}
}

func TestJavaTextIsModifiedUTF8(t *testing.T) {
	for raw, want := range map[string]struct {
		value   string
		isJavas bool
	}{
		"a\xc0\x80é":               {"a\x00é", true},
		"\xed\xa0\xbe\xed\xb6\x88": {"🦈", true},
		"🦈\x00":                    {"🦈\x00", false},
		"\xed\xa0\xbe\xff":         {"\ufffd\ufffd", false},
	} {
		data := append([]byte{0, byte(len(raw))}, raw...)
		var text wire.Text
		layout := layoutFunc(func(c *wire.Codec) { c.Text("t", &text, wire.JavaStr, wire.Typed) })
		var c wire.Codec
		c.Read(data)
		layout.Wire(&c)
		if again, _, _ := wire.Encode(layout); text.Value != want.value || string(again) != string(data) {
			t.Errorf("%q is read as %q, and written back as %q", raw, text.Value, again)
		}
		text = wire.NewText(want.value)
		if fresh, _, _ := wire.Encode(layout); (string(fresh) == string(data)) != want.isJavas {
			t.Errorf("%q is written as %q", want.value, fresh)
		}
	}
}

func FuzzVarInt(f *testing.F) {
	for _, seed := range []string{"\x80\x01", "\x80\x00", "\xff\xff\xff\xff\x0f", "\xff\xff\xff\xff\x1f", "\x80\x80\x80\x80\x80\x01"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var c wire.Codec
		var value int32
		c.Read(data)
		c.VarInt("v", &value)
		isShortest := string(binary.AppendUvarint(nil, uint64(uint32(value)))) == string(data[:c.Pos()/8])
		if c.Pos() > 40 || c.OK() && isShortest != (c.Irregularity() == nil) {
			t.Fatalf("%x is read as %d up to bit %d, with %v", data, value, c.Pos(), c.Irregularity())
		}
	})
}
