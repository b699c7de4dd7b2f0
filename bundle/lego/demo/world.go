package demo

import (
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

var dialect = replica.Dialect{Stock: true, ExactBits: true}

// world is one instance of a zone.
type world struct {
	*server
	objects       []*object
	players       []*player
	lastNetworkID uint16
	property      *property // nil in most worlds
}

// object is anything that is constructed, players too.
type object struct {
	id        int64
	lot       int32
	name      string
	networkID uint16
	health    int32
	backAt    int    // the tick at which a smashed object returns, or 0
	shirt     uint32 // a player's color ID; the trousers have the next
	model     *brickModel

	home, position, goal wire.Vec3
	roam, speed          float32
	heading              float64
	restUntil            int
}

func (g *generator) newWorld(zone, instance uint16) *world {
	w := &world{server: g.newServer(bundle.SourceWorld, zone, instance)}
	for _, place := range level(zone) {
		at := wire.Vec3{place.x, floor, place.z}
		o := &object{
			lot: place.lot, home: at, position: at, goal: at, roam: place.roam, speed: 3.5,
			heading: math.Atan2(float64(-place.x), float64(-place.z)),
		}
		w.spawn(g, o)
		w.objects = append(w.objects, o)
	}
	return w
}

// spawn gives an object its IDs, and shows it to everyone.
func (w *world) spawn(g *generator, o *object) {
	if o.lot != replica.PlayerLOT {
		g.nextID++
		o.id = 1<<58 | 1<<46 | g.nextID
	}
	if o.networkID == 0 {
		w.lastNetworkID++
		o.networkID = w.lastNetworkID
	}
	o.health, o.backAt = 4, 0
	w.tellAll(g, o.packet(g, replica.Construction))
}

func (w *world) tellAll(g *generator, layout wire.Layout) {
	if len(w.players) == 0 {
		return
	}
	packet := g.encode(layout)
	for _, p := range w.players {
		g.record(w.server, p, bundle.Sent, packet)
	}
}

// packet fills in every component that the demo uses; the object's layout picks those that are sent.
func (o *object) packet(g *generator, op replica.Op) *replica.Packet {
	p := &replica.Packet{Op: op, NetworkID: o.networkID, Header: replica.Header{ID: o.id, LOT: o.lot, Name: wire.NewText(o.name)}}
	if o.model != nil {
		p.Header.Config = o.model.config()
	}
	p.Layout = g.registry.UsualLayout(&p.Header, dialect)
	place := replica.Place{Sent: true, Position: o.position, Rotation: facing(o.heading)}
	p.Controllable.Frame = replica.Frame{Place: place, OnGround: true}
	if o.model != nil {
		p.Simple.Place = place
		o.addModel(p)
	}
	if op == replica.Construction {
		p.Character.Look[shirtLook], p.Character.Look[trousersLook] = o.shirt, o.shirt+1
		p.Simple.Place, p.Phantom.Place, p.Level = place, place, wire.Some[uint32](7)
		p.QuickBuild.Changed, p.QuickBuild.Enabled, p.QuickBuild.Activator = true, true, o.position
		o.addHealth(p)
	}
	return p
}

func (o *object) addHealth(p *replica.Packet) {
	p.Destroyable = replica.DestroyableData{
		HasStats: true, Health: o.health, MaxHealth: 4, ActualMax: [3]float32{4}, Factions: []int32{1},
		Smashable: o.lot != replica.PlayerLOT,
	}
}

// walk steers towards the goal, and picks another on arrival. It reports whether the object moved.
func (o *object) walk(g *generator) bool {
	if o.roam == 0 || g.tick < o.restUntil {
		return false
	}
	dx, dz := float64(o.goal[0]-o.position[0]), float64(o.goal[2]-o.position[2])
	if math.Hypot(dx, dz) < 3 {
		sin, cos := math.Sincos(2 * math.Pi * g.random.Float64())
		reach := float64(o.roam) * (0.5 + g.random.Float64()/2)
		o.goal = wire.Vec3{o.home[0] + float32(sin*reach), floor, o.home[2] + float32(cos*reach)}
		if g.random.IntN(4) == 0 {
			o.restUntil = g.tick + 10 + g.random.IntN(25)
		}
	}
	o.steer(math.Atan2(dx, dz))
	o.step(o.speed)
	return true
}

// steer turns a tick's worth towards a heading, and reports whether there was any way to go.
func (o *object) steer(heading float64) bool {
	by := max(-0.28, min(0.28, math.Remainder(heading-o.heading, 2*math.Pi)))
	o.heading += by
	return math.Abs(by) > 1e-3
}

func (o *object) step(speed float32) {
	sin, cos := math.Sincos(o.heading)
	o.position[0] += float32(sin) * speed * tick / 1e6
	o.position[2] += float32(cos) * speed * tick / 1e6
}

func (w *world) advance(g *generator) {
	if len(w.players) == 0 {
		return
	}
	if w.property != nil {
		w.property.build(g)
	}
	for _, o := range w.objects {
		switch {
		case o.backAt != 0 && g.tick >= o.backAt:
			w.spawn(g, o)
		case o.backAt != 0:
		case o.lot == lotCrate && g.tick%5 == 0 && slices.ContainsFunc(w.players, o.isNear):
			w.hit(g, o)
		case o.walk(g) && g.tick%2 == 0:
			w.tellAll(g, o.packet(g, replica.Update))
		}
	}
}

func (o *object) isNear(p *player) bool {
	return math.Hypot(float64(p.position[0]-o.position[0]), float64(p.position[2]-o.position[2])) < 8
}

func (w *world) hit(g *generator, o *object) {
	o.health -= 2
	update := o.packet(g, replica.Update)
	o.addHealth(update)
	w.tellAll(g, update)
	if o.health <= 0 {
		o.backAt = g.tick + 80
		w.tellAll(g, o.packet(g, replica.Destruction))
	}
}
