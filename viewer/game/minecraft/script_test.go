package minecraft_test

import (
	"bytes"
	"fmt"
	"net/netip"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

func indexOf(records []bundle.Record) *index.Index {
	var file bytes.Buffer
	writer := fixtures.Must(bundle.NewWriter(&file, session.Metadata()))
	for _, record := range records {
		fixtures.Must(0, writer.Write(record))
	}
	fixtures.Must(0, writer.Flush())
	return indextest.Open(file.Bytes())
}

// script is a capture that a test writes packet by packet.
type script struct {
	labeller *session.Labeller
	records  []bundle.Record
	now      float64 // in seconds
	ports    uint16
}

// line is one connection of a script.
type line struct {
	*script
	*session.Connection
}

func newScript() *script {
	s := &script{}
	s.labeller = session.NewLabeller(func(r bundle.Record) {
		r.Data = bytes.Clone(r.Data)
		s.records = append(s.records, r)
	})
	return s
}

func timeAt(seconds float64) int64 { return 1_700_000_000_000_000 + int64(seconds*1e6+0.5) }

func (s *script) open() *index.Index { return indexOf(s.records) }

// midway is a connection whose start was not recorded.
func (s *script) midway() line {
	s.ports++
	host := netip.AddrFrom4([4]byte{192, 0, 2, 1})
	return line{s, s.labeller.Open(netip.AddrPortFrom(host, 40000+s.ports), netip.AddrPortFrom(host, 25565))}
}

func uuidOf(name string) (uuid packet.UUID) {
	copy(uuid[:], name)
	return uuid
}

// join logs a player in, and stands it at x, 64, 0.
func (s *script) join(name string, id int32, x float64) line {
	l := s.midway()
	l.send(
		&packet.LoginSuccess{UUID: wire.NewText(uuidOf(name).String()), Username: wire.NewText(name)},
		&packet.PlayLogin{EntityID: id}, &packet.Position{X: x, Y: 64}, &packet.ClientPositionLook{X: x, Y: 64, OnGround: true},
	)
	return l
}

func (l line) send(packets ...wire.Layout) {
	for _, p := range packets {
		fixtures.Must(0, l.Layout(p, timeAt(l.now)))
	}
}

func (l line) at(seconds float64, packets ...wire.Layout) {
	l.now = seconds
	l.send(packets...)
}

// meet has the client see another player at x, 64, 0.
func (l line) meet(name string, id, x int32) {
	l.send(
		&packet.PlayerInfo{Data: []packet.PlayerInfoEntry{{UUID: uuidOf(name), Name: wire.NewText(name)}}},
		&packet.NamedEntitySpawn{EntityID: id, PlayerUUID: uuidOf(name), X: 32 * x, Y: 64 * 32},
	)
}

const (
	zombie = 54
	pig    = 90
	sheep  = 91
)

func mob(id int32, kind uint8, x int32, metadata ...packet.MetadataEntry) *packet.SpawnEntityLiving {
	return &packet.SpawnEntityLiving{EntityID: id, Type: kind, X: 32 * x, Y: 64 * 32, Metadata: metadata}
}

func stepEast(id int32) *packet.RelEntityMove { return &packet.RelEntityMove{EntityID: id, DX: 32} }

func destroy(id int32) *packet.EntityDestroy { return &packet.EntityDestroy{EntityIDs: []int32{id}} }

func stack(id, damage int16) packet.Slot {
	return packet.Slot{BlockID: id, ItemCount: 1, ItemDamage: damage}
}

// way is the x of each place on a track, with ! before a jump.
func way(actor *world3d.Actor) (text string) {
	for i, sample := range actor.Track {
		switch {
		case i == 0:
			text = fmt.Sprint(sample.Position[0])
		case sample.Position == actor.Track[i-1].Position:
		case sample.Jump:
			text += fmt.Sprint(" !", sample.Position[0])
		default:
			text += fmt.Sprint(" ", sample.Position[0])
		}
	}
	return text
}

// presence is an actor's spans, in seconds.
func presence(actor *world3d.Actor) (text string) {
	for _, span := range actor.Spans {
		text += fmt.Sprintf("[%g-", float64(span.From-timeAt(0))/1e6)
		if span.To != world3d.Forever {
			text += fmt.Sprint(float64(span.To-timeAt(0)) / 1e6)
		}
		text += "]"
	}
	return text
}
