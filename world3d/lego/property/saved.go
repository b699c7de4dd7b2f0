package property

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/serverdb"
)

// Change is how a saved model differs from a captured one.
type Change uint8

// The changes, from the capture to the database.
const (
	Unchanged Change = iota
	OnlySaved
	OnlyCaptured
	Elsewhere
)

// Pair is a model in the database, in the capture, or in both.
type Pair struct {
	Change   Change
	Saved    *serverdb.Model
	Captured *Model
	Pose     Pose // the captured one's, if it has spans
}

// Comparison is a saved property beside the captured one.
type Comparison struct {
	Saved *serverdb.Property
	At    int64  // the moment of the capture
	Pairs []Pair // those of Saved.Models first, in their order
	// Doubts say why the differences need not be changes that were made after that moment.
	Doubts []string
	// Placeless counts the captured models whose place is unknown. They are taken to be where they are saved.
	Placeless int
}

// Words says what a change is. They speak of what happened only if nothing puts that in doubt.
func (c *Comparison) Words(change Change) string {
	if len(c.Doubts) > 0 {
		return [...]string{"unchanged", "only in the database", "only in the capture", "saved elsewhere"}[change]
	}
	return [...]string{"unchanged", "added since", "removed since", "moved since"}[change]
}

// owner is 0 if the capture does not say.
func (w *World) owner() int64 {
	for _, info := range slices.Backward(w.Infos) {
		if info.OwnerID != 0 {
			return info.OwnerID
		}
	}
	return 0
}

// sameCharacter leaves out the flags in the upper half, which the server's releases have set differently.
func sameCharacter(a, b int64) bool { return uint32(a) == uint32(b) }

// SavedIn finds the world's property by its zone and clone, as the server does. Stock never sends a property's ID, and
// some captures lack the clone; for those the owner decides.
func (w *World) SavedIn(saved *serverdb.Saved) *serverdb.Property {
	owner := w.owner()
	for _, property := range saved.Properties {
		switch {
		case property.Zone != w.ID.Zone:
		case w.ID.Clone != 0 && property.Clone == w.ID.Clone, w.ID.Clone == 0 && owner != 0 && sameCharacter(property.Owner, owner):
			return property
		}
	}
	return nil
}

// Compare takes the capture at a time, or at the server's first list of models if that is later.
func (w *World) Compare(saved *serverdb.Property, time int64) *Comparison {
	c := &Comparison{Saved: saved, At: max(time, w.Since), Pairs: make([]Pair, len(saved.Models))}
	if len(w.Counts) > 0 {
		c.At = max(c.At, w.Counts[0].Time)
	}
	var captured []Pair
	for _, model := range w.Models {
		if model.Made.Time <= c.At && c.At < model.Until {
			captured = append(captured, Pair{Change: OnlyCaptured, Captured: model, Pose: model.poseAt(c.At)})
			if len(model.Spans) == 0 {
				c.Placeless++
			}
		}
	}
	c.Doubts = w.doubts(c, len(captured))
	for i := range saved.Models {
		c.Pairs[i] = Pair{Change: OnlySaved, Saved: &saved.Models[i]}
	}
	// A model that is picked up and put back can get a new ID, and a brick model is not always sent with its own.
	captured = match(c.Pairs, captured, func(m *serverdb.Model) any { return m.ID }, func(p *Pair) any { return p.Captured.SavedID })
	captured = match(c.Pairs, captured, func(m *serverdb.Model) any { return m.Blueprint }, func(p *Pair) any { return p.Captured.Blueprint })
	captured = match(c.Pairs, captured, savedStanding, capturedStanding)
	c.Pairs = append(c.Pairs, captured...)
	return c
}

// standing is a kind of model at a place.
type standing struct {
	lot       int32
	blueprint int64
	position  [3]float32
}

func savedStanding(m *serverdb.Model) any { return standing{m.LOT, m.Blueprint, m.Position} }

func capturedStanding(p *Pair) any {
	if len(p.Captured.Spans) == 0 {
		return unknownID
	}
	return standing{p.Captured.LOT, p.Captured.Blueprint, p.Captured.Spans[0].Position}
}

const unknownID = int64(0)

// match gives each saved model that has no captured one the first of its LOT with the same key. It returns the rest.
func match(pairs, captured []Pair, savedKey func(*serverdb.Model) any, capturedKey func(*Pair) any) (rest []Pair) {
	free := map[any][]*Pair{}
	for i := range pairs {
		if pair := &pairs[i]; pair.Captured == nil {
			key := savedKey(pair.Saved)
			free[key] = append(free[key], pair)
		}
	}
	delete(free, unknownID)
	for _, one := range captured {
		key := capturedKey(&one)
		if len(free[key]) == 0 || free[key][0].Saved.LOT != one.Captured.LOT {
			rest = append(rest, one)
			continue
		}
		pair := free[key][0]
		free[key] = free[key][1:]
		pair.Change, pair.Captured, pair.Pose = Elsewhere, one.Captured, one.Pose
		if pair.isInPlace() {
			pair.Change = Unchanged
		}
	}
	return rest
}

// isInPlace allows for behaviors, which move a model while the database keeps the place where it was put.
func (p *Pair) isInPlace() bool {
	saved := Pose{p.Saved.Position, p.Saved.Rotation}
	if len(p.Captured.Spans) == 0 || p.Pose.isNear(saved) {
		return true
	}
	return p.Captured.Behaviors.Value > 0 && slices.ContainsFunc(p.Captured.Spans, func(span Span) bool { return span.isNear(saved) })
}

func (p Pose) isNear(other Pose) bool {
	const slack = 0.01
	a, b := mgl32.Vec4(p.Rotation), mgl32.Vec4(other.Rotation)
	// A rotation and its negative are the same.
	return mgl32.Vec3(p.Position).Sub(mgl32.Vec3(other.Position)).Len() < slack && min(a.Sub(b).Len(), a.Add(b).Len()) < slack
}

func (m *Model) poseAt(time int64) (pose Pose) {
	for i, span := range m.Spans {
		if i > 0 && span.Time > time {
			break
		}
		pose = span.Pose
	}
	return pose
}

func (w *World) doubts(c *Comparison, captured int) []string {
	doubts := []string{}
	if owner := w.owner(); owner != 0 && !sameCharacter(owner, c.Saved.Owner) {
		doubts = append(doubts, "The saved property has another owner, so the capture may be anonymised, or of another server.")
	}
	if c.Saved.LastSaved < c.At/1e6 {
		doubts = append(doubts, "It was last saved before this moment of the capture, so a difference may be a change that was not saved yet.")
	}
	if listed := w.CountAt(c.At); listed == nil {
		doubts = append(doubts, "The capture has no list of the property's models, so it may lack some.")
	} else if listed.Models > captured {
		doubts = append(doubts, fmt.Sprintf("At this moment the capture lacks %s that the server lists.", models(listed.Models-captured)))
	}
	if c.Placeless > 0 {
		doubts = append(doubts, fmt.Sprintf("Places cannot be compared for %s.", models(c.Placeless)))
	}
	return doubts
}

// WhyNotSaved is a sentence for when SavedIn finds nothing.
func (w *World) WhyNotSaved() string {
	switch {
	case w.ID.Clone != 0:
		return fmt.Sprintf("The server's database has no property in zone %d, clone %d.", w.ID.Zone, w.ID.Clone)
	case w.owner() != 0:
		return fmt.Sprintf("The server's database has no property of this owner in zone %d.", w.ID.Zone)
	}
	return "The capture gives neither this property's clone nor its owner, so it cannot be found in the server's database."
}
