package sessions

import (
	"fmt"

	"brickshark/decode/lego/replica"
	"brickshark/viewer/game"
)

// holder is the object that has a network ID, or had it last.
type holder struct {
	object int64
	live   bool
	since  int // the record that said so
}

type replicas map[uint16]holder

// apply judges record i. broadcast is what the whole world was told, of which the connection has heard all since
// record opened. What was said before record trusted may have been undone by a record that is missing.
func (table replicas) apply(i int, p *replica.Packet, broadcast replicas, opened, trusted int) (against game.Objection) {
	h, known := table[p.NetworkID]
	if all, told := broadcast[p.NetworkID]; told && all.since >= opened && (!known || all.since > h.since) {
		h, known = all, true
	}
	switch {
	case p.Op == replica.Construction:
		table[p.NetworkID] = holder{p.Header.ID, true, i}
		if h.live && h.object == p.Header.ID {
			return objection(game.Routine, "constructed-again", "the object is already there")
		} else if h.live && h.since >= trusted {
			return objection(game.Illegal, "lost-destruction", fmt.Sprintf("network ID %d still belongs to object %d", p.NetworkID, h.object))
		}
	case !known:
		return objection(game.Routine, "never-constructed", "this connection was not shown the object")
	case !h.live:
		return objection(game.Routine, "already-destroyed", "the object is gone")
	case p.Op == replica.Destruction:
		table[p.NetworkID] = holder{h.object, false, i}
	}
	return game.Objection{}
}
