package asheron

import (
	"strings"

	"brickshark/decode/asheron/message"
	"brickshark/world3d"
)

// turn is a character that a session plays, until the next.
type turn struct {
	since  int64
	player *world3d.Player
}

func (r *reading) name(character uint32, name string) {
	if name == "" || !message.IsCharacter(character) {
		return
	}
	r.names[int64(character)] = name
	if r.players[character] != nil {
		r.players[character].Rename(name)
	}
}

// meet makes a thing the figure of its player.
func (m moment) meet(t *thing) {
	id := uint32(t.ID)
	t.Player = m.players[id]
	if t.Player == nil {
		t.Player = &world3d.Player{Number: len(m.scene.Players), Character: t.ID, Name: m.names[int64(id)], Connection: m.connection}
		m.scene.Players = append(m.scene.Players, t.Player)
		if id != 0 {
			m.players[id] = t.Player
		}
	}
	t.Kind = world3d.KindPlayer
	if !t.Player.Captured {
		t.Player.Stays = append(t.Player.Stays, world3d.Stay{Time: m.time, World: m.world})
	}
}

// play notes whom the session plays, and reports whether that is news. Character 0 stands in until a message says.
func (m moment) play(character uint32) bool {
	switch own := m.own; {
	case own != nil && own.ID == int64(character):
		return false
	case own != nil && own.ID == 0 && m.things[character] == nil && m.players[character] == nil:
		own.ID, own.Player.Character, own.Player.Name = int64(character), int64(character), m.names[int64(character)]
		m.things[character], m.players[character] = own, own.Player
		delete(m.things, 0)
		return true
	case own != nil:
		own.Player.Depart(m.time, world3d.Gone)
		m.remove(own)
	}
	m.own = m.thing(character)
	if m.own.Player == nil {
		m.meet(m.own)
	}
	m.own.Player.Captured, m.turns = true, append(m.turns, turn{m.time, m.own.Player})
	m.beginVisit()
	return true
}

func (m moment) beginVisit() {
	player := m.own.Player
	m.visit, m.located, m.arrivals = len(m.scene.Visits), false, append(m.arrivals, m.index)
	m.scene.Visits = append(m.scene.Visits, world3d.Visit{Player: player, Time: m.time, World: m.world.ID})
	if n := len(player.Stays); n == 0 || player.Stays[n-1] != (world3d.Stay{Time: m.time, World: m.world}) ||
		player.AbsenceAt(m.time) != world3d.NotAbsent {
		player.Stays = append(player.Stays, world3d.Stay{Time: m.time, World: m.world})
	}
}

// arrive follows the played character. A visit begins on entering the world, and with each teleport to another landblock.
func (m moment) arrive(at *message.Position, jump, crossed bool) {
	if crossed {
		m.forget(landblockOf(at).sees)
	}
	if jump && crossed && m.located {
		m.beginVisit()
	}
	if stays := m.own.Player.Stays; !m.located {
		m.scene.Visits[m.visit].Place, stays[len(stays)-1].Place, m.located = placeName(at), placeName(at), true
	}
}

// claim takes the client's word on where its character is.
func (m moment) claim(at *message.Position, teleport uint16) *thing {
	if m.own == nil && len(m.turns) > 0 {
		return nil // it was under way when the character logged off
	} else if m.own == nil {
		m.play(0)
	}
	own := m.own
	if own.placed && older(teleport, own.teleport) {
		return own
	}
	if !own.walks {
		own.walks, m.scene.Walkers = true, append(m.scene.Walkers, own.Actor)
	}
	jump := teleport != own.teleport
	own.teleport, m.lastClaim = teleport, m.time
	m.place(own, at, jump, true)
	return own
}

func (m moment) leave() {
	m.forget(func(landblock) bool { return false })
	if m.own != nil {
		m.own.Player.Depart(m.time, world3d.Gone)
		m.remove(m.own)
		m.own = nil
	}
}

func (m moment) hear(chat *message.Chat) {
	if m.names[int64(chat.SenderID)] == "" {
		m.name(chat.SenderID, chat.SenderName.Value)
	}
	if t, text := m.things[chat.SenderID], strings.TrimSpace(chat.Text.Value); t != nil && text != "" {
		t.Say(m.time, text)
	}
}
