package pcap

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/bundle/format"
	"brickshark/decode/fixtures"
)

const (
	macs     = "020202020202 040404040404 "
	greeting = "192.0.2.1:1000 192.0.2.2:2000 hello from the other side 25"
)

var udp = append([]byte{0x03, 0xE8, 0x07, 0xD0, 0, 33, 0, 0}, "hello from the other side"...)

func bytesOf(text string) []byte {
	return fixtures.Must(hex.DecodeString(strings.ReplaceAll(text, " ", "")))
}

// ipv4 takes the header's word of flags and fragment offset.
func ipv4(protocol layers.IPProtocol, fragment uint16, payload []byte) []byte {
	return append(bytesOf(fmt.Sprintf("4500 %04x 0001 %04x 40%02x 0000 c0000201 c0000202", 20+len(payload), fragment, uint8(protocol))), payload...)
}

// datagrams writes frames, cut to a snap length, and describes what is read of them.
func datagrams(link layers.LinkType, snapLength int, frames ...[]byte) (found []string) {
	var file bytes.Buffer
	writer := pcapgo.NewWriter(&file)
	fixtures.Must(0, writer.WriteFileHeader(uint32(snapLength), link))
	for _, frame := range frames {
		kept := frame[:min(len(frame), snapLength)]
		fixtures.Must(0, writer.WritePacket(gopacket.CaptureInfo{CaptureLength: len(kept), Length: len(frame)}, kept))
	}
	read := Frames(bytes.NewReader(file.Bytes()), int64(file.Len()))
	fixtures.Must(read(func(float64) error { return nil }, func(f *format.Frame) error {
		if d := f.Datagram; f.IsUDP {
			found = append(found, fmt.Sprintf("%v %v %s %d", d.From, d.To, d.Payload, d.Size))
		}
		return nil
	}))
	return found
}

func TestEachWrappingIsTakenOff(t *testing.T) {
	const pppoe = "1100 0001 0037 0021"
	for name, c := range map[string]struct {
		link   layers.LinkType
		header string
	}{
		"PPPoE":          {layers.LinkTypeEthernet, macs + "8864" + pppoe},
		"PPPoE in VLAN":  {layers.LinkTypeEthernet, macs + "8100 0007 8864" + pppoe},
		"two VLANs":      {layers.LinkTypeEthernet, macs + "88a8 0001 8100 0007 0800"},
		"early QinQ":     {layers.LinkTypeEthernet, macs + "9100 0001 8100 0007 0800"},
		"MPLS":           {layers.LinkTypeEthernet, macs + "8847 00010040 00020140"},
		"cooked PPPoE":   {layers.LinkTypeLinuxSLL, "0000 0001 0006 0202020202020000 8864" + pppoe},
		"bare PPPoE":     {layers.LinkTypePPPEthernet, pppoe},
		"PPP in HDLC":    {layers.LinkTypePPP_HDLC, "ff03 0021"},
		"compressed PPP": {layers.LinkTypePPP, "21"},
		"GRE":            {layers.LinkTypeRaw, "4500 004d 0001 0000 402f 0000 0a000001 0a000002 0000 0800"},
	} {
		frame := append(bytesOf(c.header), ipv4(layers.IPProtocolUDP, 0, udp)...)
		if got := datagrams(c.link, 1500, frame); !slices.Equal(got, []string{greeting}) {
			t.Errorf("%s: %q", name, got)
		}
		for snapLength := 1; snapLength < len(frame); snapLength++ {
			if got := datagrams(c.link, snapLength, frame); got != nil && (got[0] == greeting || !strings.HasSuffix(got[0], " 25")) {
				t.Errorf("%s, cut to %d: %q", name, snapLength, got)
			}
		}
	}
}

func TestIPFragmentsAreJoined(t *testing.T) {
	const more = 0x2000
	first, last := ipv4(layers.IPProtocolUDP, more, udp[:16]), ipv4(layers.IPProtocolUDP, 2, udp[16:])
	for _, frames := range [][][]byte{{first, last}, {last, first}, {first, first, last}} {
		if got := datagrams(layers.LinkTypeRaw, 1500, frames...); !slices.Equal(got, []string{greeting}) {
			t.Errorf("%q", got)
		}
	}
	if got := datagrams(layers.LinkTypeRaw, 30, first, last); got != nil {
		t.Errorf("of cut fragments: %q", got)
	}
}
