// Package entrystate keeps what a file that starts in mid-play needs of a Minecraft connection's past: the packets that
// would bring a new client to where this one is.
package entrystate

import (
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// State follows one connection. The zero value is ready.
type State struct {
	budget budget
	gap    bool

	opening shelf             // the handshake and the login
	login   *packet.PlayLogin // with the present dimension and game mode
	player  shelf             // until the next login
	life    shelf             // until the player respawns
	weather shelf             // until the dimension changes
	listed  shelf             // the player list
	scores  shelf             // objectives and teams

	place    *packet.Position
	onGround bool

	columns  map[columnID]*column
	entities map[int32]*entity
}

// NoteGap says that packets were missed.
func (s *State) NoteGap() { s.gap = true }

// IsIncomplete reports whether any packet was missed, or did not fit in MaxSize.
func (s *State) IsIncomplete() bool { return s.gap || s.budget.exceeded }

// Note takes a packet that was read exactly, and the data of its record. It keeps neither.
func (s *State) Note(p *packet.Packet, data []byte) {
	switch p.Body.(type) {
	case *packet.SetProtocol, *packet.LoginStart, *packet.LoginCompress, *packet.LoginSuccess, *packet.LoginEncryptionBegin:
		s.opening.put(&s.budget, key{what: p.Name()}, allParts, data)
	default:
		_ = s.noteMove(p.Body) || s.noteEntity(p, data) || s.noteTerrain(p, data) || s.notePlayer(p, data) || s.noteLists(p.Body, data)
	}
}

// Records lists the data of the records that stand for the connection's past. They are valid until the next Note.
func (s *State) Records() [][]byte {
	if s.login == nil {
		return s.opening.records()
	}
	return slices.Concat(
		s.opening.records(), recordsOf(s.login), s.player.records(), s.weather.records(), s.listed.records(), s.scores.records(),
		s.placeRecords(), s.terrainRecords(), s.entityRecords(), s.life.records(),
	)
}

// recordsOf writes a packet whose values were all read from others, and so can be written.
func recordsOf(body wire.Layout) [][]byte {
	records, _ := packet.Records(body)
	return records
}

// recordOf is recordsOf for what is kept. It is nil for a packet that no one record can hold.
func recordOf(body wire.Layout) []byte {
	if records := recordsOf(body); len(records) == 1 {
		return records[0]
	}
	return nil
}

func (s *State) leaveDimension() {
	s.weather.empty(&s.budget)
	for id := range s.columns {
		s.unload(id)
	}
	for id := range s.entities {
		s.destroy(id)
	}
}
