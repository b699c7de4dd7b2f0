package minecraft

import (
	"fmt"

	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	bodies "brickshark/world3d/body"
	"brickshark/world3d/minecraft/figures"
)

var (
	_ stage.Embodier  = Game{}
	_ stage.Describer = Game{}
)

func (Game) NewBodies() *bodies.Kit { return figures.NewKit() }

func (Game) ItemName(item world3d.Item) string { return itemName(int(item.ID), int(item.Variant)) }

// DescribeVitals gives the points, and the hearts that the game shows for them.
func (Game) DescribeVitals(vitals world3d.Vitals) string {
	text, hearts := fmt.Sprint(vitals.Health), "hearts"
	if vitals.MaxHealth > 0 {
		text += fmt.Sprint(" of ", vitals.MaxHealth)
	}
	if vitals.Health == 1 || vitals.Health == 2 {
		hearts = "heart"
	}
	return fmt.Sprintf("%s (%.10g %s)", text, float64(vitals.Health)/2, hearts)
}

func (Game) DescribeDeed(x *index.Index, deed world3d.Deed) string {
	switch {
	case deed.Kind == world3d.Revived:
		return "respawned"
	case deed.Kind == world3d.Died && deed.Other != nil:
		return "killed by " + x.ActorName(deed.Other)
	}
	return deed.Kind.String()
}
