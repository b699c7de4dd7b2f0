package sessiontest

import (
	"bytes"
	"net/netip"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// Script makes up a capture of one server, for what the two sessions do not have.
type Script struct {
	file    bytes.Buffer
	out     *session.Output
	clients uint16
	now     int64
}

// Client is one connection of a Script.
type Client struct {
	script     *Script
	connection *session.Connection
}

const scriptStart = 1_700_000_000_000_000

// NewScript starts at second 0.
func NewScript() *Script {
	s := &Script{now: scriptStart}
	s.out = fixtures.Must(session.NewOutput(&s.file, session.Summary{}))
	return s
}

// At sets the time of the packets to come.
func (s *Script) At(seconds float64) { s.now = scriptStart + int64(seconds*1e6) }

// Connect sends nothing.
func (s *Script) Connect() *Client {
	s.clients++
	host := netip.MustParseAddr("192.0.2.1")
	return &Client{s, s.out.Open(netip.AddrPortFrom(host, 40000+s.clients), netip.AddrPortFrom(host, 25565))}
}

// Join logs a player in, which takes a tenth of a second, and puts it at 8, 1, 8 of the overworld.
func (s *Script) Join(name string, entity int32) *Client {
	c := s.Connect()
	c.Send(Handshake(packet.Login), &packet.LoginStart{Username: wire.NewText(name)})
	s.now += 100_000
	c.Send(&packet.LoginSuccess{UUID: wire.NewText(UUIDOf(name).String()), Username: wire.NewText(name)},
		&packet.PlayLogin{EntityID: entity}, Listing(packet.AddPlayer, name),
		&packet.Position{X: 8, Y: 1, Z: 8}, &packet.ClientPositionLook{X: 8, Y: 1, Z: 8})
	return c
}

// Send takes packets of either direction.
func (c *Client) Send(bodies ...wire.Layout) {
	for _, body := range bodies {
		fixtures.Must(0, c.connection.Layout(body, c.script.now))
	}
}

// Lose writes a gap.
func (c *Client) Lose(direction wire.Direction) { c.connection.Gap(direction, c.script.now) }

// Bundle is all that was sent.
func (s *Script) Bundle() []byte {
	fixtures.Must(0, s.out.Flush())
	return s.file.Bytes()
}

// Handshake is that of a client of 1.8.
func Handshake(next packet.State) *packet.SetProtocol {
	return &packet.SetProtocol{ProtocolVersion: packet.Protocol, NextState: int32(next)}
}

// UUIDOf is the UUID of a Script's player.
func UUIDOf(name string) (id packet.UUID) {
	copy(id[:], name)
	return id
}

// Listing changes one entry of the player list.
func Listing(action int32, name string) *packet.PlayerInfo {
	return &packet.PlayerInfo{Action: action, Data: []packet.PlayerInfoEntry{{UUID: UUIDOf(name), Name: wire.NewText(name)}}}
}

// Sentence is a chat component in the game's own words.
func Sentence(key string, arguments ...string) wire.Text {
	c := chat.Component{Translate: key}
	for _, argument := range arguments {
		c.With = append(c.With, &chat.Component{Text: argument})
	}
	return wire.NewText(c.JSON())
}

// Floor is a column with stone at y = 0, in a desert with a sky light of 9.
func Floor(x, z int32, hasSky bool) *packet.MapChunk {
	const stone, desert = 1 << 4, 2
	var column chunk.Column
	bottom := &column.Sections[0]
	bottom.Blocks, bottom.BlockLight = make([]byte, chunk.BlocksSize), make([]byte, chunk.LightSize)
	copy(bottom.Blocks, bytes.Repeat([]byte{stone, 0}, chunk.Side*chunk.Side))
	if hasSky {
		bottom.SkyLight = bytes.Repeat([]byte{0x99}, chunk.LightSize)
	}
	column.Biomes = bytes.Repeat([]byte{desert}, chunk.BiomesSize)
	data, contents := column.Append(nil)
	return &packet.MapChunk{X: x, Z: z, GroundUp: true, BitMap: contents.BitMap, ChunkData: data}
}
