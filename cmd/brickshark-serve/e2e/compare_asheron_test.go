package e2e

import (
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index/indextest"
)

func TestThePageComparesTwoCapturesOfAsheronsCall(t *testing.T) {
	t.Parallel()
	recording := asherontest.Bundle(asherontest.Play().Pcap())
	variant := func(name string, class uint32) string {
		records := bundletest.Records(recording)
		for i := range records {
			m, _ := new(message.Decoder).Decode(records[i].Data, wire.ToClient)
			if object, is := m.Body.(*message.Object); is && !message.IsCharacter(object.ObjectID) {
				object.Weenie.ClassID.Value = class
				data, _, err := wire.Encode(m)
				records[i].Data = fixtures.Must(data, err)
				break
			}
		}
		return writeFile(t, name, bundletest.File(indextest.Open(recording).Metadata(), records))
	}
	b := openPage(t)
	b.drop("ready", variant("before.bundle", 7), variant("changed.bundle", 8))
	b.click("#compare-offer .primary", 0.5)
	b.awaitText("#compare-counts", "1 differing")
	b.awaitText("#workspace", "weenieDescription.weenieClassId 7, now 8")
	b.await(`[...document.querySelectorAll(".about")].some((e) => e.textContent === "WCID 7")`)
	b.awaitText("#pair .side:last-child .marked .value", "8")
}
