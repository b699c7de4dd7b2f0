package skill

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/wire"
)

const caster, foe, other = wire.StoredBit | 1, 1<<58 | 7, 1<<58 | 3

// tree numbers behaviors such as "TacArc,action=2" from 1. Skill 1 starts at the first.
func tree(behaviors ...string) Walker {
	rows := gamedata.NewBehaviorRows()
	rows.Roots[1] = 1
	for n, line := range behaviors {
		cells := strings.Split(line, ",")
		behavior := gamedata.Behavior{Template: int32(slices.Index(templateNames[:], cells[0]))}
		for _, cell := range cells[1:] {
			name, value, _ := strings.Cut(cell, "=")
			behavior.Parameters = append(behavior.Parameters, gamedata.Parameter{Name: name, Value: float32(fixtures.Must(strconv.ParseFloat(value, 32)))})
		}
		rows.Behaviors[int32(n+1)] = behavior
	}
	return Walker{Rows: rows}
}

// values is a stream: an int is 32 bits, an int64 an ID, and a hit a whole attack on that much health.
type (
	values  []any
	hit     int
	aligned struct{} // zeros up to the next byte
)

func (v values) Wire(c *wire.Codec) {
	for _, value := range v {
		switch value := value.(type) {
		case bool:
			c.Bit("", &value)
		case byte:
			c.U8("", &value)
		case int:
			c.U32("", new(uint32(value)))
		case int64:
			c.I64("", &value)
		case float32:
			c.F32("", &value)
		case aligned:
			for c.Pos()%8 != 0 {
				c.Bit("", new(false))
			}
		case hit:
			values{aligned{}, byte(76), byte(0), false, false, true, 0, int(value), false, byte(1)}.Wire(c)
		}
	}
}

func (v values) bytes() []byte {
	data, _, err := wire.Encode(v)
	return fixtures.Must(data, err)
}

func outcome(r Reading) string {
	names := map[int64]string{caster: "caster", foe: "foe", other: "other", 0: "nobody"}
	var parts []string
	for _, a := range r.Attacks {
		parts = append(parts, fmt.Sprint(names[a.Target], " loses ", a.Health))
	}
	for _, p := range r.Pending {
		parts = append(parts, fmt.Sprint("awaits ", int64(p.Handle)+p.Projectile, " on ", names[p.Target]))
	}
	if r.Ambiguous {
		parts = append(parts, "ambiguous")
	}
	if !r.Exact() {
		parts = append(parts, r.Failure.Error())
	}
	return strings.Join(parts, "; ")
}

