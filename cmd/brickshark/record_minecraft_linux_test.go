package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/decode/wire"
)

// botReport is what one of the bots of twobots.cjs sent and got, by its own account.
type botReport struct {
	Name               string
	Port               uint16
	ToServer, ToClient []struct {
		Name    string
		Payload []byte
	}
	Sent, Got []byte
	Troubles  []string
}

// halfWay is what Orrin holds while both stand still.
type halfWay struct {
	Own, Other [3]float64
	Dug        [3]int32
	Columns    int
}

// wiretap stands between the recorder and the server, and keeps what each connection carried.
type wiretap struct {
	net.Listener
	running sync.WaitGroup
	carried [][2]*bytes.Buffer // to the server, and to the client
}

func tapWire(server netip.AddrPort) *wiretap {
	w := &wiretap{Listener: fixtures.Must(net.Listen("tcp4", "127.0.0.1:0"))}
	w.running.Go(func() {
		for near, err := w.Accept(); err == nil; near, err = w.Accept() {
			ends, copies := [2]net.Conn{near, fixtures.Must(net.Dial("tcp4", server.String()))}, [2]*bytes.Buffer{{}, {}}
			w.carried = append(w.carried, copies)
			for from := range ends {
				w.running.Go(func() {
					_, _ = io.Copy(io.MultiWriter(ends[1-from], copies[from]), ends[from])
					_ = ends[1-from].(*net.TCPConn).CloseWrite()
				})
			}
		}
	})
	return w
}

func TestTwoBotsPlayThroughTheRecorderAndNoticeNothing(t *testing.T) {
	const password = "hunter2-quince"
	tap := tapWire(prismarine.Server(t, map[string]any{
		"generation":  map[string]any{"name": "superflat", "options": struct{}{}}, // elsewhere, the bots may spawn far apart
		"kickTimeout": fixtures.Patience.Milliseconds(),
	}))
	folder := fixtures.Must(os.MkdirTemp("", "record")) // a socket's path must be short
	defer os.RemoveAll(folder)
	all, late, control := filepath.Join(folder, "all.bundle"), filepath.Join(folder, "late.bundle"), filepath.Join(folder, "control")
	recorder := startRecorder(t, "--game", "minecraft", "--upstream", tap.Addr().String(), "-o", all, "--control", control, "--flush", "20ms")
	script := prismarine.Start(t, "twobots.cjs", recorder.await(listening)[1], password)

	var held halfWay
	script.Receive(&held)
	must(t, "capture", "arm", "--control", control, "--character", "Orrin", "-o", late)
	followed := make(chan string, 1)
	go func() {
		out, _, err := run("decode", "--follow", "--limit", "1", "--fields", "--filter", `fields contains "goodbye"`, late)
		followed <- fmt.Sprint(out, err)
	}()
	script.Send("go on")
	var bots []botReport
	script.Receive(&bots)
	if out := <-followed; !strings.Contains(out, "goodbye") || !strings.HasSuffix(out, "<nil>") {
		t.Errorf("following the growing file gives %s", out)
	}
	fixtures.Must(0, recorder.Process.Signal(syscall.SIGTERM))
	fixtures.Must(0, recorder.Wait())
	fixtures.Must(0, tap.Close())
	tap.running.Wait()

	file := fixtures.Must(os.ReadFile(all))
	records, counted := bundletest.Records(file), 0
	for _, bot := range bots {
		if len(bot.Troubles) > 0 || len(bot.ToClient) < 50 || len(bot.ToServer) < 10 {
			t.Errorf("%s got %d packets, sent %d, and met %q", bot.Name, len(bot.ToClient), len(bot.ToServer), bot.Troubles)
		}
		if !slices.ContainsFunc(tap.carried, func(c [2]*bytes.Buffer) bool {
			return bytes.Equal(c[0].Bytes(), bot.Sent) && bytes.Equal(c[1].Bytes(), bot.Got)
		}) {
			t.Errorf("the server's end of no connection has the %d and %d bytes of %s", len(bot.Sent), len(bot.Got), bot.Name)
		}
		checkAgainstBot(t, records, bot, password)
		counted += len(bot.ToClient) + len(bot.ToServer)
	}
	if len(records) != counted || bytes.Contains(file, []byte(password)) {
		t.Errorf("the bundle has %d records for %d packets, or a password", len(records), counted)
	}
	checkEntryState(t, bundletest.Records(fixtures.Must(os.ReadFile(late))), held)
	for path, arrival := range map[string]string{all: "Orrin joined", late: "Orrin was playing"} {
		must(t, "check", path)
		if out := must(t, "events", path); !strings.Contains(out, arrival) {
			t.Errorf("%s has the events\n%s", path, out)
		}
		if out := must(t, "objects", path); !strings.Contains(out, "Tamsin") || !strings.Contains(out, "Orrin") {
			t.Errorf("%s has the objects\n%s", path, out)
		}
	}
}

