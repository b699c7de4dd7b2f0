package page

import (
	"cmp"
	"slices"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

// The side panel lists this many of each, and counts the rest.
const maxListed = 300

type rosterRequest struct {
	Time   float64
	Follow int
}

// Roster is the side panel: every player, and the other objects of the world on screen.
type Roster struct {
	Players     []Entry `json:"players"`
	PlayerCount int     `json:"playerCount"`
	Objects     []Entry `json:"objects"`
	ObjectCount int     `json:"objectCount"`
}

// Entry is a player or an actor, by its number.
type Entry struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Color  string `json:"color"`
	Note   string `json:"note"` // a player's world, or an actor's kind
}

func (c *capture) roster(request rosterRequest) (Roster, error) {
	now, players := c.time(request.Time), slices.Clone(c.Scene().Players)
	roster := Roster{Players: []Entry{}, PlayerCount: len(players), Objects: []Entry{}}
	bystander := func(p *world3d.Player) int {
		if p.Captured {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(players, func(a, b *world3d.Player) int { return bystander(a) - bystander(b) })
	for _, player := range players[:min(len(players), maxListed)] {
		entry := Entry{Number: player.Number, Name: player.Label(), Color: render.PlayerColor(player).CSS(), Note: "bystander"}
		if player.Captured {
			entry.Note = c.whereIs(player, now)
		}
		roster.Players = append(roster.Players, entry)
	}

	var present []*world3d.Actor
	if world, _ := c.worldOnScreen(c.player(request.Follow), now); world != nil {
		for _, actor := range world.Actors {
			if _, there := actor.PoseAt(now); there && actor.Player == nil {
				present = append(present, actor)
			}
		}
	}
	slices.SortStableFunc(present, func(a, b *world3d.Actor) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Template, b.Template))
	})
	roster.ObjectCount = len(present)
	for _, actor := range present[:min(len(present), maxListed)] {
		roster.Objects = append(roster.Objects, c.entry(actor))
	}
	return roster, nil
}

func (c *capture) entry(actor *world3d.Actor) Entry {
	entry := Entry{Number: int(actor.Number), Name: c.ActorName(actor), Color: render.ColorOf(actor).CSS(), Note: actor.Kind.String()}
	if actor.World == nil {
		entry.Note = "level object"
	}
	return entry
}
