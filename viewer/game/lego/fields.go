package lego

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
)

// A line is a layout's type and every name that its code can give a field.
//
//go:generate go run ./layoutgen
//go:embed layouts.txt
var layoutsFile string

// ReplicaLayout stands in layouts.txt for all replica packets.
const ReplicaLayout = "replica.Tracker"

var layoutNames = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(layoutsFile) {
		parts := strings.Split(strings.TrimSpace(line), ",")
		table[parts[0]] = parts[1:]
	}
	return table
})

// LayoutName is what layouts.txt calls a layout.
func LayoutName(layout wire.Layout) string {
	name, _, _ := strings.Cut(fmt.Sprintf("%T", layout), "[")
	return strings.TrimPrefix(name, "*")
}

// eitherWay is one ID for both directions of a game message, whose layouts stand in for each other.
func eitherWay(id packet.ID) packet.ID {
	if message, isMessage := id.Message(); isMessage {
		return packet.MessageID(wire.ToServer, message)
	}
	return id
}

var namesByID = sync.OnceValue(func() map[packet.ID][]string {
	table := map[packet.ID][]string{}
	for _, registration := range packet.All() {
		names, listed := layoutNames()[LayoutName(registration.New())]
		if !listed {
			names = []string{game.AnyField}
		}
		table[eitherWay(registration.ID)] = append(table[eitherWay(registration.ID)], names...)
	}
	return table
})

func (Game) Fields(of game.ID) []string {
	id := packet.ID(of)
	if reading.IsReplica(id) {
		return layoutNames()[ReplicaLayout]
	}
	return namesByID()[eitherWay(id)]
}
