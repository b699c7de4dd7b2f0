package lego

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

var loopback = netip.MustParseAddrPort("127.0.0.1:0")

// rig is our fake client, the proxy and a fake server in a row.
type rig struct {
	*Proxy
	t      *testing.T
	x      *index.Index
	server *fakeserver.Server
	folder string
	log    lockedBuffer
	midway func() // runs once, when half of the records are played
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(data)
}

func (b *lockedBuffer) has(text string) bool {
	b.Lock()
	defer b.Unlock()
	return strings.Contains(b.String(), text)
}

func receive(t *testing.T, conn *transport.Conn) transport.Message {
	ctx, cancel := context.WithTimeout(t.Context(), fixtures.Patience)
	defer cancel()
	return fixtures.Must(conn.Receive(ctx))
}

func newRig(t *testing.T, x *index.Index, config recorder.Config) *rig {
	t.Parallel()
	// The server names a host that must never be dialled.
	r := &rig{t: t, x: x, server: fakeserver.Start(x, fakeserver.Options{Host: "elsewhere.invalid"}), folder: t.TempDir()}
	config.Upstream, config.Listen, config.Log = r.server.Auth, loopback, slog.New(slog.NewTextHandler(&r.log, nil))
	r.Proxy = fixtures.Must(Start(config, Config{}))
	return r
}

func (r *rig) arm(name string, spec recorder.CaptureSpec) recorder.Status {
	spec.Path = filepath.Join(r.folder, name+".bundle")
	return fixtures.Must(r.Arm(spec))
}

func (r *rig) file(name string) []byte {
	return fixtures.Must(os.ReadFile(filepath.Join(r.folder, name+".bundle")))
}

// play returns what the client saw, once all has ended.
func (r *rig) play() (seen []bundle.Record, err error) {
	script := fixtures.Must(replay.NewScript(r.x))
	target := replay.Target{Auth: r.Addr()}
	for k := range script.Characters {
		target.Accounts = append(target.Accounts, replay.Account{Name: fmt.Sprint("Tester", k+1), Password: fakeserver.Password})
	}
	var file bytes.Buffer
	outcome := fixtures.Must(replay.Play(context.Background(), script, target, replay.Options{Speed: 1e4, Patience: 3, Progress: func(done float64) {
		if r.midway != nil && done >= 0.5 {
			r.midway()
			r.midway = nil
		}
	}}, &file))
	err = r.Close()
	if faults := r.server.Close(); outcome.StoppedAt != "" || len(outcome.Notes) > 0 || faults != nil {
		r.t.Fatalf("%+v, %.300q\n%s", outcome, faults, r.log.String())
	}
	return bundletest.Records(file.Bytes()), err
}

// messages lists each connection's game packets in each direction, with the addresses that the proxy rewrites blanked.
func messages(records []bundle.Record) map[string][]string {
	all := map[string][]string{}
	var connections bundle.Connections
	for _, record := range records {
		if !conversation.IsGames(record.Data) {
			continue
		}
		if p, _ := new(packet.Decoder).Decode(record.Data, wire.ToClient); p.ID == packet.IDLoginResponse || p.ID == packet.IDTransferToWorld || p.ID == packet.IDLoginRequest {
			new(scrub.Redactor).Redact(&record)
			p, _ = new(packet.Decoder).Decode(record.Data, wire.ToClient)
			wire.Edit(p, &wire.Editor{
				Integer: func(kind wire.Kind, value *uint64) { *value = map[bool]uint64{false: *value}[kind == wire.Address] },
				Text: func(kind wire.Kind, text *wire.Text) {
					text.Value = map[bool]string{false: text.Value}[kind == wire.Address]
				},
			})
			record.Data, _, _ = wire.Encode(p)
		}
		key := fmt.Sprint(connections.Of(&record), record.Direction, record.Source, record.Account, record.Zone, record.Instance)
		all[key] = append(all[key], fmt.Sprintf("%d %x", record.Bits, record.Data))
	}
	return all
}

func inTimeOrder(file []byte) (records []bundle.Record) {
	x := indextest.Open(file)
	for i := range x.Len() {
		records = append(records, fixtures.Must(x.At(i)))
	}
	return records
}

