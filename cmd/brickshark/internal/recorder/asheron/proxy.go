// Package asheron is the recording proxy for Asheron's Call. It passes each datagram between a client and ACE's two
// ports on as it is, and reads it on the way.
package asheron

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/decode/asheron/transport"
)

// maxClients is four times as many as ACE admits unless it is told otherwise.
const maxClients = 512

// The server's ports, as steps from its login port. Clients send to the first, and once connected hear from the second.
const (
	loginPort = iota
	secondPort
)

// Proxy relays and records. Its methods may be called from any goroutines.
type Proxy struct {
	*recorder.Recorder
	sockets  [2]*net.UDPConn
	serving  sync.WaitGroup
	relaying sync.WaitGroup
	sessions atomic.Uint32 // so far

	mutex  sync.Mutex
	relays [2]map[netip.AddrPort]*relay // by the client's address, which behind a NAT may differ between the ports
}

// Start listens for clients, on the port of config.Listen and the next.
func Start(config recorder.Config) (*Proxy, error) {
	if config.Upstream.Port() == 0 || config.Upstream.Port() == math.MaxUint16 || config.Listen.Port() == math.MaxUint16 {
		return nil, errors.New("the game uses a port and the next one, so give a port from 1 to 65534")
	}
	sockets, err := listen(config.Listen)
	if err != nil {
		return nil, errors.Join(err, errors.New("--listen chooses another address; the proxy needs that port and the next, and cannot share them with the server"))
	}
	metadata := func() bundle.Metadata { return pcapimport.LiveMetadata("brickshark-record") }
	p := &Proxy{
		Recorder: recorder.New(config, recorder.Game{Metadata: metadata, LargeEntryState: true, KeepsMask: true}),
		sockets:  sockets, relays: [2]map[netip.AddrPort]*relay{{}, {}},
	}
	if apart := int(config.Upstream.Port()) - int(p.Addr().Port()); max(apart, -apart) <= 1 && config.ListensOn(config.Upstream.Addr()) {
		return nil, errors.Join(errors.New("the upstream address, or the port after it, is the proxy's own"), sockets[0].Close(), sockets[1].Close())
	}
	for port := range sockets {
		p.serving.Go(func() { p.serve(port) })
	}
	return p, nil
}

// listen tries several ports if any will do.
func listen(address netip.AddrPort) (sockets [2]*net.UDPConn, err error) {
	for range 20 {
		if sockets[loginPort], err = net.ListenUDP("udp4", net.UDPAddrFromAddrPort(address)); err != nil {
			return sockets, err
		}
		next := portAfter(addressOf(sockets[loginPort]), 1)
		if sockets[secondPort], err = net.ListenUDP("udp4", net.UDPAddrFromAddrPort(next)); err == nil {
			return sockets, nil
		}
		if err = errors.Join(err, sockets[loginPort].Close()); address.Port() != 0 {
			break
		}
	}
	return sockets, err
}

func addressOf(socket *net.UDPConn) netip.AddrPort {
	address := socket.LocalAddr().(*net.UDPAddr).AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

func portAfter(address netip.AddrPort, step int) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr(), address.Port()+uint16(step))
}

// Addr is where clients connect.
func (p *Proxy) Addr() netip.AddrPort { return addressOf(p.sockets[loginPort]) }

func (p *Proxy) serve(port int) {
	buffer := make([]byte, math.MaxUint16)
	for {
		size, from, err := p.sockets[port].ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // on Windows, word that an earlier datagram found nobody
			continue
		}
		if r := p.relayFor(port, from, buffer[:size]); r != nil {
			r.toServer(port, buffer[:size])
		}
	}
}

// relayFor is nil for a stranger's datagram, unless that is a login or returns a cookie.
func (p *Proxy) relayFor(port int, from netip.AddrPort, data []byte) *relay {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var packet transport.Packet
	switch known := p.relays[port][from]; {
	case known != nil:
		return known
	case packet.Parse(data) != nil:
	case port == loginPort && packet.Flags.Has(transport.LoginRequest):
		return p.open(from)
	case port == secondPort && packet.Flags.Has(transport.ConnectResponse):
		for _, r := range p.relays[loginPort] {
			if r.client.Addr() == from.Addr() && r.wasOffered(link.Section(&packet, transport.ConnectResponse)) {
				p.moveSecond(r, from)
				return r
			}
		}
	}
	return nil
}

func (p *Proxy) moveSecond(r *relay, to netip.AddrPort) {
	if old := *r.second.Swap(&to); p.relays[secondPort][old] == r {
		delete(p.relays[secondPort], old)
	}
	p.relays[secondPort][to] = r
}

func (p *Proxy) open(client netip.AddrPort) *relay {
	if len(p.relays[loginPort]) >= maxClients && !p.dropOneNotPlaying() {
		p.Warn("a client was refused, as there are too many", "client", client)
		return nil
	}
	r, err := newRelay(p, client)
	if err != nil {
		p.Warn("a client did not connect", "client", client, "reason", err)
		return nil
	}
	p.relays[loginPort][client], p.relays[secondPort][client] = r, r
	p.relaying.Go(func() {
		r.run()
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.drop(r)
	})
	return r
}

// dropOneNotPlaying takes the oldest, so that logins which lead nowhere cannot keep players out.
func (p *Proxy) dropOneNotPlaying() bool {
	var oldest *relay
	for _, r := range p.relays[loginPort] {
		if !r.isPlaying.Load() && (oldest == nil || r.opened.Before(oldest.opened)) {
			oldest = r
		}
	}
	if oldest != nil {
		p.drop(oldest)
	}
	return oldest != nil
}

func (p *Proxy) drop(r *relay) {
	for port, address := range []netip.AddrPort{r.client, *r.second.Load()} {
		if p.relays[port][address] == r {
			delete(p.relays[port], address)
		}
	}
	_ = r.upstream.Close() // a second Close finds it closed
}

// Close ends the captures. It has no way to tell the clients, who time out.
func (p *Proxy) Close() error {
	for _, socket := range p.sockets {
		_ = socket.Close() // a second Close finds it closed
	}
	p.serving.Wait()
	p.mutex.Lock()
	for _, r := range p.relays[loginPort] {
		p.drop(r)
	}
	p.mutex.Unlock()
	p.relaying.Wait()
	return p.Recorder.Close()
}
