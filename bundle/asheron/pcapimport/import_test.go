package pcapimport

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/gopacket/gopacket/layers"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/pcap"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

var links = []layers.LinkType{
	layers.LinkTypeEthernet, layers.LinkTypeRaw, layers.LinkTypeNull, layers.LinkTypeLoop, layers.LinkTypeLinuxSLL, layers.LinkTypeLinuxSLL2,
}

func importFile(file []byte) ([]byte, error) {
	var out bytes.Buffer
	err := Import(&out, pcap.Frames(bytes.NewReader(file), int64(len(file))), nil)
	return out.Bytes(), err
}

func imported(file []byte) (summary Summary, records []bundle.Record) {
	output := fixtures.Must(importFile(file))
	reader := fixtures.Must(bundle.NewReader(bytes.NewReader(output), int64(len(output))))
	fixtures.Must(0, reader.Metadata().Decode("transport", &summary))
	return summary, bundletest.Records(output)
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("-want +got:\n%s", cmp.Diff(want, got))
	}
}

var words = pcaptest.Words

func long(opcode uint32) []byte { return append(words(opcode), make([]byte, 1000)...) }

// describe gives each record's session, sender, content and any verdict but valid.
func describe(records []bundle.Record) (lines []string) {
	for _, r := range records {
		what := fmt.Sprintf("%X", opcode(r.Data))
		if r.IsGap() {
			what = fmt.Sprint("gap of ", r.Bits)
		} else if opcode(r.Data) == 0 {
			what = fmt.Sprintf("flag %X", opcode(r.Data[4:]))
		}
		lines = append(lines, fmt.Sprintf("%d %c %s%s", r.Account, "CS"[r.Direction], what, []string{"", " unverifiable", " bad"}[r.Mask]))
	}
	return lines
}

func described(capture *pcaptest.Capture) []string {
	_, records := imported(capture.Pcap())
	return describe(records)
}

func loginToLogout() *pcaptest.Capture {
	capture := pcaptest.New()
	session := capture.Session()
	session.Starts = [2]uint32{0xA1A2A3A4, 0xB1B2B3B4}
	session.Login("the-account", "the-password")
	session.FromServer(long(0xF658), words(0xF7E1))
	capture.Wait(time.Second)
	session.Control(transport.Client, transport.AckSequence, words(4))
	session.FromClient(words(0xF657))
	session.Disconnect()
	return capture
}

var wholeSession = []string{"1 C flag 10000", "1 S flag 40000", "1 C flag 80000", "1 S F658", "1 S F7E1", "1 C F657", "1 C flag 8000"}

func TestLoginToLogout(t *testing.T) {
	summary, records := imported(loginToLogout().Pcapng())
	same(t, describe(records), wholeSession)
	same(t, summary, Summary{Version: 1, Packets: 9, FromClient: 5, FromServer: 4, Fragments: 5, Messages: 3, Checksums: Checksums{Valid: 9}})
	same(t, records[3].Data, long(0xF658))
	same(t, records[6], bundle.Record{
		Time: 1483272001_000000, Seq: 6, Source: bundle.SourceWorld, Peer: bundle.NewPeer([4]byte{198, 51, 100, 7}, 50001),
		Account: 1, Zone: 1, Instance: 1, Bits: 64, Data: words(0, 0x8000),
	})
}

func TestSecretsAreInNoByte(t *testing.T) {
	whole, damaged := loginToLogout(), loginToLogout()
	damaged.Datagrams[0].Payload[20] = 40 // the length of the version
	for _, file := range [][]byte{whole.Pcap(), damaged.Pcap()} {
		output := fixtures.Must(importFile(file))
		for _, secret := range [][]byte{[]byte("the-"), []byte("account"), []byte("password"), words(0xA1A2A3A4), words(0xB1B2B3B4)} {
			if !bytes.Contains(file, secret) || bytes.Contains(output, secret) {
				t.Errorf("%q must be in the capture and not in the bundle", secret)
			}
		}
	}
}

