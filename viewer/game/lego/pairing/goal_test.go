package pairing_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/benchtest"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index/indextest"
)

func BenchmarkGoalDiff(b *testing.B) {
	benchtest.Each(b, benchtest.LegoSources, func(b *testing.B, c benchtest.Capture) {
		cost := benchtest.Best(b, benchtest.Today(b), c.Args("diff", c.Path)...)
		benchtest.AtMost(b, 4, "check", cost.CPU, c.Checking(b).CPU)
		benchtest.MemoryAtMost(b, 150, cost.Peak, c.Size)
	})
}

// The rest are slower, and have a tenth of the records.
func smallCapture(b *testing.B) benchtest.Capture {
	return benchtest.Real.Capture(b, benchtest.Records()/10)
}

func BenchmarkGoalAccept(b *testing.B) {
	c, file := smallCapture(b), filepath.Join(b.TempDir(), "accepted.txt")
	args := c.Args("diff", rewritten(b, c, moveOneInAHundred()))
	var lines strings.Builder
	for n := range 6000 {
		fmt.Fprintln(&lines, [...]string{
			fmt.Sprintf("differing CONTROLLABLE_PHYSICS: position lot=%d max=5", n),
			fmt.Sprintf("differing CREATE_CHARACTER: xmlData.i[%d].*", n),
			fmt.Sprintf("* *LOT %d", n),
		}[n%3])
	}
	fixtures.Must(0, os.WriteFile(file, []byte(lines.String()), 0o600))
	with, without := benchtest.Best(b, benchtest.Today(b), append(args, "--accept", file)...), benchtest.Best(b, benchtest.Today(b), args...)
	benchtest.AtMost(b, 1.5, "diff without it", with.CPU, without.CPU)
}

func BenchmarkDiffOfUnlikeCaptures(b *testing.B) {
	for name, change := range map[string]func(*bundle.Record, wire.Layout){"moved": moveOneInAHundred(), "renumbered": renumber} {
		b.Run(name, func(b *testing.B) {
			c := smallCapture(b)
			unlike := benchtest.Best(b, benchtest.Today(b), c.Args("diff", rewritten(b, c, change))...)
			alike := benchtest.Best(b, benchtest.Today(b), c.Args("diff", c.Path)...)
			b.ReportMetric(float64(unlike.CPU)/float64(alike.CPU), "x-diff-with-itself")
		})
	}
}

// moveOneInAHundred has an object elsewhere in as many updates as a hundredth of the answers.
func moveOneInAHundred() func(*bundle.Record, wire.Layout) {
	unchanged := 0
	return func(record *bundle.Record, layout wire.Layout) {
		if conversation.IsAnswer(record) {
			unchanged++
		}
		p, _ := layout.(*replica.Packet)
		if unchanged >= 100 && p != nil && p.Op == replica.Update && p.Layout.Has(replica.ControllablePhysics) && p.Controllable.Frame.Sent {
			p.Controllable.Frame.Position[0]++
			unchanged -= 100
		}
	}
}

// renumber changes every ID that a server hands out, as a replay does.
func renumber(record *bundle.Record, layout wire.Layout) {
	const spawnedBit = 1 << 58
	other := func(id int64) int64 {
		if id > 0 && id&(wire.StoredBit|spawnedBit) != 0 {
			return id ^ 1<<30
		}
		return id
	}
	record.Character = other(record.Character)
	wire.Edit(layout, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind.IsID() {
				*value = uint64(other(int64(*value)))
			}
		},
		Text:  func(_ wire.Kind, text *wire.Text) { text.Value = wire.MapIDsInText(text.Value, other) },
		Bytes: func(wire.Kind, *[]byte) {},
	})
}

// rewritten is the path of a copy in which change has seen each packet that reads.
func rewritten(b *testing.B, c benchtest.Capture, change func(*bundle.Record, wire.Layout)) string {
	x := indextest.With(fixtures.Must(load.Path(c.Database)), fixtures.Must(os.ReadFile(c.Path)))
	var out bytes.Buffer
	writer := fixtures.Must(bundle.NewWriter(&out, x.Metadata()))
	fixtures.Must(0, x.Scan(nil, func(i int, original *bundle.Record) error {
		record := *original
		if layout, status := x.Decode(i, &record); status == wire.Exact {
			change(&record, layout)
			data, _, err := wire.Encode(layout)
			record.Bits, record.Data = uint32(record.DataBits()+8*(len(data)-len(record.Data))), fixtures.Must(data, err)
		}
		return writer.Write(record)
	}))
	fixtures.Must(0, writer.Flush())
	path := filepath.Join(b.TempDir(), "rewritten.bundle")
	fixtures.Must(0, os.WriteFile(path, out.Bytes(), 0o600))
	return path
}
