package pcap

import (
	"bytes"
	"encoding/binary"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
)

// Older files have the system's own number for raw IP.
const (
	linkRawOnMostSystems = 12
	linkRawOnOpenBSD     = 14
)

// firstLayer is LayerTypeZero for a link type that cannot be read.
func firstLayer(f rawFrame) gopacket.LayerType {
	switch f.link {
	case layers.LinkTypeEthernet:
		return layers.LayerTypeEthernet
	case layers.LinkTypeNull, layers.LinkTypeLoop:
		return layers.LayerTypeLoopback
	case layers.LinkTypeLinuxSLL:
		return layers.LayerTypeLinuxSLL
	case layers.LinkTypeLinuxSLL2:
		return layers.LayerTypeLinuxSLL2
	case layers.LinkTypePPP, layers.LinkTypePPP_HDLC:
		return layers.LayerTypePPP
	case layers.LinkTypePPPEthernet:
		return layers.LayerTypePPPoE
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, linkRawOnMostSystems, linkRawOnOpenBSD:
		return ipVersionOf(f.data)
	}
	return gopacket.LayerTypeZero
}

func ipVersionOf(packet []byte) gopacket.LayerType {
	if len(packet) > 0 && packet[0]>>4 == 6 {
		return layers.LayerTypeIPv6
	}
	return layers.LayerTypeIPv4
}

// nextLayer is the layer's own answer, but for what gopacket does not know.
func nextLayer(layer gopacket.DecodingLayer) gopacket.LayerType {
	const earlyQinQ = 0x9100
	if ethernet, is := layer.(*layers.Ethernet); is && ethernet.EthernetType == earlyQinQ {
		return layers.LayerTypeDot1Q
	}
	return layer.NextLayerType()
}

// peel takes off the headers that gopacket cannot decode in place. It leaves any other layer as it is.
func peel(kind gopacket.LayerType, data []byte) (gopacket.LayerType, []byte) {
	const pppoeHeader, mplsLabel = 6, 4
	switch {
	case kind == layers.LayerTypePPPoE && len(data) > pppoeHeader && layers.PPPoECode(data[1]) == layers.PPPoECodeSession:
		return peelPPP(data[pppoeHeader:])
	case kind == layers.LayerTypePPP:
		return peelPPP(data)
	case kind == layers.LayerTypeMPLS:
		for ; len(data) > mplsLabel; data = data[mplsLabel:] {
			if bottomOfStack := data[2]&1 != 0; bottomOfStack {
				return ipVersionOf(data[mplsLabel:]), data[mplsLabel:]
			}
		}
	}
	return kind, data
}

// peelPPP takes a frame with or without HDLC's address and control bytes, and with a protocol of one byte or two.
func peelPPP(data []byte) (gopacket.LayerType, []byte) {
	data = bytes.TrimPrefix(data, []byte{0xFF, 0x03})
	if len(data) < 2 {
		return gopacket.LayerTypeZero, nil
	}
	protocol, rest := binary.BigEndian.Uint16(data), data[2:]
	if data[0]&1 != 0 {
		protocol, rest = uint16(data[0]), data[1:]
	}
	switch layers.PPPType(protocol) {
	case layers.PPPTypeIPv4:
		return layers.LayerTypeIPv4, rest
	case layers.PPPTypeIPv6:
		return layers.LayerTypeIPv6, rest
	default:
		return gopacket.LayerTypeZero, nil
	}
}
