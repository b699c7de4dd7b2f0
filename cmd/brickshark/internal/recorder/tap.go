package recorder

import (
	"brickshark/bundle"
)

// Owner is whose connection it is, as far as the server has gone along with that.
type Owner struct {
	Account, Character string
	Pending            string // a name that the character has asked for
}

// Connection is what a Tap needs of one client's connection.
type Connection interface {
	// EntryState adds what a file that starts with next needs of the connection's past, each record with the time and the
	// number of next. It is called during Offer.
	EntryState(next *bundle.Record, add func(*bundle.Record))
	// CatchUp is called from any goroutine when a capture was armed. It offers a record without Data, so that the capture
	// starts without waiting for a packet.
	CatchUp()
}

// Tap is one connection's way into the captures. One goroutine at a time may use it.
type Tap struct {
	recorder   *Recorder
	connection Connection
	marks      [MaxCaptures]mark
}

// mark is how far a capture has been given a connection's entry state.
type mark struct {
	capture *capture
	epoch   int
}

// Tap makes a connection known, until its tap is closed.
func (r *Recorder) Tap(connection Connection) *Tap {
	t := &Tap{recorder: r, connection: connection}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.taps[t] = true
	return t
}

// Close says that the connection has ended.
func (t *Tap) Close() {
	t.recorder.mutex.Lock()
	defer t.recorder.mutex.Unlock()
	delete(t.recorder.taps, t)
}

// Offer gives the records of one packet to the captures that want their owner's. They stay in one file. It never waits
// for the disk.
func (t *Tap) Offer(owner Owner, records ...*bundle.Record) {
	for slot := range t.marks {
		c, m := t.recorder.slots[slot].Load(), &t.marks[slot]
		if c == nil || !c.names(owner, c.AnyCase) {
			continue
		}
		for _, record := range records {
			if !t.recorder.game.KeepsMask {
				record.Mask = 1 << slot
			}
		}
		if m.capture != c {
			*m = mark{capture: c}
		}
		c.spool.Add(records[0], &m.epoch, func(add func(*bundle.Record)) { t.connection.EntryState(records[0], add) }, records[1:]...)
	}
}
