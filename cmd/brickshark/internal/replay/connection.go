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

// connection is one to the target, as opposed to a recorded one.
type connection struct {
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
	pendingAnswers
}

func (conn *connection) answered(id packet.ID) bool { return conn.counts[id] > 0 }

type arrival struct {
	connection *connection
	message    transport.Message
	time       time.Time
	err        error
}

func (p *player) dial(c *client, recorded *conversation.Connection, port uint16) (*connection, error) {
	ctx, cancel := context.WithTimeout(p.ctx, p.patient(15*time.Second))
	defer cancel()
	address := netip.AddrPortFrom(p.target.Auth.Addr(), port)
	dialled, err := transport.Dial(ctx, address, p.target.Transport)
	if p.ctx.Err() != nil {
		return nil, context.Cause(p.ctx)
	} else if err != nil {
		return nil, fmt.Errorf("connecting to %v: %w", address, err)
	}
	conn := &connection{Conn: dialled, client: c, recorded: recorded, counts: map[packet.ID]int{}, pendingAnswers: newPendingAnswers(), madeUp: recorded == nil}
	conn.header = header{Record: bundle.Record{Source: bundle.SourceWorld, Account: uint32(c.number + 1)}}
	if port == p.target.Auth.Port() {
		conn.header.Source = bundle.SourceAuth
	} else if c.toZone {
		conn.header.unsettled, conn.header.Character = true, c.character
	}
	p.dialled++
	if recorded == nil {
		conn.scope = len(p.contents) + p.dialled
	} else {
		conn.scope = recorded.Number
	}
	conn.header.Peer = bundle.NewPeer([4]byte{127, 0, 0, 1}, uint16(p.dialled))
	p.open = append(p.open, conn)
	go func() {
		for err := error(nil); err == nil; {
			var message transport.Message
			message, err = dialled.Receive(context.Background())
			p.arrivals <- arrival{conn, message, time.Now(), err}
		}
	}()
	return conn, nil
}

// hangUp ends a connection, and takes what was still on its way.
func (p *player) hangUp(conn *connection) {
	if conn.ended == nil {
		p.transcript.add(conn, bundle.Received, transport.Message{Data: []byte{byte(packet.IDDisconnection.Number())}}, time.Now())
	}
	conn.ended, conn.leaving = errHungUp, true
	go conn.Close()
	for !conn.drained {
		p.take(<-p.arrivals)
	}
	p.transcript.settle(conn)
	p.open = slices.DeleteFunc(p.open, func(other *connection) bool { return other == conn })
}

func (p *player) send(conn *connection, message transport.Message) error {
	p.transcript.add(conn, bundle.Received, message, time.Now())
	if !conn.madeUp {
		p.outcome.Sent++
	}
	return conn.Send(message)
}

func (p *player) take(a arrival) {
	conn := a.connection
	conn.drained = a.err != nil
	if conn.drained && conn.ended == nil {
		goodbye := packet.IDConnectionLost
		conn.ended = a.err
		if errors.Is(a.err, io.EOF) {
			conn.ended, goodbye = errHungUp, packet.IDDisconnection
		}
		p.transcript.add(conn, bundle.Sent, transport.Message{Data: []byte{byte(goodbye.Number())}}, a.time)
	}
	if conn.drained || conn.leaving || !conversation.IsGames(a.message.Data) {
		return
	}
	root := p.transcript.read(conn, a.message, p.follow)
	conn.counts[packet.Identify(a.message.Data)]++
	p.transcript.add(conn, bundle.Sent, a.message, a.time)
	p.mapping.Observe(diff.Replayed, conn.scope, a.message.Data, root)
	if !conn.madeUp {
		p.outcome.Received++
		p.received(conn, p.kindOf(a.message.Data, root), a.time)
	}
}

// follow does what a game client would with an answer.
func (p *player) follow(conn *connection, body wire.Layout) {
	c := conn.client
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
		conn.zone = body.Zone
		conn.header.Zone, conn.header.Instance, conn.header.Clone = body.Zone.Map, body.Zone.Instance, body.Zone.Clone
		if r := conn.recorded; r != nil && r.World.Zone == body.Zone.Map {
			conn.header.Clone = max(body.Zone.Clone, r.World.Clone) // stock always says 0
		} else if r != nil && r.World.Zone != 0 {
			p.note("The server led %s to zone %d.", describe(r), body.Zone.Map)
		}
		p.transcript.settle(conn)
	}
}

func (p *player) sendTo(c *client, host string, port uint16, toZone bool) {
	c.port, c.toZone = port, toZone
	own := p.target.Auth.Addr()
	if host != "" && host != own.String() && (host != "localhost" || !own.IsLoopback()) {
		p.note("The server sent the client to %q; the replay stayed on %v.", host, own)
	}
}
