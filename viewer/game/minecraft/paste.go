package minecraft

import (
	"encoding/binary"

	"brickshark/bundle"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/onepacket"
)

var _ onepacket.Framer = Game{}

// Framings takes bytes for a record's, as the hex view shows them. Failing that they are a packet's ID and body, perhaps
// after its length, and after the 0 that marks an uncompressed packet on a connection with compression.
func (Game) Framings(data []byte) []bundle.Record {
	records := []bundle.Record{pasted(data)}
	payloads := [][]byte{data}
	if length, size := binary.Uvarint(data); size > 0 && length > 0 && length == uint64(len(data)-size) {
		payloads = [][]byte{data[size:], data}
		if data[size] == 0 {
			payloads = append(payloads, data[size+1:])
		}
	}
	for _, state := range []packet.State{packet.Play, packet.Login, packet.Handshaking, packet.Status} {
		for _, payload := range payloads {
			for _, direction := range []wire.Direction{wire.ToServer, wire.ToClient} {
				if stored, err := packet.Store(state, direction, payload); err == nil && len(stored) == 1 {
					records = append(records, pasted(stored[0]))
				}
			}
		}
	}
	return records
}

func pasted(data []byte) bundle.Record {
	record := bundle.Record{Source: bundle.SourceWorld, Direction: bundle.Sent, Data: data}
	if packet.Identify(data).Direction == wire.ToServer {
		record.Direction = bundle.Received
	}
	return record
}
