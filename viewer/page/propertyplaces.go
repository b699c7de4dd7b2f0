package page

import (
	"fmt"
	"math"

	"brickshark/viewer/game/lego/reading"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// PropertyPlace names a property, by its place in the index's list.
type PropertyPlace struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
}

// PropertyVisit is a player to follow and a time, which together put a property on screen.
type PropertyVisit struct {
	Player int     `json:"player"`
	Time   float64 `json:"time"`
}

// propertyPlaces lists the first properties, and the shown one.
func (c *capture) propertyPlaces(shown *property.World) (places []PropertyPlace) {
	for number, w := range reading.Of(c.Index).Properties.Worlds {
		if w != shown && (!w.Shown() || len(places) >= maxListed) {
			continue
		}
		name := c.zoneLabel(w.ID.Zone)
		if info := w.InfoAt(world3d.Forever); info != nil && info.OwnerName != "" {
			name += " · " + info.OwnerName
		}
		places = append(places, PropertyPlace{number, fmt.Sprintf("%s · %d:%d", name, w.ID.Zone, w.ID.Instance)})
	}
	return places
}

// nearestProperty is the followed player's nearest in time, or else the capture's first, or nil.
func (c *capture) nearestProperty(followed *world3d.Player, now int64) (nearest *property.World) {
	least := int64(math.MaxInt64)
	for _, w := range reading.Of(c.Index).Properties.Worlds {
		if !w.Shown() {
			continue
		}
		if _, distance := nearestStay(followed, w.ID, now); nearest == nil || distance < least {
			nearest, least = w, distance
		}
	}
	return nearest
}

// nearestStay is when to find a player in a world, and how far the stay is from now. The distance is the greatest there
// is if the player is never there.
func nearestStay(player *world3d.Player, id world3d.WorldID, now int64) (time, distance int64) {
	distance = math.MaxInt64
	if player == nil {
		return 0, distance
	}
	if isIn(player, id, now) {
		return now, 0
	}
	for i, stay := range player.Stays {
		away := stay.Time - now
		if away < 0 && i+1 < len(player.Stays) {
			away = now - player.Stays[i+1].Time
		}
		away = max(away, 0)
		if stay.World.ID == id && away < distance {
			time, distance = stay.Time, away
		}
	}
	return time, distance
}

// visitTo keeps to the followed player if that one is ever there.
func (c *capture) visitTo(w *property.World, followed *world3d.Player, now int64) (visit *PropertyVisit) {
	least := int64(math.MaxInt64)
	for _, player := range c.Scene().Players {
		time, distance := nearestStay(player, w.ID, now)
		if distance == math.MaxInt64 || !player.Captured && player != followed {
			continue
		}
		if player == followed {
			distance = -1
		}
		if distance < least {
			// The world is empty until the player has loaded it.
			if figure := figureOf(player, player.WorldAt(time)); figure != nil {
				time = appearance(figure, time)
			}
			visit, least = &PropertyVisit{player.Number, c.Seconds(time)}, distance
		}
	}
	return visit
}

// appearance is the first moment from a time on at which an actor is there, or else that time.
func appearance(actor *world3d.Actor, time int64) int64 {
	for _, span := range actor.Spans {
		if span.To > time {
			return max(span.From, time)
		}
	}
	return time
}

func isIn(player *world3d.Player, id world3d.WorldID, time int64) bool {
	if player == nil {
		return false
	}
	world := player.WorldAt(time)
	return world != nil && world.ID == id && player.AbsenceAt(time) == world3d.NotAbsent
}
