package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/reading"
	"brickshark/world3d"
)

// UseServerDatabase takes what is the captured characters' from a server's own database, which is only read. A save in
// the capture's packets is of the capture's time, so it stays. What the capture makes itself is left out.
func (s *Script) UseServerDatabase(path string) (err error) {
	var found map[int64]serverdb.Row
	s.Belongings, err = load.Belongings(path, func(all []serverdb.Row) (chosen []serverdb.Row) {
		found = map[int64]serverdb.Row{}
		for _, c := range s.firstOfEachCharacter() {
			if row := s.findStored(c.Character, all); row != nil && !slices.ContainsFunc(chosen, func(other serverdb.Row) bool { return other["id"] == row["id"] }) {
				chosen, found[c.Character] = append(chosen, row), row
			}
		}
		return chosen
	})
	if err != nil {
		return err
	}
	for _, c := range s.firstOfEachCharacter() {
		if row := found[c.Character]; row != nil {
			s.takeStored(c, row)
		} else {
			s.storedNotes = append(s.storedNotes, fmt.Sprintf("The server's database has no character %s.", s.nameOf(c.Character)))
		}
	}
	s.leaveOutWhatCameLater()
	return nil
}

// firstOfEachCharacter lists a connection for each character that existed before the capture.
func (s *Script) firstOfEachCharacter() (first []*conversation.Connection) {
	listed := map[int64]bool{0: true}
	for _, c := range s.log.Connections {
		if !listed[c.Character] && !s.created[c.Character] {
			first, listed[c.Character] = append(first, c), true
		}
	}
	return first
}

// capturedName is "" if the capture does not tell.
func (s *Script) capturedName(id int64) string {
	for _, character := range slices.Concat(s.Characters...) {
		if character.ID == id && character.Name != "" {
			return character.Name
		}
	}
	return s.x.CharacterName(id)
}

func (s *Script) nameOf(id int64) string { return cmp.Or(s.capturedName(id), fmt.Sprint(id)) }

// findStored goes by the name first, since an export has placeholders for IDs. A character may have been renamed since.
func (s *Script) findStored(id int64, all []serverdb.Row) serverdb.Row {
	if s.x.Metadata()["anonymised"] == true {
		return nil
	}
	name := s.capturedName(id)
	at := slices.IndexFunc(all, func(row serverdb.Row) bool { return name != "" && strings.EqualFold(row["name"], name) })
	if at < 0 {
		at = slices.IndexFunc(all, func(row serverdb.Row) bool { return row.ID("id") == id })
		if at >= 0 && name != "" {
			s.storedNotes = append(s.storedNotes, fmt.Sprintf("In the server's database, the character with the ID of %s is called %s.", name, all[at]["name"]))
		}
	}
	if at < 0 {
		return nil
	}
	return all[at]
}

func (s *Script) takeStored(c *conversation.Connection, row serverdb.Row) {
	character := Character{ID: c.Character, Name: cmp.Or(s.capturedName(c.Character), row["name"]), source: fromDatabase}
	for _, save := range s.Belongings[serverdb.Saves] {
		if save["id"] == row["id"] {
			character.XML = save["xml_data"]
		}
	}
	list := &s.Characters[c.Client]
	at := slices.IndexFunc(*list, func(other Character) bool { return other.ID == c.Character })
	switch {
	case at < 0 && character.XML == "":
		return
	case at < 0:
		at, *list = len(*list), append(*list, s.prepared(c, character))
	case (*list)[at].source != fromPackets && character.XML != "":
		(*list)[at] = s.prepared(c, character)
	}
	kept := &(*list)[at]
	kept.Name = cmp.Or(kept.Name, row["name"])
	kept.StoredID, kept.Clone = row.ID("id"), cmp.Or(kept.Clone, uint32(row.ID("prop_clone_id")))
}

// leaveOutWhatCameLater drops the properties that the capture sees unclaimed, the mail that was sent after its start,
// and the characters that it creates.
func (s *Script) leaveOutWhatCameLater() {
	rows, unclaimed := s.Belongings, map[world3d.WorldID]bool{}
	for place, owner := range s.firstOwners() {
		unclaimed[place] = owner == 0
	}
	rows["properties"] = slices.DeleteFunc(rows["properties"], func(row serverdb.Row) bool { return unclaimed[placeOf(row)] })
	if !s.x.HasInventedTimes() {
		start := time.UnixMicro(s.x.Start()).Unix()
		rows["mail"] = slices.DeleteFunc(rows["mail"], func(row serverdb.Row) bool { return row.ID("time_sent") > start })
	}
	for id := range s.created {
		rows[serverdb.Characters] = slices.DeleteFunc(rows[serverdb.Characters], func(row serverdb.Row) bool { return strings.EqualFold(row["name"], s.capturedName(id)) })
	}
}

func placeOf(property serverdb.Row) world3d.WorldID {
	return world3d.WorldID{Zone: uint16(property.ID("zone_id")), Clone: uint32(property.ID("clone_id"))}
}

// firstOwners has the owner of each property as the capture first saw it, or 0.
func (s *Script) firstOwners() map[world3d.WorldID]int64 {
	owners := map[world3d.WorldID]int64{}
	for _, world := range slices.Backward(reading.Of(s.x).Properties.Worlds) {
		if len(world.Infos) > 0 {
			owners[world3d.WorldID{Zone: world.ID.Zone, Clone: world.ID.Clone}] = world.Infos[0].OwnerID
		}
	}
	return owners
}

// Setup is the "setup" of a portable bundle with the characters' saves as the script has them.
func (s *Script) Setup() (characters []stream.SetupCharacter) {
	for _, character := range slices.Concat(s.Characters...) {
		characters = append(characters, stream.SetupCharacter{Placeholder: character.ID, Name: character.Name, XML: character.XML})
	}
	return characters
}

// DatabaseNotes says which characters the server's database lacks, or calls otherwise.
func (s *Script) DatabaseNotes() []string { return s.storedNotes }
