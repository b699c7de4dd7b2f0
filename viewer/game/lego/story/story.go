// Package story tells what happened in a capture of LEGO Universe. It is not public API and may change.
package story

import (
	"cmp"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// Scene knows who and what is in the worlds.
type Scene interface {
	NameOf(character int64) string
	Find(world world3d.WorldID, object int64) *world3d.Actor
}

type teller struct {
	*game.Story
	x          game.Capture
	scene      Scene
	properties *property.Builder
	tables     *gamedata.Tables
	journeys

	clients    map[int]*client
	missions   map[mission]int32   // the latest state
	items      map[int64]int32     // LOTs
	confirmed  map[mission]bool    // the client has answered its dialogue
	characters map[string][]string // the names that each account has played
	logins     map[int]string      // accounts, by place in Events
}

// client is what is remembered of one connection.
type client struct {
	user      string
	selecting bool   // it has left its world for character selection
	trade     *trade // awaiting the vendor's answer
	owns      belongings

	checks  map[uint8]check // by request ID
	refused *refusal
}

// New has seen no record yet.
func New(x game.Capture, story *game.Story, scene Scene, properties *property.Builder, tables *gamedata.Tables) game.Teller {
	return &teller{
		Story: story, x: x, scene: scene, properties: properties, tables: tables, journeys: newJourneys(x),
		clients: map[int]*client{}, missions: map[mission]int32{}, items: map[int64]int32{},
		confirmed: map[mission]bool{}, characters: map[string][]string{}, logins: map[int]string{},
	}
}

func (*teller) Wants(id game.ID) bool {
	if message, isMessage := packet.ID(id).Message(); isMessage {
		return slices.Contains(gameMessages, message) || slices.Contains(lootMessages, message)
	}
	return slices.Contains(sessionPackets, packet.ID(id)) || slices.Contains(chatPackets, packet.ID(id))
}

// moment is a record that is being looked at.
type moment struct {
	*teller
	i      int
	record *bundle.Record
	client *client
}

func (t *teller) Add(i int, record *bundle.Record) {
	if !stream.IsClients(record) && record.Flags != bundle.Broadcast {
		return
	}
	decoded, status := t.x.Decode(i, record)
	p, isPacket := decoded.(*packet.Packet)
	if status != wire.Exact || !isPacket {
		return
	}
	number := t.x.Connection(i)
	if t.clients[number] == nil {
		t.clients[number] = &client{}
	}
	m := moment{t, i, record, t.clients[number]}
	told := len(t.Events)
	m.session(p)
	m.chat(p.Body)
	m.play(p)
	m.loot(p)
	m.attribute(p, told)
}

func (t *teller) Finish() {
	t.addLostTravellers()
	t.attributeLogins()
	for _, world := range t.properties.Worlds {
		t.addProperty(world)
	}
}

// character is the one played on the record's connection, or 0.
func (m moment) character() int64 {
	if player := m.x.PlayerOf(m.i); player != nil {
		return cmp.Or(player.Character, m.record.Character)
	}
	return m.record.Character
}

// player names whoever is on the record's connection.
func (m moment) player() string {
	if id := m.character(); id != 0 {
		return m.characterName(id)
	}
	return m.account()
}

func (m moment) characterName(id int64) string {
	return (&world3d.Player{Character: id, Name: m.scene.NameOf(id)}).Label()
}
