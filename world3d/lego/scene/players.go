package scene

import (
	"slices"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

type player struct {
	*world3d.Player
	visited    bool
	lastVisit  world3d.WorldID
	connection *connection
}

type connection struct {
	number     int
	world      *world
	broadcast  bool
	player     *player
	figure     *world3d.Actor // the player's, in this world
	opened     int64
	loaded     bool // it has been sent a construction
	spoke      bool
	firstSpoke int64
	selecting  bool // its player has gone back to character selection, which the world server then provides
	closed     bool
	closedAt   int64
	watching   map[int32]struct{}
	loot       []int // the world's drops that it was told of
	coins      []pile
}

// After a transfer the old connection goes on talking for a moment, which is no return to its world.
const transferOverlap = 5_000_000

func (b *Builder) connection(origin *Origin) *connection {
	if origin.Connection < len(b.connections) && b.connections[origin.Connection] != nil {
		return b.connections[origin.Connection]
	}
	return b.newConnection(origin)
}

func (b *Builder) newConnection(origin *Origin) *connection {
	for origin.Connection >= len(b.connections) {
		b.connections = append(b.connections, nil)
	}
	conn := &connection{
		number: origin.Connection, world: b.world(origin.World), broadcast: origin.Broadcast,
		opened: origin.Time, watching: map[int32]struct{}{},
	}
	b.connections[origin.Connection] = conn
	if !conn.broadcast {
		conn.world.connections = append(conn.world.connections, conn)
	}
	return conn
}

// PlayerOn is the player of a connection, or nil.
func (b *Builder) PlayerOn(connection int) *world3d.Player {
	if connection < len(b.connections) && b.connections[connection] != nil && b.connections[connection].player != nil &&
		!b.connections[connection].world.mixed {
		return b.connections[connection].player.Player
	}
	return nil
}

// Name gives a character its name, whether or not it has appeared yet.
func (b *Builder) Name(character int64, name string) {
	if name == "" {
		return
	}
	b.names[character] = name
	if p := b.players[character]; p != nil {
		p.Rename(name)
	}
}

// NameOf is a character's name, or "".
func (b *Builder) NameOf(character int64) string { return b.names[character] }

// CharacterNames holds every name that NameOf knows. It must not be changed.
func (b *Builder) CharacterNames() map[int64]string { return b.names }

func (b *Builder) player(character int64) *player {
	p := b.players[character]
	if p == nil {
		p = b.newPlayer()
		p.Character, p.Name, b.players[character] = character, b.names[character], p
	}
	return p
}

func (b *Builder) newPlayer() *player {
	p := &player{Player: &world3d.Player{Number: len(b.Scene.Players)}}
	b.Scene.Players = append(b.Scene.Players, p.Player)
	return p
}

func (p *player) stay(time int64, w *world) {
	if n := len(p.Stays); n > 0 {
		if p.Stays[n-1].World == w.World && p.AbsenceAt(world3d.Forever) == world3d.NotAbsent {
			return
		}
		time = max(time, p.Stays[n-1].Time)
	}
	p.Stays = append(p.Stays, world3d.Stay{Time: time, World: w.World})
}

// FromClient must see every packet that a client sends to a world, before Packet does.
func (b *Builder) FromClient(origin *Origin) {
	conn := b.connection(origin)
	if !conn.spoke {
		conn.spoke, conn.firstSpoke = true, origin.Time
	}
	if origin.Character == 0 {
		return
	}
	p := conn.player
	if p == nil || p.Character != origin.Character {
		p = b.player(origin.Character)
	}
	b.arrive(p, conn, origin.Time)
}

// arrive notes that a player is talking on a connection.
func (b *Builder) arrive(p *player, conn *connection, time int64) {
	isNew := conn.player != p
	if isNew {
		if conn.isSelection() {
			conn.depart(time, world3d.Gone)
		}
		conn.player, conn.figure, p.Captured = p, nil, true
	}
	if id := conn.world.ID; !p.visited || id.Zone != p.lastVisit.Zone || id.Instance != p.lastVisit.Instance {
		p.visited, p.lastVisit = true, id
		b.Scene.Visits = append(b.Scene.Visits, world3d.Visit{Player: p.Player, Time: time, World: id})
	}
	if conn.selecting {
		if isNew {
			p.connection = conn
			p.Depart(time, world3d.Selecting)
		}
		return
	}
	if p.connection == conn || conn.closed && time-conn.closedAt < transferOverlap {
		return
	}
	if conn.closed {
		conn.opened, conn.loaded = time, false
	}
	if p.connection != nil {
		b.close(p.connection, time)
		conn.opened = max(conn.opened, time) // not before what the old connection left behind
	}
	p.connection, conn.closed = conn, false
	if conn.isSelection() {
		p.Depart(time, world3d.Selecting)
	} else {
		p.stay(time, conn.world)
	}
}

func (c *connection) isSelection() bool { return c.selecting || c.world.ID.Zone == 0 }

// depart does nothing if the connection's player has moved on to another.
func (c *connection) depart(time int64, why world3d.Absence) {
	if c.player != nil && c.player.connection == c && !c.world.mixed {
		c.player.Depart(time, why)
	}
}

// leaveForSelection is for a list of characters. From a world that the player has been in, it takes the world's place.
func (b *Builder) leaveForSelection(conn *connection, time int64) {
	if conn.isSelection() || conn.closed || conn.world.mixed || !conn.loaded && conn.figure == nil {
		return
	}
	if conn.figure == nil && conn.player != nil {
		conn.figure = b.Find(conn.world.ID, conn.player.Character)
	}
	conn.depart(time, world3d.Selecting)
	b.close(conn, time)
	conn.selecting = true
}

// reenter is for a character that enters the world on a connection that it was chosen on, or that had ended.
func (b *Builder) reenter(conn *connection, time int64) {
	p := conn.player
	if !conn.closed || p == nil || conn.world.ID.Zone == 0 {
		return
	}
	if p.connection != nil {
		b.close(p.connection, time)
	}
	conn.selecting, conn.closed, conn.loaded, conn.opened, p.connection = false, false, false, time, conn
	p.stay(time, conn.world)
}

func (b *Builder) close(conn *connection, time int64) {
	if conn.closed || conn.world.mixed {
		return
	}
	conn.closed, conn.closedAt = true, time
	conn.leaveLoot(time)
	if conn.figure != nil {
		b.release(conn.figure.Number, conn, time)
	}
	for number := range conn.watching {
		switch last := b.unwatch(number, conn); {
		case last && b.Scene.Actors[number].Kind == world3d.KindPlayer:
			b.endSpan(number, time)
		case last:
			conn.world.unwatched[number], b.actors[number].leftAt = struct{}{}, time
		}
	}
}

// identify names the character of a connection whose headers do not.
func (b *Builder) identify(origin *Origin, character, since int64) {
	conn := b.connection(origin)
	if origin.Character == 0 && character != 0 && (conn.player == nil || conn.player.Character != character) {
		isAnother := func(c *connection) bool {
			return !c.closed && c.player != nil && c.player.Character != 0 && c.player.Character != character
		}
		if w := conn.world; origin.Nameless && w.ID.Zone != 0 && !w.mixed && slices.ContainsFunc(w.connections, isAnother) {
			w.mixed, b.Mixed = true, true
		}
		b.arrive(b.player(character), conn, since)
	}
}

var idPlayerLoaded = packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded)

