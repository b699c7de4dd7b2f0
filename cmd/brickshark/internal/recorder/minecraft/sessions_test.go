package minecraft

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d/voxel"
)

// frames gives a session's packets as they are sent, each with the number of its connection.
func frames(name string) (all []piece, connections []uint32) {
	thresholds := map[uint32]int{1: -1, 2: -1}
	for _, record := range sessiontest.Records(name) {
		packetType, payload, _ := packet.Load(record.Data)
		all = append(all, piece{direction: packetType.Direction, data: stream.AppendFrame(nil, payload, thresholds[record.Account])})
		connections = append(connections, record.Account)
		if packetType.String() == "login.compress" {
			thresholds[record.Account] = 256
		}
	}
	return all, connections
}

func TestACaptureArmedLateInARealSessionHasItsBlocksAndEveryone(t *testing.T) {
	for _, name := range sessiontest.Names {
		r, want := newRig(t, recorder.Config{Buffering: spool.Buffering{Hold: 256 << 20}}), sessiontest.Expect(name)
		r.arm("all", recorder.CaptureSpec{})
		all, connections := frames(name)
		// The first to leave has said all that it will.
		stop := len(connections)
		for number := range uint32(2) {
			last := len(connections) - 1
			for connections[last] != number+1 {
				last--
			}
			stop = min(stop, last)
		}
		links := []*link{1: r.connect(), 2: r.connect()}
		for i, frame := range all[:stop] {
			links[connections[i]].pass(frame.direction, frame.data)
		}
		fixtures.Await(t, "all is read", func() bool { return r.List()[0].Records == int64(stop) })
		r.arm("late", recorder.CaptureSpec{})
		// flying-squid does not tell a player of its own digging, so the blocks are those of the one who watched.
		r.arm("watcher", recorder.CaptureSpec{Character: want.Players[1].Name})
		fixtures.Must(0, r.Close())

		x := indextest.Open(fixtures.Must(os.ReadFile(filepath.Join(r.folder, "late.bundle"))))
		var actors []string
		for _, actor := range x.Scene().Actors {
			actors = append(actors, x.ActorName(actor))
		}
		for _, wanted := range []string{want.Players[0].Name, want.Players[1].Name, "Pig", "Zombie"} {
			if !slices.Contains(actors, wanted) || len(actors) != 4 {
				t.Errorf("%s has %q, without %s", name, actors, wanted)
			}
		}
		x = indextest.Open(fixtures.Must(os.ReadFile(filepath.Join(r.folder, "watcher.bundle"))))
		for _, block := range slices.Concat(want.BlockEdits, want.BlocksAtEnd) {
			at := voxel.Position{X: int(block.At[0]), Y: int(block.At[1]), Z: int(block.At[2])}
			if got, known := x.Scene().Worlds[0].Blocks.At(x.End(), at); !known || int(got) != block.ID<<4|block.Data {
				t.Errorf("%s has block %d at %v, not %s", name, got, at, block.Name)
			}
		}
		if records := r.records("late"); len(records) > stop/2 || slices.ContainsFunc(records, func(r bundle.Record) bool { return r.IsGap() }) {
			t.Errorf("%s starts with %s", name, names(records))
		}
	}
}

// BenchmarkReadASession is the work beside forwarding: inflating, decoding, entry state and the spool.
func BenchmarkReadASession(b *testing.B) {
	r := newRig(b, recorder.Config{Wrap: func(io.Writer) io.Writer { return io.Discard }})
	r.arm("all", recorder.CaptureSpec{})
	all, numbers := frames("meadow")
	entryState := 0
	for b.Loop() {
		connections := []*connection{1: newConnection(r.Proxy, loopback), 2: newConnection(r.Proxy, loopback)}
		for i, frame := range all {
			connections[numbers[i]].backlog.add(frame.direction, frame.data)
		}
		for _, c := range connections[1:] {
			c.backlog.close()
			c.read()
			entryState = len(slices.Concat(c.entry.Records()...))
		}
	}
	b.ReportMetric(float64(len(all)), "packets")
	b.ReportMetric(float64(entryState), "B-entry-state")
}
