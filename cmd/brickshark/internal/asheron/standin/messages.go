package standin

import (
	"encoding/binary"
	"slices"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

var le = binary.LittleEndian

var words = pcaptest.Words

func text(value string) message.String { return message.String{Text: wire.NewText(value)} }

func encode[Body wire.Layout](id message.ID, fill func(Body)) []byte {
	m := message.New(id, wire.ToClient)
	fill(m.Body.(Body))
	return encodeWhole(m)
}

func encodeWhole(m *message.Message) []byte {
	data, _, err := wire.Encode(m)
	return fixtures.Must(data, err)
}

func decode[Body wire.Layout](data []byte, direction wire.Direction) (Body, bool) {
	m, status := new(message.Decoder).Decode(data, direction)
	body, ok := m.Body.(Body)
	return body, ok && status == wire.Exact
}

// gameEvent lacks its player and its sequence, which session.send fills in.
func gameEvent(id message.ID, body ...uint32) []byte {
	const opcode = 0xF7B0
	return append(words(opcode, 0, 0, id.Number()), words(body...)...)
}

func characterError(reason uint32) []byte { return words(uint32(message.IDCharacterError), reason) }

func accountBoot(reason string) []byte {
	return append(words(uint32(message.IDAccountBoot)), pcaptest.Text(reason)...)
}

func createObject(object *message.Object) []byte {
	return encodeWhole(&message.Message{ID: message.IDCreateObject, Body: object})
}

func updatePosition(object *message.Object) []byte {
	physics := &object.Physics
	return encode(message.IDUpdatePosition, func(m *message.UpdatePosition) {
		m.ObjectID, m.Flags, m.Position = object.ObjectID, message.PositionIsGrounded, physics.Position
		for i := range 4 {
			if m.Position.Rotation[(i+3)%4] == 0 {
				m.Flags |= message.PositionOmitsW << i
			}
		}
		m.InstanceSequence, m.PositionSequence = physics.InstanceSequence, physics.PositionSequence
		m.TeleportSequence, m.ForcePositionSequence = physics.TeleportSequence, physics.ForcePositionSequence
	})
}

func deleteObject(object *message.Object) []byte {
	return encode(message.IDDeleteObject, func(m *message.DeleteObject) {
		m.ObjectID, m.InstanceSequence = object.ObjectID, object.Physics.InstanceSequence
	})
}

// playerDescription has a name and nothing else.
func playerDescription(name string) []byte {
	const hasStrings, creature, oneOfEightBuckets, nameKey = 0x10, 10, 8<<16 | 1, 1
	data := gameEvent(message.IDPlayerDescription, hasStrings, creature, oneOfEightBuckets, nameKey)
	return slices.Concat(data, pcaptest.Text(name), make([]byte, 7*4))
}
