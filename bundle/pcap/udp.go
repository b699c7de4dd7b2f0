package pcap

import (
	"net/netip"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"

	"brickshark/bundle/format"
)

// unwrapper finds the UDP datagram in a frame. gopacket reads an IPv4 total length of 0, which the in-game loggers
// write, as the rest of the frame.
type unwrapper struct {
	layers gopacket.DecodingLayerContainer
}

func newUnwrapper() unwrapper {
	var known gopacket.DecodingLayerContainer = gopacket.DecodingLayerArray(nil)
	for _, layer := range []gopacket.DecodingLayer{
		&layers.Ethernet{}, &layers.IPv4{}, &layers.UDP{}, &layers.IPv6{},
		&layers.Dot1Q{}, &layers.Loopback{}, &layers.LinuxSLL{}, &layers.LinuxSLL2{},
	} {
		known = known.Put(layer)
	}
	return unwrapper{known}
}

func (u unwrapper) unwrap(f rawFrame) (d format.Datagram, isUDP bool) {
	var from, to netip.Addr
	for kind, data := firstLayer(f), f.data; ; {
		layer, known := u.layers.Decoder(kind)
		if !known || layer.DecodeFromBytes(data, gopacket.NilDecodeFeedback) != nil {
			return d, false
		}
		switch layer := layer.(type) {
		case *layers.IPv4:
			from, to = netip.AddrFrom4([4]byte(layer.SrcIP)), netip.AddrFrom4([4]byte(layer.DstIP))
		case *layers.IPv6:
			from, to = netip.AddrFrom16([16]byte(layer.SrcIP)), netip.AddrFrom16([16]byte(layer.DstIP))
		case *layers.UDP:
			d.From, d.To = netip.AddrPortFrom(from, uint16(layer.SrcPort)), netip.AddrPortFrom(to, uint16(layer.DstPort))
			d.Payload = layer.Payload
			return d, true
		}
		kind, data = layer.NextLayerType(), layer.LayerPayload()
	}
}

func firstLayer(f rawFrame) gopacket.LayerType {
	const rawOnMostSystems, rawOnOpenBSD = 12, 14 // older files have the system's own number
	switch f.link {
	case layers.LinkTypeEthernet:
		return layers.LayerTypeEthernet
	case layers.LinkTypeNull, layers.LinkTypeLoop:
		return layers.LayerTypeLoopback
	case layers.LinkTypeLinuxSLL:
		return layers.LayerTypeLinuxSLL
	case layers.LinkTypeLinuxSLL2:
		return layers.LayerTypeLinuxSLL2
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, rawOnMostSystems, rawOnOpenBSD:
		if len(f.data) > 0 && f.data[0]>>4 == 6 {
			return layers.LayerTypeIPv6
		}
		return layers.LayerTypeIPv4
	}
	return gopacket.LayerTypeZero
}
