package skill

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

var hitActions = []string{"hit_action", "hit_action_enemy", "hit_action_faction"}

// behave reads the current behavior's part of the stream, and runs its children. The other templates do neither,
// though some have parameters that look like children.
func (w *walk) behave(template Template) {
	if w.byStock && (template == MovementSwitch || template == ChargeUp || template == SwitchMultiple) {
		return
	}
	switch template {
	case BasicAttack:
		w.basicAttack()
	case TacArc:
		w.tacArc()
	case And, NPCCombatSkill:
		w.child("behavior")
		for _, n := range w.numberedChildren() {
			w.child(numbered("behavior", n))
		}
	case ProjectileAttack:
		w.projectileAttack()
	case MovementSwitch:
		w.movementSwitch()
	case AreaOfEffect:
		if w.has("use_target_as_caster") {
			w.at.caster = w.at.target
		}
		w.eachTarget(template)
	case TargetCaster:
		w.at.target = w.at.caster
		w.child("action")
	case ClearTarget:
		w.at.target = 0
		w.child("action")
	case Duration, StartBehavior:
		w.child("action")
	case Stun:
		if !w.has("stun_caster") && !w.targetIsCaster() {
			w.bit("blocked")
		}
	case Knockback:
		w.bit("blocked")
	case AttackDelay, ChargeUp, AirMovement:
		w.awaitSync(template)
	case ForceMovement:
		if slices.ContainsFunc(hitActions, w.has) {
			w.awaitSync(template)
		}
	case CarBoost:
		w.either(!w.assume(question{what: "has a bit", behavior: w.at.id}, true) || w.bit("succeeded"), "action", "action_failed")
	case DarkInspiration:
		if w.at.target != 0 && w.assume(question{"target has the faction", w.at.id, w.at.target}, false) {
			w.child("action")
		}
	case Switch:
		w.either(w.condition(), "action_true", "action_false")
	case ConsumeItem:
		w.either(w.assume(question{what: "caster has the item", behavior: w.at.id}, true), "action_consumed", "action_not_consumed")
	case Chain:
		w.child(numbered("behavior", int(w.number("chainIndex", wire.Plain, 32))))
	case Interrupt:
		w.interrupt()
	case SwitchMultiple:
		w.switchMultiple()
	case Verify:
		w.verify()
	}
}

func (w *walk) either(condition bool, ifTrue, ifFalse string) {
	if condition {
		w.child(ifTrue)
	} else {
		w.child(ifFalse)
	}
}

func numbered(parameter string, n int) string { return parameter + " " + strconv.Itoa(n) }

