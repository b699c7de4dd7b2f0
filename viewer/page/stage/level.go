package stage

import (
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// LevelReader is a game.Game whose client has files that say what never changes in a zone.
type LevelReader interface {
	// LevelFile names a zone's file, or is "". A level is read again when that changes.
	LevelFile(x *index.Index, zone uint16) string
	// ReadLevel takes a folder that may be another game's.
	ReadLevel(x *index.Index, client game.Data, zone uint16) Level
}

// Level is one zone of the user's game client.
type Level struct {
	Drawn   *render.Level    // nil if it could not be read
	Actors  []*world3d.Actor // all of Drawn's; the stage numbers them
	Notices []string
}

// A level's actors are numbered from here, past those of any capture.
const firstLevelActor = 1 << 30

// levelNumbers gives each level's actors numbers of their own, so that a selection never means another level's object,
// and means the same one again on coming back.
type levelNumbers struct {
	firsts map[levelKey]int
	taken  int
}

func (n *levelNumbers) first(key levelKey, actors int) int {
	if _, known := n.firsts[key]; !known {
		if n.firsts == nil {
			n.firsts = map[levelKey]int{}
		}
		n.firsts[key] = firstLevelActor + n.taken
		n.taken += actors
	}
	return n.firsts[key]
}

type levelKey struct {
	client game.Data
	zone   uint16
	file   string
}

type level struct {
	Level
	key   levelKey
	first int // the number of its first actor
}

// loadLevel keeps only the zone on screen, since a terrain can take tens of megabytes.
func (s *Stage) loadLevel(zone uint16) {
	reader, is := s.Game().(LevelReader)
	if !is || s.client() == nil {
		s.level = nil
		return
	}
	key := levelKey{s.client(), zone, reader.LevelFile(s.Index, zone)}
	if s.level != nil && s.level.key == key {
		return
	}
	s.level = &level{key: key} // lets go of the last terrain before the next is read
	s.level.Level = reader.ReadLevel(s.Index, key.client, zone)
	if s.level.Drawn != nil {
		s.level.first = s.levelNumbers.first(key, len(s.level.Actors))
	}
	for i, actor := range s.level.Actors {
		actor.Number = int32(s.level.first + i)
	}
}
