package viewer

import (
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
)

// GameData is what Brickshark needs of one of the game's files.
type GameData struct {
	tables *gamedata.Tables
}

// LoadGameData reads a CDServer.sqlite, a cdclient.fdb or a locale.xml, whatever it is called.
func LoadGameData(path string) (*GameData, error) {
	tables, err := load.Path(path)
	if err != nil {
		return nil, err
	}
	return &GameData{tables}, nil
}

// IsDatabase reports whether the file was a database. A locale only gives names.
func (g *GameData) IsDatabase() bool { return g.tables.Components != nil }

// Notices are sentences about what the file lacks.
func (g *GameData) Notices() []string { return g.tables.Notices }
