package reading

import (
	"cmp"

	"brickshark/bundle/lego/pcapimport"
	"brickshark/decode/sorting"
	"brickshark/viewer/game"
)

var _ game.Landmarker = (*Reading)(nil)

// Landmarks are the connections of which a pcap gave no game packet.
func (r *Reading) Landmarks() (marks []game.Landmark) {
	for _, c := range r.pcap().Connections {
		if c.Attempt != 0 {
			marks = append(marks, game.Landmark{Time: c.Start, Label: c.Server + ", " + string(c.Reached), Trouble: c.Reached != pcapimport.Encrypted})
		}
	}
	sorting.SortStableFunc(marks, func(a, b game.Landmark) int { return cmp.Compare(a.Time, b.Time) })
	return marks
}
