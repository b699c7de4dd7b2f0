package asheron

import (
	"bytes"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
	"brickshark/viewer/game/asheron/asherontest"
)

var anyPort = netip.MustParseAddrPort("127.0.0.1:0")

func start(t *testing.T, config recorder.Config) *Proxy {
	config.Listen, config.Log = anyPort, slog.New(slog.DiscardHandler)
	p := fixtures.Must(Start(config))
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func twoPorts(t *testing.T) [2]*net.UDPConn {
	sockets := fixtures.Must(listen(anyPort))
	t.Cleanup(func() { _, _ = sockets[0].Close(), sockets[1].Close() })
	return sockets
}

// pass sends a datagram, expects it unchanged as the next at a socket, and says where it came from.
func pass(t *testing.T, from *net.UDPConn, via netip.AddrPort, to *net.UDPConn, data []byte) netip.AddrPort {
	t.Helper()
	fixtures.Must(from.WriteToUDPAddrPort(data, via))
	got := make([]byte, 1<<16)
	fixtures.Must(0, to.SetReadDeadline(time.Now().Add(30*time.Second)))
	size, sender, err := to.ReadFromUDPAddrPort(got)
	if err != nil || !bytes.Equal(got[:size], data) {
		t.Fatalf("got %.40x, %v; want %.40x", got[:size], err, data)
	}
	return sender
}

func control(flags transport.Flags, section []byte) []byte {
	return (&link.Sent{Packet: transport.Packet{Flags: flags, Optional: section}}).Datagram()
}

var login = control(transport.LoginRequest, slices.Concat(pcaptest.Text("1802"), pcaptest.Words(0, 2, 0, 0), pcaptest.Text("name")))

func TestEveryByteIsPassedOnAlsoWhenANATGivesTheSecondPortAnotherAddress(t *testing.T) {
	server, player := twoPorts(t), twoPorts(t)
	p := start(t, recorder.Config{Upstream: addressOf(server[0])})
	second, junk := portAfter(p.Addr(), 1), bytes.Repeat([]byte{0xA5}, 3000)

	fixtures.Must(player[0].WriteToUDPAddrPort(junk, p.Addr())) // a stranger's, which must not arrive
	relay := pass(t, player[0], p.Addr(), server[0], login)
	pass(t, player[0], p.Addr(), server[0], junk)
	if from := pass(t, server[0], relay, player[0], control(transport.ConnectRequest, pcaptest.Words(0, 0, 77, 78, 1, 2, 3, 0))); from != p.Addr() {
		t.Error("the offer came from ", from)
	}
	fixtures.Must(player[1].WriteToUDPAddrPort(control(transport.ConnectResponse, pcaptest.Words(1, 1)), second)) // nor must this
	if from := pass(t, player[1], second, server[1], control(transport.ConnectResponse, pcaptest.Words(77, 78))); from != relay {
		t.Error("the response came from ", from)
	}
	if from := pass(t, server[1], relay, player[1], junk); from != second {
		t.Error("the second port's datagram came from ", from)
	}
}

type stalledDisk struct {
	io.Writer
	isStalled *atomic.Bool
	released  chan struct{}
}

func (d stalledDisk) Write(data []byte) (int, error) {
	if d.isStalled.Load() {
		<-d.released
	}
	return d.Writer.Write(data)
}

func TestPlayGoesOnWhileTheDiskStalls(t *testing.T) {
	disk := stalledDisk{isStalled: new(atomic.Bool), released: make(chan struct{})}
	p := start(t, recorder.Config{
		Upstream: standin.Start(t, standin.Options{}).Addr(), Buffering: spool.Buffering{Chunk: 1 << 10, Flush: time.Millisecond},
		Wrap: func(file io.Writer) io.Writer { return stalledDisk{file, disk.isStalled, disk.released} },
	})
	path := filepath.Join(t.TempDir(), "all.bundle")
	fixtures.Must(p.Arm(recorder.CaptureSpec{Files: spool.Files{Path: path}}))
	disk.isStalled.Store(true)
	c := fixtures.Must(client.Dial(t.Context(), p.Addr(), client.Options{Link: standin.Login(standin.Marlow)}))
	defer c.Close()
	for _, err := range []error{c.Enter(t.Context(), fixtures.Must(c.Pick(""))), c.Say("@passwd old-secret new-secret"), c.LogOff(t.Context())} {
		if err != nil {
			t.Error(err)
		}
	}
	close(disk.released)
	fixtures.Must(0, p.Close())
	// The stand-in repeats the command as speech, which ACE does not.
	if file := fixtures.Must(os.ReadFile(path)); bytes.Count(file, []byte("@passwd")) != 2 || bytes.Count(file, []byte("secret new")) != 1 {
		t.Errorf("the file is %q", file)
	}
}

func TestLoginsThatLeadNowhereAreBounded(t *testing.T) {
	server := twoPorts(t)
	p := start(t, recorder.Config{Upstream: addressOf(server[0])})
	from := func(n int) netip.AddrPort { return netip.AddrPortFrom(anyPort.Addr(), uint16(20000+n)) }
	p.relayFor(loginPort, from(0), login).isPlaying.Store(true)
	for n := 1; n <= maxClients+1; n++ {
		p.relayFor(loginPort, from(n), login)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if relays := p.relays[loginPort]; len(relays) != maxClients || relays[from(0)] == nil || relays[from(maxClients+1)] == nil {
		t.Errorf("%d are held, with the player %v", len(relays), relays[from(0)] != nil)
	}
}

func TestEntryStateHasWhatTheClientStillHolds(t *testing.T) {
	const own, rat, gone, far, town, away = 0x50000001, 0x80000001, 0x80000002, 0x80000003, 0xDA550001, 0xDA570001
	create := func(id, cell uint32) []byte { return asherontest.Create(id, "Thing", 0, 0, asherontest.At(cell, 1, 1)) }
	entry, latest := pcaptest.Words(uint32(message.IDPlayerCreate), own), asherontest.Report(rat, asherontest.At(away, 9, 9), 5, 0)
	teleport := asherontest.Report(own, asherontest.At(away, 2, 2), 1, 1)
	s := newSurroundings(own)
	note := func(data []byte) bool {
		m, _ := new(message.Decoder).Decode(data, wire.ToClient)
		return s.note(m, &bundle.Record{Direction: bundle.Sent, Data: data})
	}
	for _, data := range [][]byte{
		create(rat, town), entry, create(own, town), create(gone, away), create(far, town), pcaptest.Words(uint32(message.IDDeleteObject), gone, 0),
		latest, asherontest.Report(rat, asherontest.At(town, 3, 3), 4, 0), teleport,
	} {
		note(data)
	}
	want := [][]byte{entry, create(own, town), teleport, create(rat, town), latest}
	if !slices.EqualFunc(s.records(), want, func(r bundle.Record, data []byte) bool { return bytes.Equal(r.Data, data) }) {
		t.Errorf("got %v", s.records())
	}
	for id := uint32(far); note(create(id, away)); id++ {
		if s.size > maxSurroundings {
			t.Fatal("it grows past its limit")
		}
	}
}
