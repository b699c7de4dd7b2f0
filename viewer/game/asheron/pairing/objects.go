package pairing

import (
	"slices"

	"brickshark/decode/asheron/message"
	"brickshark/viewer/diff"
)

// Objects tells which object of one run is which of the other. The zero value is ready.
type Objects struct {
	known    [2]map[uint32]*object
	unpaired [2][]*object
	isFresh  bool // an object has come since the latest pairing
}

// object is as it was first seen.
type object struct {
	id, class uint32
	name      string
	place     uint64
	partner   *object
}

// Note takes a message from the server.
func (o *Objects) Note(side diff.Side, m *message.Message) {
	switch body := m.Body.(type) {
	case *message.Object:
		if seen := o.of(side, body.ObjectID); seen.class == 0 && seen.place == 0 {
			at := &body.Physics.Position
			seen.class, seen.name = body.Weenie.ClassID.Value, body.Weenie.Name.Value
			seen.place = uint64(at.Cell)<<32 | uint64(uint16(int32(at.Origin[0])))<<16 | uint64(uint16(int32(at.Origin[1])))
		}
	case *message.CharacterList:
		for _, character := range body.Characters {
			o.of(side, character.CharacterID).name = character.Name.Value
		}
	}
}

func (o *Objects) of(side diff.Side, id uint32) *object {
	if o.known[side] == nil {
		o.known[side] = map[uint32]*object{}
	}
	if o.known[side][id] == nil {
		o.known[side][id] = &object{id: id}
		o.unpaired[side], o.isFresh = append(o.unpaired[side], o.known[side][id]), true
	}
	return o.known[side][id]
}

// Pair says that two IDs are of one object, unless either has its partner.
func (o *Objects) Pair(inRecording, inReplay uint32) {
	if a, b := o.of(recorded, inRecording), o.of(replayed, inReplay); a.partner == nil && b.partner == nil {
		a.partner, b.partner = b, a
	}
}

// IsDynamic reports whether an ID is one that a server gives out as it runs. The others are the world's or a character's.
func IsDynamic(id uint32) bool { return id>>31 == 1 && id != 1<<32-1 }

// likenesses go from the surest to the loosest. The last two let a changed name or class be named as such.
var likenesses = []func(*object) likeness{
	func(o *object) likeness { return numbers(uint64(o.id), uint64(o.class), o.place).named(o.name) },
	func(o *object) likeness {
		if IsDynamic(o.id) || message.IsCharacter(o.id) {
			return numbers(uint64(o.id>>31), uint64(o.class), o.place).named(o.name)
		}
		return numbers(uint64(o.id), 0, 0)
	},
	func(o *object) likeness {
		if message.IsCharacter(o.id) {
			return numbers(0, 0, 0).named(o.name)
		}
		return numbers(uint64(o.id), uint64(o.class), 0).named(o.name)
	},
	func(o *object) likeness { return ifDynamic(o, numbers(0, uint64(o.class), 0).named(o.name)) },
	func(o *object) likeness { return ifDynamic(o, numbers(0, uint64(o.class), o.place)) },
	func(o *object) likeness { return ifDynamic(o, numbers(0, 0, o.place).named(o.name)) },
}

func ifDynamic(o *object, l likeness) likeness {
	if IsDynamic(o.id) {
		return l
	}
	return numbers(uint64(o.id), 0, 0)
}

func (o *Objects) settle() {
	for side := range o.unpaired {
		o.unpaired[side] = slices.DeleteFunc(o.unpaired[side], func(each *object) bool { return each.partner != nil })
	}
	for _, like := range likenesses {
		o.unpaired = match(o.unpaired, like, func(a, b *object) { a.partner, b.partner = b, a })
	}
	o.isFresh = false
}

// Other is the other side's ID for an object. An ID that neither side describes stands for itself.
func (o *Objects) Other(side diff.Side, id uint32) (other uint32, found bool) {
	known := o.known[side][id]
	if known != nil && known.partner == nil && o.isFresh {
		o.settle()
	}
	if known != nil && known.partner != nil {
		return known.partner.id, true
	}
	return id, known == nil && o.known[1-side][id] == nil
}

// Knows reports whether a side has described an object.
func (o *Objects) Knows(side diff.Side, id uint32) bool { return o.known[side][id] != nil }
