// Package minecraft is the recording proxy for Minecraft 1.8. It passes each TCP connection's bytes on as they are, and
// reads a copy of them on the side.
package minecraft

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/bundle/minecraft/session"
	"brickshark/cmd/brickshark/internal/recorder"
)

const (
	maxConnections = 1024
	dialTimeout    = 10 * time.Second
)

// Proxy relays and records. Its methods may be called from any goroutines.
type Proxy struct {
	*recorder.Recorder
	listener *net.TCPListener
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup
	open     atomic.Int32  // connections now
	accepted atomic.Uint32 // and so far
}

// Start listens for clients.
func Start(config recorder.Config) (*Proxy, error) {
	listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(config.Listen))
	if err != nil {
		return nil, errors.Join(err, errors.New("--listen chooses another address; the proxy and the server cannot share a port"))
	}
	p := &Proxy{Recorder: recorder.New(config, recorder.Game{Metadata: session.Metadata, LargeEntryState: true}), listener: listener}
	if config.Upstream.Port() == p.Addr().Port() && config.ListensOn(config.Upstream.Addr()) {
		return nil, errors.Join(errors.New("the upstream address is the proxy's own"), listener.Close())
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.running.Go(p.accept)
	p.running.Go(func() { p.WatchUpstream(p.ctx, p.probe) })
	return p, nil
}

// Addr is where clients connect.
func (p *Proxy) Addr() netip.AddrPort { return addressOf(p.listener.Addr()) }

func addressOf(end net.Addr) netip.AddrPort {
	address := end.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.AcceptTCP()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // such as too many open files, which passes
			p.Warn("a client did not connect", "reason", err)
			time.Sleep(100 * time.Millisecond)
		case p.open.Load() >= maxConnections:
			p.Warn("a client was refused, as there are too many", "client", client.RemoteAddr())
			_ = client.Close()
		default:
			p.open.Add(1)
			p.running.Go(func() {
				defer p.open.Add(-1)
				p.serve(client)
			})
		}
	}
}

func (p *Proxy) dial() (*net.TCPConn, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	return dialer.DialTCP(p.ctx, "tcp4", netip.AddrPort{}, p.Upstream)
}

func (p *Proxy) probe() error {
	server, err := p.dial()
	if err != nil {
		return err
	}
	return server.Close()
}

func (p *Proxy) serve(client *net.TCPConn) {
	defer client.Close()
	server, err := p.dial()
	if err != nil {
		p.Warn("the server did not take a client", "client", client.RemoteAddr(), "server", p.Upstream, "reason", err)
		return
	}
	c := newConnection(p, addressOf(client.RemoteAddr()))
	var reading sync.WaitGroup
	reading.Go(c.read)
	(&relay{client: client, server: server, copies: c.backlog}).run(p.ctx)
	c.backlog.close()
	reading.Wait()
}

// Close disconnects everyone, and ends the captures.
func (p *Proxy) Close() error {
	p.cancel()
	_ = p.listener.Close() // a second Close finds it closed
	p.running.Wait()
	return p.Recorder.Close()
}
