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

func (d *decoder) Alike(a, b int32) bool { return *d.replicas.Object(a) == *d.replicas.Object(b) }
