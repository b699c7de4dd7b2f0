package index

import (
	"fmt"

	"brickshark/bundle"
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
