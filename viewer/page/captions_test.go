package page_test

import (
	"reflect"
	"slices"
	"testing"

	"brickshark/viewer/page/stage"
)

func captions(frame stage.Frame) (texts []string) {
	for _, label := range frame.Labels {
		if label.Caption != nil {
			texts = append(texts, label.Caption.Kind+" "+label.Caption.Text)
		}
	}
	return texts
}

func TestAHitShowsItsDamageOnceAndSeekingChangesNothing(t *testing.T) {
	tab := twoPlayers()
	const hit = 114.256 // Grumble Bot's, which both players are told of
	first := tab.frame(hit+0.1, 0)
	if got := captions(first); !slices.Equal(got, []string{"wound −1"}) {
		t.Errorf("got %q", got)
	}
	if before := captions(tab.frame(hit-0.01, 0)); len(before) != 0 {
		t.Errorf("before the hit: %q", before)
	}
	tab.frame(hit+30, 0)
	if again := tab.frame(hit+0.1, 0); !reflect.DeepEqual(again.Labels, first.Labels) {
		t.Errorf("got %+v, and then %+v", first.Labels, again.Labels)
	}
	if name := label(first, "OrrinVale"); name.Figure == nil || name.Figure.Y-name.Figure.Radius < name.Y {
		t.Errorf("the followed player's figure is kept clear, under its name: %+v", first.Labels)
	}
}

func TestLootIsNamedWhileItLiesAndWhenItIsPickedUp(t *testing.T) {
	tab := twoPlayers()
	for _, c := range []struct {
		seconds float64
		want    []string
	}{
		{121, []string{"death was smashed", "damage −2", "note 3 coins", "note Tin Cog"}},
		{122, []string{"note + 3 coins", "note + Tin Cog"}},
		{124, nil},
	} {
		if got := captions(tab.frame(c.seconds, 0)); !slices.Equal(got, c.want) {
			t.Errorf("at %v s: %q", c.seconds, got)
		}
	}
}
