package replica_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

func tinyRegistry() replica.Registry {
	database := fixtures.Must(os.Open(fixtures.Path("CDServer.sqlite")))
	defer database.Close()
	return fixtures.Must(sqlite.Read(database, 0)).Components
}

func TestConstructionsFitTheSameWhateverCameBefore(t *testing.T) {
	registry, dialect := tinyRegistry(), replica.Dialect{Stock: true, ExactBits: true}
	seasoned, random, compared := replica.NewTracker(registry, dialect), rand.New(rand.NewPCG(3, 4)), 0
	for i, record := range slices.Concat(bundletest.Run("two-players"), bundletest.Run("property")) {
		if !stream.Tracked(&record) || replica.Op(record.Data[0]) != replica.Construction {
			continue
		}
		damaged := bytes.Clone(record.Data)
		damaged[len(damaged)-1] ^= 1 << random.IntN(8)
		for _, data := range [][]byte{damaged, record.Data} {
			for _, length := range []int{record.DataBits() - 1, record.DataBits(), record.DataBits(), 8 * len(data)} {
				fresh := replica.NewTracker(registry, dialect)
				got, want := seasoned.Read(replica.Link{}, data, length), fresh.Read(replica.Link{}, data, length)
				if got.Status != want.Status || seasoned.Layout(got.Object) != fresh.Layout(want.Object) {
					t.Fatalf("record %d is %s with %v, not %s with %v", i, got.Status, seasoned.Layout(got.Object), want.Status, fresh.Layout(want.Object))
				}
				compared++
			}
		}
	}
	if compared < 200 {
		t.Errorf("only %d constructions were compared", compared)
	}
}

// What Read leaves in its packet is written back, so a value left over from an earlier update would show.
func TestUpdatesReadTheSameWhateverCameBefore(t *testing.T) {
	registry, dialect := tinyRegistry(), replica.Dialect{Stock: true, ExactBits: true}
	random, exact := rand.New(rand.NewPCG(1, 2)), 0
	for _, run := range fixtures.Runs {
		quick, plain := replica.NewTracker(registry, dialect), replica.NewTracker(registry, dialect)
		var connections bundle.Connections
		for i, record := range bundletest.Run(run) {
			where := stream.Of(&record, connections.Of(&record))
			if !stream.Tracked(&record) {
				continue
			}
			damaged := bytes.Clone(record.Data)
			damaged[len(damaged)-1-random.IntN(min(3, len(damaged)-1))] ^= 1 << random.IntN(8)
			for _, data := range [][]byte{record.Data, record.Data, damaged, record.Data}[:1+random.IntN(4)] {
				plain.Read(where, nil, 0) // forgets
				got, want := quick.Read(where, data, record.DataBits()), plain.Read(where, data, record.DataBits())
				if got.Status != want.Status || got.Object != want.Object {
					t.Fatalf("%s: record %d is %s, not %s", run, i, got.Status, want.Status)
				}
				if got.Status == wire.Exact && got.Packet.Op == replica.Update {
					if written, _, err := wire.Encode(got.Packet); err != nil || !bytes.Equal(written, data) {
						t.Fatalf("%s: record %d is %x, not %x (%v)", run, i, written, data, err)
					}
					exact++
				}
			}
		}
	}
	if exact < 1000 {
		t.Errorf("only %d updates were compared", exact)
	}
}
