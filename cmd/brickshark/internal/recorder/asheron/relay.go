package asheron

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/decode/asheron/transport"
)

// How long the server may be silent before a client is forgotten. While a session lasts, ACE speaks every two seconds.
const (
	firstAnswer = 10 * time.Second
	nextAnswer  = time.Minute
)

// relay is one client's way to the server, which knows it by the address of upstream.
type relay struct {
	proxy     *Proxy
	client    netip.AddrPort
	second    atomic.Pointer[netip.AddrPort] // the client, as the second port sees it
	upstream  *net.UDPConn
	opened    time.Time
	isPlaying atomic.Bool // the server has accepted the login, and neither side has closed

	mutex     sync.Mutex
	datagrams pcapimport.Live
	tap       *recorder.Tap // nil before the first record, and after the last
	session   *session
	ended     bool
}

func newRelay(p *Proxy, client netip.AddrPort) (*relay, error) {
	var local net.UDPAddr
	if p.Upstream.Addr().IsLoopback() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	upstream, err := net.ListenUDP("udp4", &local)
	if err != nil {
		return nil, err
	}
	r := &relay{proxy: p, client: client, upstream: upstream, opened: time.Now()}
	r.second.Store(&client)
	r.datagrams = pcapimport.NewLive(r.take)
	return r, nil
}

func (r *relay) toServer(port int, data []byte) {
	r.read(port, transport.Client, data)
	_, _ = r.upstream.WriteToUDPAddrPort(data, portAfter(r.proxy.Upstream, port)) // the game sends again what is lost
}

// run passes the server's datagrams on, until it falls silent or upstream is closed.
func (r *relay) run() {
	defer r.end()
	buffer := make([]byte, math.MaxUint16)
	_ = r.upstream.SetReadDeadline(time.Now().Add(firstAnswer)) // if it is closed, reading says so
	for heard := false; ; {
		size, from, err := r.upstream.ReadFromUDPAddrPort(buffer)
		isSilent := errors.Is(err, os.ErrDeadlineExceeded)
		if isSilent && !heard {
			r.proxy.Warn("the upstream server did not answer a login", "client", r.client, "server", r.proxy.Upstream)
		}
		if isSilent || errors.Is(err, net.ErrClosed) {
			return
		}
		port, to := int(from.Port())-int(r.proxy.Upstream.Port()), r.client
		if err != nil || from.Addr() != r.proxy.Upstream.Addr() || port != loginPort && port != secondPort {
			continue
		}
		if port == secondPort {
			to = *r.second.Load()
		}
		heard = true
		_ = r.upstream.SetReadDeadline(time.Now().Add(nextAnswer))
		r.read(port, transport.Server, buffer[:size])
		_, _ = r.proxy.sockets[port].WriteToUDPAddrPort(buffer[:size], to)
	}
}

// read comes before a datagram is passed on, so that no answer is recorded ahead of its request.
func (r *relay) read(port int, sender transport.Side, data []byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.ended {
		r.datagrams.Add(time.UnixMicro(r.proxy.Now()), r.client, portAfter(r.proxy.Upstream, port), sender, data)
	}
}

// take is given each record once its passwords are gone. A client that logs in again starts another session.
func (r *relay) take(record bundle.Record) {
	if r.session == nil || record.Account > r.session.ofClient {
		r.closeTap()
		r.session = newSession(r.proxy, r.client, record.Account)
		r.tap = r.proxy.Tap(r)
	}
	r.session.take(r.tap, &record)
	r.isPlaying.Store(r.session.owner.Account != "" && !r.session.isClosed)
}

func (r *relay) closeTap() {
	if r.tap != nil {
		r.tap.Close()
		r.tap = nil
	}
}

func (r *relay) end() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.datagrams.Close()
	r.ended = true
	r.closeTap()
}

func (r *relay) wasOffered(cookie []byte) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.session != nil && r.session.cookie == string(cookie)
}

// CatchUp implements recorder.Connection.
func (r *relay) CatchUp() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.tap != nil && !r.session.isClosed {
		var now bundle.Record
		r.proxy.Stamp(&now)
		r.tap.Offer(r.session.owner, &now)
	}
}

// EntryState implements recorder.Connection.
func (r *relay) EntryState(next *bundle.Record, add func(*bundle.Record)) {
	r.session.entryState(next, add)
}
