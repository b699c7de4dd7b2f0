package transport

import (
	"errors"
	"net"
	"net/netip"
	"time"
)

// socket spares a plain UDP socket the allocations of net.Addr.
type socket struct{ net.PacketConn }

func (s socket) write(data []byte, to netip.AddrPort) (err error) {
	if udp, ok := s.PacketConn.(*net.UDPConn); ok {
		_, err = udp.WriteToUDPAddrPort(data, to)
	} else {
		_, err = s.WriteTo(data, net.UDPAddrFromAddrPort(to))
	}
	return err
}

func (s socket) read(buffer []byte) (int, netip.AddrPort, error) {
	if udp, ok := s.PacketConn.(*net.UDPConn); ok {
		size, from, err := udp.ReadFromUDPAddrPort(buffer)
		return size, unmapped(from), err
	}
	size, from, err := s.ReadFrom(buffer)
	return size, addrPort(from), err
}

// serve hands over each datagram until the socket is closed.
func (s socket) serve(bufferSize int, handle func(data []byte, from netip.AddrPort)) {
	buffer := make([]byte, bufferSize)
	for {
		size, from, err := s.read(buffer)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // Windows reports oversized datagrams and ICMP messages here
			time.Sleep(time.Millisecond)
		case size > 0 && size <= maxReceived:
			handle(buffer[:size], from)
		}
	}
}

func addrPort(address net.Addr) netip.AddrPort {
	udp, _ := address.(*net.UDPAddr)
	return unmapped(udp.AddrPort())
}

func unmapped(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
