package skill

import (
	"fmt"
	"slices"
	"strconv"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
)

// walk is one attempt at a stream.
type walk struct {
	Walker
	Reading
	attempt
	start Start
	codec wire.Codec
	end   int // the bit at which the innermost attack ends, or else the stream

	stopped   bool // nothing more is read, until the end of the attack that this happened in
	steps     int
	questions []question
	at        place
	last      place // of the latest read
}

// place is what a behavior hands down to its children.
type place struct {
	id             int32
	behavior       gamedata.Behavior
	depth          int
	caster, target int64
	field          *wire.Field // nil unless describing
}

// question is about something that the stream does not say. It has one answer in a walk.
type question struct {
	what     string
	behavior int32 // 0 if it is the same question in all
	subject  int64
}

func (w Walker) walk(stream []byte, start Start, a attempt, describing bool) *walk {
	k := &walk{Walker: w, attempt: a, start: start, end: 8 * len(stream), at: place{caster: start.Caster, target: start.Target}}
	k.codec.Read(stream)
	if describing {
		k.Root = &wire.Field{Shape: wire.Object, End: k.end}
		k.at.field = k.Root
	}
	switch {
	case start.Sync != nil:
		k.sync(start.Sync)
	case start.Projectile != nil:
		k.impact(start.Projectile.LOT)
	default:
		k.skill(start.Skill)
	}
	if k.Exact() && !k.codec.OnlyPaddingLeft() {
		k.at.id, k.at.behavior = k.last.id, k.last.behavior
		k.fail("(unread bits)", fmt.Sprintf("the behaviors end, and %d bits are left", k.codec.Left()))
	}
	return k
}

func (w *walk) skill(id int32) {
	w.Skill = id
	root, found := w.Rows.Roots[id]
	if !found {
		w.fail("skill", fmt.Sprintf("skill %d is not in the game data", id))
		return
	}
	if w.Used != nil {
		w.Used.Roots[id] = root
	}
	w.run(root)
}

// impact takes the first of a projectile's skills, unless only another one fits.
func (w *walk) impact(lot int32) {
	skills := w.Rows.ObjectSkills[lot]
	if len(skills) == 0 {
		w.fail("skill", fmt.Sprintf("the projectile, LOT %d, has no skill in the game data", lot))
		return
	}
	if w.Used != nil {
		w.Used.ObjectSkills[lot] = skills
	}
	for len(skills) > 1 && !w.assume(question{what: fmt.Sprint("is skill ", skills[0])}, true) {
		skills = skills[1:]
	}
	w.skill(skills[0])
}

func (w *walk) sync(pending *Pending) {
	switch {
	case pending.Template == ForceMovement && w.byStock:
		behavior := w.row(pending.Behavior)
		for _, name := range hitActions {
			w.run(behavior.Int(name))
		}
	case pending.Template == ForceMovement, pending.Template == AirMovement:
		w.at.id, w.at.behavior.Template = pending.Behavior, int32(pending.Template)
		action := w.number("behaviorID", wire.Plain, 32)
		if action != 0 && w.row(int32(action)).Template == 0 {
			w.fail("behavior", fmt.Sprintf("behavior %d is not in the game data", action))
		}
		if target := w.id("target"); target != 0 {
			w.at.target = target
		}
		w.run(int32(action))
	default:
		w.run(pending.Action)
	}
}

func (w *walk) row(id int32) gamedata.Behavior {
	behavior, found := w.Rows.Behaviors[id]
	if found && w.Used != nil {
		w.Used.Behaviors[id] = behavior
	}
	return behavior
}

// child runs the behavior that a parameter of the current one names.
func (w *walk) child(parameter string) { w.run(w.at.behavior.Int(parameter)) }

func (w *walk) has(parameter string) bool {
	value, _ := w.at.behavior.Lookup(parameter)
	return value != 0
}

