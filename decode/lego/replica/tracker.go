package replica

import (
	"cmp"
	"math/bits"
	"slices"

	"brickshark/decode/wire"
)

// Link is where a packet was seen. The numbers are the caller's own.
type Link struct {
	Connection int32
	Server     uint64 // network IDs belong to a server
	Broadcast  bool   // sent to all of the server's connections
}

// Object is one construction, as one connection saw it. It outlives its destruction, since servers send updates
// and second destructions afterwards.
//
// A construction does not list its components. The object keeps every list that fits it exactly, and drops those that a
// later update refutes. A broadcast belongs to no connection, and uses the server's latest construction.
type Object struct {
	ID         int64
	LOT        int32
	Destroyed  bool
	variants   int32  // index into Tracker.variants, or noVariants
	candidates uint64 // the variants that fit the construction and no update has refuted
	settled    bool   // all candidates read updates alike
	misfit     bool   // no variant fits the construction
}

const (
	// NoObject stands for the object of a packet whose network ID was never constructed.
	NoObject   = -1
	noVariants = -1
)

// Result is what a packet did.
type Result struct {
	Packet   *Packet // valid until the next call, and not to be changed. Unless Status is exact, its components may hold anything
	Status   wire.Status
	Object   int32 // number of the object, or NoObject
	Replaced int32 // the live object whose network ID a construction took, or NoObject
}

// Tracker follows the objects of a capture. Give it the packets that servers sent, in timeline order.
type Tracker struct {
	registry Registry
	dialect  Dialect
	evidence evidence
	fitter

	objects    []Object
	handles    handles          // by connection
	latest     handles          // by server
	broadcasts handles          // the same, for constructions that were broadcast
	servers    map[uint64]int32 // their numbers

	variants   []*variantSet
	variantsOf map[traits]int32
}

// NewTracker starts with no objects.
func NewTracker(registry Registry, dialect Dialect) *Tracker {
	return &Tracker{registry: registry, dialect: dialect, variantsOf: map[traits]int32{}, servers: map[uint64]int32{}}
}

// Object returns an object by its number.
func (t *Tracker) Object(number int32) *Object { return &t.objects[number] }

// Layout is the likeliest component list of an object, or 0 if the database would be needed.
func (t *Tracker) Layout(number int32) Layout {
	object := t.Object(number)
	if object.variants == noVariants {
		return 0
	}
	return t.variants[object.variants].layouts[bits.TrailingZeros64(object.candidates)]
}

// NeedsDatabase reports whether any object's components have gone unread for want of the game's database.
func (t *Tracker) NeedsDatabase() bool {
	return t.registry == nil && slices.ContainsFunc(t.objects, func(object Object) bool { return object.variants == noVariants })
}

// Read decodes a replica packet of the given length in bits, and applies it to the table of objects.
func (t *Tracker) Read(link Link, data []byte, length int) Result {
	t.evidence.count(length)
	if number := t.readSettled(&link, data, length); number != NoObject {
		return Result{Packet: &t.packet, Status: wire.Exact, Object: number, Replaced: NoObject}
	}
	result := Result{Packet: &t.packet, Status: wire.Partial, Object: NoObject, Replaced: NoObject}
	if !t.begin(data, length, t.dialect.ExactBits) {
		return result
	}
	result.Object = t.find(&link, t.packet.NetworkID)
	exact := false
	switch {
	case t.packet.Op == Construction:
		if result.Object != NoObject && !t.Object(result.Object).Destroyed {
			result.Replaced = result.Object
		}
		result.Object, exact = t.construct(link)
	case t.packet.Op == Destruction:
		exact = t.codec.Left() < 8
		if result.Object != NoObject {
			t.Object(result.Object).Destroyed = true
		}
	case result.Object != NoObject:
		exact = t.update(t.Object(result.Object))
	}
	if exact {
		result.Status = wire.Exact
	}
	return result
}

func (t *Tracker) serverOf(link *Link) int32 {
	number, known := t.servers[link.Server]
	if !known {
		number = int32(len(t.servers))
		t.servers[link.Server] = number
	}
	return number
}

// The handles hold object numbers plus one, so that a miss gives NoObject.
func (t *Tracker) find(link *Link, networkID uint16) int32 {
	if link.Broadcast {
		return t.latest.get(t.serverOf(link), networkID) - 1
	}
	own := t.handles.get(link.Connection, networkID)
	if t.broadcasts.isEmpty() {
		return own - 1
	}
	return max(own, t.broadcasts.get(t.serverOf(link), networkID)) - 1
}

func (t *Tracker) construct(link Link) (number int32, exact bool) {
	header := &t.packet.Header
	t.objects = append(t.objects, Object{ID: header.ID, LOT: header.LOT, variants: t.variantsFor(traitsOf(header))})
	number = int32(len(t.objects) - 1)
	t.latest.set(t.serverOf(&link), t.packet.NetworkID, number+1)
	if link.Broadcast {
		t.broadcasts.set(t.serverOf(&link), t.packet.NetworkID, number+1)
	} else {
		t.handles.set(link.Connection, t.packet.NetworkID, number+1)
	}
	object := t.Object(number)
	if object.variants == noVariants {
		return number, false
	}
	// If nothing fits, every variant stays a candidate for the updates.
	object.candidates = 1<<len(t.variants[object.variants].layouts) - 1
	if !t.readFamily() {
		return number, false
	}
	t.weighDialects()
	fit := t.fitOf(object.variants)
	object.candidates = cmp.Or(fit.candidates, object.candidates)
	object.misfit = !t.choose(object)
	fit.candidates = object.candidates
	return number, !object.misfit
}

func (t *Tracker) variantsFor(key traits) int32 {
	types, known := t.registry.types(key.lot)
	if !known && t.registry == nil {
		return noVariants
	}
	if !known {
		key.lot = 0 // unknown LOTs share their lists
	}
	number, cached := t.variantsOf[key]
	if !cached {
		number = int32(len(t.variants))
		t.variants, t.variantsOf[key] = append(t.variants, newVariantSet(key.variants(types, t.dialect.Stock))), number
	}
	return number
}

func (t *Tracker) update(object *Object) (exact bool) {
	if object.variants == noVariants || !t.readFamily() {
		return false
	}
	if object.settled && t.read(t.variants[object.variants].layouts[bits.TrailingZeros64(object.candidates)]) {
		return true
	}
	return t.choose(object)
}

// choose drops the candidates that do not fit the packet, unless none does, and reads it with the first left.
func (t *Tracker) choose(object *Object) (exact bool) {
	set := t.variants[object.variants]
	fitting, held := t.narrow(set, object.candidates)
	if fitting != 0 {
		object.candidates = fitting
	}
	first := set.layouts[bits.TrailingZeros64(object.candidates)]
	object.settled = true
	for rest := object.candidates; rest != 0; rest &= rest - 1 {
		object.settled = object.settled && (set.layouts[bits.TrailingZeros64(rest)]^first)&^constructionOnly == 0
	}
	return held && t.complete(first) || t.readEitherQuirks(first)
}
