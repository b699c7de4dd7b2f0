package demo

import (
	"fmt"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// party is the players who share one instance of each zone.
type party struct {
	number  int
	worlds  [3]*world
	players [partySize]*player
}

type player struct {
	object
	account  uint32
	peer     bundle.Peer
	selected bool
	world    *world // nil between worlds
	next     int    // which of the party's worlds is the next
}

// A player's script, in ticks from its login. From then on it changes world once every stay.
const (
	selectAt = 3
	enterAt  = 8
	stay     = 560
	loading  = 12
)

// serverAddress and the players' addresses are in ranges reserved for documentation.
const serverAddress = "192.0.2.1"

func (g *generator) newParty(number int) *party {
	p := &party{number: number}
	p.worlds = [3]*world{g.newWorld(harborZone, uint16(2*number+1)), g.newWorld(woodsZone, uint16(2*number+2))}
	for i, name := range playerNames {
		serial := number*partySize + i + 1
		if number > 0 {
			name += fmt.Sprint(number + 1)
		}
		p.players[i] = &player{
			object: object{
				id: 1<<60 | int64(serial), lot: replica.PlayerLOT, name: name,
				home: wire.Vec3{0, floor, 0}, roam: 19, speed: 7, shirt: uint32(firstColor + 2*i),
			},
			account: uint32(serial), peer: bundle.NewPeer([4]byte{198, 51, 100, byte(serial)}, uint16(50000+serial)),
		}
	}
	p.worlds[2] = g.newProperty(number, p.players[0]).world
	return p
}

func (p *party) advance(g *generator) {
	for i, member := range p.players {
		switch age := g.tick - 7*i - 3*p.number; {
		case age == 0:
			member.logIn(g)
		case age == selectAt:
			member.pickCharacter(g)
		case age < enterAt:
		case (age-enterAt)%stay == 0:
			member.enter(g, p.worlds[member.next], i)
			member.next = (member.next + 1) % len(p.worlds)
		case (age-enterAt)%stay == stay-loading:
			member.leave(g)
		case member.world != nil:
			member.play(g)
		}
	}
	for _, w := range p.worlds {
		w.advance(g)
	}
	if p.number == 0 && g.tick == 840 {
		g.gap(p.worlds[1].server, 37)
	}
}

// talk is a player's connection to one server.
type talk struct {
	g      *generator
	server *server
	player *player
}

func (t talk) send(id packet.ID, body wire.Layout) {
	t.g.record(t.server, t.player, bundle.Received, t.g.encode(&packet.Packet{ID: id, Object: t.player.id, Body: body}))
}

func (t talk) receive(id packet.ID, body wire.Layout) {
	t.g.record(t.server, t.player, bundle.Sent, t.g.encode(&packet.Packet{ID: id, Object: t.player.id, Body: body}))
}

func (p *player) username() wire.Text { return wire.NewText("demo_" + strings.ToLower(p.name)) }

var sessionKey = wire.NewText("invented-session-key")

func (p *player) connect(g *generator, s *server, service packet.Service) talk {
	t := talk{g, s, p}
	t.send(packet.IDVersionConfirm, &packet.ClientHandshake{NetVersion: packet.NetVersion, ServiceType: uint16(packet.Client)})
	t.receive(packet.IDVersionConfirm, &packet.ServerHandshake{NetVersion: packet.NetVersion, ServiceType: uint32(service)})
	if service == packet.World {
		t.send(packet.IDValidation, &packet.Validation{Username: p.username(), SessionKey: sessionKey})
	}
	return t
}

func (p *player) logIn(g *generator) {
	t := p.connect(g, g.auth, packet.Auth)
	t.send(packet.IDLoginRequest, &packet.LoginRequest{
		Username: p.username(), Password: wire.NewText("invented-password"), Locale: 0x0409, OS: 1, Processors: 4,
	})
	t.receive(packet.IDLoginResponse, &packet.LoginResponse{
		Code: packet.LoginSuccess, VersionMajor: 1, VersionCurrent: 10, VersionMinor: 64, SessionKey: sessionKey,
		WorldIP: wire.NewText(serverAddress), WorldPort: 3000, Country: wire.NewText("US"),
	})
}

func (p *player) pickCharacter(g *generator) {
	t := p.connect(g, g.lobby, packet.World)
	t.send(packet.IDCharacterListRequest, &packet.Empty{})
	t.receive(packet.IDCharacterList, &packet.CharacterList{
		Characters: []packet.ListedCharacter{{ID: p.id, Name: wire.NewText(p.name), LastZone: packet.ZoneID{Map: harborZone}}},
	})
	p.selected = true
	t.send(packet.IDCharacterLogin, &packet.CharacterLogin{ID: p.id})
	t.transfer()
}

func (t talk) transfer() {
	t.receive(packet.IDTransferToWorld, &packet.TransferToWorld{IP: wire.NewText(serverAddress), Port: 3003})
}

func (p *player) enter(g *generator, w *world, place int) {
	p.position = wire.Vec3{float32(5*place - 8), floor, float32(4 * (place % 2))}
	if w.property != nil {
		p.position = onPath(0.35*float64(place)-0.5, 0.5)
	}
	p.goal, p.networkID = p.position, uint16(1000+place)
	zone := packet.ZoneID{Map: w.zone, Instance: w.instance, Clone: w.clone}
	t := p.connect(g, w.server, packet.World)
	t.receive(packet.IDLoadStaticZone, &packet.LoadStaticZone{Zone: zone, Position: p.position})
	t.send(packet.IDLevelLoadComplete, &zone)
	t.receive(packet.IDCreateCharacter, &packet.CreateCharacter{Data: ldf.Sized{Compressed: 1, Entries: ldf.Entries{
		ldf.Int("objid", ldf.ID, p.id), ldf.Int("template", ldf.I32, replica.PlayerLOT), ldf.Text("name", ldf.Wide, p.name),
		ldf.Text("xmlData", ldf.Narrow, `<obj v="1"><lvl l="7"/></obj>`),
	}}})
	t.receive(packet.IDServerStates, &packet.ServerStates{State: 1})
	if w.property != nil {
		w.property.welcome(t)
	}
	inView := slices.Clone(w.objects)
	for _, other := range w.players {
		inView = append(inView, &other.object)
	}
	for _, o := range inView {
		if o.backAt == 0 {
			g.record(w.server, p, bundle.Sent, g.encode(o.packet(g, replica.Construction)))
		}
	}
	p.world, w.players = w, append(w.players, p)
	w.spawn(g, &p.object)
	t.receive(packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects), &gamemsg.None{})
	t.send(packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded), &gamemsg.PlayerLoaded{PlayerID: p.id})
	t.receive(packet.MessageID(wire.ToClient, gamemsg.IDPlayerReady), &gamemsg.None{})
}

