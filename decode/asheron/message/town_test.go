package message_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// townMessage is a server's message, and what another decoder read from it.
type townMessage struct {
	N                   int
	Hex, ID, Name, Cell string
	WCID                uint32
	XYZ, WXYZ           []float64
}

func (m townMessage) data() []byte { return fixtures.Must(hex.DecodeString(m.Hex)) }

func townMessages(t testing.TB) []townMessage {
	return fixtures.Lines[townMessage](fixtures.Outside(t, "asherons-call/town-messages.jsonl"))
}

func TestTownMessages(t *testing.T) {
	var decoder message.Decoder
	var messages, objects, positions int
	for _, want := range townMessages(t) {
		messages++
		var id uint32
		var at message.Position
		switch body := readExactly(t, &decoder, want.data(), wire.ToClient).Body.(type) {
		case *message.Object:
			objects++
			id, at = body.ObjectID, body.Physics.Position
			if name, class := body.Weenie.Name.Value, body.Weenie.ClassID.Value; name != want.Name || class != want.WCID {
				t.Errorf("message %d creates %q of class %d, want %q of %d", want.N, name, class, want.Name, want.WCID)
			}
		case *message.UpdatePosition:
			id, at = body.ObjectID, body.Position
		default:
			continue
		}
		if subject, _ := message.Subject(want.data()); fmt.Sprintf("%08X", id) != want.ID || subject != id {
			t.Errorf("message %d has object %08X and subject %08X, want %s", want.N, id, subject, want.ID)
		}
		if want.Cell == "" {
			if at != (message.Position{}) {
				t.Errorf("message %d is at %v, want nowhere", want.N, at)
			}
			continue
		}
		positions++
		r := at.Rotation
		if fmt.Sprintf("%08X", at.Cell) != want.Cell || !near(at.Origin[:], want.XYZ) ||
			!near([]float32{r[3], r[0], r[1], r[2]}, want.WXYZ) {
			t.Errorf("message %d is at %v, want %s %v %v", want.N, at, want.Cell, want.XYZ, want.WXYZ)
		}
	}
	if messages != 362 || objects != 95 || positions != 84 {
		t.Errorf("compared %d messages, %d objects and %d positions", messages, objects, positions)
	}
}

func near(got []float32, rounded []float64) bool {
	for i := range got {
		if math.Abs(float64(got[i])-rounded[i]) > 1e-4 {
			return false
		}
	}
	return true
}
