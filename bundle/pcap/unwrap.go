package pcap

import (
	"net/netip"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/ip4defrag"
	"github.com/gopacket/gopacket/layers"

	"brickshark/bundle/format"
)

// unwrapper finds the UDP datagram or the TCP segment in a frame. gopacket reads an IPv4 total length of 0, which the in-game loggers
// write, as the rest of the frame.
type unwrapper struct {
	layers    gopacket.DecodingLayerContainer
	fragments *fragments
}

func newUnwrapper() unwrapper {
	var known gopacket.DecodingLayerContainer = gopacket.DecodingLayerArray(nil)
	for _, layer := range []gopacket.DecodingLayer{
		&layers.Ethernet{}, &layers.IPv4{}, &layers.UDP{}, &layers.TCP{}, &layers.IPv6{},
		&layers.Dot1Q{}, &layers.Loopback{}, &layers.LinuxSLL{}, &layers.LinuxSLL2{}, &layers.GRE{},
	} {
		known = known.Put(layer)
	}
	return unwrapper{known, &fragments{waiting: ip4defrag.NewIPv4Defragmenter()}}
}

func (u unwrapper) unwrap(f rawFrame, into *format.Frame) {
	into.IsUDP, into.IsTCP, into.Datagram = false, false, format.Datagram{}
	d := &into.Datagram
	var from, to netip.Addr
	cut := 0 // bytes of the IP packet that the capture lacks
	for kind, data := firstLayer(f), f.data; ; {
		kind, data = peel(kind, data)
		layer, known := u.layers.Decoder(kind)
		if !known || layer.DecodeFromBytes(data, gopacket.NilDecodeFeedback) != nil {
			return
		}
		switch layer := layer.(type) {
		case *layers.IPv4:
			from, to = netip.AddrFrom4([4]byte(layer.SrcIP)), netip.AddrFrom4([4]byte(layer.DstIP))
			cut = int(layer.Length) - len(layer.Contents) - len(layer.Payload)
			if isFragment(layer) {
				whole := u.fragments.add(layer)
				if whole == nil {
					return
				}
				kind, data = whole.NextLayerType(), whole.Payload
				continue
			}
		case *layers.IPv6:
			from, to = netip.AddrFrom16([16]byte(layer.SrcIP)), netip.AddrFrom16([16]byte(layer.DstIP))
			cut = int(layer.Length) - (len(data) - len(layer.Contents))
		case *layers.TCP:
			d.From, d.To = netip.AddrPortFrom(from, uint16(layer.SrcPort)), netip.AddrPortFrom(to, uint16(layer.DstPort))
			d.Payload, d.Size = layer.Payload, len(layer.Payload)+max(cut, 0)
			into.TCP = format.TCPHeader{Seq: layer.Seq, Ack: layer.Ack, SYN: layer.SYN, ACK: layer.ACK, FIN: layer.FIN, RST: layer.RST}
			into.IsTCP = true
			return
		case *layers.UDP:
			d.From, d.To = netip.AddrPortFrom(from, uint16(layer.SrcPort)), netip.AddrPortFrom(to, uint16(layer.DstPort))
			d.Payload, d.Size = layer.Payload, len(layer.Payload)
			if f.snapped {
				d.Size = max(d.Size, int(layer.Length)-len(layer.Contents))
			}
			into.IsUDP = true
			return
		}
		kind, data = nextLayer(layer), layer.LayerPayload()
	}
}
