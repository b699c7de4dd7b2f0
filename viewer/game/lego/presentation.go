package lego

import (
	"io"

	"brickshark/bundle"
	"brickshark/bundle/lego/demo"
	"brickshark/viewer/game"
)

var (
	_ game.Demonstrator = Game{}
	_ game.TimeInventor = Game{}
	_ game.Summarizer   = Game{}
)

func (Game) WriteDemo(out io.Writer) error {
	_, err := demo.Write(out, demo.Options{})
	return err
}

func (Game) IsDemo(metadata bundle.Metadata) bool { return metadata["origin"] == demo.Origin }

func (Game) HasInventedTimes(metadata bundle.Metadata) bool {
	return metadata["origin"] == bundle.OriginLive
}

func (Game) NotableFields() game.NotableFields {
	return game.NotableFields{
		Telling: []string{"message", "senderName", "responseCode", "health", "position", "name", "username", "mapID", "text"},
		Silent:  []string{"networkID", "objectID", "lot", "sequence"},
		Zones:   []string{"mapID", "zoneID"},
	}
}
