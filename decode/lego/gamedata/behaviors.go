package gamedata

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// BehaviorRows is what reading a skill's stream takes from the game's database.
type BehaviorRows struct {
	Roots        map[int32]int32   // a skill's first behavior
	ObjectSkills map[int32][]int32 // by a projectile's LOT
	Behaviors    map[int32]Behavior
}

// NewBehaviorRows has no rows yet.
func NewBehaviorRows() *BehaviorRows {
	return &BehaviorRows{Roots: map[int32]int32{}, ObjectSkills: map[int32][]int32{}, Behaviors: map[int32]Behavior{}}
}

// Behavior is one step of a skill.
type Behavior struct {
	Template   int32
	Parameters []Parameter // only those that decide what is in a stream
}

// Parameter is a row of BehaviorParameter. Children's IDs are floats too.
type Parameter struct {
	Name  string
	Value float32
}

// Lookup finds a parameter.
func (b Behavior) Lookup(name string) (value float32, found bool) {
	for _, parameter := range b.Parameters {
		if parameter.Name == name {
			return parameter.Value, true
		}
	}
	return 0, false
}

// Int is a parameter that counts or names something, or 0.
func (b Behavior) Int(name string) int32 {
	if value, _ := b.Lookup(name); math.Abs(float64(value)) < math.MaxInt32 {
		return int32(value)
	}
	return 0
}

// Behaviors is BehaviorRows that are read, unpacked and merged only when first needed. The zero value has none.
type Behaviors struct{ load func() (*BehaviorRows, error) }

// BehaviorsOf wraps rows, which must not change afterwards.
func BehaviorsOf(rows *BehaviorRows) Behaviors {
	return Behaviors{func() (*BehaviorRows, error) { return rows, nil }}
}

// IsZero reports, without loading, that no file had these tables.
func (b Behaviors) IsZero() bool { return b.load == nil }

// Rows is nil, perhaps with the reason, if there are no skills or no behaviors. It is for reading only.
func (b Behaviors) Rows() (*BehaviorRows, error) {
	if b.load == nil {
		return nil, nil
	}
	rows, err := b.load()
	if err != nil || len(rows.Roots)+len(rows.Behaviors) == 0 {
		return nil, err
	}
	return rows, nil
}

// overlay lays the rows of top over those of b. A layer that does not load counts as empty.
func (b *Behaviors) overlay(top Behaviors) {
	base := *b
	switch {
	case base.IsZero():
		*b = top
	case !top.IsZero():
		b.load = sync.OnceValues(func() (*BehaviorRows, error) {
			merged := NewBehaviorRows()
			for _, layer := range []Behaviors{base, top} {
				if rows, _ := layer.Rows(); rows != nil {
					maps.Copy(merged.Roots, rows.Roots)
					maps.Copy(merged.ObjectSkills, rows.ObjectSkills)
					maps.Copy(merged.Behaviors, rows.Behaviors)
				}
			}
			return merged, nil
		})
	}
}

// Reopener is a Database that can still be read after FromDatabase has returned. The behavior tables are several times
// the size of all others, so they then wait until they are asked for.
type Reopener interface {
	Reopen(use func(Database) error) error
}

func behaviorsIn(db Database) Behaviors {
	if columns, err := db.Columns("BehaviorParameter"); err == nil && len(columns) == 0 {
		return Behaviors{}
	}
	reopener, canWait := db.(Reopener)
	load := sync.OnceValues(func() (_ *BehaviorRows, err error) {
		rows := NewBehaviorRows()
		if canWait {
			err = reopener.Reopen(rows.read)
		} else {
			err = rows.read(db)
		}
		if err != nil {
			return nil, fmt.Errorf("the database's behavior tables cannot be read: %w", err)
		}
		return rows, nil
	})
	if !canWait {
		_, _ = load() // Rows gives the outcome again
	}
	return Behaviors{load}
}

// maxParameters keeps a made-up table from taking quadratic time. It also bounds a projectile's skills.
const maxParameters = 64

func (r *BehaviorRows) read(db Database) error {
	number := func(cell any) float64 {
		whole, _ := cell.(int64)
		fraction, _ := cell.(float64)
		return float64(whole) + fraction
	}
	hasSkills, skillErr := readTable(db, "SkillBehavior", []string{"skillID", "behaviorID"}, func(skill int32, row []any) {
		r.Roots[skill] = int32(number(row[1]))
	})
	hasTemplates, templateErr := readTable(db, "BehaviorTemplate", []string{"behaviorID", "templateID"}, func(id int32, row []any) {
		r.Behaviors[id] = Behavior{Template: int32(number(row[1]))}
	})
	projectiles, parameters := map[int32]bool{}, 0
	_, parameterErr := readTable(db, "BehaviorParameter", []string{"behaviorID", "parameterID", "value"}, func(id int32, row []any) {
		parameters++
		name, _ := row[1].(string)
		behavior, value := r.Behaviors[id], float32(number(row[2]))
		if behavior.Template == 0 || !shapesStream(name, value) || len(behavior.Parameters) == maxParameters {
			return
		}
		behavior.Parameters = append(behavior.Parameters, Parameter{name, value})
		r.Behaviors[id] = behavior
		if name == "LOT_ID" {
			projectiles[behavior.Int(name)] = true
		}
	})
	_, objectErr := readTable(db, "ObjectSkills", []string{"objectTemplate", "skillID"}, func(lot int32, row []any) {
		if projectiles[lot] && len(r.ObjectSkills[lot]) < maxParameters {
			r.ObjectSkills[lot] = append(r.ObjectSkills[lot], int32(number(row[1])))
		}
	})
	if !hasSkills || !hasTemplates || parameters == 0 {
		*r = *NewBehaviorRows() // with part of the tables, streams would seem to be at fault
	}
	return cmp.Or(skillErr, templateErr, parameterErr, objectErr)
}

// The parameters that package skill reads. Of the first list, one that is 0 is as good as none.
var (
	unlessZero = []string{
		"action", "action_consumed", "action_failed", "action_false", "action_not_consumed", "action_true", "behavior",
		"blocked action", "check_env", "hit_action", "hit_action_enemy", "hit_action_faction", "imagination",
		"interrupt_block", "isEnemyFaction", "LOT_ID", "miss action", "on_fail_armor", "on_fail_blocked", "on_fail_immune",
		"on_success", "spread_count", "stun_caster", "target", "target_has_buff", "use_mouseposit", "use_picked_target",
		"use_target_as_caster",
	}
	evenIfZero = []string{"air_action", "distance", "double_jump_action", "falling_action", "ground_action", "jetpack_action", "jump_action"}
)

func shapesStream(name string, value float32) bool {
	if word, number, _ := strings.Cut(name, " "); word == "behavior" || word == "value" {
		return strings.Trim(number, "0123456789") == ""
	}
	return value != 0 && slices.Contains(unlessZero, name) || slices.Contains(evenIfZero, name)
}
