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
			compareSpeed(b, packets)
		})
	}
	b.Run("mojang", func(b *testing.B) { compareSpeed(b, mojangs(b)) })
}

const measured = time.Second

func compareSpeed(b *testing.B, packets []vector) {
	var theirs float64
	script := prismarine.Start(b, "parse-speed.cjs")
	script.Send(map[string]any{"packets": packets, "seconds": measured.Seconds()})
	script.Receive(&theirs)

	pass := passOver(b, packets)
	runtime.GC()
	passes, start := 0, processorTime()
	for b.Loop() {
		for from := processorTime(); processorTime()-from < measured/3; {
			for range 20 {
				pass()
				passes++
			}
		}
	}
	ours := float64(processorTime()-start) / float64(passes)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours/float64(len(packets)), "ns/packet")
	b.ReportMetric(theirs/float64(len(packets)), "their-ns/packet")
	b.ReportMetric(theirs/ours, "times-as-fast")
}

func passOver(b *testing.B, packets []vector) func() {
	type input struct {
		state     packet.State
		direction wire.Direction
		payload   []byte
	}
	var inputs []input
	for _, v := range packets {
		inputs = append(inputs, input{states[v.State], directions[v.Direction], v.payload()})
	}
	var d packet.Decoder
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
