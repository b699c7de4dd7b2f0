package stage

import (
	"fmt"
	"strings"

	"brickshark/viewer/index"
	"brickshark/viewer/page/display"
	"brickshark/world3d"
)

// Selection describes the selected actor at the playhead.
type Selection struct {
	Entry
	Facts  [][2]string `json:"facts"`
	Player int         `json:"player"` // -1 if it is none
}

// Describer is a game.Game whose actors have vitals or deeds, which it puts in its own words.
type Describer interface {
	DescribeVitals(vitals world3d.Vitals) string
	DescribeDeed(x *index.Index, deed world3d.Deed) string
}

const deedsShown = 3

func (s *Stage) selection(actor *world3d.Actor, now int64) *Selection {
	if actor == nil {
		return nil
	}
	card := &Selection{Entry: s.entry(actor), Player: -1}
	s.markSaved(&card.Entry, actor)
	if actor.Player != nil {
		card.Player = actor.Player.Number
	}
	add := func(label, format string, values ...any) {
		card.Facts = append(card.Facts, [2]string{label, fmt.Sprintf(format, values...)})
	}
	if s.SceneClip() != nil { // it has no IDs
		add("Object", "%s", s.ClassOf(actor.Template))
	} else if s.solo == nil {
		add("Object", "%d · %s", actor.ID, s.ClassOf(actor.Template))
	}
	if isElsewhere(actor, now) {
		add("Now", "%s", s.whereIs(actor.Player, now))
		return card
	}
	if pose, there := actor.PoseAt(now); there {
		add("At", "%s", display.Floats(1, pose.Position[:]...))
	} else {
		add("At", "no known place at this moment")
	}
	describer, hasWords := s.Game().(Describer)
	if vitals, known := actor.VitalsAt(now); known && hasWords && actor.Kind != world3d.KindModel {
		add("Health", "%s", describer.DescribeVitals(vitals))
	}
	if equipment := actor.EquipmentAt(now); len(equipment) > 0 {
		var names []string
		for _, template := range equipment[:min(len(equipment), 12)] {
			names = append(names, s.TemplateName(template))
		}
		add("Wears", "%s", strings.Join(names, ", "))
	}
	card.Facts = append(card.Facts, s.describeBearing(actor, now)...)
	card.Facts = append(card.Facts, s.describeShape(actor)...)
	if deeds := actor.DeedsUntil(now); hasWords {
		for _, deed := range deeds[max(0, len(deeds)-deedsShown):] {
			add(fmt.Sprintf("%.0f s ago", float64(now-deed.Time)/1e6), "%s", describer.DescribeDeed(s.Index, deed))
		}
	}
	return card
}