// numberedChildren lists the n of the parameters "behavior n" in order, whatever the order of their rows.
func (w *walk) numberedChildren() (numbers []int) {
	for _, parameter := range w.at.behavior.Parameters {
		if digits, isChild := strings.CutPrefix(parameter.Name, "behavior "); isChild {
			n, _ := strconv.Atoi(digits)
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func isCharacter(id int64) bool { return id&wire.StoredBit != 0 }

// isPlaceholder reports whether a portable bundle made the ID up.
func isPlaceholder(id int64) bool { return id>>32 == 0x1FEDC000 }

func (w *walk) targetIsCaster() bool {
	target, caster := w.at.target, w.at.caster
	mayBe := w.mixedIDs && isCharacter(target) && isCharacter(caster) && isPlaceholder(target) != isPlaceholder(caster)
	return target == caster || mayBe && w.assume(question{what: "target is the caster", subject: target}, false)
}

// basicAttack states its size, so the walk goes on after one that does not read.
func (w *walk) basicAttack() {
	w.codec.SkipTo(min((w.codec.Pos()+7)&^7, w.end))
	size := int(w.number("size", wire.Plain, 16))
	w.label("bits")
	outerEnd, end := w.end, w.codec.Pos()+size
	if end > outerEnd {
		w.fail("attack", fmt.Sprintf("the attack states %d bits, and %d are left", size, outerEnd-w.codec.Pos()))
	}
	if size == 0 || w.stopped {
		return
	}
	w.end = end
	attack, next := w.blow()
	if !w.stopped {
		w.Attacks = append(w.Attacks, attack)
	}
	w.child(next)
	if !w.stopped && w.codec.Pos() != end {
		w.fail("(unread bits)", fmt.Sprintf("the attack states %d bits, and its behaviors leave %d", size, end-w.codec.Pos()))
	}
	w.codec.SkipTo(end)
	w.end, w.stopped = outerEnd, w.steps > MaxSteps
}

var attackOutcomes = map[uint32]string{1: "on_success", 2: "on_fail_armor", 3: "on_fail_immune"}

// blow also gives the parameter that names what follows.
func (w *walk) blow() (attack Attack, next string) {
	attack.Target = w.at.target
	if w.at.field != nil {
		w.show("(target)", wire.ObjectID, w.codec.Pos(), strconv.FormatInt(attack.Target, 10))
	}
	attack.Blocked = w.bit("blocked")
	if attack.Blocked {
		return attack, "on_fail_blocked"
	}
	attack.Immune = w.bit("immune")
	if attack.Immune {
		return attack, "on_fail_immune"
	}
	if w.bit("damaged") {
		attack.Armor, attack.Health = w.number("armor", wire.Plain, 32), w.number("health", wire.Plain, 32)
		attack.Died = w.bit("died")
	}
	next = attackOutcomes[w.number("state", wire.Plain, 8)]
	w.label(next)
	return attack, next
}

func (w *walk) tacArc() {
	if w.has("use_picked_target") && w.at.target != 0 && w.assume(question{"picked target is eligible", w.at.id, w.at.target}, true) {
		if !w.byStock {
			w.child("action")
		}
		return
	}
	hit := w.bit("hit")
	switch {
	case w.has("check_env") && w.bit("blocked"):
		w.child("blocked action")
	case hit:
		w.eachTarget(TacArc)
	default:
		w.child("miss action")
	}
}

func (w *walk) eachTarget(template Template) {
	count := int64(w.number("targetCount", wire.Plain, 32))
	if count > int64(w.end-w.codec.Pos())/64 {
		w.fail("target", fmt.Sprintf("%d targets are more than the stream can hold", count))
	}
	var targets []int64
	for ; count > 0 && w.step(); count-- {
		targets = append(targets, w.id("target"))
	}
	if !w.inListedOrder(template, targets) {
		slices.Sort(targets)
	}
	for _, w.at.target = range targets {
		w.child("action")
	}
}

// inListedOrder is true of DarkflameServer. Either order reads exactly, so a wrong one misplaces damage in silence.
// Ascending order is known only of an area that an original server sent, and characters' placeholders do not keep it.
func (w *walk) inListedOrder(template Template, targets []int64) bool {
	if slices.IsSorted(targets) || !w.start.Live && !w.start.MaybeLive {
		return true
	}
	characters := 0
	for _, target := range targets {
		if isCharacter(target) {
			characters++
		}
	}
	if w.start.Live && template == AreaOfEffect && !w.start.FromClient && characters < 2 {
		return false
	}
	return !w.assume(question{what: "targets go by ascending ID"}, w.start.Live)
}

func (w *walk) projectileAttack() {
	target := w.id("target")
	if w.has("use_mouseposit") && w.start.Sync == nil && !w.byStock {
		read(w, "position", wire.Plain, 96, w.codec.Vec3, func(v wire.Vec3) any { return v })
	}
	for n := max(1, w.at.behavior.Int("spread_count")); n > 0 && w.step(); n-- {
		if projectile := w.id("projectile"); !w.stopped {
			w.Pending = append(w.Pending, Pending{
				Projectile: projectile, LOT: w.at.behavior.Int("LOT_ID"), Behavior: w.at.id, Template: ProjectileAttack, Target: target,
			})
		}
	}
}

func (w *walk) awaitSync(template Template) {
	if handle := w.number("handle", wire.Handle, 32); !w.stopped {
		w.Pending = append(w.Pending, Pending{
			Handle: handle, Behavior: w.at.id, Template: template, Action: w.at.behavior.Int("action"), Target: w.at.target,
		})
	}
}

var movementActions = map[uint32]string{
	2: "jump_action", 3: "falling_action", 4: "double_jump_action", 5: "falling_action", 6: "jetpack_action",
}

func (w *walk) movementSwitch() {
	movement := w.number("movement", wire.Plain, 32)
	action := movementActions[movement]
	if movement == 3 && !w.assume(question{what: "movement 3 is falling"}, true) {
		action = "air_action"
	}
	if _, found := w.at.behavior.Lookup(action); !found {
		action = "ground_action"
	}
	if movement != 3 {
		w.label(action)
	}
	w.child(action)
}

// condition is that of a Switch.
func (w *walk) condition() bool {
	b := w.at.behavior
	imagination, _ := b.Lookup("imagination")
	distance, hasDistance := b.Lookup("distance")
	switch {
	case imagination > 0 || b.Int("target_has_buff") > 0 || hasDistance && distance > -1:
		return w.bit("condition")
	case w.has("isEnemyFaction"):
		return w.assume(question{what: "target is an enemy", subject: w.at.target}, w.at.target != 0 && w.at.target != w.at.caster)
	}
	return !w.assume(question{what: "has a bit", behavior: w.at.id}, false) || w.bit("condition")
}

func (w *walk) interrupt() {
	if w.has("target") && !w.targetIsCaster() && w.bit("immune") {
		return
	}
	if !w.has("interrupt_block") && w.bit("blocking") {
		return
	}
	if w.bit("interrupted") {
		for w.step() && w.bit("another") {
			w.number("skillHandle", wire.Handle, 32)
		}
	}
}

func (w *walk) switchMultiple() {
	value := read(w, "value", wire.Plain, 32, w.codec.F32, func(v float32) any { return float64(v) })
	chosen := 0
	for _, chosen = range w.numberedChildren() {
		if limit, _ := w.at.behavior.Lookup(numbered("value", chosen)); limit >= value {
			break
		}
	}
	w.child(numbered("behavior", chosen))
}

func (w *walk) verify() {
	if w.at.target != 0 && !w.targetIsCaster() && w.bit("verified") {
		w.number("handle", wire.Handle, 32)
		w.bit("blocking")
		w.bit("charging")
	}
	w.child("action")
}
