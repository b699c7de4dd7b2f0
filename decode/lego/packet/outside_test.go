package packet_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// sample is a packet that someone else made, with their reading of it, if any.
type sample struct {
	source    string
	data      []byte
	direction wire.Direction
	values    any
}

type outsidePacket struct {
	Name, Kind, Direction, Hex string
	Expected                   map[string]any
}

func (p outsidePacket) sample(source string, values any) sample {
	direction := wire.ToServer
	if p.Direction == "to_client" {
		direction = wire.ToClient
	}
	return sample{source, fixtures.Must(hex.DecodeString(p.Hex)), direction, values}
}

func recordedSamples() (samples []sample) {
	for _, run := range fixtures.Runs {
		for i, record := range bundletest.Run(run) {
			samples = append(samples, sample{fmt.Sprint(run, " ", i), record.Data, wire.Direction(1 + record.Direction), nil})
		}
	}
	return samples
}

func liveSamples(t *testing.T) (samples []sample) {
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "live-2014/*/packets.jsonl"))) {
		for i, p := range fixtures.Lines[outsidePacket](path) {
			var values any
			switch {
			case p.Kind == "game_message" && p.Expected["exact"] == true:
				values = p.Expected["fields"]
			case p.Kind == "lu" && p.Expected["ldf"] == nil:
				values = p.Expected
			}
			samples = append(samples, p.sample(fmt.Sprint(filepath.Base(filepath.Dir(path)), " ", i), values))
		}
	}
	return samples
}

func vectorSamples(t *testing.T) (samples []sample) {
	for _, p := range fixtures.Lines[outsidePacket](fixtures.Outside(t, "lu-packets-vectors/vectors.jsonl")) {
		if p.Kind != "replica_component" {
			samples = append(samples, p.sample(p.Name, p.Expected))
		}
	}
	return samples
}

// check has one subtest for each packet name, which stops at its first bad sample.
func check(t *testing.T, samples []sample) {
	byName := map[string][]sample{}
	for _, s := range samples {
		if id := packet.Identify(s.data); !replica.Is(s.data) {
			name := id.Service().String() + " " + id.Name()
			byName[name] = append(byName[name], s)
		}
	}
	var decoder packet.Decoder
	for name, named := range byName {
		t.Run(name, func(t *testing.T) {
			for _, s := range named {
				d := decoder.Describe(s.data, s.direction)
				if d.Status != wire.Exact {
					t.Fatalf("%s: %s\n%.400x", s.source, d.Problem, s.data)
				}
				decoded, _ := decoder.Decode(s.data, s.direction)
				if again, _, err := wire.Encode(decoded); !bytes.Equal(again, s.data) {
					t.Fatalf("%s: read %.400x\nwrote %.400x, %v", s.source, s.data, again, err)
				}
				if missing := fixtures.Missing(s.values, d.Root, differences[name]); missing != nil {
					t.Fatalf("%s: the other decoder also has %.600v\nours: %.1200s", s.source, missing, d.Root.AppendJSON(nil))
				}
			}
		})
	}
}

func TestRecordedPackets(t *testing.T) { checkSet(t, "recorded", recordedSamples()) }

func TestLivePackets(t *testing.T) { checkSet(t, "live", liveSamples(t)) }

func TestVectors(t *testing.T) { checkSet(t, "vectors", vectorSamples(t)) }
