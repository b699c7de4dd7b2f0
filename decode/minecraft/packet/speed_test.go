//go:build unix

package packet_test

import (
	"runtime"
	"syscall"
	"testing"
	"time"

	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/decode/wire"
)

// BenchmarkAgainstMinecraftProtocol gives both decoders the same inflated payloads, and each reads every field. It counts
// processor time, so that collecting garbage is paid for.
func BenchmarkAgainstMinecraftProtocol(b *testing.B) {
	for _, name := range sessiontest.Names {
		b.Run(name, func(b *testing.B) {
			var packets []vector
			for _, record := range sessiontest.Records(name) {
				packetType, payload, err := packet.Load(record.Data)
				packets = append(packets, vectorOf(packetType, fixtures.Must(payload, err)))
			}
			compareSpeed(b, packets, true)
		})
	}
	b.Run("mojang", func(b *testing.B) { compareSpeed(b, mojangs(b), true) })
	b.Run("mojang-keeping-lists", func(b *testing.B) { compareSpeed(b, mojangs(b), false) })
}

// The two take turns, so that both meet the same load.
const (
	warmUp = 2 * time.Second // until Node's optimising compiler has finished
	turn   = 100 * time.Millisecond
	turns  = 3
)

func compareSpeed(b *testing.B, packets []vector, reuseLists bool) {
	script, pass := prismarine.Start(b, "parse-speed.cjs"), passOver(b, packets, reuseLists)
	script.Send(packets)
	theirTurn := func(length time.Duration) (nanoseconds float64) {
		script.Send(length.Seconds())
		script.Receive(&nanoseconds)
		return nanoseconds
	}
	theirTurn(warmUp)
	runtime.GC()
	var ours, theirs, count float64
	for b.Loop() {
		for range turns {
			ours, theirs, count = ours+ourTurn(pass), theirs+theirTurn(turn), count+float64(len(packets))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours/count, "ns/packet")
	b.ReportMetric(theirs/count, "their-ns/packet")
	b.ReportMetric(theirs/ours, "times-as-fast")
}

func ourTurn(pass func()) (nanoseconds float64) {
	passes, start := 0, processorTime()
	for processorTime()-start < turn {
		for range 20 {
			pass()
			passes++
		}
	}
	return float64(processorTime()-start) / float64(passes)
}

func passOver(b *testing.B, packets []vector, reuseLists bool) func() {
	type input struct {
		state     packet.State
		direction wire.Direction
		payload   []byte
	}
	var inputs []input
	for _, v := range packets {
		inputs = append(inputs, input{states[v.State], directions[v.Direction], v.payload()})
	}
	d := packet.Decoder{ReuseLists: reuseLists}
	return func() {
		for _, in := range inputs {
			if p, status := d.DecodePayload(in.state, in.direction, in.payload); status != wire.Exact {
				b.Fatalf("%s is %s", p.Type, status)
			}
		}
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	fixtures.Must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