func (p *player) leave(g *generator) {
	w := p.world
	talk{g, w.server, p}.transfer()
	p.world, w.players = nil, slices.DeleteFunc(w.players, func(other *player) bool { return other == p })
	w.tellAll(g, p.packet(g, replica.Destruction))
}

func (p *player) play(g *generator) {
	t := talk{g, p.world.server, p}
	move, lines, chatEvery := p.walk, chatLines[:], 220
	if p.world.property != nil {
		move, lines, chatEvery = p.stroll, propertyChatLines[:], 160
		if p.restUntil-g.tick == 18 && g.random.IntN(2) == 0 {
			p.emote(t)
		}
	}
	if from := p.position; move(g) {
		const perSecond = 1e6 / tick
		t.send(packet.IDPositionUpdate, &packet.PositionUpdate{
			Position: p.position, Rotation: facing(p.heading), OnGround: true,
			Velocity: wire.Some(wire.Vec3{(p.position[0] - from[0]) * perSecond, 0, (p.position[2] - from[2]) * perSecond}),
		})
		if g.tick%2 == 0 {
			p.world.tellAll(g, p.packet(g, replica.Update))
		}
	}
	if g.busy && p.world.property == nil && g.random.IntN(castEvery) == 0 {
		p.cast(t)
	}
	if g.random.IntN(chatEvery) == 0 {
		line := lines[g.random.IntN(len(lines))]
		t.send(packet.IDChatRequest, &packet.ChatRequest{
			Channel: packet.LocalChannel, Length: uint32(len(line) + 1), Message: wire.NewText(line),
		})
		p.world.tellAll(g, &packet.Packet{ID: packet.IDChatLine, Body: &packet.ChatLine{Speech: packet.Speech{
			Channel: packet.LocalChannel, Length: uint32(len(line)), Sender: wire.NewText(p.name), SenderID: p.id,
			Message: wire.NewText(line), Terminator: wire.Some[uint16](0),
		}}})
	}
}
