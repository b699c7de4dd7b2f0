// Package recordjson gives a record the form of `brickshark decode --json`. It is not public API and may change.
package recordjson

import (
	"math"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// Of decodes record i into a JSON object. Its "fields" are valid until the index decodes again.
func Of(x *index.Index, i int, r *bundle.Record) *wire.Field {
	object := &wire.Field{Shape: wire.Object}
	for _, member := range []struct {
		name  string
		value any
	}{
		{"i", int64(i)}, {"t", (float64(r.Time) - float64(x.Start())) / 1000}, {"time", int64(math.Floor(float64(r.Time) / 1000))},
		{"source", r.Source.String()}, {"seq", int64(r.Seq)}, {"zone", int64(r.Zone)}, {"instance", int64(r.Instance)},
		{"clone", int64(r.Clone)}, {"account", int64(r.Account)}, {"bits", int64(r.Bits)},
		{"character", strconv.FormatInt(r.Character, 10)}, {"peer", r.Peer.String()}, {"bytes", int64(len(r.Data))},
		{"cut", r.Flags&bundle.Cut != 0}, {"name", index.RecordName(r)},
	} {
		object.Note(member.name, member.value)
	}
	if r.IsGap() {
		object.Note("gap", int64(r.Bits))
		object.Note("status", "gap")
		return object
	}
	id, description := packet.Identify(r.Data), x.Describe(i, r)
	from, to := r.Ends()
	object.Note("from", from)
	object.Note("to", to)
	object.Note("toServer", r.FromClient())
	object.Note("service", id.Service().String())
	object.Note("status", description.Status.String())
	if message, isMessage := id.Message(); isMessage {
		object.Note("gameMessage", int64(message))
		object.Note("object", strconv.FormatInt(packet.Addressee(r.Data), 10))
	} else if description.Failure != nil && !replica.Is(r.Data) {
		// DarkflameServer does not flag game messages and replica packets; "status" covers them.
		object.Note("unreadable", true)
	}
	if description.Status != wire.Unknown {
		description.Root.Name = "fields"
		object.Children = append(object.Children, description.Root)
	}
	return object
}