func TestTemplates(t *testing.T) {
	const attack = "BasicAttack"
	area := tree("AreaOfEffect,action=2", attack)
	both := values{2, int64(foe), int64(other), hit(1), hit(2)}
	movement := tree("MovementSwitch,ground_action=2,jump_action=0,falling_action=3,air_action=2", attack, "AttackDelay")
	charge := tree("SwitchMultiple,behavior 2=3,behavior 1=2,value 1=1,value 2=2", attack, "ChargeUp")
	for name, c := range map[string]struct {
		walker Walker
		start  Start
		stream values
		want   string
	}{
		"stock's order":         {area, Start{}, both, "foe loses 1; other loses 2"},
		"unknown order":         {area, Start{MaybeLive: true}, both, "foe loses 1; other loses 2; ambiguous"},
		"live order":            {area, Start{Live: true}, both, "other loses 1; foe loses 2"},
		"a live client's order": {area, Start{Live: true, FromClient: true}, both, "other loses 1; foe loses 2; ambiguous"},
		"children by number":    {tree("And,behavior 2=2,behavior 1=3", attack, "AttackDelay"), Start{}, values{9, hit(1)}, "foe loses 1; awaits 9 on foe"},
		"target lasts a subtree": {
			tree("And,behavior 1=2,behavior 2=3,behavior 3=4", "TargetCaster,action=4", "ClearTarget,action=4", attack), Start{},
			values{hit(1), hit(2), hit(3)}, "caster loses 1; nobody loses 2; foe loses 3",
		},
		"absent movement":  {movement, Start{}, values{6, hit(1)}, "foe loses 1"},
		"movement of 0":    {movement, Start{}, values{2}, ""},
		"movement 3, live": {movement, Start{}, values{3, 9}, "awaits 9 on foe"},
		"movement 3, air":  {movement, Start{}, values{3, hit(4)}, "foe loses 4"},
		"short charge":     {charge, Start{}, values{float32(1), hit(1)}, "foe loses 1"},
		"long charge":      {charge, Start{}, values{float32(5), 9}, "awaits 9 on foe"},
		"ineligible pick":  {tree("TacArc,use_picked_target=1,action=2", attack), Start{}, values{true, 1, int64(other), hit(1)}, "other loses 1"},
		"blocked arc":      {tree("TacArc,check_env=1,blocked action=2", "ChargeUp"), Start{}, values{true, true, 9}, "awaits 9 on foe"},
		"aimed spread": {
			tree("ProjectileAttack,use_mouseposit=1,spread_count=2"), Start{},
			values{int64(other), 0, 0, 0, int64(5), int64(6)}, "awaits 5 on other; awaits 6 on other",
		},
		"interrupted skills": {tree("And,behavior 1=2,behavior 2=3", "Interrupt,target=1", "ChargeUp"), Start{}, values{false, false, true, true, 4, false, 9}, "awaits 9 on foe"},
		"stock's verify":     {tree("Verify,action=2", "ChargeUp"), Start{}, values{true, 1, false, false, 9}, "awaits 9 on foe"},
		"air sync":           {tree(attack), Start{Sync: &Pending{Template: AirMovement}}, values{1, int64(other), hit(1)}, "other loses 1"},
		"stock's forced sync": {
			tree("ForceMovement,hit_action_enemy=2", attack), Start{Sync: &Pending{Behavior: 1, Template: ForceMovement}, MaybeByStock: true},
			values{hit(1)}, "foe loses 1",
		},
		"stock's empty switch": {movement, Start{MaybeByStock: true}, values{}, ""},
		"client's empty switch": {
			movement, Start{}, values{}, "stopped at behavior 1 (MovementSwitch), bit 0 of the stream: the stream ends before movement",
		},
		"real ID beside a placeholder": {tree("AreaOfEffect,action=2", "Stun"), Start{}, values{1, int64(0x1FEDC00000000001)}, ""},
		"two real IDs": {
			tree("AreaOfEffect,action=2", "Stun"), Start{}, values{1, int64(caster + 1)},
			"stopped at behavior 2 (Stun), bit 96 of the stream: the stream ends before blocked",
		},
		"two exact readings": {
			tree("Switch,isEnemyFaction=1,action_true=2,action_false=3", "ChargeUp", "TargetCaster,action=2"), Start{}, values{9}, "awaits 9 on foe; ambiguous",
		},
		"false count": {area, Start{}, values{1 << 30}, "stopped at behavior 1 (AreaOfEffect), bit 32 of the stream: 1073741824 targets are more than the stream can hold"},
		"bits left":   {tree(attack), Start{}, values{hit(1), true}, "foe loses 1; stopped at behavior 1 (BasicAttack), bit 92 of the stream: the behaviors end, and 4 bits are left"},
		"going on after a bad attack": {
			tree("And,behavior 1=2,behavior 2=4", "BasicAttack,on_success=3", "Knockback", attack), Start{}, values{hit(1), hit(2)},
			"foe loses 1; foe loses 2; stopped at behavior 3 (Knockback), bit 92 of the stream: blocked is past the stated size of its attack",
		},
	} {
		c.start.Caster, c.start.Target, c.start.Skill = caster, foe, 1
		for _, read := range []func([]byte, Start) Reading{c.walker.Read, c.walker.Describe} {
			if got := outcome(read(c.stream.bytes(), c.start)); got != c.want {
				t.Errorf("%s: %q, want %q", name, got, c.want)
			}
		}
	}
}

