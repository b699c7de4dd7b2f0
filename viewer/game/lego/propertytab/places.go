package propertytab

import (
	"fmt"
	"math"

	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// places lists the first properties, and the shown one.
func (t teller) places(shown *property.World) (places []stage.PropertyPlace) {
	for number, w := range t.properties.Worlds {
		if w != shown && (!w.Shown() || len(places) >= stage.MaxListed) {
			continue
		}
		name := t.ZoneLabel(w.ID.Zone)
		if info := w.InfoAt(world3d.Forever); info != nil && info.OwnerName != "" {
			name += " · " + info.OwnerName
		}
		places = append(places, stage.PropertyPlace{Number: number, Name: fmt.Sprintf("%s · %d:%d", name, w.ID.Zone, w.ID.Instance)})
	}
	return places
}

// nearest is the followed player's nearest in time, or else the capture's first, or nil.
func (t teller) nearest(followed *world3d.Player, now int64) (nearest *property.World) {
	least := int64(math.MaxInt64)
	for _, w := range t.properties.Worlds {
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
	if player.IsIn(id, now) {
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
func (t teller) visitTo(w *property.World, followed *world3d.Player, now int64) (visit *stage.PropertyVisit) {
	least := int64(math.MaxInt64)
	for _, player := range t.Scene().Players {
		time, distance := nearestStay(player, w.ID, now)
		if distance == math.MaxInt64 || !player.Captured && player != followed {
			continue
		}
		if player == followed {
			distance = -1
		}
		if distance < least {
			// The world is empty until the player has loaded it.
			if figure := player.WorldAt(time).FigureOf(player); figure != nil {
				time = appearance(figure, time)
			}
			visit, least = &stage.PropertyVisit{Player: player.Number, Time: t.Seconds(time)}, distance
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
