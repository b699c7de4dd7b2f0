package message_test

import (
	"bytes"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// readExactly also demands that the message is written back the same.
func readExactly(t testing.TB, decoder *message.Decoder, data []byte, direction wire.Direction) *message.Message {
	t.Helper()
	if description := decoder.Describe(data, direction); description.Status != wire.Exact {
		t.Fatalf("%s: %s\n%x", message.Identify(data).Name(), description.Problem, data)
	}
	m, _ := decoder.Decode(data, direction)
	if again, _, err := wire.Encode(m); !bytes.Equal(again, data) {
		t.Fatalf("%s\nread  %x\nwrote %x, %v", m.ID.Name(), data, again, err)
	}
	return m
}