func checkAgainstBot(t *testing.T, records []bundle.Record, bot botReport, password string) {
	lists := map[bundle.Direction][]string{}
	want := map[bundle.Direction][]string{}
	describe := func(name string, payload []byte) string {
		if name == "play.tab_complete" || bytes.Contains(payload, []byte("/login ")) { // what was removed is tested apart
			return name
		}
		return fmt.Sprintf("%s %x", name, payload)
	}
	for _, record := range records {
		if record.Peer == bundle.NewPeer([4]byte{127, 0, 0, 1}, bot.Port) {
			packetType, payload, _ := packet.Load(record.Data)
			lists[record.Direction] = append(lists[record.Direction], describe(packetType.String(), payload))
		}
	}
	for _, p := range bot.ToServer {
		want[bundle.Received] = append(want[bundle.Received], describe(p.Name, p.Payload))
	}
	for _, p := range bot.ToClient {
		want[bundle.Sent] = append(want[bundle.Sent], describe(p.Name, p.Payload))
	}
	if !bytes.Contains(bot.Sent, []byte(password)) {
		t.Errorf("%s sent no password", bot.Name)
	}
	for direction, wanted := range want {
		for i, got := range lists[direction] {
			if i >= len(wanted) || got != wanted[i] {
				t.Fatalf("%s has %d packets in direction %d, and the bundle %d. Number %d is %.100s, not %.100q",
					bot.Name, len(wanted), direction, len(lists[direction]), i, got, wanted[min(i, len(wanted)-1)])
			}
		}
	}
}

// checkEntryState holds the start of a capture that was armed in mid-play to what the bot then knew.
func checkEntryState(t *testing.T, records []bundle.Record, want halfWay) {
	got := halfWay{}
	var decoder packet.Decoder
	for _, record := range records {
		p, status := decoder.Decode(record.Data)
		if status != wire.Exact || record.Peer != records[0].Peer {
			t.Fatalf("%s is %v, and of %v", p.Type, status, record.Peer)
		}
		if record.Seq != records[0].Seq {
			continue
		}
		switch body := p.Body.(type) {
		case *packet.Position:
			got.Own = [3]float64{body.X, body.Y, body.Z}
		case *packet.NamedEntitySpawn:
			got.Other = [3]float64{float64(body.X) / 32, float64(body.Y) / 32, float64(body.Z) / 32}
		case *packet.MapChunk:
			got.Columns++
		case *packet.MultiBlockChange:
			if at := body.Location(body.Records[0]); body.Records[0].BlockID == 0 {
				got.Dug = [3]int32{at.X, at.Y, at.Z}
			}
		}
	}
	near := func(a, b [3]float64) bool {
		return slices.EqualFunc(a[:], b[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-6 })
	}
	if !near(got.Own, want.Own) || !near(got.Other, want.Other) || got.Dug != want.Dug || got.Columns < want.Columns || want.Columns == 0 {
		t.Errorf("the entry state has %+v, and the bot %+v", got, want)
	}
}

func TestRecordRefusesTheFlagsOfAnotherGame(t *testing.T) {
	for args, want := range map[string]string{
		"--game minecraft --ports 1-2": "--ports is only for --game lego",
		"--game chess":                 "--game takes one of lego, minecraft",
	} {
		if _, _, err := run(append([]string{"record", "--upstream", "127.0.0.1:0"}, strings.Fields(args)...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", args, err)
		}
	}
}
