// Package standin is a server of Asheron's Call for tests, on loopback. It is written from ACE's source and keeps ACE's
// ways, the awkward ones too. What ACE would ignore or punish, it also notes as a Violation.
//
//	server := standin.Start(t, standin.Options{})
//	conn, err := link.Dial(ctx, server.Addr(), standin.Login(standin.Marlow))
//
// It has no physics and no data files, and everyone in its world sees everything.
package standin

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/transport/lossy"
	"brickshark/decode/asheron/message"
)

// Options describe a server. The zero value is a quick one with Marlow, Isolde and Town.
type Options struct {
	Accounts    []Account
	World       [][]byte // sent to each character that enters; a CREATE_OBJECT with a character's ID describes it
	MaxSessions int      // 128 if zero; with a negative number the server is always full
	Timing      Timing

	// Wrap replaces each of the two sockets, so that a test can spoil what the server sends.
	Wrap func(net.PacketConn) net.PacketConn
	// ExpectViolations keeps them from failing the test when it ends.
	ExpectViolations bool
}

// Account is a login and its characters.
type Account struct {
	Name, Password string // ACE keeps names in lower case
	Characters     []Character
}

// Character is what an account plays.
type Character struct {
	ID       uint32
	Name     string
	Position message.Position // at every entry, unless Options.World describes the character
}

// Timing is the server's intervals and timeouts. A zero field is quick: see withDefaults.
type Timing struct {
	Tick          time.Duration // between rounds of sending
	Ack, TimeSync time.Duration
	Request       time.Duration // at least, between requests for retransmission
	PasswordCheck time.Duration // from the ConnectRequest until its response is accepted
	Login         time.Duration // of silence that ends a session before its password is checked
	Session       time.Duration // and after
	Retention     time.Duration // of a packet that is not acknowledged
	Linger        time.Duration // from the end of a session until its account is free
	LogOff        time.Duration // from the request until the character has left
}

// ACE is the real server's timing. The tick and the password check are guesses, as they depend on its machine.
var ACE = Timing{
	Tick: 15 * time.Millisecond, Ack: 2 * time.Second, TimeSync: 20 * time.Second, Request: time.Second,
	PasswordCheck: 100 * time.Millisecond, Login: 15 * time.Second, Session: time.Minute, Retention: 2 * time.Minute,
	Linger: 2 * time.Second, LogOff: 6 * time.Second,
}

// withDefaults has short intervals, but ACE's timeouts, which a busy machine will not reach.
func (t Timing) withDefaults() Timing {
	const ms = time.Millisecond
	return Timing{
		Tick: cmp.Or(t.Tick, 4*ms), Ack: cmp.Or(t.Ack, 40*ms), TimeSync: cmp.Or(t.TimeSync, 400*ms),
		Request: cmp.Or(t.Request, 20*ms), PasswordCheck: cmp.Or(t.PasswordCheck, 4*ms), Login: cmp.Or(t.Login, ACE.Login),
		Session: cmp.Or(t.Session, ACE.Session), Retention: cmp.Or(t.Retention, ACE.Retention),
		Linger: cmp.Or(t.Linger, 40*ms), LogOff: cmp.Or(t.LogOff, 20*ms),
	}
}

// ClientTiming suits a server with the default Timing.
var ClientTiming = link.Timing{Heartbeat: 50 * time.Millisecond, Retry: 60 * time.Millisecond}

// Login is a client's options for an account, with ClientTiming.
func Login(account Account) link.Options {
	return link.Options{Account: account.Name, Password: account.Password, Timing: ClientTiming}
}

// Lossy is a Wrap, for either end, that loses, doubles and delays a tenth of the datagrams each.
func Lossy(seed uint64) func(net.PacketConn) net.PacketConn {
	return func(socket net.PacketConn) net.PacketConn { return lossy.Wrap(socket, seed, 0.1, 0.1, 0.1) }
}

