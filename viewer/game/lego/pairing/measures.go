package pairing

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/sorting"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/diff/baseline"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Requests tells packets apart by their kind and size, since a replay rewrites their IDs, and a player's steps by
// where they lead.
func Requests(x *index.Index) (baseline.Requests, error) {
	type likeness struct {
		id    packet.ID
		size  int
		place string
	}
	const placeFrom, placeTo = 8, 20
	requests := baseline.Requests{All: map[uint64]int{}, Own: map[uint64]int{}}
	isReplay := x.Metadata()["origin"] == OriginReplay
	err := x.Scan(nil, func(_ int, record *bundle.Record) error {
		id := packet.Identify(record.Data)
		_, isMessage := id.Message()
		if !conversation.IsRequest(record) || record.Source != bundle.SourceAuth && record.Source != bundle.SourceWorld {
			return nil
		}
		l := likeness{id: id}
		if isMessage {
			l.size = len(record.Data)
		} else if id == packet.IDPositionUpdate && len(record.Data) >= placeTo {
			l.place = string(record.Data[placeFrom:placeTo])
		}
		digest := maphash.Comparable(seed, l)
		requests.All[digest]++
		if !isReplay || record.Mask != 0 {
			requests.Own[digest]++
		}
		return nil
	})
	return requests, err
}

// Fights is what a server says of a hit, and what it keeps of one.
var Fights = baseline.Fights{
	Attack: "GAME_MSG ECHO_START_SKILL",
	Attacker: []diff.Topic{
		{Name: "GAME_MSG ECHO_START_SKILL", Field: "*"},
		{Name: "GAME_MSG ECHO_SYNC_SKILL", Field: "*"},
		{Name: "GAME_MSG DO_CLIENT_PROJECTILE_IMPACT", Field: "*"},
		{Name: "GAME_MSG PLAY_FX_EFFECT"},
		{Name: "GAME_MSG STOP_FX_EFFECT"},
	},
	Victim: []diff.Topic{
		{Name: "GAME_MSG PLAY_FX_EFFECT"},
		{Name: "DESTROYABLE", Field: "*"},
		{Name: "CHARACTER"},
		{Name: "CHARACTER", Field: "statistics.damage taken"},
		{Name: "CREATE_CHARACTER", Field: "xmlData.char.stt"},
		{Name: "CREATE_CHARACTER", Field: "xmlData.dest.hc"},
		{Name: "CREATE_CHARACTER", Field: "xmlData.dest.ac"},
	},
}

type placedObject struct {
	world world3d.WorldID
	id    int64
}

// measuring goes through one run.
type measuring struct {
	lots       map[placedObject]int32
	steps      map[int32][]step         // by LOT
	stamina    map[placedObject]stamina // of players
	weakestHit baseline.Measure
	measures   []baseline.Measure
}

// stamina is health and armor together.
type stamina struct{ left, full float64 }

// step is an update of an object that the server moves.
type step struct {
	speed     float64
	record    int
	isFighter bool
}

