// Package fakeserver is a server for tests. It gives a recording's answers on our own listener, with other IDs, and
// notes each request that is not the recorded one in those IDs.
package fakeserver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
)

// The secrets that it demands, of every account.
const (
	Password   = "replay-sandbox"
	SessionKey = "00112233445566778899aabbccddeeff"
)

// Options change how it serves. The zero value is a clean link on free loopback ports.
type Options struct {
	AuthPort  uint16
	Probed    bool                                // a first login only asks whether it is up
	Host      string                              // that it sends clients to; by default 127.0.0.1
	Socket    func(net.PacketConn) net.PacketConn // wraps each of its sockets
	Shift     func(id int64) int64                // by default the package's Shift
	OnRequest func(name string)                   // is called before a request is answered; may be nil
}

// Server is a running fake server.
type Server struct {
	Options
	Auth netip.AddrPort

	listeners []*transport.Listener
	mutex     sync.Mutex
	faults    []string
}

// Shift is the fake server's ID for a recorded one.
func Shift(id int64) int64 { return id ^ 0x5A5<<12 }

// turn is a request, and the answers on any connection until the next request on any.
type turn struct {
	request     transport.Message
	answers     []answer
	after, done chan struct{} // keep the turns of all connections in order; nil for one that is made up
}

type answer struct {
	transport.Message
	to *connection // nil for the turn's own
}

type connection struct {
	*conversation.Connection
	listener *transport.Listener // nil for auth
	next     uint16              // the port of the client's next world
	turns    []*turn
	conn     atomic.Pointer[transport.Conn]
}

// Start serves a capture's connections, each once. It makes up a login and a character list where those are missing.
func Start(x *index.Index, options Options) *Server {
	s := &Server{Options: options}
	if s.Shift == nil {
		s.Shift = Shift
	}
	auth := s.listen(options.AuthPort)
	s.Auth = addressOf(auth)
	log := fixtures.Must(conversation.Split(x, nil))
	connections, upcoming := map[*conversation.Connection]*connection{}, map[int]*connection{}
	for _, c := range slices.Backward(log.Connections) {
		connections[c] = &connection{Connection: c}
		if next := upcoming[c.Client]; next != nil {
			connections[c].next = addressOf(next.listener).Port()
		}
		if !c.Auth {
			connections[c].listener = s.listen(0)
			upcoming[c.Client] = connections[c]
		}
	}
	s.planTurns(x, log, connections)
	var logins []*connection
	if s.Probed {
		logins = append(logins, s.loginTo(s.Auth.Port()))
	}
	for _, c := range log.Connections {
		if first := upcoming[c.Client]; c.Auth {
			logins = append(logins, connections[c])
		} else if first != nil {
			logins = append(logins, s.madeUpLogin(first))
		}
		upcoming[c.Client] = nil
		if !c.Auth {
			go s.serve(connections[c].listener, connections[c])
		}
	}
	go s.serve(auth, logins...)
	return s
}

func addressOf(listener *transport.Listener) netip.AddrPort {
	return netip.MustParseAddrPort(listener.Addr().String())
}

func (s *Server) listen(port uint16) *transport.Listener {
	socket := fixtures.Must(net.ListenPacket("udp4", fmt.Sprint("127.0.0.1:", port)))
	if s.Socket != nil {
		socket = s.Socket(socket)
	}
	s.listeners = append(s.listeners, fixtures.Must(transport.Listen(socket, transport.Config{})))
	return s.listeners[len(s.listeners)-1]
}

// Close stops it, and lists the requests that were wrong.
func (s *Server) Close() (faults []string) {
	var closing sync.WaitGroup
	for _, listener := range s.listeners {
		closing.Go(func() { _ = listener.Close() })
	}
	closing.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.faults
}

// planTurns rewrites the recording. An ID is shifted if a server names it before a client does.
func (s *Server) planTurns(x *index.Index, log *conversation.Log, connections map[*conversation.Connection]*connection) {
	known, last := map[int64]bool{}, &turn{}
	fixtures.Must(0, x.Scan(nil, func(i int, record *bundle.Record) error {
		layout, _ := x.Decode(i, record)
		wire.Edit(layout, s.editor(known, conversation.IsAnswer(record)))
		return nil
	}))
	fixtures.Must(0, x.Scan(nil, func(i int, record *bundle.Record) error {
		isAnswer := conversation.IsAnswer(record)
		if !isAnswer && !conversation.IsRequest(record) {
			return nil
		}
		for _, c := range log.Receivers(i, record) {
			layout, _ := x.Decode(i, record)
			wire.Edit(layout, s.editor(known, isAnswer))
			if p, isPacket := layout.(*packet.Packet); isPacket {
				s.direct(p, connections[c].next)
			}
			data, _, err := wire.Encode(layout)
			message := transport.Ordered(fixtures.Must(data, err), record.DataBits()+8*(len(data)-len(record.Data)))
			if isAnswer {
				last.answers = append(last.answers, answer{message, connections[c]})
			} else {
				last = &turn{request: message, after: last.done, done: make(chan struct{})}
				connections[c].turns = append(connections[c].turns, last)
			}
		}
		return nil
	}))
}

