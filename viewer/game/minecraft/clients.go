package minecraft

import (
	"slices"

	"brickshark/world3d"
)

const (
	second = 1_000_000
	tick   = second / 20
)

// client is what one connection has been told, and has said.
type client struct {
	connection int
	person     *person // nil before the server accepts it
	id         int32   // its own entity's, if knowsID
	knowsID    bool

	world *world  // nil before play and after the end
	own   *entity // its figure there
	sees  map[int32]*sighting
	// It has been seen to enter the world and nothing was lost since, so it has no entities but those in sees.
	whole bool

	body      body
	inventory inventory
	hasHealth bool // it is told its own health

	last     int64 // the time of its latest record
	delisted bool  // another client has been told that it left
	silent   bool  // it is taken for gone, unless it has another record
	over     bool  // it was kicked, or its player has connected again

	delistedAt int64
}

// moment is a record of a client.
type moment struct {
	*Reading
	*client
	time int64
}

// No record shows that a connection closed, so silence has to. Servers give up on a client after the longer time.
const (
	silenceOfTheGone     = 30 * second
	silenceOfTheDelisted = second
)

// dropSilent takes clients out of the scene as of their last record.
func (r *Reading) dropSilent(now int64) {
	r.present = slices.DeleteFunc(r.present, func(c *client) bool {
		quiet := now - c.last
		c.silent = quiet > silenceOfTheGone || c.delisted && quiet > silenceOfTheDelisted
		if c.silent && c.world != nil {
			c.withdraw(c.last + tick)
			c.person.Depart(c.last+tick, world3d.Gone)
		}
		return c.silent
	})
}

// withdraw lets go of all that a client has in view, but remembers it.
func (c *client) withdraw(time int64) {
	for _, s := range c.sees {
		s.release(time)
	}
	c.own.disown(c, time)
}

// resume undoes dropSilent.
func (m moment) resume() {
	m.silent, m.present = false, append(m.present, m.client)
	if m.world == nil {
		return
	}
	for _, s := range m.sees {
		s.hold(m.time)
	}
	m.ownFigure()
}

// enter begins a client's stay in a world.
func (m moment) enter(id world3d.WorldID) {
	m.leave(m.time)
	m.world, m.sees, m.body = m.worldOf(id), map[int32]*sighting{}, body{}
	m.identify()
	if other := m.person.client; other != nil && other != m.client && other.world != nil && other.world.ID.Instance == id.Instance {
		m.end(other, min(other.last+tick, m.time)) // a server lets a player in once
	}
	m.person.client, m.person.Captured = m.client, true
	m.own = m.figureOf(m.person, m.id)
	if m.knowsID {
		m.world.entities[m.id] = m.own
	}
	m.ownFigure()
	m.scene.Visits = append(m.scene.Visits, world3d.Visit{Player: m.person.Player, Time: m.time, World: id})
	m.inventory.shown = [world3d.SlotCount]world3d.Item{}
	m.showGear()
}

func (m moment) ownFigure() {
	m.own.owner, m.own.saidByOwner = m.client, 0
	m.own.hold(m.time)
	m.person.stay(m.time, m.world)
}

func (c *client) leave(time int64) {
	if c.world != nil && !c.silent {
		c.withdraw(time)
	}
	c.world, c.own, c.sees = nil, nil, nil
}

// end is for a connection that is known to be over.
func (*Reading) end(c *client, time int64) {
	if c.world != nil {
		c.person.Depart(time, world3d.Gone)
	}
	c.leave(time)
	c.over = true
}

// distrust follows a loss of packets to the client. Until it is given a place outright, moves lead nowhere.
func (c *client) distrust() {
	c.whole, c.body.awaited = false, false
	for _, s := range c.sees {
		s.placed = false
		s.resign()
	}
}
