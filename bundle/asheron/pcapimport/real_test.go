package pcapimport

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gopacket/gopacket/layers"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/pcap"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func equipSession(t *testing.T) []byte {
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, "asherons-call/equip-session.pcap")))
}

// equipCapture is the real session's datagrams, to be changed and framed anew.
func equipCapture(t *testing.T) *pcaptest.Capture {
	file, capture := bytes.NewReader(equipSession(t)), pcaptest.New()
	fixtures.Must(pcap.Frames(file, file.Size())(func(float64) error { return nil }, func(f *format.Frame) error {
		capture.Now = f.Time
		capture.Add(f.Datagram.From, f.Datagram.To, bytes.Clone(f.Datagram.Payload))
		return nil
	}))
	return capture
}

func TestRealSessionAgreesWithAnotherParser(t *testing.T) {
	output := fixtures.Must(importFile(equipSession(t)))
	const metadata = `{"game":"asherons-call","transport":{"checksums":{"bad":0,"unverifiable":598,"valid":34},"cutShort":false,` +
		`"fragments":2111,"fromClient":137,"fromServer":495,"lostMessages":0,"malformed":0,"messages":2088,"otherTraffic":0,` +
		`"oversized":0,"packets":632,"repeats":0,"retransmissions":1,` +
		`"retransmitRequestsFromClient":{"refused":0,"requests":1,"unanswered":0},` +
		`"retransmitRequestsFromServer":{"refused":0,"requests":0,"unanswered":0},"snapped":0,` +
		`"troubles":[{"firstRequest":1763490281780449,"fromClient":true,"oversized":0,"refused":0,"requests":1,"session":1,"unanswered":0}],"version":1}}`
	if got := output[12:][:binary.LittleEndian.Uint32(output[8:])]; string(got) != metadata {
		t.Errorf("the metadata is %s", got)
	}
	records := bundletest.Records(output)
	expected := fixtures.Lines[struct{ Direction, OpCode string }](fixtures.Outside(t, "asherons-call/equip-session.expected.jsonl"))
	if len(records) != len(expected) {
		t.Fatalf("%d records for %d messages", len(records), len(expected))
	}
	for i, want := range expected {
		got := records[i]
		if fmt.Sprintf("%04X", opcode(got.Data)) != want.OpCode || got.FromClient() != (want.Direction == "Send") || int(got.Seq) != i {
			t.Fatalf("record %d is %+v, not %+v", i, got, want)
		}
	}
	same(t, records[0], bundle.Record{
		Time: 1763490241_452755, Mask: uint8(transport.Unverifiable), Source: bundle.SourceWorld, Direction: bundle.Received,
		Peer: bundle.NewPeer([4]byte{127, 0, 0, 1}, 12345), Account: 1, Zone: 1, Instance: 1, Bits: 128, Data: words(0xF7B1, 280, 0xC8, 2151762794),
	})
}

func TestRealSessionInOtherContainers(t *testing.T) {
	file, capture := equipSession(t), equipCapture(t)
	want := fixtures.Must(importFile(file))
	check := func(name string, file []byte) {
		if got, err := importFile(file); !format.Of(file).IsPcap() || !bytes.Equal(got, want) {
			t.Errorf("%s gives another bundle (%v)", name, err)
		}
	}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		check(order.String()+" microseconds", recode(file, order, 0xA1B2C3D4, 1))
		check(order.String()+" nanoseconds", recode(file, order, 0xA1B23C4D, 1000))
	}
	for _, capture.Link = range links {
		check(fmt.Sprintf("pcap of link %d", capture.Link), capture.Pcap())
		check(fmt.Sprintf("pcapng of link %d", capture.Link), capture.Pcapng())
	}
	capture.Link, capture.VLAN = layers.LinkTypeEthernet, true
	check("VLAN", capture.Pcap())

	second := *capture
	capture.Datagrams, second.Datagrams, second.Link = capture.Datagrams[:300], capture.Datagrams[300:], layers.LinkTypeRaw
	check("pcapng of two sections", slices.Concat(capture.Pcapng(), second.Pcapng()))
}

// recode rewrites a little-endian pcap with microseconds.
func recode(file []byte, order binary.AppendByteOrder, magic, ticksPerMicrosecond uint32) []byte {
	field := func(at int) uint32 { return binary.LittleEndian.Uint32(file[at:]) }
	out := order.AppendUint16(order.AppendUint16(order.AppendUint32(nil, magic), 2), 4)
	out = order.AppendUint32(order.AppendUint32(order.AppendUint64(out, 0), field(16)), field(20))
	for at := 24; at < len(file); at += 16 + int(field(at+8)) {
		for _, value := range []uint32{field(at), field(at+4) * ticksPerMicrosecond, field(at + 8), field(at + 12)} {
			out = order.AppendUint32(out, value)
		}
		out = append(out, file[at+16:][:field(at+8)]...)
	}
	return out
}

func TestRealSessionWhenPortsDoNotTellTheServer(t *testing.T) {
	for name, ends := range map[string][2]string{
		"both on 9000":    {"127.0.0.1:9000", "192.0.2.1:9000"},
		"both alike":      {"127.0.0.1:9000", "127.0.0.1:9000"},
		"an unusual port": {"127.0.0.1:12345", "192.0.2.1:7777"},
	} {
		// Packet 4 is the first of three that say nothing of their sender.
		for _, first := range []int{0, 1, 4} {
			t.Run(fmt.Sprint(name, " from packet ", first), func(t *testing.T) {
				capture := equipCapture(t)
				capture.Datagrams = capture.Datagrams[first:]
				wantSummary, want := imported(capture.Pcap())
				client, server := netip.MustParseAddrPort(ends[0]), netip.MustParseAddrPort(ends[1])
				for i := range capture.Datagrams {
					if d := &capture.Datagrams[i]; d.To.Port() == 9000 {
						d.From, d.To = client, server
					} else {
						d.From, d.To = server, client
					}
				}
				for i := range want {
					want[i].Peer = bundle.NewPeer(client.Addr().As4(), client.Port())
				}
				summary, records := imported(capture.Pcap())
				same(t, summary, wantSummary)
				same(t, records, want)
			})
		}
	}
}

func TestRealSessionWithoutItsRetransmission(t *testing.T) {
	capture := equipCapture(t)
	capture.Datagrams = slices.Delete(capture.Datagrams, 589, 590)
	summary, records := imported(capture.Pcap())
	same(t, [2]int{summary.Messages, summary.LostMessages}, [2]int{2082, 6})
	same(t, describe(records[2082:]), []string{"1 S gap of 6"})
}

func TestRealSessionCapturedTwiceOver(t *testing.T) {
	capture := equipCapture(t)
	_, want := imported(capture.Pcap())
	capture.Datagrams = slices.Repeat(capture.Datagrams, 2)
	summary, records := imported(capture.Pcap())
	same(t, summary.Repeats, 598)
	same(t, records, want)
}

func TestLEGOUniverseIsNoTraffic(t *testing.T) {
	paths := fixtures.Must(filepath.Glob(fixtures.Outside(t, "dlu/*.pcap")))
	if len(paths) == 0 {
		t.Fatal("found no pcaps")
	}
	for _, path := range paths {
		if output, err := importFile(fixtures.Must(os.ReadFile(path))); !errors.Is(err, format.ErrNoTraffic) || len(output) > 0 {
			t.Errorf("%s gives %d bytes and %v", path, len(output), err)
		}
	}
}
