package index

import (
	"cmp"
	"math"
	"strconv"

	"brickshark/viewer/game"
)

// TimeAt is the reverse of Seconds. It stays within a second of the capture.
func (x *Index) TimeAt(seconds float64) int64 {
	return x.Start() + int64(math.Round(max(-1, min(seconds, x.Seconds(x.End())+1))*1e6))
}

// ZoneLabel is a zone's name, or failing that its number.
func (x *Index) ZoneLabel(zone uint16) string {
	return cmp.Or(x.ZoneName(zone), "Zone "+strconv.Itoa(int(zone)))
}

// HasInventedTimes reports whether the capture came without times, so that its importer made them up or estimated them.
func (x *Index) HasInventedTimes() bool {
	inventor, is := x.game.(game.TimeInventor)
	return is && inventor.HasInventedTimes(x.Metadata()) || x.HasEstimatedTimes()
}
