package pace

import "brickshark/decode/lego/replica"

const (
	// Readings more seconds apart are taken for those of different clocks.
	longestClocking = 3600
	// The top byte of the IDs that a world server counts up as it spawns objects.
	spawnedIDs = 0x04
	// How far back in that count an object is looked for that was made at about the same time.
	siblings = 8
)

// reading is what a clock showed in a packet.
type reading struct {
	packet int
	ms     uint32
}

func (e *Estimator) noteClocking(from, to reading, orLonger bool) {
	if seconds := float64(int32(to.ms-from.ms)) / 1000; seconds > 0 && seconds < longestClocking {
		e.clockings = append(e.clockings, span{from: from.packet, to: to.packet, seconds: seconds, orLonger: orLonger})
	}
}

// notePing takes the sender's own clock.
func (e *Estimator) notePing(fromClient bool, ms uint32) {
	now := reading{e.latest(), ms}
	if before, found := e.connection.pings[fromClient]; found {
		e.noteClocking(before, now, false)
	}
	e.connection.pings[fromClient] = now
}

// noteAge takes a construction, which says how old its object is. One that comes into view again has aged by the time
// between. One with a higher ID was made no earlier, so by as much as it is older, it was at least seen later.
func (e *Estimator) noteAge(object *replica.Header) {
	if object.AgeMs == 0 || object.LOT == replica.PlayerLOT { // DarkflameServer sends 0; a player's age starts over
		return
	}
	ages, now := e.connection.ages, reading{e.latest(), object.AgeMs}
	if before, found := ages[object.ID]; found {
		e.noteClocking(before, now, false)
	} else if object.ID>>56 == spawnedIDs {
		for id := object.ID - 1; id >= object.ID-siblings; id-- {
			if before, found := ages[id]; found {
				e.noteClocking(before, now, true)
				break
			}
		}
	}
	ages[object.ID] = now
}
