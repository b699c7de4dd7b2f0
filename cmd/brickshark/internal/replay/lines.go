package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/conversation"
)

// client is what a game client remembers from one connection to the next.
type client struct {
	Account
	number    int
	key       string
	tried     bool   // the last login had the right password
	refusal   error  // of the last login
	port      uint16 // where the server last said to go, or 0 once gone
	toZone    bool   // that was a transfer, and not the answer to a login
	list      []int64
	character int64
}

// line is a connection to the target.
type line struct {
	*transport.Conn
	client   *client
	recorded *conversation.Connection // nil for one that is made up whole
	scope    int                      // its number for the mapping
	madeUp   bool                     // what happens on it now is not in the recording
	ended    error
	leaving  bool
	drained  bool
	header   header
	zone     packet.ZoneID
	counts   map[packet.ID]int // of answers
	logins   int
	debts
}

func (l *line) answered(id packet.ID) bool { return l.counts[id] > 0 }

type arrival struct {
	line    *line
	message transport.Message
	time    time.Time
	err     error
}

func (p *player) dial(c *client, recorded *conversation.Connection, port uint16) (*line, error) {
	ctx, cancel := context.WithTimeout(p.ctx, p.patient(15*time.Second))
	defer cancel()
	address := netip.AddrPortFrom(p.target.Auth.Addr(), port)
	conn, err := transport.Dial(ctx, address, p.target.Transport)
	if p.ctx.Err() != nil {
		return nil, context.Cause(p.ctx)
	} else if err != nil {
		return nil, fmt.Errorf("connecting to %v: %w", address, err)
	}
	l := &line{Conn: conn, client: c, recorded: recorded, counts: map[packet.ID]int{}, debts: newDebts(p.now), madeUp: recorded == nil}
	l.header = header{Record: bundle.Record{Source: bundle.SourceWorld, Account: uint32(c.number + 1)}}
	if port == p.target.Auth.Port() {
		l.header.Source = bundle.SourceAuth
	} else if c.toZone {
		l.header.unsettled, l.header.Character = true, c.character
	}
	p.dialled++
	if recorded == nil {
		l.scope = len(p.parts) + p.dialled
	} else {
		l.scope = recorded.Number
	}
	l.header.Peer = bundle.NewPeer([4]byte{127, 0, 0, 1}, uint16(p.dialled))
	p.open = append(p.open, l)
	go func() {
		for err := error(nil); err == nil; {
			var message transport.Message
			message, err = conn.Receive(context.Background())
			p.arrivals <- arrival{l, message, time.Now(), err}
		}
	}()
	return l, nil
}

// hangUp ends a line, and takes what was still on its way.
func (p *player) hangUp(l *line) {
	if l.ended == nil {
		p.witness.add(l, bundle.Received, transport.Message{Data: []byte{byte(packet.IDDisconnection.Number())}}, time.Now())
	}
	l.ended, l.leaving = errHungUp, true
	go l.Close()
	for !l.drained {
		p.take(<-p.arrivals)
	}
	p.witness.settle(l)
	p.open = slices.DeleteFunc(p.open, func(other *line) bool { return other == l })
}

func (p *player) send(l *line, message transport.Message) error {
	p.witness.add(l, bundle.Received, message, time.Now())
	if !l.madeUp {
		p.outcome.Sent++
	}
	return l.Send(message)
}

func (p *player) take(a arrival) {
	l := a.line
	l.drained = a.err != nil
	if l.drained && l.ended == nil {
		goodbye := packet.IDConnectionLost
		l.ended = a.err
		if errors.Is(a.err, io.EOF) {
			l.ended, goodbye = errHungUp, packet.IDDisconnection
		}
		p.witness.add(l, bundle.Sent, transport.Message{Data: []byte{byte(goodbye.Number())}}, a.time)
	}
	if l.drained || l.leaving || !conversation.IsGames(a.message.Data) {
		return
	}
	root := p.witness.read(l, a.message, p.follow)
	l.counts[packet.Identify(a.message.Data)]++
	p.witness.add(l, bundle.Sent, a.message, a.time)
	p.mapping.Observe(diff.Replayed, l.scope, a.message.Data, root)
	if !l.madeUp {
		p.outcome.Received++
		l.pay(p.debtOf(a.message.Data, root))
	}
}

// follow does what a game client would with an answer.
func (p *player) follow(l *line, body wire.Layout) {
	c := l.client
	switch body := body.(type) {
	case *packet.LoginResponse:
		c.refusal = fmt.Errorf("the login as %q was refused with code %d", c.Name, body.Code)
		if body.Code == packet.LoginSuccess {
			c.key, c.refusal, p.outcome.LoggedIn = body.SessionKey.Value, nil, true
			p.sendTo(c, body.WorldIP.Value, body.WorldPort, false)
		}
	case *packet.TransferToWorld:
		p.sendTo(c, body.IP.Value, body.Port, true)
	case *packet.CharacterList:
		c.list = nil
		for _, character := range body.Characters {
			c.list = append(c.list, character.ID)
		}
	case *packet.LoadStaticZone:
		l.zone = body.Zone
		l.header.Zone, l.header.Instance, l.header.Clone = body.Zone.Map, body.Zone.Instance, body.Zone.Clone
		if r := l.recorded; r != nil && r.World.Zone == body.Zone.Map {
			l.header.Clone = max(body.Zone.Clone, r.World.Clone) // stock always says 0
		} else if r != nil && r.World.Zone != 0 {
			p.note("The server led %s to zone %d.", describe(r), body.Zone.Map)
		}
		p.witness.settle(l)
	}
}

func (p *player) sendTo(c *client, host string, port uint16, toZone bool) {
	c.port, c.toZone = port, toZone
	own := p.target.Auth.Addr()
	if host != "" && host != own.String() && (host != "localhost" || !own.IsLoopback()) {
		p.note("The server sent the client to %q; the replay stayed on %v.", host, own)
	}
}
