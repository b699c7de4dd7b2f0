package pcapimport

import (
	"net/netip"
	"time"

	"brickshark/bundle/format"
	"brickshark/decode/lego/raknet"
)

const (
	maxLinks = 1 << 18
	// timeout is how long RakNet goes on without an answer.
	timeout = 10 * time.Second
)

// router numbers the links, alike in every pass. A link is the datagrams between two ports, up to the next time that
// one asks to open a connection.
type router struct {
	routes map[[2]netip.AddrPort]*route
	count  int
	full   bool
}

type route struct {
	link    int
	last    int64
	opening [2]bool // that end has only asked to open
	refused bool
}

// find gives the datagram's link, whose ends are in order, and the end that sent it.
func (r *router) find(now int64, d format.Datagram) (link int, ends [2]netip.AddrPort, sender int, found bool) {
	ends = [2]netip.AddrPort{d.From, d.To}
	if d.From.Compare(d.To) > 0 {
		ends, sender = [2]netip.AddrPort{d.To, d.From}, 1
	}
	id, isBare := bareID(d.Payload)
	opens, current := isBare && id == raknet.IDOpen, r.routes[ends]
	if current == nil || opens && (!current.opening[sender] || current.refused || now-current.last > timeout.Microseconds()) {
		if r.count == maxLinks {
			r.full = true
			delete(r.routes, ends)
			return 0, ends, 0, false
		}
		if r.routes == nil {
			r.routes = map[[2]netip.AddrPort]*route{}
		}
		current = &route{link: r.count}
		r.routes[ends] = current
		r.count++
	}
	current.last, current.opening[sender], current.refused = now, opens, current.refused || isBare && isRefusal(id)
	return current.link, ends, sender, true
}

// bareID is the message of a datagram that has no frames.
func bareID(payload []byte) (id byte, isBare bool) {
	id = payload[0]
	isShort := len(payload) == 1 || len(payload) == 2 && payload[1] == 0
	return id, isShort && (id == raknet.IDOpen || id == raknet.IDOpened || isRefusal(id))
}

func isRefusal(id byte) bool {
	switch id {
	case raknet.IDAttemptFailed, raknet.IDAlreadyConnected, raknet.IDFull, raknet.IDBanned, raknet.IDWrongPassword:
		return true
	}
	return false
}

// isSetup reports whether a framed message opens or refuses a connection.
func isSetup(id byte) bool {
	switch id {
	case raknet.IDConnect, raknet.IDKeyOffer, raknet.IDKeyAnswer, raknet.IDAccepted, raknet.IDConnected:
		return true
	}
	return isRefusal(id)
}

// maySeal reports whether a datagram has a size that encryption gives.
func maySeal(size int) bool { return size%len(raknet.Key{}) == 0 }

// opener reads datagrams. What it gives is valid until the next.
type opener struct {
	raknet.Datagram
	scratch []byte
}

// form is how a datagram came.
type form uint8

const (
	malformed form = iota
	sealed         // and not opened
	plain
	decrypted
)

func (o *opener) decrypt(cipher *raknet.Cipher, payload []byte) bool {
	if cap(o.scratch) < len(payload) {
		o.scratch = make([]byte, len(payload))
	}
	opened, fits := cipher.Open(o.scratch, payload)
	return fits && o.Parse(opened) == nil
}

func (o *opener) open(l *link, d format.Datagram) form {
	payload := d.Payload
	if len(payload) < d.Size { // the capture cut it
		if l.cipher == nil && !l.unencrypted && maySeal(d.Size) {
			return sealed
		}
		return malformed
	}
	if l.cipher != nil && o.decrypt(l.cipher, payload) {
		return decrypted
	}
	parses := o.Parse(payload) == nil
	switch {
	case parses && !maySeal(len(payload)):
		return plain
	case parses && o.fills(payload) && (l.unencrypted || o.isTelling()):
		return plain
	case maySeal(len(payload)) && !l.unencrypted:
		return sealed
	}
	return malformed
}

// fills reports whether the datagram just parsed has nothing after it. Encrypted bytes often parse, but seldom so.
func (o *opener) fills(payload []byte) bool {
	o.scratch = o.Append(o.scratch[:0])
	return len(o.scratch) >= len(payload)
}

// isTelling reports whether the datagram has a game packet, or numbers so low that only a handshake explains them.
func (o *opener) isTelling() bool {
	const early = 64
	for _, f := range o.Frames {
		if _, isGame := serviceOf(f); isGame || f.Number < early {
			return true
		}
	}
	return len(o.Acks) > 0 && o.Acks[0].Last < early
}
