package export

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/world3d"
	"brickshark/world3d/lego/scene"
)

var (
	idConstruction = packet.IDOf(packet.RakNet, uint32(replica.Construction))
	idDestruction  = packet.IDOf(packet.RakNet, uint32(replica.Destruction))
)

// needs finds what a selection depends on. Its maps give the first record that needs a thing: the thing's state just
// before that record is carried.
type needs struct {
	*excerpt.Part
	connections     connections
	objects, actors map[int32]int
	links           map[int]int // connections

	lives   []life // by object
	sighted map[sight]int32
	latest  map[int32]int32 // each actor's newest object
	ended   map[int]bool    // connections
	current map[*world3d.Player]int
	carried map[int]bool
	skills  skillReader
}

// life is the records that begin and end a replica object. Without an end, destroyed is 0.
type life struct{ constructed, destroyed int }

// sight is an actor as one connection knows it.
type sight struct {
	actor      int32
	connection int
}

// dependencies lists the unselected records that the selected ones need, in order.
func dependencies(p *excerpt.Part) ([]int, error) {
	connections, err := listConnections(p.Index)
	if err != nil {
		return nil, err
	}
	for i := p.From; i < p.To; i++ {
		if p.Has(i) {
			connections[p.Index.Connection(i)].selected = true
		}
	}
	n := &needs{
		Part: p, connections: connections, skills: skillReader{x: p.Index},
		objects: map[int32]int{}, actors: map[int32]int{}, links: map[int]int{}, sighted: map[sight]int32{},
		latest: map[int32]int32{}, ended: map[int]bool{}, current: map[*world3d.Player]int{}, carried: map[int]bool{},
	}
	for i := range p.From {
		n.follow(i)
	}
	if len(p.Picked) == 0 {
		n.needScene()
	}
	err = p.Scan(p.From, p.To, func(i int, record *bundle.Record) error {
		n.follow(i)
		if p.Has(i) {
			n.needSubjects(i, record)
			n.needCast(i, record)
		}
		return nil
	})
	if err == nil {
		err = n.carryState()
	}
	if err == nil {
		err = n.carryBlueprints()
	}
	n.carryGreetings()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.carried)), func(i int) bool { return p.Has(i) || !p.Allows(i) }), err
}

// follow keeps track of objects and connections from the index alone, without reading the file.
func (n *needs) follow(i int) {
	object, actor := n.Index.Subject(i)
	number := n.Index.Connection(i)
	switch id := idOf(n.Index, i); {
	case id == idConstruction && int(object) == len(n.lives):
		n.lives = append(n.lives, life{constructed: i})
		if actor != scene.NoActor && n.Allows(i) {
			n.sighted[sight{actor, number}], n.latest[actor] = object, object
		}
	case id == idDestruction && object != replica.NoObject && n.lives[object].destroyed == 0:
		n.lives[object].destroyed = i
	case id == packet.IDDisconnection || id == packet.IDConnectionLost:
		n.ended[number] = true
	}
	if c := &n.connections[number]; c.first == i && c.player != nil {
		n.current[c.player] = number
	}
}

// needScene takes all that is in view at the start, in the worlds where someone is.
func (n *needs) needScene() {
	worlds := map[world3d.WorldID]bool{}
	for number := range n.connections {
		c := &n.connections[number]
		// Someone who stands still sends nothing.
		idle := c.player != nil && c.first < n.From && n.current[c.player] == number && !n.ended[number] && c.header.Zone != 0
		if c.selected || idle && n.Allows(c.first) {
			n.links[number], worlds[c.world()] = n.From, true
		}
	}
	inView := func(actor, object int32) bool {
		a := n.Index.Scene().Actors[actor]
		return n.lives[object].destroyed == 0 && worlds[a.World.ID] && n.isThere(a)
	}
	for seen, object := range n.sighted {
		if _, open := n.links[seen.connection]; open && inView(seen.actor, object) {
			n.needObject(object, n.From)
		}
	}
	// What only a broadcast or a player who has left was told of is still shown.
	for actor, object := range n.latest {
		if _, needed := n.actors[actor]; !needed && inView(actor, object) {
			n.needObject(object, n.From)
		}
	}
}

func needFrom[K comparable](things map[K]int, key K, i int) {
	if _, needed := things[key]; !needed {
		things[key] = i
	}
}

func (n *needs) needObject(object int32, i int) {
	life := n.lives[object]
	if _, needed := n.objects[object]; needed || !n.Allows(life.constructed) {
		return
	}
	n.objects[object], n.carried[life.constructed] = i, true
	if life.destroyed != 0 {
		n.carried[life.destroyed] = true
	}
	needFrom(n.links, n.Index.Connection(life.constructed), i)
	if _, actor := n.Index.Subject(life.constructed); actor != scene.NoActor {
		needFrom(n.actors, actor, i)
	}
}

func (n *needs) needActor(a *world3d.Actor, i int) {
	if a == nil {
		return
	}
	needFrom(n.actors, a.Number, i)
	number := n.Index.Connection(i)
	if object, seen := n.sighted[sight{a.Number, number}]; seen {
		n.needObject(object, i)
	} else if object, seen := n.latest[a.Number]; seen &&
		(n.connections[number].shared() || n.connections[n.Index.Connection(n.lives[object].constructed)].shared()) {
		n.needObject(object, i)
	}
}

// needSubjects takes what a selected record is about.
func (n *needs) needSubjects(i int, record *bundle.Record) {
	c := &n.connections[n.Index.Connection(i)]
	needFrom(n.links, n.Index.Connection(i), i)
	if object, _ := n.Index.Subject(i); object != replica.NoObject {
		n.needObject(object, i)
	}
	n.needActor(n.Index.ActorOf(i, record), i)
	if len(n.Picked) == 0 || record.IsGap() {
		return
	}
	// Single packets come without the scene, so they bring their player and every object that they mention.
	if c.player != nil {
		n.needActor(n.Index.FindActor(c.world(), c.player.Character), i)
	}
	eachInteger(n.Index, i, record, func(kind wire.Kind, value uint64) {
		if kind == wire.ObjectID || kind == wire.CharacterID {
			n.needActor(n.Index.FindActor(c.world(), int64(value)), i)
		}
	})
}

// carryGreetings keeps two visits of one client to one world from running together once their ports are gone.
func (n *needs) carryGreetings() {
	type visit struct {
		world world3d.WorldID
		who   any // a player, a peer or an account
	}
	earlier := map[visit]bool{}
	for _, number := range slices.Sorted(maps.Keys(n.links)) {
		c := &n.connections[number]
		if c.shared() {
			continue
		}
		identities := []any{c.player}
		if c.header.Peer != 0 {
			identities = append(identities, c.header.Peer)
		}
		if c.header.Account != 0 {
			identities = append(identities, c.header.Account)
		}
		for _, who := range identities {
			if earlier[visit{c.world(), who}] {
				n.carried[c.first] = true
			}
			earlier[visit{c.world(), who}] = true
		}
	}
}

// isThere reports whether an actor is there at the start.
func (n *needs) isThere(a *world3d.Actor) bool {
	return slices.ContainsFunc(a.Spans, func(span world3d.Span) bool { return span.From <= n.Start && n.Start <= span.To })
}
