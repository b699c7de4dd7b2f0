package index_test

import (
	"bytes"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

// A connection of Minecraft lasts through a change of dimension, and nothing else in its headers changes.
func TestARouteFollowsItsConnectionToAnotherZone(t *testing.T) {
	file := sessiontest.Bundle("meadow")
	records := bundletest.Records(file)
	for i := len(records) / 2; i < len(records); i++ {
		records[i].Zone = session.ZoneOf(-1)
	}
	metadata := fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata()
	x := indextest.Open(bundletest.File(metadata, records))
	for i := range x.Len() {
		if got, want := x.Routes()[x.RouteOf(i)].Zone, fixtures.Must(x.At(i)).Zone; got != want {
			t.Fatalf("record %d is of zone %d, and its route of zone %d", i, want, got)
		}
	}
}