func TestBounds(t *testing.T) {
	var doubling []string
	for n := 2; n < 50; n++ {
		doubling = append(doubling, fmt.Sprintf("And,behavior 1=%d,behavior 2=%[1]d", n))
	}
	for want, walker := range map[string]Walker{"64 deep": tree("Duration,action=1"), "10000 steps": tree(doubling...)} {
		if got := outcome(walker.Read(nil, Start{Skill: 1})); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
	// Sixty questions have 2^60 answers, of which none fits.
	stream := values{60}
	for n := range int64(60) {
		stream = append(stream, foe+n)
	}
	walker := tree("AreaOfEffect,action=2", "Switch,isEnemyFaction=1")
	if r := walker.Read(append(stream, 1).bytes(), Start{Skill: 1, MaybeByStock: true}); r.Exact() {
		t.Error("a stream with 32 bits too many is exact")
	}
}

func TestTheDatabasesOneCycleEnds(t *testing.T) {
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
	walker := Walker{Rows: fixtures.Must(tables.Behaviors.Rows())}
	// Skill 1393's double jump has two handles, an empty area and an attack, whose success leads back to the start.
	var stream values
	for turn := range 100 {
		size := 60_000 - 400*turn
		stream = append(stream, 4, 1, 2, 0, aligned{}, byte(size), byte(size>>8), false, false, false, byte(1), false, false, false)
	}
	r := walker.Describe(append(stream.bytes(), make([]byte, 8000)...), Start{Caster: caster, Target: caster, Skill: 1393})
	turns := 0
	for _, step := range r.Steps {
		if step.Behavior == 32514 {
			turns++
		}
	}
	if turns != 13 || !strings.Contains(outcome(r), "64 deep") {
		t.Errorf("after %d turns: %v", turns, r.Failure)
	}
}

func TestMapIDsChangesOnlyThoseBits(t *testing.T) {
	stream := values{true, int64(foe), true, int64(foe)}.bytes()
	MapIDs(stream, []int{1}, func(int64) int64 { return caster })
	if want := (values{true, int64(caster), true, int64(foe)}).bytes(); !bytes.Equal(stream, want) {
		t.Errorf("%x, want %x", stream, want)
	}
}

var fuzzedParameters = []string{
	"action", "behavior 1", "behavior 2", "on_success", "on_fail_immune", "use_picked_target", "check_env", "miss action",
	"ground_action", "isEnemyFaction", "action_true", "action_false", "imagination", "spread_count", "hit_action", "target",
}

// FuzzWalk makes up the database too: four bytes are a behavior's template, two of its parameters, and their values.
func FuzzWalk(f *testing.F) {
	f.Add([]byte{7, 0x00, 2, 2, 1, 0x33, 1, 1}, values{1, int64(foe), hit(1)}.bytes(), uint8(0))
	f.Add([]byte{3, 0x12, 1, 2, 29, 0x9A, 1, 1}, []byte{0}, uint8(7))
	f.Fuzz(func(t *testing.T, database, stream []byte, flags uint8) {
		walker := tree()
		for id := int32(1); len(database) >= 4; id, database = id+1, database[4:] {
			walker.Rows.Behaviors[id] = gamedata.Behavior{Template: int32(database[0] % 66), Parameters: []gamedata.Parameter{
				{Name: fuzzedParameters[database[1]>>4], Value: float32(database[2])},
				{Name: fuzzedParameters[database[1]&15], Value: float32(database[3])},
			}}
		}
		start := Start{Caster: caster, Target: foe, Skill: 1, Live: flags&1 != 0, MaybeByStock: flags&2 != 0}
		if flags&4 != 0 {
			start.Sync = &Pending{Behavior: 1, Action: 1, Template: Template(flags >> 3 << 3)}
		}
		read, described := walker.Read(stream, start), walker.Describe(stream, start)
		if outcome(read) != outcome(described) || len(described.Steps) > MaxSteps {
			t.Fatalf("read %q, and described %q in %d steps", outcome(read), outcome(described), len(described.Steps))
		}
		described.Root.Walk(func(f *wire.Field) {
			if f.Start > f.End || f.End > 8*len(stream) {
				t.Fatalf("%s is at bits %d to %d of %d bytes", f.Name, f.Start, f.End, len(stream))
			}
		})
		same := slices.Clone(stream)
		MapIDs(same, read.IDs, func(id int64) int64 { return id })
		if !bytes.Equal(same, stream) {
			t.Fatal("keeping every ID changed the stream")
		}
	})
}
