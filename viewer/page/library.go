package page

import (
	"encoding/json"
	"fmt"

	"brickshark/decode/lego/gamedata"
)

// Store keeps text between visits.
type Store interface {
	Get(key string) (value string, err error) // "" if there is none
	Put(key, value string) error
	Clear() error
}

// library is the user's game data: one database and one locale, each under its own key in the store.
type library struct {
	store    Store
	restored bool
	files    [2]*gameFile
	trouble  string
	client   *clientFolder // nil until one is dropped; it cannot be remembered
}

var storeKeys = [2]string{"database", "locale"}

// gameFile is also the stored form. Its tables carry the version.
type gameFile struct {
	Name   string          `json:"name"`
	Tables json.RawMessage `json:"tables"`

	parsed     *gamedata.Tables
	remembered bool
}

// GameData is what the page shows of the library.
type GameData struct {
	Files   []GameDataFile `json:"files"`
	Client  string         `json:"client"`  // the folder's name, or ""
	Trouble string         `json:"trouble"` // with the store
}

// GameDataFile is one file in use.
type GameDataFile struct {
	Name       string   `json:"name"`
	Role       string   `json:"role"` // "database" or "locale"
	Objects    int      `json:"objects"`
	Remembered bool     `json:"remembered"`
	Notices    []string `json:"notices"`
}

// restore reads the store once. One that cannot be read is no news until there is something to put in it.
func (l *library) restore() {
	if l.restored {
		return
	}
	l.restored = true
	for slot, key := range storeKeys {
		text, err := l.store.Get(key)
		if err != nil || text == "" {
			continue
		}
		file := gameFile{remembered: true}
		if err = json.Unmarshal([]byte(text), &file); err == nil {
			file.parsed, err = gamedata.Parse(file.Tables)
		}
		if err != nil {
			l.trouble = fmt.Sprintf("The remembered %s is not used: %v. Drop the file again.", key, err)
			continue
		}
		file.Tables, l.files[slot] = nil, &file
	}
}

func (l *library) tables() *gamedata.Tables {
	l.restore()
	var layers []*gamedata.Tables
	for _, file := range l.files {
		if file != nil {
			layers = append(layers, file.parsed)
		}
	}
	return gamedata.Merge(layers...)
}

func (l *library) status() GameData {
	l.restore()
	status := GameData{Files: []GameDataFile{}, Trouble: l.trouble}
	if l.client != nil {
		status.Client = l.client.name
	}
	for slot, file := range l.files {
		if file != nil {
			status.Files = append(status.Files, GameDataFile{
				Name: file.Name, Role: storeKeys[slot], Remembered: file.remembered,
				Objects: max(len(file.parsed.Components), len(file.parsed.ObjectNames)),
				Notices: append([]string{}, file.parsed.Notices...),
			})
		}
	}
	return status
}

// use takes the tables that the importer made of a file.
func (l *library) use(file gameFile) (status GameData, err error) {
	l.restore()
	file.parsed, err = gamedata.Parse(file.Tables)
	if err != nil {
		return status, err
	}
	slot := 0
	if file.parsed.Components == nil {
		slot = 1
	}
	text, err := json.Marshal(file)
	if err == nil {
		err = l.store.Put(storeKeys[slot], string(text))
	}
	l.trouble, file.remembered = "", err == nil
	if err != nil {
		l.trouble = fmt.Sprintf("This browser will not remember %s (%v), so drop it again next time.", file.Name, err)
	}
	file.Tables, l.files[slot] = nil, &file
	return l.status(), nil
}

func (l *library) forget() (GameData, error) {
	l.restore()
	err := l.store.Clear()
	for _, file := range l.files {
		if err != nil && file != nil && file.remembered {
			return GameData{}, fmt.Errorf("the browser's store could not be cleared: %w", err)
		}
	}
	l.files, l.trouble, l.client = [2]*gameFile{}, "", nil
	return l.status(), nil
}
