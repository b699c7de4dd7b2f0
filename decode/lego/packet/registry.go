package packet

import (
	"maps"
	"slices"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/wire"
)

//go:generate go run ./docgen

// Registration ties a layout to its ID.
type Registration struct {
	ID        ID
	Direction wire.Direction
	New       func() wire.Layout
}

var registry = map[ID][]Registration{}

// All lists every layout, by ID. A game message is listed under each direction that it is known to take.
func All() []Registration {
	var all []Registration
	for _, id := range slices.Sorted(maps.Keys(registry)) {
		all = append(all, registry[id]...)
	}
	return all
}

func register[T any, P wire.LayoutOf[T]](service Service, number uint32, direction wire.Direction) {
	id := IDOf(service, number)
	registry[id] = append(registry[id], Registration{id, direction, func() wire.Layout { return P(new(T)) }})
}

func init() {
	for _, message := range gamemsg.All() {
		for _, direction := range []wire.Direction{wire.ToServer, wire.ToClient} {
			if message.Direction&direction != 0 {
				id := MessageID(direction, message.ID)
				registry[id] = append(registry[id], Registration{id, direction, message.New})
			}
		}
	}
}

// layoutsFor lists the layouts to try, those for this direction first.
func layoutsFor(id ID, direction wire.Direction) []Registration {
	if message, isMessage := id.Message(); isMessage {
		if own := registry[id]; own != nil {
			return own
		}
		return slices.Concat(registry[MessageID(wire.ToServer, message)], registry[MessageID(wire.ToClient, message)])
	}
	var fitting, others []Registration
	for _, registration := range registry[id] {
		if registration.Direction&direction != 0 {
			fitting = append(fitting, registration)
		} else {
			others = append(others, registration)
		}
	}
	return append(fitting, others...)
}

// Empty is the layout of every packet that is only a header.
type Empty struct{}

func (*Empty) Wire(*wire.Codec) {}
