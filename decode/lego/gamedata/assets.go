package gamedata

import (
	"fmt"
	"path"
	"strings"
	"sync"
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
func (t *Tables) readAssets(db Database, rowOfLOT map[int32]int32) {
	stored := make(map[int32]Asset, len(rowOfLOT))
	_, err := readTable(db, "RenderComponent", []string{"id", "render_asset", "LXFMLFolder"}, func(id int32, row []any) {
		file, _ := row[1].(string)
		folder, _ := row[2].(string)
		stored[id] = Asset{file, folder}
	})
	if err != nil {
		t.Notices = append(t.Notices, fmt.Sprintf("Its RenderComponent table cannot be read (%v), so objects are drawn as markers.", err))
		return
	}
	for _, id := range rowOfLOT {
		if NormalPath(stored[id].File) != "" {
			// The paths take longer to tidy than to read, and few commands need them.
			t.Assets.rows = sync.OnceValue(func() map[int32]Asset { return assetsByLOT(stored, rowOfLOT) })
			return
		}
	}
}

func assetsByLOT(stored map[int32]Asset, rowOfLOT map[int32]int32) map[int32]Asset {
	assets := map[int32]Asset{}
	for lot, id := range rowOfLOT {
		if file := NormalPath(stored[id].File); file != "" {
			assets[lot] = Asset{file, NormalPath(stored[id].LXFMLFolder)}
		}
	}
	return assets
}
