package index

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/inside"
)

// TruncationNotice is the one of Notices that is about the file's end.
func TruncationNotice(t *bundle.Truncation) string {
	return Sentence(t.String() + "; the records before it are kept")
}

func holeNotices(holes []bundle.Hole) (notices []string) {
	const listed = 3
	for _, hole := range holes[:min(len(holes), listed)] {
		notices = append(notices, Sentence(hole.String()))
	}
	if len(holes) > listed {
		notices = append(notices, fmt.Sprintf("In all, %d damaged stretches were passed over.", len(holes)))
	}
	return notices
}

// Holes gives each damaged stretch by the index of the record that follows it in the file.
func (x *Index) Holes() map[int]bundle.Hole {
	byEnd, byRecord := map[int64]bundle.Hole{}, map[int]bundle.Hole{}
	for _, hole := range x.reader.Holes() {
		byEnd[hole.Offset+hole.Size] = hole
	}
	for i := 0; i < x.Len() && len(byRecord) < len(byEnd); i++ {
		if hole, follows := byEnd[inside.OffsetOf(x.timeline, i)]; follows {
			byRecord[i] = hole
		}
	}
	return byRecord
}
