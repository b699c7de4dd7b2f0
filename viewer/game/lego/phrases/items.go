package phrases

import (
	"maps"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/words"
	"brickshark/viewer/index"
)

// itemFinder knows what an item or a piece of loot is from the packet that gave it its ID. It reads only those
// packets, on the connection and up to the record that it is asked about.
type itemFinder struct {
	x           *index.Index
	connections map[int]*knownItems
}

type knownItems struct {
	next int // the first record not looked at
	lots map[int64]int32
}

var (
	idDropLoot = packet.MessageID(wire.ToClient, 30)
	idAddItem  = packet.MessageID(wire.ToClient, 227)
)

func (f *itemFinder) find(i int, item int64) (lot int32, found bool) {
	if item == 0 {
		return 0, false
	}
	connection := f.x.Connection(i)
	if f.connections == nil {
		f.connections = map[int]*knownItems{}
	}
	if f.connections[connection] == nil {
		f.connections[connection] = &knownItems{lots: map[int64]int32{}}
	}
	known := f.connections[connection]
	for ; known.next <= i; known.next++ {
		id := packet.ID(f.x.KindAt(known.next).ID)
		if (id == idDropLoot || id == idAddItem || id == packet.IDCreateCharacter) && f.x.Connection(known.next) == connection {
			f.read(known.next, known.lots)
		}
	}
	lot, found = known.lots[item]
	return lot, found
}

// read passes over a record that cannot be read: its items go by number.
func (f *itemFinder) read(i int, lots map[int64]int32) {
	record, err := f.x.At(i)
	if err != nil || record.IsGap() || record.FromClient() {
		return
	}
	layout, status := f.x.Decode(i, &record)
	p, isPacket := layout.(*packet.Packet)
	if !isPacket || status != wire.Exact {
		return
	}
	switch body := p.Body.(type) {
	case *packet.CreateCharacter:
		maps.Copy(lots, words.ReadSave(body).LOTs)
	case *gamemsg.AddItemToInventoryClientSync:
		lots[body.ItemID] = body.LOT
	case *gamemsg.DropClientLoot:
		if body.LOT > 0 {
			lots[body.LootID] = body.LOT
		}
	}
}
