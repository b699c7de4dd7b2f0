package pairing

import (
	"slices"

	"brickshark/viewer/diff"
)

// HasWandered reports whether an object that the server steers took another course than in the recording.
func HasWandered(result *diff.Result) bool {
	return slices.ContainsFunc(result.Pairs, func(pair diff.Pair) bool { return pair.Excuse == anotherCourse })
}
