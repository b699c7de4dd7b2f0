// Package lego is the recording proxy for LEGO Universe: it ends each RakNet connection, and opens its own to the server.
package lego

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/transport"
)

// Config is what only this proxy is told. Its upstream is the auth server.
type Config struct {
	Public string    // the host that clients are sent to; by default that of Listen
	Ports  [2]uint16 // the first and last to listen on for worlds; zeros for any
	// Hosts are the others that worlds may be on, by the lower-case name that the server gives.
	Hosts map[string]netip.Addr
	// Map sends "host:port" addresses that the server gives somewhere else.
	Map map[string]netip.AddrPort

	Transport transport.Config
}

// Proxy relays and records. Its methods may be called from any goroutines.
type Proxy struct {
	*recorder.Recorder
	Config
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mutex     sync.Mutex
	auth      *endpoint
	endpoints map[netip.AddrPort]*endpoint // by the world that they lead to
	accounts  map[string]*account          // by name, once the server has known it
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

func metadata() bundle.Metadata {
	return bundle.Metadata{
		"format": 1, "origin": "dlu-capture", "portable": false, "server": map[string]string{"version": "unknown", "commit": "unknown"},
	}
}

// Start listens for clients.
func Start(shared recorder.Config, config Config) (*Proxy, error) {
	if config.Public == "" && shared.Listen.Addr().IsUnspecified() {
		return nil, errors.New("listening on every interface needs --public, the address that players reach this computer by")
	}
	if config.Public == "" {
		config.Public = shared.Listen.Addr().String()
	}
	if len(config.Public) > 32 {
		return nil, errors.New("the game has room for 32 characters of a public address")
	}
	p := &Proxy{
		Recorder: recorder.New(shared, recorder.Game{Metadata: metadata}), Config: config,
		endpoints: map[netip.AddrPort]*endpoint{}, accounts: map[string]*account{},
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	var err error
	p.auth, err = p.open(shared.Listen.Port(), shared.Upstream, bundle.SourceAuth)
	if err != nil {
		return nil, err
	}
	if p.isOwn(shared.Upstream) {
		return nil, errors.Join(errors.New("the upstream address is the proxy's own"), p.Close())
	}
	p.running.Go(func() { p.WatchUpstream(p.ctx, p.probe) })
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
			p.Warn("a client did not connect", "client", failure.Remote, "reason", failure.Err)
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
	defer s.tap.Close()
	p.count(e, 1)
	defer p.count(e, -1)
	server, err := transport.Dial(p.ctx, e.upstream, p.Transport)
	if err != nil {
		p.Warn("the server did not take a client", "client", client.RemoteAddr(), "server", e.upstream, "reason", err)
		return
	}
	var both sync.WaitGroup
	both.Go(func() { s.relay(client, server, bundle.Received) })
	s.relay(server, client, bundle.Sent)
	both.Wait()
	s.end()
}

func (p *Proxy) count(e *endpoint, change int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	e.sessions += change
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
	return p.Recorder.Close()
}

// probe tries several times, since a datagram may be lost.
func (p *Proxy) probe() (err error) {
	for range 3 {
		if err = transport.Probe(p.ctx, p.Upstream, time.Second); err == nil {
			break
		}
	}
	return err
}
