package fights

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/skill"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/summary"
)

// words names what is in the world of one record.
type words struct {
	x      *index.Index
	record *bundle.Record
}

func (w words) name(object int64) string {
	if object == 0 {
		return "an unknown target"
	}
	if actor := w.x.FindActor(game.WorldOf(w.record), object); actor != nil {
		return w.x.ActorName(actor)
	}
	return cmp.Or(w.x.CharacterName(object), fmt.Sprint("object ", object))
}

func (w words) skill(use *Use) string { return reading.Of(w.x).Tables().SkillName(use.Skill) }

// tense is the words that differ between a packet's summary and an event.
type tense struct {
	hit, attack, block, is string
	namesSkill             bool
}

var present, past = tense{"hits", "attacks", "blocks", "is", false}, tense{"hit", "attacked", "blocked", "was", true}

// attack is a sentence without its subject, the caster.
func (w words) attack(use *Use, a skill.Attack, t tense) string {
	if a.Target == use.Caster {
		return w.suffering(use, a, t)
	}
	target, with := w.name(a.Target), ""
	if t.namesSkill {
		with = " with " + w.skill(use)
	}
	switch {
	case a.Blocked:
		return fmt.Sprintf("%s %s%s, but %s blocked", t.attack, target, with, t.is)
	case a.Immune:
		return fmt.Sprintf("%s %s%s, but %s %s immune", t.attack, target, with, target, t.is)
	}
	return fmt.Sprintf("%s %s for %s%s%s", t.hit, target, damage(a), with, aftermath(a))
}

// suffering is an attack on its own caster. It blames nobody, since servers cast hazards in their victim's name.
func (w words) suffering(use *Use, a skill.Attack, t tense) string {
	switch {
	case a.Blocked:
		return t.block + " " + w.skill(use)
	case a.Immune:
		return t.is + " immune to " + w.skill(use)
	}
	return fmt.Sprintf("%s hit for %s by %s%s", t.is, damage(a), w.skill(use), aftermath(a))
}

func damage(a skill.Attack) string { return fmt.Sprint(uint64(a.Armor) + uint64(a.Health)) }

func aftermath(a skill.Attack) string {
	var notes []string
	if a.Armor > 0 {
		notes = append(notes, fmt.Sprint(a.Armor, " to armor"))
	}
	if a.Died {
		notes = append(notes, "smashed")
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

const doubt = " (the likeliest of several readings)"

// Summarizer gives the function that sums up a cast, sync or impact. That answers "" for any other packet, and
// without the behavior tables.
func Summarizer(x *index.Index) func(summary.Packet) string {
	return func(p summary.Packet) string {
		if !Has(x.KindAt(p.Index).ID) {
			return ""
		}
		if reader := NewReader(x); reader != nil {
			if use := reader.Read(p.Index, p.Record); use != nil {
				return words{x, p.Record}.summary(use)
			}
		}
		return ""
	}
}

func (w words) summary(use *Use) string {
	const mostAttacks = 3
	caster := w.name(use.Caster)
	switch {
	case !use.Exact() && use.Skill == 0:
		return caster + " goes on with a skill whose cast is not on record"
	case !use.Exact():
		return w.doing(use) + "; the outcome does not read"
	case len(use.Attacks) == 0:
		return w.doing(use)
	}
	var attacks []string
	for _, attack := range use.Attacks[:min(len(use.Attacks), mostAttacks)] {
		attacks = append(attacks, w.attack(use, attack, present))
	}
	if more := len(use.Attacks) - mostAttacks; more > 0 {
		attacks = append(attacks, fmt.Sprint("and ", more, " more"))
	}
	text := caster + " " + strings.Join(attacks, ", ")
	if use.Ambiguous {
		text += doubt
	}
	return text
}

// doing is for a message without an attack.
func (w words) doing(use *Use) string {
	caster, name := w.name(use.Caster), w.skill(use)
	for _, pending := range use.Pending {
		if pending.Template == skill.ProjectileAttack && use.Exact() {
			return caster + " fires " + name + w.towards(" at ", use, pending.Target)
		}
	}
	switch use.Stage {
	case Cast:
		return caster + " uses " + name + w.towards(" on ", use, use.Target)
	case Sync:
		return caster + " goes on with " + name
	}
	return caster + " lands a projectile of " + name + w.towards(" on ", use, use.Target)
}

func (w words) towards(preposition string, use *Use, target int64) string {
	if target == 0 || target == use.Caster {
		return ""
	}
	return preposition + w.name(target)
}