func (s *Server) editor(known map[int64]bool, isAnswer bool) *wire.Editor {
	shiftKnown := func(id int64) int64 {
		if known[id] {
			return s.Shift(id)
		}
		return id
	}
	shift := func(id int64) int64 {
		if _, seen := known[id]; !seen && id > 1<<24 {
			known[id] = isAnswer
		}
		return shiftKnown(id)
	}
	inText := func(kind wire.Kind, text string) string {
		if id, err := strconv.ParseInt(text, 10, 64); err == nil && kind.IsID() {
			return strconv.FormatInt(shift(id), 10)
		}
		return wire.MapIDsInText(text, shiftKnown)
	}
	return &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind.IsID() {
				*value = uint64(shift(int64(*value)))
			}
		},
		Text: func(kind wire.Kind, text *wire.Text) {
			if kind != wire.Document {
				text.Value = inText(kind, text.Value)
			} else if edited, err := markup.Edit(text.Value, func(v markup.Value) string { return inText(v.Kind, v.Text) }); err == nil {
				text.Value = edited
			}
		},
		Bytes: func(kind wire.Kind, data *[]byte) {
			if kind == wire.SkillStream {
				wire.MapIDsInBits(*data, 0, shiftKnown)
			}
		},
	}
}

func (s *Server) direct(p *packet.Packet, port uint16) *packet.Packet {
	host := wire.NewText("127.0.0.1")
	if s.Host != "" {
		host = wire.NewText(s.Host)
	}
	switch body := p.Body.(type) {
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess {
			body.SessionKey, body.WorldIP, body.WorldPort = wire.NewText(SessionKey), host, port
		}
	case *packet.TransferToWorld:
		body.IP, body.Port = host, port
	}
	return p
}

func (s *Server) madeUp(next uint16, id packet.ID, body wire.Layout) *turn {
	data, bits, err := wire.Encode(s.direct(&packet.Packet{ID: id, Body: body}, next))
	return &turn{answers: []answer{{Message: transport.Ordered(fixtures.Must(data, err), bits)}}}
}

func (s *Server) madeUpLogin(first *connection) *connection {
	port := addressOf(first.listener).Port()
	if !first.Selection {
		selection := s.listen(0)
		go s.serve(selection, &connection{turns: []*turn{
			s.greeting(),
			s.madeUp(0, packet.IDCharacterList, &packet.CharacterList{Characters: []packet.ListedCharacter{{ID: s.Shift(first.Character)}}}),
			s.madeUp(port, packet.IDTransferToWorld, &packet.TransferToWorld{}),
		}})
		port = addressOf(selection).Port()
	}
	return s.loginTo(port)
}

func (s *Server) greeting() *turn {
	return s.madeUp(0, packet.IDVersionConfirm, &packet.ServerHandshake{NetVersion: packet.NetVersion})
}

func (s *Server) loginTo(port uint16) *connection {
	return &connection{turns: []*turn{s.greeting(), s.madeUp(port, packet.IDLoginResponse, &packet.LoginResponse{Code: packet.LoginSuccess})}}
}

func (s *Server) serve(listener *transport.Listener, connections ...*connection) {
	for len(connections) > 0 {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		if first, err := conn.Receive(context.Background()); err == nil {
			go s.serveTurns(conn, first, connections[0])
			connections = connections[1:]
		}
	}
}

func (s *Server) serveTurns(conn *transport.Conn, request transport.Message, connection *connection) {
	var err error
	connection.conn.Store(conn)
	for n, turn := range connection.turns {
		if n > 0 {
			if request, err = conn.Receive(context.Background()); err != nil {
				s.fault("request %d never came: %v", n, err)
				return
			}
		}
		s.check(request, turn)
		if s.OnRequest != nil {
			s.OnRequest(packet.Identify(request.Data).Name())
		}
		if turn.after != nil {
			<-turn.after
		}
		for _, answer := range turn.answers {
			if to := cmp.Or(answer.to, connection).conn.Load(); to != nil {
				_ = to.Send(answer.Message) // the client may have left, which its own test sees
			}
		}
		if turn.done != nil {
			close(turn.done)
		}
	}
	if request, err = conn.Receive(context.Background()); err == nil {
		s.fault("%s was not recorded", packet.Identify(request.Data).Name())
	}
}

func (s *Server) check(got transport.Message, turn *turn) {
	p, _ := new(packet.Decoder).Decode(got.Data, wire.ToServer)
	right := turn.request.Data == nil || got.Bits == turn.request.Bits && bytes.Equal(got.Data, turn.request.Data)
	switch body := p.Body.(type) {
	case *packet.ClientHandshake, *packet.CharacterCreateRequest:
		right = turn.request.Data == nil || packet.Identify(turn.request.Data) == p.ID
	case *packet.LoginRequest:
		answer, _ := new(packet.Decoder).Decode(turn.answers[0].Data, wire.ToClient)
		right = (body.Password.Value == Password) == (answer.Body.(*packet.LoginResponse).Code == packet.LoginSuccess)
	case *packet.Validation:
		right = body.SessionKey.Value == SessionKey && body.Username.Value != ""
	}
	if !right {
		s.fault("%s is %x, not %x", p.ID.Name(), got.Data, turn.request.Data)
	}
}

func (s *Server) fault(format string, values ...any) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults = append(s.faults, fmt.Sprintf(format, values...))
}
