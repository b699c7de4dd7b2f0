package client_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/world3d"
)

func TestTheRecordsOfTwoClientsMakeOneScene(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	marlow, isolde := enter(t, server, standin.Login(standin.Marlow)), enter(t, server, standin.Login(standin.Isolde))
	start, _ := server.Position(marlow.id)
	must(t, marlow.WalkBy(mgl64.Vec3{3, 0, 0}))
	awaitPlace(t, server, marlow.id, start.Cell, wire.Vec3{start.Origin[0] + 3, start.Origin[1]})
	fixtures.Await(t, "she has seen him walk", func() bool { return isolde.count(message.IDUpdatePosition) > 1 })
	for _, p := range []*player{marlow, isolde} {
		must(t, p.LogOff(t.Context()))
		p.Close()
	}

	for i := range isolde.records {
		isolde.records[i].Account, isolde.records[i].Instance = 2, 2
	}
	records := slices.Concat(marlow.records, isolde.records)
	slices.SortStableFunc(records, func(a, b bundle.Record) int { return cmp.Compare(a.Time, b.Time) })
	x := indextest.Open(bundletest.File(pcapimport.LiveMetadata("test"), records))
	if scene := x.Scene(); len(scene.Worlds) != 1 || len(scene.Actors) != len(standin.Town())+2 {
		t.Errorf("%d actors in %d worlds", len(scene.Actors), len(scene.Worlds))
	}
	he, she, baker := objects.Find(x, int64(marlow.id), 0), objects.Find(x, int64(isolde.id), 0), objects.Find(x, standin.Baker, 0)
	if !slices.IsSortedFunc(he.Track, func(a, b world3d.Sample) int { return cmp.Compare(a.Position[0], b.Position[0]) }) {
		t.Errorf("he steps back on his way east: %v", he.Track)
	}
	if len(baker.Spans) != 1 || baker.Spans[0].To != she.Spans[0].To || he.Spans[0].To >= she.Spans[0].To {
		t.Errorf("the baker is there %v, he %v and she %v", baker.Spans, he.Spans, she.Spans)
	}
}
