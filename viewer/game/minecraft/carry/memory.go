package carry

import (
	"maps"
	"slices"

	"brickshark/decode/minecraft/packet"
)

// subject is one thing that a client keeps track of.
type subject struct {
	family family
	x, z   int32 // x alone for a number
	name   string
}

type family uint8

const (
	theSession family = iota
	theInventory
	aListedPlayer
	aTeam
	anObjective
	aMap
	// These do not outlast a change of dimension.
	theBody
	anEntity
	aColumn
)

var (
	session   = subject{family: theSession}
	inventory = subject{family: theInventory}
	body      = subject{family: theBody}
)

func entity(id int32) subject { return subject{family: anEntity, x: id} }

func listed(uuid packet.UUID) subject { return subject{family: aListedPlayer, name: string(uuid[:])} }

func column(x, z int32) subject { return subject{family: aColumn, x: x, z: z} }

func columnAt(place packet.Location) subject { return column(place.X>>4, place.Z>>4) }

// aspect is what of a subject a later packet replaces.
type aspect struct {
	of    packet.Type // the current packet's, if it is left empty
	key   int32
	place packet.Location
	name  string
}

// records are those of one packet, which has several only if it is very large.
type records []int

// memory is the packets that made a subject what it is, as far as the part does not carry them yet.
type memory struct {
	latest    map[aspect]records
	cumulated []records // each builds on those before
	recent    []records // of a figure, from the lead-in: whatever replaces them, they say how it was under way
	// company are subjects that must come with this one. A packet about many would otherwise leave the rest out of date.
	company   *[]subject
	isGone    bool // it comes only as another's company
	isCarried bool
}

func (c *carrier) carry(packet records) {
	for _, i := range packet {
		c.carried[i] = true
	}
}

func (c *carrier) carrySubject(first subject) {
	for due := []subject{first}; len(due) > 0; due = due[1:] {
		m := c.memories[due[0]]
		if m == nil {
			continue
		}
		for _, packet := range m.latest {
			c.carry(packet)
		}
		for _, packet := range slices.Concat(m.cumulated, m.recent) {
			c.carry(packet)
		}
		if m.company != nil {
			due, *m.company = append(due, *m.company...), nil
		}
		m.latest, m.cumulated, m.recent, m.isCarried = nil, nil, nil, true
	}
}

// recall is a subject's memory, which is carried if the current packet is chosen.
func (c *carrier) recall(s subject) *memory {
	if c.memories[s] == nil {
		c.memories[s] = &memory{}
	}
	if c.isChosen {
		c.carrySubject(s)
	} else if c.isInLeadIn && (s.family == theBody || s.family == anEntity) {
		c.memories[s].recent = append(c.memories[s].recent, c.current)
	}
	return c.memories[s]
}

// set has the current packet replace the last one about an aspect.
func (c *carrier) set(s subject, a aspect) {
	if a.of == (packet.Type{}) {
		a.of = c.packetType
	}
	m := c.recall(s)
	if m.latest == nil {
		m.latest = map[aspect]records{}
	}
	m.latest[a] = c.current
}

func (c *carrier) cumulate(s subject) {
	m := c.recall(s)
	m.cumulated = append(m.cumulated, c.current)
}

// build is cumulate for a packet that builds on the aspects as they are now.
func (c *carrier) build(s subject) {
	m := c.recall(s)
	m.cumulated, m.latest = append(slices.AppendSeq(m.cumulated, maps.Values(m.latest)), c.current), nil
}

// restart has the current packet replace all that a subject has cumulated.
func (c *carrier) restart(s subject) {
	if m := c.memories[s]; m != nil && !c.isInLeadIn {
		m.cumulated = nil
	}
	c.cumulate(s)
}

// begin has the current packet replace all about a subject.
func (c *carrier) begin(s subject) *memory {
	delete(c.memories, s)
	c.set(s, aspect{})
	return c.memories[s]
}

func (c *carrier) beginTogether(subjects []subject) {
	for _, s := range subjects {
		c.begin(s).company = &subjects
	}
}

// end forgets a subject. What the part has been told of must end there too.
func (c *carrier) end(s subject) {
	if c.recall(s).isCarried {
		c.carry(c.current)
	}
	delete(c.memories, s)
}

// retire is end for a subject that may yet come as another's company.
func (c *carrier) retire(s subject) {
	c.set(s, aspect{key: -1})
	c.memories[s].isGone = true
}
