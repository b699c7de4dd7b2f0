// Package stream tells the decoders what a record's header says about its packet. It is not public API and may change.
package stream

import (
	"brickshark/bundle"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Direction says which of a packet's layouts to try first.
func Direction(record *bundle.Record) wire.Direction {
	if record.Direction == bundle.Received {
		return wire.ToServer
	}
	return wire.ToClient
}

// Of is where a replica packet was seen, given its number from bundle.Connections.
func Of(record *bundle.Record, connection int) replica.Link {
	return replica.Link{
		Connection: int32(connection), Broadcast: record.Flags&bundle.Broadcast != 0,
		Server: uint64(record.Zone)<<48 | uint64(record.Instance)<<32 | uint64(record.Clone),
	}
}

// Tracked reports whether a record is a replica packet that changes the table of objects.
func Tracked(record *bundle.Record) bool {
	return replica.Is(record.Data) && !record.IsGap() && !record.FromClient()
}
