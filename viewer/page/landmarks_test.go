package page

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/lego/pcapimport"
	"brickshark/bundle/pcap"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/raknet"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

func TestTheTimelineMarksEachTryInAPcap(t *testing.T) {
	tries := pcaptest.New()
	client, auth := netip.MustParseAddrPort("192.0.2.7:50000"), netip.MustParseAddrPort("198.51.100.1:1001")
	tries.Add(client, auth, []byte{raknet.IDOpen, 0})
	tries.Wait(time.Minute)
	tries.Add(client, auth, []byte{raknet.IDOpen, 0})
	tries.Add(auth, client, []byte{raknet.IDBanned, 0})
	var file bytes.Buffer
	fixtures.Must(pcapimport.Import(&file, pcap.Frames(bytes.NewReader(tries.Pcap()), int64(len(tries.Pcap()))), nil))
	c := &capture{Index: fixtures.Must(index.Build(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), all.Games, nil, nil))}
	marks := c.landmarks(trafficRequest{To: 60}, 100)
	if len(marks) != 2 || marks[0].Label != "198.51.100.1:1001, no answer" || marks[1].Label != "198.51.100.1:1001, refused" || marks[1].Index != 1 {
		t.Errorf("%+v", marks)
	}
}
