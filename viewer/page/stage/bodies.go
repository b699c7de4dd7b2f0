package stage

import (
	"strings"

	"brickshark/world3d"
	"brickshark/world3d/body"
)

// Embodier is a game.Game that supplies the bodies for its actors' forms, in place of the renderer's own looks.
type Embodier interface {
	NewBodies() *body.Kit
	ItemName(item world3d.Item) string
}

var stanceWords = [...]string{"sneaking", "sprinting", "using an item", "sleeping", "on fire", "invisible"}

// describeBearing says what an actor holds and wears, and how it stands.
func (s *Stage) describeBearing(actor *world3d.Actor, now int64) (facts [][2]string) {
	embodier, is := s.Game().(Embodier)
	if !is {
		return nil
	}
	add := func(label string, words []string) {
		if len(words) > 0 {
			facts = append(facts, [2]string{label, strings.Join(words, ", ")})
		}
	}
	var held, worn, stances []string
	gear := actor.FormAt(now).Gear
	for slot := world3d.OnHead; slot > world3d.InHand; slot-- {
		if gear[slot].ID != 0 {
			worn = append(worn, embodier.ItemName(gear[slot]))
		}
	}
	if gear[world3d.InHand].ID != 0 && s.bodies.Of(actor, now).Holds {
		held = append(held, embodier.ItemName(gear[world3d.InHand]))
	}
	for bit, word := range stanceWords {
		if actor.StanceAt(now)&(1<<bit) != 0 {
			stances = append(stances, word)
		}
	}
	add("Holds", held)
	add("Wears", worn)
	add("Is", stances)
	return facts
}
