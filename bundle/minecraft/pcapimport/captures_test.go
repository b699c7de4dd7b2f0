package pcapimport_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/minecraft/pcapimport"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/bundle/pcap"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/stream"
)

func framesOf(file []byte) format.Frames { return pcap.Frames(bytes.NewReader(file), int64(len(file))) }

// segments has the meadow's, cut to what Ethernet carries.
func segments() (all []format.Frame) {
	const most = 1400
	fixtures.Must(framesOf(sessiontest.Pcap("meadow"))(func(float64) error { return nil }, func(f *format.Frame) error {
		for at := 0; at == 0 || at < f.Datagram.Size; at += most {
			all = append(all, part(*f, at, min(at+most, f.Datagram.Size)))
		}
		return nil
	}))
	return all
}

func part(f format.Frame, from, to int) format.Frame {
	f.TCP.Seq, f.TCP.FIN = f.TCP.Seq+uint32(from), f.TCP.FIN && to == f.Datagram.Size
	f.Datagram.Payload, f.Datagram.Size = bytes.Clone(f.Datagram.Payload[from:to]), to-from
	return f
}

// capture writes a pcap of raw IP, with its frames cut to snapLength.
func capture(frames []format.Frame, snapLength int) []byte {
	var file bytes.Buffer
	writer, buffer := pcapgo.NewWriter(&file), gopacket.NewSerializeBuffer()
	fixtures.Must(0, writer.WriteFileHeader(uint32(snapLength), layers.LinkTypeRaw))
	for _, f := range frames {
		d, h := f.Datagram, f.TCP
		from, to := net.IP(d.From.Addr().AsSlice()), net.IP(d.To.Addr().AsSlice())
		var ip gopacket.SerializableLayer = &layers.IPv4{Version: 4, Protocol: layers.IPProtocolTCP, SrcIP: from, DstIP: to}
		if d.From.Addr().Is6() {
			ip = &layers.IPv6{Version: 6, NextHeader: layers.IPProtocolTCP, SrcIP: from, DstIP: to}
		}
		tcp := &layers.TCP{SrcPort: layers.TCPPort(d.From.Port()), DstPort: layers.TCPPort(d.To.Port()), Seq: h.Seq, Ack: h.Ack, SYN: h.SYN, ACK: h.ACK, FIN: h.FIN, RST: h.RST}
		fixtures.Must(0, gopacket.SerializeLayers(buffer, gopacket.SerializeOptions{FixLengths: true}, ip, tcp, gopacket.Payload(d.Payload)))
		kept := buffer.Bytes()[:min(snapLength, len(buffer.Bytes()))]
		fixtures.Must(0, writer.WritePacket(gopacket.CaptureInfo{Timestamp: f.Time, CaptureLength: len(kept), Length: len(buffer.Bytes())}, kept))
	}
	return file.Bytes()
}

const whole = 1 << 16

// opened has the records of each connection and direction. A gap is "".
type opened struct {
	lanes   map[[2]uint32][]string
	packets int
	notices string
}

func lanesOf(file []byte) opened {
	o := opened{lanes: map[[2]uint32][]string{}}
	for _, r := range bundletest.Records(file) {
		lane := [2]uint32{r.Account, uint32(r.Direction)}
		o.lanes[lane] = append(o.lanes[lane], string(r.Data))
		o.packets += min(len(r.Data), 1)
	}
	o.notices = sessiontest.Notices(file)
	return o
}

func open(t *testing.T, file []byte) opened {
	t.Helper()
	var out bytes.Buffer
	if err := pcapimport.Import(&out, framesOf(file)); err != nil {
		t.Fatal(err)
	}
	return lanesOf(out.Bytes())
}

// expectSame takes connections beyond the meadow's two for repeats of them.
func (o opened) expectSame(t *testing.T, connections int) {
	t.Helper()
	want := lanesOf(sessiontest.Bundle("meadow")).lanes
	for lane, got := range o.lanes {
		if !slices.Equal(got, want[[2]uint32{2 - lane[0]%2, lane[1]}]) {
			t.Errorf("the %d records of %v differ", len(got), lane)
		}
	}
	if len(o.lanes) != 2*connections || o.notices != "" {
		t.Errorf("there are %d lanes, and the notices %q", len(o.lanes), o.notices)
	}
}

