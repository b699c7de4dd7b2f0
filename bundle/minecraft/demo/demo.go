// Package demo generates a capture with our own encoder: three invented players build a hut, dig in a cave and fight a
// zombie. It is not public API and may change.
package demo

import (
	"cmp"
	"encoding/hex"
	"io"
	"net/netip"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// Origin is the metadata "origin" of a generated capture.
const Origin = "brickshark-demo"

const (
	startTime = 1_767_268_800 // 2026-01-01 12:00 UTC
	tickTime  = 50_000        // microseconds
	second    = 20            // ticks
	// The server answers this many microseconds into a tick.
	answerTime = 20_000

	protocol, port = 47, 25565
)

// server holds the packets of a story. Each figure's part is written in one go, and then all is put in time order.
type server struct {
	land     *land
	players  []*figure
	entities int32
	packets  []*sent
	err      error
}

type sent struct {
	stream.Packet
	player int
}

// Write generates the same capture each time.
func Write(out io.Writer) error {
	s := &server{land: newLand()}
	s.tell()
	if s.err != nil {
		return s.err
	}
	metadata := session.Summary{}.Metadata()
	metadata["origin"], metadata["scenario"], metadata["startedAt"] = Origin, "Generated demo with invented players", startTime
	writer, err := bundle.NewWriter(out, metadata)
	if err != nil {
		return err
	}
	labeller := session.NewLabeller(func(record bundle.Record) { err = cmp.Or(err, writer.Write(record)) })
	var connections []*session.Connection
	for i := range s.players {
		address := func(host byte, port uint16) netip.AddrPort {
			return netip.AddrPortFrom(netip.AddrFrom4([4]byte{192, 0, 2, host}), port)
		}
		connections = append(connections, labeller.Open(address(byte(10+i), 50_000), address(1, port)))
	}
	slices.SortStableFunc(s.packets, func(a, b *sent) int { return cmp.Compare(a.Time, b.Time) })
	for _, p := range s.packets {
		connections[p.player].Packet(p.Packet)
	}
	return cmp.Or(err, writer.Flush())
}

// send puts packets on a player's connection, each in its own direction.
func (s *server) send(player *figure, tick int, bodies ...wire.Layout) {
	for _, body := range bodies {
		payload, err := packet.Marshal(body)
		kind, _ := packet.TypeOf(body)
		time := startTime*1e6 + int64(tick)*tickTime
		if kind.Direction == wire.ToClient {
			time += answerTime
		}
		s.err = cmp.Or(s.err, err)
		s.packets = append(s.packets, &sent{stream.Packet{State: kind.State, Direction: kind.Direction, Time: time, Data: payload}, player.number})
	}
}

// broadcast sends to all players but one, which may be nil.
func (s *server) broadcast(but *figure, tick int, bodies ...wire.Layout) {
	for _, player := range s.players {
		if player != but {
			s.send(player, tick, bodies...)
		}
	}
}

// The places of a player's inventory.
const helmetPlace, hotbarPlace, places = 5, 36, 45

// join logs a player in, with armour from the helmet down and the items of its hotbar.
func (s *server) join(name string, x, z, yaw float64, armor [4]int16, hotbar ...packet.Slot) *figure {
	f := s.newFigure(x, z)
	f.name, f.number, f.yaw, f.hotbar, f.armor = name, len(s.players), yaw, hotbar, armor
	f.uuid = packet.UUID{0: 0xde, 1: 0x30, 6: 0x30, 8: 0x80, 15: byte(f.id)}
	s.players = append(s.players, f)
	digits := hex.EncodeToString(f.uuid[:])
	s.send(f, 0,
		&packet.SetProtocol{ProtocolVersion: protocol, ServerHost: wire.NewText("demo.example"), ServerPort: port, NextState: 2},
		&packet.LoginStart{Username: wire.NewText(name)},
		&packet.LoginSuccess{
			UUID: wire.NewText(digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]), Username: wire.NewText(name),
		},
		&packet.PlayLogin{EntityID: f.id, Difficulty: 1, MaxPlayers: 20, LevelType: wire.NewText("default")},
	)
	for i := range 4 * reach * reach {
		s.send(f, 1, s.land.column(i%(2*reach)-reach, i/(2*reach)-reach))
	}
	inventory := slices.Repeat([]packet.Slot{item(-1)}, places)
	for i, id := range armor {
		inventory[helmetPlace+i] = item(cmp.Or(id, -1))
	}
	copy(inventory[hotbarPlace:], hotbar)
	s.send(f, 1,
		&packet.WindowItems{Items: inventory}, &packet.HeldItemSlot{}, &packet.UpdateHealth{Health: fullHealth, Food: 20, FoodSaturation: 5},
		&packet.Position{X: f.x, Y: f.y, Z: f.z, Yaw: float32(yaw)},
	)
	f.tick = 2
	f.report()
	return f
}

// introduce shows a player to the others.
func (s *server) introduce(f *figure) {
	s.broadcast(nil, 1, &packet.PlayerInfo{Data: []packet.PlayerInfoEntry{{UUID: f.uuid, Name: wire.NewText(f.name)}}})
	s.broadcast(f, 1, &packet.NamedEntitySpawn{
		EntityID: f.id, PlayerUUID: f.uuid, X: fixed(f.x), Y: fixed(f.y), Z: fixed(f.z), Yaw: angle(f.yaw), CurrentItem: f.hotbar[0].BlockID,
		Metadata: append(flags(0), health(fullHealth)...),
	})
	for i, id := range f.armor {
		if id != 0 {
			s.broadcast(f, 1, &packet.EntityEquipment{EntityID: f.id, Slot: int16(len(f.armor) - i), Item: item(id)})
		}
	}
}

// keepTime sends what a server does by the clock, until a tick.
func (s *server) keepTime(end int) {
	const morning = 3000
	for tick := second; tick <= end; tick += second {
		s.broadcast(nil, tick, &packet.UpdateTime{Age: int64(tick), Time: int64(morning + tick)})
		if tick%(2*second) == 0 {
			s.broadcast(nil, tick-2, &packet.KeepAlive{KeepAliveID: int32(tick)})
			s.broadcast(nil, tick-1, &packet.ClientKeepAlive{KeepAliveID: int32(tick)})
		}
	}
}
