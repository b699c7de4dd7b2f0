package pairing

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// Mapping learns which ID of one run stands for which of the other. Two IDs pair when they turn up in the same way:
// as constructions of the same thing at the same place, or in the same field of the same packet. Where several do,
// the n-th pairs with the n-th, but objects go by their places. The zero value is ready.
type Mapping struct {
	subjects   [2]byID[*subject]
	tiers      [tiers]tier
	characters []*subject          // the recorded ones that were played
	names      map[*subject]string // of the played characters

	replayedObjects map[template][]*subject
	lister          lister
}

type subject struct {
	id      int64
	partner *subject
	built   *construction // nil unless it was constructed
	side    diff.Side
}

func (s *subject) isPlayer() bool { return s.built != nil && s.built.lot == int64(replica.PlayerLOT) }

// The ways in which two IDs can turn up alike, surest first.
const (
	ownCharacter = iota
	sameLevelID
	sameConstruction
	sameLOTAndPlace
	sameSpawner
	sameSavedEntry
	sameField
	sameLOT // from here on, only once nothing surer is to be expected
	samePlace
	sameFieldOtherLevelID
	sameFieldOtherLOT
	tiers
)

func (m *Mapping) subject(side diff.Side, connection int, id int64) *subject {
	s := m.subjects[side].get(connection, id)
	if s == nil {
		s = &subject{id: id, side: side}
		m.subjects[side].set(connection, id, s)
		if isLevels(id) {
			m.offer(s, sameLevelID, connection, id)
		}
	}
	return s
}

// tellsOfIDs reports whether Observe has a use for a field.
func tellsOfIDs(name string, leaf *wire.Field) bool {
	return mayHoldIDs(leaf.Kind) && name != modelText || leaf.Kind == wire.LOT || name == "name" || name == "position" || name == "spawnerNode"
}

// Observe takes an answer. The same number stands for a connection on both sides.
func (m *Mapping) Observe(side diff.Side, connection int, data []byte, root *wire.Field) {
	m.observeClues(side, connection, data, m.cluesIn(data, root))
}

// cluesIn lists the values that tell of IDs. They are valid until the next call.
func (m *Mapping) cluesIn(data []byte, root *wire.Field) []value {
	m.lister.wants = tellsOfIDs
	return m.lister.list(data, root)
}

func (m *Mapping) observeClues(side diff.Side, connection int, data []byte, values []value) {
	id := packet.Identify(data)
	var own *value
	if at := slices.IndexFunc(values, func(v value) bool { return v.Path == "objectID" }); at >= 0 && values[at].ID() != 0 {
		own = &values[at]
	}
	switch {
	case own == nil:
	case id == packet.IDCreateCharacter:
		s := m.subject(side, connection, own.ID())
		if side == recorded && m.names[s] == "" {
			m.characters = append(m.characters, s)
		}
		if m.names == nil {
			m.names = map[*subject]string{}
		}
		m.names[s], _ = find(values, "name").(string)
		m.offer(s, ownCharacter, connection)
	case data[0] == byte(replica.Construction):
		m.construct(side, connection, m.subject(side, connection, own.ID()), values)
	case replica.Is(data):
		if built := m.subject(side, connection, own.ID()).built; built != nil {
			built.latest, built.inView = cmp.Or(placeIn(values), built.latest), data[0] != byte(replica.Destruction)
		}
	}
	var lots []any
	for i := range values {
		if values[i].Kind == wire.LOT && !strings.Contains(values[i].group, "#") {
			lots = append(lots, values[i].Data)
		}
	}
	for i := range values {
		v := &values[i]
		if v.ID() == 0 {
			continue
		}
		switch s := m.subject(side, connection, v.ID()); {
		case s.built != nil:
		case v.Path == "spawner" && s.id&(wire.StoredBit|spawnedBit) == 0:
			m.offer(s, sameLevelID, connection, s.id)
			m.offer(s, sameFieldOtherLevelID, connection, id, v.group, lots, placeIn(values))
		case isLevels(s.id):
			m.offer(s, sameFieldOtherLevelID, connection, id, v.group, lots)
		case v.tag != nil:
			m.offer(s, sameSavedEntry, connection, v.group, v.tag.Attribute("l"), v.tag.Parent.Attribute("t"), v.tag.Attribute("s"), v.tag.Attribute("n"))
			m.offer(s, sameField, connection, id, v.group, v.tag.Attribute("l"))
			m.offer(s, sameFieldOtherLOT, connection, id, v.group)
		default:
			m.offer(s, sameField, connection, id, v.group, lots)
			m.offer(s, sameFieldOtherLOT, connection, id, v.group)
		}
	}
}

// spawnedBit marks the IDs that a world counts up as it runs.
const spawnedBit = 1 << 58

