package transport

import (
	"cmp"
	"math"
	"time"

	"brickshark/decode/lego/raknet"
)

const (
	// RakNet empties its socket every 10 ms, so a window must fit in a socket's buffer, as single datagrams too.
	window    = 64 << 10
	frameCost = 192 // bytes charged for a frame beside its data
	// maxSpan keeps the oldest unacknowledged frame well within the receiver's memory of numbers.
	maxSpan = raknet.Memory / 8

	minResendWait = 100 * time.Millisecond
	maxResendWait = time.Second
	overtakenBy   = 8 // later sendings acknowledged first, after which a frame is taken for lost

	never = time.Duration(math.MaxInt64)
)

// sender numbers, splits and resends frames. Its times count from the start of the connection.
type sender struct {
	partSize int
	pace     pace
	waiting  queue[raknet.Frame]
	flight   queue[sent] // consecutive numbers, from the oldest unacknowledged one

	buffered, inFlight int // cost of all unacknowledged frames, and of those sent
	number             uint32
	splitID            uint16
	ordered, sequenced [raknet.Channels]uint32

	sendings, latestAcked uint64 // serial numbers that, unlike frame numbers, a resend renews
	roundTrip             time.Duration
	progress              time.Duration // when the flight began, or last had a frame acknowledged
	resendAt              time.Duration // no frame is due before this
}

type sent struct {
	frame   raknet.Frame // without data once it needs no resend
	due     time.Duration
	sending uint64
	tries   int
}

func cost(data []byte) int { return len(data) + frameCost }

func (s *sender) idle() bool { return s.buffered == 0 }

// add takes over the message's data.
func (s *sender) add(m Message) {
	frame := raknet.Frame{Reliability: m.Reliability, Channel: m.Channel}
	if m.Reliability.HasChannel() {
		next := &s.ordered[m.Channel]
		if m.Reliability.IsSequenced() {
			next = &s.sequenced[m.Channel]
		}
		frame.Index = *next
		*next++
	}
	if len(m.Data) > s.partSize {
		frame.Split = raknet.Split{ID: s.splitID, Count: uint32((len(m.Data) + s.partSize - 1) / s.partSize)}
		s.splitID++
	}
	for data, bits := m.Data, cmp.Or(m.Bits, len(m.Data)*8); bits > 0; frame.Split.Index++ {
		frame.Data, frame.Bits = data[:min(len(data), s.partSize)], min(bits, s.partSize*8)
		data, bits = data[len(frame.Data):], bits-frame.Bits
		s.waiting.push(frame)
		s.buffered += cost(frame.Data)
	}
}

// transmit emits the frames that are due again, then as many new ones as the window allows, all within the pace.
func (s *sender) transmit(now time.Duration, emit func(raknet.Frame)) {
	if now >= s.resendAt && s.pace.allows(now) {
		s.resendAt = never
		flight := s.flight.items()
		for i := range flight {
			if entry := &flight[i]; entry.frame.Data != nil {
				if now >= entry.due || s.overtaken(entry) {
					if !s.pace.allows(now) {
						s.resendAt = now
						return
					}
					s.stamp(entry, now)
					s.pace.charge(now, len(entry.frame.Data))
					emit(entry.frame)
				}
				s.resendAt = min(s.resendAt, entry.due)
			}
		}
	}
	for s.hasNew() && s.pace.allows(now) {
		entry := sent{frame: s.waiting.pop()}
		entry.frame.Number = s.number
		s.number++
		s.pace.charge(now, len(entry.frame.Data))
		emit(entry.frame)
		if s.flight.len() == 0 {
			s.progress = now
		}
		if entry.frame.Reliability.IsReliable() {
			s.stamp(&entry, now)
			s.inFlight += cost(entry.frame.Data)
			s.resendAt = min(s.resendAt, entry.due)
		} else {
			s.buffered -= cost(entry.frame.Data)
			entry.frame.Data = nil
		}
		if entry.frame.Data != nil || s.flight.len() > 0 {
			s.flight.push(entry)
		}
	}
}

// hasNew reports whether a frame waits for which the window has room.
func (s *sender) hasNew() bool {
	return s.waiting.len() > 0 && s.inFlight < window && s.flight.len() < maxSpan
}

// nextAt is when transmit has more to do, unless an acknowledgement or a message comes first.
func (s *sender) nextAt() time.Duration {
	switch {
	case s.hasNew():
		return s.pace.paidAt
	case s.flight.len() > 0:
		return max(s.resendAt, s.pace.paidAt)
	}
	return never
}

func (s *sender) overtaken(entry *sent) bool { return s.latestAcked >= entry.sending+overtakenBy }

func (s *sender) stamp(entry *sent, now time.Duration) {
	wait := minResendWait + 2*s.roundTrip
	s.sendings++
	entry.due, entry.sending = now+max(wait, min(wait<<min(entry.tries, 4), maxResendWait)), s.sendings
	entry.tries++
}

func (s *sender) acknowledge(now time.Duration, ranges []raknet.Range) {
	flight := s.flight.items()
	if len(flight) == 0 {
		return
	}
	oldest := flight[0].frame.Number
	for _, acked := range ranges {
		// The range may be huge, and the flight may wrap around.
		from := int64(int32(acked.First - oldest))
		to := min(from+int64(acked.Last-acked.First), int64(len(flight)-1))
		for i := max(from, 0); i <= to; i++ {
			s.settle(&flight[i], now)
		}
	}
	for s.flight.len() > 0 && s.flight.items()[0].frame.Data == nil {
		s.flight.pop()
	}
	if s.flight.len() == 0 {
		s.resendAt = never
	} else if first := &s.flight.items()[0]; first.tries > 1 || s.overtaken(first) {
		s.resendAt = now // there is loss, so look for overtaken frames
	}
}

func (s *sender) settle(entry *sent, now time.Duration) {
	if entry.frame.Data == nil {
		return
	}
	if entry.tries == 1 { // after a resend, nothing tells which sending arrived
		s.latestAcked = max(s.latestAcked, entry.sending)
	}
	s.progress = now
	s.inFlight -= cost(entry.frame.Data)
	s.buffered -= cost(entry.frame.Data)
	entry.frame.Data = nil
}

// measure takes a round trip from the time that acknowledgements echo, which holds for resends too.
func (s *sender) measure(now time.Duration, echo uint32) {
	sample := time.Duration(milliseconds(now)-echo) * time.Millisecond
	switch {
	case sample > 2*maxResendWait: // no echo of ours
	case s.roundTrip == 0:
		s.roundTrip = sample
	default:
		s.roundTrip += (sample - s.roundTrip) / 8
	}
}

func milliseconds(now time.Duration) uint32 { return uint32(now / time.Millisecond) }
