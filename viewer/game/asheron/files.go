package asheron

import (
	"io"

	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/format"
)

var _ format.PcapImporter = Game{}

func (g Game) Title() string { return g.Terms().Title }

func (Game) ImportPcap(out io.Writer, frames format.Frames) error {
	return pcapimport.Import(out, frames, nil)
}
