package wire_test

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"brickshark/decode/wire"
)

// randomFields is the same layout for the same state of the source.
func randomFields(c *wire.Codec, source *rand.Rand, depth int) {
	pick := func(texts ...string) string { return texts[source.IntN(len(texts))] }
	for range source.IntN(5) {
		name := pick("a", "b", "z", "move", "quote\"")
		c.Under(pick("", "", "", "move", "move.local"))
		if source.IntN(6) == 0 {
			c.Framing()
		}
		switch form := source.IntN(8); {
		case form < 3 && depth > 0:
			[]func(string){c.Begin, c.BeginArray, func(name string) { c.BeginTagged(pick("component", "type"), name) }}[form](name)
			randomFields(c, source, depth-1)
			c.End()
		case form == 3:
			wire.Default(c, name, new(wire.Opt[wire.Vec3]), wire.Vec3{1, 2, 3}, c.Vec3)
		case form == 4:
			c.F64(name, new(float64))
		case form == 5:
			c.Text(name, new(wire.Text), wire.Fixed(2), []wire.Kind{wire.Secret, wire.Typed}[source.IntN(2)])
		default:
			c.Enum(wire.Sequence("none")).U8(name, new(uint8))
		}
		if source.IntN(6) == 0 {
			c.Hide()
		}
	}
}

func TestATranscriptIsTheJSONOfTheTree(t *testing.T) {
	var whole, quick wire.Codec
	var transcript wire.Transcript
	quick.Skim(transcript.Skim())
	data := make([]byte, 8000)
	for seed := range uint64(3000) {
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(data)
		describe := func(c *wire.Codec) *wire.Field {
			root := c.Describe(data)
			randomFields(c, rand.New(rand.NewPCG(seed, 0)), 3)
			root.Note("(a note)", true)
			return root
		}
		want := describe(&whole).AppendJSON(nil)
		describe(&quick)
		if got := transcript.AppendJSON(nil); string(got) != string(want) || transcript.Skim().Unsure {
			t.Fatalf("seed %d:\ngot  %s\nwant %s", seed, got, want)
		}
	}
}

func TestATranscriptForgetsKeysThatPacketsChoose(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	var c wire.Codec
	var transcript wire.Transcript
	c.Skim(transcript.Skim())
	before, long := heap(), strings.Repeat("k", 20_000)
	for i := range 1500 {
		c.Describe(nil)
		c.Show(long+strconv.Itoa(i), true)
		if got := string(transcript.AppendJSON(nil)); got != `{"`+long+strconv.Itoa(i)+`":true}` {
			t.Fatalf("packet %d ends in %s", i, got[len(got)-20:])
		}
	}
	if grown := heap() - before; grown > 20<<20 {
		t.Errorf("it holds %d MB", grown>>20)
	}
	runtime.KeepAlive(&transcript)
}
