package minecraft

import (
	"fmt"
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// A client only asks to place or dig a block. It has happened once the server tells any client of a change that fits.

type spot struct {
	world world3d.WorldID
	packet.Location
}

func (s spot) String() string { return locationText(s.Location) }

// attempt is what a client asked for.
type attempt struct {
	record      int
	who         string
	spots       []spot
	item        int    // that it places, or 0 if it digs
	unconfirmed string // what to tell if no change fits, or ""
	answered    bool   // the server has told of one of its spots
	settled     bool
	dug         bool
}

var faces = [...]packet.Location{{Y: -1}, {Y: 1}, {Z: -1}, {Z: 1}, {X: -1}, {X: 1}}

// blocksOfItems has the items that become a block with another ID.
var blocksOfItems = map[int][]int{
	44: {43}, 126: {125}, 182: {181}, 76: {75}, 123: {124}, // slabs join, and redstone reacts at once
	259: {51}, 295: {59}, 323: {63, 68}, 324: {64}, 326: {8, 9}, 327: {10, 11}, 330: {71}, 331: {55}, 338: {83}, 351: {127},
	354: {92}, 355: {26}, 356: {93, 94}, 361: {104}, 362: {105}, 372: {115}, 379: {117}, 380: {118}, 390: {140}, 391: {141},
	392: {142}, 397: {144}, 404: {149, 150}, 287: {132}, 425: {176, 177}, 427: {193}, 428: {194}, 429: {195}, 430: {196}, 431: {197},
}

func (w witnessed) build(body wire.Layout) {
	world := game.WorldOf(w.record)
	switch body := body.(type) {
	case *packet.ClientBlockDig:
		w.dig(spot{world, body.Location}, body.Status)
	case *packet.ClientBlockPlace:
		w.place(spot{world, body.Location}, int(body.Direction), body.HeldItem)
	case *packet.BlockChange:
		w.confirm(spot{world, body.Location}, int(body.Type))
	case *packet.MultiBlockChange:
		for _, change := range body.Records {
			w.confirm(spot{world, body.Location(change)}, int(change.BlockID))
		}
	}
}

func (w witnessed) dig(at spot, status int32) {
	const started, cancelled, finished = 0, 1, 2
	switch earlier := w.attempts[at]; {
	case status == started: // that is all it takes in creative mode, or for a flower
		w.attempt(&attempt{spots: []spot{at}})
	case status == finished && earlier != nil && earlier.dug && earlier.who == w.own.name: // the start was enough
	case status == finished:
		w.attempt(&attempt{spots: []spot{at}, unconfirmed: "finished digging at " + at.String()})
	case status == cancelled && earlier != nil && earlier.item == 0 && earlier.who == w.own.name && earlier.unconfirmed == "":
		earlier.settled = true
	}
}

// place looks at the clicked block too, since tall grass and snow are replaced.
func (w witnessed) place(clicked spot, face int, held packet.Slot) {
	const firstItem = 256
	if face < 0 || face >= len(faces) || held.BlockID <= 0 {
		return
	}
	beside := clicked
	beside.X, beside.Y, beside.Z = beside.X+faces[face].X, beside.Y+faces[face].Y, beside.Z+faces[face].Z
	a := &attempt{spots: []spot{beside, clicked}, item: int(held.BlockID)}
	if a.item < firstItem { // this may also have opened a chest or a door
		a.unconfirmed = fmt.Sprintf("clicked at %s holding %s", clicked, itemName(a.item, int(held.ItemDamage)))
	}
	w.attempt(a)
}

func (w witnessed) attempt(a *attempt) {
	a.record, a.who = w.i, w.own.name
	for n, at := range a.spots {
		// A quick builder clicks on a block before the server has confirmed it.
		if earlier := w.attempts[at]; n == 0 || earlier == nil || earlier.settled {
			w.attempts[at] = a
		}
	}
	w.waiting = append(w.waiting, a)
}

// confirm takes a change of a block. A server also answers a refused attempt this way, with the block that was there.
func (w witnessed) confirm(at spot, block int) {
	a := w.attempts[at]
	if a == nil || a.settled {
		return
	}
	a.answered = true
	var history *voxel.History
	if world := w.reading.worlds[at.world]; world != nil {
		history = world.Blocks
	}
	old, known := history.At(w.x.Time(a.record)-1, voxel.Position{X: int(at.X), Y: int(at.Y), Z: int(at.Z)})
	id, oldID := block>>4, int(old>>4)
	switch {
	case known && id == oldID:
	case a.item == 0 && id == 0:
		name := "a block"
		if known {
			name = blockName(int(old))
		}
		a.settled, a.dug = true, true
		w.fold(a.record, game.Terrain, fmt.Sprintf("%s dug %s at %s", a.who, name, at), a.who+" dug", "blocks")
	case a.item != 0 && (id == a.item || slices.Contains(blocksOfItems[a.item], id)) && (known || at == a.spots[0]):
		a.settled = true
		w.fold(a.record, game.Terrain, fmt.Sprintf("%s placed %s at %s", a.who, blockName(block), at), a.who+" placed", "blocks")
	}
}

// giveUpAttempts tells of those that the server has had its time to confirm.
func (t *teller) giveUpAttempts(now int64) {
	for len(t.waiting) > 0 && now-t.x.Time(t.waiting[0].record) > answerWithin {
		a := t.waiting[0]
		t.waiting = t.waiting[1:]
		for _, at := range a.spots {
			if t.attempts[at] == a {
				delete(t.attempts, at)
			}
		}
		if !a.settled && a.unconfirmed != "" {
			outcome := t.outcomeOf(a)
			t.fold(a.record, game.Terrain, a.who+" "+a.unconfirmed+outcome, a.who+" worked on", "blocks"+outcome)
		}
	}
}

// outcomeOf takes silence for the server's answer only if the capture would have had any other.
func (t *teller) outcomeOf(a *attempt) string {
	endsFirst := t.x.End()-t.x.Time(a.record) < answerWithin
	if !a.answered && (endsFirst || t.lastGap > a.record || !t.hasServerSide) {
		return ", but the capture may lack the answer"
	}
	return ", and the server confirmed no change"
}
