package stage

import (
	"fmt"
	"math"
	"slices"

	"brickshark/viewer/page/display"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

const (
	maxLabels = 40
	// Beyond this many camera distances, only players are labelled.
	labelRange = 1.8
	// Nor is anything else beyond this many units, where its figure is smaller than its name.
	farthestLabel = 300
	// Things with long names and no part in a fight must be nearer.
	thingRange = 1.15
	// A health bar shows for this long after a change.
	healthTime = 4_000_000
)

// Label names an actor in the picture; X and Y go from 0 to 1. The more important come first.
type Label struct {
	Entry
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Player bool    `json:"player"`
	Speech string  `json:"speech,omitempty"`
	Health string  `json:"health,omitempty"` // such as "♥ 2/4", while it is news
	// Differs is set for a model that is not saved as it was captured.
	Differs bool `json:"differs,omitempty"`
	// Caption takes the place of a name. Its Number is -1 if it is about no actor.
	Caption *Caption `json:"caption,omitempty"`
	// Figure is given for the followed player, so that no label is put over it.
	Figure *Circle `json:"figure,omitempty"`
}

// Circle is a part of the picture. Its radius is a share of the picture's height.
type Circle struct {
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Radius float32 `json:"radius"`
}

func (s *Stage) circleAround(actor *world3d.Actor, view *render.View) *Circle {
	foot, height, _, _ := view.Extent(actor, view.Time)
	foot[1] += height / 2
	x, y, unit, _ := s.canvas.renderer.Project(foot)
	return &Circle{x, y, unit * height / 2}
}

// isBehindBlocks keeps the mobs of caves from being named all over the ground above them.
func isBehindBlocks(actor *world3d.Actor, view *render.View) bool {
	if view.Blocks.History == nil {
		return false
	}
	head, height, _, _ := view.Extent(actor, view.Time)
	head[1] += height
	return view.Blocks.IsHidden(head, view.Camera.Eye(), 1)
}

func recentHealth(actor *world3d.Actor, now int64) string {
	vitals, known := actor.VitalsAt(now)
	if !known || vitals.Changed == 0 || now-vitals.Changed > healthTime {
		return ""
	}
	if vitals.MaxHealth == 0 && actor.FormAt(now).Body != 0 { // the most is not known
		return fmt.Sprint("♥ ", vitals.Health)
	}
	return fmt.Sprintf("♥ %d/%d", vitals.Health, vitals.MaxHealth)
}

func (s *Stage) labels(shown []render.Shown, view *render.View, followed *world3d.Player) []Label {
	// Rank, depth and place in one number, since sorting plain numbers is several times faster.
	candidates := make([]uint64, 0, len(shown))
	for i := range shown {
		seen, actor := &shown[i], shown[i].Actor
		rank := int(actor.Kind)
		switch _, speaking := actor.SpeechAt(view.Time); {
		case seen.Depth <= 0 || seen.X < 0 || seen.X > 1 || seen.Y < 0 || seen.Y > 1:
			continue
		case actor == view.Selected || actor.Player != nil && actor.Player == followed:
			rank = -2
		case speaking:
			rank = -1
		case actor.Player != nil:
		case s.saved.marks[actor] != "":
			rank = int(world3d.KindNPC)
		case seen.Depth > labelRange*view.Camera.Distance || seen.Depth > farthestLabel*s.scale:
			continue
		case (actor.Kind == world3d.KindQuickBuild || actor.Kind == world3d.KindCollectible) && seen.Depth > thingRange*view.Camera.Distance:
			continue
		case actor.Kind > world3d.KindModel || actor.Blueprint != 0:
			if recentHealth(actor, view.Time) == "" {
				continue
			}
		}
		if rank > int(world3d.KindPlayer) && isBehindBlocks(actor, view) {
			continue
		}
		candidates = append(candidates, uint64(rank+2)<<56|uint64(math.Float32bits(seen.Depth))<<24|uint64(i))
	}
	slices.Sort(candidates)
	labels := make([]Label, min(len(candidates), maxLabels))
	for i := range labels {
		seen := &shown[candidates[i]&(1<<24-1)]
		speech, _ := seen.Actor.SpeechAt(view.Time)
		labels[i] = Label{
			Entry: s.entry(seen.Actor), X: seen.X, Y: seen.Y, Player: seen.Actor.Player != nil,
			Speech: display.Shorten(speech, 120), Health: recentHealth(seen.Actor, view.Time),
		}
		s.markSaved(&labels[i].Entry, seen.Actor)
		labels[i].Differs = s.saved.marks[seen.Actor] != ""
		if seen.Actor == view.Followed {
			labels[i].Figure = s.circleAround(seen.Actor, view)
		}
	}
	// Captions give way only to what is followed, selected or speaking.
	leading := 0
	for leading < len(labels) && candidates[leading]>>56 < 2 {
		leading++
	}
	return slices.Insert(labels, leading, s.captions(view)...)
}
