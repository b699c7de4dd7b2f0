package asheron

import (
	"cmp"
	"strings"

	"brickshark/decode/asheron/message"
	"brickshark/world3d"
)

// turn is a character that a session plays, until the next.
type turn struct {
	since  int64
	player *world3d.Player
}

func (s *session) name(character uint32, name string) {
	if name == "" || !message.IsCharacter(character) {
		return
	}
	s.names[int64(character)], s.server.nicknames[character] = name, name
	if o := s.server.objects[character]; o != nil && o.player != nil {
		o.player.Rename(name)
	}
}

// meet finds an object's player. A character may go from one server to another, so only its name can show that the
// same ID is someone else's.
func (m *moment) meet(o *object) {
	name := m.server.nicknames[o.id]
	o.player = m.players[o.id]
	if o.player == nil || name != "" && o.player.Name != "" && name != o.player.Name {
		o.player = &world3d.Player{Number: len(m.scene.Players), Character: int64(o.id), Connection: m.connection}
		m.scene.Players = append(m.scene.Players, o.player)
		if o.id != 0 {
			m.players[o.id] = o.player
		}
	}
	o.player.Rename(cmp.Or(name, o.player.Name, m.names[int64(o.id)]))
}

// play notes whom the session plays, and reports whether that is news. Character 0 stands in until a message says.
func (m *moment) play(character uint32) bool {
	switch own := m.own; {
	case own != nil && own.object.id == character:
		return false
	case own != nil && own.object.id == 0 && m.server.objects[character] == nil && m.players[character] == nil:
		m.identify(character)
		return true
	case own != nil:
		m.stopPlaying()
	}
	t := m.thing(character)
	o := t.object
	if o.playedIn != nil {
		m.in(o.playedIn).leave() // that session ended without a word
	}
	if o.player == nil {
		m.meet(o)
	}
	m.own, o.playedIn, o.player.Captured = t, m.session, true
	m.turns = append(m.turns, turn{m.time, o.player})
	m.beginVisit()
	return true
}

// identify gives the stand-in its character.
func (m *moment) identify(character uint32) {
	o := m.own.object
	o.id, o.player.Character, o.player.Name = character, int64(character), m.names[int64(character)]
	for _, a := range o.actors {
		a.ID = int64(character)
	}
	m.things[character], m.server.objects[character], m.players[character] = m.own, o, o.player
	delete(m.things, 0)
}

func (m *moment) beginVisit() {
	m.visit, m.located, m.arrivals = len(m.scene.Visits), false, append(m.arrivals, m.index)
	m.scene.Visits = append(m.scene.Visits, world3d.Visit{Player: m.own.object.player, Time: m.time, World: m.world().ID})
}

// stay notes that the played character is in the world of its actor.
func (m *moment) stay(place string) {
	player, world := m.own.object.player, m.own.object.actor.World
	m.route, m.scene.Visits[m.visit].World = append(m.route, whereabouts{since: m.time, world: world}), world.ID
	n, since := len(player.Stays), m.scene.Visits[m.visit].Time
	if n > 0 && player.Stays[n-1].World == world && player.Stays[n-1].Time >= since && player.AbsenceAt(m.time) == world3d.NotAbsent {
		player.Stays[n-1].Place = place
	} else {
		player.Stays = append(player.Stays, world3d.Stay{Time: m.time, World: world, Place: place})
	}
	m.stayed = m.visit
	player.Touch()
}

// settle shows a played character that has no place yet, unless its creation is about to give it one.
func (m *moment) settle() {
	if m.own != nil && !m.entering && m.stayed != m.visit {
		m.show(m.own.object)
		m.stay("")
	}
}

// arrive follows the played character. A visit begins on entering the world, and with each teleport to another area.
func (m *moment) arrive(at *message.Position, jump, crossed bool) {
	m.entering = false
	if crossed {
		m.forget(m.own.area.sees)
	}
	if jump && crossed && m.located {
		m.beginVisit()
	}
	if !m.located {
		m.scene.Visits[m.visit].Place, m.located = placeName(at), true
		m.stay(placeName(at))
	}
}

// claim takes the client's word on where its character is.
func (m *moment) claim(at *message.Position, teleport uint16) *thing {
	if m.own == nil && len(m.turns) > 0 {
		return nil // it was under way when the character logged off
	} else if m.own == nil {
		m.play(0)
	}
	own, o := m.own, m.own.object
	if own.placed && older(teleport, o.teleport) {
		return own
	}
	jump := teleport != o.teleport
	o.teleport, o.claimedAt = teleport, m.time
	m.place(own, at, jump, true)
	return own
}

func (m *moment) leave() {
	m.forget(func(area) bool { return false })
	if m.own != nil {
		m.stopPlaying()
	}
	m.entering, m.route = false, append(m.route, whereabouts{m.time, m.world(), true})
}

func (m *moment) stopPlaying() {
	o := m.own.object
	o.player.Depart(m.time, world3d.Gone)
	m.hide(o)
	m.own, o.playedIn = nil, nil
}

func (m *moment) hear(chat *message.Chat) {
	if m.server.nicknames[chat.SenderID] == "" {
		m.name(chat.SenderID, chat.SenderName.Value)
	}
	if o, text := m.server.objects[chat.SenderID], strings.TrimSpace(chat.Text.Value); o != nil && text != "" {
		m.say(o, text)
	}
}