func mustReadExactly(t *testing.T, file []byte) *index.Index {
	t.Helper()
	x := indextest.Open(file)
	fixtures.Must(0, x.Scan(nil, func(i int, record *bundle.Record) error {
		if _, status := x.Decode(i, record); !record.IsGap() && status != wire.Exact {
			t.Fatalf("record %d, %s, is %v", i, x.RecordName(i, record), status)
		}
		return nil
	}))
	return x
}

func TestTheBundleHoldsExactlyWhatWasSentButSecrets(t *testing.T) {
	r := newRig(t, indextest.Run("two-players"), recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	r.arm("account", recorder.CaptureSpec{Account: "Tester2"})
	r.arm("character", recorder.CaptureSpec{Character: "ORRINVALE", AnyCase: true})
	r.arm("nobody", recorder.CaptureSpec{Account: "tester1"})
	r.midway = func() { r.arm("late", recorder.CaptureSpec{Character: "Bexley"}) }
	seen := fixtures.Must(r.play())

	all := inTimeOrder(r.file("all"))
	want, got := messages(inTimeOrder(bundletest.File(nil, seen))), messages(all)
	for key := range want {
		if !slices.Equal(got[key], want[key]) || len(got) != len(want) {
			t.Errorf("connection %s has %d packets, not %d", key, len(got[key]), len(want[key]))
		}
	}
	if haystack := bundletest.NewHaystack(r.file("all")); haystack.Text(fakeserver.Password)+haystack.Text(fakeserver.SessionKey) > 0 {
		t.Error("a secret reached the disk")
	}
	if info := fixtures.Must(os.Stat(filepath.Join(r.folder, "all.bundle"))); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Error(info.Mode())
	}
	orrin := fakeserver.Shift(fixtures.Expect("two-players").Accounts[0].CharacterID)
	for slot, c := range []struct {
		name  string
		wants func(bundle.Record) bool
	}{
		{"account", func(record bundle.Record) bool { return record.Account == 2 }},
		{"character", func(record bundle.Record) bool { return record.Character == orrin }},
		{"nobody", func(bundle.Record) bool { return false }},
	} {
		part := slices.DeleteFunc(slices.Clone(all), func(record bundle.Record) bool { return !c.wants(record) })
		same := func(a, b bundle.Record) bool {
			return a.Seq == b.Seq && a.Mask == 2<<slot && bytes.Equal(a.Data, b.Data)
		}
		if got := inTimeOrder(r.file(c.name)); !slices.EqualFunc(got, part, same) || len(part) < 1000 && c.name != "nobody" {
			t.Errorf("the capture of %s has %d records, not %d", c.name, len(got), len(part))
		}
	}
	if first := inTimeOrder(r.file("account"))[0]; first.Source != bundle.SourceAuth || packet.Identify(first.Data) != packet.IDVersionConfirm {
		t.Errorf("the account's capture starts with %s", packet.Identify(first.Data).Name())
	}
	late := mustReadExactly(t, r.file("late"))
	if players := late.Scene().Players; late.Len() > 1500 || players[0].Name != "Bexley" || players[0].Stays[0].World.ID.Zone != 1100 {
		t.Errorf("the late capture has %d records, of %+v", late.Len(), players[0])
	}
}

func TestACharactersCaptureHasNothingOfItsAccountsOther(t *testing.T) {
	// Both of the run's players, one after the other, on one account.
	var records []bundle.Record
	for _, record := range bundletest.Run("two-players")[:135] {
		if record.Account == 2 || len(records) < 86 {
			record.Account = 1
			records = append(records, record)
		}
	}
	records = slices.DeleteFunc(records, func(r bundle.Record) bool {
		return bundletest.NewHaystack(r.Data).Text("OrrinVale") > 0 && r.Peer != records[14].Peer && r.Peer != records[4].Peer
	})
	r := newRig(t, indextest.Open(bundletest.File(nil, records)), recorder.Config{})
	r.arm("account", recorder.CaptureSpec{Account: "Tester1"})
	r.arm("character", recorder.CaptureSpec{Character: "Bexley"})
	fixtures.Must(r.play())
	whole, own := bundletest.NewHaystack(r.file("account")), bundletest.NewHaystack(r.file("character"))
	if whole.Text("OrrinVale") == 0 || own.Text("OrrinVale") > 0 || own.Text("Bexley") == 0 {
		t.Error("the characters are not told apart")
	}
	if first := inTimeOrder(r.file("character"))[0]; packet.Identify(first.Data) != packet.IDCharacterLogin {
		t.Errorf("it starts with %s", packet.Identify(first.Data).Name())
	}
}

