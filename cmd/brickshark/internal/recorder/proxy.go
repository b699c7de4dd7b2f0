// Package recorder is a proxy that writes down what game clients and a server tell each other. docs/record.md has
// the rules.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/cmd/brickshark/internal/transport"
)

// Config describes a proxy.
type Config struct {
	Upstream netip.AddrPort // the auth server
	Listen   netip.AddrPort // for its clients
	Public   string         // the host that clients are sent to; by default that of Listen
	Ports    [2]uint16      // the first and last to listen on for worlds; zeros for any
	// Hosts are the others that worlds may be on, by the lower-case name that the server gives.
	Hosts map[string]netip.Addr
	// Map sends "host:port" addresses that the server gives somewhere else.
	Map map[string]netip.AddrPort

	Buffering spool.Buffering
	Transport transport.Config
	Log       *slog.Logger
	Version   string

	wrap       func(io.Writer) io.Writer // stands before each file, in tests
	checkEvery time.Duration             // between probes of the upstream server, in tests
}

// Proxy relays and records. Its methods may be called from any goroutines.
type Proxy struct {
	Config
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup
	clock    clock
	slots    [MaxCaptures]atomic.Pointer[capture]
	warnings logLimiter

	arming sync.Mutex
	armed  int // captures so far

	mutex     sync.Mutex
	auth      *endpoint
	endpoints map[netip.AddrPort]*endpoint // by the world that they lead to
	sessions  map[*session]bool
	accounts  map[string]*account // by name, once the server has known it
	stopped   []Status
}

// endpoint is a port that the proxy listens on, and the one server that it relays to.
type endpoint struct {
	*transport.Listener
	upstream netip.AddrPort
	port     uint16
	source   bundle.Source

	// The proxy's mutex guards these.
	sessions  int
	lastGiven time.Time // when a client was last sent here
	clones    map[[2]uint16]uint32
}

// clock puts all records on one timeline that never runs backwards.
type clock struct {
	start time.Time
	seq   atomic.Uint32
}

func (c *clock) stamp(record *bundle.Record) {
	record.Time, record.Seq = c.start.UnixMicro()+time.Since(c.start).Microseconds(), c.seq.Add(1)
}

// Start listens for clients.
func Start(config Config) (*Proxy, error) {
	if config.Public == "" && config.Listen.Addr().IsUnspecified() {
		return nil, errors.New("listening on every interface needs --public, the address that players reach this computer by")
	}
	if config.Public == "" {
		config.Public = config.Listen.Addr().String()
	}
	if len(config.Public) > 32 {
		return nil, errors.New("the game has room for 32 characters of a public address")
	}
	p := &Proxy{
		Config: config, clock: clock{start: time.Now()},
		endpoints: map[netip.AddrPort]*endpoint{}, sessions: map[*session]bool{}, accounts: map[string]*account{},
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	var err error
	p.auth, err = p.open(config.Listen.Port(), config.Upstream, bundle.SourceAuth)
	if err != nil {
		return nil, err
	}
	if p.isOwn(config.Upstream) {
		return nil, errors.Join(errors.New("the upstream address is the proxy's own"), p.Close())
	}
	p.running.Go(p.watchUpstream)
	return p, nil
}

// Addr is where clients log in.
func (p *Proxy) Addr() netip.AddrPort { return netip.AddrPortFrom(p.Listen.Addr(), p.auth.port) }

func (p *Proxy) open(port uint16, upstream netip.AddrPort, source bundle.Source) (*endpoint, error) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(p.Listen.Addr(), port)))
	if err != nil {
		return nil, err
	}
	listener, err := transport.Listen(socket, p.Transport)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	e := &endpoint{
		Listener: listener, upstream: upstream, source: source, port: socket.LocalAddr().(*net.UDPAddr).AddrPort().Port(),
		clones: map[[2]uint16]uint32{},
	}
	p.running.Go(func() {
		for failure := range listener.Failures() {
			p.warn("a client did not connect", "client", failure.Remote, "reason", failure.Err)
		}
	})
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.running.Go(func() { p.serve(e, client) })
		}
	})
	return e, nil
}

func (p *Proxy) serve(e *endpoint, client *transport.Conn) {
	defer client.Close()
	s := newSession(p, e, client.RemoteAddr())
	p.count(s, 1)
	defer p.count(s, -1)
	server, err := transport.Dial(p.ctx, e.upstream, p.Transport)
	if err != nil {
		p.warn("the server did not take a client", "client", client.RemoteAddr(), "server", e.upstream, "reason", err)
		return
	}
	var both sync.WaitGroup
	both.Go(func() { s.relay(client, server, bundle.Received) })
	s.relay(server, client, bundle.Sent)
	both.Wait()
	s.end()
}

func (p *Proxy) count(s *session, change int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s.endpoint.sessions += change
	if change > 0 {
		p.sessions[s] = true
	} else {
		delete(p.sessions, s)
	}
}

// Close disconnects everyone, and ends the captures.
func (p *Proxy) Close() error {
	p.cancel()
	p.mutex.Lock()
	for _, e := range append(slices.Collect(maps.Values(p.endpoints)), p.auth) {
		p.running.Go(func() { _ = e.Close() }) // a client that does not answer its goodbye is no fault of ours
	}
	p.mutex.Unlock()
	p.running.Wait()
	var errs []error
	for slot := range p.slots {
		if c := p.slots[slot].Load(); c != nil {
			if status := p.stop(c, "the proxy ended"); status.Error != "" {
				errs = append(errs, fmt.Errorf("%s: %s", status.File, status.Error))
			}
		}
	}
	return errors.Join(errs...)
}

// logLimiter keeps strangers from filling the log.
type logLimiter struct {
	mutex  sync.Mutex
	second int64
	count  int
}

func (p *Proxy) warn(message string, details ...any) {
	const mostEachSecond = 10
	l := &p.warnings
	l.mutex.Lock()
	if now := time.Now().Unix(); now != l.second {
		if l.count > mostEachSecond {
			details = append(details, "unlogged", l.count-mostEachSecond)
		}
		l.second, l.count = now, 0
	}
	l.count++
	allowed := l.count <= mostEachSecond
	l.mutex.Unlock()
	if allowed {
		p.Log.Warn(message, details...)
	}
}
