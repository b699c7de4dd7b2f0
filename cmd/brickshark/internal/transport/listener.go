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

	mutex     sync.Mutex // taken after a connection's, never before
	acceptors map[netip.AddrPort]*acceptor
	halfOpen  []*acceptor // oldest first
}

// Listen serves on a UDP socket, which the listener then owns.
func Listen(udp net.PacketConn, config Config) (*Listener, error) {
	key, err := raknet.NewServerKey()
	if err != nil {
		return nil, err
	}
	config = config.withDefaults()
	l := &Listener{
		socket: socket{udp}, config: config, key: key, acceptors: map[netip.AddrPort]*acceptor{},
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
	for _, a := range l.everyone() {
		closed.Go(func() { a.Close() })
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

func (l *Listener) everyone() []*acceptor {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Collect(maps.Values(l.acceptors))
}

func (l *Listener) serve() {
	l.socket.serve(64<<10, func(data []byte, from netip.AddrPort) {
		l.mutex.Lock()
		a := l.acceptors[from]
		l.mutex.Unlock()
		if len(data) == bareDatagram && data[0] == raknet.IDOpen {
			_ = l.socket.write([]byte{l.answerOpen(a, from), 0}, from)
		} else if a != nil && len(data) > bareDatagram {
			a.receive(data)
		}
	})
	l.stop()
	for _, a := range l.everyone() {
		a.abort(fmt.Errorf("%w: its socket was closed", ErrLost))
	}
	close(l.failures)
	close(l.stopped)
}

// answerOpen returns the answer to IDOpen.
func (l *Listener) answerOpen(known *acceptor, from netip.AddrPort) byte {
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
	var displaced *acceptor
	if len(l.halfOpen) >= l.config.MaxHalfOpen {
		// Those who only knocked go first, so that a flood of knocks leaves real handshakes alone.
		displaced = l.halfOpen[max(0, slices.IndexFunc(l.halfOpen, func(a *acceptor) bool { return !a.requested }))]
	}
	a := &acceptor{Conn: newConn(l.socket, from, l.config, l.config.acceptedDatagram()), listener: l}
	a.sender.pace.bitsPerSecond = l.config.Bandwidth
	a.role, a.reassembler.Limit, a.config.MaxBuffered = a, strangerLimit, strangerLimit
	l.acceptors[from], l.halfOpen = a, append(l.halfOpen, a)
	l.mutex.Unlock()

	if displaced != nil {
		displaced.abort(ErrAbandoned)
	}
	a.wake()
	return raknet.IDOpened
}

// isFull needs the lock.
func (l *Listener) isFull() bool {
	return len(l.acceptors)-len(l.halfOpen) >= l.config.MaxConnections || len(l.accepted) == cap(l.accepted) || l.isClosing()
}

func (l *Listener) report(remote netip.AddrPort, err error) {
	select {
	case l.failures <- Failure{remote, err}:
	default:
	}
}

// admit hands a connection to Accept, if there is room.
func (l *Listener) admit(a *acceptor) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.isFull() {
		return false
	}
	l.endHandshake(a)
	l.accepted <- a.Conn
	return true
}

// endHandshake needs the lock.
func (l *Listener) endHandshake(a *acceptor) {
	l.halfOpen = slices.DeleteFunc(l.halfOpen, func(other *acceptor) bool { return other == a })
}

// acceptor is the listener's role in one connection.
type acceptor struct {
	*Conn
	listener  *Listener
	requested bool // only the listener's goroutine touches it
	cookie    *raknet.Nonce
	refusal   error
}

func (a *acceptor) handshake(message []byte) {
	switch id := message[0]; {
	case a.refusal != nil:
	case id == raknet.IDConnect && !a.requested:
		a.requested = true
		if string(message[1:]) != a.config.Password {
			a.refuse(raknet.IDWrongPassword)
		} else if a.config.Unencrypted {
			a.trusted = true
			a.accept()
		} else {
			a.cookie = new(raknet.NewNonce())
			a.sendOwn(a.listener.key.Offer(*a.cookie))
		}
	case id == raknet.IDKeyAnswer && a.cookie != nil && a.cipher == nil:
		key, err := a.listener.key.Finish(*a.cookie, message)
		if err != nil {
			a.end(err)
			return
		}
		a.cipher = raknet.NewCipher(key) // used from the first datagram that it decrypts
		a.accept()
	case id == raknet.IDConnected && a.trusted:
		if a.listener.admit(a) {
			a.phase = open
		} else {
			a.refuse(raknet.IDFull)
		}
	}
}

func (a *acceptor) accept() {
	// The client's first messages may overtake its IDConnected.
	a.config.MaxBuffered = a.listener.config.MaxBuffered
	a.reassembler.Limit = a.config.MaxBuffered
	accepted := append(appendAddress([]byte{raknet.IDAccepted}, a.remote), 0, 0) // our index for the client
	a.sendOwn(appendAddress(accepted, a.local))
}

func (a *acceptor) refuse(id byte) {
	a.refusal = refusals[id]
	a.listener.report(a.remote, a.refusal)
	a.sendOwn([]byte{id})
	if a.trusted { // such a client may think itself connected
		a.sender.add(Ordered([]byte{raknet.IDGoodbye}, 0))
	}
}

func (a *acceptor) advance() time.Duration {
	if a.now >= a.deadline || a.refusal != nil && a.sender.idle() {
		a.end(ErrAbandoned)
	}
	return never
}

func (a *acceptor) release(wasOpen bool) {
	l := a.listener
	if !wasOpen && a.refusal == nil {
		if a.err == io.EOF {
			a.err = ErrAbandoned
		}
		l.report(a.remote, a.err)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.acceptors, a.remote)
	l.endHandshake(a)
}
