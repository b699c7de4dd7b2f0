package viewer

import (
	"fmt"
	"os"

	"brickshark/decode/gamedata"
	"brickshark/decode/gamedata/load"
)

// GameData is what Brickshark needs of one of the game's files.
type GameData struct {
	tables *gamedata.Tables
}

// LoadGameData reads a CDServer.sqlite, a cdclient.fdb or a locale.xml, whatever it is called.
func LoadGameData(path string) (*GameData, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: it is a folder, not a file", path)
	}
	tables, err := load.File(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &GameData{tables}, nil
}

// IsDatabase reports whether the file was a database. A locale only gives names.
func (g *GameData) IsDatabase() bool { return g.tables.Components != nil }

// Notices are sentences about what the file lacks.
func (g *GameData) Notices() []string { return g.tables.Notices }