// Violation is something that a client should not have sent, and that no network could have caused.
type Violation string

// Received is a message that a client sent.
type Received struct {
	Account string
	Data    []byte
}

// Server is a running stand-in. Its methods may be called at the same time.
type Server struct {
	options               Options
	timing                Timing
	loginPort, secondPort net.PacketConn
	started               time.Time
	stop                  func()
	running               sync.WaitGroup

	mutex      sync.Mutex
	sessions   []*session // by client ID, with nil for a free one
	world      world
	violations []Violation
	received   []Received
}

// Start runs a server until the test ends, and then fails the test for each violation.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	s, err := Listen(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Close()
		if violations := s.Violations(); len(violations) > 0 && !options.ExpectViolations {
			t.Errorf("the stand-in server noted %d violations: %q", len(violations), violations[:min(len(violations), 10)])
		}
	})
	return s
}

// Listen runs a server on two free ports of 127.0.0.1, until Close.
func Listen(options Options) (*Server, error) {
	if options.Accounts == nil {
		options.Accounts = []Account{Marlow, Isolde}
	}
	if options.World == nil {
		options.World = Town()
	}
	s := &Server{
		options: options, timing: options.Timing.withDefaults(), started: time.Now(),
		sessions: make([]*session, max(cmp.Or(options.MaxSessions, 128), 0)), world: newWorld(options),
	}
	var err error
	if s.loginPort, s.secondPort, err = listenOnTwoPorts(); err != nil {
		return nil, fmt.Errorf("starting the stand-in server: %w", err)
	}
	if options.Wrap != nil {
		s.loginPort, s.secondPort = options.Wrap(s.loginPort), options.Wrap(s.secondPort)
	}
	stopped := make(chan struct{})
	s.stop = sync.OnceFunc(func() { close(stopped) })
	s.running.Go(func() { s.serve(s.loginPort, s.handleLoginPort) })
	s.running.Go(func() { s.serve(s.secondPort, s.handleSecondPort) })
	s.running.Go(func() { s.tickUntil(stopped) })
	return s, nil
}

func listenOnTwoPorts() (first, second net.PacketConn, err error) {
	for range 100 {
		var socket *net.UDPConn
		if socket, err = net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}); err != nil {
			break
		}
		_ = socket.SetReadBuffer(1 << 20)
		next := *socket.LocalAddr().(*net.UDPAddr)
		next.Port++
		if second, err = net.ListenUDP("udp4", &next); err == nil {
			return socket, second, nil
		}
		_ = socket.Close()
	}
	return nil, nil, err
}

// Addr is the login port.
func (s *Server) Addr() netip.AddrPort { return s.loginPort.LocalAddr().(*net.UDPAddr).AddrPort() }

// Close stops the server without a word to its clients, as a crash would.
func (s *Server) Close() {
	s.stop()
	_, _ = s.loginPort.Close(), s.secondPort.Close()
	s.running.Wait()
}

// Violations lists them so far.
func (s *Server) Violations() []Violation {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.violations)
}

// Received lists every client's messages so far, in the order of their handling.
func (s *Server) Received() []Received {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.received)
}

// Sessions counts those that hold a client ID. One that has ended does so for Timing.Linger.
func (s *Server) Sessions() (count int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for range s.eachSession {
		count++
	}
	return count
}

// Send gives messages to an account's session, in the world or not.
func (s *Server) Send(account string, messages ...[]byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if to := s.sessionOf(account); to != nil {
		to.send(messages...)
	}
}

// Boot ends an account's session with an ACCOUNT_BOOT. ACE's reasons start with " because".
func (s *Server) Boot(account, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if booted := s.sessionOf(account); booted != nil {
		booted.terminate(accountBoot(reason))
	}
}

func (s *Server) violate(format string, values ...any) {
	s.violations = append(s.violations, Violation(fmt.Sprintf(format, values...)))
}
