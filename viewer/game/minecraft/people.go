package minecraft

import (
	"strings"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/figures"
)

// person is a player under all of its connections and entity IDs.
type person struct {
	*world3d.Player
	uuid    packet.UUID // zeros if the capture never says
	client  *client     // its latest, if it was recorded
	figures map[*world]*entity
}

func (m moment) newPerson() *person {
	p := &person{Player: &world3d.Player{Number: len(m.scene.Players), Connection: m.connection}, figures: map[*world]*entity{}}
	m.scene.Players, m.people = append(m.scene.Players, p.Player), append(m.people, p)
	return p
}

func (m moment) personWith(uuid packet.UUID) *person {
	if m.byUUID[uuid] == nil {
		m.recognize(m.newPerson(), uuid)
	}
	return m.byUUID[uuid]
}

func (r *Reading) recognize(p *person, uuid packet.UUID) {
	p.uuid, r.byUUID[uuid] = uuid, p
	r.name(p, r.listed[uuid])
}

func (r *Reading) name(p *person, name string) {
	if name == "" {
		return
	}
	p.Rename(name)
	r.byName[name] = p
	for _, figure := range p.figures {
		r.names[figure.ID] = name
	}
	if p.Character != 0 {
		r.names[p.Character] = name
	}
}

// list takes an entry of the player list, which has the names that spawn packets lack.
func (r *Reading) list(uuid packet.UUID, name string) {
	r.listed[uuid] = name
	if p := r.byUUID[uuid]; p != nil && p.Name == "" {
		r.name(p, name)
	}
}

// delist is no proof that a player left: plugins hide players this way.
func (m moment) delist(uuid packet.UUID) {
	if p := m.byUUID[uuid]; p != nil && p.client != nil && p.client != m.client {
		p.client.delisted, p.client.delistedAt = true, m.time
	}
}

// identify finds a person for a client whose login was not recorded.
func (m moment) identify() {
	if m.person != nil {
		return
	}
	if e := m.world.entities[m.id]; m.knowsID && e != nil && e.person != nil {
		m.person = e.person
	} else {
		m.person = m.newPerson()
	}
}

// figureOf is a person's one entity in the client's world.
func (m moment) figureOf(p *person, id int32) *entity {
	e := p.figures[m.world]
	if e == nil {
		if e = m.world.entities[id]; e == nil || e.spawnedAs != 0 || id == 0 {
			e = m.newEntity(id)
		}
		e.become(m.time, registry.PlayerTemplate, world3d.KindPlayer, figures.Player)
		e.person, e.Player, p.figures[m.world] = p, p.Player, e
	}
	if p.Character == 0 {
		p.Character = int64(id)
	}
	if p.Name != "" && id != 0 {
		m.names[int64(id)] = p.Name
	}
	return e
}

// meet is the figure that a spawn packet stands for.
func (m moment) meet(id int32, uuid packet.UUID) *entity {
	if e := m.world.entities[id]; e != nil && e.owner != nil && e.owner.id == id {
		// Behind a proxy, a client is told another UUID for itself than others are.
		if e.person.uuid == (packet.UUID{}) {
			m.recognize(e.person, uuid)
		}
		m.byUUID[uuid] = e.person
	}
	p := m.personWith(uuid)
	e := m.figureOf(p, id)
	if other := m.sees[e.latestID]; other != nil && other.entity == e && e.latestID != id && e.owner == nil {
		// Plugins show one profile in several places at once.
		e = m.spawn(id, registry.PlayerTemplate, world3d.KindNPC, figures.Player)
		e.Name = p.Name
		return e
	}
	m.world.entities[id], e.latestID = e, id
	if p.client == nil || p.client.world == nil || p.client.silent && p.client.id != id {
		p.stay(m.time, m.world)
	}
	return e
}

func (p *person) stay(time int64, w *world) {
	if p.WorldAt(world3d.Forever) != w.World || p.AbsenceAt(world3d.Forever) != world3d.NotAbsent {
		p.Stays = append(p.Stays, world3d.Stay{Time: time, World: w.World})
	}
}

// speak takes a line that the client typed.
func (m moment) speak(line string) {
	if !strings.HasPrefix(line, "/") {
		m.say(m.own, line, m.ownWord())
	}
}

// hear takes a line of chat from the server. Its speaker may be in another dimension.
func (m moment) hear(speaker, text string) {
	if p := m.byName[speaker]; p != nil && p.WorldAt(world3d.Forever) != nil {
		m.say(p.figures[m.worlds[p.WorldAt(world3d.Forever).ID]], text, m.heard())
	}
}

func (m moment) say(e *entity, text string, from witness) {
	// Servers make one space of several.
	if text = strings.Join(strings.Fields(text), " "); text != "" && e.isNews(m.time, from, news{what: spoke, text: text}) {
		e.Say(m.time, text)
	}
}
