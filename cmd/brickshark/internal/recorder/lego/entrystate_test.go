package lego

import (
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/lego/packet"
)

func TestAClientCannotFillTheEntryState(t *testing.T) {
	var e entryState
	greeting := bundletest.Run("first-login")[0]
	for _, size := range []int{100 << 10, 500} {
		record := bundle.Record{Direction: bundle.Received, Data: append(greeting.Data, make([]byte, size)...)}
		for range 100 {
			e.note(packet.IDVersionConfirm, &record)
		}
	}
	if e.size == 0 || e.size > 2<<10 {
		t.Errorf("%d bytes are kept", e.size)
	}
}
