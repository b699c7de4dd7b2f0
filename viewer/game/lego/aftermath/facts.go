package aftermath

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/serverdb"
)

// A state is compared as facts. Each run hands out its own IDs, so an entry goes by what it is: a character by its name,
// a mission by its number, an item or a model by its LOT. Where a value is an ID, it says what that ID stands for.

// place is where a value is. An entry's own place has the value "1" once for each such entry.
type place struct {
	owner, subject string // "OrrinVale", "missions"
	path           string // "mis.cur.m[1732].state"
}

type fact struct {
	values  []string // sorted
	within  string   // the path of the entry around it, or ""
	isEntry bool
	lot     int32
}

type facts map[place]*fact

// rowForms say how the rows of each table but the saves are told apart.
var rowForms = map[string]struct {
	subject, key string
	ignored      []string // its own ID, and clocks
}{
	serverdb.Characters:   {"characters", "", []string{"name"}},
	"properties":          {"properties", "zone_id", []string{"id", "last_updated", "time_claimed", "rent_due"}},
	"properties_contents": {"models", "lot", []string{"id"}},
	"ugc":                 {"brick models", "", []string{"id"}},
	"ugc_modular_build":   {"builds", "", []string{"ugc_id"}},
	"behaviors":           {"behaviors", "", []string{"behavior_id"}},
	"friends":             {"friends", "friend_id", nil},
	"mail":                {"mail", "attachment_lot", []string{"id", "time_sent"}},
}

var (
	saveSubjects = map[string]string{"mis": "missions", "inv": "items", "flag": "flags", "pet": "pets"}
	// entryKeys has the attribute that tells each kind of a save's entries apart. Others are told by their turn.
	entryKeys = map[string][]string{
		"i": {"l"}, "p": {"l"}, "m": {"id"}, "e": {"id"}, "l": {"id"}, "grp": {"id"}, "f": {"si"},
		"in": {"t"}, "b": {"id", "t"}, "s": {"map"}, "r": {"w"}, "type": {"v"}, "st": {"sub"},
	}
	ignoredAttributes = []string{"char.llog", "char.time", "m.cts", "i.id", "p.id"}
	longNumber        = regexp.MustCompile(`[0-9]{18,}`)
)

type lister struct {
	facts    facts
	meanings map[string]string // by ID
}

func (s *State) facts() facts {
	l := lister{facts{}, map[string]string{}}
	for _, row := range s.Tables[serverdb.Characters] {
		l.meanings[row["id"]] = l.meaning(row["name"]) // stock names a character without a name after its ID
	}
	for _, row := range s.Tables["properties"] {
		l.meanings[row["id"]] = l.meaning(row["owner_id"]) + "'s property in zone " + row["zone_id"]
	}
	for _, row := range s.Tables["ugc"] {
		l.meanings[row["id"]] = "the brick model with " + row[serverdb.Bricks]
	}
	for _, table := range serverdb.Tables {
		for _, row := range s.Tables[table.Name] {
			if owner := l.meaning(row[table.Columns[0]]); table.Name == serverdb.Saves {
				l.addSave(owner, row["xml_data"])
			} else {
				l.addRow(owner, &table, row)
			}
		}
	}
	for _, f := range l.facts {
		slices.Sort(f.values)
	}
	return l.facts
}

func (l *lister) meaning(text string) string {
	return longNumber.ReplaceAllStringFunc(text, func(id string) string { return cmp.Or(l.meanings[id], "an ID") })
}

// add returns the place of what it added.
func (l *lister) add(within place, name, value string, isEntry bool) place {
	at := within
	at.path = strings.TrimPrefix(within.path+"."+name, ".")
	if l.facts[at] == nil {
		l.facts[at] = &fact{within: within.path, isEntry: isEntry}
		if outer := l.facts[within]; outer != nil {
			l.facts[at].lot = outer.lot
		}
	}
	l.facts[at].values = append(l.facts[at].values, value)
	return at
}

func (l *lister) addEntry(within place, name, key string, keyIsLOT bool) place {
	if key != "" {
		name += "[" + key + "]"
	}
	at := l.add(within, name, "1", true)
	if lot, err := strconv.ParseInt(key, 10, 32); err == nil && keyIsLOT {
		l.facts[at].lot = int32(lot)
	}
	return at
}

func (l *lister) addRow(owner string, table *serverdb.Table, row serverdb.Row) {
	form := rowForms[table.Name]
	entry := l.addEntry(place{owner: owner, subject: form.subject}, table.Name, l.meaning(row[form.key]), strings.HasSuffix(form.key, "lot"))
	for _, column := range table.Columns[1:] {
		if column != form.key && !slices.Contains(form.ignored, column) {
			l.add(entry, column, l.meaning(row[column]), false)
		}
	}
}

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
}

func (e *element) attribute(name string) string {
	for _, attribute := range e.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (l *lister) addSave(owner, save string) {
	var root element
	if xml.Unmarshal([]byte(save), &root) != nil {
		l.add(place{owner: owner, subject: "characters"}, "xml_data", "not XML", false)
		return
	}
	for i := range root.Children {
		part := &root.Children[i]
		l.addElement(place{owner: owner, subject: cmp.Or(saveSubjects[part.XMLName.Local], "characters")}, part, 1)
	}
}

func (l *lister) addElement(within place, e *element, turn int) {
	const longestPath = 200 // several times any real one
	name := e.XMLName.Local
	if len(within.path) > longestPath || name == "f" && l.addFlags(within, e) {
		return
	}
	var key, keyAttribute string
	for _, keyAttribute = range entryKeys[name] {
		if key = e.attribute(keyAttribute); key != "" {
			break
		}
	}
	if key == "" && (turn > 1 || name == "sv") {
		key = strconv.Itoa(turn)
	}
	entry := l.addEntry(within, name, key, name == "i" || name == "p")
	for _, attribute := range e.Attributes {
		if attribute.Name.Local != keyAttribute && !slices.Contains(ignoredAttributes, name+"."+attribute.Name.Local) {
			l.addAttribute(entry, attribute.Name.Local, attribute.Value)
		}
	}
	turns := map[string]int{}
	for i := range e.Children {
		child := &e.Children[i]
		turns[child.XMLName.Local]++
		l.addElement(entry, child, turns[child.XMLName.Local])
	}
}

// addFlags makes an entry of each of the 64 player flags in a mask that is set.
func (l *lister) addFlags(within place, e *element) (isMask bool) {
	first, errInID := strconv.ParseUint(e.attribute("id"), 10, 32)
	mask, errInMask := strconv.ParseUint(e.attribute("v"), 10, 64)
	if errInID != nil || errInMask != nil {
		return false
	}
	for bit := range uint64(64) {
		if mask>>bit&1 != 0 {
			l.addEntry(within, "f", strconv.FormatUint(64*first+bit, 10), false)
		}
	}
	return true
}

func (l *lister) addAttribute(entry place, name, value string) {
	switch {
	case name == "stt": // the passport's statistics
		for i, count := range strings.Split(value, ";") {
			l.add(entry, "stt["+strconv.Itoa(i)+"]", count, false)
		}
		return
	case name == "lzid": // the zone, an instance's number, and the clone
		world, _ := strconv.ParseUint(value, 10, 64)
		value = "zone " + strconv.Itoa(int(uint16(world))) + ", clone " + strconv.FormatUint(world>>32, 10)
	case value == "true":
		value = "1"
	case value == "false":
		value = "0"
	case entry.path != "char" || !strings.HasPrefix(name, "co"): // claim codes are masks
		value = l.meaning(value)
	}
	l.add(entry, name, value, false)
}
