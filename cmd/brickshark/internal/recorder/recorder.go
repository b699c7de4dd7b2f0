// Package recorder is the part of a recording proxy that knows no game: its captures, its control socket, its clock and
// its log. Each folder below is one game's Proxy. docs/record.md has the rules.
package recorder

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/spool"
)

// Proxy is what a game implements. It relays its players, and gives each connection's records to a Tap.
type Proxy interface {
	// Addr is where clients connect.
	Addr() netip.AddrPort
	// Close disconnects everyone, and then closes the Recorder.
	Close() error

	// A proxy has these by embedding its Recorder.
	Arm(CaptureSpec) (Status, error)
	Control(path string) (io.Closer, error)
}

// Config is what every proxy is told.
type Config struct {
	Upstream netip.AddrPort // the server that clients come to first
	Listen   netip.AddrPort // for those clients

	Buffering spool.Buffering
	Log       *slog.Logger
	Version   string

	Wrap       func(io.Writer) io.Writer // stands before each file, in tests
	CheckEvery time.Duration             // between probes of the upstream server, in tests
}

// Game is how one game's captures differ from another's.
type Game struct {
	// Metadata gives a capture's. The recorder adds its own name, and the capture's ID, target and start.
	Metadata func() bundle.Metadata
	// LargeEntryState lets entry state wait for the disk beside Buffering.Hold, which it alone could fill.
	LargeEntryState bool
	// KeepsMask is for a game whose records use Mask for something other than the capture's slot.
	KeepsMask bool
}

// Recorder runs the captures of one proxy. Its methods may be called from any goroutines.
type Recorder struct {
	Config
	game     Game
	start    time.Time
	seq      atomic.Uint32
	slots    [MaxCaptures]atomic.Pointer[capture]
	warnings logLimiter

	arming sync.Mutex
	armed  int // captures so far

	mutex   sync.Mutex
	taps    map[*Tap]bool
	stopped []Status
}

// New returns a recorder without captures.
func New(config Config, game Game) *Recorder {
	return &Recorder{Config: config, game: game, start: time.Now(), taps: map[*Tap]bool{}}
}

// Now is the time for a record. It never runs backwards.
func (r *Recorder) Now() int64 { return r.start.UnixMicro() + time.Since(r.start).Microseconds() }

// NextSeq numbers a record.
func (r *Recorder) NextSeq() uint32 { return r.seq.Add(1) }

// Stamp gives a record the present time and the next number.
func (r *Recorder) Stamp(record *bundle.Record) { record.Time, record.Seq = r.Now(), r.NextSeq() }

// ListensOn reports whether a host is one that the proxy's own ports are on.
func (c *Config) ListensOn(host netip.Addr) bool {
	return host == c.Listen.Addr() || c.Listen.Addr().IsUnspecified() && host.IsLoopback()
}

// Close ends the captures.
func (r *Recorder) Close() error {
	var errs []error
	for slot := range r.slots {
		if c := r.slots[slot].Load(); c != nil {
			if status := r.stop(c, "the proxy ended"); status.Error != "" {
				errs = append(errs, fmt.Errorf("%s: %s", status.File, status.Error))
			}
		}
	}
	return errors.Join(errs...)
}
