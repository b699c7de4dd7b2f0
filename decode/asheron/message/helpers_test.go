package message_test

import (
	"bytes"
	"encoding/binary"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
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

func editTexts(m *message.Message, edit func(wire.Kind, *wire.Text)) {
	wire.Edit(m, &wire.Editor{Integer: func(wire.Kind, *uint64) {}, Bytes: func(wire.Kind, *[]byte) {}, Text: edit})
}

// build lays values out without the codec. An int takes four bytes, a float64 is a 32-bit float, and a string has its
// count and padding.
func build(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = uint32(v)
		case float64:
			value = float32(v)
		case string:
			value = append(build(uint16(len(v)), []byte(v)), make([]byte, -(2+len(v))&3)...)
		}
		data = fixtures.Must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}
