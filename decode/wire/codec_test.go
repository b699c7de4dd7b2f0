package wire_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

type layoutFunc func(*wire.Codec)

func (f layoutFunc) Wire(c *wire.Codec) { f(c) }

func describe(data []byte, layout layoutFunc) (*wire.Field, *wire.Failure) {
	var c wire.Codec
	root := c.Describe(data)
	layout(&c)
	return root, c.Failure()
}

func unhex(text string) []byte { return fixtures.Must(hex.DecodeString(text)) }

func TestBitsFillFromTheTopAndBytesAreLittleEndian(t *testing.T) {
	flag, number := true, uint16(11)
	data, bits, err := wire.Encode(layoutFunc(func(c *wire.Codec) {
		c.Bit("flag", &flag)
		c.U16("number", &number)
	}))
	if !bytes.Equal(data, unhex("858000")) || bits != 17 || err != nil {
		t.Errorf("got %x, %d bits, %v", data, bits, err)
	}
}

// sample has one of everything.
type sample struct {
	lead             []bool
	small            int16
	big              uint64
	double           float64
	turn             wire.Quat
	speed            wire.Opt[float32]
	owner            wire.Opt[int64]
	fixed, wide, key wire.Text
	list             []uint8
	blob             []byte
	rest             wire.Rest
}

func (s *sample) Wire(c *wire.Codec) {
	wire.Chain(c, "lead", &s.lead, c.Boolean)
	c.Enum(wire.Names{-2: "MINUS_TWO"}).I16("small", &s.small)
	c.U64("big", &s.big)
	c.F64("double", &s.double)
	c.QuatW("turn", &s.turn)
	wire.Default(c, "speed", &s.speed, 0.05, c.F32)
	wire.Optional(c, "owner", &s.owner, c.ObjectID)
	c.Text("fixed", &s.fixed, wire.Fixed(4), wire.GameText)
	c.Text("wide", &s.wide, wire.WStr8, wire.Typed)
	c.Text("key", &s.key, wire.FixedWide(2), wire.Secret)
	wire.List(c, "list", &s.list, wire.Count8, c.U8)
	c.Blob("blob", &s.blob, wire.Count8, wire.Plain)
	c.Rest(&s.rest)
}

var filled = sample{
	lead: []bool{true}, small: -2, big: math.MaxUint64, double: math.NaN(), turn: wire.Quat{1, 2, 3, 1e-5},
	fixed: wire.NewText("\xff"), wide: wire.NewText("é\x1b😀\""), key: wire.NewText("pw"), list: []uint8{7}, blob: []byte{0xAB},
}

func TestJSON(t *testing.T) {
	data, _, _ := wire.Encode(&filled)
	root, failure := describe(data, new(sample).Wire)
	const want = `{"big":"18446744073709551615","blob":{"hex":"ab"},"double":null,"fixed":{"hex":"ff"},"lead":[true],` +
		`"list":[7],"small":"MINUS_TWO (-2)","speed":0.05000000074505806,"turn":[1.0,2.0,3.0,9.999999747378752e-06],` +
		`"wide":"é\u001b😀\""}`
	if got := string(root.AppendJSON(nil)); got != want || failure != nil {
		t.Errorf("got  %s, %v\nwant %s", got, failure, want)
	}
	if key := root.Child("key"); key.Value != nil || key.End-key.Start != 32 || root.Child("fixed").Kind != wire.GameText {
		t.Errorf("the secret is described as %+v", key)
	}
}

func TestAFailureNamesItsFieldAndBitAndKeepsWhatWasRead(t *testing.T) {
	var first, second uint16
	root, failure := describe(unhex("010002"), func(c *wire.Codec) {
		c.Begin("group")
		c.U16("first", &first)
		c.U16("second", &second)
		c.Begin("later")
		c.End()
		c.End()
	})
	if got := string(root.AppendJSON(nil)); got != `{"group":{"first":1}}` || failure.Field != "group.second" || failure.Bit != 16 {
		t.Errorf("got %s, %+v", got, failure)
	}
}

func TestAFalseCountFailsBeforeAllocating(t *testing.T) {
	var c wire.Codec
	var list []uint64
	var text wire.Text
	data := unhex("ffffff7f0000")
	if allocations := testing.AllocsPerRun(1, func() {
		c.Read(data)
		wire.List(&c, "list", &list, wire.Count32, c.U64)
		c.Read(data)
		c.Text("text", &text, wire.WStr32, wire.Typed)
	}); allocations > 0 || c.OK() {
		t.Errorf("%v allocations, failure %v", allocations, c.Failure())
	}
}

func TestJunkAfterATerminatorLastsUntilTheTextChanges(t *testing.T) {
	var text wire.Text
	layout := layoutFunc(func(c *wire.Codec) { c.Text("text", &text, wire.Fixed(4), wire.Typed) })
	_, _ = describe([]byte("a\x00zz"), layout)
	for _, step := range [][2]string{{"a", "a\x00zz"}, {"b", "b\x00\x00\x00"}, {"toolong", ""}} {
		text.Value = step[0]
		if got, _, err := wire.Encode(layout); string(got) != step[1] || (err != nil) != (step[1] == "") {
			t.Errorf("%q is written as %q, %v", step[0], got, err)
		}
	}
}

func FuzzCodec(f *testing.F) {
	seed, _, _ := wire.Encode(&filled)
	f.Add(seed)
	f.Add(append(seed, 1, 2, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		var c wire.Codec
		var value sample
		c.Read(data)
		value.Wire(&c)
		if _, failure := describe(data, new(sample).Wire); (failure == nil) != c.OK() {
			t.Fatalf("reading gives %v, describing %v", c.Failure(), failure)
		}
		if again, _, err := wire.Encode(&value); c.OK() && !bytes.Equal(again, data) {
			t.Fatalf("written back as %x, %v", again, err)
		}
	})
}