func TestRepeatsMakeNoRecords(t *testing.T) {
	capture := loginToLogout()
	var twice []pcaptest.Datagram
	for _, d := range capture.Datagrams {
		twice = append(twice, d, d.Resent())
	}
	capture.Datagrams = slices.Insert(twice, 8, twice[:6]...)
	same(t, described(capture), wholeSession)
}

func TestEveryControlSectionMakesOneRecord(t *testing.T) {
	for flag, size := range map[uint32]int{0x100: 8, 0x200: 16, 0x800: 32, 0x8000: 0, 0x20000: 8, 0x80000: 8, 0x100000: 8, 0x200000: 8} {
		capture, section := pcaptest.New(), bytes.Repeat([]byte{7}, size)
		session := capture.Session()
		session.Control(transport.Client, transport.Flags(flag), section)
		session.Control(transport.Client, transport.Flags(flag), section)
		if _, records := imported(capture.Pcap()); len(records) != 1 || !bytes.Equal(records[0].Data, append(words(0, flag), section...)) {
			t.Errorf("flag %X gives %+v", flag, records)
		}
	}
}

func TestDamageAndLoss(t *testing.T) {
	capture := pcaptest.New()
	session := capture.Session()
	session.Login("account", "password")
	session.FromServer(long(1), long(2))
	session.FromClient(words(3))
	session.FromClient(words(4), words(5))
	session.FromClient(words(6), nil, words(0, 0x8000))
	capture.Add(session.Client, session.Server, []byte("no packet"))
	capture.Add(session.Client, netip.MustParseAddrPort("192.0.2.53:53"), []byte("no packet"))
	capture.Datagrams[4].Payload[100]++
	capture.Datagrams = slices.Delete(slices.Delete(capture.Datagrams, 10, 11), 7, 8)

	summary, records := imported(capture.Pcap())
	same(t, describe(records[3:]), []string{"1 S 1 bad", "1 C 3", "1 C 6", "1 C gap of 2", "1 S gap of 1"})
	same(t, summary, Summary{
		Version: 1, Packets: 10, FromClient: 4, FromServer: 6, Fragments: 9, Messages: 3, LostMessages: 3, Malformed: 3, OtherTraffic: 1,
		Checksums: Checksums{Valid: 9, Bad: 1},
	})
	same(t, records[7], bundle.Record{
		Time: records[0].Time - 1, Seq: 7, Source: bundle.SourceWorld, Direction: bundle.Sent, Flags: bundle.Gap, Peer: records[0].Peer,
		Account: 1, Zone: 1, Instance: 1, Bits: 1, Data: []byte{},
	})
}

func TestWhereSessionsStart(t *testing.T) {
	login := func(s *pcaptest.Session) { s.Login("account", "password") }
	talk := func(s *pcaptest.Session) {
		s.FromServer(words(0xF7B0))
		s.FromClient(words(0xF7B1))
	}
	for name, test := range map[string]struct {
		play func(c *pcaptest.Capture, first, second *pcaptest.Session)
		want []uint32 // the session of each record
	}{
		"another client": {func(_ *pcaptest.Capture, first, second *pcaptest.Session) {
			talk(first)
			talk(second)
			talk(first)
		}, []uint32{1, 1, 2, 2, 1, 1}},
		"the server on the next two ports": {func(_ *pcaptest.Capture, first, second *pcaptest.Session) {
			second.Client, second.Server = first.Client, portAfter(first.Server, 2)
			talk(first)
			second.FromClient(words(0xF7B1))
			second.FromServer(words(0xF7B0))
		}, []uint32{1, 1, 2, 2}},
		"a login after a crash": {func(c *pcaptest.Capture, first, second *pcaptest.Session) {
			second.Client = first.Client
			login(first)
			talk(first)
			c.Wait(time.Second)
			login(second)
			talk(second)
		}, []uint32{1, 1, 1, 1, 1, 2, 2, 2, 2, 2}},
		"the same login after a disconnect": {func(_ *pcaptest.Capture, first, second *pcaptest.Session) {
			second.Client = first.Client
			login(first)
			first.Disconnect()
			login(second)
		}, []uint32{1, 1, 1, 1, 2, 2, 2}},
		"a login asked again before any answer": {func(_ *pcaptest.Capture, first, _ *pcaptest.Session) {
			first.Control(transport.Client, transport.LoginRequest, pcaptest.LoginRequest("account", "mistyped", 1))
			first.Control(transport.Client, transport.LoginRequest, pcaptest.LoginRequest("account", "password", 2))
			login(first)
		}, []uint32{1, 2, 2, 2}},
		"a login that the capture missed": {func(c *pcaptest.Capture, first, second *pcaptest.Session) {
			second.Client = first.Client
			talk(first)
			login(second)
			talk(second)
			c.Datagrams = slices.Delete(c.Datagrams, 2, 3)
		}, []uint32{1, 1, 2, 2, 2, 2}},
		"a return to a world server": {func(_ *pcaptest.Capture, first, second *pcaptest.Session) {
			second.Client = first.Client
			talk(first)
			second.Control(transport.Client, transport.WorldLoginRequest, words(1, 2))
			talk(second)
		}, []uint32{1, 1, 2, 2, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			capture := pcaptest.New()
			test.play(capture, capture.Session(), capture.Session())
			_, records := imported(capture.Pcap())
			var got []uint32
			for _, record := range records {
				got = append(got, record.Account)
			}
			same(t, got, test.want)
		})
	}
}

