// Package pcapimport turns pcap and pcapng captures of LEGO Universe into bundles. It is not public API and may change.
//
// A connection whose game packets can be read gives those, with the headers and redaction of the recorder, and a gap
// where some are missing. Any other is an attempt, and gives what is in the clear:
//   - RakNet's messages that open, refuse or close it. Those of the key exchange are zeroed, since the key could be
//     worked out from them;
//   - a packet.Encrypted for each datagram that no key opens.
//
// An attempt has zone 0, and its number as the clone, which tells a client's attempts apart.
package pcapimport

import (
	"cmp"
	"fmt"
	"io"
	"net/netip"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/format"
)

// Import writes a capture as a bundle; with format.ErrNotPcap and format.ErrNoTraffic it has written nothing.
// The notices are about the keys, of which the bundle keeps no trace.
func Import(out io.Writer, frames format.Frames, keys []format.Key) (notices []string, err error) {
	s := newSurvey(keys)
	cutShort, obstacle, err := eachDatagram(frames, func(now int64, d format.Datagram) error {
		s.add(now, d)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !s.conclude() {
		return nil, cmp.Or(obstacle, format.ErrNoTraffic)
	}
	// The metadata comes first in the file, so one pass only counts.
	worlds := map[netip.AddrPort]hosted{}
	summary, err := convert(frames, s.links, worlds, func(bundle.Record) error { return nil })
	if err != nil {
		return nil, err
	}
	summary.CutShort, summary.Partial, summary.TooMany = cutShort, obstacle != nil, s.router.full
	writer, err := bundle.NewWriter(out, bundle.Metadata{"format": 1, "origin": Origin, "portable": false, MetadataKey: summary})
	if err != nil {
		return nil, err
	}
	if _, err := convert(frames, s.links, worlds, writer.Write); err != nil {
		return nil, err
	}
	return s.keyNotices(), writer.Flush()
}

// eachDatagram passes over IPv6, which RakNet 3.25 does not speak. now is in Unix microseconds.
func eachDatagram(frames format.Frames, visit func(now int64, d format.Datagram) error) (cutShort bool, obstacle, err error) {
	now, count := time.Unix(0, 0), 0
	cutShort, err = frames(func(float64) error { return nil }, func(f *format.Frame) error {
		count++
		obstacle = f.Obstacle
		if !f.Time.IsZero() {
			now = f.Time
		}
		if !f.IsUDP || !f.Datagram.From.Addr().Is4() || !f.Datagram.To.Addr().Is4() || len(f.Datagram.Payload) == 0 {
			return nil
		}
		return visit(now.UnixMicro(), f.Datagram)
	})
	if cutShort && count == 0 {
		obstacle = fmt.Errorf("%w: it is cut short or damaged in its first packet", format.ErrNotPcap)
	}
	return cutShort, obstacle, err
}
