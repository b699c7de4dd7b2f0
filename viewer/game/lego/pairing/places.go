package pairing

import (
	"cmp"
	"math"

	"brickshark/decode/sorting"
	"brickshark/decode/wire"
)

// construction is what a run's replica packets have said of an object.
type construction struct {
	lot, spawner  any
	first, latest *wire.Vec3 // its places, or nil if it has none
	inView        bool
}

// template is the objects of one LOT on one connection.
type template struct {
	connection int
	lot        any
}

func distance(a, b *wire.Vec3) float64 {
	if a == nil || b == nil {
		return 0
	}
	return math.Hypot(math.Hypot(float64(a[0]-b[0]), float64(a[1]-b[1])), float64(a[2]-b[2]))
}

func isPaired(s *subject) bool { return s.partner != nil }

// pairNearest pairs the objects of one LOT that are left, nearest first. Two that stand far apart are one only if the
// same spawner made them, or if there is no other.
func (m *Mapping) pairNearest(a, b []*subject) {
	const (
		near           = 20      // world units
		mostCandidates = 1 << 18 // past that, each looks only at those of about its turn
	)
	type candidate struct {
		a, b     *subject
		distance float64
	}
	var candidates []candidate
	reach := max(mostCandidates/max(len(a), 1), 8)
	for i, s := range a {
		for _, other := range b[min(max(i-reach, 0), len(b)):min(i+reach, len(b))] {
			apart := distance(s.built.first, other.built.first)
			if apart <= near || s.built.spawner == other.built.spawner || len(a)+len(b) == 2 {
				candidates = append(candidates, candidate{s, other, apart})
			}
		}
	}
	sorting.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(x.distance, y.distance) })
	for _, c := range candidates {
		if !isPaired(c.a) && !isPaired(c.b) {
			m.pair(c.a, c.b)
		}
	}
}

// Aim is the replayed ID to put in a request that had a recorded one. Where spawns are random, an object may have no
// partner in view. Then it is the object of its LOT in view that stands nearest to where the recorded one does.
func (m *Mapping) Aim(connection int, id int64) (target int64, found bool) {
	m.Settle()
	s := m.subjects[recorded].get(connection, id)
	if s == nil {
		return id, false
	}
	if s.built != nil && !s.isPlayer() && (s.partner == nil || s.built.inView && s.partner.built != nil && !s.partner.built.inView) {
		if standIn := m.nearestInView(connection, s); standIn != nil {
			if !isPaired(s) && !isPaired(standIn) {
				m.pair(s, standIn)
			}
			return standIn.id, true
		}
	}
	switch {
	case isPaired(s) || s.isPlayer():
	case s.built != nil:
		m.settleTier(samePlace)
	case !isLevels(id):
		m.settleTier(sameFieldOtherLOT)
	}
	return m.Partner(recorded, connection, id)
}

// nearestInView prefers an object that stands for no other, unless that is far away.
func (m *Mapping) nearestInView(connection int, s *subject) (nearest *subject) {
	const takenPenalty = 20 // world units
	least := math.Inf(1)
	for _, other := range m.replayedObjects[template{connection, s.built.lot}] {
		cost := distance(s.built.latest, other.built.latest)
		if isPaired(other) {
			cost += takenPenalty
		}
		if other.built.inView && cost < least {
			nearest, least = other, cost
		}
	}
	return nearest
}
