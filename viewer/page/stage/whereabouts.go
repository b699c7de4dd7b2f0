package stage

import "brickshark/world3d"

// whereIs says where a player is, in a few words.
func (s *Stage) whereIs(player *world3d.Player, now int64) string {
	world, absence := player.WorldAt(now), player.AbsenceAt(now)
	switch {
	case absence == world3d.Selecting:
		return "character selection"
	case world == nil:
		return "not in a world"
	case absence == world3d.Gone:
		return "left " + s.ZoneLabel(world.ID.Zone)
	}
	return s.ZoneLabel(world.ID.Zone)
}

// absenceNote says why a followed player is not to be seen in the world of its latest stay, or is "".
func absenceNote(player *world3d.Player, name string, world *world3d.World, now int64) string {
	switch player.AbsenceAt(now) {
	case world3d.Selecting:
		return name + " has left this world for character selection."
	case world3d.Gone:
		return name + " has left this world."
	case world3d.NotAbsent:
	}
	if player.Captured {
		return ""
	}
	if figure := world.FigureOf(player); figure != nil {
		if _, there := figure.PoseAt(now); !there {
			return "No captured player can see " + name + " at this moment."
		}
	}
	return ""
}

// onScreen is what stands for a selected actor in the world on screen, or nil. A player has a figure in each world, so
// the selection goes along with the player.
func onScreen(actor *world3d.Actor, world *world3d.World) *world3d.Actor {
	switch {
	case actor == nil || world == nil:
		return nil
	case actor.World == nil || actor.World == world:
		return actor
	case actor.Player != nil:
		return world.FigureOf(actor.Player)
	}
	return nil
}

// isElsewhere reports whether an actor is the figure of a captured player who is not in its world.
func isElsewhere(actor *world3d.Actor, now int64) bool {
	if actor.Player == nil || !actor.Player.Captured || actor.World == nil {
		return false
	}
	_, isSeen := actor.PoseAt(now)
	return !isSeen && !actor.Player.IsIn(actor.World.ID, now)
}
