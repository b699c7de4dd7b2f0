package page

import (
	"testing"
	"time"
)

// PauseOften makes long work give way to other requests at nearly every chance, for the rest of a test.
func PauseOften(t *testing.T) {
	usual := sliceTime
	sliceTime = 20 * time.Microsecond
	t.Cleanup(func() { sliceTime = usual })
}
