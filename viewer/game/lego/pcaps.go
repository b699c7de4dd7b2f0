package lego

import (
	"io"

	"brickshark/bundle/format"
	"brickshark/bundle/lego/pcapimport"
)

var _ format.KeyedPcapImporter = Game{}

func (g Game) Title() string { return g.Terms().Title }

func (Game) ImportKeyedPcap(out io.Writer, frames format.Frames, keys []format.Key) ([]string, error) {
	return pcapimport.Import(out, frames, keys)
}
