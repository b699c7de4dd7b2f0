// Package minecraft is Minecraft 1.8, as the viewer sees a game. Each dimension of a server is one world, in which the
// connections of all recorded players make one scene. Axes and units are the game's own. It is not public API and may
// change.
package minecraft

import (
	"slices"
	"unicode"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// Game is a game.Game.
type Game struct{}

var _ game.Connector = Game{}

func (Game) Terms() game.Terms {
	return game.Terms{Key: session.Game, Title: session.Title, Template: "Type", Loss: "%d packets were lost here."}
}

// ours sets this game's IDs apart.
const ours = 1 << 62

// IDOf is the seam's ID for a type of packet.
func IDOf(t packet.Type) game.ID {
	return ours | game.ID(t.State)<<40 | game.ID(t.Direction)<<32 | game.ID(uint32(t.ID))
}

// TypeOf is the reverse of IDOf.
func TypeOf(id game.ID) packet.Type {
	return packet.Type{State: packet.State(id >> 40), Direction: wire.Direction(id >> 32), ID: int32(id)}
}

func (Game) Identify(data []byte) game.ID { return IDOf(packet.Identify(data)) }

func (Game) Kind(id game.ID) game.Kind {
	t := TypeOf(id)
	kind := game.Kind{ID: id, Name: t.Name(), Service: t.State.String()}
	switch t.New().(type) {
	case *packet.NamedEntitySpawn, *packet.SpawnEntity, *packet.SpawnEntityLiving, *packet.SpawnEntityPainting,
		*packet.SpawnEntityExperienceOrb, *packet.EntityTeleport, *packet.EntityLook, *packet.EntityHeadRotation,
		*packet.AttachEntity, *packet.ErplPlayer,
		*packet.PlayLogin, *packet.Respawn, *packet.Position, *packet.UpdateHealth, *packet.Experience,
		*packet.ClientPosition, *packet.ClientLook, *packet.ClientPositionLook, *packet.HeldItemSlot, *packet.ClientHeldItemSlot:
		kind.Stateful = true
	case *packet.EntityMetadata, *packet.EntityEquipment, *packet.EntityEffect, *packet.RemoveEntityEffect, *packet.UpdateAttributes,
		*packet.ClientEntityAction, *packet.SetSlot, *packet.WindowItems, *packet.ClientSetCreativeSlot, *packet.GameStateChange:
		kind.Stateful, kind.Keyed = true, true
	case *packet.RelEntityMove, *packet.EntityMoveLook, *packet.ClientWindowClick, *packet.ClientBlockPlace:
		kind.Stateful, kind.Fleeting = true, true
	default:
		kind.Fleeting = true
	}
	return kind
}

func (Game) Known() (ids []game.ID) {
	for _, t := range packet.All() {
		ids = append(ids, IDOf(t))
	}
	return ids
}

func (Game) Fields(id game.ID) []string {
	names := TypeOf(id).FieldNames()
	if slices.Contains(names, "nbtData") || slices.Contains(names, "tag") {
		// Plugins name tags as they like. The game's own, such as Health, would crowd out the fields in a filter's hints.
		isTag := func(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }
		return append(slices.DeleteFunc(names, isTag), game.AnyField)
	}
	return names
}

// ConnectionOf goes by the account, which numbers a capture's connections. One lasts through changes of dimension, and
// has its own gaps.
func (Game) ConnectionOf(connections *bundle.Connections, record *bundle.Record) int {
	return connections.OfPeer(&bundle.Record{Account: record.Account, Instance: record.Instance})
}

// decoder needs no state, since every record reads alone.
type decoder struct{ packets packet.Decoder }

func (d *decoder) Decode(_ int32, record *bundle.Record) (wire.Layout, wire.Status) {
	return d.packets.Decode(record.Data)
}

func (d *decoder) Describe(_ int32, record *bundle.Record) wire.Description {
	return d.packets.Describe(record.Data)
}

func (d *decoder) Skim(s *wire.Skim) { d.packets.Skim(s) }

func (*decoder) ReadAlike(_, _ int32) bool { return true }
