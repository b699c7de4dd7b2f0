package stage

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

const (
	captionTime = 1_400_000
	maxCaptions = 24
	// Loot is named within this distance of the camera's target.
	lootRange = 16
	// So many packets of skills are read for one picture, at most, before the page gets its turn.
	effectBudget = 1000
)

// Caption is a few words that float where something happened.
type Caption struct {
	Text    string  `json:"text"`
	Kind    string  `json:"kind"` // "damage", "wound" (to a player), "healing", "death" or "note"
	Side    float32 `json:"side"` // -1 if it ends at its place, 1 if it starts there, and 0 if it is centred on it
	Opacity float32 `json:"opacity"`
}

// addEffects gives a view what happened just before its time. If not all of that is read yet, it reports false.
func (s *Stage) addEffects(view *render.View, followed *world3d.Player) (complete bool) {
	world, now := view.World, view.Time
	if world == nil || s.solo != nil {
		return true
	}
	if followed != nil {
		// A player can have several figures in a world, one after the other.
		for _, actor := range world.Actors {
			if actor.Player == followed {
				if _, there := actor.PoseAt(now); there {
					view.Followed = actor
				}
			}
		}
	}
	view.Deaths = world.DeathsBetween(now-render.DeathTime, now+1)
	drops := world.DropsBetween(now-world3d.LootTime, now+1)
	for i := range drops {
		if drop := &drops[i]; now < drop.To || drop.Taker != nil && now-drop.To < captionTime {
			view.Drops = append(view.Drops, *drop)
		}
	}
	view.Effects, complete = s.effects.Between(s.Index, world, now-captionTime, now+1, effectBudget)
	return complete
}

// captioner gathers the captions of one picture.
type captioner struct {
	view     *render.View
	renderer *render.Renderer
	labels   []Label
}

// captions has deaths and damage first, and of each kind the latest.
func (s *Stage) captions(view *render.View) []Label {
	fights := captioner{view: view, renderer: s.canvas.renderer}
	notes := fights
	for _, death := range slices.Backward(view.Deaths) {
		if death.Actor.Kind <= world3d.KindPet {
			fights.addBeside(death.Actor, death.Time, 1, s.deathWord(), "death")
		}
	}
	for _, effect := range slices.Backward(view.Effects) {
		switch actor, time := effect.Actor, effect.Time; effect.Kind {
		case world3d.Hit, world3d.Hurt:
			if effect.Amount == 0 {
				notes.addBeside(actor, time, 1, "no damage", "note")
				continue
			}
			kind := "damage"
			if actor.Player != nil {
				kind = "wound"
			}
			fights.addBeside(actor, time, -1, fmt.Sprint("−", effect.Amount), kind)
		case world3d.Healed:
			fights.addBeside(actor, time, -1, fmt.Sprint("+", effect.Amount), "healing")
		case world3d.Blocked:
			notes.addBeside(actor, time, 1, "blocked", "note")
		case world3d.Immune:
			notes.addBeside(actor, time, 1, "immune", "note")
		case world3d.Cast:
			if effect.Name != "" && actor.Player != nil {
				notes.addBeside(actor, time, 1, effect.Name, "note")
			}
		}
	}
	for _, drop := range slices.Backward(view.Drops) {
		at, _ := render.LootAt(&drop, view.Time)
		if view.Time >= drop.To {
			notes.addBeside(drop.Taker, drop.To, 1, "+ "+s.lootName(&drop), "note")
		} else if view.Time-drop.From >= render.LootFallTime && at.Sub(view.Camera.Target).Len() < lootRange {
			notes.addOver(at, s.lootName(&drop))
		}
	}
	return append(fights.labels, notes.labels...)
}

func (s *Stage) deathWord() string {
	if describer, is := s.Game().(Describer); is {
		return describer.DescribeDeed(s.Index, world3d.Deed{Kind: world3d.Died})
	}
	return world3d.Died.String()
}

func (s *Stage) lootName(drop *world3d.Drop) string {
	switch {
	case drop.Template != 0:
		return s.TemplateName(drop.Template)
	case drop.Coins == 1:
		return "1 coin"
	}
	return fmt.Sprint(drop.Coins, " coins")
}

// addBeside lets a caption rise and fade on an actor's left (-1) or right (1), where it hides neither it nor its name.
func (c *captioner) addBeside(actor *world3d.Actor, since int64, side float32, text, kind string) {
	const rise = 0.06 // of the picture's height
	share := float32(c.view.Time-since) / captionTime
	foot, height, radius, known := c.view.Extent(actor, since)
	x, y, unit, inPicture := c.renderer.Project(foot.Add(mgl32.Vec3{0, height / 2, 0}))
	if share >= 1 || !known || !inPicture || len(c.labels) == maxCaptions {
		return
	}
	x += side * 1.2 * radius * unit * float32(c.view.Height) / float32(c.view.Width)
	c.labels = append(c.labels, Label{
		Entry: Entry{Number: int(actor.Number)}, X: x, Y: y - rise*share,
		Caption: &Caption{Text: text, Kind: kind, Side: side, Opacity: min(3*(1-share), 1)},
	})
}

func (c *captioner) addOver(loot mgl32.Vec3, name string) {
	if x, y, _, inPicture := c.renderer.Project(loot.Add(mgl32.Vec3{0, 1.9, 0})); inPicture && len(c.labels) < maxCaptions {
		c.labels = append(c.labels, Label{Entry: Entry{Number: -1}, X: x, Y: y, Caption: &Caption{Text: name, Kind: "note", Opacity: 1}})
	}
}