func (w *walk) run(id int32) {
	if id == 0 || !w.step() {
		return
	}
	parent := w.at
	w.at.id, w.at.behavior, w.at.depth = id, w.row(id), parent.depth+1
	template := Template(w.at.behavior.Template)
	if w.last.id == 0 {
		w.last = w.at
	}
	if parent.field != nil {
		w.at.field = w.show(template.String(), wire.Plain, w.codec.Pos(), nil)
		w.at.field.Shape, w.at.field.Label = wire.Object, "behavior "+strconv.Itoa(int(id))
		w.Steps = append(w.Steps, Step{id, template, parent.depth, w.at.target, w.at.field})
	}
	wasExact := w.Exact()
	if w.at.depth > MaxDepth {
		w.fail("behavior", fmt.Sprintf("behaviors nest more than %d deep", MaxDepth))
	} else {
		w.behave(template)
	}
	if parent.field != nil {
		w.at.field.End, w.at.field.Failed = w.codec.Pos(), wasExact && !w.Exact()
	}
	w.at = parent
}

// step counts against MaxSteps, and reports whether the walk goes on.
func (w *walk) step() bool {
	w.steps++
	if w.steps > MaxSteps {
		w.fail("behavior", fmt.Sprintf("the walk takes more than %d steps", MaxSteps))
	}
	return !w.stopped
}

// fail stops the walk. Only the first failure is kept.
func (w *walk) fail(name, reason string) {
	w.stopped = true
	if !w.Exact() {
		return
	}
	w.Failure = &Failure{Behavior: w.at.id, Template: Template(w.at.behavior.Template), Bit: w.codec.Pos(), Reason: reason}
	if w.at.field != nil {
		field := w.show(name, wire.Plain, w.codec.Pos(), nil)
		field.End, field.Framing, field.Failed = w.end, true, true
	}
}

// assume answers a question that the stream does not.
func (w *walk) assume(q question, likely bool) bool {
	n := slices.Index(w.questions, q)
	if n < 0 && len(w.questions) < MaxAttempts && !w.stopped {
		n, w.questions = len(w.questions), append(w.questions, q)
	}
	answer := likely != (n >= 0 && n < len(w.unlikely) && w.unlikely[n])
	if w.at.field != nil && !w.stopped {
		w.show("("+q.what+")", wire.Plain, w.codec.Pos(), answer).Label = "assumed; not in the stream"
	}
	return answer
}

// show adds a field that ends here to the tree, which must be being built.
func (w *walk) show(name string, kind wire.Kind, start int, value any) *wire.Field {
	field := &wire.Field{Name: name, Kind: kind, Start: start, End: w.codec.Pos(), Value: value}
	w.at.field.Children = append(w.at.field.Children, field)
	return field
}

// read takes a value, or gives the zero value once the walk has stopped. shown is the value as a field has it.
func read[T any](w *walk, name string, kind wire.Kind, bits int, take func(string, *T), shown func(T) any) (value T) {
	start := w.codec.Pos()
	switch {
	case w.stopped:
	case start+bits <= w.end:
		take(name, &value)
		w.last = w.at
		if w.at.field != nil {
			w.show(name, kind, start, shown(value))
		}
	case w.end < start+w.codec.Left():
		w.fail(name, name+" is past the stated size of its attack")
	default:
		w.fail(name, "the stream ends before "+name)
	}
	return value
}

func (w *walk) bit(name string) bool {
	return read(w, name, wire.Plain, 1, w.codec.Boolean, func(v bool) any { return v })
}

// number is unsigned, of 8, 16 or 32 bits.
func (w *walk) number(name string, kind wire.Kind, bits int) uint32 {
	take := func(name string, value *uint32) {
		for shift := 0; shift < bits; shift += 8 {
			var part uint8
			w.codec.U8(name, &part)
			*value |= uint32(part) << shift
		}
	}
	return read(w, name, kind, bits, take, func(v uint32) any { return int64(v) })
}

func (w *walk) id(name string) int64 {
	start := w.codec.Pos()
	id := read(w, name, wire.ObjectID, 64, w.codec.I64, func(v int64) any { return strconv.FormatInt(v, 10) })
	if !w.stopped {
		w.IDs = append(w.IDs, start)
	}
	return id
}

// label says what the value that was just read means.
func (w *walk) label(meaning string) {
	if w.at.field != nil && !w.stopped {
		w.at.field.Children[len(w.at.field.Children)-1].Label = meaning
	}
}
