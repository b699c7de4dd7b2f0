package fights

import (
	"strconv"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/skill"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/skills"
)

// Names lists the keys that a skill's JSON can have.
var Names = []string{
	"exact", "ambiguous", "attacks", "target", "armor", "health", "blocked", "immune", "died", "caster", "skillID", "cast",
	"stopped", "behavior", "bit", "reason", "behaviors", "id", "template", "depth", "start", "end", "values", "name", "value",
}

// Show gives a described use the forms in which the page and the command line have it.
func Show(x *index.Index, use *Use) *skills.Skill {
	shown := &skills.Skill{JSON: jsonOf(use), Tree: treeOf(use, reading.Of(x).Tables())}
	switch {
	case !use.Exact():
		shown.Problem = "Its skill stream does not read: " + use.Failure.Error() + "."
	case use.Ambiguous:
		shown.Problem = "Its skill stream can be read in more than one way. This is the likeliest."
	}
	return shown
}

func group(parent *wire.Field, name string, shape wire.Shape) *wire.Field {
	child := &wire.Field{Name: name, Shape: shape}
	parent.Children = append(parent.Children, child)
	return child
}

func decimal(id int64) string { return strconv.FormatInt(id, 10) }

func jsonOf(use *Use) *wire.Field {
	root := &wire.Field{Shape: wire.Object}
	root.Note("exact", use.Exact())
	root.Note("ambiguous", use.Ambiguous)
	root.Note("caster", decimal(use.Caster))
	if use.Skill != 0 {
		root.Note("skillID", int64(use.Skill))
	}
	if use.From != nil {
		root.Note("cast", int64(use.From.Index))
	}
	if failure := use.Failure; failure != nil {
		stopped := group(root, "stopped", wire.Object)
		stopped.Note("behavior", int64(failure.Behavior))
		stopped.Note("bit", int64(failure.Bit))
		stopped.Note("reason", failure.Reason)
	}
	attacks := group(root, "attacks", wire.Array)
	for _, attack := range use.Attacks {
		entry := group(attacks, "", wire.Object)
		entry.Note("target", decimal(attack.Target))
		entry.Note("armor", int64(attack.Armor))
		entry.Note("health", int64(attack.Health))
		entry.Note("blocked", attack.Blocked)
		entry.Note("immune", attack.Immune)
		entry.Note("died", attack.Died)
	}
	behaviors := group(root, "behaviors", wire.Array)
	for _, step := range use.Steps {
		noteStep(group(behaviors, "", wire.Object), step)
	}
	return root
}

func noteStep(entry *wire.Field, step skill.Step) {
	entry.Note("id", int64(step.Behavior))
	entry.Note("template", step.Template.String())
	entry.Note("depth", int64(step.Depth))
	entry.Note("start", int64(step.Field.Start))
	entry.Note("end", int64(step.Field.End))
	values := group(entry, "values", wire.Array)
	for _, field := range step.Field.Children {
		if field.Value != nil {
			value := group(values, "", wire.Object)
			value.Note("name", field.Name)
			value.Note("value", field.Value)
			value.Note("bit", int64(field.Start))
		}
	}
}

func treeOf(use *Use, tables *gamedata.Tables) *wire.Field {
	tree := &wire.Field{Name: "skill", Shape: wire.Object, End: 8 * len(use.Stream), Failed: !use.Exact()}
	if use.Skill != 0 {
		tree.Label = tables.SkillName(use.Skill)
	}
	if use.From != nil {
		tree.Note("(cast in record)", int64(use.From.Index))
	}
	if use.Root != nil {
		tree.Children = append(tree.Children, use.Root.Children...)
	}
	return tree
}
