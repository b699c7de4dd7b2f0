package asheron

import (
	"fmt"
	"slices"

	"brickshark/decode/asheron/message"
	"brickshark/world3d"
)

// object is one thing of a server, however many sessions are told of it. It has an actor in each world that it was in.
type object struct {
	id      uint32
	player  *world3d.Player
	actor   *world3d.Actor // the latest, or nil while it is not known in which world it is
	actors  []*world3d.Actor
	walkers []*world3d.Actor // those with a claim
	moves   []move

	watchers int      // the sessions that have it in view, with a place
	views    []*thing // those, and perhaps some that no longer do
	playedIn *session

	counters          // of the latest news of its place
	toldAt, claimedAt int64
	toldIn            *session
	area              area

	said []line // the latest
}

// line is something said, and the session that heard it first.
type line struct {
	text string
	time int64
	in   *session
}

func (o *object) actorIn(world world3d.WorldID) *world3d.Actor {
	for _, a := range o.actors {
		if a.World.ID == world {
			return a
		}
	}
	return nil
}

// move is a change of world.
type move struct {
	since int64
	actor *world3d.Actor
}

// The scene's figures are over four units tall. At this they are a little larger than the game's people, in metres.
const figureScale = 0.6

// object makes one at its first mention. The stand-in for a character that is not known yet is its session's alone.
func (m *moment) object(id uint32) *object {
	o := m.server.objects[id]
	if o == nil {
		o = &object{id: id}
		if id != 0 {
			m.server.objects[id] = o
		}
	}
	return o
}

// show gives an object an actor if it has none: one without a place, in the session's world.
func (m *moment) show(o *object) {
	if o.actor == nil {
		m.bring(o, m.world())
	}
}

// bring takes an object out of the world that it was in, and of everyone's view there.
func (m *moment) bring(o *object, world *world3d.World) {
	before := o.actor
	if before != nil {
		m.hide(o)
	}
	o.actor = o.actorIn(world.ID)
	if o.actor == nil {
		o.actor = &world3d.Actor{
			Number: int32(len(m.scene.Actors)), ID: int64(o.id), Kind: world3d.KindItem, Name: fmt.Sprint("Object ", o.id),
			Scale: figureScale, World: world, Spans: []world3d.Span{{From: m.time, To: world3d.Forever}},
		}
		o.actors, m.scene.Actors, world.Actors = append(o.actors, o.actor), append(m.scene.Actors, o.actor), append(world.Actors, o.actor)
	}
	a := o.actor
	o.moves = append(o.moves, move{m.time, a})
	if before != nil {
		a.Name, a.Template, a.Kind, a.Scale = before.Name, before.Template, before.Kind, before.Scale
	}
	if o.player == nil && message.IsCharacter(o.id) {
		m.meet(o)
	}
	if o.player != nil {
		a.Player, a.Kind = o.player, world3d.KindPlayer
		if !o.player.Captured {
			o.player.Stays = append(o.player.Stays, world3d.Stay{Time: m.time, World: world})
		}
	}
}

// hide takes an object out of every session's view.
func (m *moment) hide(o *object) {
	for _, t := range o.views {
		t.unplace()
		t.listed = false
	}
	o.views = o.views[:0]
	m.vanish(o)
}

// vanish ends an object's time in view, unless some session still has it.
func (m *moment) vanish(o *object) {
	if o.actor == nil || o.watchers > 0 {
		return
	}
	if last := &o.actor.Spans[len(o.actor.Spans)-1]; last.To == world3d.Forever {
		last.To = m.time
		o.actor.Touch()
	}
}

// isEcho reports whether another session has just brought this news of an object's place, or later news. After longer
// than a packet can be late, the counters prove nothing, since the server may have loaded the object anew.
func (m *moment) isEcho(o *object, now counters) bool {
	if o.watchers == 0 || o.toldIn == m.session || m.time-o.toldAt >= retransmitted {
		return false
	}
	return older(now.instance, o.instance) || now.instance == o.instance &&
		(older(now.teleport, o.teleport) || now.teleport == o.teleport && !older(o.position, now.position))
}

// place adds to an object's track.
func (m *moment) place(t *thing, at *message.Position, jump, claimed bool) {
	o := t.object
	jump = jump || o.watchers == 0
	o.area = m.server.areaOf(at, o.area, jump)
	world := m.worldOf(o.area)
	changesWorld := o.actor == nil || o.actor.World != world
	if changesWorld {
		m.bring(o, world)
	}
	a, sample := o.actor, sampleAt(m.time, at)
	sample.Jump, sample.Claimed = jump || changesWorld, claimed
	if claimed && !slices.Contains(o.walkers, a) {
		o.walkers, m.scene.Walkers = append(o.walkers, a), append(m.scene.Walkers, a)
	}
	a.Track = append(a.Track, sample)
	a.Touch()
	if a.Spans[len(a.Spans)-1].To != world3d.Forever {
		a.Spans = append(a.Spans, world3d.Span{From: m.time, To: world3d.Forever})
	}
	m.watch(t, at, sample.Jump)
	// Another client may hear of a teleport before the player's own does.
	if own := o.playedIn; own != nil && own != m.session && sample.Jump {
		m.in(own).watch(own.own, at, true)
	}
}

// say shows a line once, although each session in earshot has it.
func (m *moment) say(o *object, text string) {
	const remembered = 8
	isCopy := func(l line) bool { return l.text == text && l.in != m.session && m.time-l.time < retransmitted }
	if o.actor != nil && !slices.ContainsFunc(o.said, isCopy) {
		o.said = append(o.said[max(len(o.said)-remembered, 0):], line{text, m.time, m.session})
		o.actor.Say(m.time, text)
	}
}
