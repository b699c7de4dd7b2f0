package fights

import (
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/skill"
	"brickshark/viewer/effects"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Effects reads the casts and hits of one world in a range of records. Without the behavior tables it has only casts.
func Effects(x *index.Index, world *world3d.World, first, end int) (reports []effects.Report) {
	var reader *Reader
	known := map[Message][]world3d.Effect{} // so that the echoes of a stream are not walked again
	kinds, routes := x.Kinds(), x.Routes()
	for i := first; i < end; i++ {
		kind, route := &kinds[x.KindOf(i)], &routes[x.RouteOf(i)]
		if kind.Gap || !kind.IsMessage || !Has(kind.ID) ||
			world.ID != (world3d.WorldID{Zone: route.Zone, Instance: route.Instance, Clone: route.Clone}) {
			continue
		}
		if reader == nil {
			reader = NewReader(x)
		}
		if reader == nil {
			reader = &Reader{x: x}
		}
		record, err := x.At(i)
		if err != nil {
			continue
		}
		m, reads := reader.message(&record)
		if !reads {
			continue
		}
		key := m
		key.Target, key.Originator = 0, 0 // an echo need not repeat them
		if _, seen := known[key]; !seen {
			known[key] = reader.effects(world, i, &record, m)
		}
		source := effects.Source{Connection: x.Connection(i), FromClient: record.FromClient()}
		reports = append(reports, effects.Report{Time: record.Time, Key: key, Source: source, Effects: known[key]})
	}
	return reports
}

func (r *Reader) effects(world *world3d.World, i int, record *bundle.Record, m Message) (found []world3d.Effect) {
	var attacks []skill.Attack
	if r.Rows != nil {
		// Of a doubtful reading nothing is shown. What it did to anyone's health still is.
		if use := r.Read(i, record); use != nil && use.Exact() && !use.Ambiguous {
			attacks = use.Attacks
		}
	}
	find := func(object, butNot int64) *world3d.Actor {
		if object == 0 || object == butNot {
			return nil
		}
		return r.x.FindActor(world.ID, object)
	}
	// Servers cast hazards in their victim's name.
	isHazard := len(attacks) > 0 && !slices.ContainsFunc(attacks, func(a skill.Attack) bool { return a.Target != m.Caster })
	if caster := find(m.Caster, 0); caster != nil && m.Stage == Cast && !isHazard {
		name := reading.Of(r.x).Tables().SkillNames.Rows()[m.Skill]
		found = append(found, world3d.Effect{Kind: world3d.Cast, Actor: caster, Other: find(m.Target, m.Caster), Name: name})
	}
	for _, attack := range attacks {
		effect := world3d.Effect{Kind: world3d.Hit, Actor: find(attack.Target, 0), Other: find(m.Caster, attack.Target)}
		switch {
		case effect.Actor == nil:
			continue
		case attack.Blocked:
			effect.Kind = world3d.Blocked
		case attack.Immune:
			effect.Kind = world3d.Immune
		default:
			effect.Amount = int32(min(uint64(attack.Armor)+uint64(attack.Health), math.MaxInt32))
		}
		found = append(found, effect)
	}
	return found
}
