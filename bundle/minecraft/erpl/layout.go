// Package erpl reads and writes EchoReplay's files. It is experimental: the layout is a guess from the plugin's
// description, and has met no file that the plugin wrote. It is not public API and may change.
//
// A file is as Java's DataOutput writes it: a header, its players, a count of frames, and the frames. A frame is one
// server tick, and is followed by its packets.
package erpl

import (
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

const (
	magic   = "ECHO"
	version = 1
	tick    = int64(50) // in milliseconds, as all times are

	lastTime = 253402300799999 // the end of the year 9999
)

// Caveat goes with whatever is said of a file that does not read.
const Caveat = "the .erpl layout is built from EchoReplay's description only, and a real file may differ"

type header struct {
	start   int64
	players int32
}

func (h *header) Wire(c *wire.Codec) {
	start, number := []byte(magic), int32(version)
	c.View("magic", &start, len(magic), wire.Plain)
	if string(start) != magic {
		reject(c, 0, "magic", "it is not the four bytes ECHO")
	}
	c.BigI32("version", &number)
	if number != version {
		reject(c, c.Pos()-32, "version", "it is not 1")
	}
	moment(c, "startTime", &h.start, lastTime)
	count(c, "playerCount", &h.players)
}

type frameCount int32

func (n *frameCount) Wire(c *wire.Codec) { count(c, "frameCount", (*int32)(n)) }

type frame struct {
	tick, time int64
	packets    int32
}

func (f *frame) Wire(c *wire.Codec) {
	moment(c, "tick", &f.tick, lastTime/tick)
	moment(c, "time", &f.time, lastTime)
	count(c, "packetCount", &f.packets)
}

// entry is one packet of one player.
type entry struct {
	class, direction wire.Text
	player           packet.UUID
	body             []byte // without the packet's ID
}

const toServer, toClient = "IN", "OUT"

func (e *entry) Wire(c *wire.Codec) {
	c.Text("className", &e.class, wire.JavaStr, wire.GameText)
	start := c.Pos()
	c.Text("direction", &e.direction, wire.JavaStr, wire.GameText)
	if e.direction.Value != toServer && e.direction.Value != toClient {
		reject(c, start, "direction", "it is neither IN nor OUT")
	}
	player := e.player[:]
	c.View("uuid", &player, len(player), wire.UUID)
	copy(e.player[:], player)
	c.View("data", &e.body, c.Count("data", len(e.body), wire.CountBig32), wire.Typed)
}

func count(c *wire.Codec, name string, n *int32) {
	c.BigI32(name, n)
	if *n < 0 {
		reject(c, c.Pos()-32, name, "it is negative")
	}
}

func moment(c *wire.Codec, name string, at *int64, last int64) {
	c.BigI64(name, at)
	if *at < 0 || *at > last {
		reject(c, c.Pos()-64, name, "it is out of range")
	}
}

// reject fails at the start of a field that has been read.
func reject(c *wire.Codec, start int, name, reason string) {
	if c.OK() {
		c.Rewind(start)
		c.Fail(name, reason)
	}
}
