// Package userdata holds the game files that the user has given the page, and remembers them between visits. It is not
// public API and may change.
package userdata

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"brickshark/viewer/game"
)

// Parser is a game.Game that can use files of its own, such as a database.
type Parser interface {
	// DataRoles lists what such files can be for. One of each is in use, and its role is its key in the Store.
	DataRoles() []string
	// ParseData takes what the importer made of a file.
	ParseData(tables []byte) (Parsed, error)
	// MergeData takes the files in use, in the order of their roles. A clip must read as it did for its sender, so for
	// one it leaves out whatever changes how packets are read.
	MergeData(files []game.Data, forClip bool) game.Data
}

// Parsed is one file, as its game has read it.
type Parsed struct {
	Data    game.Data
	Role    string
	Objects int // how many templates it knows
	Notices []string
}

// ClientOpener is a game.Game that can read the folder of its client.
type ClientOpener interface {
	// OpenClient gives a pointer. It reads nothing until that is needed.
	OpenClient(paths []string, contents []*io.SectionReader) game.Data
}

// Store keeps text between visits.
type Store interface {
	Get(key string) (value string, err error) // "" if there is none
	Put(key, value string) error
	Clear() error
}

// Files is the user's game data.
type Files struct {
	games      *game.Set
	store      Store
	inUse      map[string]*file // by role; nil until the store has been read
	trouble    string
	client     game.Data // nil until a folder is dropped; it cannot be remembered
	clientName string
	grounds    map[uint16]*zoneGround
	saved      game.Data // nil until a server's file is dropped; it is never stored
	savedFile  *SavedFile
}

type file struct {
	Parsed
	name       string
	source     string
	digest     [sha256.Size]byte // of its stored form
	remembered bool
}

// ImportedFile is what the importer made of a file, and also the stored form. Its tables carry the version.
type ImportedFile struct {
	Name   string          `json:"name"`
	Tables json.RawMessage `json:"tables"`
	Source string          `json:"source,omitempty"` // stands for the file's content and the importer's version
}

// GameData is what the page shows of the files.
type GameData struct {
	Files   []GameDataFile `json:"files"`
	Client  string         `json:"client"`  // the folder's name, or ""
	Trouble string         `json:"trouble"` // with the store
	Ground  *GroundStatus  `json:"ground,omitempty"`
	Saved   *SavedFile     `json:"saved,omitempty"`
}

// GameDataFile is one file in use.
type GameDataFile struct {
	Name       string   `json:"name"`
	Role       string   `json:"role"` // such as "database" or "locale"
	Objects    int      `json:"objects"`
	Remembered bool     `json:"remembered"`
	Notices    []string `json:"notices"`
}

// New does not read the store yet.
func New(games *game.Set, store Store) *Files { return &Files{games: games, store: store} }

func (f *Files) parsers() (parsers []Parser) {
	for _, g := range f.games.Games {
		if parser, is := g.(Parser); is {
			parsers = append(parsers, parser)
		}
	}
	return parsers
}

// restore reads the store once. One that cannot be read is not reported until there is something to put in it.
func (f *Files) restore() {
	if f.inUse != nil {
		return
	}
	f.inUse = map[string]*file{}
	f.restoreGrounds()
	for _, parser := range f.parsers() {
		for _, role := range parser.DataRoles() {
			text, err := f.store.Get(role)
			if err != nil || text == "" {
				continue
			}
			var stored ImportedFile
			var parsed Parsed
			err = json.Unmarshal([]byte(text), &stored)
			if err == nil {
				parsed, err = parser.ParseData(stored.Tables)
			}
			if err != nil {
				f.trouble = fmt.Sprintf("The remembered %s is not used: %v. Drop the file again.", role, err)
				continue
			}
			f.inUse[role] = &file{parsed, stored.Name, stored.Source, sha256.Sum256([]byte(text)), true}
		}
	}
}

// Data is what to open a capture with.
func (f *Files) Data(forClip bool) (all []game.Data) {
	f.restore()
	for _, parser := range f.parsers() {
		var own []game.Data
		for _, role := range parser.DataRoles() {
			if file := f.inUse[role]; file != nil {
				own = append(own, file.Data)
			}
		}
		all = append(all, parser.MergeData(own, forClip))
	}
	return all
}