// Measure visits each answer of a run. It measures what a comparison leaves out as random: how fast the server moves
// its objects, where loot lands, and how hard players are hit.
func Measure(x *index.Index, visit func(*baseline.Answer)) ([]baseline.Measure, error) {
	m := measuring{lots: map[placedObject]int32{}, steps: map[int32][]step{}, stamina: map[placedObject]stamina{}}
	eachAnswer := func(use func(i int, record *bundle.Record, object placedObject)) error {
		return x.Scan(nil, func(i int, record *bundle.Record) error {
			if conversation.IsAnswer(record) {
				id, _ := x.About(i)
				use(i, record, placedObject{game.WorldOf(record), id})
			}
			return nil
		})
	}
	// An object may be addressed before it is constructed.
	err := eachAnswer(func(i int, record *bundle.Record, object placedObject) {
		if record.Data[0] == byte(replica.Construction) {
			layout, _ := x.Decode(i, record)
			if p, _ := layout.(*replica.Packet); p != nil && object.id != 0 {
				m.lots[object] = p.Header.LOT
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = eachAnswer(func(i int, record *bundle.Record, object placedObject) {
		answer := baseline.Answer{Record: i, Bytes: len(record.Data), Packet: packet.Identify(record.Data).Name(), LOT: m.lots[object]}
		for _, v := range Values(record.Data, x.Describe(i, record).Root) {
			component := ""
			if replica.Is(record.Data) {
				component = componentOf(v.Path)
			}
			if !volatile(v.Kind) && !v.Kind.IsID() && v.Kind != wire.SkillStream {
				answer.Digest += maphash.Comparable(seed, [2]string{v.Path, diff.JSON(v.Data)})
			}
			if v.Kind == wire.Plain || v.Kind == wire.GameText {
				answer.Values = append(answer.Values, baseline.Value{Topic: diff.TopicOf(answer.Packet, component, v.Path), Data: v.Data})
			}
		}
		layout, _ := x.Decode(i, record)
		m.add(&answer, object, layout)
		visit(&answer)
	})
	m.addSpeeds()
	if m.weakestHit.Count > 0 {
		m.measures = append(m.measures, m.weakestHit)
	}
	return m.measures, err
}

func (m *measuring) add(answer *baseline.Answer, object placedObject, layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.Packet:
		if drop, is := p.Body.(*gamemsg.DropClientLoot); is && drop.UsePosition {
			m.addDrop(answer, drop)
		}
	case *replica.Packet:
		if answer.LOT == replica.PlayerLOT && !p.Opaque && p.Op != replica.Destruction && p.Destroyable.HasStats {
			m.addStats(answer, object, p)
		}
		answer.IsFighter = !p.Opaque && p.Layout.Has(replica.CombatAI)
		if p.Op != replica.Update || p.Opaque || answer.LOT == replica.PlayerLOT || !p.Layout.Has(replica.ControllablePhysics) {
			return
		}
		frame := &p.Controllable.Frame
		if speed := groundDistance(frame.Velocity.Value, wire.Vec3{}); frame.Sent && speed != 0 {
			m.steps[answer.LOT] = append(m.steps[answer.LOT], step{speed, answer.Record, answer.IsFighter})
			answer.Course = maphash.Comparable(seed, frame.Position)
		}
	}
}

// addStats looks for the weakest hit, since several may land in one frame. The one that kills may be cut short.
func (m *measuring) addStats(answer *baseline.Answer, player placedObject, p *replica.Packet) {
	const margin = 0.2 // of the damage
	stats := &p.Destroyable
	before, now := m.stamina[player], stamina{float64(stats.Health) + float64(stats.Armor), float64(stats.MaxHealth + stats.MaxArmor)}
	m.stamina[player] = now
	damage, weakest := before.left-now.left, &m.weakestHit
	if p.Op != replica.Update || damage <= 0 || stats.Health <= 0 || before.full != now.full {
		return
	}
	if weakest.Count == 0 || damage < weakest.Value {
		*weakest = baseline.Measure{
			Topic: diff.Topic{Name: "DESTROYABLE", Field: "health"}, LOT: answer.LOT, Record: answer.Record, Count: weakest.Count,
			Label: "the weakest hit takes", Value: damage, Least: (1 - margin) * damage, Most: (1 + margin) * damage,
		}
	}
	weakest.Count++
}

func groundDistance(a, b wire.Vec3) float64 {
	return math.Hypot(float64(a[0]-b[0]), float64(a[2]-b[2]))
}

func (m *measuring) addDrop(answer *baseline.Answer, drop *gamemsg.DropClientLoot) {
	const margin = 0.5 // world units
	add := func(label string, value float64) {
		m.measures = append(m.measures, baseline.Measure{
			Topic: diff.Topic{Name: answer.Packet, Field: "finalPosition"}, LOT: answer.LOT, Record: answer.Record, Count: 1,
			Label: label, Value: value, Least: value - margin, Most: value + margin,
		})
	}
	from, to := drop.SpawnPosition.Value, drop.FinalPosition.Value
	add("loot lands at a distance of", groundDistance(from, to))
	add("loot lands at a height of", float64(to[1]-from[1]))
}

// addSpeeds allows for gaits. An object walks at one speed and hurries at another, and chance decides how much of each.
// So it is too fast only if its usual speed passes other runs' top, and too slow only if its top is below their usual.
func (m *measuring) addSpeeds() {
	const (
		fewestSteps = 20
		margin      = 0.2 // of the speed
	)
	for _, lot := range slices.Sorted(maps.Keys(m.steps)) {
		steps := m.steps[lot]
		if len(steps) < fewestSteps {
			continue
		}
		add := func(label string, s step, count int, least, most float64) {
			m.measures = append(m.measures, baseline.Measure{
				Topic: diff.Topic{Name: "CONTROLLABLE_PHYSICS", Field: "velocity"}, LOT: lot, Record: s.record, Count: count,
				Label: label, Value: s.speed, Least: (1 - margin) * least, Most: (1 + margin) * most,
			})
		}
		sorting.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.speed, b.speed) })
		usual, top := steps[len(steps)*3/4], steps[len(steps)-1]
		if !top.isFighter {
			usual = steps[len(steps)/4] // a pet may hurry through most of one run, and never in the next
		}
		add("speed", usual, len(steps), 0, top.speed)
		add("top speed", top, len(steps), usual.speed, math.Inf(1))
		if top.isFighter && top.speed > 2*usual.speed {
			add("chasing speed", top, 1, 0, top.speed)
		}
	}
}
