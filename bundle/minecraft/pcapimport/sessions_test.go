package pcapimport_test

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func TestBothSessionsGiveExactlyTheirPackets(t *testing.T) {
	for _, name := range sessiontest.Names {
		records := sessiontest.Records(name)
		total := 0
		for _, player := range sessiontest.Expect(name).Players {
			var got [2][]string
			var last bundle.Record
			for _, r := range records {
				if r.Peer == bundle.NewPeer([4]byte{127, 0, 0, 1}, player.ClientPort) {
					got[r.Direction], last = append(got[r.Direction], packet.Identify(r.Data).String()), r
				}
			}
			if diff := cmp.Diff([2][]string{bundle.Received: player.ToServer, bundle.Sent: player.ToClient}, got); diff != "" {
				t.Errorf("%s, %s:\n%s", name, player.Name, diff)
			}
			if last.Character != int64(player.EntityID) || last.Zone != session.Overworld || last.Instance != 1 {
				t.Errorf("%s: %s ends as %+v", name, player.Name, last)
			}
			total += len(player.ToServer) + len(player.ToClient)
		}
		if len(records) != total || total == 0 {
			t.Errorf("%s has %d records, want %d", name, len(records), total)
		}
	}
}

func TestEveryPacketOfTheSessionsReadsExactlyAndIsWrittenBack(t *testing.T) {
	var decoder packet.Decoder
	for _, name := range sessiontest.Names {
		for i, r := range sessiontest.Records(name) {
			p, status := decoder.Decode(r.Data)
			if status != wire.Exact {
				t.Fatalf("%s: record %d, %s, is %v: %v", name, i, p.Type, status, decoder.Failure())
			}
			again, err := packet.Records(p.Body)
			if err != nil || len(again) != 1 || !bytes.Equal(again[0], r.Data) {
				t.Fatalf("%s: record %d, %s, is written differently: %v", name, i, p.Type, err)
			}
		}
	}
}
