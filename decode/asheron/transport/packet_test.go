package transport_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	. "brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func unhex(text string) []byte {
	return fixtures.Must(hex.DecodeString(strings.ReplaceAll(text, " ", "")))
}

func parse(datagram []byte) *Packet {
	var p Packet
	return fixtures.Must(&p, p.Parse(datagram))
}

func TestHashVectors(t *testing.T) {
	for text, want := range map[string]uint32{"": 0, "A": 0x41010000, "ABC": 0x41454300, "ABCDE": 0x89484241, "hello world": 0x4E5AE9D7} {
		if got := Hash([]byte(text)); got != want {
			t.Errorf("%q gives %08X, not %08X", text, got, want)
		}
	}
}

func TestPlainChecksum(t *testing.T) {
	datagram := unhex("6b080000 00400000 92bb04b2 0b000ef7 04000100 3b020000")
	p := parse(datagram)
	if head, body := p.Sums(); head != 0xB200B957 || body != 0x0004023B || p.PlainVerdict() != Valid {
		t.Errorf("head %08X, body %08X, verdict %d", head, body, p.PlainVerdict())
	}
	for _, at := range []int{0, 8, 12, 14, 18, 20} {
		damaged := bytes.Clone(datagram)
		damaged[at]++
		if verdict := parse(damaged).PlainVerdict(); verdict != Bad {
			t.Errorf("damage at byte %d gives verdict %d", at, verdict)
		}
	}
}

func TestRealPacketsAreWrittenBackAsTheyWereRead(t *testing.T) {
	const ethernetIPv4UDP = 42
	file := fixtures.Must(os.ReadFile(fixtures.Outside(t, "asherons-call/equip-session.pcap")))
	reader := fixtures.Must(pcapgo.NewReader(bytes.NewReader(file)))
	var packets []*Packet
	for {
		frame, _, err := reader.ReadPacketData()
		if err == io.EOF {
			break
		}
		datagram := fixtures.Must(frame, err)[ethernetIPv4UDP:]
		p := parse(datagram)
		p.Seal(p.Word())
		if !bytes.Equal(p.Append(nil), datagram) {
			t.Errorf("packet %d changed", len(packets))
		}
		packets = append(packets, p)
	}
	if head, body := packets[0].Sums(); head != 0xC17D737B || body != 0x1623234B || packets[0].Word() != 0x80831A6C {
		t.Errorf("head %08X, body %08X, word %08X", head, body, packets[0].Word())
	}
	if p := packets[586]; p.Flags != RequestRetransmit || !bytes.Equal(p.Optional, unhex("01000000 170a0000")) {
		t.Errorf("the request for packet 2583 is %+v", p)
	}
	if p := packets[589]; !p.Flags.Has(Retransmission) || p.Sequence != 2583 {
		t.Errorf("the retransmission is %+v", p)
	}
}

func TestSectionsFollowInOrderOfFlag(t *testing.T) {
	sizes := [][2]int{
		{0x100, 8}, {0x200, 16}, {0x400, 0}, {0x800, 32}, {0x1000, 12}, {0x2000, 12}, {0x4000, 4}, {0x8000, 0}, {0x20000, 8},
		{0x40000, 32}, {0x80000, 8}, {0x100000, 8}, {0x200000, 8}, {0x400000, 8}, {0x1000000, 8}, {0x2000000, 4},
		{0x4000000, 8}, {0x8000000, 6},
	}
	sent := Packet{Flags: BlobFragments, Fragments: pcaptest.Fragments(1, []byte("after"))}
	for _, section := range sizes {
		sent.Flags |= Flags(section[0])
		sent.Optional = append(sent.Optional, bytes.Repeat([]byte{2, 0, 0, 0}, 8)[:section[1]]...)
	}
	p := parse(sent.Append(nil))
	var got [][2]int
	for flag, section := range p.Sections() {
		got = append(got, [2]int{int(flag), len(section)})
	}
	if !slices.Equal(got, sizes) || string(p.Fragments[0].Data) != "after" {
		t.Errorf("sections %x, fragments %+v", got, p.Fragments)
	}
}

func TestMalformedPackets(t *testing.T) {
	datagram := func(flags Flags, body string) []byte {
		return (&Packet{Flags: flags, Optional: unhex(body)}).Append(nil)
	}
	for name, datagram := range map[string][]byte{
		"short header":          make([]byte, 19),
		"cut short":             datagram(AckSequence, "01000000")[:23],
		"longer than its size":  append(datagram(LoginRequest, "01000000"), 0),
		"unknown flag":          datagram(0x800000, ""),
		"short section":         datagram(TimeSync, "01000000"),
		"list without a count":  datagram(RequestRetransmit, "0100"),
		"list that overflows":   datagram(RejectRetransmit, "00000040"),
		"unannounced fragment":  datagram(0, "01000000 00000000 0100 1000 0000 0000"),
		"short fragment header": datagram(BlobFragments, "01000000"),
		"fragment below 16":     datagram(BlobFragments, "01000000 00000000 0100 0f00 0000 0000"),
		"fragment past the end": datagram(BlobFragments, "01000000 00000000 0100 1100 0000 0000"),
		"fragment above 464":    datagram(BlobFragments, "01000000 00000000 0100 d101 0000 0000"+strings.Repeat("00", 449)),
		"index not below count": datagram(BlobFragments, "01000000 00000000 0100 1000 0100 0000"),
	} {
		if err := new(Packet).Parse(datagram); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRedactLogin(t *testing.T) {
	login := unhex("0400 31383032 0000 1d000000 02000000 00000000 78563412 0200 6d65 0000 0000 05000000 04 70617373")
	if built := pcaptest.LoginRequest("me", "pass", 0x12345678); !bytes.Equal(built, login) {
		t.Errorf("the builder gives %x", built)
	}
	check := func(section []byte, kept int) {
		t.Helper()
		got := bytes.Clone(section)
		Redact(LoginRequest, LoginRequest, got)
		if !bytes.Equal(got, slices.Concat(section[:kept], make([]byte, len(section)-kept))) {
			t.Errorf("%x became %x", section, got)
		}
	}
	check(login, 24)
	for size := range 24 {
		check(login[:size], 0)
	}
	for length := 5; length < 256; length++ {
		check(slices.Concat([]byte{byte(length)}, login[1:]), 0)
	}
}
