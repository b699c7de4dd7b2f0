package page

import (
	"fmt"
	"strings"

	"brickshark/world3d"
)

// Selection describes the selected actor at the playhead.
type Selection struct {
	Entry
	Facts  [][2]string `json:"facts"`
	Player int         `json:"player"` // -1 if it is none
}

const deedsShown = 3

func (c *capture) selection(actor *world3d.Actor, now int64) *Selection {
	if actor == nil {
		return nil
	}
	s := &Selection{Entry: c.entry(actor), Player: -1}
	if actor.Player != nil {
		s.Player = actor.Player.Number
	}
	add := func(label, format string, values ...any) {
		s.Facts = append(s.Facts, [2]string{label, fmt.Sprintf(format, values...)})
	}
	if c.solo == nil {
		add("Object", "%d · %s %d", actor.ID, c.Game().Terms().Template, actor.Template)
	}
	if isElsewhere(actor, now) {
		add("Now", "%s", c.whereIs(actor.Player, now))
		return s
	}
	if pose, there := actor.PoseAt(now); there {
		add("At", "%s", formatFloats(1, pose.Position[:]...))
	} else {
		add("At", "no known place at this moment")
	}
	if vitals, known := actor.VitalsAt(now); known && actor.Kind != world3d.KindModel {
		add("Health", "%d/%d · armor %d/%d · imagination %d/%d",
			vitals.Health, vitals.MaxHealth, vitals.Armor, vitals.MaxArmor, vitals.Imagination, vitals.MaxImagination)
	}
	if equipment := actor.EquipmentAt(now); len(equipment) > 0 {
		var names []string
		for _, lot := range equipment[:min(len(equipment), 12)] {
			names = append(names, c.TemplateName(lot))
		}
		add("Wears", "%s", strings.Join(names, ", "))
	}
	if actor.Kind == world3d.KindModel {
		add("Bricks", "%s", c.describeModel(actor))
	}
	deeds := actor.DeedsUntil(now)
	for _, deed := range deeds[max(0, len(deeds)-deedsShown):] {
		add(fmt.Sprintf("%.0f s ago", float64(now-deed.Time)/1e6), "%s", c.describeDeed(deed))
	}
	return s
}

func (c *capture) describeDeed(deed world3d.Deed) string {
	text, link := "came back to life", ""
	switch deed.Kind {
	case world3d.Emoted:
		text, link = fmt.Sprintf("played emote %d", deed.Emote), " at "
	case world3d.Died:
		text, link = "was smashed", " by "
	default:
	}
	if deed.Other != nil && link != "" {
		text += link + c.ActorName(deed.Other)
	}
	return text
}
