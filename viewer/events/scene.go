package events

import (
	"cmp"
	"fmt"

	"brickshark/decode/sorting"
	"brickshark/viewer/effects"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// DeedDescriber is a game.Game with its own words for a deed, which go on from the actor's name.
type DeedDescriber interface {
	DescribeDeed(x *index.Index, deed world3d.Deed) string
}

// sceneTeller puts into words what a scene clip shows. Its events have no record.
type sceneTeller struct {
	x      *index.Index
	events []game.Event
}

func sceneEvents(x *index.Index) []game.Event {
	t := &sceneTeller{x: x}
	for _, player := range x.Scene().Players {
		t.tellStays(player)
	}
	for _, world := range x.Scene().Worlds {
		for _, effect := range effects.Between(x, world, x.Start(), x.End()+1) {
			if effect.Kind != world3d.Cast || effect.Name != "" { // its hit says more
				t.tell(effect.Time, game.Combat, t.wordsFor(&effect), game.Burst{})
			}
		}
		for _, actor := range world.Actors {
			t.tellDeeds(actor)
			for _, time := range actor.SpokeBetween(x.Start(), x.End()) {
				t.tell(time, game.Chat, x.ActorName(actor)+" said something", game.Burst{})
			}
		}
		t.tellBlocks(world.Blocks)
		for i := range world.Drops {
			t.tellDrop(&world.Drops[i])
		}
	}
	sorting.SortStableFunc(t.events, func(a, b game.Event) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return t.events
}

func (t *sceneTeller) tell(time int64, topic game.Topic, text string, burst game.Burst) {
	if time >= t.x.Start() {
		t.events = append(t.events, game.Event{Index: game.None, Seconds: t.x.Seconds(time), Kind: topic, Text: text, Burst: burst})
	}
}

// other names the other party, if the clip has it.
func (t *sceneTeller) other(link string, actor *world3d.Actor) string {
	if actor == nil {
		return ""
	}
	return link + t.x.ActorName(actor)
}

func (t *sceneTeller) tellStays(player *world3d.Player) {
	var last *world3d.World
	for _, stay := range player.Stays {
		if stay.Time > t.x.Start() && stay.World != last && player.Captured {
			t.tell(stay.Time, game.World, player.Label()+" entered "+t.x.ZoneLabel(stay.World.ID.Zone), game.Burst{})
		}
		last = stay.World
	}
}

func (t *sceneTeller) wordsFor(e *world3d.Effect) string {
	who := t.x.ActorName(e.Actor)
	switch e.Kind {
	case world3d.Cast:
		return who + " used " + e.Name + t.other(" on ", e.Other)
	case world3d.Hit:
		if e.Other == nil {
			return fmt.Sprintf("%s was hit for %d", who, e.Amount)
		}
		return fmt.Sprintf("%s hit %s for %d", t.x.ActorName(e.Other), who, e.Amount)
	case world3d.Blocked:
		return who + " blocked an attack" + t.other(" by ", e.Other)
	case world3d.Immune:
		return who + " was immune to an attack" + t.other(" by ", e.Other)
	case world3d.Hurt:
		return fmt.Sprintf("%s lost %d health or armor", who, e.Amount)
	default:
		return fmt.Sprintf("%s gained %d health or armor", who, e.Amount)
	}
}

func (t *sceneTeller) tellDeeds(actor *world3d.Actor) {
	describer, hasWords := t.x.Game().(DeedDescriber)
	for _, deed := range actor.DeedsUntil(t.x.End()) {
		if deed.Kind == world3d.Emoted || deed.Kind == world3d.Revived && actor.Player == nil {
			continue
		}
		text, burst := deed.Kind.String()+t.other(", killed by ", deed.Other), game.Burst{}
		if hasWords {
			text = describer.DescribeDeed(t.x, deed)
		}
		if actor.Player == nil {
			burst.After = "things were destroyed"
		}
		t.tell(deed.Time, game.Death, t.x.ActorName(actor)+" "+text, burst)
	}
}

// tellBlocks names nobody, since a clip does not say who changed a block.
func (t *sceneTeller) tellBlocks(blocks *voxel.History) {
	painter, is := t.x.Game().(interface{ BlockLooks() *voxel.Palette })
	if !is {
		return
	}
	for change := range blocks.Changes(t.x.Start(), t.x.End()) {
		if change.Whole {
			continue
		}
		block, verb := change.Block, "appeared"
		if block == voxel.Air {
			block, _ = blocks.At(change.Time-1, change.Position)
			verb = "vanished"
		}
		if at := change.Position; block != voxel.Hidden && block != voxel.Air {
			text := fmt.Sprintf("%s %s at %d, %d, %d", painter.BlockLooks().Name(block), verb, at.X, at.Y, at.Z)
			t.tell(change.Time, game.Terrain, text, game.Burst{After: "blocks " + verb})
		}
	}
}

func (t *sceneTeller) tellDrop(drop *world3d.Drop) {
	topic, what, many := game.Loot, t.x.TemplateName(drop.Template), "things"
	if drop.Template == 0 {
		topic, what, many = game.Coins, fmt.Sprintf("Coins (%d)", drop.Coins), "piles of coins"
	}
	t.tell(drop.From, topic, what+" dropped", game.Burst{After: many + " dropped"})
	if drop.Taker != nil && drop.To != world3d.Forever {
		picked := t.x.ActorName(drop.Taker) + " picked up"
		t.tell(drop.To, topic, picked+" "+what, game.Burst{Before: picked, After: many})
	}
}
