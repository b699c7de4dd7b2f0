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

// begin opens the line for a recorded connection.
func (p *player) begin(c *conversation.Connection) error {
	if err := cmp.Or(p.keepPace(), p.catchUp()); err != nil {
		return err
	}
	who, port := p.clients[c.Client], p.target.Auth.Port()
	if !c.Auth {
		if err := p.findWay(who, c); err != nil {
			return err
		}
		port, who.port = who.port, 0
	}
	l, err := p.dial(who, c, port)
	if err != nil {
		return err
	}
	p.lines[c], p.lastTime = l, p.now
	p.outcome.Reached++
	if !p.parts[c.Number].greets {
		return p.join(l)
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
func (p *player) ask(l *line, request *packet.Packet, answer packet.ID) error {
	data, bits, err := wire.Encode(request)
	before := l.counts[answer]
	if err == nil {
		err = p.send(l, transport.Ordered(data, bits))
	}
	if err == nil {
		err = p.waitFor(p.patient(essentials[answer]), func() bool { return l.counts[answer] > before || l.ended != nil })
	}
	if err == nil && l.counts[answer] == before {
		err = fmt.Errorf("%s was not answered with %s: %w", request.ID.Name(), answer.Name(), cmp.Or(l.ended, errSilence))
	}
	return err
}

var errSilence = errors.New("the time was up")

func (p *player) greet(l *line) error {
	return p.ask(l, &packet.Packet{ID: packet.IDVersionConfirm, Body: &packet.ClientHandshake{
		NetVersion: packet.NetVersion, ServiceType: uint16(packet.Client), ProcessID: 1, Port: l.LocalAddr().Port(),
	}}, packet.IDVersionConfirm)
}

func (p *player) validate(l *line, answer packet.ID) error {
	checksum, _ := p.x.Metadata()["fdbChecksum"].(string)
	return p.ask(l, &packet.Packet{ID: packet.IDValidation, Body: &packet.Validation{
		Username: wire.NewText(l.client.Name), SessionKey: wire.NewText(l.client.key),
		Checksum: wire.NewText(checksum[:min(len(checksum), 32)]), Terminator: wire.Some[uint8](0),
	}}, answer)
}

// errand makes up a whole connection.
func (p *player) errand(who *client, port uint16, run func(*line) error) error {
	l, err := p.dial(who, nil, port)
	if err != nil {
		return err
	}
	defer p.hangUp(l)
	if err := p.greet(l); err != nil {
		return err
	}
	return run(l)
}

func (p *player) logIn(who *client) error {
	const english = 0x0409
	return p.errand(who, p.target.Auth.Port(), func(l *line) error {
		err := p.ask(l, &packet.Packet{ID: packet.IDLoginRequest, Body: &packet.LoginRequest{
			Username: wire.NewText(who.Name), Password: wire.NewText(who.Password), Locale: english, OS: 1,
		}}, packet.IDLoginResponse)
		return cmp.Or(err, who.refusal)
	})
}

func (p *player) pick(who *client, recorded int64) error {
	return p.errand(who, who.port, func(l *line) error {
		if err := p.validate(l, packet.IDCharacterList); err != nil {
			return err
		}
		id, err := p.choose(l, recorded)
		if err != nil {
			return err
		}
		return p.ask(l, &packet.Packet{ID: packet.IDCharacterLogin, Body: &packet.CharacterLogin{ID: id}}, packet.IDTransferToWorld)
	})
}

// choose is the character of the account that stands for a recorded one: its own, or else the first, or a new one.
func (p *player) choose(l *line, recorded int64) (int64, error) {
	who := l.client
	if len(who.list) == 0 {
		p.note("The account %q had no character, so the replay made one.", who.Name)
		was := l.madeUp
		request := &packet.CharacterCreateRequest{Name: wire.NewText(fmt.Sprint("Replay", who.number+1))}
		unname(request)
		l.madeUp = true
		err := p.ask(l, &packet.Packet{ID: idCreateRequest, Body: request}, packet.IDCharacterList)
		l.madeUp = was
		if err != nil || len(who.list) == 0 {
			return 0, cmp.Or(err, errors.New("the server made no character"))
		}
	}
	who.character = p.resolve(l, recorded)
	if !slices.Contains(who.list, who.character) {
		who.character = who.list[0]
	}
	l.header.Character = who.character
	if recorded != 0 {
		p.mapping.Fix(recorded, who.character)
	}
	return who.character, nil
}

// unname asks for no ready-made name. Stock then names the character after its ID, so no two collide.
func unname(request *packet.CharacterCreateRequest) {
	request.First, request.Middle, request.Last = math.MaxInt32, math.MaxInt32, math.MaxInt32
}

// join brings a line to where a recording that starts in mid-connection takes over.
func (p *player) join(l *line) error {
	p.note("The recording lacks the start of %s, so the replay made it up.", describe(l.recorded))
	has := p.parts[l.recorded.Number].has
	l.madeUp = true
	defer func() { l.madeUp = false }()
	if err := p.greet(l); err != nil || l.recorded.Auth || has[packet.IDValidation] {
		return err
	}
	if l.recorded.Selection {
		return p.validate(l, packet.IDCharacterList)
	}
	if err := p.validate(l, packet.IDLoadStaticZone); err != nil || has[packet.IDLevelLoadComplete] {
		return err
	}
	loaded := packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded)
	if err := p.ask(l, &packet.Packet{ID: packet.IDLevelLoadComplete, Body: &l.zone}, idDoneLoading); err != nil || has[loaded] {
		return err
	}
	id := l.client.character
	if err := p.ask(l, &packet.Packet{ID: loaded, Object: id, Body: &gamemsg.PlayerLoaded{PlayerID: id}}, idPlayerReady); err != nil {
		return err
	}
	return p.pause(p.patient(linger))
}
