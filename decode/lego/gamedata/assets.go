package gamedata

import (
	"path"
	"strings"
)

// renderComponent is the component type whose rows are in RenderComponent.
const renderComponent = 2

// Asset is what the game draws for a LOT. Both paths are as NormalPath gives them.
type Asset struct {
	File        string `json:"file"`                  // below res; nearly always a .nif or a .kfm
	LXFMLFolder string `json:"lxfmlFolder,omitempty"` // below res/BrickModels
}

// NormalPath is a path from one of the game's files in lower case, with single forward slashes.
func NormalPath(stored string) string {
	return strings.TrimPrefix(path.Clean("/"+strings.ToLower(strings.ReplaceAll(strings.TrimSpace(stored), `\`, "/"))), "/")
}

// readAssets takes the row of RenderComponent that each LOT has. A database without that table has no Assets.
func readAssets(db Database, rowOfLOT map[int32]int32) (map[int32]Asset, error) {
	rows := map[int32]Asset{}
	_, err := readTable(db, "RenderComponent", []string{"id", "render_asset", "LXFMLFolder"}, func(id int32, row []any) {
		file, _ := row[1].(string)
		folder, _ := row[2].(string)
		rows[id] = Asset{NormalPath(file), NormalPath(folder)}
	})
	if err != nil {
		return nil, err
	}
	assets := map[int32]Asset{}
	for lot, id := range rowOfLOT {
		if rows[id].File != "" {
			assets[lot] = rows[id]
		}
	}
	return assets, nil
}
