// Package spool writes records to bundles without ever making their source wait for the disk.
package spool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"brickshark/bundle"
)

// Buffering says how much is held in memory. The zero value has DarkflameServer's figures.
type Buffering struct {
	Chunk int           // bytes that are gathered for one write
	Flush time.Duration // the longest that a record waits for it
	Hold  int           // bytes that wait while the disk stalls, after which the oldest go
}

// The defaults of Buffering.
const (
	DefaultChunk = 256 << 10
	DefaultFlush = time.Second
	DefaultHold  = 16 << 20
)

// Options describe one capture's files.
type Options struct {
	Files
	Buffering
	Metadata bundle.Metadata // "startedAt" is added for each file
	// Resume names the file as a series would if Path exists, which is otherwise an error.
	Resume bool
	// ContextBesideHold does not count the latest context against Hold. Otherwise one larger than that would be dropped
	// each time that it is added, and leave a gap that asks for it again.
	ContextBesideHold bool
	// Failed is called once, from another goroutine, if the disk refuses. Nothing more is written then.
	Failed func(error)
	// Deleted, if set, is told of each file that the limits remove.
	Deleted func(path string)
	// Wrap stands between the spool and each file, for tests.
	Wrap func(io.Writer) io.Writer
}

// Totals is how far a spool has got.
type Totals struct {
	Records int64  `json:"records"`
	Bytes   int64  `json:"bytes"`
	Lost    int64  `json:"lost"`
	File    string `json:"file"` // the one being written
}

// Spool is one capture's way to the disk. Its methods may be called from any goroutines.
type Spool struct {
	Options
	wake, done chan struct{}
	release    func() // lets another capture have the path

	mutex   sync.Mutex
	filling *chunk
	queue   []*chunk
	free    []*chunk
	held    int
	gap     bundle.Record // for what was dropped since the last write; its Bits count them
	totals  Totals
	closed  bool
	err     error

	epoch       int
	part        int // numbers the files
	partStart   int64
	partSize    int64
	partContext int64  // how much of that came through Context
	excused     [2]int // bytes of context that may wait beside Hold: of this epoch, and of the one before
}

type chunk struct {
	data    []byte
	records int
	part    int
	time    int64 // of its first record
}

// Open creates the first file, and its folder. It never overwrites one.
func Open(options Options) (*Spool, error) {
	options.Chunk, options.Flush, options.Hold = cmp.Or(options.Chunk, DefaultChunk), cmp.Or(options.Flush, DefaultFlush), cmp.Or(options.Hold, DefaultHold)
	if options.Chunk < 1<<10 || options.Chunk > 1<<30 || options.Hold < options.Chunk || options.Flush < time.Millisecond {
		return nil, errors.New("a chunk is 1 KiB to 1 GiB, no less than a chunk is held, and the flush takes at least 1 ms")
	}
	if err := options.settle(); err != nil {
		return nil, err
	}
	release, err := options.reserve()
	if err != nil {
		return nil, err
	}
	s := &Spool{Options: options, release: release, wake: make(chan struct{}, 1), done: make(chan struct{}), epoch: 1, partStart: time.Now().UnixMicro()}
	s.filling, s.free = s.newChunk(), []*chunk{s.newChunk()}
	file, err := s.create()
	if err != nil {
		release()
		return nil, err
	}
	go s.write(file)
	return s, nil
}

func (s *Spool) newChunk() *chunk { return &chunk{data: make([]byte, 0, s.Chunk)} }

// Add takes a record. A file must open alone, so each source of records keeps an epoch, from 0. When it is out of date,
// context is called first to add the earlier records that this one may need. The rest go into the same file.
func (s *Spool) Add(record *bundle.Record, epoch *int, context func(add func(*bundle.Record)), rest ...*bundle.Record) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return
	}
	// Context alone must not fill a file, or the next would be the same.
	full := s.RotateSize > 0 && s.partSize >= s.RotateSize && 2*s.partContext < s.partSize
	if full || s.RotateEvery > 0 && record.Time-s.partStart >= s.RotateEvery.Microseconds() {
		s.seal()
		s.beginPart(record.Time)
	}
	if *epoch != s.epoch {
		before := s.partSize
		context(s.appendContext)
		*epoch, s.partContext = s.epoch, s.partContext+s.partSize-before
	}
	if record.Data != nil || record.IsGap() {
		s.append(record)
	}
	for _, record := range rest {
		s.append(record)
	}
}

func (s *Spool) appendContext(record *bundle.Record) {
	if s.ContextBesideHold {
		s.excused[0] += 2 * (headerSize + len(record.Data)) // a chunk may be sealed half full
	}
	s.append(record)
}

