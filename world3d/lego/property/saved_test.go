package property_test

import (
	"strings"
	"testing"

	"brickshark/decode/lego/serverdb"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

func TestWithoutACloneTheOwnerFindsTheSavedProperty(t *testing.T) {
	saved := &serverdb.Saved{Properties: []*serverdb.Property{
		{Zone: 1250, Clone: 7, Owner: 1<<60 + 2}, {Zone: 1150, Clone: 0, Owner: 1<<60 + 3}, {Zone: 1150, Clone: 7, Owner: 1<<60 + 2},
	}}
	w := property.World{ID: world3d.WorldID{Zone: 1150}}
	if w.SavedIn(saved) != nil || !strings.Contains(w.WhyNotSaved(), "neither") {
		t.Errorf("with no owner either: %v, %s", w.SavedIn(saved), w.WhyNotSaved())
	}
	w.Infos = []property.Info{{Data: property.Data{OwnerID: 1<<60 + 1<<32 + 2}}}
	if got := w.SavedIn(saved); got != saved.Properties[2] {
		t.Errorf("got %+v", got)
	}
}

func TestWhatTheCaptureLacksIsNotCalledAdded(t *testing.T) {
	w := property.World{
		Counts: []property.Count{{Models: 2}},
		Models: []*property.Model{{SavedID: 1, LOT: 5, Until: world3d.Forever}},
	}
	c := w.Compare(&serverdb.Property{LastSaved: 9, Models: []serverdb.Model{{ID: 1, LOT: 5, Position: wire.Vec3{4}}, {ID: 2, LOT: 5}}}, 0)
	const want = "At this moment the capture lacks 1 model that the server lists. Places cannot be compared for 1 model."
	if len(c.Pairs) != 2 || c.Words(c.Pairs[1].Change) != "only in the database" || strings.Join(c.Doubts, " ") != want {
		t.Errorf("got %+v", c)
	}
}
