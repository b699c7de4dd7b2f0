package viewer

import (
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/index"
)

func init() {
	index.TablesOf = func(gameData any) *gamedata.Tables { return gameData.(*GameData).tables }
}
