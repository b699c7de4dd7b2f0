// Package varietytest has packets of many kinds and of every game, for tests that hold a quick way of reading them equal
// to the general one. It is not public API and may change.
package varietytest

import (
	"bytes"
	"os"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

// Each runs a subtest for each set of captures. Those that need the outside data skip without it.
func Each(t *testing.T, test func(t *testing.T, captures ...*index.Index)) {
	t.Run("every layout", func(t *testing.T) { test(t, everyLegoLayout()...) })
	for name, file := range map[string][]byte{
		"two players": fixtures.Read("two-players.bundle"),
		"asheron":     cutShort(asherontest.Bundle(asherontest.Play().Pcap())), "every asheron layout": everyAsheronLayout(),
		"meadow": cutShort(sessiontest.Bundle("meadow")), "seabed": sessiontest.Bundle("seabed"),
	} {
		t.Run(name, func(t *testing.T) { test(t, indextest.Open(file)) })
	}
	t.Run("no database", func(t *testing.T) { test(t, indextest.With(nil, fixtures.Read("first-login.bundle"))) })
	t.Run("asheron session", func(t *testing.T) {
		test(t, indextest.Open(asherontest.Bundle(outside(t, "asherons-call/equip-session.pcap"))))
	})
	t.Run("asheron town", func(t *testing.T) {
		town, _ := asherontest.Town(t)
		test(t, indextest.Open(asherontest.Bundle(town.Pcap())))
	})
	var tables *gamedata.Tables
	for _, name := range []string{"1100-avant-gardens", "1203-race", "1200-live-replayed", "1000-odd-objects"} {
		t.Run(name, func(t *testing.T) {
			file := outside(t, "real-game/recordings/"+name+".bundle")
			if tables == nil {
				tables = fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
			}
			test(t, indextest.With(tables, file))
		})
	}
}

func outside(t *testing.T, name string) []byte {
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, name)))
}

// everyLegoLayout has a capture for each of LEGO Universe's layouts, with random values.
func everyLegoLayout() (captures []*index.Index) {
	for _, registration := range packet.All() {
		var records []bundle.Record
		for seed := range uint64(2) {
			data, bits, _ := wire.Encode(&packet.Packet{ID: registration.ID, Body: fixtures.Random(seed, registration.New)})
			records = append(records, bundle.Record{Time: 1, Direction: bundle.Direction(seed), Bits: uint32(bits), Data: data})
		}
		captures = append(captures, indextest.With(nil, bundletest.File(nil, records)))
	}
	return captures
}

func everyAsheronLayout() []byte {
	sample := asherontest.Bundle(asherontest.Play().Pcap())
	var records []bundle.Record
	record := bundletest.Records(sample)[0]
	for _, registration := range message.All() {
		data, bits, _ := wire.Encode(&message.Message{ID: registration.ID, Body: fixtures.Random(1, registration.New)})
		record.Data, record.Bits, record.Direction = data, uint32(bits), bundle.Sent
		if registration.Direction == wire.ToServer {
			record.Direction = bundle.Received
		}
		records = append(records, record)
	}
	return bundletest.File(metadataOf(sample), records)
}

// cutShort has each packet of a bundle whole, and every fifth cut too.
func cutShort(file []byte) []byte {
	var records []bundle.Record
	for i, r := range bundletest.Records(file) {
		records = append(records, r)
		if i%5 == 0 {
			r.Data = r.Data[:len(r.Data)*2/3]
			records = append(records, r)
		}
	}
	return bundletest.File(metadataOf(file), records)
}

func metadataOf(file []byte) bundle.Metadata {
	return fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata()
}
