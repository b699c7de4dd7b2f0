package pace_test

import (
	"math"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/lego/pace"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

func encoded(layout wire.Layout, direction bundle.Direction) bundle.Record {
	data, bits, err := wire.Encode(layout)
	if err != nil {
		panic(err)
	}
	return bundle.Record{Source: bundle.SourceWorld, Direction: direction, Data: data, Bits: uint32(bits)}
}

func at(x, speed float32) bundle.Record {
	body := &packet.PositionUpdate{Position: wire.Vec3{x, 0, 0}, Velocity: wire.Opt[wire.Vec3]{Set: true, Value: wire.Vec3{speed, 0, 0}}}
	return encoded(&packet.Packet{ID: packet.IDPositionUpdate, Body: body}, bundle.Received)
}

func ping(ms uint32) bundle.Record {
	return encoded(&packet.Packet{ID: packet.IDOf(packet.RakNet, 0), Body: &packet.InternalPing{SendTime: ms}}, bundle.Received)
}

func aged(id int64, ms uint32) bundle.Record {
	header := replica.Header{ID: id, LOT: 6368, AgeMs: ms}
	return encoded(&replica.Packet{Op: replica.Construction, NetworkID: uint16(id), Header: header, Opaque: true}, bundle.Sent)
}

func TestWhatTellsTheTime(t *testing.T) {
	const spawned = 0x0400_4000_0000_1000
	nan, infinite := float32(math.NaN()), float32(math.Inf(1))
	for name, test := range map[string]struct {
		records []bundle.Record
		seconds float64
	}{
		"a walk with rare reports":      {[]bundle.Record{at(0, 10), at(15, 10), at(30, 10)}, 3},
		"a walk with frequent ones":     {[]bundle.Record{at(0, 10), at(0.5, 10), at(1, 10)}, 0.1},
		"speeding up":                   {[]bundle.Record{at(0, 4), at(8, 12)}, 1},
		"turning on the spot":           {[]bundle.Record{at(0, 0), at(0, 0), at(0, 0)}, 0.4},
		"a teleport is no long walk":    {[]bundle.Record{at(0, 10), at(900, 10)}, 0.2},
		"nor is being thrown back":      {[]bundle.Record{at(0, 10), at(-15, 10)}, 0.2},
		"numbers that are none":         {[]bundle.Record{at(0, 10), at(nan, 10), at(infinite, infinite), at(3, nan)}, 0.6},
		"pings, whose clock wraps":      {[]bundle.Record{ping(math.MaxUint32 - 999), ping(4000)}, 5},
		"a clock overrules a walk":      {[]bundle.Record{ping(0), at(0, 10), at(10, 10), ping(500)}, 0.5},
		"an object seen again":          {[]bundle.Record{aged(7, 1000), aged(7, 8500)}, 7.5},
		"one that was made anew":        {[]bundle.Record{aged(7, 8500), aged(7, 1000)}, 0},
		"a later object that is older":  {[]bundle.Record{aged(spawned, 1000), aged(spawned+2, 5000)}, 4},
		"an earlier one that is older":  {[]bundle.Record{aged(spawned+2, 1000), aged(spawned, 5000)}, 0},
		"IDs that no server counted up": {[]bundle.Record{aged(7, 1000), aged(8, 5000)}, 0},
	} {
		var estimator pace.Estimator
		for _, record := range test.records {
			estimator.Add(&record, 0)
		}
		times := estimator.Times()
		if got := float64(times[len(times)-1]) / 1e6; math.Abs(got-test.seconds) > 0.01 {
			t.Errorf("%s: took %v s, want %v", name, got, test.seconds)
		}
	}
}

func TestAnotherServersClockIsNotCompared(t *testing.T) {
	var estimator pace.Estimator
	for _, record := range []bundle.Record{ping(0), ping(600_000)} {
		estimator.Connect()
		estimator.Add(&record, math.MaxUint64)
	}
	if times := estimator.Times(); times[1] > 5e6 {
		t.Errorf("got %v", times)
	}
}
