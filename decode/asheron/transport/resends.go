package transport

import "time"

// Resends counts one side's requests that the other send packets again. A request is a packet, and names one or more.
type Resends struct {
	Requests   int `json:"requests"`
	Refused    int `json:"refused"`    // a RejectRetransmit named one of its packets
	Unanswered int `json:"unanswered"` // neither that, nor did all of them come
}

const (
	// maxAwaited bounds the packets that open requests name. A request beyond it is only counted.
	maxAwaited = 1 << 16
	// crossingTime is how long before a request its answer may have been sent, in answer to an earlier one.
	crossingTime = time.Second
)

// resends follows one side's requests.
type resends struct {
	Resends
	first   time.Time
	awaited map[uint32][]*request // by sequence
	size    int                   // of those lists
	resent  map[uint32]time.Time
}

type request struct {
	missing int
	settled bool
}

// Resends is the requests of one side so far, and the time of its first.
func (c *Connection) Resends(from Side) (Resends, time.Time) {
	r := &c.streams[from].resends
	return r.Resends, r.first
}

// followResends also takes repeats, since the original of a packet that is sent again may have been captured.
func (c *Connection) followResends(p *Packet, from Side, repeat bool, now time.Time) {
	own, other := &c.streams[from].resends, &c.streams[1-from].resends
	if p.Flags.Has(Retransmission | EncryptedChecksum | BlobFragments) { // others reuse the sequence before
		other.arrive(p.Sequence, now)
	}
	if repeat || !p.Flags.Has(RequestRetransmit|RejectRetransmit) {
		return
	}
	for flag, section := range p.Sections() {
		switch flag {
		case RequestRetransmit:
			own.ask(section[4:], now)
		case RejectRetransmit:
			for list := section[4:]; len(list) > 0; list = list[4:] {
				other.refuse(le.Uint32(list))
			}
		}
	}
}

func (r *resends) ask(list []byte, now time.Time) {
	if r.Requests == 0 {
		r.first, r.awaited, r.resent = now, map[uint32][]*request{}, map[uint32]time.Time{}
	}
	r.Requests++
	if r.size+len(list)/4 > maxAwaited {
		return
	}
	asked := &request{}
	for ; len(list) > 0; list = list[4:] {
		sequence := le.Uint32(list)
		if sent, was := r.resent[sequence]; !was || now.Sub(sent) > crossingTime {
			r.awaited[sequence] = append(r.awaited[sequence], asked)
			asked.missing++
		}
	}
	if asked.missing > 0 {
		r.size += asked.missing
		r.Unanswered++
	}
}

func (r *resends) arrive(sequence uint32, now time.Time) {
	waiting := r.take(sequence)
	if waiting == nil {
		return
	}
	if len(r.resent) >= Memory {
		clear(r.resent)
	}
	r.resent[sequence] = now
	for _, asked := range waiting {
		asked.missing--
		if asked.missing == 0 && !asked.settled {
			asked.settled = true
			r.Unanswered--
		}
	}
}

func (r *resends) refuse(sequence uint32) {
	for _, asked := range r.take(sequence) {
		if !asked.settled {
			asked.settled = true
			r.Unanswered--
			r.Refused++
		}
	}
}

func (r *resends) take(sequence uint32) []*request {
	waiting := r.awaited[sequence]
	delete(r.awaited, sequence)
	r.size -= len(waiting)
	return waiting
}
