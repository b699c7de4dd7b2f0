package stage

import (
	"cmp"
	"slices"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

// MaxListed is how many items a panel lists. It counts the rest.
const MaxListed = 300

// Moment is the playhead, and the player whose world is on screen.
type Moment struct {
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

// Roster lists who and what is there at a time.
func (s *Stage) Roster(request Moment) (Roster, error) {
	now, players := s.TimeAt(request.Time), slices.Clone(s.Scene().Players)
	roster := Roster{Players: []Entry{}, PlayerCount: len(players), Objects: []Entry{}}
	bystander := func(p *world3d.Player) int {
		if p.Captured {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(players, func(a, b *world3d.Player) int { return bystander(a) - bystander(b) })
	for _, player := range players[:min(len(players), MaxListed)] {
		entry := Entry{Number: player.Number, Name: player.Label(), Color: render.PlayerColor(player).CSS(), Note: "bystander"}
		if player.Captured {
			entry.Note = s.whereIs(player, now)
		}
		roster.Players = append(roster.Players, entry)
	}

	var present []*world3d.Actor
	if world, _ := s.WorldOnScreen(s.Scene().Player(request.Follow), now); world != nil {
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
	for _, actor := range present[:min(len(present), MaxListed)] {
		roster.Objects = append(roster.Objects, s.entry(actor))
	}
	return roster, nil
}

func (s *Stage) entry(actor *world3d.Actor) Entry {
	entry := Entry{Number: int(actor.Number), Name: s.ActorName(actor), Color: render.ColorOf(actor).CSS(), Note: actor.Kind.String()}
	if actor.World == nil {
		entry.Note = "level object"
	}
	return entry
}
