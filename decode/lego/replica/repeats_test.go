package replica_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// What Read leaves in its packet is written back, so a value left over from an earlier update would show.
func TestUpdatesReadTheSameWhateverCameBefore(t *testing.T) {
	database := fixtures.Must(os.Open(fixtures.Path("CDServer.sqlite")))
	defer database.Close()
	registry, dialect := fixtures.Must(sqlite.Read(database, 0)).Components, replica.Dialect{Stock: true, ExactBits: true}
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
