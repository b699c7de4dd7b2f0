// Package pcapimport turns pcap and pcapng captures of Asheron's Call into bundles. It is not public API and may change.
//
// A record is one of three things:
//   - a message, from its opcode on, at the time of its last fragment;
//   - a section that changes a connection's life: u32 0, u32 its flag, then its bytes as transport.Redact leaves them;
//   - a gap, which counts lost messages.
//
// Account numbers the session from 1, and so does Instance with Clone as its high half. Zone is 1,
// Peer is its client, and Mask is a transport.Verdict. The metadata's message.Servers says which sessions shared a server.
package pcapimport

import (
	"errors"
	"io"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/decode/asheron/message"
)

// Import writes a capture as a bundle; with format.ErrNotPcap and format.ErrNoTraffic it has written nothing.
// progress may be nil. It is told how much is done, from 0 to 1, and its error ends the import.
func Import(out io.Writer, frames format.Frames, progress func(done float64) error) error {
	if progress == nil {
		progress = func(float64) error { return nil }
	}
	known := newFlows()
	pass := func(from, to float64, write func(bundle.Record) error) (Summary, error) {
		return convert(frames, func(read float64) error { return progress(from + read*(to-from)) }, known, write)
	}
	discard := func(bundle.Record) error { return nil }

	summary, err := pass(0, 0.5, discard)
	if (err == nil || errors.Is(err, format.ErrNotPcap)) && known.recognizedLate {
		summary, err = pass(0.5, 0.5, discard)
	}
	if err != nil {
		return err
	}
	if summary.Packets == 0 {
		return format.ErrNoTraffic
	}
	metadata := bundle.Metadata{"game": message.Game, message.TransportKey: summary}
	if len(summary.servers.firstPort) > 1 {
		metadata[message.ServersKey] = summary.servers.list()
	}
	writer, err := bundle.NewWriter(out, metadata)
	if err != nil {
		return err
	}
	if _, err := pass(0.5, 1, writer.Write); err != nil {
		return err
	}
	if err := writer.Flush(); err != nil {
		return err
	}
	return progress(1)
}
