package minecraft

import (
	"io"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/demo"
	"brickshark/viewer/game"
)

var (
	_ game.Demonstrator = Game{}
	_ game.Ticker       = Game{}
)

func (Game) WriteDemo(out io.Writer) error { return demo.Write(out) }

func (Game) IsDemo(metadata bundle.Metadata) bool { return metadata["origin"] == demo.Origin }

func (Game) TickLength() time.Duration { return 50 * time.Millisecond }
