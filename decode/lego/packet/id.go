// Package packet names every packet and decodes all but replica packets, which need the state that package
// replica keeps. It is not public API and may change.
//
// A game packet starts with 0x53, a u16 service, a u32 ID and a byte of padding. A game message goes on with the
// object addressed and a u16 message ID. Anything else is RakNet's own, and is known by its first byte.
package packet

import (
	"embed"
	"encoding/binary"
	"strconv"
	"strings"
	"sync"

	"brickshark/decode/wire"
)

// Service is the part of the game that a packet is meant for.
type Service uint32

// The services. RakNet and Nothing are ours, outside the range of the wire's u16.
const (
	Common  Service = 0
	Auth    Service = 1
	Chat    Service = 2
	World   Service = 4
	Client  Service = 5
	Master  Service = 6
	RakNet  Service = 1 << 16
	Nothing Service = 1<<16 + 1 // an empty packet
)

var serviceNames = wire.Names{0: "COMMON", 1: "AUTH", 2: "CHAT", 4: "WORLD", 5: "CLIENT", 6: "MASTER", 7: "UNKNOWN"}

func (s Service) String() string {
	switch name := serviceNames[int64(s)]; {
	case s == RakNet:
		return "RAKNET"
	case s == Nothing:
		return ""
	case name != "":
		return name
	}
	return strconv.Itoa(int(s))
}

// enumValue is the service as JSON shows an enum.
func (s Service) enumValue() any {
	if name := serviceNames[int64(s)]; name != "" {
		return name + " (" + strconv.Itoa(int(s)) + ")"
	}
	return int64(s)
}

const (
	gamePacket   = 0x53
	headerSize   = 8
	envelopeSize = headerSize + 10

	gameMessageToServer = 5
	gameMessageToClient = 12
)

// ID says what a packet is: its service above bit 40, and below either a packet ID or a flagged game message ID.
type ID uint64

const messageFlag ID = 1 << 32

// IDOf is the ID of a packet that is not a game message.
func IDOf(service Service, number uint32) ID { return ID(service)<<40 | ID(number) }

// MessageID is the ID of a game message.
func MessageID(direction wire.Direction, message uint16) ID {
	if direction == wire.ToServer {
		return IDOf(World, uint32(message)) | messageFlag
	}
	return IDOf(Client, uint32(message)) | messageFlag
}

// Identify reads a packet's ID from its first bytes.
func Identify(data []byte) ID {
	if len(data) == 0 {
		return IDOf(Nothing, 0)
	}
	if len(data) < headerSize || data[0] != gamePacket {
		return IDOf(RakNet, uint32(data[0]))
	}
	id := IDOf(Service(binary.LittleEndian.Uint16(data[1:])), binary.LittleEndian.Uint32(data[3:]))
	if id.isEnvelope() && len(data) >= envelopeSize {
		return IDOf(id.Service(), uint32(binary.LittleEndian.Uint16(data[envelopeSize-2:]))) | messageFlag
	}
	return id
}

// Addressee is the object that a game message is addressed to. The packet must have a game message's ID.
func Addressee(data []byte) int64 { return int64(binary.LittleEndian.Uint64(data[headerSize:])) }

// isEnvelope reports whether id is that of a game message whose own ID is not known.
func (id ID) isEnvelope() bool {
	return id == IDOf(World, gameMessageToServer) || id == IDOf(Client, gameMessageToClient)
}

// Service is the part of the game that the packet is meant for.
func (id ID) Service() Service { return Service(id >> 40) }

// Number is the packet ID in the header, or the first byte of a RakNet message.
func (id ID) Number() uint32 {
	switch {
	case id&messageFlag == 0:
		return uint32(id)
	case id.Service() == World:
		return gameMessageToServer
	}
	return gameMessageToClient
}

// Message is the game message ID, if the packet is a game message.
func (id ID) Message() (message uint16, isMessage bool) { return uint16(id), id&messageFlag != 0 }

// Name is DarkflameServer's name for the packet. Names repeat between services.
func (id ID) Name() string {
	table, prefix := strings.ToLower(id.Service().String()), ""
	if id.Service() == Nothing {
		return ""
	}
	if _, isMessage := id.Message(); isMessage {
		table, prefix = "game", "GAME_MSG "
	}
	if name := names()[table][int64(uint32(id))]; name != "" {
		return prefix + name
	}
	if id.Service() == RakNet {
		prefix = "RAKNET_"
	}
	return prefix + strconv.FormatUint(uint64(uint32(id)), 10)
}

// Each file has one "number NAME" a line.
//
//go:embed names/*.txt
var nameFiles embed.FS

var names = sync.OnceValue(func() map[string]wire.Names {
	tables := map[string]wire.Names{}
	files, _ := nameFiles.ReadDir("names")
	for _, file := range files {
		text, _ := nameFiles.ReadFile("names/" + file.Name())
		words, table := strings.Fields(string(text)), wire.Names{}
		for i := 0; i+1 < len(words); i += 2 {
			number, _ := strconv.ParseInt(words[i], 10, 64)
			table[number] = words[i+1]
		}
		tables[strings.TrimSuffix(file.Name(), ".txt")] = table
	}
	return tables
})
