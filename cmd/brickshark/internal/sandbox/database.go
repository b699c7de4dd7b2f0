package sandbox

import (
	"cmp"
	"database/sql"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/crypto/bcrypt"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	// A persistent ID is this bit and a number from the database's ID tracker.
	characterBit = 1 << 60
	// Flag bits start at 46. The tracker never counts this far, and must have room to count.
	trackerLimit = 1 << 45
	// Stock lists no more than this many characters of an account.
	listedCharacters = 4
)

// addAccounts fills the database that master's migrations made.
func addAccounts(path string, o *Options) error {
	lastID := identify(o.Accounts, highestIDAmong(o.Belongings), o.Warn)
	address := url.URL{Scheme: "file", Path: path, RawQuery: "mode=rw&_pragma=synchronous(off)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	defer db.Close()
	for _, account := range o.Accounts {
		if err := addAccount(db, account, max(account.GMLevel, o.GMLevel)); err != nil {
			return fmt.Errorf("adding the account %q: %w", account.Name, err)
		}
		if len(account.Characters) > listedCharacters {
			o.Warn(fmt.Sprintf("the account %q has %d characters, but the server lists only %d",
				account.Name, len(account.Characters), listedCharacters))
		}
	}
	if err := addBelongings(db, o); err != nil {
		return err
	}
	if lastID == 0 {
		return nil
	}
	_, err = db.Exec(`DELETE FROM object_id_tracker; INSERT INTO object_id_tracker (last_object_id) VALUES (?)`, lastID)
	return err
}

func addAccount(db *sql.DB, account Account, gmLevel int) error {
	hash, err := bcrypt.GenerateFromPassword([]byte(account.Password), bcrypt.MinCost)
	if err != nil {
		return err
	}
	var accountID int64
	err = db.QueryRow(`INSERT INTO accounts (name, password, gm_level) VALUES (?, ?, ?) RETURNING id`,
		account.Name, string(hash), gmLevel).Scan(&accountID)
	if err != nil {
		return err
	}
	now := time.Now().Unix()
	for i, c := range account.Characters {
		// The character list is sorted by last login, latest first.
		_, err := db.Exec(`INSERT INTO charinfo (id, account_id, name, pending_name, needs_rename, last_login, prop_clone_id)
			VALUES (?, ?, ?, '', 0, ?, ?)`, c.ID, accountID, c.Name, now-1-int64(i), c.Clone)
		if err == nil {
			_, err = db.Exec(`INSERT INTO charxml (id, xml_data) VALUES (?, ?)`, c.ID, c.XML)
		}
		if err != nil {
			return fmt.Errorf("character %q: %w", c.Name, err)
		}
	}
	return nil
}

// identify gives every character an ID, a name and a clone of its own, and returns the ID tracker's new value, or 0 if
// there are no characters. Whoever asks first for a name or a clone gets it. IDs up to taken are in use.
func identify(accounts []Account, taken int64, warn func(string)) (lastID int64) {
	var characters []*Character
	names, clones := map[string]*Character{}, map[uint32]*Character{}
	for _, account := range accounts {
		for i := range account.Characters {
			c := &account.Characters[i]
			characters = append(characters, c)
			c.Name = cmp.Or(c.Name, "Replay")
			claim(names, strings.ToLower(c.Name), c)
			claim(clones, c.Clone, c)
			lastID = max(lastID, 1, taken, highestID(c.XML)) // a new tracker starts at 1
		}
	}
	nextClone := uint32(1)
	for _, c := range characters {
		lastID++
		c.ID = characterBit | lastID
		for name, n := c.Name, 2; !claim(names, strings.ToLower(c.Name), c); n++ {
			c.Name = name + strconv.Itoa(n)
		}
		wanted := c.Clone
		for ; c.Clone == 0 || !claim(clones, c.Clone, c); nextClone++ {
			c.Clone = nextClone
		}
		if wanted != 0 && wanted != c.Clone {
			warn(fmt.Sprintf("property clone %d is taken, so %q has clone %d", wanted, c.Name, c.Clone))
		}
	}
	return lastID
}

// claim gives key to c unless another has it, and reports whether c has it.
func claim[K comparable](owners map[K]*Character, key K, c *Character) bool {
	if owners[key] == nil {
		owners[key] = c
	}
	return owners[key] == c
}

var longNumber = regexp.MustCompile(`[0-9]{19,}`)

// highestID returns the highest tracker number in a save. IDs stand in many attributes and inside config text (items,
// pets, models), so every number counts: one too many costs nothing.
func highestID(save string) (highest int64) {
	for _, digits := range longNumber.FindAllString(save, -1) {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && id-characterBit < trackerLimit {
			highest = max(highest, id-characterBit)
		}
	}
	return highest
}
