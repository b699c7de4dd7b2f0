package reading

import (
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

var _ game.Skimmer = (*decoder)(nil)

func (d *decoder) Skim(s *wire.Skim) {
	d.packets.Skim(s)
	d.replicas.Skim(s)
}
