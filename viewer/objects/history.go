package objects

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// History is every change to one object. It is read once, a step at a time; any moment is then a binary search.
type History struct {
	Actor   *world3d.Actor
	Packets []int32  // the records about it, game messages included
	Unread  int      // those of its state that did not read exactly, and were left out
	Values  []*Value // in order of first appearance

	x               *index.Index
	next            int
	groups          node
	from            origin
	claimed, served odometer
	claimants       []int32 // the connections that claimed a position for it
	claims          string  // the name of their packets
}

// origin is the packet being merged.
type origin struct {
	time               int64
	record, connection int32
}

// node finds a field's Value by its names, without joining them for each packet.
type node struct {
	value    *Value
	children map[string]*node
}

func (n *node) child(name string) *node {
	child := n.children[name]
	if child == nil {
		if n.children == nil {
			n.children = map[string]*node{}
		}
		child = &node{}
		n.children[name] = child
	}
	return child
}

// NewHistory has read nothing yet. It holds for one edition of the index.
func NewHistory(x *index.Index, actor *world3d.Actor) *History { return &History{Actor: actor, x: x} }

// Read is a whole history.
func Read(x *index.Index, actor *world3d.Actor) (h *History, err error) {
	for h = NewHistory(x, actor); err == nil && !h.Done(); {
		err = h.Step()
	}
	return h, err
}

// Done reports whether every record indexed so far has been read.
func (h *History) Done() bool { return h.next >= h.x.Len() }

// Progress goes from 0 to 1.
func (h *History) Progress() float64 { return float64(h.next) / float64(max(h.x.Len(), 1)) }

// Step reads on for a few milliseconds at most.
func (h *History) Step() error {
	const recordsPerStep, packetsPerStep = 4096, 32
	end, enough := min(h.next+recordsPerStep, h.x.Len()), len(h.Packets)+packetsPerStep
	for ; h.next < end && len(h.Packets) < enough; h.next++ {
		if !h.concerns(h.next) {
			continue
		}
		h.Packets = append(h.Packets, int32(h.next))
		// Unlike At, Each reads through the block cache.
		if err := h.x.Each(h.next, h.next+1, h.add); err != nil {
			h.Packets = h.Packets[:len(h.Packets)-1]
			return err
		}
	}
	return nil
}

func (h *History) concerns(i int) bool {
	id, isAbout := h.x.About(i)
	if isAbout && id != h.Actor.ID || !isAbout && (h.Actor.Player == nil || !h.x.KindAt(i).Claims) {
		return false
	}
	_, roams := h.x.Reading().(game.Locator) // so its actors in other worlds have the same history
	if _, number := h.x.Subject(i); !roams && number != game.None && number != h.Actor.Number && h.x.Scene().Actors[number].ID == h.Actor.ID {
		return false // its ID was used again
	}
	header := h.x.Routes()[h.x.RouteOf(i)].Record()
	return h.x.ServerOf(game.WorldOf(&header)) == h.x.ServerOf(h.Actor.World.ID) && (isAbout || h.x.ActorOf(i, &header) == h.Actor)
}

// Filter selects the object's Packets.
func (h *History) Filter() string {
	text, world := fmt.Sprintf("about == %d", h.Actor.ID), h.Actor.World.ID
	if len(h.claimants) > 0 {
		connections := strings.ReplaceAll(strings.Trim(fmt.Sprint(h.claimants), "[]"), " ", ", ")
		text = fmt.Sprintf("(%s or (name == %q and connection in {%s}))", text, h.claims, connections)
	}
	text += " and " + h.x.ServerFilter(world)
	if world.Clone != 0 {
		text += fmt.Sprintf(" and clone == %d", world.Clone)
	}
	return text
}

func (h *History) add(i int, record *bundle.Record) error {
	kind := h.x.KindAt(i)
	if !kind.Stateful {
		return nil
	}
	h.from = origin{record.Time, int32(i), int32(h.x.Connection(i))}
	if kind.Claims && !slices.Contains(h.claimants, h.from.connection) {
		h.claimants, h.claims = append(h.claimants, h.from.connection), kind.Name
	}
	description := h.x.Describe(i, record)
	if description.Status != wire.Exact {
		h.Unread++
	}
	if merger, is := h.x.Reading().(game.ObjectMerger); is {
		merger.MergeInto(h.Actor, record, &description, merging{h})
	} else {
		h.x.Game().Merge(record, &description, merging{h})
	}
	return nil
}

// merging is a History as a game.State.
type merging struct{ *History }

func (h merging) Set(group, name string, f *wire.Field) {
	n := h.groups.child(group).child(name)
	h.set(n, group, name, f)
	if n.children != nil {
		h.forget(n)
	}
}

func (h merging) Forget(group, name string) { h.forget(h.groups.child(group).child(name)) }

func (h merging) Moved(group string) {
	if group == game.Claimed {
		h.measure(&h.claimed, group)
	} else if h.Actor.Player != nil {
		h.measure(&h.served, group)
	}
}

func (h merging) Made() {
	if span, _ := latestSpan(h.Actor, h.from.time); span.From != h.from.time {
		return
	}
	for name, group := range h.groups.children {
		if name != game.Claimed {
			h.forget(group)
		}
	}
	h.served = odometer{}
}

func (h *History) set(n *node, group, name string, f *wire.Field) {
	value := f.Value
	switch bytes, isBytes := value.([]byte); {
	case isBytes:
		value = hex.EncodeToString(bytes)
	case value == nil:
		empty := f.Shape == wire.Array
		for _, child := range f.Children {
			if !child.Framing {
				empty = false
				h.set(n.child(child.Name), group, name+"."+child.Name, child)
			}
		}
		if !empty {
			return
		}
		value = Empty{}
	}
	v := h.valueOf(n, group, name)
	v.Kind = f.Kind
	v.set(h.from, value)
	if f.Label != "" {
		if v.labels == nil {
			v.labels = map[any]string{}
		}
		v.labels[value] = f.Label
	}
}

func (h *History) valueOf(n *node, group, name string) *Value {
	if n.value == nil {
		n.value = &Value{Group: group, Name: name, sent: -1}
		h.Values = append(h.Values, n.value)
	}
	return n.value
}

// forget unsets the values at and below a node that the current packet did not send.
func (h *History) forget(n *node) {
	if v := n.value; v != nil && v.sent != h.from.record && !v.Derived {
		v.set(h.from, nil)
	}
	for _, child := range n.children {
		h.forget(child)
	}
}
