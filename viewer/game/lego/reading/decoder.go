package reading

import (
	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

type decoder struct {
	packets  packet.Decoder
	replicas *replica.Tracker
}

func (r *Reading) Fork() game.Decoder { return &decoder{replicas: r.replicas.Fork()} }

func (d *decoder) Decode(object int32, record *bundle.Record) (wire.Layout, wire.Status) {
	if replica.Is(record.Data) {
		return d.replicas.Decode(object, record.Data, record.DataBits())
	}
	return d.packets.Decode(record.Data, stream.Direction(record))
}

func (d *decoder) Describe(object int32, record *bundle.Record) wire.Description {
	if replica.Is(record.Data) {
		return d.replicas.Describe(object, record.Data, record.DataBits())
	}
	return d.packets.Describe(record.Data, stream.Direction(record))
}

// LOTOf is the LOT of an object, by the number that the index has for it.
func (r *Reading) LOTOf(object int32) int32 { return r.replicas.Object(object).LOT }
