package lego

import (
	"bytes"
	"encoding/json"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/brickmodels"
	"brickshark/viewer/game/lego/savedproperty"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
)

var (
	_ userdata.SavedParser = Game{}
	_ stage.SavedTeller    = Game{}
	_ stage.SavedModels    = (*brickmodels.Models)(nil)
)

func (Game) IsSaved(tables []byte) bool {
	return bytes.HasPrefix(tables, []byte(`{"savedProperties":`))
}

func (Game) ParseSaved(tables []byte) (game.Data, []string, error) {
	var saved serverdb.Saved
	err := json.Unmarshal(tables, &saved)
	return &saved, saved.Notices, err
}

func (Game) OpenSaved(x *index.Index, file game.Data) stage.SavedWorlds {
	saved, is := file.(*serverdb.Saved)
	if !is || x.Metadata()["origin"] == demo.Origin {
		return nil
	}
	return savedproperty.New(x, saved)
}
