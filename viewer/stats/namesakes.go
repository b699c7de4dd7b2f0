package stats

import (
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// namesakes knows the IDs that are in use in several worlds.
type namesakes struct {
	firstWorld map[int64]world3d.WorldID // of every ID
	players    map[int64]bool

	// Only of the IDs that have a second world:
	known    map[object]bool
	ofID     map[int64]int  // how many worlds
	ofClones map[object]int // how many that differ only in their clone, by an object whose world has none
}

func newNamesakes(x *index.Index) *namesakes {
	n := &namesakes{
		firstWorld: make(map[int64]world3d.WorldID, len(x.Scene().Actors)), players: map[int64]bool{},
		known: map[object]bool{}, ofID: map[int64]int{}, ofClones: map[object]int{},
	}
	for _, world := range x.Scene().Worlds {
		for _, actor := range world.Actors {
			if found := x.FindActor(world.ID, actor.ID); found != nil {
				n.add(object{actor.ID, x.ServerOf(world.ID)})
				if found.Player != nil {
					n.players[actor.ID] = true
				}
			}
		}
	}
	return n
}

func (n *namesakes) add(o object) {
	if first, isMet := n.firstWorld[o.id]; !isMet {
		n.firstWorld[o.id] = o.world
	} else if first != o.world {
		n.count(object{o.id, first})
		n.count(o)
	}
}

func (n *namesakes) count(o object) {
	if !n.known[o] {
		n.known[o] = true
		n.ofID[o.id]++
		n.ofClones[o.withoutClone()]++
	}
}

func (o object) withoutClone() object {
	o.world.Clone = 0
	return o
}