func TestTheSessionSilentLongestMakesWay(t *testing.T) {
	capture := pcaptest.New()
	busy, silent := capture.Session(), capture.Session()
	busy.FromClient(words(1))
	silent.FromClient(words(1))
	busy.FromClient(words(2))
	for range MaxOpenSessions - 1 {
		capture.Session().Disconnect()
	}
	busy.FromClient(words(3))
	silent.FromClient(words(2))
	same(t, described(capture)[MaxOpenSessions+2:], []string{"1 C 3 unverifiable", fmt.Sprint(MaxOpenSessions+2, " C 2 unverifiable")})
}

func TestIPv6HasNoPeer(t *testing.T) {
	capture := pcaptest.New()
	session := capture.Session()
	session.Client, session.Server = netip.MustParseAddrPort("[2001:db8::7]:50000"), netip.MustParseAddrPort("[2001:db8::1]:9000")
	session.FromServer(words(1))
	for _, capture.Link = range links {
		if _, records := imported(capture.Pcap()); len(records) != 1 || records[0].Peer != 0 {
			t.Errorf("link %d gives %+v", capture.Link, records)
		}
	}
}

func TestAnUnusualPortNeedsAValidChecksum(t *testing.T) {
	capture := pcaptest.New()
	session := capture.Session()
	session.Server = netip.MustParseAddrPort("192.0.2.1:7777")
	session.FromServer(words(0xF7B0))
	if _, err := importFile(capture.Pcap()); !errors.Is(err, format.ErrNoTraffic) {
		t.Errorf("without one: %v", err)
	}
	session.FromClient(words(0xF7B1))
	session.Control(transport.Client, transport.AckSequence, words(2))
	same(t, described(capture), []string{"1 S F7B0 unverifiable", "1 C F7B1 unverifiable"})
}

func TestAFileCutShortKeepsWhatWasRead(t *testing.T) {
	capture, shorter := loginToLogout(), loginToLogout()
	shorter.Datagrams = shorter.Datagrams[:len(shorter.Datagrams)-1]
	for _, write := range []func(*pcaptest.Capture) []byte{(*pcaptest.Capture).Pcap, (*pcaptest.Capture).Pcapng} {
		file, boundary := write(capture), len(write(shorter))
		for size := boundary; size < len(file); size++ {
			summary, records := imported(file[:size])
			if summary.CutShort != (size > boundary) || !slices.Equal(describe(records), wholeSession[:6]) {
				t.Fatalf("%d of %d bytes give %+v and %q", size, len(file), summary, describe(records))
			}
		}
	}
}

func TestOtherFiles(t *testing.T) {
	for _, file := range []string{"", "\xD4\xC3\xB2", bundle.Magic, "PK\x03\x04", "\x1F\x8B\x08\x00"} {
		if _, err := importFile([]byte(file)); format.Of([]byte(file)).IsPcap() || !errors.Is(err, format.ErrNotPcap) {
			t.Errorf("%q gives %v", file, err)
		}
	}
	if _, err := importFile(loginToLogout().Pcap()[:20]); !errors.Is(err, format.ErrNotPcap) {
		t.Errorf("half a header gives %v", err)
	}
}

