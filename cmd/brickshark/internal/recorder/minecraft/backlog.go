package minecraft

import (
	"bytes"
	"sync"

	"brickshark/decode/wire"
)

// largestBacklog is how many bytes of one direction may wait to be read. A world of 441 chunks takes a few MB.
var largestBacklog = [...]int{wire.ToServer: 1 << 20, wire.ToClient: 16 << 20}

// backlog holds copies of a connection's bytes from when they are forwarded until they are read. Adding never waits for
// the reader: once the backlog is full, whole frames are left out, so that those after them can still be read.
type backlog struct {
	now  func() int64
	wake chan struct{}

	mutex     sync.Mutex
	pieces    []piece
	lanes     [len(largestBacklog)]lane // by direction
	closed    bool
	abandoned bool
}

// piece is bytes that came together. One without any stands for lost frames, or without those too for a moment.
type piece struct {
	time      int64
	direction wire.Direction
	data      []byte
	lost      uint32
}

// pieceSize is about what a piece takes beside its bytes.
const pieceSize = 64

type lane struct {
	frames   frameCutter
	waiting  int   // bytes
	dropping bool  // the current frame
	gap      piece // the frames left out since the last that was kept
}

func newBacklog(now func() int64) *backlog { return &backlog{now: now, wake: make(chan struct{}, 1)} }

func (b *backlog) add(direction wire.Direction, data []byte) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.abandoned {
		return
	}
	l, now := &b.lanes[direction], b.now()
	// Whether a frame is kept is settled at its start, and all that start in one read fare alike.
	n := l.frames.finish(data)
	rest := data[n:]
	if n > 0 && !l.dropping {
		b.keep(piece{time: now, direction: direction, data: data[:n]})
	}
	if len(rest) == 0 {
		return
	}
	started := l.frames.count(rest)
	if l.dropping = l.waiting > largestBacklog[direction]; l.dropping {
		if l.gap.lost == 0 {
			l.gap = piece{time: now, direction: direction}
		}
		l.gap.lost += started
		return
	}
	b.endGap(l)
	b.keep(piece{time: now, direction: direction, data: rest})
}

func (b *backlog) keep(p piece) {
	p.data = bytes.Clone(p.data)
	b.lanes[p.direction].waiting += pieceSize + len(p.data)
	b.pieces = append(b.pieces, p)
	b.wakeReader()
}

func (b *backlog) endGap(l *lane) {
	if l.gap.lost > 0 {
		b.keep(l.gap)
		l.gap = piece{}
	}
}

func (b *backlog) wakeReader() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// markMoment tells the reader of the present time, once it has read all that came before.
func (b *backlog) markMoment() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !b.abandoned {
		b.keep(piece{time: b.now()})
	}
}

// close says that no more bytes will come.
func (b *backlog) close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.closed = true
	b.wakeReader()
}

// drain gives read the pieces in order, until the backlog is closed and empty. If read reports false, no more are kept.
func (b *backlog) drain(read func(piece) bool) {
	for {
		p, state := b.next()
		switch {
		case state == ended:
			return
		case state == empty:
			<-b.wake
		case !read(p):
			b.mutex.Lock()
			b.abandoned, b.pieces = true, nil
			b.mutex.Unlock()
			return
		}
	}
}

type backlogState uint8

const (
	filled backlogState = iota
	empty
	ended
)

func (b *backlog) next() (p piece, state backlogState) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.pieces) == 0 { // a gap is told even if nothing follows it
		b.endGap(&b.lanes[wire.ToServer])
		b.endGap(&b.lanes[wire.ToClient])
	}
	switch {
	case len(b.pieces) > 0:
		p, b.pieces[0] = b.pieces[0], piece{}
		b.pieces = b.pieces[1:]
		b.lanes[p.direction].waiting -= pieceSize + len(p.data)
		return p, filled
	case b.closed:
		return p, ended
	}
	return p, empty
}

// frameCutter finds where frames start. Each is a varint of up to three bytes, and then that many bytes.
type frameCutter struct {
	digits int // of the length, while it is being read
	left   int
}

// finish passes over the bytes of a frame that has begun, and returns their number.
func (f *frameCutter) finish(data []byte) (n int) {
	for ; n < len(data) && f.digits > 0; n++ {
		f.readDigit(data[n])
	}
	if f.digits > 0 {
		return n
	}
	body := min(f.left, len(data)-n)
	f.left -= body
	return n + body
}

func (f *frameCutter) readDigit(digit byte) {
	f.left |= int(digit&0x7F) << (7 * f.digits)
	f.digits++
	if digit < 0x80 || f.digits == 3 {
		f.digits = 0
	}
}

// count passes over bytes that begin with a frame, and returns how many frames start in them.
func (f *frameCutter) count(data []byte) (frames uint32) {
	for ; len(data) > 0; frames++ {
		f.readDigit(data[0])
		data = data[1+f.finish(data[1:]):]
	}
	return frames
}
