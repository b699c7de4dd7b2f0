package baseline

import "brickshark/viewer/index"

// Requests counts what a capture's clients sent, by a digest of each packet.
type Requests struct {
	All map[uint64]int
	Own map[uint64]int // without the steps that a replay made up
}

// RequestsOf reads a whole capture.
func RequestsOf(x *index.Index) (Requests, error) {
	measurer, err := measurerOf(x)
	if err != nil {
		return Requests{}, err
	}
	return measurer.Requests(x)
}

// Relation is what a run is to a recording.
type Relation int

// The relations.
const (
	OtherCapture Relation = iota
	CutShort              // a replay of it that did not get to the end
	WholeReplay
)

// RelationTo goes by what the clients sent, so that it holds for any saved run, whatever its name.
func (r Requests) RelationTo(recording Requests) Relation {
	switch {
	case !isWithin(r.Own, recording.All):
		return OtherCapture
	case !isWithin(recording.Own, r.All):
		return CutShort
	}
	return WholeReplay
}

func isWithin(part, whole map[uint64]int) bool {
	const oneIn = 100 // may be unlike, as when a name had to be made longer
	total, unlike := 0, 0
	for digest, count := range part {
		total += count
		unlike += max(count-whole[digest], 0)
	}
	return unlike*oneIn <= total
}
