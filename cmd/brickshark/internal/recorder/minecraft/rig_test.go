package minecraft

import (
	"bytes"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

var loopback = netip.MustParseAddrPort("127.0.0.1:0")

// rig is a proxy before a listener. The test is both ends of each connection.
type rig struct {
	*Proxy
	t      testing.TB
	server *net.TCPListener
	folder string
	log    lockedLog
}

type lockedLog struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedLog) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(data)
}

func (l *lockedLog) count(text string) int {
	l.Lock()
	defer l.Unlock()
	return strings.Count(l.text.String(), text)
}

func newRig(t testing.TB, config recorder.Config) *rig {
	r := &rig{t: t, server: fixtures.Must(net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback))), folder: t.TempDir()}
	config.Upstream, config.Listen, config.Log = addressOf(r.server.Addr()), loopback, slog.New(slog.NewTextHandler(&r.log, nil))
	config.Buffering.Flush, config.CheckEvery = 5*time.Millisecond, time.Hour
	r.Proxy = fixtures.Must(Start(config))
	fixtures.Must(0, fixtures.Must(r.server.Accept()).Close()) // the probe
	t.Cleanup(func() { _, _ = r.Close(), r.server.Close() })
	return r
}

func (r *rig) arm(name string, spec recorder.CaptureSpec) {
	spec.Path = filepath.Join(r.folder, name+".bundle")
	fixtures.Must(r.Arm(spec))
}

func (r *rig) records(name string) []bundle.Record {
	return bundletest.Records(fixtures.Must(os.ReadFile(filepath.Join(r.folder, name+".bundle"))))
}

// await returns once a capture's file has a text.
func (r *rig) await(name, text string) {
	fixtures.Await(r.t, name+" has "+text, func() bool {
		return bytes.Contains(fixtures.Must(os.ReadFile(filepath.Join(r.folder, name+".bundle"))), []byte(text))
	})
}

// link is both ends of one connection.
type link struct {
	t              testing.TB
	client, server *net.TCPConn
	threshold      int
}

func (r *rig) connect() *link {
	l := &link{t: r.t, client: fixtures.Must(net.DialTCP("tcp4", nil, net.TCPAddrFromAddrPort(r.Addr()))), threshold: -1}
	l.server = fixtures.Must(r.server.AcceptTCP())
	for _, end := range []*net.TCPConn{l.client, l.server} {
		fixtures.Must(0, end.SetDeadline(time.Now().Add(2*fixtures.Patience)))
		r.t.Cleanup(func() { _ = end.Close() })
	}
	return l
}

// pass sends bytes, and demands that the other end gets just those.
func (l *link) pass(direction wire.Direction, data []byte) {
	l.t.Helper()
	from, to := l.server, l.client
	if direction == wire.ToServer {
		from, to = to, from
	}
	go func() { _, _ = from.Write(data) }()
	got := make([]byte, len(data))
	if _, err := io.ReadFull(to, got); err != nil || !bytes.Equal(got, data) {
		l.t.Fatalf("%.40q came out as %.40q: %v", data, got, err)
	}
}

func (l *link) say(bodies ...wire.Layout) {
	l.t.Helper()
	for _, body := range bodies {
		packetType, _ := packet.TypeOf(body)
		l.pass(packetType.Direction, stream.AppendFrame(nil, fixtures.Must(packet.Marshal(body)), l.threshold))
	}
}

func handshake(protocol int32) wire.Layout {
	return &packet.SetProtocol{ProtocolVersion: protocol, ServerHost: wire.NewText("localhost"), NextState: int32(packet.Login)}
}

func (r *rig) logIn(name string, entity int32) *link {
	l := r.connect()
	l.say(handshake(packet.Protocol), &packet.LoginStart{Username: wire.NewText(name)}, &packet.LoginSuccess{Username: wire.NewText(name)})
	l.say(&packet.PlayLogin{EntityID: entity}, &packet.Position{Y: 64})
	return l
}

func line(text string) wire.Layout { return &packet.ClientChat{Message: wire.NewText(text)} }

// names lists the records' packets, and "gap".
func names(records []bundle.Record) string {
	var all []string
	for _, record := range records {
		name := packet.Identify(record.Data).Name()
		if record.IsGap() {
			name = "gap"
		}
		all = append(all, name)
	}
	return strings.Join(all, " ")
}
