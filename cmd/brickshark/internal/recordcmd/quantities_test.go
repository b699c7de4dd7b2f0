package recordcmd

import (
	"testing"
	"time"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]time.Duration{"7d": 168 * time.Hour, "1.5D": 36 * time.Hour, "1d 2H": 26 * time.Hour, "30m": 30 * time.Minute, "7": 0} {
		var duration durationFlag
		if err := duration.Set(text); time.Duration(duration) != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %v, %v", text, duration, err)
		}
	}
}
