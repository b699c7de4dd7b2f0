package sandbox

import (
	"crypto/rand"
	"database/sql"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/lego/serverdb"
)

// newOwner is what a character of another database is in the sandbox's.
type newOwner struct{ id, clone, account string }

// addBelongings adds the rows of the characters that have a StoredID. Their friends get a name, and no save.
func addBelongings(db *sql.DB, o *Options) error {
	owners := map[string]newOwner{}
	for _, account := range o.Accounts {
		for _, c := range account.Characters {
			if c.StoredID != 0 {
				owners[strconv.FormatInt(c.StoredID, 10)] = newOwner{strconv.FormatInt(c.ID, 10), fmt.Sprint(c.Clone), account.Name}
			}
		}
	}
	friends, err := addFriends(db, o.Belongings[serverdb.Characters], owners)
	if err != nil {
		return fmt.Errorf("adding friends: %w", err)
	}
	isKnown := func(id string) bool { return owners[id].id != "" || friends[id] }
	added := map[string]bool{} // a table's name and a row's ID
	for _, table := range serverdb.Tables {
		for _, row := range o.Belongings[table.Name] {
			whose := row[table.Columns[0]]
			switch {
			case table.Name == serverdb.Characters || table.Name == serverdb.Saves:
			case table.Within == "" && !isKnown(whose), table.Within != "" && !added[table.Within+whose]:
			case row["friend_id"] != "" && !isKnown(row["friend_id"]):
			default:
				if err := addRow(db, &table, row, owners); err != nil {
					return fmt.Errorf("adding to the table %s: %w", table.Name, err)
				}
				added[table.Name+row["id"]] = true
			}
		}
	}
	return nil
}

// addFriends puts them on an account whose password nobody has. One whose name is taken is left out.
func addFriends(db *sql.DB, characters []serverdb.Row, owners map[string]newOwner) (added map[string]bool, err error) {
	const account = "friends-of-replay"
	added = map[string]bool{}
	friends := slices.DeleteFunc(slices.Clone(characters), func(row serverdb.Row) bool { return owners[row["id"]].id != "" })
	if len(friends) == 0 {
		return added, nil
	}
	if err := addAccount(db, Account{Name: account, Password: rand.Text()}, 0); err != nil {
		return nil, err
	}
	for _, friend := range friends {
		result, err := db.Exec(`INSERT OR IGNORE INTO charinfo (id, account_id, name, pending_name, needs_rename, last_login)
			SELECT ?, id, ?, '', 0, 0 FROM accounts WHERE name = ?`, friend["id"], friend["name"], account)
		if err != nil {
			return nil, err
		}
		count, _ := result.RowsAffected() // SQLite always knows
		added[friend["id"]] = count == 1
	}
	return added, nil
}

// addRow leaves it to SQLite to make numbers of the text, by each column's type.
func addRow(db *sql.DB, table *serverdb.Table, row serverdb.Row, owners map[string]newOwner) error {
	values, owner := map[string]any{}, owners[row[table.Columns[0]]]
	for _, column := range table.Columns {
		value, has := row[column]
		isCharacter := column == "friend_id" || column == "sender_id" || column == table.Columns[0] && table.Within == ""
		switch {
		case !has:
		case isCharacter && owners[value].id != "":
			values[column] = owners[value].id
		case column == "clone_id":
			values[column] = owner.clone
		case column == serverdb.Bricks:
			bricks, err := base64.StdEncoding.DecodeString(value)
			if err != nil {
				return err
			}
			var account int64
			if err := db.QueryRow(`SELECT id FROM accounts WHERE name = ?`, owner.account).Scan(&account); err != nil {
				return err
			}
			values[column], values["account_id"] = bricks, account
		default:
			values[column] = value
		}
	}
	columns, arguments := slices.Sorted(maps.Keys(values)), []any{}
	for _, column := range columns {
		arguments = append(arguments, values[column])
	}
	query := "INSERT INTO " + table.Name + " (" + strings.Join(columns, ", ") + ") VALUES (?" + strings.Repeat(", ?", len(columns)-1) + ")"
	_, err := db.Exec(query, arguments...)
	return err
}

// highestIDAmong is highestID for rows.
func highestIDAmong(rows serverdb.Rows) (highest int64) {
	for _, table := range rows {
		for _, row := range table {
			for _, value := range row {
				highest = max(highest, highestID(value))
			}
		}
	}
	return highest
}
