package scene

import (
	"math"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

const (
	// Places in replica.CharacterData.Look.
	shirtColor, pantsColor = 3, 4
	// Local chat without the talking animation.
	quietLocalChannel = 5
)

var actorMessages = []packet.ID{
	packet.MessageID(wire.ToClient, 19),  // TELEPORT
	packet.MessageID(wire.ToClient, 37),  // DIE
	packet.MessageID(wire.ToClient, 41),  // PLAY_EMOTE
	packet.MessageID(wire.ToServer, 41),  // PLAY_EMOTE, which a server need not echo to its sender
	packet.MessageID(wire.ToClient, 160), // RESURRECT
	packet.MessageID(wire.ToClient, 371), // EMOTE_PLAYED
	packet.MessageID(wire.ToClient, 495), // DISPLAY_CHAT_BUBBLE
	packet.MessageID(wire.ToClient, 537), // SMASH
	packet.MessageID(wire.ToClient, 538), // UN_SMASH
	packet.MessageID(wire.ToClient, 761), // PLATFORM_RESYNC
}

// components takes looks, vitals and equipment from a construction or update that read exactly.
func (b *Builder) components(a *world3d.Actor, origin *Origin, p *replica.Packet) {
	if p.Op == replica.Construction && p.Layout.Has(replica.Character) {
		a.Dress = &world3d.Dress{Shirt: p.Character.Look[shirtColor], Trousers: p.Character.Look[pantsColor]}
	}
	if p.Layout.HasDestroyable() && p.Destroyable.HasStats {
		b.vitals(a, origin, &p.Destroyable)
		if p.Op == replica.Construction && p.Destroyable.Dead {
			a.Do(world3d.Deed{Time: origin.Time, Kind: world3d.Died})
		}
	}
	b.possession(a, origin, p)
	if p.Layout.Has(replica.Inventory) && p.Inventory.Equipped.Set {
		b.equip(a, origin, p.Inventory.Equipped.Value)
	}
}

func (b *Builder) vitals(a *world3d.Actor, origin *Origin, d *replica.DestroyableData) {
	v := world3d.Vitals{
		Health: d.Health, Armor: d.Armor, Imagination: d.Imagination,
		MaxHealth: whole(d.MaxHealth), MaxArmor: whole(d.MaxArmor), MaxImagination: whole(d.MaxImagination),
	}
	numbers := [6]int32{v.Health, v.MaxHealth, v.Armor, v.MaxArmor, v.Imagination, v.MaxImagination}
	if b.isCopy(a.Number, origin.Time, source{connection: origin.Connection}, news{topic: ofVitals, numbers: numbers}) {
		return
	}
	if last, known := a.VitalsAt(origin.Time); known && last.Health <= 0 && v.Health > 0 {
		a.Do(world3d.Deed{Time: origin.Time, Kind: world3d.Revived})
	}
	a.SetVitals(origin.Time, v)
}

// whole gives 0 for NaN and whatever else is no maximum.
func whole(maximum float32) int32 {
	if maximum > 0 {
		return int32(min(float64(maximum), math.MaxInt32))
	}
	return 0
}

func (b *Builder) equip(a *world3d.Actor, origin *Origin, items []replica.EquippedItem) {
	const spread = 1_000_003 // a prime above all LOTs
	var digest int64
	b.templates = b.templates[:0]
	for i := range items {
		b.templates, digest = append(b.templates, items[i].LOT), digest*spread+int64(items[i].LOT)
	}
	if !b.isCopy(a.Number, origin.Time, source{connection: origin.Connection}, news{topic: ofEquipment, other: digest}) {
		a.Equip(origin.Time, b.templates)
	}
}

func (b *Builder) chat(origin *Origin, line *packet.ChatLine) {
	public := line.Channel == packet.LocalChannel || line.Channel == quietLocalChannel
	if a := b.Find(origin.World, line.SenderID); a != nil && public && line.SenderID != 0 &&
		!strings.HasPrefix(line.Message.Value, "/") {
		b.say(a, origin, line.Message.Value)
	}
}

func (b *Builder) say(a *world3d.Actor, origin *Origin, text string) {
	text = strings.TrimSpace(text)
	if text != "" && !b.isCopy(a.Number, origin.Time, source{connection: origin.Connection}, news{topic: ofSpeech, text: text}) {
		a.Say(origin.Time, text)
	}
}

// message applies one of actorMessages.
func (b *Builder) message(origin *Origin, conn *connection, p *packet.Packet, fromClient bool) {
	a := b.Find(origin.World, p.Object)
	// A client speaks only for its own character.
	if a == nil || fromClient && (conn.player == nil || conn.player.Character != p.Object) {
		return
	}
	do := func(kind world3d.DeedKind, emote int32, other int64) {
		what := news{topic: ofDeed, numbers: [6]int32{int32(kind), emote}, other: other}
		if !b.isCopy(a.Number, origin.Time, source{origin.Connection, fromClient}, what) {
			deed := world3d.Deed{Time: origin.Time, Kind: kind, Emote: emote}
			if other != 0 {
				deed.Other = b.Find(origin.World, other)
			}
			a.Do(deed)
		}
	}
	switch body := p.Body.(type) {
	case *gamemsg.PlayEmote:
		do(world3d.Emoted, body.EmoteID, body.TargetID)
	case *gamemsg.Die:
		do(world3d.Died, 0, body.KillerID)
	case *gamemsg.Smash:
		do(world3d.Died, 0, body.KillerID)
	case *gamemsg.Resurrect, *gamemsg.UnSmash:
		do(world3d.Revived, 0, 0)
	case *gamemsg.DisplayChatBubble:
		b.say(a, origin, body.Text.Value)
	case *gamemsg.Teleport:
		b.teleport(a, origin, body)
	case *gamemsg.PlatformResync:
		b.movePlatform(a, origin.Time, body.State, body.UnexpectedLocation, body.UnexpectedRotation)
	}
}
