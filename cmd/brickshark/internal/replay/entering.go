package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/conversation"
)

// The steps that the replay makes up where the recording lacks them. They are neither counted nor compared.

// begin connects to the target for a recorded connection.
func (p *player) begin(c *conversation.Connection) error {
	if err := cmp.Or(p.keepPace(), p.catchUp(everyAnswer)); err != nil {
		return err
	}
	who, port := p.clients[c.Client], p.target.Auth.Port()
	if !c.Auth {
		if err := p.findWay(who, c); err != nil {
			return err
		}
		port, who.port = who.port, 0
	}
	conn, err := p.dial(who, c, port)
	if err != nil {
		return err
	}
	p.byRecorded[c] = conn
	p.outcome.Reached++
	defer p.markSend()
	if !p.contents[c.Number].greets {
		return p.join(conn)
	}
	return nil
}

// findWay has the server send a client to where a recorded connection went.
func (p *player) findWay(who *client, c *conversation.Connection) error {
	if who.port == 0 || who.toZone && c.Selection {
		if who.refusal != nil && who.tried {
			return who.refusal
		}
		p.note("The replay logged in by itself for %s.", describe(c))
		if err := p.logIn(who); err != nil {
			return err
		}
	}
	if who.toZone || c.Selection {
		return nil
	}
	p.note("The replay picked a character by itself for %s.", describe(c))
	return p.pick(who, c.Character)
}

// ask sends a packet, and waits for the next answer with an ID.
func (p *player) ask(conn *connection, request *packet.Packet, answer packet.ID) error {
	data, bits, err := wire.Encode(request)
	before := conn.counts[answer]
	if err == nil {
		err = p.send(conn, transport.Ordered(data, bits))
	}
	if err == nil {
		err = p.waitFor(p.patient(essentials[answer]), func() bool { return conn.counts[answer] > before || conn.ended != nil })
	}
	if err == nil && conn.counts[answer] == before {
		err = fmt.Errorf("%s was not answered with %s: %w", request.ID.Name(), answer.Name(), cmp.Or(conn.ended, errSilence))
	}
	return err
}

var errSilence = errors.New("the time was up")

func (p *player) greet(conn *connection) error {
	return p.ask(conn, &packet.Packet{ID: packet.IDVersionConfirm, Body: &packet.ClientHandshake{
		NetVersion: packet.NetVersion, ServiceType: uint16(packet.Client), ProcessID: 1, Port: conn.LocalAddr().Port(),
	}}, packet.IDVersionConfirm)
}

func (p *player) validate(conn *connection, answer packet.ID) error {
	checksum, _ := p.x.Metadata()["fdbChecksum"].(string)
	return p.ask(conn, &packet.Packet{ID: packet.IDValidation, Body: &packet.Validation{
		Username: wire.NewText(conn.client.Name), SessionKey: wire.NewText(conn.client.key),
		Checksum: wire.NewText(checksum[:min(len(checksum), 32)]), Terminator: wire.Some[uint8](0),
	}}, answer)
}

// onMadeUpConnection dials, shakes hands, calls run and hangs up.
func (p *player) onMadeUpConnection(who *client, port uint16, run func(*connection) error) error {
	conn, err := p.dial(who, nil, port)
	if err != nil {
		return err
	}
	defer p.hangUp(conn)
	if err := p.greet(conn); err != nil {
		return err
	}
	return run(conn)
}

func (p *player) logIn(who *client) error {
	const english = 0x0409
	return p.onMadeUpConnection(who, p.target.Auth.Port(), func(conn *connection) error {
		err := p.ask(conn, &packet.Packet{ID: packet.IDLoginRequest, Body: &packet.LoginRequest{
			Username: wire.NewText(who.Name), Password: wire.NewText(who.Password), Locale: english, OS: 1,
		}}, packet.IDLoginResponse)
		return cmp.Or(err, who.refusal)
	})
}

func (p *player) pick(who *client, recorded int64) error {
	return p.onMadeUpConnection(who, who.port, func(conn *connection) error {
		if err := p.validate(conn, packet.IDCharacterList); err != nil {
			return err
		}
		id, err := p.choose(conn, recorded)
		if err != nil {
			return err
		}
		return p.ask(conn, &packet.Packet{ID: packet.IDCharacterLogin, Body: &packet.CharacterLogin{ID: id}}, packet.IDTransferToWorld)
	})
}

// choose is the character of the account that stands for a recorded one: its own, or else the first, or a new one.
func (p *player) choose(conn *connection, recorded int64) (int64, error) {
	who := conn.client
	if len(who.list) == 0 {
		p.note("The account %q had no character, so the replay made one.", who.Name)
		was := conn.madeUp
		request := &packet.CharacterCreateRequest{Name: wire.NewText(fmt.Sprint("Replay", who.number+1))}
		unname(request)
		conn.madeUp = true
		err := p.ask(conn, &packet.Packet{ID: idCreateRequest, Body: request}, packet.IDCharacterList)
		conn.madeUp = was
		if err != nil || len(who.list) == 0 {
			return 0, cmp.Or(err, errors.New("the server made no character"))
		}
	}
	who.character = p.resolve(conn, recorded)
	if !slices.Contains(who.list, who.character) {
		who.character = who.list[0]
	}
	conn.header.Character = who.character
	if recorded != 0 {
		p.mapping.Fix(recorded, who.character)
	}
	return who.character, nil
}

// unname asks for no ready-made name. Stock then names the character after its ID, so no two collide.
func unname(request *packet.CharacterCreateRequest) {
	request.First, request.Middle, request.Last = math.MaxInt32, math.MaxInt32, math.MaxInt32
}

// join brings a connection to where a recording that starts in mid-connection takes over.
func (p *player) join(conn *connection) error {
	p.note("The recording lacks the start of %s, so the replay made it up.", describe(conn.recorded))
	has := p.contents[conn.recorded.Number].has
	conn.madeUp = true
	defer func() { conn.madeUp = false }()
	if err := p.greet(conn); err != nil || conn.recorded.Auth || has[packet.IDValidation] {
		return err
	}
	if conn.recorded.Selection {
		return p.validate(conn, packet.IDCharacterList)
	}
	if err := p.validate(conn, packet.IDLoadStaticZone); err != nil || has[packet.IDLevelLoadComplete] {
		return err
	}
	loaded := packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded)
	if err := p.ask(conn, &packet.Packet{ID: packet.IDLevelLoadComplete, Body: &conn.zone}, idDoneLoading); err != nil || has[loaded] {
		return err
	}
	id := conn.client.character
	if err := p.ask(conn, &packet.Packet{ID: loaded, Object: id, Body: &gamemsg.PlayerLoaded{PlayerID: id}}, idPlayerReady); err != nil {
		return err
	}
	return p.pause(p.patient(linger))
}
