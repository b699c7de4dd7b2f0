package minecraft

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/page/display"
	"brickshark/viewer/summary"
)

var _ summary.Phraser = Game{}

// Phrasebook gives places in blocks, angles in degrees, and things by their names.
func (Game) Phrasebook(x *index.Index) summary.Phrasebook {
	return &phrasebook{x: x, packets: packet.Decoder{ReuseLists: true}}
}

type phrasebook struct {
	x       *index.Index
	packets packet.Decoder
}

// phrase is one packet that is being put into words.
type phrase struct {
	summary.Packet
	x *index.Index
}

func (b *phrasebook) Summary(p summary.Packet) string {
	if p.Status != wire.Exact {
		return ""
	}
	decoded, _ := b.packets.Decode(p.Record.Data)
	f := phrase{p, b.x}
	for _, topic := range []func(wire.Layout) string{f.ofMoves, f.ofEntities, f.ofBlocks, f.ofItems, f.ofWords} {
		if text := topic(decoded.Body); text != "" {
			return game.Printable(text)
		}
	}
	return ""
}

func parts(all ...string) string {
	kept := all[:0]
	for _, part := range all {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func placeText(x, y, z float64) string {
	return display.Rounded(x, 2) + ", " + display.Rounded(y, 2) + ", " + display.Rounded(z, 2)
}

func fixedText[T int8 | int32](x, y, z T) string {
	return placeText(float64(x)/unitsPerBlock, float64(y)/unitsPerBlock, float64(z)/unitsPerBlock)
}

func degreesText(degrees float32) string { return display.Rounded(float64(degrees), 1) + "°" }

func lookText(yaw, pitch float32) string {
	return "yaw " + degreesText(yaw) + ", pitch " + degreesText(pitch)
}

func anglesText(yaw, pitch int8) string {
	return lookText(float32(yaw)*degreesPerUnit, float32(pitch)*degreesPerUnit)
}

func airText(onGround bool) string { return when(!onGround, "in the air") }

// word is the value of an enum's field, in plain words.
func (f phrase) word(name string) string {
	field := f.Root.Child(name)
	if field == nil {
		return ""
	}
	word, _, _ := strings.Cut(cmp.Or(field.Label, fmt.Sprint(field.Value)), " (")
	return strings.ReplaceAll(word, "_", " ")
}

// nameOf is "" unless the ID's latest entity is the one that it meant then.
func (f phrase) nameOf(id int64) string {
	actor := f.x.FindActor(game.WorldOf(f.Record), id)
	if actor == nil || len(actor.Spans) == 0 || actor.Spans[0].From > f.Record.Time {
		return ""
	}
	return f.x.ActorName(actor)
}

func (f phrase) entityText(id int32) string {
	return cmp.Or(f.nameOf(int64(id)), fmt.Sprint("entity ", id))
}

// template is what the packet's entity was spawned as, or 0.
func (f phrase) template() int32 {
	reading, is := f.x.Reading().(*Reading)
	if _, actor := f.x.Subject(f.Index); is && actor != game.None {
		return reading.entities[actor].spawnedAs
	}
	return 0
}

func (f phrase) ofMoves(body wire.Layout) string {
	switch p := body.(type) {
	case *packet.ClientFlying:
		return cmp.Or(airText(p.OnGround), "on the ground")
	case *packet.ClientPosition:
		return parts(placeText(p.X, p.Y, p.Z), airText(p.OnGround))
	case *packet.ClientLook:
		return parts(lookText(p.Yaw, p.Pitch), airText(p.OnGround))
	case *packet.ClientPositionLook:
		return parts(placeText(p.X, p.Y, p.Z), lookText(p.Yaw, p.Pitch), airText(p.OnGround))
	case *packet.Position:
		// As in the game's commands, a tilde marks what is relative.
		value := func(bit int, v float64) string { return when(p.Flags&(1<<bit) != 0, "~") + display.Rounded(v, 2) }
		return fmt.Sprintf("is put at %s, %s, %s", value(0, p.X), value(1, p.Y), value(2, p.Z))
	case *packet.RelEntityMove:
		return parts("by "+fixedText(p.DX, p.DY, p.DZ), airText(p.OnGround))
	case *packet.EntityMoveLook:
		return parts("by "+fixedText(p.DX, p.DY, p.DZ), anglesText(p.Yaw, p.Pitch), airText(p.OnGround))
	case *packet.EntityLook:
		return anglesText(p.Yaw, p.Pitch)
	case *packet.EntityTeleport:
		return parts("to "+fixedText(p.X, p.Y, p.Z), anglesText(p.Yaw, p.Pitch))
	case *packet.EntityHeadRotation:
		return "yaw " + degreesText(float32(p.HeadYaw)*degreesPerUnit)
	case *packet.EntityVelocity:
		const perBlockASecond = 8000.0 / 20
		v := p.Velocity
		return placeText(float64(v.X)/perBlockASecond, float64(v.Y)/perBlockASecond, float64(v.Z)/perBlockASecond) + " blocks a second"
	}
	return ""
}

func (f phrase) ofEntities(body wire.Layout) string {
	switch p := body.(type) {
	case *packet.PlayLogin:
		return parts(f.word("dimension"), f.word("gameMode"), f.word("difficulty"), fmt.Sprint("entity ", p.EntityID))
	case *packet.Respawn:
		return parts(f.word("dimension"), f.word("gamemode"), f.word("difficulty"))
	case *packet.NamedEntitySpawn:
		return parts("at "+fixedText(p.X, p.Y, p.Z), when(p.CurrentItem > 0, "holds "+itemName(int(p.CurrentItem), 0)))
	case *packet.SpawnEntityLiving:
		return "at " + fixedText(p.X, p.Y, p.Z)
	case *packet.SpawnEntity:
		return "at " + fixedText(p.X, p.Y, p.Z)
	case *packet.SpawnEntityWeather:
		return "at " + fixedText(p.X, p.Y, p.Z)
	case *packet.SpawnEntityExperienceOrb:
		return fmt.Sprintf("worth %d, at %s", p.Count, fixedText(p.X, p.Y, p.Z))
	case *packet.SpawnEntityPainting:
		return parts("at "+locationText(p.Location), "faces "+f.word("direction"))
	case *packet.EntityDestroy:
		if _, actor := f.x.Subject(f.Index); actor != game.None {
			return "leaves view"
		}
		return cmp.Or(listText(len(p.EntityIDs), func(i int) string { return f.entityText(p.EntityIDs[i]) }), "none")
	case *packet.EntityMetadata:
		return f.metadataText(p.Metadata)
	case *packet.EntityEquipment:
		return f.word("slot") + ": " + itemText(&p.Item)
	case *packet.Animation:
		return f.word("animation")
	case *packet.EntityStatus:
		return when(!strings.Contains(fmt.Sprint(f.Root.Child("entityStatus").Value), "("), "status ") + f.word("entityStatus")
	case *packet.ClientEntityAction:
		return f.word("actionId")
	case *packet.ClientUseEntity:
		return f.word("mouse")
	case *packet.Collect:
		return "picked up by " + f.entityText(p.CollectorEntityID)
	case *packet.AttachEntity:
		switch {
		case p.VehicleID == -1:
			return cmp.Or(when(p.Leash, "is let off the lead"), "gets off")
		case p.Leash:
			return "is on a lead held by " + f.entityText(p.VehicleID)
		}
		return "rides " + f.entityText(p.VehicleID)
	case *packet.EntityEffect:
		return fmt.Sprintf("%s %d, for %g s", effectName(p.EffectID), int(p.Amplifier)+1, float64(p.Duration)/20)
	case *packet.RemoveEntityEffect:
		return effectName(p.EffectID) + " ends"
	case *packet.UpdateAttributes:
		return listText(len(p.Properties), func(i int) string {
			return strings.TrimPrefix(p.Properties[i].Key.Value, "generic.") + " " + display.Rounded(total(&p.Properties[i]), 3)
		})
	case *packet.Experience:
		return fmt.Sprintf("level %d · %d in all", p.Level, p.TotalExperience)
	case *packet.ErplPlayer:
		return parts("at "+placeText(p.X, p.Y, p.Z), "in "+game.Quote(p.World.Value), "health "+display.Rounded(p.Health, 1))
	case *packet.UpdateHealth:
		return fmt.Sprintf("health %s · food %d", display.Rounded(float64(p.Health), 1), p.Food)
	}
	return ""
}

// listText names the first few, and counts the others.
func listText(count int, entry func(i int) string) string {
	const most = 6
	var entries []string
	for i := range min(count, most) {
		entries = append(entries, entry(i))
	}
	return strings.Join(entries, ", ") + when(count > most, fmt.Sprintf(" and %d more", count-most))
}

func (f phrase) metadataText(metadata packet.Metadata) string {
	var all []string
	for i := range metadata {
		before := len(all)
		eachMeaning(f.template(), &metadata[i], func(name string, value any) {
			if text, isText := value.(string); isText && metadata[i].Type == packet.MetadataString {
				value = game.Quote(text)
			}
			if isSet, isFlag := value.(bool); !isFlag {
				all = append(all, name+" "+display.Value(value, 2))
			} else if isSet {
				all = append(all, name)
			}
		})
		if len(all) == before {
			all = append(all, "no "+meaningOf(f.template(), &metadata[i]).name)
		}
	}
	return parts(all...)
}

// shown is a chat component as it reads.
func shown(component *wire.Text) string { return game.Quote(chat.Plain(component.Value)) }

func (f phrase) ofWords(body wire.Layout) string {
	switch p := body.(type) {
	case *packet.SetProtocol:
		return parts(f.word("nextState"), fmt.Sprint("protocol ", p.ProtocolVersion), fmt.Sprintf("%s:%d", p.ServerHost.Value, p.ServerPort))
	case *packet.LoginStart:
		return p.Username.Value
	case *packet.LoginSuccess:
		return parts(p.Username.Value, p.UUID.Value)
	case *packet.LoginDisconnect:
		return shown(&p.Reason)
	case *packet.KickDisconnect:
		return shown(&p.Reason)
	case *packet.CustomPayload:
		return f.payloadText(p.Channel.Value, p.Data)
	case *packet.ClientCustomPayload:
		return f.payloadText(p.Channel.Value, p.Data)
	case *packet.Chat:
		return shown(&p.Message)
	case *packet.ClientChat:
		return game.Quote(p.Message.Value)
	case *packet.Title:
		return parts(f.word("action"), when(p.Text.Value != "", shown(&p.Text)))
	case *packet.PlayerlistHeader:
		return parts(shown(&p.Header), shown(&p.Footer))
	case *packet.UpdateSign:
		return signText(p.Location, &p.Text1, &p.Text2, &p.Text3, &p.Text4)
	case *packet.ClientUpdateSign:
		return signText(p.Location, &p.Text1, &p.Text2, &p.Text3, &p.Text4)
	case *packet.PlayerInfo:
		return f.word("action") + ": " + listText(len(p.Data), func(i int) string {
			return cmp.Or(p.Data[i].Name.Value, f.listedAs(p.Data[i].UUID), p.Data[i].UUID.String())
		})
	}
	return ""
}

func (f phrase) payloadText(channel string, data []byte) string {
	if brand := f.Root.Child("brand"); brand != nil {
		return parts(channel, display.Value(brand.Value, 0))
	}
	return parts(channel, counted(len(data), "byte"))
}

func (f phrase) listedAs(uuid packet.UUID) string {
	if reading, is := f.x.Reading().(*Reading); is {
		return reading.listed[uuid]
	}
	return ""
}

func signText(at packet.Location, lines ...*wire.Text) string {
	var plain []string
	for _, line := range lines {
		plain = append(plain, chat.Plain(line.Value))
	}
	return game.Quote(strings.Join(plain, " / ")) + " at " + locationText(at)
}