// Wants reports whether Packet has any use for packets with this ID. The others need not be decoded.
func Wants(id packet.ID) bool {
	switch id {
	case packet.IDPositionUpdate, packet.IDCharacterList, packet.IDCharacterLogin, packet.IDCreateCharacter,
		packet.IDChatLine, packet.IDDisconnection, packet.IDConnectionLost, idPlayerLoaded:
		return true
	}
	return slices.Contains(actorMessages, id) || slices.Contains(lootMessages, id)
}

// Packet applies a packet that read, and returns the number of the actor that it is about.
func (b *Builder) Packet(origin *Origin, p *packet.Packet, fromClient bool) int32 {
	conn := b.connection(origin)
	since := origin.Time
	if conn.spoke && conn.player == nil {
		since = conn.firstSpoke
	}
	switch body := p.Body.(type) {
	case *packet.PositionUpdate:
		if fromClient {
			return b.claim(origin, conn, body, since)
		}
	case *packet.CharacterList:
		for i := range body.Characters {
			b.Name(body.Characters[i].ID, body.Characters[i].Name.Value)
		}
		b.leaveForSelection(conn, origin.Time)
	case *packet.ChatLine:
		if b.names[body.SenderID] == "" {
			b.Name(body.SenderID, body.Sender.Value)
		}
		b.chat(origin, body)
	case *packet.CharacterLogin:
		b.identify(origin, body.ID, origin.Time)
	case *packet.CreateCharacter:
		character, name := body.Character()
		b.Name(character, name)
		b.identify(origin, character, since)
		b.reenter(conn, origin.Time)
	case *gamemsg.PlayerLoaded:
		b.identify(origin, body.PlayerID, since)
	case *gamemsg.DropClientLoot:
		b.drop(origin, conn, body)
	case *gamemsg.LootPickup:
		b.pickUpItem(origin, conn, body, fromClient)
	case *gamemsg.PickupCurrency:
		b.pickUpCoins(origin, conn, body)
	case *packet.Empty:
		conn.depart(origin.Time, world3d.Gone)
		b.close(conn, origin.Time)
	default:
		b.message(origin, conn, p, fromClient)
	}
	return NoActor
}

func (b *Builder) claim(origin *Origin, conn *connection, update *packet.PositionUpdate, since int64) int32 {
	if w := conn.world; w.mixed {
		// Nobody's figure is moved by these, since a closed connection watches nothing. The server's word still does.
		if w.crowd == nil {
			w.crowd = &connection{number: conn.number, world: w, player: b.newPlayer(), closed: true}
			w.crowd.player.Name = "Several players"
		}
		conn = w.crowd
	}
	if conn.player == nil {
		unnamed := b.newPlayer()
		unnamed.Connection = conn.number
		b.arrive(unnamed, conn, since)
	}
	if conn.figure == nil {
		if conn.player.Character == 0 {
			conn.figure = b.newActor(conn.world, 0)
		} else {
			conn.figure = b.actor(conn.world, conn.player.Character)
		}
		conn.figure.Template, conn.figure.Kind, conn.figure.Player = replica.PlayerLOT, world3d.KindPlayer, conn.player.Player
	}
	number := conn.figure.Number
	b.watch(number, conn, origin.Time)
	state := &b.actors[number]
	if !state.claimed {
		b.Scene.Walkers = append(b.Scene.Walkers, conn.figure)
	}
	state.claimed, state.lastClaim = true, origin.Time
	sample := world3d.Sample{Time: origin.Time, Position: [3]float32(update.Position), Rotation: update.Rotation, Claimed: true}
	platform := replica.LocalSpace{Object: update.Platform, Position: update.PlatformPosition}
	state.stand(&sample, update.OnGround, update.OnRail, wire.Opt[replica.LocalSpace]{Value: platform, Set: update.OnPlatform})
	b.addSample(number, sample)
	b.steerMount(conn.figure, sample)
	return number
}
