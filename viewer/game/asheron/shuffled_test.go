package asheron_test

import (
	"math/rand/v2"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/bundletest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/export/excerpt"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/viewer/watch"
)

func TestInAnyOrderAnObjectIsInOneWorldAndWatchAgrees(t *testing.T) {
	var pool []bundle.Record
	for _, x := range []*index.Index{open(ac.Together()), open(ac.Play())} {
		for i := range x.Len() {
			pool = append(pool, fixtures.Must(x.At(i)))
		}
	}
	pool = append(pool, bundle.Record{
		Source: bundle.SourceWorld, Direction: bundle.Sent, Zone: message.Dereth,
		Data: ac.Message(message.IDDeleteObject, func(d *message.DeleteObject) { d.ObjectID = ac.Marlow }),
	})
	for seed := range uint64(200) {
		random, records := rand.New(rand.NewPCG(seed, 0)), make([]bundle.Record, 60)
		for i := range records {
			session := 1 + random.IntN(3)
			records[i] = pool[random.IntN(len(pool))]
			records[i].Time, records[i].Account, records[i].Instance = int64(i+1)*400_000, uint32(session), uint16(session)
		}
		x := indextest.Open(bundletest.File(pcapimport.LiveMetadata("test"), records))
		fixtures.Must(events.Find(x))
		export(x, excerpt.Choice{From: x.Time(30)}, false)
		for i := range records {
			there := map[int64]bool{}
			for _, a := range x.Scene().Actors {
				if a.ID != 0 && objects.Present(a, x.Time(i)) {
					if there[a.ID] {
						t.Fatalf("seed %d: at record %d, %x is in two worlds: %q", seed, i, a.ID, lives(x))
					}
					there[a.ID] = true
				}
			}
		}
		spawned := 0
		watcher := watch.New(x, func(e watch.Event) { spawned += map[string]int{watch.Spawned: 1, watch.Despawned: -1}[e.Type] })
		fixtures.Must(0, watcher.CatchUp(t.Context()))
		for _, a := range x.Scene().Actors {
			if objects.Present(a, x.End()) {
				spawned--
			}
		}
		if spawned != 0 {
			t.Fatalf("seed %d: watch is off by %d from %q", seed, spawned, lives(x))
		}
	}
}
