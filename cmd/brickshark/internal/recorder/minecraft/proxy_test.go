package minecraft

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

const loggedIn = "set_protocol login_start success login position"

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestACaptureTakesOnlyItsPlayer(t *testing.T) {
	r := newRig(t, recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	r.arm("character", recorder.CaptureSpec{Character: "Orrin"})
	r.arm("account", recorder.CaptureSpec{Account: "ORRIN", AnyCase: true})
	r.arm("nobody", recorder.CaptureSpec{Character: "orrin"})
	r.logIn("Tamsin", 7).say(line("one"), line("two"))
	r.logIn("Orrin", 8).say(line("three"))
	fixtures.Must(0, r.Close())
	for _, name := range []string{"character", "account"} {
		records := r.records(name)
		if last := records[len(records)-1]; names(records) != loggedIn+" chat" || last.Character != 8 || last.Account != 2 || last.Zone != 1 {
			t.Errorf("%s has %s, and ends with %+v", name, names(records), last)
		}
	}
	if all, none := r.records("all"), r.records("nobody"); len(all) != 13 || len(none) != 0 {
		t.Errorf("everything is %s, and nobody %s", names(all), names(none))
	}
	if r.log.count("a login was accepted") != 2 || r.log.count("differs only in letter case") != 1 {
		t.Error(r.log.text.String())
	}
}

func TestACaptureArmedInMidPlayStartsAtOnceWithEntryState(t *testing.T) {
	r := newRig(t, recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	l := r.logIn("Orrin", 8)
	l.say(&packet.MapChunk{GroundUp: true, BitMap: 1, ChunkData: noise(12544)}, &packet.SpawnEntityLiving{EntityID: 9}, line("before"))
	r.await("all", "before")
	r.arm("late", recorder.CaptureSpec{Character: "Orrin"})
	fixtures.Await(t, "the entry state is written without a packet", func() bool { return len(r.records("late")) == 8 })
	l.say(line("after"))
	fixtures.Must(0, r.Close())
	records := r.records("late")
	if got := names(records); got != loggedIn+" position_look map_chunk spawn_entity_living chat" {
		t.Fatal(got)
	}
	for i, record := range records[:8] {
		if record.Time != records[0].Time || record.Seq != records[0].Seq || record.Time > records[8].Time || (record.Zone == 1) != (i >= 3) || record.Mask != 2 {
			t.Errorf("record %d has the header %+v", i, record)
		}
	}
}

func TestEachFileOfASeriesHasItsEntryStateAndWholePackets(t *testing.T) {
	r := newRig(t, recorder.Config{})
	r.arm("all", recorder.CaptureSpec{Files: spool.Files{RotateSize: 100 << 10}})
	l := r.logIn("Orrin", 8)
	l.say(&packet.MapChunk{GroundUp: true, BitMap: 1, ChunkData: make([]byte, 12544)})
	huge := &packet.CustomPayload{Channel: wire.NewText("x"), Data: noise(600 << 10)}
	l.say(huge, &packet.Respawn{Dimension: -1}, huge, line("bye"))
	fixtures.Must(0, r.Close())
	const parts = " custom_payload custom_payload custom_payload"
	want := []string{
		loggedIn + " map_chunk" + parts, loggedIn + " position_look map_chunk respawn" + parts, "set_protocol login_start success login chat",
	}
	paths := spool.Series(filepath.Join(r.folder, "all.bundle"))
	if len(paths) != len(want) {
		t.Fatal(paths)
	}
	for i, path := range paths {
		records := bundletest.Records(fixtures.Must(os.ReadFile(path)))
		if names(records) != want[i] || records[3].Zone != []uint16{1, 1, 2}[i] {
			t.Errorf("file %d starts in zone %d, and has %s", i, records[3].Zone, names(records))
		}
	}
}

func TestEntryStateLargerThanTheHoldIsNotLost(t *testing.T) {
	r := newRig(t, recorder.Config{Buffering: spool.Buffering{Chunk: 16 << 10, Hold: 16 << 10}})
	r.arm("marker", recorder.CaptureSpec{})
	l := r.logIn("Orrin", 8)
	for x := range int32(50) {
		l.say(&packet.MapChunk{X: x, GroundUp: true, BitMap: 1, ChunkData: noise(12544)})
	}
	l.say(&packet.Chat{Message: wire.NewText("loaded")})
	r.await("marker", "loaded")
	r.arm("late", recorder.CaptureSpec{})
	fixtures.Must(0, r.Close())
	if got := names(r.records("late")); strings.Count(got, "map_chunk") != 50 || strings.Contains(got, "gap") {
		t.Error(got)
	}
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(data []byte) (int, error) { return w(data) }

func TestAFullDiskStopsTheCaptureAndNotTheGame(t *testing.T) {
	r := newRig(t, recorder.Config{Wrap: func(io.Writer) io.Writer {
		return writerFunc(func([]byte) (int, error) { return 0, syscall.ENOSPC })
	}})
	r.arm("all", recorder.CaptureSpec{})
	l := r.logIn("Orrin", 8)
	fixtures.Await(t, "the capture stops", func() bool { return strings.Contains(r.List()[0].Error, syscall.ENOSPC.Error()) })
	l.say(line("still here"), &packet.Chat{})
}

func TestAStalledDiskLeavesAGapAndThenEntryState(t *testing.T) {
	var disk sync.Mutex
	r := newRig(t, recorder.Config{Buffering: spool.Buffering{Chunk: 4 << 10, Hold: 16 << 10}, Wrap: func(file io.Writer) io.Writer {
		return writerFunc(func(data []byte) (int, error) {
			disk.Lock()
			defer disk.Unlock()
			return file.Write(data)
		})
	}})
	disk.Lock()
	r.arm("all", recorder.CaptureSpec{})
	l := r.logIn("Orrin", 8)
	for range 100 {
		l.say(line(strings.Repeat("x", 1000)))
	}
	l.say(line("stalled"))
	fixtures.Await(t, "records are lost", func() bool { return r.List()[0].Lost > 0 })
	disk.Unlock()
	r.await("all", "stalled")
	l.say(line("recovered"))
	fixtures.Must(0, r.Close())
	got := names(r.records("all"))
	if _, after, hasGap := strings.Cut(got, "gap"); !hasGap || !strings.Contains(after, loggedIn) || !strings.HasSuffix(after, "chat") {
		t.Error(got)
	}
}

func TestForwardingDoesNotWaitForReading(t *testing.T) {
	r := newRig(t, recorder.Config{Buffering: spool.Buffering{Hold: 64 << 20}})
	r.arm("all", recorder.CaptureSpec{})
	l := r.connect()
	r.log.Lock() // which holds up the reader when it logs the login
	l.say(handshake(packet.Protocol), &packet.LoginStart{}, &packet.LoginSuccess{}, &packet.PlayLogin{})
	const sent = 200
	frame := stream.AppendFrame(nil, fixtures.Must(packet.Marshal(&packet.CustomPayload{Data: make([]byte, 100_000)})), -1)
	l.pass(wire.ToClient, bytes.Repeat(frame, sent))
	l.say(line("mine are kept"))
	r.log.Unlock()
	fixtures.Await(t, "the gap is logged", func() bool { return r.log.count("faster than they could be read") == 1 })
	l.say(&packet.Chat{Message: wire.NewText("caught up")})
	r.await("all", "caught up")
	r.arm("late", recorder.CaptureSpec{})
	fixtures.Must(0, r.Close())

	records, lost := r.records("all"), 0
	for _, record := range records {
		if record.IsGap() && record.Direction == bundle.Sent && record.Account == 1 {
			lost += int(record.Bits)
		}
	}
	if got := names(records); lost == 0 || strings.Count(got, "custom_payload")+lost != sent || strings.Count(got, "chat") != 2 {
		t.Errorf("%d are lost, beside %s", lost, got)
	}
	if got := names(r.records("late")); !strings.HasSuffix(got, "login gap") {
		t.Errorf("entry state that lacks packets is %s", got)
	}
}

func TestWhatCannotBeReadIsStillPassedOn(t *testing.T) {
	for _, c := range []struct {
		start        []wire.Layout
		kept, reason string
	}{
		{nil, "", "does not start with Minecraft's handshake"},
		{[]wire.Layout{handshake(340)}, "set_protocol", "only protocol 47"},
		{
			[]wire.Layout{handshake(packet.Protocol), &packet.LoginStart{}, &packet.LoginEncryptionBegin{}, &packet.LoginClientEncryptionBegin{}},
			"set_protocol login_start encryption_begin encryption_begin", "is encrypted",
		},
	} {
		r := newRig(t, recorder.Config{})
		r.arm("all", recorder.CaptureSpec{})
		l := r.connect()
		l.say(c.start...)
		for _, direction := range []wire.Direction{wire.ToServer, wire.ToClient, wire.ToServer} {
			l.pass(direction, noise(1<<20))
		}
		fixtures.Must(0, r.Close())
		if got := names(r.records("all")); got != c.kept || r.log.count(c.reason) != 1 || r.log.count("WARN") != 1 {
			t.Errorf("the file has %q, and the log:\n%s", got, r.log.text.String())
		}
	}
}

func TestJunkInMidPlayIsPassedOnAndMarked(t *testing.T) {
	r := newRig(t, recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	l := r.logIn("Orrin", 8)
	l.pass(wire.ToServer, append([]byte{0xFF, 0xFF, 0xFF, 0xFF}, noise(64<<10)...))
	l.say(&packet.Chat{})
	fixtures.Must(0, r.Close())
	if got := names(r.records("all")); !strings.Contains(got, "gap") || !strings.Contains(got, "chat") {
		t.Error(got)
	}
}

func TestEitherEndCanCloseItsHalf(t *testing.T) {
	r := newRig(t, recorder.Config{})
	for _, open := range []wire.Direction{wire.ToClient, wire.ToServer} {
		l := r.logIn("Orrin", 8)
		first, second := l.client, l.server
		if open == wire.ToServer {
			first, second = second, first
		}
		for _, ends := range [][2]*net.TCPConn{{first, second}, {second, first}} {
			fixtures.Must(0, ends[0].CloseWrite())
			if rest, err := io.ReadAll(ends[1]); len(rest) > 0 || err != nil {
				t.Errorf("the other end reads %q, %v", rest, err)
			}
			if ends[0] == first {
				l.pass(open, []byte("last words"))
			}
		}
	}
	fixtures.Await(t, "both connections are let go", func() bool { return r.open.Load() == 0 })
}

func TestARefusedLoginIsLoggedInWords(t *testing.T) {
	r := newRig(t, recorder.Config{})
	r.connect().say(handshake(packet.Protocol), &packet.LoginStart{Username: wire.NewText("Orrin")}, &packet.LoginDisconnect{Reason: wire.NewText(`{"text":"Banned"}`)})
	fixtures.Await(t, "it is logged", func() bool { return r.log.count("reason=Banned player=Orrin") == 1 })
}

func TestAClientOfADeadServerIsClosed(t *testing.T) {
	r := newRig(t, recorder.Config{})
	fixtures.Must(0, r.server.Close())
	client := fixtures.Must(net.Dial("tcp4", r.Addr().String()))
	defer client.Close()
	if got, _ := io.ReadAll(client); len(got) > 0 || r.log.count("the server did not take a client") != 1 {
		t.Errorf("it got %q, and the log has\n%s", got, r.log.text.String())
	}
}

// However the reads fall, a full backlog leaves out whole frames, and counts them.
func TestFramesAreCountedAcrossReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []byte
	const frames = 300
	for range frames {
		all = stream.AppendFrame(all, make([]byte, []int{0, 1, 127, 128, 16383, 16384}[random.IntN(6)]), -1)
	}
	var cutter frameCutter
	counted := uint32(0)
	for len(all) > 0 {
		read := all[:min(len(all), []int{1, 2, 3, 200, 9000}[random.IntN(5)])]
		counted, all = counted+cutter.count(read[cutter.finish(read):]), all[len(read):]
	}
	if counted != frames || cutter != (frameCutter{}) {
		t.Errorf("%d frames, and then %+v", counted, cutter)
	}
}