// expectTrue demands that each lane is runs of a true one, in order, and that only gaps part them.
func (o opened) expectTrue(t *testing.T) {
	t.Helper()
	fits := func(got, want []string) bool {
		for len(got) > 0 {
			run := got
			if gap := slices.Index(got, ""); gap >= 0 {
				run = got[:gap]
			}
			for len(want) >= len(run) && !slices.Equal(want[:len(run)], run) {
				want = want[1:]
			}
			if len(want) < len(run) {
				return false
			}
			want, got = want[len(run):], got[min(len(run)+1, len(got)):]
		}
		return true
	}
	want := lanesOf(sessiontest.Bundle("meadow")).lanes
	for lane, got := range o.lanes {
		if !fits(got, want[[2]uint32{1, lane[1]}]) && !fits(got, want[[2]uint32{2, lane[1]}]) {
			t.Errorf("%v has a packet that was not sent, or lacks one without a gap", lane)
		}
	}
}

func (o opened) expect(t *testing.T, leastPackets int, notice string) {
	t.Helper()
	t.Logf("%d packets", o.packets)
	if o.packets < leastPackets || !strings.Contains(o.notices, notice) {
		t.Errorf("there are %d packets, and the notices %q", o.packets, o.notices)
	}
}

func TestRepeatedOverlappingAndReorderedSegmentsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var frames []format.Frame
	for _, f := range segments() {
		size := f.Datagram.Size
		if size == 0 {
			frames = append(frames, f)
			continue
		}
		a, b := random.IntN(size), random.IntN(size)
		frames = append(frames, part(f, max(a, b), size), part(f, min(a, b), size), part(f, 0, max(a, b)), part(f, 0, a))
	}
	open(t, capture(frames, whole)).expectSame(t, 2)
}

func TestIPv6(t *testing.T) {
	frames := segments()
	for i := range frames {
		d := &frames[i].Datagram
		d.From, d.To = netip.AddrPortFrom(netip.IPv6Loopback(), d.From.Port()), netip.AddrPortFrom(netip.IPv6Loopback(), d.To.Port())
	}
	open(t, capture(frames, whole)).expectSame(t, 2)
	open(t, capture(frames, 200)).expect(t, 2000, "cut its packets to 200 bytes")
}

func TestPortsMayBeUsedAgain(t *testing.T) {
	frames := segments()
	for _, f := range segments() {
		f.Time, f.TCP.Seq, f.TCP.Ack = f.Time.AddDate(0, 0, 1), f.TCP.Seq+999, f.TCP.Ack+999
		frames = append(frames, f)
	}
	open(t, capture(frames, whole)).expectSame(t, 4)
}

func TestLostSegmentsAreGapsAndNothingIsMadeUp(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		o := open(t, capture(slices.DeleteFunc(segments(), func(format.Frame) bool { return random.IntN(100) < 3 }), whole))
		o.expectTrue(t)
		o.expect(t, 3400, "each marked as a gap") // of 3,660
	}
}

func TestAnyOneSegmentOfTheLoginMayBeLost(t *testing.T) {
	for lost := range 10 {
		o := open(t, capture(slices.Delete(segments(), lost, lost+1), whole))
		o.expectTrue(t)
		o.expect(t, 3640, "")
	}
}

func TestSnappedSegmentsKeepTheirShortPackets(t *testing.T) {
	o := open(t, capture(segments(), 128))
	o.expectTrue(t)
	o.expect(t, 3000, "cut its packets to 128 bytes")
}

func TestACaptureMayStartInMidConnection(t *testing.T) {
	frames := segments()
	for _, start := range []int{60, len(frames) / 2} {
		o := open(t, capture(frames[start:], whole))
		o.expectTrue(t)
		o.expect(t, 1000, "protocol 47 is assumed")
	}
}

func TestACaptureOfOneDirectionReads(t *testing.T) {
	port := sessiontest.Expect("meadow").ServerPort
	for _, fromServer := range []bool{true, false} {
		o := open(t, capture(slices.DeleteFunc(segments(), func(f format.Frame) bool { return (f.Datagram.From.Port() == port) != fromServer }), whole))
		o.expectTrue(t)
		o.expect(t, 1500, map[bool]string{true: "assumed"}[fromServer])
	}
}

