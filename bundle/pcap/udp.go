package pcap

import (
	"net/netip"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/ip4defrag"
	"github.com/gopacket/gopacket/layers"

	"brickshark/bundle/format"
)

// unwrapper finds the UDP datagram in a frame. gopacket reads an IPv4 total length of 0, which the in-game loggers
// write, as the rest of the frame.
type unwrapper struct {
	layers    gopacket.DecodingLayerContainer
	fragments *fragments
}

func newUnwrapper() unwrapper {
	var known gopacket.DecodingLayerContainer = gopacket.DecodingLayerArray(nil)
	for _, layer := range []gopacket.DecodingLayer{
		&layers.Ethernet{}, &layers.IPv4{}, &layers.UDP{}, &layers.IPv6{},
		&layers.Dot1Q{}, &layers.Loopback{}, &layers.LinuxSLL{}, &layers.LinuxSLL2{}, &layers.GRE{},
	} {
		known = known.Put(layer)
	}
	return unwrapper{known, &fragments{waiting: ip4defrag.NewIPv4Defragmenter()}}
}

func (u unwrapper) unwrap(f rawFrame) (d format.Datagram, isUDP bool) {
	var from, to netip.Addr
	for kind, data := firstLayer(f), f.data; ; {
		kind, data = peel(kind, data)
		layer, known := u.layers.Decoder(kind)
		if !known || layer.DecodeFromBytes(data, gopacket.NilDecodeFeedback) != nil {
			return d, false
		}
		switch layer := layer.(type) {
		case *layers.IPv4:
			from, to = netip.AddrFrom4([4]byte(layer.SrcIP)), netip.AddrFrom4([4]byte(layer.DstIP))
			if isFragment(layer) {
				whole := u.fragments.add(layer)
				if whole == nil {
					return d, false
				}
				kind, data = whole.NextLayerType(), whole.Payload
				continue
			}
		case *layers.IPv6:
			from, to = netip.AddrFrom16([16]byte(layer.SrcIP)), netip.AddrFrom16([16]byte(layer.DstIP))
		case *layers.UDP:
			d.From, d.To = netip.AddrPortFrom(from, uint16(layer.SrcPort)), netip.AddrPortFrom(to, uint16(layer.DstPort))
			d.Payload, d.Size = layer.Payload, len(layer.Payload)
			if f.snapped {
				d.Size = max(d.Size, int(layer.Length)-len(layer.Contents))
			}
			return d, true
		}
		kind, data = nextLayer(layer), layer.LayerPayload()
	}
}
