package demo

import (
	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// A cast every so many ticks makes about one record in five a game message.
const (
	castEvery   = 6
	sampleSkill = 90001
)

// cast is a skill and its later step, each echoed to the others.
func (p *player) cast(t talk) {
	g, handle := t.g, uint32(t.g.tick)
	stream := make([]byte, 4+g.random.IntN(24))
	for i := range stream {
		stream[i] = byte(g.random.Uint32())
	}
	exchange := func(id uint16, body wire.Layout, echoID uint16, echoBody wire.Layout) {
		t.send(packet.MessageID(wire.ToServer, id), body)
		echo := g.encode(&packet.Packet{ID: packet.MessageID(wire.ToClient, echoID), Object: p.id, Body: echoBody})
		for _, other := range p.world.players {
			if other != p {
				g.record(t.server, other, bundle.Sent, echo)
			}
		}
	}
	const startSkill, echoStartSkill, syncSkill, echoSyncSkill = 119, 118, 1145, 1144
	cast := gamemsg.SkillCast{
		OriginatorID: p.id, OriginatorRotation: wire.Some(facing(p.heading)), Stream: stream, SkillID: sampleSkill,
		SkillHandle: wire.Some(handle),
	}
	exchange(startSkill, &gamemsg.StartSkill{SkillCast: cast}, echoStartSkill, &gamemsg.EchoStartSkill{SkillCast: cast})
	step := &gamemsg.SyncSkill{Done: true, Stream: stream, BehaviorHandle: 1, SkillHandle: handle}
	exchange(syncSkill, step, echoSyncSkill, step)
}