// talk is a connection without its SYNs, whose ends take turns.
func talk(serverPort uint16, turns ...string) (frames []format.Frame) {
	ends := [2]netip.AddrPort{netip.MustParseAddrPort("192.0.2.1:5000"), netip.AddrPortFrom(netip.MustParseAddr("192.0.2.2"), serverPort)}
	var sent [2]uint32
	for i, turn := range turns {
		for data := range slices.Chunk([]byte(turn), 1400) {
			frames = append(frames, format.Frame{Time: time.Unix(1, 0), TCP: format.TCPHeader{Seq: sent[i%2]}, Datagram: format.Datagram{From: ends[i%2], To: ends[1-i%2], Payload: data}})
			sent[i%2] += uint32(len(data))
		}
	}
	return frames
}

const (
	login47  = "\x07\x00\x2F\x01h\x63\xDD\x02" + "\x03\x00\x01M"
	login340 = "\x08\x00\xD4\x02\x01h\x63\xDD\x02" + "\x03\x00\x01M"
)

func TestAConnectionThatCannotBeReadGetsOneSentence(t *testing.T) {
	noise := make([]byte, 20_000)
	fixtures.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	for sentence, frames := range map[string][]format.Frame{
		"encrypted, because the server is in online mode": talk(1, login47, "\x04\x01\x00\x00\x00", "\x03\x01\x00\x00"+string(noise), string(noise)),
		"protocol 340 (Minecraft 1.12.2)":                 talk(1, login340, string(noise)),
		"port 25565":                                      talk(25565, string(noise), string(noise)),
	} {
		var out bytes.Buffer
		if err := pcapimport.Import(&out, framesOf(capture(frames, whole))); err == nil || !strings.Contains(err.Error(), sentence) || out.Len() > 0 {
			t.Errorf("alone, the error is %v, want %q", err, sentence)
		}
		open(t, capture(append(frames, segments()...), whole)).expect(t, 3660, sentence)
	}
}

func TestOtherTrafficIsNotTheGames(t *testing.T) {
	for _, frames := range [][]format.Frame{
		talk(80, "GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\n"),
		talk(22, "", "SSH-2.0-x\r\n"),
		talk(9, strings.Repeat("\x02\x03\x01", 500)), // reads as flying, but as nothing else
		talk(9, "\xFE\x01", "hello"),
	} {
		var out bytes.Buffer
		if err := pcapimport.Import(&out, framesOf(capture(frames, whole))); !errors.Is(err, format.ErrNoTraffic) || out.Len() > 0 {
			t.Errorf("%q gives %v", frames[0].Datagram.Payload[:2], err)
		}
	}
}

func TestPingsAloneAreACapture(t *testing.T) {
	frames := append(talk(1, "\xFE\x01", "\xFF\x00\x01\x00x"), talk(2, "\x07\x00\x05\x01h\x63\xDD\x01\x01\x00", "\x04\x00\x02{}")...)
	open(t, capture(frames, whole)).expect(t, 5, "")
}

func TestInflationIsCapped(t *testing.T) {
	bomb := string(stream.AppendFrame(nil, make([]byte, 2<<20), 0))
	file := capture(talk(1, login47, "\x02\x03\x00"+"\x04\x00\x02\x00\x00"+strings.Repeat(bomb, 40)), whole)
	if err := pcapimport.Import(io.Discard, framesOf(file)); err == nil || !strings.Contains(err.Error(), "inflate to more than 64 MiB") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(capture(segments()[:24], whole))
	f.Add(capture(talk(1, login47, "\x04\x01\x00\x00\x00"), whole))
	f.Fuzz(func(t *testing.T, file []byte) {
		var out bytes.Buffer
		if pcapimport.Import(&out, framesOf(file)) == nil && lanesOf(out.Bytes()).packets == 0 {
			t.Fatal("the bundle has no packet")
		}
	})
}

func BenchmarkImport(b *testing.B) {
	file := sessiontest.Pcap("meadow")
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		fixtures.Must(0, pcapimport.Import(io.Discard, framesOf(file)))
	}
}
