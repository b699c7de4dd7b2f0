package page

import (
	"testing"
	"time"
)

// PauseOften makes long work give way to other requests at nearly every chance, for the rest of a test.
func PauseOften(t *testing.T) {
	usual, usualForIndex := sliceTime, indexSliceTime
	sliceTime, indexSliceTime = 20*time.Microsecond, 20*time.Microsecond
	t.Cleanup(func() { sliceTime, indexSliceTime = usual, usualForIndex })
}

// ListAfter has the game read only about that many records before the rest are listed, for the rest of a test.
func ListAfter(t *testing.T, records int) {
	usual := headStart
	headStart = records
	t.Cleanup(func() { headStart = usual })
}
