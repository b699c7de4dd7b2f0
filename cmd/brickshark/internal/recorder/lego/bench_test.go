package lego

import (
	"context"
	"encoding/binary"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
)

// playing is a session in mid-play with a capture of everything, and the rest of its real traffic.
func playing(t testing.TB) (*session, []bundle.Record) {
	p := fixtures.Must(Start(recorder.Config{
		Upstream: netip.MustParseAddrPort("127.0.0.1:9"), Listen: loopback, Log: slog.New(slog.DiscardHandler),
		Wrap: func(io.Writer) io.Writer { return io.Discard }, Buffering: spool.Buffering{Hold: 1 << 20},
	}, Config{}))
	t.Cleanup(func() { _ = p.Close() })
	fixtures.Must(p.Arm(recorder.CaptureSpec{Files: spool.Files{Path: filepath.Join(t.TempDir(), "all.bundle")}}))
	s, records := newSession(p, &endpoint{source: bundle.SourceWorld}, loopback), bundletest.Run("two-players")
	peer := records[167].Peer
	records = slices.DeleteFunc(records, func(r bundle.Record) bool { return r.Peer != peer })
	for _, record := range records {
		s.record(record.Direction, record.Data, int(record.Bits))
	}
	// Those that may hold a secret, or that say who is playing, are decoded.
	return s, slices.DeleteFunc(records[60:], func(r bundle.Record) bool {
		id := packet.Identify(r.Data)
		return id == packet.IDClientRoute || id == packet.MessageID(1, 850)
	})
}

func TestRecordingAPacketAllocatesNothing(t *testing.T) {
	s, records := playing(t)
	// A chunk is made whenever the writer has not given one back yet, so a few in all are no fault.
	if count := testing.AllocsPerRun(3, func() {
		for _, record := range records {
			s.record(record.Direction, record.Data, int(record.Bits))
		}
	}); count > 4 {
		t.Errorf("%v allocations for %d packets", count, len(records))
	}
}

func BenchmarkRecordAPacket(b *testing.B) {
	s, records := playing(b)
	const each = 1_000_000
	for b.Loop() {
		for i := range each {
			record := &records[i%len(records)]
			s.record(record.Direction, record.Data, int(record.Bits))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/each/float64(b.N), "ns/packet")
}

// crowd has 200 clients send 20 packets a second to be echoed, and returns the round trips, sorted.
func crowd(b *testing.B, address netip.AddrPort, seconds int) (trips []time.Duration) {
	const clients, pause = 200, 50 * time.Millisecond
	var all sync.WaitGroup
	var mutex sync.Mutex
	var conns []*transport.Conn
	for range clients {
		conns = append(conns, fixtures.Must(transport.Dial(b.Context(), address, transport.Config{})))
	}
	start, each := time.Now(), seconds*20
	accepted := bundletest.Run("two-players")[8].Data // a character list, so that the proxy stops holding
	for n, conn := range conns {
		all.Go(func() {
			fixtures.Must(0, conn.Send(transport.Ordered(accepted, 0)))
			for i := range each {
				time.Sleep(time.Until(start.Add(time.Duration(i+1)*pause + pause*time.Duration(n)/clients)))
				fixtures.Must(0, conn.Send(transport.Ordered(binary.LittleEndian.AppendUint64([]byte("S\x04\x00\x16\x00\x00\x00\x00 a position and a rotation "), uint64(time.Since(start))), 0)))
			}
		})
		all.Go(func() {
			defer conn.Close()
			fixtures.Must(conn.Receive(context.Background()))
			for range each {
				data := fixtures.Must(conn.Receive(context.Background())).Data
				trip := time.Since(start) - time.Duration(binary.LittleEndian.Uint64(data[len(data)-8:]))
				mutex.Lock()
				trips = append(trips, trip)
				mutex.Unlock()
			}
		})
	}
	all.Wait()
	slices.Sort(trips)
	return trips
}

func liveHeap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / 1e6
}

func BenchmarkCrowdThroughTheProxy(b *testing.B) {
	const seconds = 10
	server, path := echoServer(b), filepath.Join(b.TempDir(), "all.bundle")
	direct := crowd(b, server, seconds)
	p := fixtures.Must(Start(recorder.Config{Upstream: server, Listen: loopback, Log: slog.New(slog.DiscardHandler)}, Config{}))
	fixtures.Must(p.Arm(recorder.CaptureSpec{Files: spool.Files{Path: path}}))
	heaps := make(chan float64, 2)
	time.AfterFunc(3*time.Second, func() { heaps <- liveHeap() })
	time.AfterFunc(9*time.Second, func() { heaps <- liveHeap() })
	relayed := crowd(b, p.Addr(), seconds)
	fixtures.Must(0, p.Close())
	recorded := slices.DeleteFunc(bundletest.Records(fixtures.Must(os.ReadFile(path))), func(r bundle.Record) bool { return packet.Identify(r.Data) != packet.IDPositionUpdate })
	b.ReportMetric(float64(2*len(relayed)-len(recorded)), "lost")
	b.ReportMetric(direct[len(direct)/2].Seconds()*1e3, "ms-direct")
	b.ReportMetric(relayed[len(relayed)/2].Seconds()*1e3, "ms-relayed")
	b.ReportMetric(relayed[len(relayed)*99/100].Seconds()*1e3, "ms-relayed-p99")
	b.ReportMetric(<-heaps, "MB-at-3s")
	b.ReportMetric(<-heaps, "MB-at-9s")
}
