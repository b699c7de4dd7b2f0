package playback

import (
	"encoding/binary"
	"math"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// details is what packets said of an actor, beyond what the scene keeps.
type details struct {
	metadata history[packet.MetadataEntry]
	gear     [world3d.SlotCount]history[packet.Slot]
	uuid     packet.UUID
	object   *packet.SpawnEntity
	painting *packet.SpawnEntityPainting
}

var noDetails details

// detailsOf is never nil. The caller must not change it.
func (r *Recording) detailsOf(actor *world3d.Actor) *details {
	if d := r.details[actor]; d != nil {
		return d
	}
	return &noDetails
}

func (r *Recording) noteDetails(actor *world3d.Actor, time int64, body wire.Layout) {
	if r.details[actor] == nil {
		r.details[actor] = &details{}
	}
	var entries packet.Metadata
	d := r.details[actor]
	switch body := body.(type) {
	case *packet.EntityMetadata:
		entries = body.Metadata
	case *packet.NamedEntitySpawn:
		entries, d.uuid = body.Metadata, body.PlayerUUID
	case *packet.SpawnEntityLiving:
		entries = body.Metadata
	case *packet.SpawnEntity:
		d.object = new(*body)
	case *packet.SpawnEntityPainting:
		d.painting = new(*body)
	case *packet.EntityEquipment:
		if body.Slot >= 0 && int(body.Slot) < len(d.gear) {
			d.gear[body.Slot] = d.gear[body.Slot].with(time, body.Item)
		}
	}
	for _, entry := range entries {
		if entry.Key != flagsKey && r.reading.HasMetadata(actor, &entry) { // a value of the wrong type crashes the client
			entry.Text = wire.NewText(harmless(entry.Text.Value, longestText))
			d.metadata = d.metadata.with(time, entry)
		}
	}
}

// noteSkins keeps each player's last. The client fetches the picture, if Mojang has signed the property.
func (r *Recording) noteSkins(info *packet.PlayerInfo) {
	const longest = math.MaxInt16
	for _, entry := range info.Data {
		for _, property := range entry.Properties {
			if property.Name.Value == "textures" && max(len(property.Value.Value), len(property.Signature.Value.Value)) <= longest {
				r.skins[entry.UUID] = []packet.PlayerProperty{property}
			}
		}
	}
}

// uuidOf prefers the one that others were told, which has the skin. It makes one up if none was recorded.
func (r *Recording) uuidOf(actor *world3d.Actor) packet.UUID {
	id := r.detailsOf(actor).uuid
	if id == (packet.UUID{}) && actor.Player != nil {
		id, _ = r.reading.UUIDOf(actor.Player)
	}
	if id == (packet.UUID{}) {
		binary.BigEndian.PutUint32(id[12:], uint32(actor.Number+1))
	}
	return id
}
