package message

import "encoding/binary"

// Subject is the object that a message is about: the one it leads with, a game event's player, or the child of a
// parent event.
func Subject(data []byte) (object uint32, ok bool) {
	at := subjectOffset(Identify(data))
	if at == 0 || len(data) < at+4 {
		return 0, false
	}
	return binary.LittleEndian.Uint32(data[at:]), true
}

// subjectOffset is 0 for a message without a subject.
func subjectOffset(id ID) int {
	switch id {
	case IDCreateObject, IDUpdateObject, IDDeleteObject, IDPlayerCreate, IDUpdatePosition, IDPositionAndMovement,
		IDMotion, IDVectorUpdate, IDPickupEvent, IDHearEmote, IDHearSoulEmote, IDEnterWorld:
		return 4
	case IDParentEvent:
		return 8
	}
	if id.Family() == Event {
		return 4
	}
	known := tables().messages[id]
	if known == nil || known[0].shape == nil {
		return 0
	}
	at := families[id.Family()].headerSize
	for _, f := range known[0].shape.fields {
		switch {
		case f.name == "sequence" && f.shape.form == formU8:
			at++
		case f.name == "key": // comes before the object in the update of a string property
			at += 4
		case f.name != "value" && f.shape.kind.IsID():
			return at
		default:
			return 0
		}
	}
	return 0
}
