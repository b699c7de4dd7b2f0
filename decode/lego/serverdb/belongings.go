package serverdb

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/gamedata"
)

// Row is a row's values by column, as text. A NULL is left out, and the column Bricks is in base64.
type Row map[string]string

// Rows are rows by table.
type Rows map[string][]Row

// The tables of characters, and the one column that is not text.
const (
	Characters = "charinfo"
	Saves      = "charxml"
	Bricks     = "lxfml"
)

// Table is one that holds what belongs to characters.
type Table struct {
	Name    string
	Columns []string // the only ones that are read. The first says whose a row is
	// Within is the table in whose "id" that first column points, or "" if it is a character's ID.
	Within string
}

// Tables are all that is ever read of characters. None has an account, a password, a key or an address.
var Tables = []Table{
	{Name: Characters, Columns: strings.Fields("id name prop_clone_id")},
	{Name: Saves, Columns: strings.Fields("id xml_data")},
	{Name: propertiesTable, Columns: strings.Fields(`owner_id id template_id clone_id zone_id name description rent_amount rent_due
		privacy_option mod_approved last_updated time_claimed rejection_reason reputation performance_cost`)},
	{Name: modelsTable, Within: propertiesTable, Columns: strings.Fields(`property_id id ugc_id lot x y z rx ry rz rw
		model_name model_description behavior_1 behavior_2 behavior_3 behavior_4 behavior_5`)},
	{Name: blueprintsTable, Columns: strings.Fields("character_id id is_optimized bake_ao " + Bricks)},
	{Name: "ugc_modular_build", Columns: strings.Fields("character_id ugc_id ldf_config")},
	{Name: "behaviors", Columns: strings.Fields("character_id behavior_id behavior_info")},
	{Name: "friends", Columns: strings.Fields("player_id friend_id best_friend")},
	{Name: "mail", Columns: strings.Fields(`receiver_id id receiver_name sender_id sender_name time_sent subject body
		attachment_id attachment_lot attachment_subkey attachment_count was_read`)},
}

// ErrNoCharacters says that a database is readable, but not the server's.
var ErrNoCharacters = errors.New("it is not the server's own database: it lacks the table charinfo or charxml")

// ID is the ID in a column, or 0.
func (r Row) ID(column string) int64 {
	id, _ := strconv.ParseInt(r[column], 10, 64)
	return id
}

var accountAttribute = regexp.MustCompile(`\sacct="[^"]*"`)

// Belongings reads the characters that choose picks from all, with what is theirs, and the names of their friends. Tables
// and columns that this version of the server lacks are passed over.
func Belongings(db gamedata.Database, choose func(all []Row) []Row) (Rows, error) {
	for _, table := range []string{Characters, Saves} {
		if columns, err := db.Columns(table); err != nil {
			return nil, fmt.Errorf("the database cannot be read: %w", err)
		} else if columns == nil {
			return nil, ErrNoCharacters
		}
	}
	all, err := Tables[0].read(db, func(Row) bool { return true })
	if err != nil {
		return nil, err
	}
	found := Rows{Characters: choose(slices.Clone(all))}
	chosen := valuesOf(found[Characters], "id")
	for _, table := range Tables[1:] {
		owners := chosen
		if table.Within != "" {
			owners = valuesOf(found[table.Within], "id")
		}
		// A friendship has one row, whoever asked.
		found[table.Name], err = table.read(db, func(row Row) bool { return owners[row[table.Columns[0]]] || owners[row["friend_id"]] })
		if err != nil {
			return nil, err
		}
	}
	asking, asked := valuesOf(found["friends"], "player_id"), valuesOf(found["friends"], "friend_id")
	for _, row := range all {
		if id := row["id"]; !chosen[id] && (asking[id] || asked[id]) {
			found[Characters] = append(found[Characters], Row{"id": id, "name": row["name"]})
		}
	}
	for _, save := range found[Saves] {
		save["xml_data"] = accountAttribute.ReplaceAllString(save["xml_data"], "")
	}
	return found, nil
}

func valuesOf(rows []Row, column string) map[string]bool {
	values := map[string]bool{}
	for _, row := range rows {
		if row[column] != "" {
			values[row[column]] = true
		}
	}
	return values
}

func (t *Table) read(db gamedata.Database, isWanted func(Row) bool) ([]Row, error) {
	existing, err := db.Columns(t.Name)
	columns := slices.DeleteFunc(slices.Clone(t.Columns), func(name string) bool {
		return !slices.ContainsFunc(existing, func(other string) bool { return strings.EqualFold(name, other) })
	})
	wanted := []Row{}
	if err == nil && len(columns) > 0 {
		err = db.Rows(t.Name, columns, func(cells []any) {
			row := Row{}
			for i, cell := range cells {
				if cell != nil {
					row[columns[i]] = fmt.Sprint(cell)
				}
			}
			if !isWanted(row) {
				return
			}
			if bricks, has := row[Bricks]; has {
				row[Bricks] = base64.StdEncoding.EncodeToString([]byte(bricks))
			}
			wanted = append(wanted, row)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the table %s cannot be read: %w", t.Name, err)
	}
	return wanted, nil
}
