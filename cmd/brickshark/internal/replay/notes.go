package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/world3d"
)

// saveSource says where a character's save comes from.
type saveSource string

const (
	fromPackets  saveSource = "the one that the player entered a world with"
	fromSetup    saveSource = "the one that the bundle was exported with"
	fromDatabase saveSource = "the one in the server's database now"
)

// Notes says how a sandbox's state may differ from that of the server at the capture's start.
func (s *Script) Notes() []string {
	notes := slices.Concat(s.storedNotes, s.missingProperties())
	started := map[int]bool{}
	for _, c := range s.log.Connections {
		if c.Speaks && !started[c.Client] && c.World.Zone != 0 && !s.contents[c.Number].has[packet.IDValidation] {
			notes = append(notes, s.staleness(c))
		}
		started[c.Client] = started[c.Client] || c.Speaks
	}
	return notes
}

func (s *Script) staleness(c *conversation.Connection) string {
	who, save := "a player", "there is no save, so a new character plays (--server-db can give one)"
	if c.Character != 0 {
		who = s.nameOf(c.Character)
	}
	characters := s.Characters[c.Client]
	if len(characters) > 0 {
		at := slices.IndexFunc(characters, func(character Character) bool { return character.ID == c.Character })
		save = "the save is " + string(characters[max(at, 0)].source)
	}
	return fmt.Sprintf("The capture starts in mid-play for %s, so its state may be stale: the world starts afresh, and %s.", who, save)
}

// missingProperties are those that were already claimed when the capture first saw them.
func (s *Script) missingProperties() (notes []string) {
	owners := s.firstOwners()
	order := func(a, b world3d.WorldID) int {
		return cmp.Or(cmp.Compare(a.Zone, b.Zone), cmp.Compare(a.Clone, b.Clone))
	}
	for _, place := range slices.SortedFunc(maps.Keys(owners), order) {
		isThere := slices.ContainsFunc(s.Belongings["properties"], func(row serverdb.Row) bool { return placeOf(row) == place })
		if owners[place] != 0 && !isThere {
			notes = append(notes, fmt.Sprintf("The capture saw a claimed property in zone %d, clone %d, which the sandbox lacks.", place.Zone, place.Clone))
		}
	}
	return notes
}
