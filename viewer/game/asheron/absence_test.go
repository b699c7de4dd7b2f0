package asheron_test

import (
	"testing"

	"brickshark/world3d"
)

func TestACharacterThatLogsOffIsGone(t *testing.T) {
	x := open(twoTurns())
	first, last := x.PlayerOf(0), x.PlayerOf(x.Len()-1)
	if first.AbsenceAt(first.Stays[0].Time) != world3d.NotAbsent || first.AbsenceAt(last.Stays[0].Time) != world3d.Gone ||
		last.AbsenceAt(last.Stays[0].Time) != world3d.NotAbsent {
		t.Errorf("%+v, then %+v", first, last)
	}
}
