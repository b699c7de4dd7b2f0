package pairing_test

import (
	"testing"

	"brickshark/bundle"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

func TestAChangeMayComeInTheConstructionOrRightAfter(t *testing.T) {
	movedAfter := func(delay int64) *index.Index {
		return made("", func(s *scene) {
			s.model(spawned|1, 7, 1)
			s.Time += delay
			p := &replica.Packet{Op: replica.Update, NetworkID: 1, Header: replica.Header{LOT: replica.BrickModelLOT}}
			p.Layout = replica.Registry(nil).UsualLayout(&p.Header, replica.Dialect{Stock: true})
			p.Simple.Place = replica.Place{Sent: true, Position: wire.Vec3{2}, Rotation: wire.Identity}
			s.say(bundle.Sent, p)
		})
	}
	at := func(x float32) *index.Index { return made("", func(s *scene) { s.model(spawned|1, 7, x) }) }
	for _, c := range []struct {
		a, b   *index.Index
		passes bool
	}{
		{movedAfter(second / 10), at(2), true},
		{at(2), movedAfter(second / 10), true},
		{movedAfter(2 * second), at(2), false},
		{movedAfter(second / 10), at(3), false},
		{movedAfter(second / 10), at(1), false},
	} {
		if r := compare(c.a, c.b); (r.Unaccepted == 0) != c.passes {
			t.Errorf("want it to pass: %v; %+v", c.passes, r.Differences)
		}
	}
}