// padded is a file that goes on with zeros.
type padded []byte

func (f padded) ReadAt(p []byte, offset int64) (int, error) {
	clear(p[copy(p, f[min(offset, int64(len(f))):]):])
	return len(p), nil
}

func TestFalseLengthsAllocateLittle(t *testing.T) {
	const huge, enhancedPacket, secrets = 0x7FFFFFF0, 6, 10
	capture := loginToLogout()
	plain := append(capture.Pcap(), words(0, 0, huge, huge)...)
	copy(plain[16:], words(huge))
	for name, file := range map[string]padded{
		"snap length":    plain,
		"packet block":   append(capture.Pcapng(), words(enhancedPacket, huge, 0, 0, 0, huge-32, huge-32)...),
		"block of other": append(capture.Pcapng(), words(secrets, huge, 0, huge-20)...),
	} {
		var before, after runtime.MemStats
		var out bytes.Buffer
		runtime.ReadMemStats(&before)
		fixtures.Must(0, Import(&out, pcap.Frames(file, 1<<30), nil))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 20*pcap.MaxBetweenFrames {
			t.Errorf("%s: allocated %d bytes", name, allocated)
		}
		same(t, describe(bundletest.Records(out.Bytes())), wholeSession)
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestProgressAndFailures(t *testing.T) {
	capture := pcaptest.New()
	capture.Session().FromServer(slices.Repeat([][]byte{long(1)}, 600)...)
	file := bytes.NewReader(capture.Pcapng())

	var steps []float64
	fixtures.Must(0, Import(io.Discard, pcap.Frames(file, file.Size()), func(done float64) error {
		steps = append(steps, done)
		return nil
	}))
	if !slices.IsSorted(steps) || len(slices.Compact(slices.Clone(steps))) < 6 || steps[len(steps)-1] != 1 {
		t.Errorf("progress was %v", steps)
	}
	stop := errors.New("stop")
	for stopAt := range steps {
		calls := 0
		if err := Import(io.Discard, pcap.Frames(file, file.Size()), func(float64) error {
			calls++
			if calls-1 == stopAt {
				return stop
			}
			return nil
		}); !errors.Is(err, stop) {
			t.Errorf("stopping at step %d gives %v", stopAt, err)
		}
	}
	if err := Import(io.Discard, pcap.Frames(file, file.Size()+1), nil); !errors.Is(err, io.EOF) {
		t.Errorf("a failing file gives %v", err)
	}
	if err := Import(failingWriter{}, pcap.Frames(file, file.Size()), nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failing writer gives %v", err)
	}
}

func FuzzImport(f *testing.F) {
	capture := loginToLogout()
	for _, capture.Link = range links {
		f.Add(capture.Pcap())
		f.Add(capture.Pcapng())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := importFile(file); errors.Is(err, format.ErrNotPcap) || errors.Is(err, format.ErrNoTraffic) {
			return
		}
		summary, records := imported(file)
		messages, lost := 0, 0
		for _, record := range records {
			if record.IsGap() {
				lost += int(record.Bits)
			} else if opcode(record.Data) != 0 {
				messages++
			}
		}
		same(t, [2]int{messages, lost}, [2]int{summary.Messages, summary.LostMessages})
	})
}

func TestACaptureThatCannotBeReadSaysWhy(t *testing.T) {
	const fileHeader, linkType, originalLength = 24, 20, 24 + 12
	capture := pcaptest.New()
	capture.Session().FromServer(long(1)[:100])
	whole := capture.Pcap()
	wireless, snapped := slices.Clone(whole), slices.Clone(whole[:fileHeader+16+50])
	wireless[linkType], snapped[originalLength-4] = 105, 50
	for want, file := range map[string][]byte{"link type is 105": wireless, "cut to 50 bytes": snapped, "first packet": whole[:60]} {
		if _, err := importFile(file); !errors.Is(err, format.ErrNotPcap) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
