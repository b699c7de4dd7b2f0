// Package nbt is Minecraft's Named Binary Tags, as version 1.8 sends them. It is not public API and may change.
//
// A named tag is a byte for its type, its name, and its value. Numbers are big-endian, and text is Java's modified
// UTF-8. A compound is named tags up to a byte of 0. A list is one type, a 32-bit count, and values without names.
package nbt

import (
	"fmt"
	"math"

	"brickshark/decode/wire"
)

// Type is what a tag holds.
type Type uint8

// The types.
const (
	End Type = iota
	Byte
	Short
	Int
	Long
	Float
	Double
	ByteArray
	String
	List
	Compound
	IntArray
)

// MaxDepth is how deep lists and compounds may nest.
const MaxDepth = 512

// Tag is one value. Which field holds it depends on Type.
type Tag struct {
	Type     Type
	ItemType Type      // of a List
	Name     wire.Text // in a Compound, and of the root
	Number   int64     // of the integers; the bits of a Float or Double
	Text     wire.Text
	Bytes    []byte
	Items    []Tag // of a List, Compound or IntArray
}

// Get follows names down through compounds. It is nil if one is missing, or if t is nil.
func (t *Tag) Get(path ...string) *Tag {
	if t == nil || len(path) == 0 {
		return t
	}
	if t.Type == Compound {
		// Of two tags with one name, the game keeps the last.
		for i := len(t.Items) - 1; i >= 0; i-- {
			if t.Items[i].Name.Value == path[0] {
				return t.Items[i].Get(path[1:]...)
			}
		}
	}
	return nil
}

// Field is a root tag, or a single 0 for nil.
func Field(c *wire.Codec, name string, root **Tag) {
	start := c.Pos()
	if c.Reading() {
		*root = nil
		if c.NextIsNot(byte(End)) {
			*root = &wire.Grow(c, []Tag(nil), 1)[:1][0]
		}
	}
	if c.Describing() && !c.Reading() {
		listNames(c, name)
		return
	}
	if *root == nil {
		c.Framing().U8(name, new(uint8))
		return
	}
	(*root).wireHeader(c)
	(*root).wireValue(c, name, place{})
	joinHeader(c, start)
}

// listNames describes a tag of each name that the game uses, for a codec that only asks what fields there can be.
func listNames(c *wire.Codec, name string) {
	c.Begin(name)
	for known := range kinds {
		if known != "" {
			c.Show(known, nil)
		}
	}
	c.End()
}

// wireHeader moves the type, and the name unless the type is End.
func (t *Tag) wireHeader(c *wire.Codec) {
	c.Framing().U8("(type)", (*uint8)(&t.Type))
	if t.Type != End {
		kind := wire.GameText
		if c.Editing() {
			kind = kindOfName(t.Name.Value)
		}
		c.Framing().Text("(name)", &t.Name, wire.JavaStr, kind)
	}
}

func (t *Tag) wireText(c *wire.Codec, name string, at place) {
	kind := wire.Typed
	if c.Editing() {
		kind = at.kindOfText(t.Text.Value)
	}
	c.Text(name, &t.Text, wire.JavaStr, kind)
	if c.Describing() {
		c.Last().Kind = at.kindOfText(t.Text.Value)
	}
}

// joinHeader describes the last tag and its type and name as one field.
func joinHeader(c *wire.Codec, start int) {
	if c.Describing() {
		c.Last().Start = start
		c.Unlist(2)
	}
}

func (t *Tag) wireValue(c *wire.Codec, name string, at place) {
	if at.depth > MaxDepth {
		c.Fail(name, fmt.Sprintf("tags nest more than %d deep", MaxDepth))
		return
	}
	switch t.Type {
	case Byte, Short, Int, Long, Float, Double:
		t.wireNumber(c, name, at)
	case ByteArray:
		c.Blob(name, &t.Bytes, wire.CountBig32, wire.Junk)
	case String:
		t.wireText(c, name, at)
	case List, IntArray:
		t.wireList(c, name, at)
	case Compound:
		t.wireCompound(c, name, at)
	default:
		c.Fail(name, fmt.Sprintf("no tag has type %d", t.Type))
	}
}

func (t *Tag) wireNumber(c *wire.Codec, name string, at place) {
	switch t.Type {
	case Byte:
		narrow := int8(t.Number)
		c.I8(name, &narrow)
		t.Number = int64(narrow)
	case Short:
		narrow := int16(t.Number)
		c.BigI16(name, &narrow)
		t.Number = int64(narrow)
	case Int:
		narrow := int32(t.Number)
		if at.inArray {
			c.As(at.kindOfNumber())
		}
		c.BigI32(name, &narrow)
		t.Number = int64(narrow)
	case Long:
		c.As(at.kindOfNumber()).BigI64(name, &t.Number)
	case Float:
		value := math.Float32frombits(uint32(t.Number))
		c.BigF32(name, &value)
		t.Number = int64(math.Float32bits(value))
	case Double:
		value := math.Float64frombits(uint64(t.Number))
		c.BigF64(name, &value)
		t.Number = int64(math.Float64bits(value))
	}
}

func (t *Tag) wireList(c *wire.Codec, name string, at place) {
	start := c.Pos()
	if t.Type == IntArray {
		t.ItemType, at.inArray = Int, true
	} else {
		c.Framing().U8(name, (*uint8)(&t.ItemType))
	}
	// In a list of lists, the entry's number has gone to its type.
	hasType := t.Type == List && c.Describing()
	if hasType {
		name = c.Last().Name
	}
	c.BeginArray(name)
	count := c.Count("(count)", len(t.Items), wire.CountBig32)
	if c.Reserve("(count)", count) && c.Reading() {
		t.Items = wire.Grow(c, []Tag(nil), count)[:count]
	}
	at.depth++
	for i := 0; i < count && c.OK(); i++ {
		t.Items[i].Type = t.ItemType
		t.Items[i].wireValue(c, "", at)
	}
	c.End()
	if hasType && c.Describing() {
		c.Last().Start = start
		c.Unlist(1)
	}
}

// A compound does not say how many tags it has.
const usualTags = 4

func (t *Tag) wireCompound(c *wire.Codec, name string, at place) {
	c.Begin(name)
	for i := 0; c.OK(); i++ {
		if c.NextIsNot(byte(End)) && c.Reserve("(type)", 1) {
			if i == cap(t.Items) {
				t.Items = wire.Grow(c, t.Items, usualTags)
			}
			t.Items = t.Items[:i+1]
		}
		if i == len(t.Items) {
			c.Framing().U8("(end)", new(uint8))
			break
		}
		item, start := &t.Items[i], c.Pos()
		// An editor may change the name, and what the value holds goes by the name that it had.
		named := item.Name.Value
		item.wireHeader(c)
		if c.Reading() {
			named = item.Name.Value
		}
		item.wireValue(c, item.Name.Value, at.inside(named))
		joinHeader(c, start)
	}
	c.End()
}
