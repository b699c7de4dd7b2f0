package lego

import (
	"io"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/viewer/game"
	"brickshark/viewer/page/userdata"
)

var (
	_ userdata.Parser       = Game{}
	_ userdata.ClientOpener = Game{}
)

// Browsers have stored files under these keys.
const databaseRole, localeRole = "database", "locale"

func (Game) DataRoles() []string { return []string{databaseRole, localeRole} }

func (Game) ParseData(text []byte) (userdata.Parsed, error) {
	tables, err := gamedata.Parse(text)
	if err != nil {
		return userdata.Parsed{}, err
	}
	role := databaseRole
	if tables.Components == nil {
		role = localeRole
	}
	return userdata.Parsed{Data: tables, Role: role, Objects: max(len(tables.Components), len(tables.ObjectNames)), Notices: tables.Notices}, nil
}

func (Game) MergeData(files []game.Data, forClip bool) game.Data {
	var layers []*gamedata.Tables
	for _, file := range files {
		layers = append(layers, file.(*gamedata.Tables))
	}
	merged := gamedata.Merge(layers...)
	if forClip {
		merged.Components = nil
	}
	return merged
}

func (Game) OpenClient(paths []string, contents []*io.SectionReader) game.Data {
	files := make([]client.File, len(paths))
	for i := range files {
		files[i] = client.File{Path: paths[i], Content: contents[i]}
	}
	return client.Open(files)
}
