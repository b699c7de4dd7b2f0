package pairing_test

import (
	"bytes"
	"slices"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/pairing"
)

func TestTheSameBytesTellOfTheObjectThatNowHasTheNetworkID(t *testing.T) {
	const first, second = 1, 1<<16 + 1 // the stage gives both network ID 1
	var stage bundletest.Stage
	for _, object := range []int{first, second} {
		for _, op := range []replica.Op{replica.Construction, replica.Update, replica.Destruction} {
			stage.Place(op, object, replica.BrickModelLOT, wire.Vec3{})
		}
	}
	if !bytes.Equal(stage.Records[1].Data, stage.Records[4].Data) {
		t.Fatal("the updates differ, so nothing is checked")
	}
	got := fixtures.Must(pairing.ObjectsInClues(open(nil, stage.Records)))
	if !slices.Equal(got, []any{"1", "1", "1", "65537", "65537", "65537"}) {
		t.Errorf("the records tell of %v", got)
	}
}
