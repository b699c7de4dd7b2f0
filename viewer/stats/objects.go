package stats

import (
	"cmp"
	"fmt"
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
	return object{id, t.x.ServerOf(world3d.WorldID{Zone: route.Zone, Instance: route.Instance, Clone: route.Clone})}, isAbout
}

// needs says what it takes to tell a counted object from those with its ID in other worlds.
func (t *Tally) needs(about object) (world, clone bool) {
	if t.namesakes == nil {
		t.namesakes = newNamesakes(t.x)
		for counted := range t.objectNumbers {
			t.namesakes.add(counted)
		}
	}
	if t.namesakes.ofID[about.id] == 0 || t.namesakes.players[about.id] || t.x.CharacterName(about.id) != "" {
		return false, false
	}
	return true, t.namesakes.ofClones[about.withoutClone()] > 1
}

func (t *Tally) objectTerm(i int) string {
	about, _ := t.objectOf(i)
	term := fmt.Sprintf("about == %d", about.id)
	needsWorld, needsClone := t.needs(about)
	if needsWorld {
		term += " and " + t.x.ServerFilter(about.world)
	}
	if needsClone {
		term += fmt.Sprintf(" and clone == %d", about.world.Clone)
	}
	return term
}

func (t *Tally) objectName(i int) string {
	about, _ := t.objectOf(i)
	header := t.x.Routes()[t.x.RouteOf(i)].Record()
	if actor := cmp.Or(t.x.ActorNamed(&header, about.id), t.x.ActorOf(i, &header)); actor != nil {
		return t.x.ActorName(actor)
	}
	return cmp.Or(t.x.CharacterName(about.id), fmt.Sprintf("Object %d", about.id))
}

// worldName is "" for an object that needs none to tell it apart.
func (t *Tally) worldName(i int) string {
	about, _ := t.objectOf(i)
	world := about.world
	needsWorld, needsClone := t.needs(about)
	if !needsWorld {
		return ""
	}
	name := strings.TrimSpace(fmt.Sprintf("%s %d:%d", t.x.ZoneName(world.Zone), world.Zone, world.Instance))
	if needsClone {
		name += fmt.Sprintf(", clone %d", world.Clone)
	}
	return name
}
