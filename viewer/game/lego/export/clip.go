package export

import (
	"cmp"
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/clip"
)

// RemoveSave leaves of CREATE_CHARACTER only who it is, uncompressed so that zstd can match it.
func RemoveSave(layout wire.Layout) (removed bool) {
	if p, isPacket := layout.(*packet.Packet); isPacket {
		if body, isCharacter := p.Body.(*packet.CreateCharacter); isCharacter {
			body.Data = ldf.Sized{Entries: slices.DeleteFunc(body.Data.Entries, func(entry ldf.Entry) bool {
				return !slices.Contains([]string{"objid", "template", "name"}, entry.Key.Value)
			})}
			return true
		}
	}
	return false
}

// Animate makes each stay a connection that claims positions.
func Animate(stays []clip.Stay, metadata bundle.Metadata) (records []bundle.Record, err error) {
	var characters []map[string]string
	named, tables := map[int]bool{}, gamedata.New()
	tables.ZoneNames = map[int32]string{}
	for number, stay := range stays {
		character := scrub.PlaceholderBase + int64(stay.Player) + 1
		if !named[stay.Player] {
			named[stay.Player] = true
			characters = append(characters, map[string]string{
				"symbol": fmt.Sprint("char#", stay.Player+1), "placeholder": fmt.Sprint(character), "name": stay.PlayerName,
			})
		}
		if stay.ZoneName != "" {
			tables.ZoneNames[int32(stay.Zone)] = stay.ZoneName
		}
		add := func(time int64, direction bundle.Direction, id packet.ID, body wire.Layout) {
			data, bits, failure := wire.Encode(&packet.Packet{ID: id, Object: character, Body: body})
			err = cmp.Or(err, failure)
			records = append(records, bundle.Record{
				Time: time, Source: bundle.SourceWorld, Direction: direction, Account: uint32(number + 1),
				Character: character, Zone: stay.Zone, Instance: uint16(stay.World + 1), Bits: uint32(bits), Data: data,
			})
		}
		var update packet.PositionUpdate
		for _, sample := range stay.Track {
			update = packet.PositionUpdate{Position: wire.Vec3(sample.Position), Rotation: sample.Rotation, OnGround: true}
			if sample.Jump {
				add(sample.Time, bundle.Sent, idTeleport, &gamemsg.Teleport{Position: update.Position})
			}
			add(sample.Time, bundle.Received, packet.IDPositionUpdate, &update)
		}
		if stay.Leaves {
			add(stay.Until, bundle.Received, packet.IDDisconnection, nil)
		} else if stay.Until > stay.Track[len(stay.Track)-1].Time {
			add(stay.Until, bundle.Received, packet.IDPositionUpdate, &update)
		}
	}
	metadata[gamedata.MetadataKey], metadata["setup"] = tables, map[string]any{"characters": characters}
	return records, err
}
