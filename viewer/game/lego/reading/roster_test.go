package reading_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/lego/propertyjson"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

func TestTheRosterAloneHasTheSameNamesAndProperties(t *testing.T) {
	var invented bytes.Buffer
	fixtures.Must(demo.Write(&invented, demo.Options{}))
	for _, file := range [][]byte{fixtures.Read("two-players.bundle"), fixtures.Read("property.bundle"), invented.Bytes()} {
		data := []game.Data{indextest.Tables(), game.RosterOnly{}}
		whole, roster := indextest.Open(file), fixtures.Must(index.Build(t.Context(), bytes.NewReader(file), int64(len(file)), all.Games, data, nil))
		if got, want := roster.Names().Characters, whole.Names().Characters; len(want) == 0 || !maps.Equal(got, want) {
			t.Errorf("the names are %v, not %v", got, want)
		}
		if !bytes.Equal(fixtures.Must(propertyjson.Of(roster).MarshalJSON()), fixtures.Must(propertyjson.Of(whole).MarshalJSON())) {
			t.Error("the properties differ")
		}
		if slices.ContainsFunc(roster.Scene().Actors, func(a *world3d.Actor) bool { return a.Player == nil || a.Track != nil }) {
			t.Error("the scene has more than the roster")
		}
	}
}
