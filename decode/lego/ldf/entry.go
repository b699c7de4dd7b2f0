// Package ldf reads and writes the game's name-value lists, in binary, compressed and text form. It is not public
// API and may change.
package ldf

import (
	"strconv"

	"brickshark/decode/wire"
)

// Type is the type of an entry's value.
type Type uint8

// The value types.
const (
	Wide   Type = 0
	I32    Type = 1
	F32    Type = 3
	F64    Type = 4
	U32    Type = 5
	Bool   Type = 7
	U64    Type = 8
	ID     Type = 9
	Narrow Type = 13
)

// MaxEntries is the most entries that one list may have. Real lists have some dozens.
const MaxEntries = 1 << 16

// Entry is one name and value. Its Type says which of the value fields is used.
type Entry struct {
	Key     wire.Text
	Type    Type
	Int     int64 // I32, U32, Bool, ID, and the bits of a U64
	Float32 float32
	Float64 float64
	Text    wire.Text // Wide and Narrow
}

// Int makes an entry of an integer or boolean type.
func Int(key string, valueType Type, value int64) Entry {
	return Entry{Key: wire.NewText(key), Type: valueType, Int: value}
}

// Text makes an entry of a text type.
func Text(key string, valueType Type, value string) Entry {
	return Entry{Key: wire.NewText(key), Type: valueType, Text: wire.NewText(value)}
}

// String is the entry as "key=type:value".
func (e *Entry) String() string {
	var value string
	switch e.Type {
	case Wide, Narrow:
		value, _ = narrowText.Display(e.Text.Value).(string)
	case F32:
		value = strconv.FormatFloat(float64(e.Float32), 'f', 6, 64)
	case F64:
		value = strconv.FormatFloat(e.Float64, 'f', 6, 64)
	case Bool:
		value = strconv.FormatInt(min(e.Int, 1), 10)
	case U64:
		value = strconv.FormatUint(uint64(e.Int), 10)
	default:
		value = strconv.FormatInt(e.Int, 10)
	}
	return e.Key.Value + "=" + strconv.Itoa(int(e.Type)) + ":" + value
}

var narrowText = wire.Str32.OrLatin1()

// Wire is the binary form: the key's size in bytes, the key, the type and the value.
func (e *Entry) Wire(c *wire.Codec) {
	var keySize uint8
	if !c.Reading() {
		units := wire.WStr8.Units(&e.Key)
		keySize = uint8(2 * units)
		if units > 127 {
			c.Fail("key", "the key is longer than 127 characters")
		}
	}
	c.U8("keySize", &keySize)
	if keySize%2 != 0 {
		c.Fail("key", "its size is not a whole number of UTF-16 units")
	}
	c.Text("key", &e.Key, wire.ExactlyWide(int(keySize/2)), wire.GameText)
	c.U8("type", (*uint8)(&e.Type))
	kind := wire.Plain
	if !c.Reading() || c.Describing() {
		kind = e.Kind() // plain reading has no use for it
	}
	e.wireValue(c.As(kind), kind)
}

func (e *Entry) wireValue(c *wire.Codec, kind wire.Kind) {
	switch e.Type {
	case Wide:
		c.Text("value", &e.Text, wire.WStr32, kind)
	case Narrow:
		c.Text("value", &e.Text, narrowText, kind)
	case F32:
		c.F32("value", &e.Float32)
	case F64:
		c.F64("value", &e.Float64)
	case I32:
		viaInt(&e.Int, c.I32)
	case U32:
		viaInt(&e.Int, c.U32)
	case Bool:
		viaInt(&e.Int, c.U8)
	case U64:
		viaInt(&e.Int, c.U64)
	case ID:
		c.I64("value", &e.Int)
	default:
		c.Fail("value", "type "+strconv.Itoa(int(e.Type))+" is not an LDF type")
	}
}

func viaInt[T int32 | uint32 | uint8 | uint64](stored *int64, field func(string, *T)) {
	value := T(*stored)
	field("value", &value)
	*stored = int64(value)
}

// Entries is a list in wire order.
type Entries []Entry

// Find returns the first entry with that key, or nil.
func (list Entries) Find(key string) *Entry {
	for i := range list {
		if list[i].Key.Value == key {
			return &list[i]
		}
	}
	return nil
}

// Binary is a u32 count and that many binary entries.
func Binary(c *wire.Codec, name string, list *Entries) {
	read := 0
	wire.List(c, name, (*[]Entry)(list), wire.Count32, func(_ string, e *Entry) {
		read++
		if read > MaxEntries {
			c.Fail("", "the list has more than 65,536 entries")
		}
		c.Nested("", e)
		if c.Describing() {
			c.Last().Value = e.String()
		}
	})
}
