package fights

import (
	"iter"

	"brickshark/bundle"
	"brickshark/decode/lego/replica"
	"brickshark/decode/lego/skill"
	"brickshark/decode/wire"
)

// back goes from before record i to record first through those of i's world that are wanted, within the bounds. It
// asks with a game message's ID, which is 0 for a construction, and with the object that the record is about.
func (r *Reader) back(i, first int, wanted func(message uint16, about int64) bool) iter.Seq2[int, *bundle.Record] {
	x := r.x
	kinds, routes := x.Kinds(), x.Routes()
	world := &routes[x.RouteOf(i)]
	return func(yield func(int, *bundle.Record) bool) {
		limit := min(r.spent+maxLookCost, maxPacketCost)
		for j := i - 1; j >= first && r.spent < limit; j-- {
			r.spent++
			kind := &kinds[x.KindOf(j)]
			if kind.Gap || kind.ID != idConstruction && (!kind.IsMessage || !Has(kind.ID)) {
				continue
			}
			about, _ := x.About(j)
			route := &routes[x.RouteOf(j)]
			if !wanted(uint16(kind.Message), about) || route.Zone != world.Zone || route.Instance != world.Instance || route.Clone != world.Clone {
				continue
			}
			r.spent += fetchCost
			if record, err := x.At(j); err != nil || !yield(j, &record) {
				return
			}
		}
	}
}

// origin finds the newest record before i that announced a sync or launched a projectile. If it comes to a cast with
// the sync's skill handle that does not read, it gives that without a pending step.
func (r *Reader) origin(i int, m *Message) (*Use, []skill.Pending) {
	from, pending := r.originAmong(m, r.back(i, 0, func(message uint16, about int64) bool {
		return about == m.Caster || message == doImpact && r.live
	}))
	if from != nil || m.Stage != Sync || r.live {
		return from, pending
	}
	// When stock casts for another object, it addresses the start to the caster and the syncs to the originator.
	return r.originAmong(m, r.back(i, 0, func(message uint16, about int64) bool { return message == echoStartSkill && about != m.Caster }))
}

func (r *Reader) originAmong(m *Message, records iter.Seq2[int, *bundle.Record]) (*Use, []skill.Pending) {
	var previous Message
	for j, record := range records {
		if replica.Is(record.Data) {
			if from, pending := r.underWay(j, record, m); from != nil {
				return from, pending
			}
			continue
		}
		candidate, reads := r.message(record)
		if !reads || candidate == previous || !mayLeadTo(&candidate, m) {
			continue
		}
		previous = candidate
		from := r.earlier[j]
		if from == nil {
			from = r.use(j, candidate, record.FromClient())
			if r.earlier == nil {
				r.earlier = map[int]*Use{}
			}
			r.earlier[j] = from
		}
		if fitting := from.leadsTo(m); fitting != nil {
			return from, fitting
		}
		if m.Stage == Sync && from.Stage == Cast && !from.Exact() {
			return from, nil
		}
	}
	return nil, nil
}

// leadsTo lists the pending steps that m could be the outcome of. Only an ambiguous reading gives more than one, and
// then the likeliest is first.
func (u *Use) leadsTo(m *Message) (fitting []skill.Pending) {
	fits := func(pending skill.Pending) bool {
		if pending.Template == skill.ProjectileAttack {
			return m.Stage == Impact && pending.Projectile == m.Projectile
		}
		return m.Stage == Sync && pending.Handle == m.BehaviorHandle && u.SkillHandle == m.SkillHandle
	}
	for _, pending := range u.Pending {
		if fits(pending) {
			fitting = []skill.Pending{pending}
		}
	}
	for _, pending := range u.OtherPending {
		if fits(pending) {
			fitting = append(fitting, pending)
		}
	}
	return fitting
}

// mayLeadTo rules out, without walking it, an earlier message that cannot be the origin of m.
func mayLeadTo(earlier, m *Message) bool {
	switch {
	case earlier.Caster != m.Caster && earlier.Originator != m.Caster:
		return false
	case m.Stage == Impact:
		return holds(earlier.Stream, m.Projectile) && (earlier.Stage != Impact || earlier.Projectile != m.Projectile)
	case earlier.Stage == Impact:
		return earlier.Stream != ""
	}
	return earlier.SkillHandle == m.SkillHandle && (earlier.Stage == Cast || earlier.BehaviorHandle != m.BehaviorHandle)
}

// holds reports whether an ID is at any bit of a stream.
func holds(stream string, id int64) bool {
	var codec wire.Codec
	codec.Read([]byte(stream))
	for bit := 0; bit+64 <= 8*len(stream); bit++ {
		var value int64
		codec.SkipTo(bit)
		codec.I64("id", &value)
		if value == id {
			return true
		}
	}
	return false
}

// underWay looks for a sync's handles among the skills that its caster was constructed with.
func (r *Reader) underWay(i int, record *bundle.Record, m *Message) (*Use, []skill.Pending) {
	if m.Stage != Sync {
		return nil, nil
	}
	layout, status := r.x.Decode(i, record)
	p, _ := layout.(*replica.Packet)
	if status != wire.Exact || p == nil || !p.Layout.Has(replica.Skill) || !p.Skill.InProgress.Set {
		return nil, nil
	}
	for _, cast := range p.Skill.InProgress.Value {
		for _, step := range cast.Steps {
			if cast.Handle == m.SkillHandle && step.Handle == m.BehaviorHandle {
				pending := skill.Pending{Handle: step.Handle, Template: skill.Template(step.Template), Action: int32(step.Action), Target: step.Target}
				return &Use{Message: Message{SkillHandle: cast.Handle}, Index: i, Skill: int32(cast.Skill)}, []skill.Pending{pending}
			}
		}
	}
	return nil, nil
}

// echoTime is how long a server can take to pass a client's message on, in microseconds.
const echoTime = 2_000_000

// isEcho reports whether a client has just sent the same message.
func (r *Reader) isEcho(i int, m *Message) bool {
	for _, record := range r.back(i, r.x.Search(r.x.Time(i)-echoTime), func(message uint16, about int64) bool {
		return about == m.Caster && (message == startSkill || message == syncSkill)
	}) {
		sent, reads := r.message(record)
		if reads && sent.Stage == m.Stage && sent.SkillHandle == m.SkillHandle && sent.Stream == m.Stream {
			return true
		}
	}
	return false
}