func TestAFailedLoginIsLabelledUntilItIsExported(t *testing.T) {
	r := newRig(t, indextest.Open(bundletest.File(nil, bundletest.Run("first-login")[:4])), recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	fixtures.Must(r.play())
	var exported bytes.Buffer
	fixtures.Must(excerpt.Export(&exported, indextest.Open(r.file("all")), excerpt.Choice{}, excerpt.Options{}))
	private := bundletest.NewHaystack(r.file("all"))
	if private.Text("Tester1") != 1 || private.Text("wrong-on-purpose") > 0 || bundletest.NewHaystack(exported.Bytes()).Text("Tester1") > 0 {
		t.Error("the label is missing, or stays")
	}
	if !strings.Contains(r.log.String(), `"a login was refused"`) {
		t.Error(r.log.String())
	}
}

func TestANameThatTheServerDoesNotKnowIsNeverKept(t *testing.T) {
	records := bundletest.Run("first-login")[:4]
	records[3].Data[8] = packet.LoginInvalidUser
	r := newRig(t, indextest.Open(bundletest.File(nil, records)), recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	fixtures.Must(r.play())
	if bundletest.NewHaystack(r.file("all")).Text("Tester1") > 0 || strings.Contains(r.log.String(), "Tester1") {
		t.Error("it may be a password, and was kept")
	}
}

func TestEachFileOfASeriesOpensAlone(t *testing.T) {
	r := newRig(t, indextest.Run("property"), recorder.Config{})
	r.arm("all", recorder.CaptureSpec{Files: spool.Files{RotateSize: 12 << 10}})
	fixtures.Must(r.play())
	paths, models := fixtures.Must(filepath.Glob(r.folder+"/all-*.bundle")), 0
	for _, path := range paths {
		for _, world := range reading.Of(mustReadExactly(t, fixtures.Must(os.ReadFile(path)))).Properties.Worlds {
			models += min(len(world.Models), 1)
			if world.ID.Zone == 1150 && world.ID.Clone != 1 {
				t.Errorf("the property is %+v", world.ID)
			}
		}
	}
	if len(paths) < 3 || models < 2 {
		t.Errorf("%d files, %d with models", len(paths), models)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskStopsTheCaptureAndNotTheGame(t *testing.T) {
	r := newRig(t, indextest.Run("first-login"), recorder.Config{Buffering: spool.Buffering{Chunk: 1 << 10}, Wrap: func(io.Writer) io.Writer { return fullDisk{} }})
	r.arm("all", recorder.CaptureSpec{})
	_, _ = r.play() // which demands that the game went through
	if list := r.List(); len(list) != 1 || !strings.Contains(list[0].Error, syscall.ENOSPC.Error()) {
		t.Errorf("%+v", list)
	}
}

func TestStrangersLeaveTheOthersPlaying(t *testing.T) {
	r := newRig(t, indextest.Run("property"), recorder.Config{})
	r.arm("all", recorder.CaptureSpec{})
	r.midway = func() {
		random := rand.NewChaCha8([32]byte{})
		for n := range 600 {
			stranger, garbage := fixtures.Must(net.Dial("udp4", r.Addr().String())), make([]byte, 1+n)
			_, _ = random.Read(garbage)
			if n%2 == 0 {
				garbage = []byte{9, 0} // asks to connect, and no more
			}
			_, _ = stranger.Write(garbage)
			_ = stranger.Close()
		}
	}
	seen := fixtures.Must(r.play())
	if got := mustReadExactly(t, r.file("all")).Len(); got < len(seen)-1 || strings.Count(r.log.String(), "\n") > 100 {
		t.Errorf("%d records of %d; the log has %d bytes", got, len(seen), r.log.Len())
	}
}

// deaf is a socket that stops receiving, and so acknowledging.
type deaf struct {
	net.PacketConn
	since chan struct{}
}

func (d deaf) ReadFrom(buffer []byte) (n int, from net.Addr, err error) {
	for {
		n, from, err = d.PacketConn.ReadFrom(buffer)
		select {
		case <-d.since:
			if err == nil {
				continue
			}
		default:
		}
		return n, from, err
	}
}

func TestAClientThatNeverAcknowledgesIsDroppedAlone(t *testing.T) {
	t.Parallel()
	server := echoServer(t)
	var log lockedBuffer
	p := fixtures.Must(Start(recorder.Config{Upstream: server, Listen: loopback, Log: slog.New(slog.NewTextHandler(&log, nil))}, Config{Transport: transport.Config{MaxBuffered: 256 << 10}}))
	socket := deaf{fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0")), make(chan struct{})}
	config := transport.Config{Timeout: 5 * time.Second, ListenPacket: func() (net.PacketConn, error) { return socket, nil }}
	silent, good := fixtures.Must(transport.Dial(t.Context(), p.Addr(), config)), fixtures.Must(transport.Dial(t.Context(), p.Addr(), transport.Config{}))
	close(socket.since)
	fixtures.Must(0, silent.Send(transport.Ordered([]byte("S flood me"), 0)))
	fixtures.Await(t, "the silent client is dropped", func() bool {
		fixtures.Must(0, good.Send(transport.Ordered([]byte("S still here"), 0)))
		receive(t, good)
		return log.has("a buffer limit was passed")
	})
	fixtures.Must(0, errors.Join(good.Close(), p.Close()))
}

// echoServer repeats every message, and one that asks for it 4 MB worth.
func echoServer(t testing.TB) netip.AddrPort {
	listener := fixtures.Must(transport.Listen(fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0")), transport.Config{}))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func(conn *transport.Conn) {
				for message, err := conn.Receive(context.Background()); err == nil; message, err = conn.Receive(context.Background()) {
					_ = conn.Send(message)
					if string(message.Data) == "S flood me" {
						for range 4000 {
							_ = conn.Send(transport.Ordered(bytes.Repeat([]byte("S"), 1000), 0))
						}
					}
				}
			}(conn)
		}
	}()
	return netip.MustParseAddrPort(listener.Addr().String())
}

func TestReliabilityChannelAndBitsAreRelayed(t *testing.T) {
	t.Parallel()
	p := fixtures.Must(Start(recorder.Config{Upstream: echoServer(t), Listen: loopback, Log: slog.New(slog.DiscardHandler)}, Config{}))
	defer p.Close()
	conn := fixtures.Must(transport.Dial(t.Context(), p.Addr(), transport.Config{}))
	for _, sent := range []transport.Message{{Reliability: 3, Channel: 7}, {Reliability: 2}, {Reliability: 4, Channel: 31}, {Reliability: 0}} {
		sent.Data, sent.Bits = []byte{'S', 1, 0xE0}, 19
		fixtures.Must(0, conn.Send(sent))
		if got := receive(t, conn); fmt.Sprint(got) != fmt.Sprint(sent) {
			t.Errorf("%v came back as %v", sent, got)
		}
	}
}

func TestOnlyListedHostsAreDialled(t *testing.T) {
	p := Proxy{Recorder: recorder.New(recorder.Config{Upstream: netip.MustParseAddrPort("192.0.2.1:1001")}, recorder.Game{}), Config: Config{
		Hosts: map[string]netip.Addr{"worlds.example": netip.MustParseAddr("192.0.2.2")},
		Map:   map[string]netip.AddrPort{"worlds.example:3003": netip.MustParseAddrPort("192.0.2.3:9")},
	}}
	got := fmt.Sprint(p.route("203.0.113.9", 3000), p.route("Worlds.Example", 3000), p.route("worlds.example", 3003))
	if got != "192.0.2.1:3000 192.0.2.2:3000 192.0.2.3:9" {
		t.Error(got)
	}
}
