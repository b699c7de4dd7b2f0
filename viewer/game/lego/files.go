package lego

import (
	"bytes"
	"io"

	"brickshark/bundle/format"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/navmesh"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/viewer/game/lego/navmeshes"
)

var (
	_ format.Recognizer    = Game{}
	_ format.ZipRecognizer = Game{}
)

func (Game) Recognize(start []byte, size int64) format.Recognized {
	model := format.Recognized{Kind: format.KindModel}
	switch data := gamedata.Sniff(start, size); {
	case bytes.HasPrefix(start, []byte(sd0.Magic)), lxfml.Sniff(start), nif.Sniff(start):
		return model
	case navmesh.Is(start):
		return format.Recognized{Kind: format.KindGround}
	case data == gamedata.SQLite:
		return format.Recognized{Kind: format.KindGameData, Importer: "legosqlite"}
	case data != gamedata.NotGameData:
		return format.Recognized{Kind: format.KindGameData, Importer: "legodata"}
	}
	if inflated, _ := sd0.Inflate(start, gamedata.SniffSize); lxfml.Sniff(inflated) {
		return model
	}
	return format.Recognized{}
}

func (Game) RecognizeZip(file *io.SectionReader) format.Recognized {
	if lxfml.IsLXF(file, file.Size()) {
		return format.Recognized{Kind: format.KindModel}
	}
	if navmeshes.InZip(file) {
		return format.Recognized{Kind: format.KindGroundZip}
	}
	return format.Recognized{}
}

func (Game) Recognizes() []string {
	return []string{"a brick model", "a navmesh", "a CDServer.sqlite", "a cdclient.fdb", "a locale.xml"}
}
