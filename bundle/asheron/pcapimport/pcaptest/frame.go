package pcaptest

import (
	"encoding/binary"
	"slices"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
)

// frame wraps a datagram in UDP, IP and the capture's link layer.
func (c *Capture) frame(d Datagram) []byte {
	from, to := d.From.Addr().AsSlice(), d.To.Addr().AsSlice()
	var ip interface {
		gopacket.NetworkLayer
		gopacket.SerializableLayer
	} = &layers.IPv4{Version: 4, TTL: 64, Protocol: layers.IPProtocolUDP, SrcIP: from, DstIP: to}
	etherType, family := layers.EthernetTypeIPv4, layers.ProtocolFamilyIPv4
	if d.From.Addr().Is6() {
		ip = &layers.IPv6{Version: 6, HopLimit: 64, NextHeader: layers.IPProtocolUDP, SrcIP: from, DstIP: to}
		etherType, family = layers.EthernetTypeIPv6, layers.ProtocolFamilyIPv6BSD
	}
	udp := &layers.UDP{SrcPort: layers.UDPPort(d.From.Port()), DstPort: layers.UDPPort(d.To.Port())}
	check(udp.SetNetworkLayerForChecksum(ip))
	packet := gopacket.NewSerializeBuffer()
	options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
	check(gopacket.SerializeLayers(packet, options, ip, udp, gopacket.Payload(d.Payload)))
	return append(c.linkHeader(etherType, byte(family)), packet.Bytes()...)
}

// linkHeader leaves every address zero, and is empty for raw IP.
func (c *Capture) linkHeader(etherType layers.EthernetType, family byte) []byte {
	protocol := binary.BigEndian.AppendUint16(nil, uint16(etherType))
	switch c.Link {
	case layers.LinkTypeEthernet:
		if c.VLAN {
			return slices.Concat(make([]byte, 12), []byte{0x81, 0, 0, 1}, protocol)
		}
		return slices.Concat(make([]byte, 12), protocol)
	case layers.LinkTypeNull:
		return []byte{family, 0, 0, 0}
	case layers.LinkTypeLoop:
		return []byte{0, 0, 0, family}
	case layers.LinkTypeLinuxSLL:
		return slices.Concat(make([]byte, 14), protocol)
	case layers.LinkTypeLinuxSLL2:
		return slices.Concat(protocol, make([]byte, 18))
	}
	return nil
}