// isLevels reports whether an ID comes from a level file, and so is the same in every run.
func isLevels(id int64) bool { return id&(wire.StoredBit|spawnedBit) == 0 && id>>32 != 0 }

func placeIn(values []value) *wire.Vec3 {
	for i := range values {
		if place, isVector := values[i].Data.(wire.Vec3); isVector && isPosition(values[i].Path) {
			return new(place)
		}
	}
	return nil
}

const spawnerLOT = 176

func (m *Mapping) construct(side diff.Side, connection int, s *subject, values []value) {
	lot, spawner, node, place := find(values, "lot"), find(values, "spawner"), find(values, "spawnerNode"), placeIn(values)
	if s.built == nil {
		s.built = &construction{lot: lot, spawner: spawner, first: place}
		if side == replayed {
			if m.replayedObjects == nil {
				m.replayedObjects = map[template][]*subject{}
			}
			m.replayedObjects[template{connection, lot}] = append(m.replayedObjects[template{connection, lot}], s)
		}
	}
	s.built.latest, s.built.inView = place, true
	if place != nil || !isLevels(s.id) {
		m.offer(s, sameConstruction, connection, lot, spawner, node, place, find(values, "name"))
	}
	m.offer(s, sameLOT, connection, lot)
	if spawner != nil {
		m.offer(s, sameSpawner, connection, lot, spawner, node)
	}
	if place != nil {
		m.offer(s, sameLOTAndPlace, connection, lot, place, find(values, "name"))
	}
	if place != nil && lot != int64(spawnerLOT) { // a spawner stands where its object does
		m.offer(s, samePlace, connection, place)
	}
}

// Settle pairs what can be paired by now. Pairs are final, so it makes no guesses while more answers may come.
func (m *Mapping) Settle() {
	for way := range sameLOT {
		m.settleTier(way)
	}
}

// finish settles all, and forgets what only further answers could need.
func (m *Mapping) finish() {
	m.replayedObjects = nil
	for way := range tiers {
		m.settleTier(way)
		m.tiers[way] = tier{}
	}
	for _, subjects := range m.subjects {
		for s := range subjects.all {
			s.built = nil
		}
	}
}

func (m *Mapping) settleTier(way int) {
	// What is constructed pairs by its construction, however else it was mentioned first.
	byField := way == sameSavedEntry || way == sameField || way == sameFieldOtherLevelID || way == sameFieldOtherLOT
	spent := func(s *subject) bool { return s.partner != nil || s.built != nil && byField }
	for _, q := range m.tiers[way].takeOpen() {
		a, b := distinct(q.waiting[recorded], spent), distinct(q.waiting[replayed], spent)
		if way == sameLOT {
			m.pairNearest(a, b)
		} else {
			for i := range min(len(a), len(b)) {
				m.pair(a[i], b[i])
			}
		}
		q.waiting, q.isOpen = [2][]*subject{slices.DeleteFunc(a, isPaired), slices.DeleteFunc(b, isPaired)}, false
	}
}

func (m *Mapping) pair(a, b *subject) {
	a.partner, b.partner = b, a
}

// Fix pairs two stored IDs that are known to stand for each other.
func (m *Mapping) Fix(recordedID, replayedID int64) {
	m.pair(m.subject(recorded, -1, recordedID), m.subject(replayed, -1, replayedID))
}

// Partner is what an ID stands for in the other run, or else the ID itself.
func (m *Mapping) Partner(side diff.Side, connection int, id int64) (partner int64, paired bool) {
	if s := m.subjects[side].get(connection, id); s != nil && s.partner != nil {
		return s.partner.id, true
	}
	return id, false
}

// Mentioned reports whether an answer has had the ID.
func (m *Mapping) Mentioned(side diff.Side, connection int, id int64) bool {
	return m.subjects[side].get(connection, id) != nil
}

func (m *Mapping) isConstructed(side diff.Side, connection int, id int64) bool {
	s := m.subjects[side].get(connection, id)
	return s != nil && s.built != nil
}

// renamedIDs has the top bits of the recorded IDs that are others in the replay. It spares a search of bits for IDs
// nearly all of its look-ups.
type renamedIDs [1 << 16]bool

func (r *renamedIDs) mayHave(id int64) bool { return r[uint64(id)>>48] }

// renamed is nil if there are none.
func (m *Mapping) renamed() (r *renamedIDs) {
	for s := range m.subjects[recorded].all {
		if s.partner != nil && s.partner.id != s.id {
			if r == nil {
				r = new(renamedIDs)
			}
			r[uint64(s.id)>>48] = true
		}
	}
	return r
}

// Names maps the recorded characters' names, in lower case, to those that they have in the replay.
func (m *Mapping) Names() map[string]string {
	names := map[string]string{}
	for _, s := range m.characters {
		if replayedName := m.names[s.partner]; replayedName != "" {
			names[strings.ToLower(m.names[s])] = replayedName
		}
	}
	return names
}