// Status lists the files in use.
func (f *Files) Status() GameData {
	f.restore()
	status := GameData{Files: []GameDataFile{}, Client: f.clientName, Trouble: f.trouble, Ground: f.groundStatus(), Saved: f.savedFile}
	for _, parser := range f.parsers() {
		for _, role := range parser.DataRoles() {
			if file := f.inUse[role]; file != nil {
				status.Files = append(status.Files, GameDataFile{
					Name: file.name, Role: role, Objects: file.Objects, Remembered: file.remembered, Notices: append([]string{}, file.Notices...),
				})
			}
		}
	}
	return status
}

// parse gives a file to the first game that can parse it.
func (f *Files) parse(imported ImportedFile) (parsed Parsed, err error) {
	err = errors.New("no game has a use for the file")
	for _, parser := range f.parsers() {
		parsed, err = parser.ParseData(imported.Tables)
		if err == nil {
			break
		}
	}
	return parsed, err
}

// UseEarly takes the first part of a file, until Use gets the whole. It is not stored, and does not replace a whole file.
func (f *Files) UseEarly(imported ImportedFile) (used bool, err error) {
	f.restore()
	parsed, err := f.parse(imported)
	if err != nil || f.inUse[parsed.Role] != nil {
		return false, err
	}
	parsed.Notices = append(parsed.Notices, "Only a part of it has been read.")
	f.inUse[parsed.Role] = &file{Parsed: parsed, name: imported.Name}
	return true, nil
}

// Origin tells which file an importer is about to read.
type Origin struct{ Name, Source string }

// Has reports whether importing a file would change nothing, since it is in use and the store still holds it.
func (f *Files) Has(origin Origin) bool {
	f.restore()
	for role, file := range f.inUse {
		if origin.Source != "" && origin == (Origin{file.name, file.source}) {
			return f.holds(role, file)
		}
	}
	return false
}

func (f *Files) holds(role string, file *file) bool {
	text, err := f.store.Get(role)
	return err == nil && sha256.Sum256([]byte(text)) == file.digest
}

// Use puts a file in the place of any other of its role, and remembers it.
func (f *Files) Use(imported ImportedFile) (GameData, error) {
	f.restore()
	parsed, err := f.parse(imported)
	if err != nil {
		return GameData{}, err
	}
	text, err := json.Marshal(imported)
	if err == nil {
		err = f.store.Put(parsed.Role, string(text))
	}
	f.inUse[parsed.Role], f.trouble = &file{parsed, imported.Name, imported.Source, sha256.Sum256(text), err == nil}, ""
	if err != nil {
		f.trouble = fmt.Sprintf("This browser will not remember %s (%v), so drop it again next time.", imported.Name, err)
	}
	return f.Status(), nil
}

// Recheck finds out which of the files in use the store still holds, since another tab can forget or replace them.
// They stay in use either way.
func (f *Files) Recheck() GameData {
	f.restore()
	for role, file := range f.inUse {
		file.remembered = f.holds(role, file)
	}
	f.recheckGrounds()
	return f.Status()
}

// Forget drops the files and the client's folder, and clears the store.
func (f *Files) Forget() (GameData, error) {
	f.restore()
	err := f.store.Clear()
	if err != nil && f.remembersAny() {
		return GameData{}, fmt.Errorf("the browser's store could not be cleared: %w", err)
	}
	*f = Files{games: f.games, store: f.store, inUse: map[string]*file{}, grounds: map[uint16]*zoneGround{}}
	return f.Status(), nil
}

func (f *Files) remembersAny() (remembers bool) {
	for _, file := range f.inUse {
		remembers = remembers || file.remembered
	}
	for _, ground := range f.grounds {
		remembers = remembers || ground.remembered
	}
	return remembers
}

// ClientRequest is a dropped folder.
type ClientRequest struct {
	Name  string
	Paths []string // of the files that come with the request
}

// UseClient takes the folder of a game's client.
func (f *Files) UseClient(request ClientRequest, contents []*io.SectionReader) (GameData, error) {
	opener, found := game.First[ClientOpener](f.games)
	if !found {
		return GameData{}, errors.New("no game has a use for the folder")
	}
	if len(request.Paths) != len(contents) {
		return GameData{}, errors.New("the folder's files and their paths do not match")
	}
	f.client, f.clientName = opener.OpenClient(request.Paths, contents), request.Name
	return f.Status(), nil
}

// Client is the folder as its game has opened it, or nil.
func (f *Files) Client() game.Data { return f.client }
