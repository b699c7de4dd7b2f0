package minecraft

import (
	"fmt"

	"brickshark/decode/minecraft/registry"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/figures"
)

// world is one dimension of one server.
type world struct {
	*world3d.World
	entities map[int32]*entity // the latest with each ID
}

// entity is an actor, which is there for as long as any client has it in view.
type entity struct {
	*world3d.Actor
	spawnedAs int32 // its template before it was known what it holds, or 0 if no spawn was recorded
	latestID  int32
	person    *person
	spent     bool // it died or was picked up, so that another with its ID is another entity

	holders   int
	heldUntil int64 // by those that have let go

	owner       *client        // whose figure it is, while that is connected
	saidByOwner world3d.Stance // the flags on which the owner has spoken
	leader      *sighting      // the one that its track follows
	lastReport  int64          // of the leader
	lost        bool           // the way to its next sample is not known
	walks       bool           // it is among the scene's walkers

	rider, mount *entity
	mountedAt    int64

	health, maxHealth int32
	hasHealth         bool

	recent []telling
}

// sighting is an entity as one client has it.
type sighting struct {
	*entity
	at               [3]int32 // in 1/32 block, if placed
	placed           bool
	yaw, pitch, head int8
	turnsHead        bool // head has been sent
	footing          world3d.Footing
}

func (r *Reading) worldOf(id world3d.WorldID) *world {
	if r.worlds[id] == nil {
		r.worlds[id] = &world{World: &world3d.World{ID: id}, entities: map[int32]*entity{}}
		r.scene.Worlds = append(r.scene.Worlds, r.worlds[id].World)
	}
	return r.worlds[id]
}

func (m moment) newEntity(id int32) *entity {
	e := &entity{latestID: id, Actor: &world3d.Actor{
		Number: int32(len(m.scene.Actors)), ID: int64(id), Kind: world3d.KindProp, Scale: 1, World: m.world.World,
	}}
	m.entities = append(m.entities, e)
	m.scene.Actors, m.world.Actors = append(m.scene.Actors, e.Actor), append(m.world.Actors, e.Actor)
	return e
}

func (e *entity) become(time int64, template int32, kind world3d.Kind, body int32) {
	if e.spawnedAs == 0 {
		e.spawnedAs, e.Template, e.Kind, e.Name = template, template, kind, ""
		e.reshape(time, func(form *world3d.Form) { form.Body = body })
	}
}

func (e *entity) reshape(time int64, change func(*world3d.Form)) {
	form := e.FormAt(world3d.Forever)
	change(&form)
	e.SetForm(time, form)
}

// spawn is the entity that a spawn packet stands for: one that comes into view again or for another client, or a new one.
func (m moment) spawn(id, template int32, kind world3d.Kind, body int32) *entity {
	e := m.world.entities[id]
	if e == nil || e.person != nil || e.spawnedAs != 0 && e.spawnedAs != template || e.spent && e.holders == 0 && m.time-e.heldUntil > copiesWithin {
		e = m.newEntity(id)
		m.world.entities[id] = e
		delete(m.names, int64(id))
	}
	e.become(m.time, template, kind, body)
	return e
}

func (m moment) spawnMob(id int32, mob uint8) *entity {
	const bat, firstAnimal = 65, 90
	kind := world3d.KindNPC
	if mob < firstAnimal && mob != bat {
		kind = world3d.KindEnemy
	}
	if mob == livingArmorStand {
		return m.spawnObject(id, armorStand)
	}
	return m.spawn(id, registry.MobTemplate(int(mob)), kind, figures.Mob(mob))
}

// Some types of object.
const (
	boat         = 1
	droppedItem  = 2
	minecart     = 10
	fallingBlock = 70
	itemFrame    = 71
	armorStand   = 78

	livingArmorStand = 30 // as which plugins spawn it
)

func (m moment) spawnObject(id int32, object uint8) *entity {
	kind := world3d.KindProp
	switch object {
	case boat, minecart:
		kind = world3d.KindVehicle
	case droppedItem:
		kind = world3d.KindItem
	}
	return m.spawn(id, registry.ObjectTemplate(int(object)), kind, figures.Object(object))
}

// isLiving reports whether the entity has health, a head and the metadata that go with them.
func (e *entity) isLiving() bool { return registry.IsLiving(e.spawnedAs) }

// see puts an entity in the client's view, in place of any with that ID.
func (m moment) see(id int32, e *entity) *sighting {
	s := &sighting{entity: e}
	e.hold(m.time)
	m.forget(id)
	m.sees[id] = s
	return s
}

// forget takes an entity out of the client's view.
func (m moment) forget(id int32) {
	if s := m.sees[id]; s != nil {
		s.release(m.time)
		delete(m.sees, id)
	}
}

// entity is what an ID means to the client, or nil. Where its spawn may be missing, one is made at the first mention.
func (m moment) entity(id int32) *entity {
	switch s, e := m.sees[id], m.world.entities[id]; {
	case s != nil:
		return s.entity
	case m.knowsID && id == m.id:
		return m.own
	case e != nil || m.whole:
		return e
	}
	e := m.newEntity(id)
	e.Name, m.world.entities[id] = fmt.Sprint("Entity ", id), e
	return m.see(id, e).entity
}

func (e *entity) hold(time int64) {
	e.holders++
	if e.holders > 1 {
		return
	}
	if last := len(e.Spans) - 1; last >= 0 && e.Spans[last].To >= time {
		e.Spans[last].To = world3d.Forever
	} else {
		e.Spans = append(e.Spans, world3d.Span{From: time, To: world3d.Forever})
	}
	e.lost = true
	e.Touch()
}

func (e *entity) letGo(time int64) {
	e.holders--
	e.heldUntil = max(e.heldUntil, time)
	if e.holders == 0 {
		e.Spans[len(e.Spans)-1].To = e.heldUntil
		e.Touch()
		e.dismount(e.heldUntil)
		if e.rider != nil {
			e.rider.dismount(e.heldUntil)
		}
	}
}

func (s *sighting) release(time int64) {
	s.resign()
	s.letGo(time)
}

func (s *sighting) resign() {
	if s.leader == s {
		s.leader = nil
	}
}

func (e *entity) disown(c *client, time int64) {
	if e.owner == c {
		e.owner, e.saidByOwner = nil, 0
	}
	e.letGo(time)
}

// ride takes nil for getting off.
func (m moment) ride(rider, mount *entity) {
	n := news{what: mounted, number: -1}
	if mount != nil {
		n.number = int64(mount.Number)
	}
	if mount == rider || !rider.isNews(m.time, m.heard(), n) || mount != nil && mount.rider == rider {
		return
	}
	rider.dismount(m.time)
	if mount == nil {
		return
	}
	if mount.rider != nil {
		mount.rider.dismount(m.time)
	}
	mount.rider, rider.mount, rider.mountedAt = rider, mount, m.time
	rider.Ride(m.time, mount.Actor)
}

func (e *entity) dismount(time int64) {
	if e.mount != nil {
		e.Ride(max(time, e.mountedAt), nil)
		e.mount.rider, e.mount = nil, nil
	}
}
