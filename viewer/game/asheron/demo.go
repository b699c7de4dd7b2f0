package asheron

import (
	"io"

	"brickshark/bundle"
	"brickshark/bundle/asheron/demo"
	"brickshark/viewer/game"
)

var _ game.Demonstrator = Game{}

func (Game) WriteDemo(out io.Writer) error { return demo.Write(out) }

func (Game) IsDemo(metadata bundle.Metadata) bool { return metadata["origin"] == demo.Origin }
