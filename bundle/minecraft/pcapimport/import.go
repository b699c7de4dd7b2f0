// Package pcapimport turns pcap and pcapng captures of Minecraft 1.8, on any port, into bundles. Package session
// describes the records. It is not public API and may change.
package pcapimport

import (
	"io"
	"time"

	"brickshark/bundle/format"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/pcap"
	"brickshark/decode/wire"
)

// Import writes a capture as a bundle. If no connection can be read it has written nothing, and the error says why; that
// is format.ErrNoTraffic if none is the game's.
func Import(out io.Writer, frames format.Frames) error {
	// The metadata comes first in the file, and a connection's start may not tell what it is. So one pass only looks.
	found, err := surveyOf(frames)
	if err != nil {
		return err
	}
	output, err := session.NewOutput(out, found.summary)
	if err != nil {
		return err
	}
	streams := pcap.NewStreams(func(c pcap.Connection) pcap.Receiver {
		role, isGame := found.roles[c.Number]
		if !isGame {
			return nil
		}
		open := output.Open
		if role.joined {
			open = output.Join
		}
		return receiver{open(c.Ends[role.client], c.Ends[1-role.client]), role}
	})
	_, err = frames(noProgress, func(f *format.Frame) error {
		streams.Add(f)
		return output.Err()
	})
	if err != nil {
		return err
	}
	streams.Close()
	return output.Flush()
}

func noProgress(float64) error { return nil }

// role is how a TCP connection is read.
type role struct {
	client int  // the side
	joined bool // its start is missing
}

func (r role) directionOf(side int) wire.Direction {
	if side == r.client {
		return wire.ToServer
	}
	return wire.ToClient
}

type receiver struct {
	*session.Connection
	role role
}

func (r receiver) Receive(side int, data []byte, at time.Time) bool {
	r.Add(r.role.directionOf(side), data, at)
	return true
}

func (r receiver) Lose(side, bytes int, at time.Time) {
	r.Connection.Lose(r.role.directionOf(side), bytes, at)
}
