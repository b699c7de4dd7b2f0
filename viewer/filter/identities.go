package filter

import (
	"maps"
	"slices"
	"strings"

	"brickshark/viewer/index"
	"brickshark/world3d"
)

// A character or an object can be asked for by its name as well as by its ID.

// asksByName reports whether a term needs to know what things are called.
func (t *term) asksByName() bool {
	return t.name != nil && t.name.form == identity && t.any(t.isName)
}

func (t *term) isName(l *literal) bool { return !l.isNumber || t.op >= contains }

// checkIdentity refuses to put names in order.
func (f *Filter) checkIdentity(t *term) *SyntaxError {
	for _, values := range t.values {
		for _, l := range []*literal{values.low, values.high} {
			if l != nil && !l.isNumber && (values.high != nil || t.op > equal && t.op < contains) {
				return f.problem(l.at, "", "%s takes a number here; a name goes with ==, !=, in, contains or matches", t.name.text)
			}
		}
	}
	return nil
}

// fits reports whether a literal selects something with this name.
func (t *term) fits(l *literal, name string) bool {
	if t.op == equal {
		return !l.isNumber && strings.EqualFold(name, l.text)
	}
	return l.isIn(name)
}

// subject is a character or an object, as a record names it.
type subject struct {
	id    int64
	route int
	actor int32
}

// nameCache is one term's verdicts. They hold until more is indexed, since a name may come late.
type nameCache struct {
	indexed  int
	verdicts map[subject]verdict
	byPlayer bool // no header has a character, so the connection's player stands in
}

func (m *Matcher) askByName(t *term, from int, verdicts []verdict) {
	x, known := m.x, &m.tables[t.number].names
	if known.verdicts == nil || known.indexed != x.Len() {
		hasCharacter := func(route index.Route) bool { return route.Character != 0 }
		*known = nameCache{x.Len(), map[subject]verdict{}, !slices.ContainsFunc(x.Routes(), hasCharacter)}
	}
	for n := range verdicts {
		s, has := m.subjectOf(t.name, from+n, known.byPlayer)
		if !has {
			verdicts[n] = no
			continue
		}
		v, asked := known.verdicts[s]
		if !asked {
			names := m.namesOf(t.name, s)
			isNamed := t.any(func(l *literal) bool {
				return slices.ContainsFunc(names, func(name string) bool { return name != "" && t.fits(l, name) })
			})
			v = verdictOf(t.negated != (isNamed || t.passes(s.id)))
			known.verdicts[s] = v
		}
		verdicts[n] = v
	}
}

func (m *Matcher) subjectOf(n *name, i int, byPlayer bool) (s subject, has bool) {
	x := m.x
	if n != characterName {
		s.route = x.RouteOf(i)
		_, s.actor = x.Subject(i)
		s.id, has = x.About(i)
		return s, has && (n != objectName || x.KindAt(i).IsMessage)
	}
	if !byPlayer {
		s.id = x.Routes()[x.RouteOf(i)].Character
	} else if player := x.PlayerOf(i); player != nil {
		s.id = player.Character
	}
	return s, true
}

func (m *Matcher) namesOf(n *name, s subject) []string {
	x := m.x
	names := []string{x.CharacterName(s.id)}
	if n == characterName {
		return names
	}
	actor := x.Scene().Actor(int(s.actor))
	if actor == nil || actor.ID != s.id {
		header := x.Routes()[s.route].Record()
		actor = x.ActorNamed(&header, s.id)
	}
	if actor != nil {
		names = append(names, actorNames(x, actor)...)
	}
	return names
}

// actorNames has the template's name too, so that a pet is found by its own and by what it is.
func actorNames(x *index.Index, actor *world3d.Actor) []string {
	if actor.Player != nil || actor.Name == "" {
		return []string{x.ActorName(actor)}
	}
	return []string{actor.Name, x.TemplateName(actor.Template)}
}

// namesHere lists, in order, the names that a capture has for characters or for objects.
func namesHere(n *name, x *index.Index) []string {
	names := map[string]bool{}
	if n == characterName {
		for _, route := range x.Routes() {
			names[x.CharacterName(route.Character)] = true
		}
		for _, player := range x.Scene().Players {
			if player.Captured {
				names[x.CharacterName(player.Character)] = true
			}
		}
	} else {
		for _, name := range x.Names().Characters {
			names[name] = true
		}
		for _, actor := range x.Scene().Actors {
			for _, name := range actorNames(x, actor) {
				names[name] = true
			}
		}
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}

// nameHint is for a name that nothing in the capture has.
func (m *Matcher) nameHint(t *term, l *literal) *SyntaxError {
	f, here := m.filter, namesHere(t.name, m.x)
	if slices.ContainsFunc(here, func(name string) bool { return t.fits(l, name) }) {
		return nil
	}
	what, how := "object", map[operator]string{equal: "is called", contains: "has a name with", matches: "has a name that matches"}[t.op]
	if t.name == characterName {
		what = "character"
	}
	at, near, remedy := l.at, "", ""
	isElsewhere := func(name string) bool { return t.fits(l, name) }
	switch word := nearest(l.text, here); {
	case t.op == matches:
	case t.op == contains:
		if word = veryNear(l.text, phrases(here)); word != "" {
			near = writtenLike(l, word)
		}
	case t.name == characterName && slices.ContainsFunc(namesHere(aboutName, m.x), isElsewhere):
		at, near = f.rewritten(t, l, "about ==")
	case word != "":
		near = Quote(word)
	case slices.ContainsFunc(here, func(name string) bool { return l.isIn(name) }):
		at, near = f.rewritten(t, l, t.name.text+" contains")
	}
	if near == "" && t.name != characterName && m.x.LacksDatabase() {
		remedy = "; objects get their names from the game's database, CDServer.sqlite or cdclient.fdb, and from locale.xml"
	}
	return f.problem(at, near, "no %s here %s %s%s", what, how, l.text, remedy)
}
