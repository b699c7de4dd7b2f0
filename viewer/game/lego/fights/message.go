package fights

import (
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// The game messages with a stream.
const (
	echoStartSkill = 118
	startSkill     = 119
	echoSyncSkill  = 1144
	syncSkill      = 1145
	requestImpact  = 1148
	doImpact       = 1151
)

// Has reports whether packets with an ID are casts, syncs or impacts.
func Has(id game.ID) bool {
	number, isMessage := packet.ID(id).Message()
	return isMessage && slices.Contains([]uint16{echoStartSkill, startSkill, echoSyncSkill, syncSkill, requestImpact, doImpact}, number)
}

// Stage is how far a skill has come.
type Stage uint8

// The stages.
const (
	Cast Stage = iota
	Sync
	Impact
)

// Message is what a client's message and each of its echoes have in common.
type Message struct {
	Stage                       Stage
	Caster                      int64
	Stream                      string
	Skill                       int32 // of a cast
	SkillHandle, BehaviorHandle uint32
	Projectile                  int64
	Target, Originator          int64
}

func (r *Reader) message(record *bundle.Record) (_ Message, reads bool) {
	p, status := r.packets.Decode(record.Data, stream.Direction(record))
	if status != wire.Exact {
		return Message{}, false
	}
	cast := func(c *gamemsg.SkillCast) Message {
		return Message{
			Stage: Cast, Caster: p.Object, Stream: string(c.Stream), Skill: c.SkillID, SkillHandle: valueOf(c.SkillHandle),
			Target: valueOf(c.TargetID), Originator: c.OriginatorID,
		}
	}
	switch body := p.Body.(type) {
	case *gamemsg.StartSkill:
		return cast(&body.SkillCast), true
	case *gamemsg.EchoStartSkill:
		return cast(&body.SkillCast), true
	case *gamemsg.SyncSkill:
		return Message{Stage: Sync, Caster: p.Object, Stream: string(body.Stream), SkillHandle: body.SkillHandle, BehaviorHandle: body.BehaviorHandle}, true
	case *gamemsg.RequestServerProjectileImpact:
		return Message{Stage: Impact, Caster: p.Object, Stream: string(body.Stream), Projectile: valueOf(body.LocalID), Target: valueOf(body.TargetID)}, true
	case *gamemsg.DoClientProjectileImpact:
		// The original servers address it to the player who receives it.
		return Message{
			Stage: Impact, Caster: valueOf(body.OwnerID), Stream: string(body.Stream), Projectile: valueOf(body.ProjectileID), Target: valueOf(body.TargetID),
		}, true
	}
	return Message{}, false
}

func valueOf[T int64 | uint32](optional wire.Opt[T]) T {
	if optional.Set {
		return optional.Value
	}
	return 0
}