func (s *Spool) nextEpoch() { s.epoch, s.excused = s.epoch+1, [2]int{0, s.excused[0]} }

func (s *Spool) beginPart(time int64) {
	s.part, s.partStart, s.partSize, s.partContext = s.part+1, time, 0, 0
	s.nextEpoch()
}

const headerSize = 52

func (s *Spool) append(record *bundle.Record) {
	if len(s.filling.data)+headerSize+len(record.Data) > s.Chunk {
		s.seal()
	}
	c := s.filling
	c.records++
	if c.records == 1 {
		c.part, c.time = s.part, record.Time
	}
	before := len(c.data)
	c.data, _ = record.AppendBinary(c.data)
	s.partSize += int64(len(c.data) - before)
}

// seal hands the chunk being filled to the writer.
func (s *Spool) seal() {
	if s.filling.records == 0 {
		return
	}
	s.queue, s.held = append(s.queue, s.filling), s.held+cap(s.filling.data)
	for s.held > s.Hold+s.excused[0]+s.excused[1] && len(s.queue) > 1 {
		oldest := s.take()
		s.gap.Time, s.gap.Bits = cmp.Or(s.gap.Time, oldest.time), s.gap.Bits+uint32(oldest.records)
		s.totals.Lost += int64(oldest.records)
		s.recycle(oldest)
	}
	if last := len(s.free) - 1; last >= 0 {
		s.filling, s.free = s.free[last], s.free[:last]
	} else {
		s.filling = s.newChunk()
	}
	s.wakeWriter()
}

func (s *Spool) wakeWriter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Spool) take() *chunk {
	first := s.queue[0]
	s.queue, s.held = append(s.queue[:0], s.queue[1:]...), s.held-cap(first.data)
	return first
}

// recycle keeps a few chunks, so that a stall's memory is given back.
func (s *Spool) recycle(c *chunk) {
	*c = (chunk{data: c.data[:0]})
	if len(s.free) < 4 && cap(c.data) == s.Chunk {
		s.free = append(s.free, c)
	}
}

// next is the chunk to write and the gap before it. With flush it also takes one that is not full.
func (s *Spool) next(written *chunk, flush bool) (c *chunk, gap bundle.Record, closed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if written != nil {
		s.totals.Records, s.totals.Bytes = s.totals.Records+int64(written.records), s.totals.Bytes+int64(len(written.data))
		s.recycle(written)
	}
	if flush || s.closed && len(s.queue) == 0 {
		s.seal()
	}
	if len(s.queue) == 0 {
		return nil, gap, s.closed
	}
	gap, s.gap = s.gap, gap
	if gap.Bits > 0 {
		s.nextEpoch() // constructions may be among the lost
	}
	return s.take(), gap, false
}

func (s *Spool) write(file *partFile) {
	ticks := time.NewTicker(s.Flush)
	defer ticks.Stop()
	var c *chunk
	var err error
	for closed, flush := false, false; !closed && err == nil; {
		var gap bundle.Record
		c, gap, closed = s.next(c, flush)
		if c != nil {
			file, err = s.writeChunk(file, c, gap)
			flush = false
			continue
		}
		flush = false
		if !closed {
			select {
			case <-s.wake:
			case <-ticks.C:
				if file, err = s.leaveIdle(file); err == nil {
					flush = true
					s.pruneNowAndThen(file)
				}
			}
		}
	}
	if file != nil {
		err = cmp.Or(err, file.Close())
	}
	s.mutex.Lock()
	s.closed, s.err, s.queue, s.free = true, err, nil, nil
	s.mutex.Unlock()
	s.release()
	close(s.done)
	if err != nil && s.Failed != nil {
		s.Failed(err)
	}
}

func (s *Spool) writeChunk(file *partFile, c *chunk, gap bundle.Record) (_ *partFile, err error) {
	if c.part != file.part {
		if file, err = s.replace(file, c.part); err != nil {
			return nil, err
		}
	}
	file.written = time.Now()
	if gap.Bits > 0 {
		gap.Flags, gap.Source = bundle.Gap, bundle.SourceWorld
		stored, _ := gap.AppendBinary(nil)
		_, err = file.out.Write(stored)
	}
	if err == nil {
		_, err = file.out.Write(c.data)
	}
	if err != nil {
		return file, fmt.Errorf("the capture cannot go on: %w", err)
	}
	return file, nil
}

// Totals counts what has reached the disk.
func (s *Spool) Totals() Totals {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.totals
}

// Close writes what is held.
func (s *Spool) Close() error {
	s.mutex.Lock()
	s.closed = true
	s.mutex.Unlock()
	s.wakeWriter()
	<-s.done
	return s.err
}
