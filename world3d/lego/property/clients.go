package property

import (
	"slices"

	"brickshark/world3d"
)

// client is one connection to a world.
type client struct {
	world      *world
	key        int64 // in world.clients
	connection int
	character  int64
	gone       bool
	listed     bool // it has been sent the list of models
	watching   map[*Model]struct{}
	doubts     []int // Removed events that rest on nothing but one destruction on this connection
}

// A server may destroy all that a player has in view this long before the connection is seen to end.
const farewellTime = 1_000_000

// client is nil for a broadcast.
func (b *Builder) client(origin *Origin) *client {
	if origin.Broadcast {
		return nil
	}
	c := b.clients[origin.Connection]
	if c == nil {
		c = &client{world: b.world(origin), connection: origin.Connection, watching: map[*Model]struct{}{}}
		b.clients[origin.Connection], c.character = c, b.character(origin)
		c.key = c.character
		if c.key == 0 {
			c.key = -int64(c.connection)
		}
		c.arrive(origin.Time)
	}
	if c.character == 0 {
		c.character = b.character(origin)
	}
	return c
}

// arrive also ends the character's earlier connection, since few captures show one closing.
func (c *client) arrive(time int64) {
	if earlier := c.world.clients[c.key]; earlier != nil && earlier != c {
		earlier.leave(time)
	}
	c.gone, c.world.clients[c.key] = false, c
}

// leave keeps the models as they were last seen.
func (c *client) leave(time int64) {
	w := c.world
	c.gone = true
	if w.clients[c.key] == c {
		delete(w.clients, c.key)
	}
	for model := range c.watching {
		c.unwatch(model)
	}
	for _, at := range c.doubts {
		if event := w.Events[at]; !event.Withdrawn && event.Model.missed && time-event.Time < farewellTime {
			event.Withdrawn = true
			w.restore(event.Model)
		}
	}
	c.doubts = nil
}

func (c *client) watch(model *Model) {
	if _, has := c.watching[model]; !has {
		c.watching[model], model.watchers = struct{}{}, append(model.watchers, c)
	}
}

func (c *client) unwatch(model *Model) {
	delete(c.watching, model)
	model.watchers = slices.DeleteFunc(model.watchers, func(watcher *client) bool { return watcher == c })
	c.world.unseen[model] = struct{}{}
}

// dropAbsent lets go of the watchers whose players have since turned up in another world.
func (b *Builder) dropAbsent(model *Model, origin *Origin) {
	for _, c := range slices.Clone(model.watchers) {
		var now *world3d.World
		if player := b.roster.PlayerOn(c.connection); player != nil && c.connection != origin.Connection {
			now = player.WorldAt(origin.Time)
		}
		if now != nil && now.ID != origin.World {
			c.leave(origin.Time)
		}
	}
}
