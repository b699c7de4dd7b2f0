package gamedata

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Database is the game's CDClient, in either of its file formats.
type Database interface {
	// Columns lists a table's columns, and nothing if there is no such table. Letter case does not matter.
	Columns(table string) ([]string, error)
	// Rows calls visit with the named columns of each row: nil, int64, float64 or string.
	Rows(table string, columns []string, visit func(row []any)) error
}

// MaxRows is the most rows that one table may have. The game's largest that we read has about 50,000.
const MaxRows = 2_000_000

// ErrTooManyRows is what Database.Rows returns past MaxRows.
var ErrTooManyRows = errors.New("a table has more than 2,000,000 rows")

// ErrWrongDatabase says that a database is readable, but not the game's.
var ErrWrongDatabase = errors.New("it is not the game's database: it has no ComponentsRegistry table with rows of id and component_type")

// FromDatabase reads the tables. Only ComponentsRegistry is required; trouble with the names gives notices.
func FromDatabase(db Database) (*Tables, error) { return InTwoSteps(db, func(*Tables) {}) }

// InTwoSteps is FromDatabase, which on its way shows the Unfinished tables to early. They are valid only during that call.
func InTwoSteps(db Database, early func(*Tables)) (*Tables, error) {
	t := New()
	t.Components, t.ObjectNames = map[int32][]int32{}, map[int32]string{}
	t.ObjectTypes, t.ZoneNames, t.ZoneFiles = map[int32]string{}, map[int32]string{}, map[int32]string{}
	renderRows := map[int32]int32{}
	_, err := readTable(db, "ComponentsRegistry", []string{"id", "component_type", "component_id"}, func(lot int32, row []any) {
		t.addComponent(lot, row)
		if id, hasID := row[2].(int64); hasID && row[1] == int64(renderComponent) {
			renderRows[lot] = int32(id)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("the database cannot be read: %w", err)
	}
	if len(t.Components) == 0 {
		return nil, ErrWrongDatabase
	}

	notUTF8 := 0
	keep := func(table map[int32]string, id int32, cell any) {
		text, _ := cell.(string)
		if !utf8.ValidString(text) {
			notUTF8++
			text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte has a character
		}
		if text != "" {
			table[id] = text
		}
	}
	names := func(table, what string, columns []string, visit func(int32, []any)) {
		if found, err := readTable(db, table, columns, visit); err != nil {
			t.Notices = append(t.Notices, fmt.Sprintf("Its %s table cannot be read (%v), so %s go by number.", table, err, what))
		} else if !found {
			t.Notices = append(t.Notices, fmt.Sprintf("It has no %s table with names, so %s go by number.", table, what))
		}
	}
	names("Objects", "objects", []string{"id", "name", "displayName", "type"}, func(lot int32, row []any) {
		keep(t.ObjectNames, lot, row[1])
		keep(t.ObjectNames, lot, row[2])
		keep(t.ObjectTypes, lot, row[3])
	})
	names("ZoneTable", "zones", []string{"zoneID", "DisplayDescription", "zoneName"}, func(zone int32, row []any) {
		keep(t.ZoneNames, zone, row[1])
		keep(t.ZoneFiles, zone, row[2])
	})
	t.readColors(db)
	unfinished := *t
	unfinished.Unfinished = true
	early(&unfinished)

	t.readAssets(db, renderRows)
	t.Behaviors = behaviorsIn(db)
	t.readMissions(db, keep)
	if notUTF8 > 0 {
		t.Notices = append(t.Notices, fmt.Sprintf("Names that are not UTF-8 (%d) were read as Windows-1252, the game's own encoding.", notUTF8))
	}
	return t, nil
}

// readColors passes over a missing table: bricks have colours of our own to fall back on.
func (t *Tables) readColors(db Database) {
	t.CharacterColors, t.MaterialColors = map[int32][4]float32{}, map[int32][4]float32{}
	_, err := readTable(db, "BrickColors", []string{"id", "red", "green", "blue", "alpha", "legopaletteid"}, func(id int32, row []any) {
		var color [4]float32
		for i := range color {
			whole, _ := row[1+i].(int64)
			fraction, _ := row[1+i].(float64)
			if channel := float64(whole) + fraction; channel > 0 {
				color[i] = float32(min(channel, 1))
			}
		}
		t.CharacterColors[id] = color
		if material, isNumber := row[5].(int64); isNumber {
			t.MaterialColors[int32(material)] = color
		}
	})
	if err != nil {
		t.Notices = append(t.Notices, fmt.Sprintf("Its BrickColors table cannot be read (%v), so colours may differ from the game's.", err))
	}
}

// readTable visits the rows whose first column is a number. The first two columns must exist; missing later ones
// are nil.
func readTable(db Database, table string, wanted []string, visit func(id int32, row []any)) (found bool, err error) {
	existing, err := db.Columns(table)
	if err != nil {
		return false, err
	}
	var columns []string
	var places []int
	for place, name := range wanted {
		if at := slices.IndexFunc(existing, func(s string) bool { return strings.EqualFold(s, name) }); at >= 0 {
			columns, places = append(columns, existing[at]), append(places, place)
		} else if place < 2 {
			return false, nil
		}
	}
	row := make([]any, len(wanted))
	return true, db.Rows(table, columns, func(cells []any) {
		for i, place := range places {
			row[place] = cells[i]
		}
		if id, isNumber := row[0].(int64); isNumber {
			visit(int32(id), row)
		}
	})
}
