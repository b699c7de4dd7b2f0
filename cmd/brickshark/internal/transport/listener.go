package transport

import (
	"fmt"
	"io"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"brickshark/decode/lego/raknet"
)

// strangerLimit bounds what is held for a peer that has not finished the key exchange.
const strangerLimit = 4 << 10

// Failure is a handshake that came to nothing.
type Failure struct {
	Remote netip.AddrPort
	Err    error // such as ErrWrongPassword, ErrFull or ErrAbandoned
}

// Listener accepts connections on one socket.
type Listener struct {
	socket   socket
	config   Config
	key      *raknet.ServerKey
	accepted chan *Conn
	failures chan Failure
	closing  chan struct{}
	stopped  chan struct{}
	stop     func()

	mutex    sync.Mutex // taken after a connection's, never before
	guests   map[netip.AddrPort]*guest
	halfOpen []*guest // oldest first
}

// Listen serves on a UDP socket, which the listener then owns.
func Listen(udp net.PacketConn, config Config) (*Listener, error) {
	key, err := raknet.NewServerKey()
	if err != nil {
		return nil, err
	}
	config = config.withDefaults()
	l := &Listener{
		socket: socket{udp}, config: config, key: key, guests: map[netip.AddrPort]*guest{},
		accepted: make(chan *Conn, config.MaxConnections), failures: make(chan Failure, 256),
		closing: make(chan struct{}), stopped: make(chan struct{}),
	}
	l.stop = sync.OnceFunc(func() { close(l.closing) })
	if sized, ok := udp.(interface{ SetReadBuffer(int) error }); ok {
		_ = sized.SetReadBuffer(4 << 20) // all peers share it; a smaller one only means more resends
	}
	go l.serve()
	return l, nil
}

// Addr is that of the socket.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Accept waits for a finished handshake. It returns net.ErrClosed once the listener is closing.
func (l *Listener) Accept() (*Conn, error) {
	if !l.isClosing() {
		select {
		case conn := <-l.accepted:
			return conn, nil
		case <-l.closing:
		}
	}
	return nil, net.ErrClosed
}

// Failures tells of refused and abandoned handshakes, and is closed with the listener. It need not be read: while it is
// full, further ones are dropped.
func (l *Listener) Failures() <-chan Failure { return l.failures }

// Close closes every connection, as Conn.Close does, and then the socket.
func (l *Listener) Close() error {
	l.stop()
	var closed sync.WaitGroup
	for _, g := range l.everyone() {
		closed.Go(func() { g.Close() })
	}
	closed.Wait()
	err := l.socket.Close()
	<-l.stopped
	return err
}

func (l *Listener) isClosing() bool {
	select {
	case <-l.closing:
		return true
	default:
		return false
	}
}

func (l *Listener) everyone() []*guest {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Collect(maps.Values(l.guests))
}

func (l *Listener) serve() {
	l.socket.serve(64<<10, func(data []byte, from netip.AddrPort) {
		l.mutex.Lock()
		g := l.guests[from]
		l.mutex.Unlock()
		if len(data) == bareDatagram && data[0] == raknet.IDOpen {
			_ = l.socket.write([]byte{l.knock(g, from), 0}, from)
		} else if g != nil && len(data) > bareDatagram {
			g.receive(data)
		}
	})
	l.stop()
	for _, g := range l.everyone() {
		g.abort(fmt.Errorf("%w: its socket was closed", ErrLost))
	}
	close(l.failures)
	close(l.stopped)
}

