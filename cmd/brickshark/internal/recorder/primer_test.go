package recorder

import (
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/lego/packet"
)

func TestAClientCannotFillThePrimer(t *testing.T) {
	var p primer
	greeting := bundletest.Run("first-login")[0]
	for _, size := range []int{100 << 10, 500} {
		record := bundle.Record{Direction: bundle.Received, Data: append(greeting.Data, make([]byte, size)...)}
		for range 100 {
			p.note(packet.IDVersionConfirm, &record)
		}
	}
	if p.size == 0 || p.size > 2<<10 {
		t.Errorf("%d bytes are kept", p.size)
	}
}
