package lego

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

const (
	maxEndpoints = 1024
	// endpointIdle is how long a client may take to follow a transfer.
	endpointIdle = 2 * time.Minute
)

// redirect gives a login's answer or a transfer the proxy's own address, so that the player stays on it.
func (s *session) redirect(message transport.Message) (transport.Message, error) {
	id := packet.Identify(message.Data)
	if id != packet.IDLoginResponse && id != packet.IDTransferToWorld {
		return message, nil
	}
	var decoder packet.Decoder
	p, _ := decoder.Decode(message.Data, wire.ToClient)
	var host *wire.Text
	var port *uint16
	switch body := p.Body.(type) {
	case *packet.LoginResponse:
		if body.Code != packet.LoginSuccess {
			return message, nil // stock's refusals name port 2001, which must not be opened for a stranger
		}
		host, port = &body.WorldIP, &body.WorldPort
	case *packet.TransferToWorld:
		host, port = &body.IP, &body.Port
	}
	if *port == 0 {
		return message, nil
	}
	if failure := decoder.Failure(); failure != nil {
		return message, fmt.Errorf("%s %w", id.Name(), failure)
	}
	own, err := s.proxy.portFor(s.proxy.route(host.Value, *port))
	if err != nil {
		return message, err
	}
	*host, *port = wire.NewText(s.proxy.Public), own
	message.Data, _, err = wire.Encode(p)
	return message, err
}

// route is where an address that the server gave really is. A host that the operator did not list is never dialled.
func (p *Proxy) route(host string, port uint16) netip.AddrPort {
	host = strings.ToLower(host)
	if mapped, isMapped := p.Map[fmt.Sprint(host, ":", port)]; isMapped {
		return mapped
	}
	if address, isListed := p.Hosts[host]; isListed {
		return netip.AddrPortFrom(address, port)
	}
	return netip.AddrPortFrom(p.Upstream.Addr(), port)
}

// isOwn needs the mutex, once clients are served.
func (p *Proxy) isOwn(address netip.AddrPort) bool {
	own := address.Port() == p.auth.port
	for _, e := range p.endpoints {
		own = own || address.Port() == e.port
	}
	return own && p.ListensOn(address.Addr())
}

// portFor is the port that leads to a world, opened on first use.
func (p *Proxy) portFor(world netip.AddrPort) (uint16, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.endpoints[world] == nil {
		if p.ctx.Err() != nil || p.isOwn(world) {
			return 0, fmt.Errorf("the proxy is ending, or itself listens on %v; keep --ports apart from the server's", world)
		}
		p.closeIdleEndpoints()
		e, err := p.openInRange(world)
		if err != nil {
			return 0, err
		}
		p.endpoints[world] = e
		p.Log.Info("a world is relayed", "server", world, "port", e.port)
	}
	p.endpoints[world].lastGiven = time.Now()
	return p.endpoints[world].port, nil
}

func (p *Proxy) closeIdleEndpoints() {
	for world, e := range p.endpoints {
		if e.sessions == 0 && time.Since(e.lastGiven) > endpointIdle {
			_ = e.Close() // nobody is on it
			delete(p.endpoints, world)
		}
	}
}

func (p *Proxy) openInRange(world netip.AddrPort) (e *endpoint, err error) {
	err = errors.New("there are too many worlds")
	for port := int(p.Ports[0]); port <= int(p.Ports[1]) && len(p.endpoints) < maxEndpoints; port++ {
		if e, err = p.open(uint16(port), world, bundle.SourceWorld); err == nil {
			return e, nil
		}
	}
	return nil, fmt.Errorf("no port is free for the world at %v: %w", world, err)
}