// knock returns the answer to IDOpen.
func (l *Listener) knock(known *guest, from netip.AddrPort) byte {
	l.mutex.Lock()
	if known != nil {
		defer l.mutex.Unlock()
		if slices.Contains(l.halfOpen, known) {
			return raknet.IDOpened
		}
		return raknet.IDAlreadyConnected
	}
	if l.isFull() {
		l.mutex.Unlock()
		l.report(from, ErrFull)
		return raknet.IDFull
	}
	var displaced *guest
	if len(l.halfOpen) >= l.config.MaxHalfOpen {
		// Those who only knocked go first, so that a flood of knocks leaves real handshakes alone.
		displaced = l.halfOpen[max(0, slices.IndexFunc(l.halfOpen, func(g *guest) bool { return !g.requested }))]
	}
	g := &guest{Conn: newConn(l.socket, from, l.config, l.config.acceptedDatagram()), listener: l}
	g.sender.pace.bitsPerSecond = l.config.Bandwidth
	g.role, g.reassembler.Limit, g.config.MaxBuffered = g, strangerLimit, strangerLimit
	l.guests[from], l.halfOpen = g, append(l.halfOpen, g)
	l.mutex.Unlock()

	if displaced != nil {
		displaced.abort(ErrAbandoned)
	}
	g.wake()
	return raknet.IDOpened
}

// isFull needs the lock.
func (l *Listener) isFull() bool {
	return len(l.guests)-len(l.halfOpen) >= l.config.MaxConnections || len(l.accepted) == cap(l.accepted) || l.isClosing()
}

func (l *Listener) report(remote netip.AddrPort, err error) {
	select {
	case l.failures <- Failure{remote, err}:
	default:
	}
}

// admit hands a connection to Accept, if there is room.
func (l *Listener) admit(g *guest) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.isFull() {
		return false
	}
	l.endHandshake(g)
	l.accepted <- g.Conn
	return true
}

// endHandshake needs the lock.
func (l *Listener) endHandshake(g *guest) {
	l.halfOpen = slices.DeleteFunc(l.halfOpen, func(other *guest) bool { return other == g })
}

// guest is the listener's role in one connection.
type guest struct {
	*Conn
	listener  *Listener
	requested bool // only the listener's goroutine touches it
	cookie    *raknet.Nonce
	refusal   error
}

func (g *guest) shake(message []byte) {
	switch id := message[0]; {
	case g.refusal != nil:
	case id == raknet.IDConnect && !g.requested:
		g.requested = true
		if string(message[1:]) != g.config.Password {
			g.refuse(raknet.IDWrongPassword)
		} else if g.config.Unencrypted {
			g.trusted = true
			g.accept()
		} else {
			g.cookie = new(raknet.NewNonce())
			g.sendOwn(g.listener.key.Offer(*g.cookie))
		}
	case id == raknet.IDKeyAnswer && g.cookie != nil && g.cipher == nil:
		key, err := g.listener.key.Finish(*g.cookie, message)
		if err != nil {
			g.end(err)
			return
		}
		g.cipher = raknet.NewCipher(key) // used from the first datagram that it decrypts
		g.accept()
	case id == raknet.IDConnected && g.trusted:
		if g.listener.admit(g) {
			g.phase = open
		} else {
			g.refuse(raknet.IDFull)
		}
	}
}

func (g *guest) accept() {
	// The client's first messages may overtake its IDConnected.
	g.config.MaxBuffered = g.listener.config.MaxBuffered
	g.reassembler.Limit = g.config.MaxBuffered
	accepted := append(appendAddress([]byte{raknet.IDAccepted}, g.remote), 0, 0) // our index for the client
	g.sendOwn(appendAddress(accepted, g.local))
}

func (g *guest) refuse(id byte) {
	g.refusal = refusals[id]
	g.listener.report(g.remote, g.refusal)
	g.sendOwn([]byte{id})
	if g.trusted { // such a client may think itself connected
		g.sender.add(Ordered([]byte{raknet.IDGoodbye}, 0))
	}
}

func (g *guest) advance() time.Duration {
	if g.now >= g.deadline || g.refusal != nil && g.sender.idle() {
		g.end(ErrAbandoned)
	}
	return never
}

func (g *guest) release(wasOpen bool) {
	l := g.listener
	if !wasOpen && g.refusal == nil {
		if g.err == io.EOF {
			g.err = ErrAbandoned
		}
		l.report(g.remote, g.err)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.guests, g.remote)
	l.endHandshake(g)
}
