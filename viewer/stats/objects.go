package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/world3d"
)

// object is an ID in one world. Each world numbers its own objects, so only a character is the same in all.
type object struct {
	id    int64
	world world3d.WorldID
}

func (t *Tally) objectOf(i int) (about object, isAbout bool) {
	id, isAbout := t.x.About(i)
	route := &t.x.Routes()[t.x.RouteOf(i)]
	return object{id, world3d.WorldID{Zone: route.Zone, Instance: route.Instance, Clone: route.Clone}}, isAbout
}

// rivals lists the other worlds in which the ID is something else.
func (t *Tally) rivals(about object) []world3d.WorldID {
	if t.x.CharacterName(about.id) != "" {
		return nil
	}
	worlds := slices.Clone(t.worlds[about.id])
	for _, world := range t.x.Scene().Worlds {
		actor := t.x.FindActor(world.ID, about.id)
		if actor != nil && actor.Player != nil {
			return nil
		} else if actor != nil {
			worlds = append(worlds, world.ID)
		}
	}
	return slices.DeleteFunc(worlds, func(world world3d.WorldID) bool { return world == about.world })
}

func (t *Tally) objectTerm(i int) string {
	about, _ := t.objectOf(i)
	term, rivals := fmt.Sprintf("about == %d", about.id), t.rivals(about)
	if len(rivals) > 0 {
		term += fmt.Sprintf(" and zone == %d and instance == %d", about.world.Zone, about.world.Instance)
	}
	if slices.ContainsFunc(rivals, about.differsOnlyInClone) {
		term += fmt.Sprintf(" and clone == %d", about.world.Clone)
	}
	return term
}

func (o object) differsOnlyInClone(world world3d.WorldID) bool {
	return world.Zone == o.world.Zone && world.Instance == o.world.Instance
}

func (t *Tally) objectName(i int) string {
	about, _ := t.objectOf(i)
	header := t.x.Routes()[t.x.RouteOf(i)].Record()
	if actor := cmp.Or(t.x.FindActor(about.world, about.id), t.x.ActorOf(i, &header)); actor != nil {
		return t.x.ActorName(actor)
	}
	return cmp.Or(t.x.CharacterName(about.id), fmt.Sprintf("Object %d", about.id))
}

// worldName is "" for an object that needs none to tell it apart.
func (t *Tally) worldName(i int) string {
	about, _ := t.objectOf(i)
	world, rivals := about.world, t.rivals(about)
	if len(rivals) == 0 {
		return ""
	}
	name := strings.TrimSpace(fmt.Sprintf("%s %d:%d", t.x.ZoneName(world.Zone), world.Zone, world.Instance))
	if slices.ContainsFunc(rivals, about.differsOnlyInClone) {
		name += fmt.Sprintf(", clone %d", world.Clone)
	}
	return name
}
